//! The search along a row for a drop, which is what pixels on a wide lake spend their time on.
//!
//! A word is *level* if all its cells are free and all beneath them are not. Searches that start in
//! the same word cross the same level words, so their number is remembered until a write changes it.

use super::nearest::{Searched, WordMasks};
use super::{Grid, line_of};
use crate::physics::Cell;

const ENTRIES: usize = 512;
/// Rows this far apart share a stamp.
pub(super) const STAMPS: usize = 256;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The grid's clock when it was true.
    clock: u64,
    /// The line, the word and the weight.
    key: (u16, u16, Cell),
    /// How many level words lie to the left and to the right.
    level_words: [u16; 2],
}

/// What searches in one grid have learnt. No result depends on it.
#[derive(Clone)]
pub(crate) struct LevelWords([Entry; ENTRIES]);

impl Default for LevelWords {
    fn default() -> Self {
        Self([Entry::default(); ENTRIES])
    }
}

/// A search for a lighter cell one row down.
#[derive(Clone, Copy)]
pub(crate) struct DropSearch {
    /// Cells before this one are lighter.
    pub weight: Cell,
    pub reach: i32,
    /// The side that wins a tie.
    pub first_side: i32,
    /// Whether a drop counts although the cell above it is not free.
    pub slips_under: bool,
}

impl Grid {
    /// Notes a write that may have ended a level word.
    #[inline(always)]
    pub(super) fn note_for_drops(&mut self, y: i32, is_lighter: bool) {
        self.drop_stamps[(line_of(y) - usize::from(is_lighter)) % STAMPS] = self.tiles.clock;
    }

    /// Outdates all [`LevelWords`].
    pub(super) fn forget_drops(&mut self) {
        self.tiles.clock += 1;
        self.drop_stamps.fill(self.tiles.clock);
    }

    /// The column of the nearest drop to either side of a cell.
    #[inline(always)]
    pub(crate) fn nearest_drop(
        &self,
        [x, y]: [i32; 2],
        search: DropSearch,
        known: Option<&mut LevelWords>,
    ) -> Option<i32> {
        let (row, beneath, DropSearch { weight, reach, .. }) =
            (self.row(y), self.row(y + 1), search);
        let look = std::convert::identity(
            #[inline(always)]
            |word| {
                let obstacle = row.heavy(word, weight);
                let barred = if search.slips_under { 0 } else { obstacle };
                WordMasks { goal: !(barred | beneath.heavy(word, weight)), obstacle }
            },
        );
        let mut searched = Searched::start(self, x, look);
        if searched.is_open(reach) {
            let (line, word) = (self.stored_line(y), self.locate(searched.x).0);
            let key = (line as u16, word as u16, weight);
            let mut spare = Entry::default();
            let entry =
                known.map_or(&mut spare, |known| &mut known.0[(line * 67 + word) % ENTRIES]);
            let is_true = entry.key == key && entry.clock >= self.drop_stamps[line % STAMPS];
            let level_words =
                searched.go_on(self, reach, if is_true { entry.level_words } else { [0; 2] }, look);
            *entry = Entry { clock: self.tiles.clock, key, level_words };
        }
        searched.nearest(reach, search.first_side)
    }
}
