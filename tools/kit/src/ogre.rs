//! Parts and rigs as Ogre's files.

use crate::part::{Part, Surface};
use crate::rigs::{Clip, Rig};
use erdwerk_model::{
    Animation, Bone, BoneChange, Influences, Keyframe, MeshData, SkeletonData, Submesh, Track,
    Transform, Vertices,
};
use erdwerk_ogre::write;
use glam::{EulerRot, Quat, Vec3};

/// Keeps the last digits of a platform's sine from reaching the file.
fn round(value: f32) -> f32 {
    (value * 4096.0).round() / 4096.0 + 0.0
}

pub(crate) fn mesh(part: &Part) -> Vec<u8> {
    let vertices = |surface: &Surface| {
        let all = || surface.vertices.iter();
        let skin = all().map(|vertex| Influences {
            bones: [vertex.bone, 0, 0, 0],
            weights: [1.0, 0.0, 0.0, 0.0],
        });
        Vertices {
            positions: all().map(|vertex| vertex.position.map(round)).collect(),
            normals: all().map(|vertex| vertex.normal.map(round)).collect(),
            uv_sets: vec![all().map(|vertex| vertex.uv.map(round)).collect()],
            skin: skin.filter(|_| part.rig.is_some()).collect(),
            ..Vertices::default()
        }
    };
    let submeshes = part.surfaces.iter().enumerate().map(|(index, surface)| {
        Submesh::of_triangles(surface.material, index, surface.indices.clone())
    });
    let mesh = MeshData::new(part.surfaces.iter().map(vertices).collect(), submeshes.collect());
    write::mesh(&mesh, part.rig.map(|rig| format!("{rig}.skeleton")).as_deref())
}

pub(crate) fn skeleton(rig: &Rig) -> Vec<u8> {
    let bones = rig.bones.iter().map(|bone| {
        let parent = bone.parent.map(usize::from);
        let position =
            (bone.place - parent.map_or(Vec3::ZERO, |parent| rig.bones[parent].place)).map(round);
        Bone {
            name: bone.name.into(),
            parent,
            local: Transform { position, ..Transform::IDENTITY },
        }
    });
    write::skeleton(&SkeletonData::new(
        bones.collect(),
        rig.clips.iter().map(animation).collect(),
        false,
    ))
}

fn animation(clip: &Clip) -> Animation {
    let tracks = clip.tracks.iter().map(|(bone, keys)| {
        let interval = clip.seconds / (keys.len() - 1).max(1) as f32;
        let keys = keys.iter().enumerate().map(|(index, key)| {
            let [x, y, z] = key.turn.to_array().map(f32::to_radians);
            let rotation = Quat::from_euler(EulerRot::YXZ, y, x, z).to_array().map(round);
            Keyframe {
                time: round(index as f32 * interval),
                value: BoneChange {
                    rotation,
                    translation: key.shift.map(round),
                    scale: key.scale.map(round),
                },
            }
        });
        Track { bone: usize::from(*bone), keys: keys.collect() }
    });
    Animation {
        name: clip.name.into(),
        length: round(clip.seconds),
        tracks: tracks.collect(),
        link_scale: 1.0,
    }
}
