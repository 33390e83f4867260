//! A coarse map that says in one look-up whether a flight path is clear.
//!
//! The landscape is cut into blocks of 16 by 16 cells. A block's entry describes the window of 4 by
//! 4 blocks of which it is the top left, bit `4 * row + column` for each: in the low half whether
//! that block holds matter, in the high half whether it ever held a background other than sky.

use crate::Rect;

#[derive(Clone)]
pub(crate) struct Clearance {
    columns: usize,
    /// Cells with density, by block.
    matter: Vec<u16>,
    /// By block, and then entries with every bit set up to a power of two, which spares a bounds check.
    windows: Vec<u32>,
}

impl Clearance {
    pub(crate) const BLOCK_SHIFT: u32 = 4;
    /// Blocks along a side of a window.
    pub(crate) const WINDOW: usize = 4;
    pub(crate) const BACKGROUND_SHIFT: u32 = 16;

    pub(super) fn new(width: i32, height: i32) -> Self {
        let [columns, rows] =
            [width, height].map(|side| (side as usize).div_ceil(1 << Self::BLOCK_SHIFT));
        let mut windows = vec![0; columns * rows];
        windows.resize((columns * rows + 1).next_power_of_two(), !0);
        Self { columns, matter: vec![0; columns * rows], windows }
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) fn windows(&self) -> &[u32] {
        &self.windows
    }

    #[inline]
    fn block(&self, x: i32, y: i32) -> usize {
        (y >> Self::BLOCK_SHIFT) as usize * self.columns + (x >> Self::BLOCK_SHIFT) as usize
    }

    /// Whether one look-up shows a rectangle, which must lie inside, to be free of matter.
    pub(crate) fn is_surely_empty(&self, rect: Rect) -> bool {
        let fits = rect.width.max(rect.height) <= (Self::WINDOW as i32 - 1) << Self::BLOCK_SHIFT;
        fits && self.windows[self.block(rect.x, rect.y)] as u16 == 0
    }

    #[inline]
    pub(super) fn add_matter(&mut self, x: i32, y: i32) {
        let block = self.block(x, y);
        self.matter[block] += 1;
        if self.matter[block] == 1 {
            self.flip(x, y, 0);
        }
    }

    #[inline]
    pub(super) fn remove_matter(&mut self, x: i32, y: i32) {
        let block = self.block(x, y);
        self.matter[block] -= 1;
        if self.matter[block] == 0 {
            self.flip(x, y, 0);
        }
    }

    #[inline]
    pub(super) fn mark_background(&mut self, x: i32, y: i32) {
        if self.windows[self.block(x, y)] >> Self::BACKGROUND_SHIFT & 1 == 0 {
            self.flip(x, y, Self::BACKGROUND_SHIFT);
        }
    }

    /// Flips the bit of a cell's block in each window that shows it.
    #[cold]
    fn flip(&mut self, x: i32, y: i32, shift: u32) {
        let block = self.block(x, y);
        let [columns, rows] =
            [x, y].map(|cell| Self::WINDOW.min((cell >> Self::BLOCK_SHIFT) as usize + 1));
        for row in 0..rows {
            for column in 0..columns {
                self.windows[block - row * self.columns - column] ^=
                    1 << (row * Self::WINDOW + column) << shift;
            }
        }
    }
}
