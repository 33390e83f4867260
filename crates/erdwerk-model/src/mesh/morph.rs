//! Morph targets, which are weighted offsets from the bind pose, and their animations.

use glam::Vec3;

use super::MeshData;
use crate::keys::{self, Keyframe};

/// A shape that a geometry can be blended towards.
#[derive(Clone, Debug, PartialEq)]
pub struct MorphTarget {
    /// May be empty.
    pub name: String,
    /// An index into [`MeshData::geometries`].
    pub geometry: usize,
    /// The vertices that move, in rising order.
    pub offsets: Vec<MorphOffset>,
}

/// What a morph target adds to a vertex at full weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MorphOffset {
    /// An index into the geometry.
    pub vertex: u32,
    /// Added to its position.
    pub position: Vec3,
    /// Added to its normal.
    pub normal: Vec3,
}

/// Weights of morph targets, by their index.
pub type MorphWeights = Vec<(usize, f32)>;

/// An animation of morph targets.
#[derive(Clone, Debug)]
pub struct VertexAnimation {
    /// A skeletal animation of the same name plays along with it.
    pub name: String,
    /// In seconds.
    pub length: f32,
    /// Each is in order of time, and moves the targets of one geometry.
    pub tracks: Vec<Vec<Keyframe<MorphWeights>>>,
}

impl VertexAnimation {
    /// Adds its weights at `time`, times `weight`, to the `weights` of all targets.
    pub fn add_weights(&self, time: f32, weight: f32, weights: &mut [f32]) {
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

impl MeshData {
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
