//! Communicating vessels and siphons, under [`Rules::pressure`](crate::Rules).
//!
//! Pressure passes through rows of liquid that are held at both ends. A row with a free end is at
//! the pressure of the air, so a falling stream or a spreading wave passes none on. Pixels move
//! from a body's highest open surface to the lowest free cell that it touches. Each such move
//! lowers a pixel, so a body must come to rest.

use crate::geometry::Span;
use crate::grid::{Flood, Grid};
use crate::physics::{Band, Traits};
use crate::random::{Dice, Purpose};
use crate::{Landscape, MaterialId};

const FRAMES_A_LEVELLING: u64 = 2;

/// Where a body meets something lighter.
#[derive(Clone, Default)]
struct Shore {
    /// Cells of the body with something lighter above them.
    surfaces: Vec<Span>,
    /// Lighter cells beside the body.
    outlets: Vec<Span>,
}

impl Shore {
    /// Walks the part of a body that shares its pressure with one cell and has not been reached before.
    fn survey(
        grid: &Grid,
        flood: &mut Flood,
        body: Band,
        traits: Traits,
        [x, y]: [i32; 2],
    ) -> Self {
        let (mut shore, start) = (Self::default(), flood.spans().len());
        flood.reach(grid, body, Span::cell(x, y));
        // The cell may lie in a film on top of what it presses on.
        flood.reach(grid, body, Span::cell(x, y + 1));
        let mut next = start;
        while let Some(&span) = flood.spans().get(next) {
            next += 1;
            for above in grid.lighter_runs(span.shifted(-1), traits.weight) {
                shore.surfaces.push(above.shifted(1));
                shore.outlets.push(above);
            }
            let free_ends = [span.left - 1, span.right + 1].map(|x| Span::cell(x, span.y));
            let known = shore.outlets.len();
            shore.outlets.extend(
                free_ends.into_iter().filter(|end| grid.get(end.left, end.y) < traits.weight),
            );
            if shore.outlets.len() == known {
                flood.spread(grid, body, span);
            }
        }
        shore
    }
}

/// The cells of some spans, by row from the top, and within a row from `first_side`.
fn in_order(spans: &mut [Span], first_side: i32) -> impl DoubleEndedIterator<Item = [i32; 2]> {
    spans.sort_unstable_by_key(|span| (span.y, -first_side * span.left));
    spans.iter().flat_map(move |&span| {
        span.cells()
            .map(move |[x, y]| [if first_side < 0 { x } else { span.left + span.right - x }, y])
    })
}

/// The open surface of the body that flow last drew from, remembered for one pass.
#[derive(Clone, Default)]
pub(super) struct Reservoir {
    flood: Flood,
    /// The highest last.
    surface: Vec<[i32; 2]>,
    is_closed: bool,
}

impl Reservoir {
    pub fn forget(&mut self, grid: &Grid) {
        self.flood.clear(grid);
    }
}

impl Landscape {
    /// Notes that the body at a cell may be out of level, if it is a liquid under pressure.
    #[inline]
    pub(crate) fn press(&mut self, x: i32, y: i32) {
        if self.state.rules.pressure && self.is_liquid(x, y) {
            self.state.pressed.push([x, y]);
        }
    }

    /// Lets each body that was disturbed lose a layer where it stands highest.
    pub(crate) fn level_bodies(&mut self) {
        if self.state.pressed.is_empty() || !self.state.ends_period(FRAMES_A_LEVELLING) {
            return;
        }
        let pressed = std::mem::take(&mut self.state.pressed);
        let mut shores = Vec::new();
        for [x, y] in pressed.into_iter().filter(|_| self.state.rules.pressure) {
            let Some(material) = self.material_at(x, y) else { continue };
            let traits = self.physics.traits(material);
            if traits.is_liquid && self.physics.table[material].instable && self.needs_survey(x, y)
            {
                let body = self.physics.equally_dense(traits);
                shores
                    .push((Shore::survey(&self.grid, &mut self.flood, body, traits, [x, y]), body));
            }
        }
        self.flood.clear(&self.grid);
        let mut dice = self.state.dice(Purpose::Pressure, 0);
        for (shore, body) in shores {
            self.level(shore, body, &mut dice);
        }
    }

