//! A game's moving bodies as cells of the landscape.

use std::collections::BTreeMap;

use crate::geometry::Span;
use crate::insertion::Landing;
use crate::physics::{Cell, CellRange, SKY};
use crate::reshaping::polygon_spans;
use crate::waking::SIDES;
use crate::{Cause, Landscape, MaterialId};

/// A lump of rubble with more cells than this counts as ground.
const LARGEST_LUMP: i32 = 256;

/// For each material that a body has taken out of the grid, the cells where it was.
type Displaced = BTreeMap<MaterialId, Vec<[i32; 2]>>;

/// The material of a body would flow away, or crumble at the corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a body needs a material with a Density of 50 or more, KeepSinglePixels=1 and Instable=0")]
#[non_exhaustive]
pub struct StampError;

impl Landscape {
    /// Moves a body, which is a polygon of `material`, from the corners `from` to the corners `to`.
    ///
    /// With an empty `from` the body is new, and with an empty `to` it is taken out. It pushes
    /// aside what is liquid or unstable, and no pixel is lost: it leaves out the cells of stable
    /// ground, and those whose pixel has nowhere to go. Small lumps of rubble that it moves away
    /// from or runs into come loose.
    ///
    /// Use the material for bodies only, because whatever of it lies in `from` counts as this body.
    /// The landscape keeps no list of bodies, so a game saves their corners with its snapshots.
    ///
    /// Fails if the material would not hold together: see [`StampError`].
    pub fn stamp(
        &mut self,
        material: MaterialId,
        from: &[[i32; 2]],
        to: &[[i32; 2]],
    ) -> Result<(), StampError> {
        let body = self.physics.table.get(material);
        if !body.is_some_and(|body| body.is_solid() && !body.instable && body.keep_single_pixels) {
            return Err(StampError);
        }
        // Lets a loose pixel that the body runs over come out of it.
        self.state.rubble.insert(material);
        let [old, new] = [from, to].map(|corners| polygon_spans(corners, self.bounds()));
        let vacated = self.vacate(material, &old, &new);
        if from != to {
            let left = vacated.iter().flat_map(|&[x, y]| SIDES.map(|[dx, dy]| [x + dx, y + dy]));
            self.loosen_lumps(material, left.chain(new.iter().flat_map(|span| span.cells())));
        }
        let mut displaced = self.occupy(material, &new);
        self.lift_load(material, &vacated, &mut displaced);
        self.close_wake(&vacated, &mut displaced);
        self.push_aside(displaced);
        for [x, y] in vacated {
            self.wake_around(x, y);
        }
        Ok(())
    }

    /// Uncovers the body's cells that are in `old` and not in `new`, and returns them.
    fn vacate(&mut self, body: MaterialId, old: &[Span], new: &[Span]) -> Vec<[i32; 2]> {
        let is_kept = |x, y| {
            let span = new.get(new.partition_point(|span| (span.y, span.right) < (y, x)));
            span.is_some_and(|span| span.y == y && span.covers(x))
        };
        let cells = old.iter().flat_map(|span| span.cells());
        let vacated: Vec<_> = cells
            .filter(|&[x, y]| self.material_at(x, y) == Some(body) && !is_kept(x, y))
            .collect();
        for &[x, y] in &vacated {
            self.replace(x, y, self.grid.background(x, y), Cause::Drawn);
        }
        vacated
    }

    /// Lets the lumps at some cells fall. Debris that has landed on a body would hang in the air.
    fn loosen_lumps(&mut self, body: MaterialId, cells: impl Iterator<Item = [i32; 2]>) {
        let stable = self.physics.table.ids().map(|id| self.physics.properties(id));
        let ground = stable.filter(|it| it.is_stable_solid && it.material != body);
        let ground = Vec::from_iter(ground.map(|properties| properties.cells));
        for [x, y] in cells {
            let is_rubble = |id| id != body && self.state.rubble.contains(&id);
            if self.material_at(x, y).is_some_and(is_rubble) && self.grid.contains(x, y) {
                for [x, y] in self.lump_at([x, y], &ground).into_iter().flat_map(Span::cells) {
                    if let Some(material) = self.uncover(x, y) {
                        self.loosen(material, x, y);
                    }
                    self.wake_flow(x, y - 1);
                }
            }
        }
    }

    /// The ground that hangs together with a cell; nothing if that is large or touches a border.
    fn lump_at(&mut self, [x, y]: [i32; 2], ground: &[CellRange]) -> Vec<Span> {
        let (grid, flood, mut size, mut next) = (&self.grid, &mut self.flood, 0, 0);
        flood.reach(grid, ground, Span::cell(x, y));
        while let Some(&span) = flood.spans().get(next) {
            size += span.right - span.left + 1;
            let is_inside = grid.contains(span.left - 1, span.y - 1)
                && grid.contains(span.right + 1, span.y + 1);
            if size > LARGEST_LUMP || !is_inside {
                flood.clear(grid);
                break;
            }
            flood.spread(grid, ground, span);
            next += 1;
        }
        let lump = flood.spans().to_vec();
        flood.clear(grid);
        lump
    }

    /// Writes the body over all but stable ground, as far as there is room.
    fn occupy(&mut self, body: MaterialId, spans: &[Span]) -> Displaced {
        let cells = spans.iter().flat_map(|span| span.cells());
        let mut wanted: Vec<_> = cells.filter(|&[x, y]| !self.is_stable_at(x, y)).collect();
        wanted.truncate(self.room_for(body, &wanted));
        let (cell, mut displaced) = (self.physics.properties(body).default_cell, Displaced::new());
        for [x, y] in wanted {
            let old = self.grid.get(x, y);
            // The wall of a tunnel shows again when the body has passed.
            if old != SKY && !self.is_matter(old) {
                self.grid.set_background(x, y, old);
            }
            self.state.ledger.make(body, Cause::Drawn);
            self.cover([x, y], cell, &mut displaced);
        }
        displaced
    }

