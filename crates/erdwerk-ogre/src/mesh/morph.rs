//! Vertex animation. Ogre's poses and morph keys both become morph targets: weighted offsets from
//! the bind pose.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{Geometry, Mesh};
use crate::keys::{self, BaseKey, Key};

/// A shape that a geometry can be blended towards.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MorphTarget {
    /// The pose's name, or the animation's name with a number for a morph key.
    pub name: String,
    /// An index into [`Mesh::geometries`].
    pub geometry: usize,
    /// The vertices that move, in rising order.
    pub offsets: Vec<MorphOffset>,
}

/// What a morph target adds to a vertex at full weight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MorphOffset {
    /// An index into the geometry.
    pub vertex: u32,
    /// Added to its position.
    pub position: Vec3,
    /// Added to its normal.
    pub normal: Vec3,
}

/// Weights of morph targets, by their index.
type Mix = Vec<(usize, f32)>;

/// An animation of morph targets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VertexAnimation {
    /// A skeletal animation of the same name plays along with it.
    pub name: String,
    /// In seconds.
    pub length: f32,
    pub(super) tracks: Vec<Vec<Key<Mix>>>,
}

impl VertexAnimation {
    pub(crate) fn add_weights(&self, time: f32, weight: f32, weights: &mut [f32]) {
        for (before, after, share) in
            self.tracks.iter().filter_map(|track| keys::around(track, time))
        {
            for (mix, share) in [(before, 1.0 - share), (after, share)] {
                for &(target, influence) in mix {
                    weights[target] += influence * share * weight;
                }
            }
        }
    }

    /// The times of all its keys, track by track.
    pub fn key_times(&self) -> impl Iterator<Item = f32> {
        self.tracks.iter().flatten().map(|key| key.time)
    }
}

impl Mesh {
    /// A geometry's positions and unit normals with the morph targets applied at `weights`, or
    /// `None` if none of its targets has any weight.
    pub fn morphed(&self, geometry: usize, weights: &[f32]) -> Option<(Vec<Vec3>, Vec<Vec3>)> {
        self.active_offsets(geometry, weights).next()?;
        let mut normals = self.normals(geometry).into_owned();
        for (offset, weight) in self.active_offsets(geometry, weights) {
            normals[offset.vertex as usize] += offset.normal * weight;
        }
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        Some((self.morphed_positions(geometry, weights), normals))
    }

    pub(crate) fn morphed_positions(&self, geometry: usize, weights: &[f32]) -> Vec<Vec3> {
        let mut positions = self.geometries[geometry].positions.clone();
        for (offset, weight) in self.active_offsets(geometry, weights) {
            positions[offset.vertex as usize] += offset.position * weight;
        }
        positions
    }

    fn active_offsets(
        &self,
        geometry: usize,
        weights: &[f32],
    ) -> impl Iterator<Item = (&MorphOffset, f32)> {
        (self.morph_targets.iter().zip(weights))
            .filter(move |&(target, &weight)| target.geometry == geometry && weight != 0.0)
            .flat_map(|(target, &weight)| target.offsets.iter().map(move |offset| (offset, weight)))
    }
}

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
    pub tracks: Vec<(Target, Vec<Key<Shape>>)>,
}

/// What a stored key holds.
pub(super) enum Shape {
    Morph { positions: Vec<Vec3>, normals: Vec<Vec3> },
    Poses(Mix),
}

/// Turns stored poses and animations into targets and animations of them.
pub(super) fn compile(
    poses: Vec<StoredPose>,
    stored: Vec<StoredAnimation>,
    geometries: &[Geometry],
    geometry_of: impl Fn(Target) -> Option<usize>,
) -> (Vec<MorphTarget>, Vec<VertexAnimation>) {
    let mut targets = Vec::new();
    let mut add_target = |name, target, offsets: &dyn Fn(&Geometry) -> Vec<MorphOffset>| {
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
            for (number, Key { time, value: shape }) in shapes.into_iter().enumerate() {
                let value = match shape {
                    Shape::Poses(mix) => mix
                        .into_iter()
                        .filter_map(|(pose, weight)| Some(((*pose_targets.get(pose)?)?, weight)))
                        .collect(),
                    Shape::Morph { positions, normals } => {
                        let offsets =
                            |geometry: &Geometry| morph_offsets(&positions, &normals, geometry);
                        let label = format!("{name:.64} {number}");
                        add_target(label, target, &offsets)
                            .map(|index| (index, 1.0))
                            .into_iter()
                            .collect()
                    }
                };
                track.push(Key { time, value });
            }
            keys::sort(&mut track);
            tracks.push(track);
        }
        bases.extend(base.map(|base| (animations.len(), base)));
        animations.push(VertexAnimation { name, length: keys::playable_length(length), tracks });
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

fn pose_offsets(stored: &[MorphOffset], geometry: &Geometry) -> Vec<MorphOffset> {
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

fn morph_offsets(positions: &[Vec3], normals: &[Vec3], geometry: &Geometry) -> Vec<MorphOffset> {
    (positions.iter().zip(&geometry.positions).enumerate())
        .map(|(index, (new, old))| MorphOffset {
            vertex: index as u32,
            position: new - old,
            normal: normal_change(geometry, index, normals.get(index).copied().unwrap_or_default()),
        })
        .filter(|offset| offset.position != Vec3::ZERO || offset.normal != Vec3::ZERO)
        .collect()
}

fn normal_change(geometry: &Geometry, vertex: usize, new: Vec3) -> Vec3 {
    geometry.normals.get(vertex).filter(|_| new != Vec3::ZERO).map_or(Vec3::ZERO, |old| new - old)
}
