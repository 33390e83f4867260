//! The set of cells that will try to flow, read back stack by stack so that neighbours follow each other.

use erdwerk_random::Rng;

use super::stack::{AWAKE, Stack};
use super::{Grid, WORD, line_of, ones};
use crate::physics::Cell;

impl Stack {
    /// Wakes some lanes of a row that lies inside. With none, it does nothing, and takes no branch.
    #[inline(always)]
    fn wake(&mut self, y: i32, lanes: u64) {
        let awake = &mut self.planes[line_of(y)][AWAKE];
        self.awake_count += (lanes & !*awake).count_ones();
        *awake |= lanes;
        self.tiles[y as usize / WORD].awake_rows |= u64::from(lanes != 0) << (y as usize % WORD);
    }

    fn awake_rows(&self) -> impl Iterator<Item = i32> {
        let tiles = if self.awake_count == 0 { &[][..] } else { &self.tiles };
        let tops = (0..).step_by(WORD);
        tops.zip(tiles)
            .flat_map(|(top, tile)| ones(tile.awake_rows).map(move |row| top + row as i32))
    }
}

impl Grid {
    /// Wakes a cell, which must lie inside.
    #[inline(always)]
    pub(crate) fn wake(&mut self, x: i32, y: i32) {
        let (word, lane) = self.locate(x);
        self.stacks[word].wake(y, 1 << lane);
    }

    /// Wakes what flows among the two cells above a cell and the two beside it, all in one go.
    ///
    /// `respond` gives whether a cell flows, and whether it needs more than that. If one does, or
    /// the cells lie in different stacks, this does nothing and returns false.
    #[inline(always)]
    pub(crate) fn wake_neighbours(
        &mut self,
        x: i32,
        y: i32,
        respond: impl Fn(Cell) -> (bool, bool),
    ) -> bool {
        let ((word, lane), line) = (self.locate(x), line_of(y));
        if y < 2 || lane == 0 || lane == WORD - 1 {
            return false;
        }
        let stack = &mut self.stacks[word];
        let lines = &stack.foreground[line - 2..line + 1];
        let (higher, above) = (respond(lines[0][lane]), respond(lines[1][lane]));
        let (left, right) = (respond(lines[2][lane - 1]), respond(lines[2][lane + 1]));
        if higher.1 | above.1 | left.1 | right.1 {
            return false;
        }
        if higher.0 | above.0 {
            stack.wake(y - 2, u64::from(higher.0) << lane);
            stack.wake(y - 1, u64::from(above.0) << lane);
        }
        stack.wake(y, (u64::from(left.0) | u64::from(right.0) << 2) << (lane - 1));
        true
    }

    /// How many cells are awake in each stack.
    pub(crate) fn awake_counts(&self) -> impl Iterator<Item = usize> {
        self.stacks.iter().map(|stack| stack.awake_count as usize)
    }

    /// The awake cells, in an order that does not depend on when they were woken.
    pub(crate) fn awake_cells(&self) -> impl Iterator<Item = [i32; 2]> {
        self.stacks.iter().enumerate().flat_map(move |(word, stack)| {
            stack.awake_rows().flat_map(move |y| {
                ones(stack.planes[line_of(y)][AWAKE]).map(move |lane| [self.x_of(word, lane), y])
            })
        })
    }

    pub(crate) fn set_awake_cells(&mut self, cells: &[[i32; 2]]) {
        self.take_awake(-1, &mut Rng::new(0), |_, _| true, &mut Vec::new());
        cells.iter().for_each(|&[x, y]| self.wake(x, y));
    }

    /// Puts the awake cells to sleep and adds them to `list`: stack by stack from `side`, and row by row.
    ///
    /// The cells of a word are shuffled. In their own order, each would clear the way for the next,
    /// and a thin layer would run faster than it does in OpenClonk.
    /// Only those words are taken whose first column and row are `is_due`.
    #[inline(always)]
    pub(crate) fn take_awake(
        &mut self,
        side: i32,
        rng: &mut Rng,
        is_due: impl Fn(i32, i32) -> bool,
        list: &mut Vec<[i32; 2]>,
    ) {
        for number in 0..self.stacks.len() {
            let word = if side < 0 { number } else { self.stacks.len() - 1 - number };
            let (left, stack) = (self.x_of(word, 0), &mut self.stacks[word]);
            if stack.awake_count == 0 {
                continue;
            }
            let first = list.len();
            for (top, tile) in (0..).step_by(WORD).zip(&mut stack.tiles) {
                for row in ones(tile.awake_rows).filter(|&row| is_due(left, top + row as i32)) {
                    let y = top + row as i32;
                    tile.awake_rows ^= 1 << row;
                    let lanes = std::mem::take(&mut stack.planes[line_of(y)][AWAKE]);
                    let start = list.len();
                    for lane in ones(lanes) {
                        list.push([left + lane as i32, y]);
                        let (last, other) =
                            (list.len() - 1, rng.below((list.len() - start) as i32));
                        list.swap(last, start + other as usize);
                    }
                }
            }
            stack.awake_count -= (list.len() - first) as u32;
        }
    }
}
