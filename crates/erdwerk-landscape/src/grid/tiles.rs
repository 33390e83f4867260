//! Which tiles changed when, and what they may hold.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Grid;
use super::stack::Stack;
use crate::geometry::Rect;
use crate::physics::{Cell, CellRange};

/// The side of the square tiles in which changes are reported.
pub const TILE_SIZE: i32 = 64;

/// A moment in a landscape's history. The default lies before every change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    grid_id: u64,
    clock: u64,
}

/// Tells one grid from every other, its own clones included.
struct GridId(u64);

impl GridId {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for GridId {
    fn clone(&self) -> Self {
        Self::new()
    }
}

/// A set of cell values that may hold too many, but never too few.
#[derive(Clone, Copy, Default)]
pub(crate) struct CellKinds(u64);

impl CellKinds {
    #[inline(always)]
    pub(super) fn add(&mut self, cell: Cell) {
        self.0 |= 1 << (cell % 64);
    }

    pub(crate) fn of(ranges: impl IntoIterator<Item = CellRange>) -> Self {
        let mut kinds = Self::default();
        ranges
            .into_iter()
            .flat_map(|range| range.first..=range.last)
            .for_each(|cell| kinds.add(cell));
        kinds
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    /// The clock at the last write.
    pub stamp: u64,
    pub ever_held: CellKinds,
    pub had_background: bool,
    /// A bit for each row with an awake cell.
    pub awake_rows: u64,
}

/// Tiles are numbered down each column, and then to the right.
#[derive(Clone)]
pub(crate) struct Tiles {
    bounds: Rect,
    rows: usize,
    columns: usize,
    pub(super) clock: u64,
    grid_id: GridId,
}

impl Tiles {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        let [columns, rows] =
            [width, height].map(|side| (side as usize).div_ceil(TILE_SIZE as usize));
        Self {
            bounds: Rect::new(0, 0, width, height),
            rows,
            columns,
            clock: 0,
            grid_id: GridId::new(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.columns * self.rows
    }

    pub(crate) fn rect(&self, number: usize) -> Rect {
        let [x, y] = [number / self.rows, number % self.rows].map(|index| index as i32 * TILE_SIZE);
        Rect::new(x, y, TILE_SIZE, TILE_SIZE).intersection(self.bounds)
    }

    /// Stamps the tile of a stack that has row `y`, and returns it.
    #[inline(always)]
    pub(super) fn note<'a>(&mut self, stack: &'a mut Stack, y: i32) -> &'a mut Tile {
        self.clock += 1;
        stack.stamp = self.clock;
        let tile = &mut stack.tiles[y as usize / TILE_SIZE as usize];
        tile.stamp = self.clock;
        tile
    }

    /// Makes every earlier revision see all tiles as changed.
    pub(crate) fn invalidate(&mut self) {
        self.grid_id = GridId::new();
    }

    pub(crate) fn revision(&self) -> Revision {
        Revision { grid_id: self.grid_id.0, clock: self.clock }
    }
}

impl Grid {
    fn tile(&self, number: usize) -> &Tile {
        &self.stacks[1 + number / self.tiles.rows].tiles[number % self.tiles.rows]
    }

    /// Differs after each write to the tile, and is 0 while it is untouched sky.
    pub(crate) fn tile_stamp(&self, number: usize) -> u64 {
        self.tile(number).stamp
    }

    pub(crate) fn tile_may_hold(&self, number: usize, kinds: CellKinds) -> bool {
        self.tile(number).ever_held.overlaps(kinds)
    }

    /// The rows of a column, which must lie inside, from its first to its last tile that may hold `kinds`.
    pub(crate) fn rows_that_may_hold(&self, x: i32, kinds: CellKinds) -> Range<i32> {
        let tiles = &self.stacks[self.locate(x).0].tiles;
        let may_hold = |tile: &Tile| tile.ever_held.overlaps(kinds);
        let Some(first) = tiles.iter().position(may_hold) else { return 0..0 };
        let last = tiles.iter().rposition(may_hold).unwrap_or(first);
        first as i32 * TILE_SIZE..self.height.min((last as i32 + 1) * TILE_SIZE)
    }

    pub(crate) fn changed_since(&self, seen: Revision) -> impl Iterator<Item = Rect> {
        let (tiles, is_other_grid) = (&self.tiles, seen.grid_id != self.tiles.grid_id.0);
        let is_new = move |stamp: u64| is_other_grid || stamp > seen.clock;
        let stacks = self.stacks[1..=tiles.columns].iter().enumerate();
        stacks.filter(move |(_, stack)| is_new(stack.stamp)).flat_map(move |(column, stack)| {
            let numbered = (column * tiles.rows..).zip(&stack.tiles);
            numbered
                .filter(move |(_, tile)| is_new(tile.stamp))
                .map(|(number, _)| tiles.rect(number))
        })
    }
}
