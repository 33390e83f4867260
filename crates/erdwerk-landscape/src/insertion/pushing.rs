//! The cheapest lighter cell on the outline of a body, under [`Rules::push_pull`](crate::Rules).

use crate::geometry::Span;
use crate::grid::{Flood, Grid};
use crate::physics::CellRange;

/// How far a pixel is pushed.
const PUSH_RANGE: i32 = 500;

/// The free cells around the bodies that pixels were last pushed through. The next ones mostly share them.
#[derive(Default)]
pub(super) struct Rims([Rim; 3]);

impl Rims {
    pub(super) fn forget(&mut self, grid: &Grid) {
        self.0.iter_mut().for_each(|rim| rim.flood.clear(grid));
    }

    /// `cost` is given how far across and down a cell lies from `origin`. `side` wins ties.
    pub(super) fn cheapest(
        &mut self,
        grid: &Grid,
        body: CellRange,
        origin: [i32; 2],
        side: i32,
        cost: impl Fn([i32; 2]) -> i64,
    ) -> Option<[i32; 2]> {
        // For a new body the smallest makes way, so that puddles do not evict a lake.
        let is_known =
            |rim: &Rim| rim.body == body && rim.flood.has_reached(grid, origin[0], origin[1]);
        let rim = self.0.iter_mut().min_by_key(|rim| (!is_known(rim), rim.flood.spans().len()))?;
        if is_known(rim) {
            let known = rim.draw(grid, origin, side, &cost);
            if known.is_some() || !rim.is_drawn_on {
                return known;
            }
        }
        rim.survey(grid, body, origin);
        rim.draw(grid, origin, side, &cost)
    }
}

#[derive(Default)]
struct Rim {
    body: CellRange,
    flood: Flood,
    /// What was free at the time of the survey, from the top.
    outlets: Vec<Span>,
    /// Whether one has been given out since, which may have made others.
    is_drawn_on: bool,
}

impl Rim {
    fn survey(&mut self, grid: &Grid, body: CellRange, [x, y]: [i32; 2]) {
        (self.body, self.is_drawn_on) = (body, false);
        self.outlets.clear();
        self.flood.clear(grid);
        self.flood.reach(grid, body, Span::cell(x, y));
        let mut next = 0;
        while let Some(&span) = self.flood.spans().get(next) {
            next += 1;
            let widened = Span {
                left: (span.left - 1).max(0),
                right: (span.right + 1).min(grid.width - 1),
                ..span
            };
            let sides = [span.shifted(-1), span.shifted(1), widened];
            let inside = sides.into_iter().filter(|side| grid.contains(side.left, side.y));
            self.outlets.extend(inside.flat_map(|side| grid.lighter_runs(side, body.first)));
            self.flood.spread(grid, body, span);
        }
        self.outlets.sort_unstable();
    }

    fn draw(
        &mut self,
        grid: &Grid,
        origin: [i32; 2],
        side: i32,
        cost: &impl Fn([i32; 2]) -> i64,
    ) -> Option<[i32; 2]> {
        loop {
            let mut best: Option<(i64, i32, i32, usize)> = None;
            let end = self.outlets.partition_point(|span| span.y <= origin[1] + PUSH_RANGE);
            for (number, span) in self.outlets[..end].iter().enumerate().rev() {
                let (x, down) = (origin[0].clamp(span.left, span.right), span.y - origin[1]);
                let is_too_dear = |down| best.is_some_and(|best| cost([0, down]) > best.0);
                if down < -PUSH_RANGE || (is_too_dear(down) && is_too_dear(down.min(0))) {
                    break;
                }
                if let across @ ..=PUSH_RANGE = (x - origin[0]).abs() {
                    best = best
                        .into_iter()
                        .chain([(cost([across, down]), -side * x, span.y, number)])
                        .min();
                }
            }
            let (_, ranked_x, y, number) = best?;
            if grid.get(-side * ranked_x, y) < self.body.first {
                self.is_drawn_on = true;
                return Some([-side * ranked_x, y]);
            }
            let rest = grid.lighter_runs(self.outlets[number], self.body.first);
            self.outlets.splice(number..=number, rest);
            // The body has grown into that cell, so the one above it is on the rim now.
            let above = Span::cell(-side * ranked_x, y - 1);
            if y > 0 && grid.get(above.left, above.y) < self.body.first {
                self.outlets.insert(self.outlets.partition_point(|span| *span < above), above);
            }
        }
    }
}
