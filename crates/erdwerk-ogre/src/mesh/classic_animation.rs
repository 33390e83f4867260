//! Poses and vertex animations of binary meshes.

use erdwerk_model::{Keyframe, MorphOffset};
use erdwerk_source::Diagnostic;
use glam::Vec3;

use super::classic::Version;
use super::draft::Draft;
use super::morph::{Shape, StoredAnimation, StoredPose, Target};
use crate::chunk::{Chunk, Reader};

pub(super) const POSE: Chunk = Chunk(0xC100, "pose");
pub(super) const POSE_VERTEX: Chunk = Chunk(0xC111, "pose vertex");
pub(super) const ANIMATION: Chunk = Chunk(0xD100, "animation");
const BASE: Chunk = Chunk(0xD105, "animation base");
pub(super) const TRACK: Chunk = Chunk(0xD110, "animation track");
const MORPH_KEY: Chunk = Chunk(0xD111, "morph keyframe");
pub(super) const POSE_KEY: Chunk = Chunk(0xD112, "pose keyframe");
pub(super) const POSE_REFERENCE: Chunk = Chunk(0xD113, "pose reference");

pub(super) fn read_poses(
    reader: &mut Reader,
    version: Version,
    draft: &mut Draft,
) -> Result<(), Diagnostic> {
    while reader.enter(POSE)? {
        let (name, target) = (reader.string()?, read_target(reader)?);
        let has_normals = version >= Version::V1_8 && reader.bool()?;
        let mut offsets = Vec::new();
        while reader.enter(POSE_VERTEX)? {
            let (vertex, position) = (reader.u32()?, reader.vec3()?);
            offsets.push(MorphOffset {
                vertex,
                position,
                normal: if has_normals { reader.vec3()? } else { Vec3::ZERO },
            });
        }
        draft.poses.push(StoredPose { name, target, offsets });
    }
    Ok(())
}

pub(super) fn read_animations(
    reader: &mut Reader,
    version: Version,
    draft: &mut Draft,
) -> Result<(), Diagnostic> {
    while reader.enter(ANIMATION)? {
        let (name, length, base) = (reader.string()?, reader.f32()?, reader.base_key(BASE)?);
        let mut tracks = Vec::new();
        while reader.enter(TRACK)? {
            reader.u16()?; // morph or pose, which each key tells too
            let target = read_target(reader)?;
            let vertices = draft.geometry(target).map_or(0, |geometry| geometry.positions.len());
            let mut keys = Vec::new();
            while let Some(chunk) = reader.enter_any(&[MORPH_KEY, POSE_KEY])? {
                let time = reader.f32()?;
                let value = if chunk == MORPH_KEY {
                    read_morph(reader, version, vertices)?
                } else {
                    read_mix(reader)?
                };
                keys.push(Keyframe { time, value });
            }
            tracks.push((target, keys));
        }
        draft.animations.push(StoredAnimation { name, length, base, tracks });
    }
    Ok(())
}

fn read_target(reader: &mut Reader) -> Result<Target, Diagnostic> {
    Ok(reader.u16()?.checked_sub(1).map_or(Target::Shared, |index| Target::Submesh(index.into())))
}

fn read_morph(reader: &mut Reader, version: Version, vertices: usize) -> Result<Shape, Diagnostic> {
    let has_normals = version >= Version::V1_8 && reader.bool()?;
    let stride = if has_normals { 24 } else { 12 };
    let buffer = reader.items(vertices, stride, "vertices")?;
    let column = |offset: usize| {
        buffer
            .chunks_exact(stride)
            .map(|vertex| Vec3::from_array(reader.order.floats(&vertex[offset..])))
            .collect()
    };
    Ok(Shape::Morph {
        positions: column(0),
        normals: if has_normals { column(12) } else { Vec::new() },
    })
}

fn read_mix(reader: &mut Reader) -> Result<Shape, Diagnostic> {
    let mut poses = Vec::new();
    while reader.enter(POSE_REFERENCE)? {
        poses.push((reader.u16()?.into(), reader.f32()?));
    }
    Ok(Shape::Poses(poses))
}
