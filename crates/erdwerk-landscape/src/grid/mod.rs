//! The cells, and the summaries that every write keeps up to date.
//!
//! Cells are stored in [stacks](stack) of 64 columns, so a thread can be given some stacks for its own.
//! A frame of cells shows what lies beyond the borders, so reading a neighbour needs no special case.

mod awake;
mod borders;
mod clearance;
mod drops;
mod flood;
mod nearest;
mod runs;
mod scan;
mod stack;
mod strip;
mod surveys;
mod tiles;

pub(crate) use borders::Borders;
pub use borders::Edge;
pub(crate) use clearance::Clearance;
pub(crate) use drops::{DropSearch, LevelWords};
pub(crate) use flood::Flood;
pub(crate) use nearest::WordMasks;
pub(crate) use scan::{run_at, runs_through};
pub(crate) use surveys::Surveys;
pub(crate) use tiles::{CellKinds, Tiles};
pub use tiles::{Revision, TILE_SIZE};

use std::ops::Range;

use crate::geometry::{Rect, Span};
use crate::physics::{Cell, CellRange, Classes, SKY};
use stack::{GUARD_ROWS, Stack};
use strip::Reach;

/// Cells in a word of a bit plane, and columns in a stack.
pub(crate) const WORD: usize = 64;

/// One of the two layers of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "a cell has a front and a back")]
pub enum Layer {
    /// What is there.
    Foreground,
    /// What shows when that is removed.
    Background,
}

impl Layer {
    pub(crate) const ALL: [Self; 2] = [Self::Foreground, Self::Background];
}

#[derive(Clone)]
pub(crate) struct Grid {
    pub width: i32,
    pub height: i32,
    classes: Classes,
    /// From the left. The first lies beyond the left border, and the last reaches beyond the right one.
    stacks: Vec<Stack>,
    /// The first column of the first stack.
    origin: i32,
    reach: Reach,
    counts: [u32; 256],
    pub tiles: Tiles,
    /// By line, the clock at the last write that may have ended a [level word](drops).
    drop_stamps: [u64; drops::STAMPS],
    is_top_open: bool,
}

/// The line of a row. One that no stack has gives a number that is out of range.
#[inline(always)]
fn line_of(y: i32) -> usize {
    y.wrapping_add(GUARD_ROWS as i32) as u32 as usize
}

/// The numbers of the bits that are set.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The lanes of a run of set bits.
fn lanes_of(run: u64) -> Range<usize> {
    run.trailing_zeros() as usize..WORD - run.leading_zeros() as usize
}

impl Grid {
    /// All sky, with every border open.
    pub(crate) fn new(width: i32, height: i32, classes: Classes) -> Self {
        let mut grid = Self::without_stacks(width, height, classes);
        grid.stacks = (0..width as usize / WORD + 2).map(|_| Stack::new(height)).collect();
        grid.counts[usize::from(SKY)] = (width * height) as u32;
        grid
    }

