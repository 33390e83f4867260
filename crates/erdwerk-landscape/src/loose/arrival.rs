//! Loose pixels that change the landscape or raise an event, resolved in a fixed order.

use erdwerk_ocm::{Action, Trigger};

use super::Pixel;
use super::collision::Touch;
use super::flight::Air;
use super::travel::Traveller;
use crate::physics::{Cell, Contact};
use crate::reaction::Fate;
use crate::{Cause, Event, Landscape};

/// A pixel whose frame cannot be finished by reading alone.
pub(crate) struct Arrival {
    pixel: Pixel,
    stage: Stage,
}

enum Stage {
    /// It has not moved yet.
    Start,
    /// It has made contact. The place is kept short, since there may be millions.
    Touched { place: [i16; 2], cell: Cell, touch: Touch },
}

impl Traveller<'_> {
    /// Takes one pixel through its frame, as far as that needs no write.
    #[inline(always)]
    pub(crate) fn fly_alone(&self, pixel: Pixel) -> Result<Pixel, Arrival> {
        let [x, y] = pixel.cell();
        if !self.landscape.is_in_play([x, y])
            || self.reacts.with(self.landscape.grid.get(x, y), Trigger::Position)
        {
            return Err(Arrival { pixel, stage: Stage::Start });
        }
        let mut trip = self.set_out(pixel);
        let Some(hit) = self.travel(&mut trip) else { return Ok(trip.arrive()) };
        if hit.contact == Contact::Passing {
            return Err(Arrival { pixel, stage: Stage::Start });
        }
        let (pixel, touch) = self.collide(trip.halt(), hit);
        if !touch.stays && touch.smoke == 0 {
            return Ok(pixel);
        }
        let place = [hit.place[0] as i16, hit.place[1] as i16];
        Err(Arrival { pixel, stage: Stage::Touched { place, cell: hit.cell, touch } })
    }
}

impl Landscape {
    pub(crate) fn resolve_arrivals(&mut self, arrivals: Vec<Vec<Arrival>>) {
        let air = Air::of(self);
        for Arrival { pixel, stage } in arrivals.into_iter().flatten() {
            match stage {
                Stage::Start => self.run_whole_frame(pixel, air),
                Stage::Touched { place, cell, touch } => {
                    self.finish_contact(pixel, place.map(i32::from), cell, touch)
                }
            }
        }
    }

    fn run_whole_frame(&mut self, mut pixel: Pixel, air: Air) {
        let [x, y] = pixel.cell();
        if !self.is_in_play([x, y]) {
            return self.state.ledger.remove(pixel.material, Cause::LeftLandscape);
        }
        if self.meet(&mut pixel, [x, y], Trigger::Position) == Fate::Gone {
            return;
        }
        if !self.is_in_play(pixel.cell()) {
            return self.state.loose.push(pixel);
        }
        let material = pixel.material;
        let mut trip = Traveller::new(self, air, material).set_out(pixel);
        while let Some(hit) = Traveller::new(self, air, material).travel(&mut trip) {
            let mut pixel = trip.halt();
            if hit.contact != Contact::Passing {
                let (pixel, touch) = Traveller::new(self, air, material).collide(pixel, hit);
                return self.finish_contact(pixel, hit.place, hit.cell, touch);
            }
            match self.meet(&mut pixel, hit.place, Trigger::Move) {
                Fate::Unchanged => trip.pass(hit),
                Fate::Changed => return self.state.loose.push(pixel),
                Fate::Gone => return,
            }
        }
        self.state.loose.push(trip.arrive());
    }

    fn finish_contact(&mut self, mut pixel: Pixel, place: [i32; 2], cell: Cell, touch: Touch) {
        if touch.smoke > 0 {
            let [x, y] = pixel.cell();
            self.emit(Event::Smoke { x, y, size: touch.smoke.into() });
        }
        let action = self.physics.action(pixel.material, cell, Trigger::Move);
        // An earlier pixel of this frame may have used the cell up. Insertion looks for itself.
        let is_still_there = || self.material_at(place[0], place[1]) == self.physics.material(cell);
        let reacts = touch.stays && (action == Action::Insert || is_still_there());
        if !reacts || self.react(&mut pixel, place, action, Trigger::Move) != Fate::Gone {
            self.state.loose.push(pixel);
        }
    }
}
