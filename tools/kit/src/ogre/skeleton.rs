//! A `.skeleton` of version 1.80.

use super::Writer;
use crate::rigs::{Clip, Key, Rig};
use glam::{EulerRot, Quat, Vec3};

const BLEND_MODE: u16 = 0x1010;
const BONE: u16 = 0x2000;
const BONE_PARENT: u16 = 0x3000;
const ANIMATION: u16 = 0x4000;
const TRACK: u16 = 0x4100;
const KEY: u16 = 0x4110;

pub(crate) fn skeleton(rig: &Rig) -> Vec<u8> {
    let bones = || (0..).zip(&rig.bones);
    let parents = bones().filter_map(|(handle, bone)| Some([handle, bone.parent?]));

    let mut file = Writer::new("[Serializer_v1.80]");
    file.chunk(BLEND_MODE, |out| out.shorts([0]))
        .chunks(BONE, bones(), |out, (handle, bone)| {
            let origin =
                bone.parent.map_or(Vec3::ZERO, |parent| rig.bones[usize::from(parent)].place);
            out.line(bone.name)
                .shorts([handle])
                .floats((bone.place - origin).to_array())
                .floats(Quat::IDENTITY.to_array())
                .floats([1.0; 3])
        })
        .chunks(BONE_PARENT, parents, Writer::shorts)
        .chunks(ANIMATION, &rig.clips, animation);
    file.0
}

fn animation<'a>(out: &'a mut Writer, clip: &Clip) -> &'a mut Writer {
    out.line(clip.name).floats([clip.seconds]).chunks(TRACK, &clip.tracks, |out, (bone, keys)| {
        let interval = clip.seconds / (keys.len() - 1).max(1) as f32;
        out.shorts([*bone]).chunks(KEY, keys.iter().enumerate(), |out, (index, key): (_, &Key)| {
            let [x, y, z] = key.turn.to_array().map(f32::to_radians);
            out.floats([index as f32 * interval])
                .floats(Quat::from_euler(EulerRot::YXZ, y, x, z).to_array())
                .floats(key.shift.to_array())
                .floats(key.scale.to_array())
        })
    })
}
