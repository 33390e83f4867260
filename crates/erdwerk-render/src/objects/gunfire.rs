//! Draws the streaks and sprays of a world.

use crate::Stage;
use crate::assets::built_in;
use crate::particles::Particles;
use crate::stage::{Facing, Sprite, Sprites};
use erdwerk_model::Billboard;
use erdwerk_present::{Spray, Streak, WorldView};
use glam::Vec2;

/// A streak that does not taper shows only the middle one of this many rows of the dot.
const ROWS: u32 = 15;

/// The particles of each built-in system.
#[derive(Clone, Debug)]
pub(super) struct Gunfire([(&'static str, Particles); 2]);

impl Gunfire {
    pub(crate) fn new() -> Self {
        Self([Spray::TRAIL, Spray::FLAME].map(|name| {
            let mut particles = Particles::new(built_in::effect(name), 0);
            particles.stop();
            (name, particles)
        }))
    }

    /// Follows `view`, which has just advanced by `seconds`.
    pub(crate) fn advance(&mut self, view: &WorldView, seconds: f32) {
        for (name, particles) in &mut self.0 {
            let sprays = view.sprays().iter().filter(|spray| spray.system == *name);
            sprays.for_each(|spray| particles.spray(spray.position, seconds));
            particles.advance(seconds);
        }
    }

    pub(crate) fn show(&self, view: &WorldView, stage: &mut Stage) {
        self.0.iter().for_each(|(_, particles)| particles.show(stage));
        for (tapers, rows) in [(false, ROWS), (true, 1)] {
            let streaks = view.streaks().filter(|streak| streak.tapers == tapers);
            let sprites: Vec<_> = streaks.map(|streak| sprite(streak, rows / 2)).collect();
            if !sprites.is_empty() {
                let facing = Facing { sheet: [1, rows], ..Facing::new(Billboard::OrientedSelf) };
                stage.sprites.push(Sprites { material: built_in::puff(), facing, sprites });
            }
        }
    }
}

fn sprite(Streak { ends: [from, to], width, colour, .. }: Streak, frame: u32) -> Sprite {
    let (position, size) = (from.midpoint(to), Vec2::new(width, from.distance(to)));
    Sprite { position, direction: to - from, size, rotation: 0.0, colour, frame }
}
