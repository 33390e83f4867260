//! What each kind of reaction does.

use erdwerk_material::{Action, Trigger};
use erdwerk_random::Rng;

use crate::loose::Pixel;
use crate::random::Purpose;
use crate::{Cause, Event, Landscape, MaterialId};

/// What became of the moving pixel. Whatever it was, it has been booked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Unchanged,
    /// It has another material, place or speed. If it was flowing, it is loose now.
    Changed,
    /// It was spent, or has been inserted.
    Gone,
}

impl Landscape {
    /// Lets a pixel react with a cell, if the two have a reaction.
    #[inline]
    pub(crate) fn meet(&mut self, pixel: &mut Pixel, place: [i32; 2], trigger: Trigger) -> Outcome {
        let cell = self.grid.get(place[0], place[1]);
        if self.physics.reactivity(pixel.material).with(cell, trigger) {
            self.react(pixel, place, self.physics.action(pixel.material, cell, trigger), trigger)
        } else {
            Outcome::Unchanged
        }
    }

    pub(crate) fn react(
        &mut self,
        pixel: &mut Pixel,
        place: [i32; 2],
        action: Action,
        trigger: Trigger,
    ) -> Outcome {
        let identity = u64::from(pixel.id)
            | (trigger as u64) << 32
            | ((place[0] ^ (place[1] << 8)) as u64 & 0xFFFF) << 34;
        let mut rng = self.state.rng(Purpose::Reaction, identity);
        let outcome = match action {
            Action::Convert { .. } if trigger == Trigger::MassMove => Outcome::Changed,
            Action::Convert { to, depth } => self.convert(pixel, place, to, depth),
            Action::Poof => self.poof(pixel, place, &mut rng),
            Action::Corrode { rate } if rng.below(100) < rate => {
                self.corrode(pixel, place, trigger, &mut rng)
            }
            Action::Incinerate => self.ignite(pixel),
            Action::Script { function } => self.call_hook(function, pixel, place, trigger, rng),
            _ => Outcome::Unchanged,
        };
        let lands = matches!(action, Action::Insert | Action::Corrode { .. } | Action::Incinerate);
        if lands && trigger == Trigger::Move && outcome == Outcome::Unchanged {
            self.land(Pixel { velocity: [0, 0], ..*pixel });
            return Outcome::Gone;
        }
        outcome
    }

    fn convert(
        &mut self,
        pixel: &mut Pixel,
        place: [i32; 2],
        to: Option<MaterialId>,
        depth: i32,
    ) -> Outcome {
        let [x, y] = pixel.cell();
        if depth != 0
            && self.material_at(x, y.saturating_sub(depth)) != self.material_at(place[0], place[1])
        {
            return Outcome::Unchanged;
        }
        self.state.ledger.change(Some(pixel.material), to, Cause::Converted);
        let Some(material) = to else { return Outcome::Gone };
        *pixel = Pixel { material, velocity: [0, 0], ..*pixel };
        Outcome::Changed
    }

    fn poof(&mut self, pixel: &Pixel, place: [i32; 2], rng: &mut Rng) -> Outcome {
        let partner = self.take_top(place[0], place[1]);
        self.state.ledger.remove(partner, Cause::Poof);
        self.state.ledger.remove(pixel.material, Cause::Poof);
        let [x, y] = pixel.cell();
        if rng.one_in(3) {
            self.emit(Event::Smoke { x, y, size: 3 });
        }
        if rng.one_in(3) {
            self.emit(Event::Sound { x, y, name: "Pshshsh".into() });
        }
        Outcome::Gone
    }

    fn corrode(
        &mut self,
        pixel: &Pixel,
        [hit_x, hit_y]: [i32; 2],
        trigger: Trigger,
        rng: &mut Rng,
    ) -> Outcome {
        if self.grid.contains(hit_x, hit_y) {
            let eaten = self.uncover(hit_x, hit_y);
            self.state.ledger.remove(eaten, Cause::Corroded);
            if trigger == Trigger::Move {
                self.wake_around(hit_x, hit_y);
            } else if self.material_at(hit_x, hit_y - 1) != Some(pixel.material) {
                // If acid woke the acid above, it would eat far more than it does in OpenClonk.
                self.wake_flow(hit_x, hit_y - 1);
            }
        }
        self.state.ledger.remove(pixel.material, Cause::Corroded);
        let [x, y] = pixel.cell();
        if rng.one_in(5) {
            self.emit(Event::Smoke { x, y, size: 3 + rng.below(3) });
        }
        if rng.one_in(20) {
            self.emit(Event::Sound { x, y, name: "Corrode".into() });
        }
        Outcome::Gone
    }

    /// It is the moving pixel's own cell that catches fire, so only what flows or lies there burns.
    fn ignite(&mut self, pixel: &Pixel) -> Outcome {
        let [x, y] = pixel.cell();
        if self.definition_at(x, y).is_some_and(|material| material.inflammable) {
            self.emit(Event::Ignition { x, y });
        }
        Outcome::Unchanged
    }
}
