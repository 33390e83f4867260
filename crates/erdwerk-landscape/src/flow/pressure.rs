//! Communicating vessels and siphons, under [`Rules::pressure`](crate::Rules).
//!
//! Pressure passes through rows of liquid that are held at both ends. A row with a free end is at
//! the pressure of the air, and none passes between two such rows: not down a falling stream, and
//! not along a spreading wave. Pixels move from a body's highest open surface to the lowest free
//! cell that it touches. Each such move lowers a pixel, so a body must come to rest.

use erdwerk_random::Rng;

use crate::geometry::Span;
use crate::grid::{Flood, Grid};
use crate::physics::{CellRange, Properties};
use crate::random::Purpose;
use crate::{Landscape, MaterialId};

const FRAMES_A_LEVELLING: u64 = 2;

/// Where a body meets something lighter.
#[derive(Clone, Default)]
struct Boundary {
    /// Cells of the body with something lighter above them.
    surfaces: Vec<Span>,
    /// Lighter cells beside the body.
    outlets: Vec<Span>,
}

impl Boundary {
    /// Walks the part of a body that shares its pressure with one cell and has not been reached before.
    fn survey(
        grid: &Grid,
        flood: &mut Flood,
        body: CellRange,
        properties: Properties,
        [x, y]: [i32; 2],
    ) -> Self {
        let (mut boundary, start) = (Self::default(), flood.spans().len());
        flood.reach(grid, body, Span::cell(x, y));
        let free_ends = |span: Span| {
            let ends =
                [span.left - 1, span.right + 1].into_iter().map(move |x| Span::cell(x, span.y));
            ends.filter(|end| grid.get(end.left, end.y) < properties.weight)
        };
        let is_held = |span: Span| free_ends(span).next().is_none();
        let mut next = start;
        while let Some(&span) = flood.spans().get(next) {
            next += 1;
            for above in grid.lighter_runs(span.shifted(-1), properties.weight) {
                boundary.surfaces.push(above.shifted(1));
                boundary.outlets.push(above);
            }
            boundary.outlets.extend(free_ends(span));
            for rows in [-1, 1] {
                flood.reach_if(grid, body, span.shifted(rows), |next| {
                    is_held(span) || is_held(next)
                });
            }
        }
        boundary
    }
}

/// The cells of some spans, by row from the top, and within a row from `first_side`.
fn in_order(spans: &mut [Span], first_side: i32) -> impl DoubleEndedIterator<Item = [i32; 2]> {
    spans.sort_unstable_by_key(|span| (span.y, -first_side * span.left));
    spans.iter().flat_map(move |span| span.cells_from(first_side))
}

/// The open cells on top of a body, the highest last.
pub(super) type Surface = Vec<[i32; 2]>;

impl Landscape {
    /// Notes that the body at a cell may be out of level, if it is a liquid under pressure.
    #[inline]
    pub(crate) fn mark_for_levelling(&mut self, x: i32, y: i32) {
        if self.state.rules.pressure && self.is_liquid(x, y) {
            self.state.to_level.push([x, y]);
        }
    }

    /// Lets each body that was disturbed lose a layer where it stands highest.
    pub(crate) fn level_bodies(&mut self) {
        if self.state.to_level.is_empty() || !self.state.ends_period(FRAMES_A_LEVELLING) {
            return;
        }
        let to_level = std::mem::take(&mut self.state.to_level);
        let mut boundaries = Vec::new();
        for [x, y] in to_level.into_iter().filter(|_| self.state.rules.pressure) {
            let Some(material) = self.material_at(x, y) else { continue };
            let properties = self.physics.properties(material);
            if properties.is_liquid
                && self.physics.table[material].instable
                && !self.flood.has_reached(&self.grid, x, y)
            {
                let body = self.physics.equally_dense(properties);
                boundaries.push((
                    Boundary::survey(&self.grid, &mut self.flood, body, properties, [x, y]),
                    body,
                ));
            }
        }
        self.flood.clear(&self.grid);
        let mut rng = self.state.rng(Purpose::Pressure, 0);
        for (boundary, body) in boundaries {
            self.level(boundary, body, &mut rng);
        }
    }

    fn level(&mut self, mut boundary: Boundary, body: CellRange, rng: &mut Rng) {
        let side = self.first_side();
        let mut outlets = in_order(&mut boundary.outlets, side).rev();
        for [x, y] in in_order(&mut boundary.surfaces, side).take(self.turns() as usize) {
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
            self.place(
                self.physics.properties(emerging.unwrap_or(material)),
                outlet[0],
                outlet[1],
                rng,
            );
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
        body: CellRange,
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

    /// Whether a cell has something lighter above or beside it.
    #[inline(always)]
    pub(super) fn is_open(&self, [x, y]: [i32; 2], properties: Properties) -> bool {
        let lightest =
            self.grid.get(x, y - 1).min(self.grid.get(x - 1, y)).min(self.grid.get(x + 1, y));
        lightest < properties.weight
    }

    /// Taking from a summit under a ceiling would break a siphon, so an open surface gives instead.
    ///
    /// If none stands as high as the target, the summit gives after all: a closed tank drains.
    #[inline(never)]
    pub(super) fn source_under_pressure(
        &mut self,
        [x, y]: [i32; 2],
        summit: [i32; 2],
        target: [i32; 2],
        properties: Properties,
    ) -> [i32; 2] {
        let (grid, side, body) = (&self.grid, self.first_side(), properties.cells);
        let own_top = || {
            let top = grid.top_of_run(x, y, body);
            (grid.get(x, top - 1) < properties.weight).then_some([x, top])
        };
        let walk = |flood: &mut Flood| {
            let mut boundary = Boundary::survey(grid, flood, body, properties, summit);
            in_order(&mut boundary.surfaces, side).rev().collect()
        };
        let highest = |surface: &mut Surface| {
            std::iter::from_fn(|| surface.pop_if(|cell| cell[1] <= target[1]))
                .find(|&[x, y]| body.contains(grid.get(x, y)))
        };
        self.flow
            .surfaces
            .draw(grid, body, summit, walk, highest)
            .or_else(own_top)
            .unwrap_or(summit)
    }
}
