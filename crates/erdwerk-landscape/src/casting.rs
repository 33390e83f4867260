//! Pixels that the game or a script adds: inserted, released or cast.

use erdwerk_random::Rng;

use crate::insertion::Landing;
use crate::loose::Pixel;
use crate::physics::SKY;
use crate::{Cause, Event, Landscape, MaterialId, fixed};

/// Cast pixels stray by this many tenths of a cell a frame on each axis.
const CAST_SCATTER: i32 = 3;

/// A random velocity of up to `force` sideways and twice that upwards, in 1/10 cell a frame.
pub(crate) fn upwards(rng: &mut Rng, force: i32) -> [i32; 2] {
    let force = force.clamp(0, fixed::MAX_SPEED / fixed::ONE * 10);
    [rng.around_zero(force), rng.around_zero(force) - force]
}

impl Landscape {
    /// The most pixels that one [`cast`](Self::cast) adds.
    pub const MAX_CAST: u32 = 10_000_000;

    /// Adds one pixel. It rests if it can, and is loose with `velocity` (in 1/100 cell a frame) if not.
    ///
    /// Returns false if the place is outside the landscape or sealed in, or the table lacks the material.
    /// Above an open top it falls in, but for the Clonk games, where it adds nothing. OpenClonk
    /// returns true beyond any open border.
    pub fn insert(&mut self, material: MaterialId, x: i32, y: i32, velocity: [i32; 2]) -> bool {
        if !self.can_insert_at(x, y) {
            return self.physics.game.inserts_into_the_void
                && self.physics.table.get(material).is_some()
                && self.grid.get(x, y) == SKY;
        }
        self.searches.forget(&self.grid);
        self.admit(material, x, y, velocity)
            .is_some_and(|pixel| self.settle(pixel) != Landing::SealedIn)
    }

    fn can_insert_at(&self, x: i32, y: i32) -> bool {
        self.is_in_play([x, y]) && (y >= 0 || self.physics.game.inserts_above_top)
    }

    /// Adds one loose pixel exactly there, with a velocity in 1/100 cell a frame.
    ///
    /// It does nothing beside or beneath the landscape, or if the table lacks the material.
    pub fn release(&mut self, material: MaterialId, x: i32, y: i32, velocity: [i32; 2]) {
        if let Some(pixel) = self.admit(material, x, y, velocity) {
            self.state.loose.push(pixel);
        }
    }

    /// [Inserts](Self::insert) pixels that fly in all directions at `speed`, in 1/10 cell a frame.
    ///
    /// LegacyClonk throws them upwards instead, at half that speed on average.
    /// A `count` beyond [`MAX_CAST`](Self::MAX_CAST) adds nothing, and raises [`Event::CastRefused`].
    pub fn cast(&mut self, material: MaterialId, x: i32, y: i32, count: u32, speed: i32) {
        if count > Self::MAX_CAST {
            return self.emit(Event::CastRefused { count });
        }
        let (mut rng, mut is_sealed_in) = (self.state.tool_rng(), false);
        if self.physics.game.casts_upwards {
            for _ in 0..count {
                let tenths = upwards(&mut rng, speed / 2);
                self.release(material, x, y, tenths.map(|count| count * 10));
            }
            return;
        } else if !self.can_insert_at(x, y) {
            return;
        }
        self.searches.forget(&self.grid);
        for _ in 0..count {
            let angle = rng.below(fixed::TURN);
            let velocity = [fixed::cosine(angle), fixed::sine(angle)].map(|unit| {
                let tenths =
                    fixed::scale(unit, speed.into()) + i64::from(rng.around_zero(CAST_SCATTER));
                (tenths * 10).clamp(i32::MIN.into(), i32::MAX.into()) as i32
            });
            let Some(pixel) = self.admit(material, x, y, velocity) else { return };
            // Nothing has changed since one pixel was sealed in, so the rest need not search.
            if is_sealed_in {
                self.state.ledger.remove(material, Cause::Crushed);
            } else {
                is_sealed_in = self.settle(pixel) == Landing::SealedIn;
            }
        }
    }

    /// Makes and books a pixel that comes from outside the simulation.
    fn admit(&mut self, material: MaterialId, x: i32, y: i32, velocity: [i32; 2]) -> Option<Pixel> {
        self.physics.table.get(material).filter(|_| self.is_in_play([x, y]))?;
        self.state.ledger.make(material, Cause::Inserted);
        Some(self.state.new_pixel(
            material,
            x,
            y,
            velocity.map(|hundredths| fixed::speed(hundredths, 100)),
        ))
    }
}
