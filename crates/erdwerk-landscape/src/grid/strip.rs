//! Lending some neighbouring stacks to another grid, which a thread can then write to on its own.

use super::stack::{SEMI_SOLID, SOLID};
use super::{Grid, WORD};

/// How far the work on one cell reads and writes around it, apart from searches along rows.
const MARGIN: i32 = 16;
/// A lake counts as wide if one of its rows fills this many stacks on both sides of a cut.
const WIDE_LAKE: usize = 4;

/// The columns that a grid may work on.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    left: i32,
    right: i32,
}

impl Reach {
    pub(super) const EVERYWHERE: Self = Self { left: i32::MIN, right: i32::MAX };
}

impl Grid {
    /// Whether a column is far enough from the stacks that other grids have.
    #[inline(always)]
    pub(crate) fn reaches(&self, x: i32) -> bool {
        (self.reach.left <= x) & (x <= self.reach.right)
    }

    /// Whether it has just some of the landscape's stacks.
    #[inline(always)]
    pub(crate) fn is_strip(&self) -> bool {
        !self.reaches(i32::MIN) | !self.reaches(i32::MAX)
    }

    /// Whether a column is this grid's, and not that of another strip.
    #[inline(always)]
    pub(crate) fn holds(&self, x: i32) -> bool {
        (self.reach.left.saturating_sub(MARGIN) <= x)
            & (x <= self.reach.right.saturating_add(MARGIN))
    }

    pub(crate) fn stack_count(&self) -> usize {
        self.stacks.len()
    }

    /// Whether a cut before stack `cut` goes through a wide lake, whose rows are searched from end to end.
    pub(crate) fn cuts_wide_lake(&self, cut: usize) -> bool {
        let Some(stacks) = self.stacks.get(cut.wrapping_sub(WIDE_LAKE)..cut + WIDE_LAKE) else {
            return false;
        };
        (0..stacks[0].planes.len()).step_by(4).any(|line| {
            let mut planes = stacks.iter().map(|stack| stack.planes[line]);
            planes.all(|planes| planes[SEMI_SOLID] & !planes[SOLID] == !0)
        })
    }

    /// Moves the stacks from `first` on to `strip`. `is_last` if none has been lent before.
    pub(crate) fn lend(&mut self, first: usize, is_last: bool, strip: &mut Self) {
        let [left, end] = [first, self.stacks.len()].map(|word| self.x_of(word, 0));
        strip.reach = Reach {
            left: if first == 0 { i32::MIN } else { left + MARGIN },
            right: if is_last { i32::MAX } else { end - 1 - MARGIN },
        };
        (strip.origin, strip.classes, strip.counts) = (left, self.classes, self.counts);
        strip.tiles.clock = strip.tiles.clock.max(self.tiles.clock);
        strip.forget_drops();
        strip.stacks.extend(self.stacks.drain(first..));
    }

    /// Takes back all that was lent, from the left, with what was done to it.
    pub(crate) fn take_back<'a>(&mut self, strips: impl Iterator<Item = &'a mut Self>) {
        let before = self.counts;
        for strip in strips {
            debug_assert_eq!(strip.origin, self.origin + (self.stacks.len() * WORD) as i32);
            self.stacks.append(&mut strip.stacks);
            self.tiles.clock = self.tiles.clock.max(strip.tiles.clock);
            for ((count, before), after) in self.counts.iter_mut().zip(before).zip(strip.counts) {
                *count = count.wrapping_add(after.wrapping_sub(before));
            }
        }
        self.forget_drops();
    }
}
