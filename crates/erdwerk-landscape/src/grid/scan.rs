//! Searches along rows, 64 cells a step.
//!
//! A search takes a function from the number of a word within the row to one bit for each of its cells.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::{Grid, SEMI_SOLID_PLANE, SOLID_PLANE, WORD};
use crate::geometry::{Rect, Span};
use crate::physics::{Cell, CellRange, WALL};

/// One row, to be read a word at a time.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    grid: &'a Grid,
    pub(super) start: usize,
}

impl Row<'_> {
    /// The cells from `weight` on. The usual two weights have bit planes.
    #[inline(always)]
    pub(crate) fn heavy(self, word: usize, weight: Cell) -> u64 {
        if weight == self.grid.classes.semi_solid {
            self.grid.planes[self.start + word][SEMI_SOLID_PLANE]
        } else if weight == self.grid.classes.solid {
            self.grid.planes[self.start + word][SOLID_PLANE]
        } else {
            self.within(word, CellRange { first: weight, last: WALL })
        }
    }

    /// The cells of `range`, by the vector instructions that need no choice at run time.
    #[inline(always)]
    pub(crate) fn within(self, word: usize, range: CellRange) -> u64 {
        dispatch!(const { Level::baseline() }, simd => self.within_by(simd, word, range))
    }

    #[inline(always)]
    pub(crate) fn within_by<S: Simd>(self, simd: S, word: usize, range: CellRange) -> u64 {
        let cells = &self.grid.foreground.as_chunks::<WORD>().0[self.start + word];
        (u8x64::from_slice(simd, cells) - range.first)
            .simd_le(range.last - range.first)
            .to_bitmask()
    }
}

/// What a search to both sides sees in one word.
#[derive(Clone, Copy)]
pub(crate) struct WordMasks {
    pub goal: u64,
    /// Where a side ends, unless the cell is a goal.
    pub obstacle: u64,
}

fn x_of(word: usize, bit: u32) -> i32 {
    (word * WORD) as i32 + bit as i32 - WORD as i32
}

impl Grid {
    #[inline]
    pub(crate) fn row(&self, y: i32) -> Row<'_> {
        Row { grid: self, start: self.row_start(y) }
    }

    /// Each word that the columns of `span` touch, with the bits that they cover.
    #[inline]
    pub(super) fn words(
        &self,
        span: Span,
    ) -> impl DoubleEndedIterator<Item = (usize, u64)> + use<> {
        let (first, last) = (self.column(span.left), self.column(span.right));
        (first / WORD..last / WORD + 1).map(move |word| {
            let from_first = if word == first / WORD { !0 << (first % WORD) } else { !0 };
            let to_last = if word == last / WORD { !0 >> (WORD - 1 - last % WORD) } else { !0 };
            (word, from_first & to_last)
        })
    }

    /// The leftmost column of `span` whose bit is set.
    #[inline(always)]
    pub(crate) fn leftmost(&self, span: Span, bits: impl Fn(usize) -> u64) -> Option<i32> {
        for (word, covered) in self.words(span) {
            let found = bits(word) & covered;
            if found != 0 {
                return Some(x_of(word, found.trailing_zeros()));
            }
        }
        None
    }

    /// The rightmost column of `span` whose bit is set.
    #[inline]
    pub(crate) fn rightmost(&self, span: Span, bits: impl Fn(usize) -> u64) -> Option<i32> {
        self.words(span).rev().find_map(|(word, covered)| {
            let found = bits(word) & covered;
            (found != 0).then(|| x_of(word, found.ilog2()))
        })
    }

    /// The runs of cells in `span` that are lighter than `weight`, from the left.
    pub(crate) fn lighter_runs(&self, mut span: Span, weight: Cell) -> impl Iterator<Item = Span> {
        let row = self.row(span.y);
        std::iter::from_fn(move || {
            if span.left > span.right {
                return None;
            }
            span.left = self.leftmost(span, |word| !row.heavy(word, weight))?;
            let end = self.leftmost(span, |word| row.heavy(word, weight)).unwrap_or(span.right + 1);
            let run = Span { right: end - 1, ..span };
            span.left = end;
            Some(run)
        })
    }

    /// Whether any cell of `rect` weighs at least `weight`, those beyond the borders included.
    pub(crate) fn any_heavy(&self, rect: Rect, weight: Cell) -> bool {
        let rows = || rect.y.clamp(-1, self.height)..=(rect.bottom() - 1).clamp(-1, self.height);
        !rect.is_empty()
            && rows().any(|y| {
                let (row, span) = (self.row(y), Span { y, left: rect.x, right: rect.right() - 1 });
                self.leftmost(span, |word| row.heavy(word, weight)).is_some()
            })
    }

    /// The nearest goal to either side of `x`, within `reach` and before an obstacle.
    ///
    /// A tie goes to `first_side`, which is -1 or 1.
    #[inline(always)]
    pub(crate) fn nearest(
        &self,
        x: i32,
        reach: i32,
        first_side: i32,
        look: impl Fn(usize) -> WordMasks,
    ) -> Option<i32> {
        let column = self.column(x);
        let (home, x) = (column / WORD, x_of(0, 0) + column as i32);
        let here = look(home);
        // The sides take turns, so that a near goal on one cuts short the search on the other.
        let mut left = Some((here, !(!0 << (column % WORD))));
        let mut right = Some((here, !1 << (column % WORD)));
        let (mut to_left, mut to_right) = (i32::MAX, i32::MAX);
        let mut step = 0;
        while left.is_some() || right.is_some() {
            if let Some((masks, covered)) = left.take() {
                let (word, stops) = (home - step, (masks.goal | masks.obstacle) & covered);
                if stops == 0 {
                    if word > 0 && x - x_of(word, 0) < reach.min(to_right) {
                        left = Some((look(word - 1), !0));
                    }
                } else if masks.goal >> stops.ilog2() & 1 != 0 {
                    to_left = x - x_of(word, stops.ilog2());
                }
            }
            if let Some((masks, covered)) = right.take() {
                let (word, stops) = (home + step, (masks.goal | masks.obstacle) & covered);
                if stops == 0 {
                    if word + 1 < self.words_per_row && x_of(word + 1, 0) - x <= reach.min(to_left)
                    {
                        right = Some((look(word + 1), !0));
                    }
                } else if masks.goal >> stops.trailing_zeros() & 1 != 0 {
                    to_right = x_of(word, stops.trailing_zeros()) - x;
                }
            }
            step += 1;
        }
        let offset = if to_left < to_right || (to_left == to_right && first_side < 0) {
            -to_left
        } else {
            to_right
        };
        (offset.abs() <= reach).then(|| x + offset)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::physics::Classes;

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