    /// How many of some cells a body may take. In a sealed cave, its loose pixels need room too.
    fn room_for(&mut self, body: MaterialId, cells: &[[i32; 2]]) -> usize {
        let (physics, enough) = (&self.physics, cells.len() + self.loose_total() as usize);
        let porous = physics.table.iter().filter(|&(id, material)| material.instable || id == body);
        let mut passable = Vec::from_iter(porous.map(|(id, _)| physics.properties(id).cells));
        passable.push(CellRange { first: SKY, last: physics.classes.solid - 1 });
        let (grid, cave, passable) = (&self.grid, &mut self.flood, passable.as_slice());
        cells.iter().for_each(|&[x, y]| cave.reach(grid, passable, Span::cell(x, y)));
        let (mut free, mut next) = (0, 0);
        while free < enough
            && let Some(&span) = cave.spans().get(next)
        {
            next += 1;
            if !grid.contains(span.left, span.y) {
                free = enough;
                break;
            }
            let runs = grid.lighter_runs(span, physics.classes.dense);
            free += runs.map(|run| (run.right - run.left + 1) as usize).sum::<usize>();
            cave.spread(grid, passable, span);
        }
        if free < enough {
            let loose = self.state.loose.pixels().map(|pixel| pixel.cell());
            free =
                free.saturating_sub(loose.filter(|&[x, y]| cave.has_reached(grid, x, y)).count());
        }
        cave.clear(grid);
        free
    }

    /// Puts the sand that a rising body has run into on top of its own column, so that a heap keeps its shape.
    fn lift_load(&mut self, body: MaterialId, vacated: &[[i32; 2]], displaced: &mut Displaced) {
        let lowest_vacated = BTreeMap::from_iter(vacated.iter().map(|&[x, y]| (x, y)));
        let solids = displaced.keys().filter(|&&id| self.physics.table[id].is_solid());
        for material in Vec::from_iter(solids.copied()) {
            for [x, y] in displaced.remove(&material).unwrap_or_default() {
                let is_load = |&y: &i32| {
                    self.material_at(x, y) == Some(body)
                        || self.is_solid(x, y) && !self.is_stable_at(x, y)
                };
                let is_rising = lowest_vacated.get(&x).is_some_and(|&lowest| lowest > y);
                match (0..y).rev().take_while(|_| is_rising).find(|y| !is_load(y)) {
                    Some(top) if !self.is_solid(x, top) => {
                        let cell = self.physics.properties(material).default_cell;
                        self.cover([x, top], cell, displaced);
                        self.wake_flow(x, top);
                    }
                    _ => displaced.entry(material).or_default().push([x, y]),
                }
            }
        }
    }

    /// Puts liquid from in front of the body behind it, as far as the same liquid would flow in there.
    fn close_wake(&mut self, vacated: &[[i32; 2]], displaced: &mut Displaced) {
        // A second pass backwards fills the rows whose liquid lies on the right.
        for &[x, y] in vacated.iter().chain(vacated.iter().rev()) {
            let beside_or_above = SIDES.iter().filter(|[_, down]| *down <= 0);
            let mut neighbours = beside_or_above.map(|[dx, dy]| self.grid.get(x + dx, y + dy));
            if !self.is_matter(self.grid.get(x, y))
                && let Some(cell) = neighbours.find(|&cell| self.physics.is_liquid(cell))
                && let Some(liquid) = self.physics.material(cell)
                && displaced.get_mut(&liquid).and_then(Vec::pop).is_some()
            {
                self.cover([x, y], cell, displaced);
            }
        }
    }

    /// Inserts each pixel where it was. One that is sealed in gets its cell back from the body.
    fn push_aside(&mut self, displaced: Displaced) {
        let mut sealed_in = Vec::new();
        self.searches.forget(&self.grid);
        for (material, cells) in displaced {
            for [x, y] in cells {
                let pixel = self.state.new_pixel(material, x, y, [0, 0]);
                match self.try_settle(pixel) {
                    Landing::At([x, y]) => self.wake_flow(x, y),
                    Landing::Elsewhere => {}
                    Landing::SealedIn => sealed_in.push((material, [x, y])),
                }
            }
        }
        for (material, [x, y]) in sealed_in {
            let covered = self.grid.set(x, y, self.physics.properties(material).default_cell);
            self.state.ledger.remove(self.physics.material(covered), Cause::Drawn);
        }
    }

    /// Writes a cell that is booked already. Matter that was there stays on the ledger, as displaced.
    fn cover(&mut self, [x, y]: [i32; 2], cell: Cell, displaced: &mut Displaced) {
        let old = self.grid.set(x, y, cell);
        match self.physics.material(old) {
            Some(id) if self.is_matter(old) => displaced.entry(id).or_default().push([x, y]),
            background => self.state.ledger.remove(background, Cause::Background),
        }
    }

    fn is_stable_at(&self, x: i32, y: i32) -> bool {
        self.material_at(x, y).is_some_and(|id| self.physics.properties(id).is_stable_solid)
    }

    fn is_matter(&self, cell: Cell) -> bool {
        cell >= self.physics.classes.dense
    }
}
