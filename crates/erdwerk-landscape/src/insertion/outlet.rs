//! Where a pixel gets out when it is inserted into something as heavy as itself.
//!
//! It tries three ways, each dearer and rarer than the last:
//!
//! 1. straight up through the liquid that it is in or near;
//! 2. any way through that liquid, so that sand which sinks in a lake raises the lake;
//! 3. any way through liquids, unstable solids and rubble.
//!
//! For a solid pixel, all solids take the place of the liquid.

use super::search::{NEARBY_SPANS, Search};
use crate::geometry::Span;
use crate::grid::{CellSet, Flood, Grid};
use crate::physics::{Cell, CellRange, Properties, WALL};
use crate::{Landscape, Revision};

/// How far a pixel inside something solid looks for a cell to start from.
const SEEPAGE: i32 = 8;

/// A lighter cell that a pixel gets out to.
pub(super) struct Outlet {
    pub cell: [i32; 2],
    /// The usual way out was barred, so this is just some free cell.
    pub was_blocked: bool,
}

/// What earlier searches found, so that a lake is not walked again for each pixel.
#[derive(Clone, Default)]
pub(crate) struct OutletCache {
    /// The spans from which `exit` was reached.
    drained: Flood,
    /// The end of the last long search, and the weight of its pixel.
    exit: Option<([i32; 2], Cell)>,
    /// Exits steer pixels, so they are kept within a step only, and need not be saved.
    is_remembering: bool,
    /// The last body that had no way out.
    sealed: Flood,
    /// When that was so, and for which weight.
    sealed_for: Option<(Revision, Cell)>,
}

impl OutletCache {
    /// Forgets all, and says whether exits are remembered from now on.
    pub(crate) fn reset(&mut self, is_remembering: bool) {
        (self.exit, self.sealed_for, self.is_remembering) = (None, None, is_remembering);
    }

    pub(crate) fn forget(&mut self) {
        self.reset(self.is_remembering);
    }
}

/// The nearest cell that `is_wanted`, a short way around `[x, y]`.
#[inline(never)]
fn seep(
    grid: &Grid,
    [x, y]: [i32; 2],
    side: i32,
    is_wanted: impl Fn(Cell) -> bool,
) -> Option<[i32; 2]> {
    let ring = |distance: i32| {
        (-distance..distance + 1).flat_map(move |down| {
            let across = side * (distance - down.abs());
            [[x + across, y + down], [x - across, y + down]]
        })
    };
    (0..SEEPAGE + 1).flat_map(ring).find(|&[x, y]| is_wanted(grid.get(x, y)))
}

/// Goes straight up, and steps aside into the first lighter cell. `None` under a ceiling.
fn climb_out(grid: &Grid, [x, start]: [i32; 2], body: CellRange, side: i32) -> Option<[i32; 2]> {
    for (y, [left, middle, right]) in (-1..start).rev().zip(grid.triples_above(x, start)) {
        if left.min(middle).min(right) < body.first {
            let is_lighter = |&x: &i32| grid.get(x, y) < body.first;
            return [x, x + side, x - side].into_iter().find(is_lighter).map(|x| [x, y]);
        }
        if middle > body.last {
            break;
        }
    }
    None
}

impl Landscape {
    /// Where a pixel inserted at `start` goes on from; `None` if it is sealed in. `side` wins ties.
    #[inline]
    pub(super) fn find_outlet(
        &mut self,
        start: [i32; 2],
        properties: Properties,
        side: i32,
    ) -> Option<Outlet> {
        let body = self.body_of(properties);
        let is_open = |cell| cell <= body.last;
        let open = match is_open(self.grid.get(start[0], start[1])) {
            true => Some(start),
            false => seep(&self.grid, start, side, is_open),
        };
        let usual = match open {
            Some([x, y]) if self.grid.get(x, y) < body.first => open,
            Some(open) if self.state.rules.push_pull => self.push_out(open, properties, side),
            Some(open) => climb_out(&self.grid, open, body, side),
            None => None,
        };
        let cell = usual
            .or_else(|| self.find_free_cell(start, open.unwrap_or(start), properties, side))?;
        Some(Outlet { cell, was_blocked: usual.is_none() })
    }

