//! Searches along rows, 64 cells a step.
//!
//! A search takes a function from the number of a word within the row to one bit for each of its cells.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::stack::{SEMI_SOLID, SOLID};
use super::{Grid, WORD, line_of};
use crate::geometry::{Rect, Span};
use crate::physics::{Cell, CellRange, SKY, WALL};

/// One row, to be read a word at a time.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    grid: &'a Grid,
    line: usize,
}

impl Row<'_> {
    /// The cells from `weight` on. The usual two weights have bit planes.
    #[inline(always)]
    pub(crate) fn heavy(self, word: usize, weight: Cell) -> u64 {
        let is_solid = weight == self.grid.classes.solid;
        if is_solid | (weight == self.grid.classes.semi_solid) {
            self.grid.stacks[word].planes[self.line][if is_solid { SOLID } else { SEMI_SOLID }]
        } else {
            self.within(word, CellRange { first: weight, last: WALL })
        }
    }

    /// The cells of `range`, by the vector instructions that need no choice at run time.
    #[inline]
    pub(crate) fn within(self, word: usize, range: CellRange) -> u64 {
        self.within_by(Level::baseline(), word, range)
    }

    /// The same with the instructions of `level`, which should be known where this is inlined.
    #[inline(always)]
    pub(crate) fn within_by(self, level: Level, word: usize, range: CellRange) -> u64 {
        let cells = &self.grid.stacks[word].foreground[self.line];
        dispatch!(level, simd => {
            (u8x64::from_slice(simd, cells) - range.first).simd_le(range.last - range.first).to_bitmask()
        })
    }
}

/// The runs of set bits in `bits` that have a bit of `seeds`.
#[inline(always)]
pub(crate) fn runs_through(bits: u64, seeds: u64) -> u64 {
    // A carry runs upwards to the end of its run.
    let upwards = |bits: u64, seeds: u64| (bits.wrapping_add(seeds) ^ bits) & bits | seeds;
    let seeds = seeds & bits;
    let runs = upwards(bits, seeds);
    if runs >> 1 & bits & !runs == 0 {
        return runs;
    }
    runs | upwards(bits.reverse_bits(), seeds.reverse_bits()).reverse_bits()
}

/// The run of set bits in `bits` that has bit `lane`, which must be set.
#[inline(always)]
pub(crate) fn run_at(bits: u64, lane: usize) -> u64 {
    let first = lane as u32 + 1 - (bits << (63 - lane)).leading_ones();
    bits & !bits.wrapping_add(1 << (first % 64))
}

impl Grid {
    #[inline(always)]
    pub(crate) fn row(&self, y: i32) -> Row<'_> {
        Row { grid: self, line: self.stored_line(y) }
    }

    /// Each word that the columns of `span` touch, with the bits that they cover.
    #[inline(always)]
    pub(crate) fn words(
        &self,
        span: Span,
    ) -> impl DoubleEndedIterator<Item = (usize, u64)> + use<> {
        let column = |x| (self.stored_column(x) - self.origin) as usize;
        let (first, last) = (column(span.left), column(span.right));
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
                return Some(self.x_of(word, found.trailing_zeros()));
            }
        }
        None
    }

    /// The rightmost column of `span` whose bit is set.
    #[inline(always)]
    pub(crate) fn rightmost(&self, span: Span, bits: impl Fn(usize) -> u64) -> Option<i32> {
        for (word, covered) in self.words(span).rev() {
            let found = bits(word) & covered;
            if found != 0 {
                return Some(self.x_of(word, found.ilog2()));
            }
        }
        None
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

    /// The three rows around a cell, each from the cell's left neighbour in the lowest byte to its right one.
    ///
    /// Outside the landscape, only the cell beneath is true, and the cell itself is a wall.
    #[inline(always)]
    pub(crate) fn cells_around(&self, x: i32, y: i32) -> [u32; 3] {
        if !self.contains(x, y) {
            return [SKY, WALL, self.get(x, y + 1)].map(|cell| u32::from(cell) << 8);
        }
        let (word, lane) = self.locate(x - 1);
        let four = |word: usize, lane: usize| {
            let rows = &self.stacks[word].foreground[line_of(y) - 1..][..3];
            let bytes = |row: usize| std::array::from_fn(|byte| rows[row][lane + byte]);
            [0, 1, 2].map(|row| u32::from_le_bytes(bytes(row)))
        };
        if lane <= WORD - 4 {
            return four(word, lane);
        }
        let (own, next) = (four(word, WORD - 4), four((word + 1).min(self.stacks.len() - 1), 0));
        let eight = |row: usize| u64::from(own[row]) | u64::from(next[row]) << 32;
        [0, 1, 2].map(|row| (eight(row) >> (8 * (lane + 4 - WORD))) as u32)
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
}
