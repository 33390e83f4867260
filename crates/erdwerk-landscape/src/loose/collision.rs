//! What a loose pixel does when it runs into something. Nothing here writes to the landscape.
//!
//! A pixel that is buried first comes up by as many as three rows. Then it does one of four things,
//! and only one that ends up resting reacts with what it hit.
//!
//! | [`Movement`] | When |
//! |---|---|
//! | Bounce | It was falling by more than a cell a frame, and the chance of 1 in `SplashRate` comes up |
//! | Rest | It has no drop within `MaxSlide`, or its reaction allows no sliding |
//! | Jump to the drop | It was buried, it hit its own material, or its speed covers the distance |
//! | Steer towards the drop | Otherwise |
//!
//! Unless it bounces, its fall stops, and one incendiary pixel in 25 smokes.

use erdwerk_random::Rng;

use super::Pixel;
use super::travel::{Hit, Mover};
use crate::fixed::{self, ONE};
use crate::grid::LevelWords;
use crate::insertion::find_slide;
use crate::physics::{Contact, WALL};

const MAX_LIFT: i32 = 3;
/// A bounce divides the speed by this.
const BOUNCE_DAMPING: i32 = 8;
/// Steering averages the old speed, at this weight, with one cell a frame towards the drop.
const STEERING_INERTIA: i32 = 10;
const CONTACTS_A_SMOKE: i32 = 25;

/// What came of a collision.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    /// It has come to rest, so the reaction takes place.
    pub stays: bool,
    /// The size of the smoke that it gave off, or 0.
    pub smoke: u8,
}

#[derive(Clone, Copy)]
enum Movement {
    Bounce,
    Rest,
    Jump { column: i32 },
    Steer { speed: i32 },
}

/// A pixel in the moment of its collision.
struct Collision<'a, 'b> {
    mover: &'a Mover<'b>,
    pixel: Pixel,
    /// Its cell, after it has come up.
    cell: [i32; 2],
    rng: Rng,
}

// All of it is inlined, for the same reason as in `travel`.
impl Mover<'_> {
    /// The pixel after it has run into `hit`.
    #[inline(always)]
    pub(crate) fn collide(
        &self,
        pixel: Pixel,
        hit: Hit,
        known: Option<&mut LevelWords>,
    ) -> (Pixel, Impact) {
        if matches!(hit.contact, Contact::Passing | Contact::Immediate) {
            return (pixel, Impact { stays: true, smoke: 0 });
        }
        let rng = Rng::new(self.air.contact_key ^ u64::from(pixel.id));
        let mut collision = Collision { mover: self, pixel, cell: self.unbury(pixel.cell()), rng };
        let (smoke, movement) = match collision.bounces() {
            true => (0, Movement::Bounce),
            false => (collision.smoke(), collision.slide(hit, known)),
        };
        (collision.pixel_after(movement), Impact { stays: collision.ends_at_rest(movement), smoke })
    }

    #[inline(always)]
    fn is_blocked(&self, x: i32, y: i32) -> bool {
        self.landscape.grid.get(x, y) >= self.properties.class_weight
    }

    /// The first free cell from here upwards, or else the highest in reach. A closed top is out of reach.
    #[inline(always)]
    fn unbury(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        let can_rise = |y| {
            self.is_blocked(x, y)
                && self.landscape.grid.get(x, y - 1) != WALL
                && self.landscape.physics.game.lifts_buried_pixels
        };
        [x, y - (0..MAX_LIFT).find(|rows| !can_rise(y - rows)).unwrap_or(MAX_LIFT)]
    }
}

impl Collision<'_, '_> {
    #[inline(always)]
    fn was_buried(&self) -> bool {
        self.cell[1] != self.pixel.cell()[1]
    }

    #[inline(always)]
    fn bounces(&mut self) -> bool {
        let rate = self.mover.properties.splash_rate;
        self.pixel.velocity[1] > ONE && rate != 0 && self.rng.one_in(rate)
    }

    #[inline(always)]
    fn smoke(&mut self) -> u8 {
        let smokes = self.mover.properties.is_incendiary && self.rng.one_in(CONTACTS_A_SMOKE);
        if smokes { 4 + self.rng.below(3) as u8 } else { 0 }
    }

    /// Chooses among the three movements that are no bounce.
    #[inline(always)]
    fn slide(&mut self, hit: Hit, known: Option<&mut LevelWords>) -> Movement {
        let (Mover { landscape, properties, .. }, [x, y]) = (self.mover, self.cell);
        if hit.contact != Contact::SplashAndSlide {
            return Movement::Rest;
        }
        let side = landscape.side_of(self.pixel);
        let Some(column) = find_slide(&landscape.grid, known, [x, y], *properties, side) else {
            return Movement::Rest;
        };
        if !self.was_buried() && !properties.cells.contains(hit.cell) {
            let speed = self.steered_speed((column - x).signum());
            if fixed::to_cell(speed).abs() < (column - x).abs() {
                return Movement::Steer { speed };
            }
        }
        Movement::Jump { column }
    }

    /// It also wavers by up to 0.2 cells a frame.
    #[inline(always)]
    fn steered_speed(&mut self, side: i32) -> i32 {
        let sum = self.pixel.velocity[0] * STEERING_INERTIA + side * ONE;
        sum / (STEERING_INERTIA + 1) + self.rng.around_zero(2) * ONE / 10
    }

    #[inline(always)]
    fn pixel_after(&mut self, movement: Movement) -> Pixel {
        let [sideways, downwards] = self.pixel.velocity;
        let is_centred = self.mover.landscape.physics.game.contact_centres_pixel;
        // Otherwise the next frame's gravity brings this to exactly nothing.
        let stopped = if is_centred { 0 } else { -self.mover.air.gravity };
        let (cell, velocity) = match movement {
            Movement::Bounce => {
                let kick = self.rng.around_zero(100) * ONE / 100;
                (self.cell, [sideways / BOUNCE_DAMPING + kick, -downwards / BOUNCE_DAMPING])
            }
            Movement::Rest => (self.cell, [sideways, stopped]),
            Movement::Jump { column } => ([column, self.cell[1] + 1], [0, stopped]),
            Movement::Steer { speed } => (self.cell, [speed, stopped]),
        };
        let position =
            if is_centred { cell.map(|at| at * ONE) } else { self.pixel.moved_to(cell).position };
        Pixel { position, velocity, ..self.pixel }
    }

    /// A buried pixel that jumps onto firm ground rests there at once.
    #[inline(always)]
    fn ends_at_rest(&self, movement: Movement) -> bool {
        match movement {
            Movement::Rest => true,
            Movement::Jump { column } => {
                self.was_buried() && self.mover.is_blocked(column, self.cell[1] + 2)
            }
            Movement::Bounce | Movement::Steer { .. } => false,
        }
    }
}
