//! Where a pixel gets out when it is inserted into something as heavy as itself.
//!
//! It tries three ways, each dearer and rarer than the last:
//!
//! 1. straight up through the liquid that it is in or near;
//! 2. any way through that liquid, so that sand which sinks in a lake raises the lake;
//! 3. any way through liquids, unstable solids and rubble.
//!
//! For a solid pixel, all solids take the place of the liquid.

use super::room::Medium;
use crate::Landscape;
use crate::grid::{Grid, WordMasks};
use crate::physics::{CellRange, Properties, WALL};

/// How far a pixel inside something solid looks for a cell to start from.
const SEEPAGE: i32 = 8;

/// A lighter cell that a pixel gets out to.
pub(super) struct Outlet {
    pub cell: [i32; 2],
    /// The usual way out was barred, so this is just some free cell.
    pub was_blocked: bool,
}

/// The nearest cell a short way around `[x, y]` whose bit `wanted` sets, given a word and a row.
#[inline(always)]
fn seep(
    grid: &Grid,
    [x, y]: [i32; 2],
    side: i32,
    wanted: impl Fn(usize, i32) -> u64,
) -> Option<[i32; 2]> {
    let x = x.clamp(-1, grid.width);
    let ((word, lane), mut best, mut within) = (grid.locate(x), None, SEEPAGE);
    // Rows take turns above and beneath.
    for down in (1..).map(|turn| if turn % 2 == 0 { -turn / 2 } else { turn / 2_i32 }) {
        if down.abs() > within {
            break;
        }
        let look = |word| WordMasks { goal: wanted(word, y + down), obstacle: 0 };
        let column = match look(word).goal >> lane & 1 {
            0 => grid.nearest(x, within - down.abs(), side, look),
            _ => Some(x),
        };
        if let Some(column) = column {
            (best, within) = (Some([column, y + down]), (column - x).abs() + down.abs() - 1);
        }
    }
    best
}

/// Goes straight up, and steps aside into the first lighter cell. `None` under a ceiling.
#[inline(always)]
pub(super) fn climb_out(
    grid: &Grid,
    [x, start]: [i32; 2],
    body: CellRange,
    side: i32,
) -> Option<[i32; 2]> {
    let mut y = grid.contains(x, start).then_some(start - 1)?;
    loop {
        let [middle, first, second] =
            [grid.get(x, y), grid.get(x + side, y), grid.get(x - side, y)];
        if middle.min(first).min(second) < body.first {
            let aside = if first < body.first { side } else { -side };
            return Some([if middle < body.first { x } else { x + aside }, y]);
        } else if middle > body.last || y < 0 {
            return None;
        }
        y = grid.unchanged_up_to([x - 1, x, x + 1], y) - 1;
    }
}

impl Landscape {
    /// Where a pixel inserted at `start` goes on from; `None` if it is sealed in. `side` wins ties.
    #[inline(always)]
    pub(super) fn find_outlet(
        &mut self,
        start: [i32; 2],
        properties: Properties,
        side: i32,
    ) -> Option<Outlet> {
        let body = self.body_of(properties);
        let open = match self.grid.get(start[0], start[1]) <= body.last {
            true => Some(start),
            false => seep(&self.grid, start, side, |word, y| {
                !self.grid.row(y).heavy(word, body.last + 1)
            }),
        };
        let usual = match open {
            Some([x, y]) if self.grid.get(x, y) < body.first => open,
            Some(open) if self.state.rules.push_pull && !self.searches.rims.is_spent() => {
                self.push_out(open, properties, side)
            }
            Some(open) => climb_out(&self.grid, open, body, side),
            None => None,
        };
        let cell = usual
            .or_else(|| self.find_free_cell(start, open.unwrap_or(start), properties, side))?;
        Some(Outlet { cell, was_blocked: usual.is_none() })
    }

    /// What a pixel counts as its own body: all solids for a solid, and liquids for all else.
    #[inline(always)]
    pub(super) fn body_of(&self, properties: Properties) -> CellRange {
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
        self.searches.rims.cheapest(&self.grid, body, origin, side, cost)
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
        let (grid, body) = (&self.grid, self.body_of(properties));
        let own = Medium { weight: body.first, end: body.last.saturating_add(1), porous: &[] };
        if let Some(cell) = self.searches.find(grid, own, open, side) {
            return Some(cell);
        }
        let rubble = self.state.rubble.iter().map(|&id| self.physics.properties(id));
        let rubble = rubble.filter(|rubble| rubble.is_stable_solid).map(|rubble| rubble.cells);
        let porous: Vec<_> = self.physics.unstable_solids.iter().copied().chain(rubble).collect();
        let medium = Medium { porous: &porous, ..own };
        let origin = seep(grid, start, side, |word, y| medium.passable(grid, word, y));
        origin
            .into_iter()
            .chain([open])
            .find_map(|origin| self.searches.find(grid, medium, origin, side))
    }
}
