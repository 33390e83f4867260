//! A coarse map that says in one look-up whether a flight path is clear.
//!
//! The landscape is cut into blocks of 16 by 16 cells. A block's entry describes the window of 4 by
//! 4 blocks of which it is the top left, bit `4 * row + column` for each: in the low half whether
//! that block may hold matter, in the high half whether it may show a background other than sky.
//! No result depends on the map, which is brought up to date just before pixels fly.

use super::stack::{SEMI_SOLID, Stack};
use super::{CellKinds, Grid, TILE_SIZE, line_of};
use crate::physics::{CellRange, SKY};

const BLOCK: usize = 1 << Clearance::BLOCK_SHIFT;
const BLOCKS_A_TILE: usize = TILE_SIZE as usize / BLOCK;

#[derive(Default)]
pub(crate) struct Clearance {
    columns: usize,
    /// By block, and then entries with every bit set up to a power of two, which spares a bounds check.
    windows: Vec<u32>,
    /// For each row of blocks, how many of their own bits are set.
    filled: Vec<u32>,
    /// The grid's clock at the last update.
    clock: u64,
}

impl Clearance {
    pub(crate) const BLOCK_SHIFT: u32 = 4;
    /// Blocks along a side of a window.
    pub(crate) const WINDOW: usize = 4;
    pub(crate) const BACKGROUND_SHIFT: u32 = 16;

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) fn windows(&self) -> &[u32] {
        &self.windows
    }

    /// A row above which the landscape is nothing but sky.
    pub(crate) fn skyline(&self) -> i32 {
        (self.filled.iter().take_while(|&&count| count == 0).count() * BLOCK) as i32
    }

    /// Looks at the tiles that have been written to since the last time.
    pub(crate) fn update(&mut self, grid: &Grid) {
        if self.windows.is_empty() {
            let blocks = |side: i32| (side as usize).div_ceil(TILE_SIZE as usize) * BLOCKS_A_TILE;
            let (columns, rows) = (blocks(grid.width), blocks(grid.height));
            (self.columns, self.filled, self.windows) =
                (columns, vec![0; rows], vec![0; columns * rows]);
            self.windows.resize((columns * rows + 1).next_power_of_two(), !0);
        }
        let kinds =
            |first, end| CellKinds::of((first < end).then(|| CellRange { first, last: end - 1 }));
        let unseen = [
            kinds(grid.classes.dense, grid.classes.semi_solid),
            kinds(SKY + 1, grid.classes.dense),
        ];
        let seen = std::mem::replace(&mut self.clock, grid.tiles.clock);
        for (column, stack) in
            grid.stacks[1..].iter().enumerate().filter(|(_, stack)| stack.stamp > seen)
        {
            for row in (0..stack.tiles.len()).filter(|&row| stack.tiles[row].stamp > seen) {
                self.update_tile(stack, [column, row], unseen);
            }
        }
    }

    /// The bit planes show neither light matter nor backgrounds, so these count for a whole tile.
    fn update_tile(
        &mut self,
        stack: &Stack,
        [column, row]: [usize; 2],
        [light, hollow]: [CellKinds; 2],
    ) {
        let tile = stack.tiles[row];
        let has_background = tile.had_background || tile.ever_held.overlaps(hollow);
        let whole = u32::from(tile.ever_held.overlaps(light))
            | u32::from(has_background) << Self::BACKGROUND_SHIFT;
        let lines = stack.planes[line_of(row as i32 * TILE_SIZE)..].chunks(BLOCK);
        for (row, lines) in (row * BLOCKS_A_TILE..(row + 1) * BLOCKS_A_TILE).zip(lines) {
            let matter = lines.iter().fold(0, |matter, planes| matter | planes[SEMI_SOLID]);
            for part in 0..BLOCKS_A_TILE {
                let own = whole | u32::from((matter >> (part * BLOCK)) as u16 != 0);
                let column = column * BLOCKS_A_TILE + part;
                let old =
                    self.windows[row * self.columns + column] & (1 | 1 << Self::BACKGROUND_SHIFT);
                if old != own {
                    self.filled[row] = self.filled[row] + own.count_ones() - old.count_ones();
                    self.flip(column, row, old ^ own);
                }
            }
        }
    }

    /// Flips a block's bits in each window that shows it.
    #[cold]
    fn flip(&mut self, column: usize, row: usize, bits: u32) {
        for up in 0..Self::WINDOW.min(row + 1) {
            for left in 0..Self::WINDOW.min(column + 1) {
                self.windows[(row - up) * self.columns + column - left] ^=
                    bits << (up * Self::WINDOW + left);
            }
        }
    }
}
