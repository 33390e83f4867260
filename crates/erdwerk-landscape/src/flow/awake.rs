//! The set of cells that will try to flow, read back tile by tile so that neighbours follow each other.

use crate::grid::{TILE_SIZE, Tiles};

const SIDE: usize = TILE_SIZE as usize;

#[derive(Clone)]
pub(crate) struct AwakeCells {
    /// A word for each row of each tile.
    cells: Vec<u64>,
    /// For each tile, the rows that are not empty.
    rows: Vec<u64>,
    /// The tiles that are not empty, in any order.
    tiles: Vec<usize>,
}

/// The numbers of the bits that are set.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl AwakeCells {
    pub(crate) fn new(tiles: &Tiles) -> Self {
        Self { cells: vec![0; tiles.len() * SIDE], rows: vec![0; tiles.len()], tiles: Vec::new() }
    }

    /// Adds a cell, which must lie inside.
    #[inline]
    pub(crate) fn insert(&mut self, tiles: &Tiles, x: i32, y: i32) {
        let (tile, row) = (tiles.number(x, y), y as usize % SIDE);
        if self.rows[tile] == 0 {
            self.tiles.push(tile);
        }
        self.rows[tile] |= 1 << row;
        self.cells[tile * SIDE + row] |= 1 << (x as usize % SIDE);
    }

    pub(crate) fn len(&self) -> usize {
        let words = self.tiles.iter().flat_map(|&tile| &self.cells[tile * SIDE..][..SIDE]);
        words.map(|word| word.count_ones() as usize).sum()
    }

    fn list_tile(&self, tiles: &Tiles, tile: usize, side: i32, list: &mut Vec<[i32; 2]>) {
        let corner = tiles.rect(tile);
        for row in ones(self.rows[tile]) {
            let (y, start) = (corner.y + row as i32, list.len());
            ones(self.cells[tile * SIDE + row])
                .for_each(|column| list.push([corner.x + column as i32, y]));
            if side > 0 {
                list[start..].reverse();
            }
        }
    }

    /// The cells, in an order that does not depend on when they were added.
    pub(crate) fn to_vec(&self, tiles: &Tiles) -> Vec<[i32; 2]> {
        let (mut sorted, mut list) = (self.tiles.clone(), Vec::new());
        sorted.sort_unstable();
        sorted.into_iter().for_each(|tile| self.list_tile(tiles, tile, -1, &mut list));
        list
    }

    /// Moves the cells to `list`: in the same order if `side` is -1, and in the mirrored one if it is 1.
    pub(crate) fn drain_into(&mut self, tiles: &Tiles, side: i32, list: &mut Vec<[i32; 2]>) {
        self.tiles.sort_unstable();
        if side > 0 {
            let rows =
                self.tiles.chunk_by_mut(|&one, &other| tiles.rect(one).y == tiles.rect(other).y);
            rows.for_each(<[usize]>::reverse);
        }
        self.tiles.iter().for_each(|&tile| self.list_tile(tiles, tile, side, list));
        self.clear();
    }

    pub(crate) fn clear(&mut self) {
        for tile in self.tiles.drain(..) {
            ones(std::mem::take(&mut self.rows[tile]))
                .for_each(|row| self.cells[tile * SIDE + row] = 0);
        }
    }
}
