//! How long an object takes to show what it does.

use crate::Situation;
use crate::objects::ObjectArt;

/// Seconds for a state that lasts as long as the game likes, and that animates nothing.
const USUAL_SHOWING: f32 = 2.0;

pub(super) struct Timing<'a> {
    pub art: &'a ObjectArt,
    pub situation: &'a Situation,
}

impl Timing<'_> {
    /// How long the states should hold, or one round of the forced animation.
    pub(crate) fn holding(&self) -> Option<f32> {
        if let Some(name) = &self.situation.animation {
            return (0..self.art.assembly.models.len())
                .filter_map(|node| self.art.assembly.animation_seconds(node, name))
                .reduce(f32::max);
        }
        let needed = self.situation.states.iter().map(|state| {
            let animated = self
                .art
                .assembly
                .phase_seconds(state)
                .map(|[start, middle, _]| start + 2.0 * middle);
            let animated = animated.reduce(f32::max).map(|seconds| seconds.max(1.0));
            let given = self.art.object().duration(state).map(|seconds| seconds as f32);
            given.or(animated).unwrap_or(USUAL_SHOWING)
        });
        needed.reduce(f32::max)
    }

    /// The longest `end` animation of the states.
    pub(crate) fn ending(&self) -> f32 {
        let states = self.situation.states.iter().filter(|_| self.situation.animation.is_none());
        states
            .flat_map(|state| self.art.assembly.phase_seconds(state))
            .map(|[.., end]| end)
            .fold(0.0, f32::max)
    }

    /// How soon the first thing that the states set off is over, such as a muzzle's flash.
    pub(crate) fn briefest(&self) -> Option<f32> {
        let lengths = self.situation.states.iter().flat_map(|state| {
            let animations =
                self.art.assembly.phase_seconds(state).map(|[start, middle, _]| start + middle);
            animations.chain(self.art.effects(state).map(|effect| effect.showing_time()))
        });
        lengths.chain(self.holding()).filter(|&seconds| seconds > 0.0).reduce(f32::min)
    }
}
