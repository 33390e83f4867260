//! What an awake cell does if it has nowhere to go.

use erdwerk_material::{Action, Trigger};

use crate::physics::Properties;
use crate::reaction::Outcome;
use crate::{Cause, Landscape};

impl Landscape {
    /// A cell that cannot flow reacts with its neighbours, and falls asleep unless that costs its body a pixel.
    #[inline(always)]
    pub(super) fn react_in_place(&mut self, x: i32, y: i32, properties: Properties, side: i32) {
        let reacts = self.physics.reactivity(properties.material);
        let reacts_at = |x, y| reacts.with(self.grid.get(x, y), Trigger::MassMove);
        let has_partner = reacts_at(x, y + 1) | reacts_at(x - 1, y) | reacts_at(x + 1, y);
        if has_partner && self.grid.is_strip() {
            self.set_cell_aside([x, y]);
            return;
        }
        let places = [[x, y + 1], [x + side, y], [x - side, y]];
        if !has_partner
            || !places.into_iter().any(|place| self.react_in_body([x, y], place, properties))
        {
            self.mark_for_levelling(x, y);
        }
    }

    /// Returns whether the body lost a pixel.
    #[inline(never)]
    fn react_in_body(&mut self, [x, y]: [i32; 2], place: [i32; 2], properties: Properties) -> bool {
        let partner = self.grid.get(place[0], place[1]);
        if !self.physics.reactivity(properties.material).with(partner, Trigger::MassMove) {
            return false;
        }
        let mut pixel = self.state.new_pixel(properties.material, x, y, [0, 0]);
        let action = self.physics.action(properties.material, partner, Trigger::MassMove);
        let outcome = self.react(&mut pixel, place, action, Trigger::MassMove);
        let is_still_there = properties.cells.contains(self.grid.get(x, y));
        if outcome == Outcome::Unchanged {
            return !is_still_there;
        }
        if is_still_there {
            self.take_top(x, y);
            self.grid.wake(x, y);
        } else {
            // The reaction removed this very cell as its partner, so the pixel was booked twice.
            let cause = if action == Action::Poof { Cause::Poof } else { Cause::Script };
            self.state.ledger.make(properties.material, cause);
        }
        if outcome == Outcome::Changed {
            self.state.loose.push(pixel);
        }
        true
    }
}