    pub(crate) fn without_stacks(width: i32, height: i32, classes: Classes) -> Self {
        Self {
            width,
            height,
            classes,
            stacks: Vec::new(),
            origin: -(WORD as i32),
            reach: Reach::EVERYWHERE,
            counts: [0; 256],
            tiles: Tiles::new(width, height),
            drop_stamps: [0; drops::STAMPS],
            is_top_open: true,
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.width as u32 && (y as u32) < self.height as u32
    }

    /// The stack and the lane of a column. The stack's number is also that of its word in a row.
    #[inline(always)]
    pub(crate) fn locate(&self, x: i32) -> (usize, usize) {
        let column = x.wrapping_sub(self.origin) as u32 as usize;
        (column / WORD, column % WORD)
    }

    /// The column of a lane of a stack.
    #[inline(always)]
    pub(crate) fn x_of(&self, word: usize, lane: u32) -> i32 {
        self.origin + (word * WORD) as i32 + lane as i32
    }

    /// The nearest column that is stored. All columns beyond a border are alike.
    #[inline(always)]
    fn stored_column(&self, x: i32) -> i32 {
        x.min(self.x_of(self.stacks.len(), 0) - 1).max(self.origin)
    }

    /// The same for a row.
    #[inline(always)]
    fn stored_line(&self, y: i32) -> usize {
        line_of(y.min(self.height).max(-1))
    }

    /// The number of a word among all words, row after row.
    #[inline(always)]
    pub(crate) fn word_number(&self, word: usize, y: i32) -> usize {
        self.stored_line(y) * self.stacks.len() + word
    }

    pub(crate) fn word_count(&self) -> usize {
        self.word_number(0, self.height) + self.stacks.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, x: i32, y: i32) -> Cell {
        let (word, lane) = self.locate(x);
        match self.stacks.get(word).and_then(|stack| stack.foreground.get(line_of(y))) {
            Some(cells) => cells[lane],
            None => self.get_far_out(x, y),
        }
    }

    #[cold]
    fn get_far_out(&self, x: i32, y: i32) -> Cell {
        let (word, lane) = self.locate(self.stored_column(x));
        self.stacks[word].foreground[self.stored_line(y)][lane]
    }

    #[inline(always)]
    pub(crate) fn background(&self, x: i32, y: i32) -> Cell {
        let (word, lane) = self.locate(x);
        let cells = self.stacks.get(word).and_then(|stack| stack.background.get(line_of(y)));
        cells.map_or(SKY, |cells| cells[lane])
    }

    #[inline(always)]
    pub(crate) fn is_solid(&self, x: i32, y: i32) -> bool {
        self.get(x, y) >= self.classes.solid
    }

    /// The cells of a span, which must lie inside, in one piece for each stack.
    pub(crate) fn cells(&self, layer: Layer, span: Span) -> impl Iterator<Item = &[Cell]> {
        let line = line_of(span.y);
        self.words(span)
            .map(move |(word, covered)| &self.stacks[word].layer(layer)[line][lanes_of(covered)])
    }

    /// How many cells of the foreground lie in `range`.
    pub(crate) fn count(&self, range: CellRange) -> u64 {
        self.counts[usize::from(range.first)..=usize::from(range.last)]
            .iter()
            .copied()
            .map(u64::from)
            .sum()
    }

    /// Whether the foreground has no other cell of `range` than `cell`.
    #[inline(always)]
    pub(crate) fn has_only(&self, cell: Cell, range: CellRange) -> bool {
        let mut other = range.first;
        while other == cell || self.counts[usize::from(other)] == 0 {
            if other == range.last {
                return true;
            }
            other += 1;
        }
        false
    }

    /// The lanes of a word that lie inside the landscape.
    #[inline(always)]
    pub(crate) fn inside(&self, word: usize, y: i32) -> u64 {
        let left = self.x_of(word, 0);
        if self.contains(left, y) { !0 >> (left + WORD as i32 - self.width).max(0) } else { 0 }
    }

    #[inline(always)]
    fn thresholds(&self) -> [Cell; 2] {
        [self.classes.semi_solid, self.classes.solid]
    }

    /// Writes a cell, which must lie inside, and returns what was there.
    #[inline(always)]
    pub(crate) fn set(&mut self, x: i32, y: i32, cell: Cell) -> Cell {
        debug_assert!(self.contains(x, y));
        let ((word, lane), thresholds) = (self.locate(x), self.thresholds());
        let stack = &mut self.stacks[word];
        let old = stack.store(line_of(y), lane, cell, thresholds);
        self.tiles.note(stack, y).ever_held.add(cell);
        self.note_for_drops(y, cell < old);
        self.counts[usize::from(old)] -= 1;
        self.counts[usize::from(cell)] += 1;
        old
    }

    pub(crate) fn set_background(&mut self, x: i32, y: i32, cell: Cell) {
        let (word, lane) = self.locate(x);
        let stack = &mut self.stacks[word];
        if std::mem::replace(&mut stack.background[line_of(y)][lane], cell) != cell {
            self.tiles.note(stack, y).had_background = true;
        }
    }

    /// Overwrites a span, which must lie inside, and touches only the words that differ.
    pub(crate) fn write(&mut self, layer: Layer, span: Span, mut cells: &[Cell]) {
        let (line, thresholds) = (line_of(span.y), self.thresholds());
        for (word, covered) in self.words(span) {
            let (lanes, stack) = (lanes_of(covered), &mut self.stacks[word]);
            let (old, (piece, rest)) = (stack.layer(layer)[line], cells.split_at(lanes.len()));
            cells = rest;
            if old[lanes.clone()] == *piece {
                continue;
            }
            let (tile, mut new) = (self.tiles.note(stack, span.y), old);
            new[lanes.clone()].copy_from_slice(piece);
            if layer == Layer::Background {
                tile.had_background = true;
                stack.background[line] = new;
                continue;
            }
            for run in old[lanes].chunk_by(Cell::eq) {
                self.counts[usize::from(run[0])] -= run.len() as u32;
            }
            for run in piece.chunk_by(Cell::eq) {
                self.counts[usize::from(run[0])] += run.len() as u32;
                tile.ever_held.add(run[0]);
            }
            stack.store_word(line, new, thresholds);
            self.note_for_drops(span.y, false);
            self.note_for_drops(span.y, true);
        }
    }
}