    /// Whether a cell, or the one beneath it, is liquid that no survey has reached.
    fn needs_survey(&self, x: i32, y: i32) -> bool {
        [y, y + 1]
            .into_iter()
            .any(|y| self.is_liquid(x, y) && !self.flood.has_reached(&self.grid, x, y))
    }

    fn level(&mut self, mut shore: Shore, body: Band, dice: &mut Dice) {
        let side = self.first_side();
        let mut outlets = in_order(&mut shore.outlets, side).rev();
        for [x, y] in in_order(&mut shore.surfaces, side) {
            let cell = self.grid.get(x, y);
            let Some(material) = self.physics.material(cell).filter(|_| body.contains(cell)) else {
                continue;
            };
            let is_free =
                |&[x, y]: &[i32; 2]| self.grid.contains(x, y) && self.grid.get(x, y) < body.first;
            let Some(outlet) = outlets.find(is_free).filter(|outlet| outlet[1] > y) else { return };
            if !self.physics.table[material].instable {
                continue;
            }
            let emerging = self.push_down([x, y], outlet, body);
            self.take([x, y]);
            self.deliver(emerging.unwrap_or(material), [x, y], outlet, dice);
            self.wake_flow(outlet[0], outlet[1]);
        }
    }

    /// Oil that floats on one arm of a water-filled tube sinks there, and water rises in the other.
    ///
    /// If the outlet's liquid lies beneath another at `source`, moves their boundary down and returns it.
    fn push_down(
        &mut self,
        [x, top]: [i32; 2],
        [outlet_x, outlet_y]: [i32; 2],
        body: Band,
    ) -> Option<MaterialId> {
        let beside = [[outlet_x, outlet_y + 1], [outlet_x - 1, outlet_y], [outlet_x + 1, outlet_y]];
        let feeding = beside
            .into_iter()
            .map(|[x, y]| self.grid.get(x, y))
            .find(|&cell| body.contains(cell))?;
        let material = self.physics.material(feeding)?;
        let mut column = (top..).take_while(|&y| body.contains(self.grid.get(x, y)));
        let y = column.find(|&y| self.material_at(x, y) == Some(material))?;
        self.grid.set(x, y, self.grid.get(x, top));
        Some(material)
    }

    /// Taking from a summit under a ceiling would break a siphon, so an open surface gives instead.
    ///
    /// If none stands as high as the target, the summit gives after all: a closed tank drains.
    pub(super) fn source_under_pressure(
        &mut self,
        [x, y]: [i32; 2],
        target: [i32; 2],
        traits: Traits,
    ) -> [i32; 2] {
        let grid = &self.grid;
        if [[x, y - 1], [x - 1, y], [x + 1, y]]
            .into_iter()
            .any(|[x, y]| grid.get(x, y) < traits.weight)
        {
            return [x, y];
        }
        let (side, reservoir) = (self.first_side(), &mut self.flow.reservoir);
        let is_used_up = reservoir.surface.is_empty() && !reservoir.is_closed;
        if is_used_up || !reservoir.flood.has_reached(grid, x, y) {
            reservoir.flood.clear(grid);
            let mut shore = Shore::survey(grid, &mut reservoir.flood, traits.cells, traits, [x, y]);
            reservoir.surface = in_order(&mut shore.surfaces, side).rev().collect();
            reservoir.is_closed = reservoir.surface.is_empty();
        }
        std::iter::from_fn(|| reservoir.surface.pop_if(|cell| cell[1] <= target[1]))
            .find(|&[x, y]| traits.cells.contains(grid.get(x, y)))
            .unwrap_or([x, y])
    }
}
