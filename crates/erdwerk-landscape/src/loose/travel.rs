//! One pixel's way through the cells, and what it does on contact. Nothing here writes to the landscape.

use erdwerk_ocm::{Action, Event as Trigger};

use super::Pixel;
use super::flight::Air;
use crate::fixed::{self, ONE};
use crate::grid::Sight;
use crate::physics::{Cell, Contact, Reaction, Traits};
use crate::random::Purpose;
use crate::{Landscape, Rect};

/// How far a buried pixel is lifted.
const MAX_LIFT: usize = 3;

/// OpenClonk raises no move events while a path stays within blocks of this size that hold no matter.
const QUIET_BLOCK: [i32; 2] = [17, 15];

/// A pixel on its way from one cell to another.
pub(super) struct Trip {
    pub pixel: Pixel,
    at: [i32; 2],
    to: [i32; 2],
    has_left: bool,
}

/// A cell that a pixel reacts with.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub place: [i32; 2],
    pub cell: Cell,
    pub reaction: Reaction,
}

impl Hit {
    /// Whether the pixel may go on afterwards, which only the reaction itself can tell.
    pub fn may_be_passed(&self) -> bool {
        self.reaction.contact == Contact::None
            && matches!(self.reaction.action, Action::Convert { .. } | Action::Script { .. })
    }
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
    pub fn arrive(&self) -> Pixel {
        let position = [0, 1].map(|axis| self.pixel.position[axis] + self.pixel.velocity[axis]);
        Pixel { position, ..self.pixel }
    }

    /// The pixel as far as it has come.
    pub fn halt(&self) -> Pixel {
        let mut pixel = self.pixel;
        pixel.move_to(self.at);
        pixel
    }

    /// Goes on through a cell that it has hit.
    pub fn pass(&mut self, hit: &Hit) {
        self.at = hit.place;
    }
}

impl Landscape {
    #[inline]
    pub(super) fn set_out(&self, mut pixel: Pixel, air: Air) -> Trip {
        let traits = self.physics.traits(pixel.material);
        air.accelerate(&mut pixel, traits, &self.grid);
        let to = [0, 1].map(|axis| fixed::to_cell(pixel.position[axis] + pixel.velocity[axis]));
        Trip { pixel, at: pixel.cell(), to, has_left: false }
    }

    /// Goes diagonally and then straight, and stops before the first cell that the pixel reacts with.
    ///
    /// A pixel that stays in its cell meets that one.
    #[inline]
    pub(super) fn travel(&self, trip: &mut Trip) -> Option<Hit> {
        let reacts = self.physics.reactivity(trip.pixel.material);
        while trip.at != trip.to || !trip.has_left {
            trip.has_left = true;
            let place = [0, 1].map(|axis| trip.at[axis] + (trip.to[axis] - trip.at[axis]).signum());
            let cell = self.grid.get(place[0], place[1]);
            if reacts.with(cell, Trigger::Move) {
                if cell < self.physics.classes.dense && self.is_quiet(trip) {
                    return None;
                }
                let reaction = self.physics.reaction(trip.pixel.material, cell, Trigger::Move)?;
                return Some(Hit { place, cell, reaction });
            }
            trip.at = place;
        }
        None
    }

    #[cold]
    fn is_quiet(&self, trip: &Trip) -> bool {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let [from, to] =
                [trip.pixel.cell(), trip.to].map(|cell| cell[axis].max(0) / QUIET_BLOCK[axis]);
            (from.min(to) * QUIET_BLOCK[axis], ((to - from).abs() + 1) * QUIET_BLOCK[axis])
        });
        let blocks = Rect::new(x, y, width, height).intersection(self.bounds());
        self.grid.contains(trip.to[0], trip.to[1])
            && (self.grid.clearance.is_surely_empty(blocks)
                || !self.grid.any_heavy(blocks, self.physics.classes.dense))
    }

    /// The contact step: the pixel is lifted if buried, and splashes, slides or stays.
    pub(super) fn touch(&self, pixel: &mut Pixel, hit: &Hit, air: Air) -> Touch {
        if hit.reaction.contact == Contact::None {
            return Touch { stays: true, smoke: 0 };
        }
        let (traits, material) =
            (self.physics.traits(pixel.material), &self.physics.table[pixel.material]);
        let mut dice = self.state.dice(Purpose::Contact, pixel.id.into());
        let [x, start] = pixel.cell();
        let is_heavy = |x, y| self.grid.get(x, y) >= traits.class_weight;
        let y = start
            - (0..MAX_LIFT as i32).take_while(|lift| is_heavy(x, start - lift)).count() as i32;
        let was_lifted = y != start;

        let [speed_x, speed_y] = pixel.velocity;
        if speed_y > ONE && material.splash_rate != 0 && dice.one_in(material.splash_rate) {
            pixel.move_to([x, y]);
            pixel.velocity = [speed_x / 8 + fixed::speed(dice.around_zero(100), 100), -speed_y / 8];
            return Touch { stays: false, smoke: 0 };
        }
        let smoke =
            if material.incendiary && dice.one_in(25) { 4 + dice.below(3) as u8 } else { 0 };

        let may_slide = hit.reaction.contact == Contact::SplashAndSlide;
        let drop = if may_slide { self.find_slide(x, y, traits) } else { None };
        let (place, speed_x, stays) = match drop {
            None => ([x, y], speed_x, true),
            Some(drop) if was_lifted || self.physics.material(hit.cell) == Some(pixel.material) => {
                ([drop, y + 1], 0, was_lifted && is_heavy(drop, y + 2))
            }
            Some(drop) => {
                let steered = (speed_x * 10 + (drop - x).signum() * ONE) / 11
                    + fixed::speed(dice.around_zero(2), 10);
                let is_in_reach = (drop - x).abs() <= fixed::to_cell(steered).abs();
                if is_in_reach { ([drop, y + 1], 0, false) } else { ([x, y], steered, false) }
            }
        };
        pixel.move_to(place);
        // The next frame's gravity brings its fall to exactly nothing.
        pixel.velocity = [speed_x, -air.gravity];
        Touch { stays, smoke }
    }

    /// The column of the nearest lighter cell one row down that a pixel can slide to.
    #[inline]
    pub(crate) fn find_slide(&self, x: i32, y: i32, traits: Traits) -> Option<i32> {
        let weight = traits.class_weight;
        if self.grid.get(x, y + 1) < weight {
            return Some(x);
        }
        let (row, beneath) = (self.grid.row(y), self.grid.row(y + 1));
        self.grid.nearest(x, traits.slide, self.first_side(), |word| Sight {
            goal: !beneath.heavy(word, weight),
            obstacle: row.heavy(word, weight),
        })
    }
}
