//! The pixels that have to search for room.
//!
//! Within a step they *wait* until all has flowed. Then cells are only filled, so they can share their searches.

use super::Landing;
use crate::{Cause, Landscape};

impl Landscape {
    /// Inserts all pixels that wait.
    pub(crate) fn find_room(&mut self) {
        if !self.waiting.is_empty() {
            self.searches.forget(&self.grid);
            self.place_waiting(0);
        }
    }

    /// Inserts the pixels that wait, but for the first `kept`. Those that have no room are crushed.
    pub(super) fn place_waiting(&mut self, kept: usize) {
        let (mut sealed_in, mut looked_at) = (Vec::new(), self.grid.tiles.revision());
        while self.waiting.len() > kept {
            let end = self.waiting.len();
            for number in kept..end {
                let pixel = self.waiting[number];
                if self.settle_alone(pixel) == Landing::SealedIn {
                    sealed_in.push(pixel);
                }
            }
            self.waiting.drain(kept..end);
            // A reaction of one that did find room may have made room for the others.
            if self.waiting.len() == kept
                && !sealed_in.is_empty()
                && looked_at != self.grid.tiles.revision()
            {
                looked_at = self.grid.tiles.revision();
                self.searches.forget(&self.grid);
                self.waiting.append(&mut sealed_in);
            }
        }
        sealed_in.iter().for_each(|pixel| self.state.ledger.remove(pixel.material, Cause::Crushed));
    }
}
