//! Which tiles changed when, and what they may hold.

use std::sync::atomic::{AtomicU64, Ordering};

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
    fn add(&mut self, cell: Cell) {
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
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// The clock at the last write.
    stamp: u64,
    ever_held: CellKinds,
}

/// Tiles are numbered down each column, and then to the right.
#[derive(Clone)]
pub(crate) struct Tiles {
    bounds: Rect,
    rows: usize,
    tiles: Vec<Tile>,
    clock: u64,
    grid_id: GridId,
}

impl Tiles {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        let [columns, rows] =
            [width, height].map(|side| (side as usize).div_ceil(TILE_SIZE as usize));
        let tiles = vec![Tile::default(); columns * rows];
        Self {
            bounds: Rect::new(0, 0, width, height),
            rows,
            tiles,
            clock: 0,
            grid_id: GridId::new(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The tile of a cell that lies inside.
    #[inline]
    pub(crate) fn number(&self, x: i32, y: i32) -> usize {
        (x as usize / TILE_SIZE as usize) * self.rows + y as usize / TILE_SIZE as usize
    }

    pub(crate) fn rect(&self, number: usize) -> Rect {
        let [x, y] = [number / self.rows, number % self.rows].map(|index| index as i32 * TILE_SIZE);
        Rect::new(x, y, TILE_SIZE, TILE_SIZE).intersection(self.bounds)
    }

    #[inline]
    pub(super) fn note(&mut self, x: i32, y: i32, cell: Cell) {
        let number = self.number(x, y);
        self.clock += 1;
        let tile = &mut self.tiles[number];
        tile.stamp = self.clock;
        tile.ever_held.add(cell);
    }

    /// Differs after each write to the tile, and is 0 while it is untouched sky.
    pub(crate) fn stamp(&self, number: usize) -> u64 {
        self.tiles[number].stamp
    }

    pub(crate) fn may_hold(&self, number: usize, kinds: CellKinds) -> bool {
        self.tiles[number].ever_held.0 & kinds.0 != 0
    }

    /// Makes every earlier revision see all tiles as changed.
    pub(crate) fn invalidate(&mut self) {
        self.grid_id = GridId::new();
    }

    pub(crate) fn revision(&self) -> Revision {
        Revision { grid_id: self.grid_id.0, clock: self.clock }
    }

    pub(crate) fn changed_since(&self, seen: Revision) -> impl Iterator<Item = Rect> {
        let is_other_grid = seen.grid_id != self.grid_id.0;
        let candidates = if seen == self.revision() { 0 } else { self.len() };
        let changed = move |&number: &usize| is_other_grid || self.stamp(number) > seen.clock;
        (0..candidates).filter(changed).map(|number| self.rect(number))
    }
}
