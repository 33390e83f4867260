//! One object, played by hand.

use super::playback::Playback;
use super::{Cast, ObjectArt};
use crate::Stage;
use crate::clock::preview_steps;
use erdwerk_present::{ObjectView, Situation};
use glam::Affine3A;
use std::sync::Arc;

/// An [`ObjectView`] with its materials loaded and its particles in the air.
#[derive(Clone, Debug)]
pub struct Actor {
    view: ObjectView,
    playback: Playback,
    /// The object as it was when the actor was made.
    art: Arc<ObjectArt>,
    seed: u64,
    placement: Affine3A,
}

impl Actor {
    /// The object `id`, if it can be read. `seed` decides its picks among animations, and its
    /// particles. It shows nothing before it has advanced, if only by 0 seconds.
    pub fn new(cast: &Cast, id: &str, seed: u64) -> Option<Self> {
        let art = cast.art(id)?;
        Some(Self {
            view: ObjectView::new(art.assembly.clone(), seed),
            playback: Playback::default(),
            art,
            seed,
            placement: Affine3A::IDENTITY,
        })
    }

    /// Lets `seconds` pass in `situation`, with the object standing at `placement`.
    /// If `cast` is a newer one, the actor takes on its object's edits.
    pub fn advance(
        &mut self,
        cast: &Cast,
        situation: &Situation,
        placement: Affine3A,
        seconds: f32,
    ) {
        self.placement = placement;
        let events = self.view.advance(cast, situation, placement, seconds);
        self.playback.advance(cast, &events, [&self.view], seconds);
    }

    /// Starts over, and plays `situation` for `seconds`. The same call gives the same picture.
    pub fn seek(&mut self, cast: &Cast, situation: &Situation, seconds: f32) {
        self.view = ObjectView::new(self.view.assembly().clone(), self.seed);
        self.playback.clear_particles();
        for step in preview_steps(seconds) {
            self.advance(cast, situation, self.placement, step);
        }
    }

    /// Adds its parts and particles. Each part is tagged with `unit` and its node; the crew's
    /// with the node that they sit on.
    pub fn show(&self, stage: &mut Stage, unit: u32) {
        self.playback.show_parts(&self.view, stage, unit);
        self.playback.show_particles(stage);
    }

    /// What each of its nodes shows now.
    pub fn view(&self) -> &ObjectView {
        &self.view
    }

    /// Where a node is in the world: animated, aimed and rolled.
    pub fn node_transform(&self, node: usize) -> Option<Affine3A> {
        Some(self.view.nodes().nth(node)?.transform)
    }

    pub(crate) fn art(&self) -> &ObjectArt {
        &self.art
    }
}
