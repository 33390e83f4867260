//! Vertex animation. Ogre's poses and morph keys both become morph targets: weighted offsets from
//! the bind pose.

use std::collections::BTreeMap;

use erdwerk_model::{
    Keyframe, MorphOffset, MorphTarget, MorphWeights, VertexAnimation, Vertices, playable_seconds,
    sort_keys,
};
use glam::Vec3;

use crate::chunk::BaseKey;

/// The vertices that a pose or track applies to.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Shared,
    Submesh(usize),
}

/// A pose as in the file, where a normal is the whole new normal, or zero.
pub(super) struct StoredPose {
    pub name: String,
    pub target: Target,
    pub offsets: Vec<MorphOffset>,
}

pub(super) struct StoredAnimation {
    pub name: String,
    pub length: f32,
    pub base: Option<BaseKey>,
    pub tracks: Vec<(Target, Vec<Keyframe<Shape>>)>,
}

/// What a stored key holds.
pub(super) enum Shape {
    Morph { positions: Vec<Vec3>, normals: Vec<Vec3> },
    Poses(MorphWeights),
}

/// Turns stored poses and animations into targets and animations of them.
pub(super) fn compile(
    poses: Vec<StoredPose>,
    stored: Vec<StoredAnimation>,
    geometries: &[Vertices],
    geometry_of: impl Fn(Target) -> Option<usize>,
) -> (Vec<MorphTarget>, Vec<VertexAnimation>) {
    let mut targets = Vec::new();
    let mut add_target = |name, target, offsets: &dyn Fn(&Vertices) -> Vec<MorphOffset>| {
        let geometry = geometry_of(target)?;
        targets.push(MorphTarget { name, geometry, offsets: offsets(&geometries[geometry]) });
        Some(targets.len() - 1)
    };
    let pose_targets: Vec<Option<usize>> = (poses.into_iter())
        .map(|pose| {
            add_target(pose.name, pose.target, &|geometry| pose_offsets(&pose.offsets, geometry))
        })
        .collect();

    let mut bases = Vec::new();
    let mut animations = Vec::new();
    for StoredAnimation { name, length, base, tracks: stored_tracks } in stored {
        let mut tracks = Vec::new();
        for (target, shapes) in stored_tracks {
            let mut track = Vec::new();
            for (number, Keyframe { time, value: shape }) in shapes.into_iter().enumerate() {
                let value = match shape {
                    Shape::Poses(mix) => mix
                        .into_iter()
                        .filter_map(|(pose, weight)| Some(((*pose_targets.get(pose)?)?, weight)))
                        .collect(),
                    Shape::Morph { positions, normals } => {
                        let offsets =
                            |geometry: &Vertices| morph_offsets(&positions, &normals, geometry);
                        let label = format!("{name:.64} {number}");
                        add_target(label, target, &offsets)
                            .map(|index| (index, 1.0))
                            .into_iter()
                            .collect()
                    }
                };
                track.push(Keyframe { time, value });
            }
            sort_keys(&mut track);
            tracks.push(track);
        }
        bases.extend(base.map(|base| (animations.len(), base)));
        animations.push(VertexAnimation { name, length: playable_seconds(length), tracks });
    }

    let pose_count = pose_targets.iter().flatten().count();
    for (index, base) in bases {
        let named = animations.iter().position(|animation| animation.name == base.animation);
        let mut weights = vec![0.0; targets.len()];
        animations[named.unwrap_or(index)].add_weights(base.time, 1.0, &mut weights);
        let references =
            animations[index].tracks.iter_mut().flatten().flat_map(|key| &mut key.value);
        references
            .filter(|(target, _)| *target < pose_count)
            .for_each(|(target, weight)| *weight -= weights[*target]);
    }
    (targets, animations)
}

fn pose_offsets(stored: &[MorphOffset], geometry: &Vertices) -> Vec<MorphOffset> {
    // Of two offsets for one vertex the later counts.
    let by_vertex: BTreeMap<u32, &MorphOffset> =
        stored.iter().map(|offset| (offset.vertex, offset)).collect();
    (by_vertex.into_values())
        .filter(|offset| (offset.vertex as usize) < geometry.positions.len())
        .map(|offset| MorphOffset {
            normal: normal_change(geometry, offset.vertex as usize, offset.normal),
            ..*offset
        })
        .collect()
}

fn morph_offsets(positions: &[Vec3], normals: &[Vec3], geometry: &Vertices) -> Vec<MorphOffset> {
    (positions.iter().zip(&geometry.positions).enumerate())
        .map(|(index, (new, old))| MorphOffset {
            vertex: index as u32,
            position: new - old,
            normal: normal_change(geometry, index, normals.get(index).copied().unwrap_or_default()),
        })
        .filter(|offset| offset.position != Vec3::ZERO || offset.normal != Vec3::ZERO)
        .collect()
}

fn normal_change(geometry: &Vertices, vertex: usize, new: Vec3) -> Vec3 {
    geometry.normals.get(vertex).filter(|_| new != Vec3::ZERO).map_or(Vec3::ZERO, |old| new - old)
}
