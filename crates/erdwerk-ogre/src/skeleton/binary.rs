//! Binary skeletons, v1.10 and v1.80.

use std::path::Path;

use erdwerk_model::{Bone, BoneChange, Keyframe, SkeletonData, Track, Transform};
use erdwerk_source::Diagnostic;
use glam::Vec3;

use super::SkeletonLink;
use super::draft::{Draft, StoredAnimation, check_handle};
use crate::chunk::{self, ByteOrder, Chunk, HEADER_LEN, Reader, Writer};

const BLEND_MODE: Chunk = Chunk(0x1010, "blend mode");
const BONE: Chunk = Chunk(0x2000, "bone");
const PARENT: Chunk = Chunk(0x3000, "bone parent");
const ANIMATION: Chunk = Chunk(0x4000, "animation");
const BASE: Chunk = Chunk(0x4010, "animation base");
const TRACK: Chunk = Chunk(0x4100, "animation track");
const KEY: Chunk = Chunk(0x4110, "keyframe");
const LINK: Chunk = Chunk(0x5000, "animation link");

// Only the stated length tells whether a scale follows. A bone's length leaves out its name.
const BONE_LEN_WITHOUT_SCALE: usize = 36;
const KEY_LEN_WITHOUT_SCALE: usize = 38;

pub(super) fn read(bytes: &[u8], order: ByteOrder, file: &Path) -> Result<Draft, Diagnostic> {
    let (mut reader, version) = Reader::open(bytes, order, file)?;
    if !matches!(version.as_str(), "[Serializer_v1.10]" | "[Serializer_v1.80]") {
        return Err(chunk::unknown_version(&version, file, "skeleton", "v1.10, v1.80 or XML"));
    }
    let mut draft = Draft::default();
    let mut scratch = Vec::new();
    while let Some(chunk) = reader.enter_any(&[BONE, PARENT, ANIMATION, BLEND_MODE, LINK])? {
        match chunk {
            BONE => {
                let (name, handle) = (reader.string()?, reader.u16()?);
                let (position, rotation) = (reader.vec3()?, reader.quat()?);
                let scale = if reader.stated_len() > BONE_LEN_WITHOUT_SCALE {
                    reader.vec3()?
                } else {
                    Vec3::ONE
                };
                let local = Transform { position, rotation, scale };
                check_handle(handle.into(), file)?;
                draft.add_bone(handle.into(), name, local).map_err(|cause| reader.error(cause))?;
            }
            PARENT => {
                let (child, parent) = (reader.u16()?, reader.u16()?);
                draft
                    .set_parent(child.into(), parent.into())
                    .map_err(|cause| reader.error(cause))?;
            }
            ANIMATION => draft.animations.push(read_animation(&mut reader, &mut scratch)?),
            BLEND_MODE => draft.cumulative = reader.u16()? == 1,
            _ => draft.links.push(SkeletonLink { name: reader.string()?, scale: reader.f32()? }),
        }
    }
    if reader.remaining() > HEADER_LEN {
        return Err(reader.unexpected(if draft.has_bones() {
            "a bone, an animation or a link"
        } else {
            "a bone"
        }));
    }
    Ok(draft)
}

/// Keys are gathered in `scratch`, so that each track is allocated once and at its true size.
fn read_animation(
    reader: &mut Reader,
    scratch: &mut Vec<Keyframe<BoneChange>>,
) -> Result<StoredAnimation, Diagnostic> {
    let (name, length, base) = (reader.string()?, reader.f32()?, reader.base_key(BASE)?);
    let mut tracks = Vec::new();
    while reader.enter(TRACK)? {
        let bone = reader.u16()?.into();
        scratch.clear();
        while reader.enter(KEY)? {
            let [time, x, y, z, w, translation @ ..] = reader.order.floats::<8>(reader.take(32)?);
            let scale = if reader.stated_len() > KEY_LEN_WITHOUT_SCALE {
                reader.vec3()?
            } else {
                Vec3::ONE
            };
            scratch.push(Keyframe {
                time,
                value: BoneChange {
                    rotation: [x, y, z, w],
                    translation: translation.into(),
                    scale,
                },
            });
        }
        tracks.push(Track { bone, keys: scratch.clone() });
    }
    Ok(StoredAnimation { name, length, base, tracks })
}

/// The skeleton as a v1.80 file that needs no other: animations lent by links become its own.
pub fn skeleton(skeleton: &SkeletonData) -> Vec<u8> {
    let mut file = Writer::new("[Serializer_v1.80]");
    file.chunk(BLEND_MODE, |file| _ = file.u16(skeleton.is_cumulative().into()));
    for (handle, Bone { name, local, .. }) in (0..).zip(skeleton.bones()) {
        // Ogre refuses two bones of one name.
        let is_usable = !name.is_empty() && skeleton.bone(name) == Some(handle.into());
        let name = if is_usable { name } else { &format!("{name}#{handle}") };
        file.short_chunk(BONE, name.len() + 1, |file| {
            file.string(name).u16(handle).floats(local.position.to_array());
            file.floats(local.rotation.to_array()).floats(local.scale.to_array());
        });
    }
    for (handle, bone) in (0..).zip(skeleton.bones()) {
        if let Some(parent) = bone.parent {
            file.chunk(PARENT, |file| _ = file.u16(handle).u16(parent as u16));
        }
    }
    for animation in skeleton.animations() {
        file.chunk(ANIMATION, |file| {
            file.string(&animation.name).floats([animation.length]);
            for track in animation.tracks.iter().filter(|track| track.bone < skeleton.bones().len())
            {
                file.chunk(TRACK, |file| write_track(file, track, animation.link_scale));
            }
        });
    }
    file.0
}

fn write_track(file: &mut Writer, track: &Track, link_scale: f32) {
    file.u16(track.bone as u16);
    for Keyframe { time, value } in &track.keys {
        file.chunk(KEY, |file| {
            file.floats([*time])
                .floats(value.rotation)
                .floats((value.translation * link_scale).to_array());
            if value.scale != Vec3::ONE {
                file.floats(Vec3::ONE.lerp(value.scale, link_scale).to_array());
            }
        });
    }
}
