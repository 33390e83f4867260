//! Searching the outline of a body for a lighter cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::Span;
use crate::grid::{CellSet, Flood, Grid};
use crate::physics::Cell;

/// How many spans a blocked pixel tries in order of distance.
pub(super) const NEARBY_SPANS: usize = 8;
/// How far a pixel is pushed under [`Rules::push_pull`](crate::Rules).
const PUSH_RANGE: i32 = 500;

/// A search through a body for a lighter cell inside the landscape.
pub(super) struct Search<'a, Set> {
    grid: &'a Grid,
    flood: &'a mut Flood,
    passable: Set,
    /// Cells before this one are lighter.
    weight: Cell,
    origin: [i32; 2],
    /// The side that wins a tie.
    side: i32,
}

impl<'a, Set: CellSet> Search<'a, Set> {
    pub(super) fn new(
        grid: &'a Grid,
        flood: &'a mut Flood,
        passable: Set,
        weight: Cell,
        origin: [i32; 2],
        side: i32,
    ) -> Self {
        flood.reach(grid, passable, Span::cell(origin[0], origin[1]));
        Self { grid, flood, passable, weight, origin, side }
    }

    /// The cell of `span` that is nearest to the origin, and how far across and down it lies.
    fn approach(&self, span: Span) -> ([i32; 2], [i32; 2]) {
        let x = self.origin[0].clamp(span.left, span.right);
        ([x, span.y], [(x - self.origin[0]).abs(), span.y - self.origin[1]])
    }

    /// Mirrors a cell if right wins ties, so that the least of equals is the winner. It undoes itself.
    fn ranked(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [-self.side * x, y]
    }

    /// The cheapest lighter cell that touches `span`, [ranked](Self::ranked) and after its cost.
    fn outlet(&self, span: Span, cost: impl Fn([i32; 2]) -> i64) -> Option<(i64, [i32; 2])> {
        let mut best = None;
        for side in [
            span.shifted(-1),
            span.shifted(1),
            Span {
                left: (span.left - 1).max(0),
                right: (span.right + 1).min(self.grid.width - 1),
                ..span
            },
        ] {
            if self.grid.contains(side.left, side.y) {
                for run in self.grid.lighter_runs(side, self.weight) {
                    let (cell, offset) = self.approach(run);
                    best = best.into_iter().chain([(cost(offset), self.ranked(cell))]).min();
                }
            }
        }
        best
    }

    /// Spreads a few rows from the origin, and then makes for the top of the body.
    ///
    /// It ends early at a span from which `shortcut` knows the way.
    pub(super) fn nearby_or_above(
        &mut self,
        shortcut: impl Fn([i32; 2]) -> Option<[i32; 2]>,
    ) -> Option<[i32; 2]> {
        let distance = |[across, down]: [i32; 2]| i64::from(across + down.abs());
        let way_out = |search: &Self, span| {
            shortcut(search.approach(span).0)
                .or_else(|| Some(search.ranked(search.outlet(span, distance)?.1)))
        };
        let mut next = 0;
        while next < NEARBY_SPANS {
            let span = *self.flood.spans().get(next)?;
            if let Some(cell) = way_out(self, span) {
                return Some(cell);
            }
            self.flood.spread(self.grid, self.passable, span);
            next += 1;
        }
        let mut highest_first = BinaryHeap::new();
        loop {
            let rank = |&span: &Span| Reverse((span.y, -self.side * span.left, span));
            highest_first.extend(self.flood.spans()[next..].iter().map(rank));
            next = self.flood.spans().len();
            let Reverse((_, _, span)) = highest_first.pop()?;
            if let Some(cell) = way_out(self, span) {
                return Some(cell);
            }
            self.flood.spread(self.grid, self.passable, span);
            if self.flood.spans().get(next).is_some_and(|new| new.y < span.y) {
                // Going straight up costs a cell a row, and not a whole span.
                let (x, mut y) = (span.left.midpoint(span.right), span.y);
                while self.passable.has(self.grid.get(x, y - 1)) {
                    y -= 1;
                }
                self.flood.reach(self.grid, self.passable, Span::cell(x, y));
            }
        }
    }

    /// The cheapest outlet of all within [`PUSH_RANGE`].
    pub(super) fn cheapest(&mut self, cost: impl Fn([i32; 2]) -> i64) -> Option<[i32; 2]> {
        let is_in_range = |[across, down]: [i32; 2]| across.max(down.abs()) <= PUSH_RANGE;
        let (mut best, mut next) = (None, 0);
        while let Some(&span) = self.flood.spans().get(next) {
            next += 1;
            if is_in_range(self.approach(span).1) {
                let found =
                    self.outlet(
                        span,
                        |offset| if is_in_range(offset) { cost(offset) } else { i64::MAX },
                    );
                best = best.into_iter().chain(found).min();
                self.flood.spread(self.grid, self.passable, span);
            }
        }
        best.filter(|&(cost, _)| cost < i64::MAX).map(|(_, cell)| self.ranked(cell))
    }
}
