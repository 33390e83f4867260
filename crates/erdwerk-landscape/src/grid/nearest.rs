//! A search to both sides along a row, 64 cells a step.

use std::hint::select_unpredictable;

use super::{Grid, WORD};

/// What a search to both sides sees in one word.
#[derive(Clone, Copy)]
pub(crate) struct WordMasks {
    pub goal: u64,
    /// Where a side ends, unless the cell is a goal.
    pub obstacle: u64,
}

impl WordMasks {
    #[inline(always)]
    fn stops(self) -> u64 {
        self.goal | self.obstacle
    }

    /// `distance` if `lane` is a goal, and else [`NOWHERE`].
    #[inline(always)]
    fn if_goal(self, lane: u32, distance: i32) -> i32 {
        select_unpredictable(self.goal.wrapping_shr(lane) & 1 != 0, distance, NOWHERE)
    }
}

/// The distance of a goal that has not been found.
const NOWHERE: i32 = i32::MAX;

/// How far a search has come. Each pair is for the left and then the right.
pub(super) struct Searched {
    pub x: i32,
    /// The distance of the goal that a side has ended at.
    to_goal: [i32; 2],
    /// The distance of the next word, on a side that has not ended.
    to_next: [i32; 2],
}

impl Searched {
    /// Looks at the word that a column lies in. It takes no branch, since most searches end here.
    #[inline(always)]
    pub(super) fn start(grid: &Grid, x: i32, look: impl Fn(usize) -> WordMasks + Copy) -> Self {
        let x = grid.stored_column(x);
        let (home, lane) = grid.locate(x);
        let (here, lane) = (look(home), lane as u32);
        // The stops on either side, moved so that the neighbouring cell is the outermost bit.
        let (on_left, on_right) = (here.stops() << (63 - lane) << 1, here.stops() >> lane >> 1);
        let (left, right) = (on_left.leading_zeros() + 1, on_right.trailing_zeros() + 1);
        let to_goal = [
            select_unpredictable(
                on_left == 0,
                NOWHERE,
                here.if_goal(lane.wrapping_sub(left), left as i32),
            ),
            select_unpredictable(on_right == 0, NOWHERE, here.if_goal(lane + right, right as i32)),
        ];
        let to_next = [
            select_unpredictable(on_left == 0, lane as i32 + 1, NOWHERE),
            select_unpredictable(on_right == 0, (WORD as u32 - lane) as i32, NOWHERE),
        ];
        Self { x, to_goal, to_next }
    }

    /// Whether a further word could change the result.
    #[inline(always)]
    pub(super) fn is_open(&self, reach: i32) -> bool {
        self.to_next[0].min(self.to_next[1]) <= reach.min(self.to_goal[0]).min(self.to_goal[1])
    }

    /// Searches to the end, past some words that are known to have no stop. Returns how many it knows then.
    #[inline(always)]
    pub(super) fn go_on(
        &mut self,
        grid: &Grid,
        reach: i32,
        mut passed: [u16; 2],
        look: impl Fn(usize) -> WordMasks + Copy,
    ) -> [u16; 2] {
        for (to_next, words) in self.to_next.iter_mut().zip(passed) {
            *to_next = to_next.saturating_add(i32::from(words) * WORD as i32);
        }
        // The nearer side goes on, so that a near goal on one cuts short the search on the other.
        while self.is_open(reach) {
            if self.to_next[0] <= self.to_next[1] {
                self.advance::<0>(grid, &mut passed[0], look);
            } else {
                self.advance::<1>(grid, &mut passed[1], look);
            }
        }
        passed
    }

    #[inline(always)]
    fn advance<const SIDE: usize>(
        &mut self,
        grid: &Grid,
        passed: &mut u16,
        look: impl Fn(usize) -> WordMasks + Copy,
    ) {
        let distance = std::mem::replace(&mut self.to_next[SIDE], NOWHERE);
        let x = if SIDE == 0 { self.x - distance } else { self.x + distance };
        let word = grid.locate(x).0;
        if word >= grid.stacks.len() {
            self.to_goal[SIDE] = if grid.reaches(x) { NOWHERE } else { distance };
            return;
        }
        let masks = look(word);
        if masks.stops() == 0 {
            (self.to_next[SIDE], *passed) = (distance + WORD as i32, *passed + 1);
        } else {
            let free = if SIDE == 0 {
                masks.stops().leading_zeros()
            } else {
                masks.stops().trailing_zeros()
            };
            self.to_goal[SIDE] =
                masks.if_goal(if SIDE == 0 { 63 - free } else { free }, distance + free as i32);
        }
    }

    #[inline(always)]
    pub(super) fn nearest(&self, reach: i32, first_side: i32) -> Option<i32> {
        let [left, right] = self.to_goal;
        let goes_left = (left < right) | ((left == right) & (first_side < 0));
        (left.min(right) <= reach).then(|| self.x + select_unpredictable(goes_left, -left, right))
    }
}

impl Grid {
    /// The nearest goal to either side of `x`, within `reach` and before an obstacle.
    ///
    /// A tie goes to `first_side`, which is -1 or 1. Where a strip ends, the next column counts as a
    /// goal, so a result that the grid does not [reach](Self::reaches) may be none.
    #[inline(always)]
    pub(crate) fn nearest(
        &self,
        x: i32,
        reach: i32,
        first_side: i32,
        look: impl Fn(usize) -> WordMasks + Copy,
    ) -> Option<i32> {
        let mut searched = Searched::start(self, x, look);
        if searched.is_open(reach) {
            searched.go_on(self, reach, [0; 2], look);
        }
        searched.nearest(reach, first_side)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::physics::{Cell, CellRange, Classes};

    const GOAL: Cell = 1;
    const OBSTACLE: Cell = 2;

    proptest! {
        #![proptest_config(testkit::proptest_config(500))]

        #[test]
        fn nearest_finds_what_a_walk_cell_by_cell_finds(
            marks in prop::collection::vec((0..300, GOAL..=OBSTACLE), 0..6),
            x in 0..300,
            reach in 0..400,
            first_side in prop::sample::select(&[-1, 1]),
        ) {
            let mut grid = Grid::new(300, 1, Classes { dense: 1, semi_solid: 1, solid: 2 });
            for (x, cell) in marks {
                grid.set(x, 0, cell);
            }
            let walk = |direction: i32| {
                let mut cells = (1..=reach).map(|distance| x + direction * distance);
                cells.find(|&x| grid.get(x, 0) != 0).filter(|&x| grid.get(x, 0) == GOAL)
            };
            let sides = [first_side, -first_side];
            let expected = sides.into_iter().filter_map(walk).min_by_key(|goal: &i32| goal.abs_diff(x));
            let row = grid.row(0);
            let look = |word| WordMasks {
                goal: row.within(word, CellRange { first: GOAL, last: GOAL }),
                obstacle: row.heavy(word, OBSTACLE),
            };
            prop_assert_eq!(grid.nearest(x, reach, first_side, look), expected);
        }
    }
}
