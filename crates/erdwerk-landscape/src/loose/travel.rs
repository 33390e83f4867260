//! One pixel's way through the cells, and what it does on contact. Nothing here writes to the landscape.

use super::Pixel;
use super::flight::Air;
use crate::fixed::{self, ONE};
use crate::physics::{Cell, Contact, Reactivity, Traits, WALL};
use crate::random::Purpose;
use crate::{Landscape, MaterialId, Rect};

/// How far a buried pixel is lifted.
const MAX_LIFT: i32 = 3;

/// OpenClonk raises no move events while a path stays within blocks of this size that hold no matter.
const QUIET_BLOCK: [i32; 2] = [17, 15];

/// What the pixels of one material go by in one frame.
#[derive(Clone, Copy)]
pub(super) struct Traveller<'a> {
    pub landscape: &'a Landscape,
    pub air: Air,
    pub traits: Traits,
    pub reacts: &'a Reactivity,
}

/// A pixel on its way from one cell to another.
pub(super) struct Trip {
    pixel: Pixel,
    at: [i32; 2],
    to: [i32; 2],
    has_left: bool,
}

/// A cell that a pixel reacts with.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub place: [i32; 2],
    pub cell: Cell,
    pub contact: Contact,
}

/// What came of a contact.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// It neither splashed nor slid, so the reaction takes place.
    pub stays: bool,
    /// The size of the smoke that it gave off, or 0.
    pub smoke: u8,
}

impl Trip {
    /// The pixel at the end of its way.
    #[inline(always)]
    pub(crate) fn arrive(&self) -> Pixel {
        let Pixel { position: [x, y], velocity: [speed_x, speed_y], .. } = self.pixel;
        Pixel { position: [x + speed_x, y + speed_y], ..self.pixel }
    }

    /// The pixel as far as it has come.
    #[inline(always)]
    pub(crate) fn halt(&self) -> Pixel {
        self.pixel.moved_to(self.at)
    }

    /// Goes on through a cell that it has hit.
    pub(crate) fn pass(&mut self, hit: Hit) {
        self.at = hit.place;
    }
}

// These run for each hindered pixel. Unless they are inlined, the pixel goes through memory
// between them, which doubles the time.
impl<'a> Traveller<'a> {
    #[inline]
    pub(crate) fn new(landscape: &'a Landscape, air: Air, material: MaterialId) -> Self {
        let physics = &landscape.physics;
        Self {
            landscape,
            air,
            traits: physics.traits(material),
            reacts: physics.reactivity(material),
        }
    }

    #[inline(always)]
    pub(crate) fn set_out(&self, pixel: Pixel) -> Trip {
        let pixel = Pixel { velocity: self.accelerate(pixel), ..pixel };
        let trip = Trip { pixel, at: pixel.cell(), to: [0, 0], has_left: false };
        Trip { to: trip.arrive().cell(), ..trip }
    }

    /// Goes diagonally and then straight, and stops before the first cell that the pixel reacts with.
    ///
    /// A pixel that stays in its cell meets that one.
    #[inline(always)]
    pub(crate) fn travel(&self, trip: &mut Trip) -> Option<Hit> {
        let ([mut x, mut y], [to_x, to_y]) = (trip.at, trip.to);
        let steps = (to_x - x).abs().max((to_y - y).abs()).max((!trip.has_left).into());
        trip.has_left = true;
        for _ in 0..steps {
            let place = [x + (to_x - x).signum(), y + (to_y - y).signum()];
            let cell = self.landscape.grid.get(place[0], place[1]);
            if let Some(contact) = self.reacts.contact(cell) {
                trip.at = [x, y];
                let is_air = cell < self.landscape.physics.classes.dense;
                return (!(is_air && self.is_quiet(trip.pixel.cell(), trip.to))).then_some(Hit {
                    place,
                    cell,
                    contact,
                });
            }
            [x, y] = place;
        }
        None
    }

    #[cold]
    fn is_quiet(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let [from, to] = [from, to].map(|cell| cell[axis].max(0) / QUIET_BLOCK[axis]);
            (from.min(to) * QUIET_BLOCK[axis], ((to - from).abs() + 1) * QUIET_BLOCK[axis])
        });
        let (grid, dense) = (&self.landscape.grid, self.landscape.physics.classes.dense);
        let blocks = Rect::new(x, y, width, height).intersection(grid.bounds());
        grid.contains(to[0], to[1])
            && (grid.clearance.is_surely_empty(blocks) || !grid.any_heavy(blocks, dense))
    }

    /// The contact step: the pixel is lifted if buried, and splashes, slides or stays.
    #[inline(always)]
    pub(crate) fn touch(&self, pixel: Pixel, hit: Hit) -> (Pixel, Touch) {
        let Self { landscape, traits, .. } = self;
        if matches!(hit.contact, Contact::Passing | Contact::Immediate) {
            return (pixel, Touch { stays: true, smoke: 0 });
        }
        let mut dice = landscape.state.dice(Purpose::Contact, pixel.id.into());
        let is_heavy = |x, y| landscape.grid.get(x, y) >= traits.class_weight;
        let [x, start] = pixel.cell();
        let mut y = start;
        while y > start - MAX_LIFT && is_heavy(x, y) && landscape.grid.get(x, y - 1) != WALL {
            y -= 1;
        }
        let was_lifted = y != start;

        let [speed_x, speed_y] = pixel.velocity;
        if speed_y > ONE && traits.splash_rate != 0 && dice.one_in(traits.splash_rate) {
            let velocity = [speed_x / 8 + fixed::speed(dice.around_zero(100), 100), -speed_y / 8];
            return (
                Pixel { velocity, ..pixel.moved_to([x, y]) },
                Touch { stays: false, smoke: 0 },
            );
        }
        let smoke =
            if traits.is_incendiary && dice.one_in(25) { 4 + dice.below(3) as u8 } else { 0 };

        let drop = if hit.contact == Contact::SplashAndSlide {
            landscape.find_slide(x, y, *traits)
        } else {
            None
        };
        let (place, speed_x, stays) = match drop {
            None => ([x, y], speed_x, true),
            Some(drop) if was_lifted || traits.cells.contains(hit.cell) => {
                ([drop, y + 1], 0, was_lifted && is_heavy(drop, y + 2))
            }
            Some(drop) => {
                let steered = (speed_x * 10 + (drop - x).signum() * ONE) / 11
                    + fixed::speed(dice.around_zero(2), 10);
                let is_in_reach = (drop - x).abs() <= fixed::to_cell(steered).abs();
                if is_in_reach { ([drop, y + 1], 0, false) } else { ([x, y], steered, false) }
            }
        };
        // The next frame's gravity brings its fall to exactly nothing.
        (
            Pixel { velocity: [speed_x, -self.air.gravity], ..pixel.moved_to(place) },
            Touch { stays, smoke },
        )
    }
}
