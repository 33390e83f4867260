//! The cells, and the summaries that every write keeps up to date.
//!
//! Rows are padded with what lies beyond the borders, so reading a neighbour needs no special case.

mod clearance;
mod flood;
mod scan;
mod tiles;

pub(crate) use clearance::Clearance;
pub(crate) use flood::{CellSet, Flood};
pub(crate) use scan::WordMasks;
pub(crate) use tiles::{CellKinds, Tiles};
pub use tiles::{Revision, TILE_SIZE};

use crate::geometry::{Rect, Span};
use crate::physics::{Cell, CellRange, Classes, SKY, WALL};

/// Cells in a word of a bit plane, and in the padding on the left.
const WORD: usize = 64;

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

/// One of the four borders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "a rectangle has four sides")]
pub enum Edge {
    /// Left of column 0.
    Left,
    /// Right of the last column.
    Right,
    /// Above row 0.
    Top,
    /// Beneath the last row.
    Bottom,
}

impl Edge {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];
}

/// Whether each cell along each [`Edge`] is open.
pub(crate) type Borders = [Vec<bool>; 4];

/// A word of each bit plane, side by side because a write often changes both.
type PlaneWords = [u64; 2];
const SEMI_SOLID_PLANE: usize = 0;
const SOLID_PLANE: usize = 1;

#[derive(Clone)]
pub(crate) struct Grid {
    pub width: i32,
    pub height: i32,
    words_per_row: usize,
    classes: Classes,
    foreground: Vec<Cell>,
    background: Vec<Cell>,
    planes: Vec<PlaneWords>,
    counts: [u32; 256],
    pub tiles: Tiles,
    pub clearance: Clearance,
}

