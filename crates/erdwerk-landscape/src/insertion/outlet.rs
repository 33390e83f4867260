//! Where a pixel gets out when it is inserted into something as heavy as itself.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Landscape;
use crate::geometry::Span;
use crate::grid::{Flood, Grid};
use crate::physics::{Band, Traits, WALL};

/// A liquid pixel deeper than this inside something solid is sealed in.
const SEEPAGE: i32 = 8;
/// How many spans a blocked pixel tries in order of distance.
const NEARBY_SPANS: usize = 8;
/// How far a pixel is pushed under [`Rules::push_pull`](crate::Rules).
const PUSH_RANGE: i32 = 500;

/// A lighter cell that a pixel gets out to.
pub(super) struct Outlet {
    pub cell: [i32; 2],
    /// The usual way out was barred, so this is just a free cell nearby.
    pub was_blocked: bool,
}

/// A search through a body for a lighter cell inside the landscape.
struct Search<'a> {
    grid: &'a Grid,
    flood: &'a mut Flood,
    passable: Band,
    origin: [i32; 2],
}

impl Search<'_> {
    /// The cell of `span` that is nearest to the origin, and how far across and down it lies.
    fn approach(&self, span: Span) -> ([i32; 2], [i32; 2]) {
        let x = self.origin[0].clamp(span.left, span.right);
        ([x, span.y], [(x - self.origin[0]).abs(), span.y - self.origin[1]])
    }

    /// The cheapest lighter cell that touches `span`, after its cost.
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
                for run in self.grid.lighter_runs(side, self.passable.first) {
                    let (cell, offset) = self.approach(run);
                    best = Some(best.unwrap_or((i64::MAX, cell)).min((cost(offset), cell)));
                }
            }
        }
        best
    }

    /// Spreads a few rows from the origin, and then makes for the top of the body.
    fn nearby_or_above(&mut self) -> Option<[i32; 2]> {
        let distance = |[across, down]: [i32; 2]| i64::from(across + down.abs());
        let mut next = 0;
        while next < NEARBY_SPANS {
            let span = *self.flood.spans().get(next)?;
            if let Some((_, cell)) = self.outlet(span, distance) {
                return Some(cell);
            }
            self.flood.spread(self.grid, self.passable, span);
            next += 1;
        }
        let mut highest_first = BinaryHeap::new();
        loop {
            highest_first.extend(self.flood.spans()[next..].iter().copied().map(Reverse));
            next = self.flood.spans().len();
            let Reverse(span) = highest_first.pop()?;
            if let Some((_, cell)) = self.outlet(span, distance) {
                return Some(cell);
            }
            self.flood.spread(self.grid, self.passable, span);
            if self.flood.spans().get(next).is_some_and(|new| new.y < span.y) {
                // Going straight up costs a cell a row, and not a whole span.
                let (x, mut y) = (span.left.midpoint(span.right), span.y);
                while self.passable.contains(self.grid.get(x, y - 1)) {
                    y -= 1;
                }
                self.flood.reach(self.grid, self.passable, Span::cell(x, y));
            }
        }
    }

    /// The cheapest outlet of all within [`PUSH_RANGE`].
    fn cheapest(&mut self, cost: impl Fn([i32; 2]) -> i64) -> Option<[i32; 2]> {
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
        best.filter(|&(cost, _)| cost < i64::MAX).map(|(_, cell)| cell)
    }
}

impl Landscape {
    /// Where a pixel inserted at `start` goes on from; `None` if it is sealed in.
    #[inline]
    pub(super) fn find_outlet(&mut self, start: [i32; 2], traits: Traits) -> Option<Outlet> {
        let passable = self.passable(traits);
        let is_open = self.grid.get(start[0], start[1]) <= passable.last;
        let [x, y] = if is_open { start } else { self.seep(start, passable)? };
        if self.grid.get(x, y) < traits.class_weight {
            return Some(Outlet { cell: [x, y], was_blocked: false });
        }
        let usual = if self.state.rules.push_pull {
            self.push_out([x, y], traits)
        } else {
            self.climb_out(x, y, passable)
        };
        let cell = usual.or_else(|| self.find_free_cell([x, y], traits))?;
        Some(Outlet { cell, was_blocked: usual.is_none() })
    }

    /// What a pixel can move through on its way out: solids pass solids, and all else passes liquids.
    fn passable(&self, traits: Traits) -> Band {
        let solid = self.physics.classes.solid;
        let end = if traits.class_weight < solid { solid } else { WALL };
        Band { first: traits.class_weight, last: (end - 1).max(traits.class_weight) }
    }

    /// The nearest cell that is passable or lighter, a short way around `start`.
    #[inline(never)]
    fn seep(&self, [x, y]: [i32; 2], passable: Band) -> Option<[i32; 2]> {
        let ring = |distance: i32| {
            (-distance..distance + 1).flat_map(move |down| {
                let across = distance - down.abs();
                [[x - across, y + down], [x + across, y + down]]
            })
        };
        (1..SEEPAGE + 1).flat_map(ring).find(|&[x, y]| self.grid.get(x, y) <= passable.last)
    }

    /// Goes straight up, and steps aside into the first lighter cell. `None` under a ceiling.
    fn climb_out(&self, x: i32, start: i32, passable: Band) -> Option<[i32; 2]> {
        let side = self.first_side();
        for (y, [left, middle, right]) in (-1..start).rev().zip(self.grid.triples_above(x, start)) {
            if left.min(middle).min(right) < passable.first {
                let is_lighter = |&x: &i32| self.grid.get(x, y) < passable.first;
                return [x, x + side, x - side].into_iter().find(is_lighter).map(|x| [x, y]);
            }
            if middle > passable.last {
                break;
            }
        }
        None
    }

    /// A row costs `MaxSlide` columns, and what is unstable prefers to go down.
    fn push_out(&mut self, origin: [i32; 2], traits: Traits) -> Option<[i32; 2]> {
        let favours_low = self.physics.table[traits.material].instable;
        let cost = |[across, down]: [i32; 2]| {
            i64::from(across)
                + i64::from(if favours_low { -down } else { down.abs() }) * i64::from(traits.slide)
        };
        self.search(origin, traits, |search| search.cheapest(cost))
    }

    /// A lighter cell that touches the body at `origin`: the nearest within a few rows, or else one at its top.
    pub(super) fn find_free_cell(&mut self, origin: [i32; 2], traits: Traits) -> Option<[i32; 2]> {
        self.search(origin, traits, |search| search.nearby_or_above())
    }

    #[inline(never)]
    fn search(
        &mut self,
        origin: [i32; 2],
        traits: Traits,
        run: impl FnOnce(&mut Search<'_>) -> Option<[i32; 2]>,
    ) -> Option<[i32; 2]> {
        let passable = self.passable(traits);
        self.flood.reach(&self.grid, passable, Span::cell(origin[0], origin[1]));
        let found = run(&mut Search { grid: &self.grid, flood: &mut self.flood, passable, origin });
        self.flood.clear(&self.grid);
        found
    }
}
