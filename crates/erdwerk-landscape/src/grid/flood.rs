//! Walks a connected body, a whole run of a row at a time.

use super::{Grid, WORD};
use crate::geometry::Span;
use crate::physics::Band;

/// The spans reached so far. Clearing costs as much as reaching them did, whatever the landscape's size.
#[derive(Default)]
pub(crate) struct Flood {
    /// A bit plane, allocated on first use.
    reached: Vec<u64>,
    spans: Vec<Span>,
}

impl Clone for Flood {
    /// A flood is working memory, never state.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Flood {
    pub(crate) fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub(crate) fn has_reached(&self, grid: &Grid, x: i32, y: i32) -> bool {
        let offset = grid.offset(x, y);
        self.reached.get(offset / WORD).is_some_and(|word| word >> (offset % WORD) & 1 != 0)
    }

    pub(crate) fn clear(&mut self, grid: &Grid) {
        for span in self.spans.drain(..) {
            let start = grid.row_start(span.y);
            grid.words(span).for_each(|(word, _)| self.reached[start + word] = 0);
        }
    }

    /// Adds each new run of `band` that shares a cell with `within`. The band holds neither sky nor wall.
    pub(crate) fn reach(&mut self, grid: &Grid, band: Band, within: Span) {
        self.reach_if(grid, band, within, |_| true);
    }

    /// The same, for the runs that `is_wanted` only.
    pub(crate) fn reach_if(
        &mut self,
        grid: &Grid,
        band: Band,
        mut within: Span,
        is_wanted: impl Fn(Span) -> bool,
    ) {
        if self.reached.is_empty() {
            self.reached = vec![0; grid.planes.len()];
        }
        let row = grid.row(within.y);
        let new = |reached: &[u64], word: usize| match !reached[row.start + word] {
            0 => 0,
            unseen => unseen & row.within(word, band),
        };
        while within.left <= within.right
            && let Some(x) = grid.leftmost(within, |word| new(&self.reached, word))
        {
            let other = |word| !row.within(word, band);
            let left =
                grid.rightmost(Span { left: -1, right: x, ..within }, other).map_or(0, |x| x + 1);
            let end = grid
                .leftmost(Span { left: x, right: grid.width, ..within }, other)
                .unwrap_or(grid.width);
            let span = Span { y: within.y, left, right: end - 1 };
            if is_wanted(span) {
                grid.words(span)
                    .for_each(|(word, covered)| self.reached[row.start + word] |= covered);
                self.spans.push(span);
            }
            within.left = end;
        }
    }

    /// Adds the new runs directly above and beneath `span`.
    pub(crate) fn spread(&mut self, grid: &Grid, band: Band, span: Span) {
        self.reach(grid, band, span.shifted(-1));
        self.reach(grid, band, span.shifted(1));
    }
}
