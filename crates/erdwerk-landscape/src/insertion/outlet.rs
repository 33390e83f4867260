//! Where a pixel gets out when it is inserted into something as heavy as itself.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Landscape;
use crate::geometry::Span;
use crate::physics::{Band, Traits, WALL};

/// A liquid pixel deeper than this inside something solid is sealed in.
const SEEPAGE: i32 = 8;
/// How far a pixel is pushed under [`Rules::push_pull`](crate::Rules).
const PUSH_RANGE: i32 = 500;

/// How a search through a body rates the cells around it.
#[derive(Clone, Copy)]
struct Preference {
    origin: [i32; 2],
    range: i32,
    cost_of_a_row: i64,
    /// A row downwards is a gain, so the whole body has to be seen.
    favours_low: bool,
}

impl Preference {
    /// The cheapest cell of a span, after its cost.
    fn rate(self, span: Span) -> Option<(i64, [i32; 2])> {
        let x = self.origin[0].clamp(span.left, span.right);
        let (across, down) = (x - self.origin[0], span.y - self.origin[1]);
        let rows = if self.favours_low { -down } else { down.abs() };
        let cost = i64::from(across.abs()) + i64::from(rows) * self.cost_of_a_row;
        (across.abs().max(down.abs()) <= self.range).then_some((cost, [x, span.y]))
    }
}

impl Landscape {
    /// The lighter cell from which a pixel inserted at `start` goes on; `None` if it is sealed in.
    #[inline]
    pub(super) fn find_outlet(&mut self, start: [i32; 2], traits: Traits) -> Option<[i32; 2]> {
        if self.grid.get(start[0], start[1]) < traits.class_weight {
            return Some(start);
        }
        let passable = self.passable(traits);
        let [x, y] = self.seep(start, passable)?;
        if self.grid.get(x, y) < traits.class_weight {
            return Some([x, y]);
        }
        let pushed = if self.state.rules.push_pull {
            let favours_low = self.physics.table[traits.material].instable;
            let cost_of_a_row = traits.slide.into();
            self.search_body(
                traits,
                Preference { origin: [x, y], range: PUSH_RANGE, cost_of_a_row, favours_low },
            )
        } else {
            self.climb_out(x, y, traits, passable)
        };
        pushed.or_else(|| self.find_free_cell([x, y], traits))
    }

    /// What a pixel can move through on its way out: solids pass solids, and all else passes liquids.
    fn passable(&self, traits: Traits) -> Band {
        let solid = self.physics.classes.solid;
        let end = if traits.class_weight < solid { solid } else { WALL };
        Band { first: traits.class_weight, last: (end - 1).max(traits.class_weight) }
    }

    /// The nearest cell that is passable or lighter, a short way around `start`.
    fn seep(&self, [x, y]: [i32; 2], passable: Band) -> Option<[i32; 2]> {
        let ring = |distance: i32| {
            (-distance..distance + 1).flat_map(move |down| {
                let across = distance - down.abs();
                [[x - across, y + down], [x + across, y + down]]
            })
        };
        (0..SEEPAGE + 1).flat_map(ring).find(|&[x, y]| self.grid.get(x, y) <= passable.last)
    }

    /// Goes straight up, and steps aside into the first lighter cell. `None` under a ceiling.
    fn climb_out(&self, x: i32, mut y: i32, traits: Traits, passable: Band) -> Option<[i32; 2]> {
        let side = self.first_side();
        while passable.contains(self.grid.get(x, y)) {
            y -= 1;
            if let Some(x) = [x, x + side, x - side]
                .into_iter()
                .find(|&x| self.grid.get(x, y) < traits.class_weight)
            {
                return Some([x, y]);
            }
        }
        None
    }

    /// The nearest lighter cell inside the landscape that touches the body at `origin`.
    pub(super) fn find_free_cell(&mut self, origin: [i32; 2], traits: Traits) -> Option<[i32; 2]> {
        self.search_body(
            traits,
            Preference { origin, range: i32::MAX, cost_of_a_row: 1, favours_low: false },
        )
    }

    #[inline(never)]
    fn search_body(&mut self, traits: Traits, preference: Preference) -> Option<[i32; 2]> {
        let (passable, grid, flood) = (self.passable(traits), &self.grid, &mut self.flood);
        flood.reach(grid, passable, Span::cell(preference.origin[0], preference.origin[1]));
        let (mut queue, mut queued) = (BinaryHeap::new(), 0);
        let mut best: Option<(i64, [i32; 2])> = None;
        loop {
            let new = flood.spans()[queued..].iter();
            queue.extend(new.filter_map(|&span| Some(Reverse((preference.rate(span)?.0, span)))));
            queued = flood.spans().len();
            let Some(Reverse((cost, span))) = queue.pop() else { break };
            if !preference.favours_low && best.is_some_and(|best| best.0 < cost) {
                break;
            }
            let ends = [span.left - 1, span.right + 1].map(|x| Span::cell(x, span.y));
            for side in [span.shifted(-1), span.shifted(1), ends[0], ends[1]] {
                if grid.contains(side.left, side.y) {
                    let free = grid.lighter_runs(side, traits.class_weight);
                    best = free.filter_map(|run| preference.rate(run)).chain(best).min();
                }
            }
            flood.spread(grid, passable, span);
        }
        flood.clear(grid);
        best.map(|(_, cell)| cell)
    }
}
