//! Walks a connected body, a whole run of a row at a time.

use super::Grid;
use super::scan::Row;
use crate::geometry::Span;
use crate::physics::CellRange;

/// The kinds of cell that a body consists of. A wall is not among them.
pub(crate) trait CellSet: Copy {
    /// A bit for each cell of one word that is in the set.
    fn bits(self, row: Row<'_>, word: usize) -> u64;
}

impl CellSet for CellRange {
    #[inline(always)]
    fn bits(self, row: Row<'_>, word: usize) -> u64 {
        row.within(word, self)
    }
}

impl CellSet for &[CellRange] {
    fn bits(self, row: Row<'_>, word: usize) -> u64 {
        self.iter().fold(0, |bits, &range| bits | row.within(word, range))
    }
}

/// The spans reached so far. Clearing costs as much as reaching them did, whatever the landscape's size.
#[derive(Default)]
pub(crate) struct Flood {
    /// A bit plane, allocated on first use.
    reached: Vec<u64>,
    spans: Vec<Span>,
}

impl Flood {
    pub(crate) fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub(crate) fn has_reached(&self, grid: &Grid, x: i32, y: i32) -> bool {
        let (word, lane) = grid.locate(grid.stored_column(x));
        self.reached.get(grid.word_number(word, y)).is_some_and(|bits| bits >> lane & 1 != 0)
    }

    pub(crate) fn clear(&mut self, grid: &Grid) {
        for span in self.spans.drain(..) {
            let start = grid.word_number(0, span.y);
            grid.words(span).for_each(|(word, _)| self.reached[start + word] = 0);
        }
    }

    fn add(&mut self, grid: &Grid, span: Span) {
        let start = grid.word_number(0, span.y);
        grid.words(span).for_each(|(word, covered)| self.reached[start + word] |= covered);
        self.spans.push(span);
    }

    /// Adds each new run of `body` that shares a cell with `within`.
    pub(crate) fn reach(&mut self, grid: &Grid, body: impl CellSet, within: Span) {
        self.reach_if(grid, body, within, |_| true);
    }

    /// The same, for the runs that `is_wanted` only.
    pub(crate) fn reach_if(
        &mut self,
        grid: &Grid,
        body: impl CellSet,
        mut within: Span,
        is_wanted: impl Fn(Span) -> bool,
    ) {
        if self.reached.is_empty() {
            self.reached = vec![0; grid.word_count()];
        }
        let (row, start) = (grid.row(within.y), grid.word_number(0, within.y));
        let new = |reached: &[u64], word: usize| match !reached[start + word] {
            0 => 0,
            unseen => unseen & body.bits(row, word),
        };
        while within.left <= within.right
            && let Some(x) = grid.leftmost(within, |word| new(&self.reached, word))
        {
            let other = |word| !body.bits(row, word);
            let left =
                grid.rightmost(Span { left: -1, right: x, ..within }, other).map_or(0, |x| x + 1);
            let end = grid
                .leftmost(Span { left: x, right: grid.width, ..within }, other)
                .unwrap_or(grid.width);
            let span = Span { y: within.y, left, right: end - 1 };
            if is_wanted(span) {
                self.add(grid, span);
            }
            within.left = end;
        }
    }

    /// Adds the new runs directly above and beneath `span`.
    pub(crate) fn spread(&mut self, grid: &Grid, body: impl CellSet, span: Span) {
        self.reach(grid, body, span.shifted(-1));
        self.reach(grid, body, span.shifted(1));
    }
}
