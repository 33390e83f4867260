//! Loose pixels that change the landscape or raise an event, resolved in a fixed order.

use erdwerk_material::{Action, Trigger};

use super::collision::Impact;
use super::flight::Air;
use super::travel::Mover;
use super::{HEADROOM, Pixel};
use crate::grid::LevelWords;
use crate::physics::{Cell, Contact};
use crate::reaction::Outcome;
use crate::strips::plan_cuts;
use crate::{Cause, Event, Landscape};

/// One arrival in this many is looked at, to learn where the work lies.
const SAMPLING: usize = 16;

/// A pixel whose frame cannot be finished by reading alone.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pixel: Pixel,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    /// It has not moved yet.
    Start,
    /// It has made contact. The place is kept short, since there may be millions.
    Collided { place: [i16; 2], cell: Cell, impact: Impact },
}

impl Mover<'_> {
    /// Takes one pixel through its frame at its new `velocity`, as far as that needs no write.
    #[inline(always)]
    pub(crate) fn fly_read_only(
        &self,
        pixel: Pixel,
        velocity: [i32; 2],
        known: &mut LevelWords,
    ) -> Result<Pixel, Arrival> {
        let [x, y] = pixel.cell();
        if !self.landscape.is_in_play([x, y])
            || self.reacts.with(self.landscape.grid.get(x, y), Trigger::Position)
        {
            return Err(Arrival { pixel, stage: Stage::Start });
        }
        let mut walk = self.start_path(pixel, velocity);
        let Some(hit) = self.travel(&mut walk) else { return Ok(walk.arrive()) };
        if hit.contact == Contact::Passing {
            return Err(Arrival { pixel, stage: Stage::Start });
        }
        let (pixel, impact) = self.collide(walk.halt(), hit, Some(known));
        if !impact.stays && impact.smoke == 0 {
            return Ok(pixel);
        }
        let place = [hit.place[0] as i16, hit.place[1] as i16];
        Err(Arrival { pixel, stage: Stage::Collided { place, cell: hit.cell, impact } })
    }
}

impl Landscape {
    pub(crate) fn resolve_arrivals(&mut self, arrivals: &[Vec<Arrival>]) {
        let (air, cuts) = (Air::of(self), self.cuts_for(arrivals));
        self.in_strips(&cuts, |strip| {
            arrivals.iter().for_each(|some| strip.resolve_own(some, air))
        });
        let set_aside = std::mem::take(&mut self.set_aside.arrivals);
        self.resolve_own(&set_aside, air);
    }

    /// Only the pixels that are just inserted are work for strips.
    fn cuts_for(&self, arrivals: &[Vec<Arrival>]) -> Vec<usize> {
        let sample = || {
            arrivals
                .iter()
                .flatten()
                .step_by(SAMPLING)
                .filter(|arrival| self.is_just_inserted(arrival))
        };
        plan_cuts(&self.grid, sample().count() * SAMPLING, || {
            let mut counts = vec![0; self.grid.stack_count()];
            sample().for_each(|arrival| {
                counts[self.grid.locate(arrival.pixel.cell()[0].clamp(0, self.grid.width)).0] += 1
            });
            counts
        })
    }

    #[inline(always)]
    fn is_just_inserted(&self, arrival: &Arrival) -> bool {
        matches!(arrival.stage, Stage::Collided { cell, impact: Impact { smoke: 0, .. }, .. }
            if self.physics.reactivity(arrival.pixel.material).is_borne_by(cell))
    }

    /// Resolves those of `arrivals` that are not another strip's.
    fn resolve_own(&mut self, arrivals: &[Arrival], air: Air) {
        for arrival @ &Arrival { pixel, stage } in arrivals {
            match stage {
                _ if !self.grid.holds(pixel.cell()[0]) => {}
                _ if self.is_just_inserted(arrival) => {
                    _ = self.land(Pixel { velocity: [0, 0], ..pixel })
                }
                _ if self.grid.is_strip() => self.set_aside.arrivals.push(*arrival),
                Stage::Start => self.run_whole_frame(pixel, air),
                Stage::Collided { place, cell, impact } => {
                    self.finish_contact(pixel, place.map(i32::from), cell, impact)
                }
            }
        }
    }

    fn run_whole_frame(&mut self, mut pixel: Pixel, air: Air) {
        if let [x, y] = pixel.cell()
            && y < -HEADROOM
        {
            pixel = Pixel { velocity: [pixel.velocity[0], 0], ..pixel.moved_to([x, -HEADROOM]) };
        }
        let [x, y] = pixel.cell();
        if !self.is_in_play([x, y]) {
            return self.state.ledger.remove(pixel.material, Cause::LeftLandscape);
        }
        if self.meet(&mut pixel, [x, y], Trigger::Position) == Outcome::Gone {
            return;
        }
        if !self.is_in_play(pixel.cell()) {
            return self.state.loose.push(pixel);
        }
        let material = pixel.material;
        let mover = Mover::new(self, air, material);
        let mut walk = mover.start_path(pixel, mover.accelerate(pixel));
        while let Some(hit) = Mover::new(self, air, material).travel(&mut walk) {
            let mut pixel = walk.halt();
            if hit.contact != Contact::Passing {
                let (pixel, impact) = Mover::new(self, air, material).collide(pixel, hit, None);
                return self.finish_contact(pixel, hit.place, hit.cell, impact);
            }
            match self.meet(&mut pixel, hit.place, Trigger::Move) {
                Outcome::Unchanged => walk.pass(hit),
                Outcome::Changed => return self.state.loose.push(pixel),
                Outcome::Gone => return,
            }
        }
        self.state.loose.push(walk.arrive());
    }

    fn finish_contact(&mut self, mut pixel: Pixel, place: [i32; 2], cell: Cell, impact: Impact) {
        if impact.smoke > 0 {
            let [x, y] = pixel.cell();
            self.emit(Event::Smoke { x, y, size: impact.smoke.into() });
        }
        let action = self.physics.action(pixel.material, cell, Trigger::Move);
        // An earlier pixel of this frame may have used the cell up. Insertion looks for itself.
        let is_still_there = || self.material_at(place[0], place[1]) == self.physics.material(cell);
        let reacts = impact.stays && (action == Action::Insert || is_still_there());
        if !reacts || self.react(&mut pixel, place, action, Trigger::Move) != Outcome::Gone {
            self.state.loose.push(pixel);
        }
    }
}