    /// What a pixel counts as its own body: all solids for a solid, and liquids for all else.
    fn body_of(&self, properties: Properties) -> CellRange {
        let solid = self.physics.classes.solid;
        let end = if properties.class_weight < solid { solid } else { WALL };
        CellRange { first: properties.class_weight, last: (end - 1).max(properties.class_weight) }
    }

    /// A row costs `MaxSlide` columns, and what is unstable prefers to go down.
    #[inline(never)]
    fn push_out(
        &mut self,
        origin: [i32; 2],
        properties: Properties,
        side: i32,
    ) -> Option<[i32; 2]> {
        let favours_low = self.physics.table[properties.material].instable;
        let cost = |[across, down]: [i32; 2]| {
            i64::from(across)
                + i64::from(if favours_low { -down } else { down.abs() })
                    * i64::from(properties.slide)
        };
        let body = self.body_of(properties);
        let found =
            Search::new(&self.grid, &mut self.flood, body, body.first, origin, side).cheapest(cost);
        self.flood.clear(&self.grid);
        found
    }

    /// A free cell for a pixel at `start`, whose own body is sought at `open`.
    #[inline(never)]
    pub(super) fn find_free_cell(
        &mut self,
        start: [i32; 2],
        open: [i32; 2],
        properties: Properties,
        side: i32,
    ) -> Option<[i32; 2]> {
        let body = self.body_of(properties);
        let now = Some((self.grid.tiles.revision(), body.first));
        let is_sealed = |[x, y]: [i32; 2]| self.outlets.sealed.has_reached(&self.grid, x, y);
        if self.outlets.sealed_for == now && is_sealed(start) && is_sealed(open) {
            return None;
        }
        self.search_own_body(open, body, side).or_else(|| {
            let found = self.search_porous(start, open, body, side);
            self.outlets.sealed_for = now.filter(|_| found.is_none());
            found
        })
    }

    fn search_own_body(
        &mut self,
        origin: [i32; 2],
        body: CellRange,
        side: i32,
    ) -> Option<[i32; 2]> {
        let (grid, cache) = (&self.grid, &mut self.outlets);
        // Earlier pixels have filled the exit, so this one goes on upwards from there.
        let known =
            cache.exit.filter(|&(_, weight)| weight == body.first).and_then(|([x, y], _)| {
                let exit = if grid.get(x, y) < body.first {
                    Some([x, y])
                } else {
                    climb_out(grid, [x, y], body, side)
                };
                exit.filter(|&[x, y]| grid.contains(x, y))
            });
        let found = Search::new(grid, &mut self.flood, body, body.first, origin, side)
            .nearby_or_above(|[x, y]| known.filter(|_| cache.drained.has_reached(grid, x, y)));
        let was_far = self.flood.spans().len() > NEARBY_SPANS;
        if let Some(exit) = found.filter(|_| cache.is_remembering && (was_far || found == known)) {
            if found != known {
                cache.drained.clear(grid);
            }
            cache.drained.join(grid, &self.flood);
            cache.exit = Some((exit, body.first));
        }
        self.flood.clear(grid);
        found
    }

    /// Leaves what it has walked in the cache's `sealed`.
    fn search_porous(
        &mut self,
        start: [i32; 2],
        open: [i32; 2],
        body: CellRange,
        side: i32,
    ) -> Option<[i32; 2]> {
        let solids = self.physics.table.iter().filter(|(id, material)| {
            material.is_solid() && (material.instable || self.state.rubble.contains(id))
        });
        let porous: Vec<_> =
            solids.map(|(id, _)| self.physics.properties(id).cells).chain([body]).collect();
        let (grid, flood, porous) = (&self.grid, &mut self.outlets.sealed, porous.as_slice());
        let origin = seep(grid, start, side, |cell| porous.has(cell)).unwrap_or(open);
        flood.clear(grid);
        flood.reach(grid, porous, Span::cell(open[0], open[1]));
        Search::new(grid, flood, porous, body.first, origin, side).nearby_or_above(|_| None)
    }
}
