//! The storage of 64 neighbouring columns, from the top of the landscape to its bottom.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::tiles::Tile;
use super::{Layer, TILE_SIZE, WORD, ones};
use crate::physics::{Cell, SKY};

/// The rows kept above the landscape, and beneath it.
pub(super) const GUARD_ROWS: usize = 2;

/// A bit for each cell of one row of a stack. They lie side by side, because a write changes several.
pub(super) type Planes = [u64; 3];
pub(super) const SEMI_SOLID: usize = 0;
pub(super) const SOLID: usize = 1;
pub(super) const AWAKE: usize = 2;

/// Its *lines* are the landscape's rows with the guard rows around them, and its *lanes* are its columns.
#[derive(Clone)]
#[repr(align(128))]
pub(super) struct Stack {
    pub foreground: Box<[[Cell; WORD]]>,
    pub background: Box<[[Cell; WORD]]>,
    pub planes: Box<[Planes]>,
    /// For every 64 lines and each lane, a bit for each cell that differs from the one above it.
    pub seams: Box<[u64]>,
    pub tiles: Box<[Tile]>,
    /// The latest stamp of its tiles.
    pub stamp: u64,
    pub awake_count: u32,
}

impl Stack {
    /// All sky.
    pub(super) fn new(height: i32) -> Self {
        let lines = height as usize + 2 * GUARD_ROWS;
        Self {
            foreground: vec![[SKY; WORD]; lines].into(),
            background: vec![[SKY; WORD]; lines].into(),
            planes: vec![[0; 3]; lines].into(),
            seams: vec![0; lines.next_multiple_of(WORD)].into(),
            tiles: vec![Tile::default(); (height as usize).div_ceil(TILE_SIZE as usize)].into(),
            stamp: 0,
            awake_count: 0,
        }
    }

    pub(super) fn layer(&self, layer: Layer) -> &[[Cell; WORD]] {
        match layer {
            Layer::Foreground => &self.foreground,
            Layer::Background => &self.background,
        }
    }

    /// Where `seams` has the bit of a cell. Within that word it is bit `line % 64`.
    #[inline(always)]
    pub(super) fn seam_word(line: usize, lane: usize) -> usize {
        line / WORD * WORD + lane
    }

    /// Writes a cell that lies between the outermost lines, and returns what was there.
    ///
    /// `thresholds` are the first cells of the planes [`SEMI_SOLID`] and [`SOLID`].
    #[inline(always)]
    pub(super) fn store(
        &mut self,
        line: usize,
        lane: usize,
        cell: Cell,
        thresholds: [Cell; 2],
    ) -> Cell {
        let [above, own, beneath] = &mut self.foreground[line - 1..line + 2] else {
            unreachable!("the range has three lines")
        };
        let old = std::mem::replace(&mut own[lane], cell);
        for (line, other) in [(line, above[lane]), (line + 1, beneath[lane])] {
            let flips = (old == other) != (cell == other);
            self.seams[Self::seam_word(line, lane)] ^= u64::from(flips) << (line % WORD);
        }
        for (plane, first) in self.planes[line].iter_mut().zip(thresholds) {
            *plane ^= u64::from((old >= first) != (cell >= first)) << lane;
        }
        old
    }

    /// The same for a whole word.
    pub(super) fn store_word(&mut self, line: usize, cells: [Cell; WORD], thresholds: [Cell; 2]) {
        let old = std::mem::replace(&mut self.foreground[line], cells);
        dispatch!(const { Level::baseline() }, simd => {
            let [old, new] = [old, cells].map(|word| u8x64::from_slice(simd, &word));
            for (line, other) in [(line, line - 1), (line + 1, line + 1)] {
                let other = u8x64::from_slice(simd, &self.foreground[other]);
                for lane in ones((old.simd_eq(other) ^ new.simd_eq(other)).to_bitmask()) {
                    self.seams[Self::seam_word(line, lane as usize)] ^= 1 << (line % WORD);
                }
            }
            for (plane, first) in self.planes[line].iter_mut().zip(thresholds) {
                *plane = new.simd_ge(first).to_bitmask();
            }
        });
    }
}
