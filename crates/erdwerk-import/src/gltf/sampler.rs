//! One animated value over time.

use erdwerk_source::Diagnostic;
use glam::{DQuat, DVec4};
use gltf::json::animation::{self, Interpolation};
use gltf::json::validation::Checked::Valid;

use super::accessor::Accessor;
use super::file::File;
use super::scene::unit;

/// Into how many straight pieces a curve between two keys is cut.
const CURVE_PIECES: usize = 8;
/// The widest turn between two keys, in radians, that a normalised lerp follows closely enough.
const WIDEST_TURN: f64 = 0.3;

pub(super) struct Sampler {
    /// Never empty, and never falling.
    times: Vec<f32>,
    values: Accessor,
    interpolation: Interpolation,
}

impl Sampler {
    pub(super) fn open(file: &File, sampler: &animation::Sampler) -> Result<Self, Diagnostic> {
        let times = Accessor::open(file, sampler.input)?;
        file.spend(times.count)?;
        let times: Vec<f32> = (0..times.count).map(|key| times.scalar(key) as f32).collect();
        if times.is_empty() || !times.is_sorted() || !times.iter().all(|time| time.is_finite()) {
            return Err(
                file.damaged(format!("the times in accessor {} do not rise", sampler.input))
            );
        }
        let interpolation = match sampler.interpolation {
            Valid(known) => known,
            _ => Interpolation::Linear,
        };
        Ok(Self { times, values: Accessor::open(file, sampler.output)?, interpolation })
    }

    pub(super) fn end(&self) -> f32 {
        self.times.last().map_or(0.0, |time| time.max(0.0))
    }

    /// Times at which keys, joined by straight lines, follow it.
    pub(super) fn key_times(&self, is_rotation: bool) -> Vec<f32> {
        let mut all = self.times.clone();
        for &[from, to] in self.times.array_windows() {
            let pieces = match self.interpolation {
                Interpolation::Step => {
                    all.push(to.next_down().max(from));
                    1
                }
                Interpolation::CubicSpline => CURVE_PIECES,
                Interpolation::Linear if is_rotation => {
                    let turn = self.rotation(from).angle_between(self.rotation(to));
                    (turn / WIDEST_TURN).ceil() as usize
                }
                Interpolation::Linear => 1,
            };
            all.extend((1..pieces).map(|piece| from + (to - from) * piece as f32 / pieces as f32));
        }
        all
    }

    /// The value at `time`. Where each key has `count` of them, it is the one at `place`.
    pub(super) fn value(&self, time: f32, place: usize, count: usize) -> DVec4 {
        let (before, after, share) = self.around(time);
        let get = |element: usize| DVec4::from(self.values.get(element * count + place));
        match self.interpolation {
            Interpolation::Step => get(before),
            Interpolation::Linear => get(before).lerp(get(after), share),
            // Each key holds the tangent that arrives, the value, and the tangent that leaves.
            Interpolation::CubicSpline => {
                let (span, rest) = (f64::from(self.times[after] - self.times[before]), 1.0 - share);
                let values = get(3 * before + 1)
                    .lerp(get(3 * after + 1), share * share * (1.0 + 2.0 * rest));
                values + (get(3 * before + 2) * rest - get(3 * after) * share) * span * share * rest
            }
        }
    }

    pub(super) fn rotation(&self, time: f32) -> DQuat {
        if self.interpolation != Interpolation::Linear {
            return unit(DQuat::from_vec4(self.value(time, 0, 1)));
        }
        let (before, after, share) = self.around(time);
        let [before, after] =
            [before, after].map(|key| unit(DQuat::from_array(self.values.get(key))));
        before.slerp(after, share)
    }

    /// The keys on either side of `time`, and the second one's share. Outside them, the nearest holds.
    fn around(&self, time: f32) -> (usize, usize, f64) {
        let next = self.times.partition_point(|&key| key <= time);
        let (before, after) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let share = (time - self.times[before]) / (self.times[after] - self.times[before]);
        (before, after, if share.is_finite() { share.into() } else { 0.0 })
    }
}
