//! Searches along columns, which go from seam to seam instead of from cell to cell.

use super::stack::{GUARD_ROWS, Stack};
use super::{Grid, WORD, line_of};
use crate::physics::CellRange;

impl Grid {
    /// The highest row up to which each of `columns` holds just what it holds in row `y`, which must lie inside.
    #[inline(always)]
    pub(crate) fn unchanged_up_to<const N: usize>(&self, columns: [i32; N], y: i32) -> i32 {
        let mut line = line_of(y);
        loop {
            let mut seams = 0;
            for x in columns {
                let (word, lane) = self.locate(x);
                seams |= self.stacks[word].seams[Stack::seam_word(line, lane)];
            }
            seams <<= WORD - 1 - line % WORD;
            if seams != 0 {
                return ((line - seams.leading_zeros() as usize) as i32 - GUARD_ROWS as i32).max(0);
            } else if line < WORD {
                return 0;
            }
            line = line / WORD * WORD - 1;
        }
    }

    /// The top of the vertical run of `body` that a cell belongs to.
    #[inline(always)]
    pub(crate) fn top_of_run(&self, x: i32, mut y: i32, body: CellRange) -> i32 {
        loop {
            y = self.unchanged_up_to([x], y);
            if !body.contains(self.get(x, y - 1)) {
                return y;
            }
            y -= 1;
        }
    }

    /// The first row beneath a cell, which must lie inside, that holds something else; at most the height.
    #[inline(always)]
    pub(crate) fn next_change(&self, x: i32, y: i32) -> i32 {
        let ((word, lane), mut line) = (self.locate(x), line_of(y) + 1);
        while let Some(seams) = self.stacks[word].seams.get(Stack::seam_word(line, lane)) {
            let seams = seams >> (line % WORD);
            if seams != 0 {
                let line = line + seams.trailing_zeros() as usize;
                return ((line - GUARD_ROWS) as i32).min(self.height);
            }
            line = (line + 1).next_multiple_of(WORD);
        }
        self.height
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::Span;
    use crate::physics::Classes;
    use crate::{Edge, Layer};

    proptest! {
        #![proptest_config(testkit::proptest_config(300))]

        #[test]
        fn seams_lead_where_a_walk_cell_by_cell_leads(
            strokes in prop::collection::vec((0..200, 0..90, 0..4_u8), 0..8),
            is_open: bool,
            y in 0..200,
        ) {
            let mut grid = Grid::new(1, 200, Classes { dense: 1, semi_solid: 1, solid: 2 });
            for (top, height, cell) in strokes {
                for y in top..200.min(top + height) {
                    match height % 2 {
                        0 => _ = grid.set(0, y, cell),
                        _ => grid.write(Layer::Foreground, Span::cell(0, y), &[cell]),
                    }
                }
                Edge::ALL.into_iter().for_each(|edge| grid.set_border(edge, |_| is_open));
            }
            let is_other = |&row: &i32| grid.get(0, row) != grid.get(0, y);
            prop_assert_eq!(grid.unchanged_up_to([0], y), (0..y).rfind(is_other).map_or(0, |row| row + 1));
            prop_assert_eq!(grid.next_change(0, y), (y..200).find(is_other).unwrap_or(200));
        }
    }
}
