//! The cheapest lighter cell on the outline of a body, under [`Rules::push_pull`](crate::Rules).

use crate::geometry::Span;
use crate::grid::{Flood, Grid, Surveys};
use crate::physics::CellRange;

/// How far a pixel is pushed.
const PUSH_RANGE: i32 = 500;
/// The pixels of one series may look at this many rows of outlets. The rest climb, as they do without the rule.
const MAX_ROWS: usize = 120_000;
/// Walking one span of a body takes as long as looking at this many rows.
const ROWS_A_SPAN: usize = 8;

/// The free cells around the bodies that pixels were last pushed through.
#[derive(Default)]
pub(super) struct Rims {
    surveys: Surveys<Rim>,
    rows_seen: usize,
}

impl Rims {
    pub(super) fn forget(&mut self, grid: &Grid) {
        self.surveys.forget(grid);
        self.rows_seen = 0;
    }

    pub(super) fn is_spent(&self) -> bool {
        self.rows_seen + self.surveys.effort() * ROWS_A_SPAN > MAX_ROWS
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
        let walk = |flood: &mut Flood| Rim::survey(grid, flood, body, origin);
        self.surveys.draw(grid, body, origin, walk, |rim| {
            loop {
                let ([x, y], number) = rim.cheapest(origin, side, &cost, &mut self.rows_seen)?;
                if grid.get(x, y) < body.first {
                    return Some([x, y]);
                }
                rim.note_filled(grid, body, x, number);
            }
        })
    }
}

/// What was free around a body at the time of its survey: in order from the top, and none overlapping.
#[derive(Default)]
struct Rim(Vec<Span>);

impl Rim {
    fn survey(grid: &Grid, flood: &mut Flood, body: CellRange, [x, y]: [i32; 2]) -> Self {
        flood.reach(grid, body, Span::cell(x, y));
        let (mut outlets, mut next) = (Vec::new(), 0);
        while let Some(&span) = flood.spans().get(next) {
            next += 1;
            let ends = [span.left - 1, span.right + 1].map(|x| Span::cell(x, span.y));
            let sides = [span.shifted(-1), span.shifted(1), ends[0], ends[1]];
            let inside = sides.into_iter().filter(|side| grid.contains(side.left, side.y));
            outlets.extend(inside.flat_map(|side| grid.lighter_runs(side, body.first)));
            flood.spread(grid, body, span);
        }
        outlets.sort_unstable();
        outlets.dedup_by(|later, earlier| {
            let touches = later.y == earlier.y && later.left <= earlier.right + 1;
            if touches {
                earlier.right = earlier.right.max(later.right);
            }
            touches
        });
        Self(outlets)
    }

    /// The cell and the number of its span. It goes up row by row, and looks at the two nearest spans of each.
    fn cheapest(
        &self,
        [x, y]: [i32; 2],
        side: i32,
        cost: &impl Fn([i32; 2]) -> i64,
        rows_seen: &mut usize,
    ) -> Option<([i32; 2], usize)> {
        let mut best: Option<(i64, i32, i32, usize)> = None;
        let mut rest = &self.0[..self.0.partition_point(|span| span.y <= y + PUSH_RANGE)];
        while let Some(&Span { y: row, .. }) = rest.last() {
            *rows_seen += 1;
            let is_too_dear = |down| best.is_some_and(|best| cost([0, down]) > best.0);
            let down = row - y;
            if down < -PUSH_RANGE || (is_too_dear(down) && is_too_dear(down.min(0))) {
                break;
            }
            let start = rest.partition_point(|span| span.y < row);
            let right = start + rest[start..].partition_point(|span| span.left <= x);
            let nearest = rest.iter().enumerate().take(right + 1).skip(start.max(right.max(1) - 1));
            let candidates = nearest.filter_map(|(number, span)| {
                let column = x.clamp(span.left, span.right);
                let across = (column - x).abs();
                (across <= PUSH_RANGE).then(|| (cost([across, down]), -side * column, row, number))
            });
            (best, rest) = (best.into_iter().chain(candidates).min(), &rest[..start]);
        }
        best.map(|(_, ranked_column, row, number)| ([-side * ranked_column, row], number))
    }

    /// The body has grown into column `x` of a span, so the cell above that is on the rim now.
    fn note_filled(&mut self, grid: &Grid, body: CellRange, x: i32, number: usize) {
        let y = self.0[number].y - 1;
        self.0.splice(number..=number, grid.lighter_runs(self.0[number], body.first));
        let place = self.0.partition_point(|span| (span.y, span.right) < (y, x));
        let is_listed = self.0.get(place).is_some_and(|span| span.y == y && span.left <= x);
        if !is_listed && y >= 0 && grid.get(x, y) < body.first {
            self.0.insert(place, Span::cell(x, y));
        }
    }
}