impl Grid {
    /// All sky, with every border open.
    pub(crate) fn new(width: i32, height: i32, classes: Classes) -> Self {
        // An odd number keeps a column from falling into a few sets of the cache.
        let words_per_row = (width as usize / WORD + 2) | 1;
        let words = words_per_row * (height as usize + 2);
        let mut counts = [0; 256];
        counts[usize::from(SKY)] = (width * height) as u32;
        Self {
            width,
            height,
            words_per_row,
            classes,
            foreground: vec![SKY; words * WORD],
            background: vec![SKY; words * WORD],
            planes: vec![[0; 2]; words],
            counts,
            tiles: Tiles::new(width, height),
            clearance: Clearance::new(width, height),
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub(crate) fn contains(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.width as u32 && (y as u32) < self.height as u32
    }

    /// The first word of a row. All rows beyond a border are the same one.
    #[inline]
    fn row_start(&self, y: i32) -> usize {
        (y.min(self.height).max(-1) + 1) as usize * self.words_per_row
    }

    /// The place of a column within its padded row.
    #[inline]
    fn column(&self, x: i32) -> usize {
        (x.min(self.width).max(-1) + WORD as i32) as usize
    }

    #[inline]
    fn offset(&self, x: i32, y: i32) -> usize {
        self.row_start(y) * WORD + self.column(x)
    }

    #[inline]
    pub(crate) fn get(&self, x: i32, y: i32) -> Cell {
        self.foreground[self.offset(x, y)]
    }

    #[inline]
    pub(crate) fn background(&self, x: i32, y: i32) -> Cell {
        self.background[self.offset(x, y)]
    }

    /// For each row above a cell, which must lie inside, that column with its two neighbours.
    #[inline]
    pub(crate) fn triples_above(&self, x: i32, y: i32) -> impl Iterator<Item = [Cell; 3]> {
        let column = self.column(x);
        let rows =
            self.foreground[..self.row_start(y) * WORD].rchunks_exact(self.words_per_row * WORD);
        rows.map(move |row| [row[column - 1], row[column], row[column + 1]])
    }

    pub(crate) fn is_solid(&self, x: i32, y: i32) -> bool {
        self.get(x, y) >= self.classes.solid
    }

    /// The cells of a span, which must lie inside.
    pub(crate) fn cells(&self, layer: Layer, span: Span) -> &[Cell] {
        let cells = match layer {
            Layer::Foreground => &self.foreground,
            Layer::Background => &self.background,
        };
        &cells[self.offset(span.left, span.y)..=self.offset(span.right, span.y)]
    }

    /// How many cells of the foreground lie in `range`.
    pub(crate) fn count(&self, range: CellRange) -> u64 {
        self.counts[usize::from(range.first)..=usize::from(range.last)]
            .iter()
            .copied()
            .map(u64::from)
            .sum()
    }

    /// Writes a cell, which must lie inside, and returns what was there.
    #[inline(always)]
    pub(crate) fn set(&mut self, x: i32, y: i32, cell: Cell) -> Cell {
        debug_assert!(self.contains(x, y));
        let old = self.store(self.offset(x, y), cell);
        self.counts[usize::from(old)] -= 1;
        self.counts[usize::from(cell)] += 1;
        self.tiles.note(x, y, cell);
        let dense = self.classes.dense;
        match (old >= dense, cell >= dense) {
            (false, true) => self.clearance.add_matter(x, y),
            (true, false) => self.clearance.remove_matter(x, y),
            _ => {}
        }
        if cell != SKY && cell < dense {
            self.clearance.mark_background(x, y);
        }
        old
    }

    /// Writes a foreground cell and its bits.
    #[inline(always)]
    fn store(&mut self, offset: usize, cell: Cell) -> Cell {
        let old = std::mem::replace(&mut self.foreground[offset], cell);
        let flip = |first: Cell| u64::from((old >= first) != (cell >= first)) << (offset % WORD);
        let words = &mut self.planes[offset / WORD];
        words[SEMI_SOLID_PLANE] ^= flip(self.classes.semi_solid);
        words[SOLID_PLANE] ^= flip(self.classes.solid);
        old
    }

    pub(crate) fn set_background(&mut self, x: i32, y: i32, cell: Cell) {
        let offset = self.offset(x, y);
        if self.background[offset] != cell {
            self.background[offset] = cell;
            self.tiles.note(x, y, SKY);
            self.clearance.mark_background(x, y);
        }
    }

    /// Overwrites a span, touching only the cells that differ.
    pub(crate) fn write(&mut self, layer: Layer, span: Span, cells: &[Cell]) {
        if self.cells(layer, span) == cells {
            return;
        }
        for ([x, y], &cell) in span.cells().zip(cells) {
            match layer {
                Layer::Foreground if self.get(x, y) != cell => _ = self.set(x, y, cell),
                Layer::Foreground => {}
                Layer::Background => self.set_background(x, y, cell),
            }
        }
    }

    pub(crate) fn border_length(&self, edge: Edge) -> i32 {
        match edge {
            Edge::Left | Edge::Right => self.height,
            Edge::Top | Edge::Bottom => self.width,
        }
    }

    pub(crate) fn borders(&self) -> Borders {
        Edge::ALL.map(|edge| {
            let beyond = |along| match edge {
                Edge::Left => self.get(-1, along),
                Edge::Right => self.get(self.width, along),
                Edge::Top => self.get(along, -1),
                Edge::Bottom => self.get(along, self.height),
            };
            (0..self.border_length(edge)).map(|along| beyond(along) == SKY).collect()
        })
    }

    pub(crate) fn set_borders(&mut self, borders: &Borders) {
        for (edge, open) in Edge::ALL.into_iter().zip(borders) {
            self.set_border(edge, |along| open[along as usize]);
        }
    }

    pub(crate) fn set_border(&mut self, edge: Edge, is_open: impl Fn(i32) -> bool) {
        let beyond = |along| if is_open(along) { SKY } else { WALL };
        let padding = match edge {
            Edge::Left => 0..WORD,
            Edge::Right => self.column(self.width)..self.words_per_row * WORD,
            Edge::Top | Edge::Bottom => {
                let y = if edge == Edge::Top { -1 } else { self.height };
                return (0..self.width).for_each(|x| _ = self.store(self.offset(x, y), beyond(x)));
            }
        };
        // The sides own the corners.
        for y in -1..=self.height {
            let (start, cell) = (self.row_start(y) * WORD, beyond(y.clamp(0, self.height - 1)));
            if self.foreground[start + padding.start] != cell {
                padding.clone().for_each(|column| _ = self.store(start + column, cell));
            }
        }
    }
}
