//! Paints a tree of overlays. Each overlay is asked about a whole batch of cells at once.

use std::collections::BTreeMap;
use std::rc::Rc;

use erdwerk_script::{NativeError, Session, Source, Value};
use erdwerk_source::Diagnostic;

use super::SCRIPT_PREFIX;
use super::tree::{Join, Overlay, Shape};
use crate::codes::BAD_OVERLAY;
use crate::context::Context;
use crate::grid::Grid;

/// Small enough to stay in the processor's cache.
const BATCH: usize = 2048;

type Place = [i32; 2];
type Outcome<T> = Result<T, Diagnostic>;

struct Renderer<'a, 's, 'w> {
    overlays: &'a [Overlay],
    source: &'a Source,
    session: &'a mut Session<'s, Context<'w>>,
    grid: Grid,
    /// For each overlay with a border in it: the cells that its chain covers. `None` while they are worked out.
    outlines: BTreeMap<usize, Option<Rc<[bool]>>>,
}

pub(super) fn render(
    overlays: &[Overlay],
    map: usize,
    source: &Source,
    session: &mut Session<Context>,
) -> Outcome<Grid> {
    let grid = session.parts().0.new_grid(overlays[map].placed.size, [0, 0]);
    let grid = grid.map_err(|refusal| refusal.report(source.path()))?;
    let mut renderer = Renderer { overlays, source, session, grid, outlines: BTreeMap::new() };
    renderer.everywhere(&[map], true)?;
    Ok(renderer.grid)
}

impl Renderer<'_, '_, '_> {
    fn everywhere(&mut self, chain: &[usize], paints: bool) -> Outcome<Vec<bool>> {
        let (mut cells, mut covered) = (self.grid.bounds().cells(), Vec::new());
        while covered.len() < self.grid.cells.len() {
            let batch: Vec<_> = cells.by_ref().take(BATCH).collect();
            covered.extend(self.siblings(chain, &batch, paints)?);
        }
        Ok(covered)
    }

    /// For each cell, whether any of the chains that these overlays form covers it.
    ///
    /// Only the last overlay of a chain paints. Its children follow where the chain covers the cell,
    /// but those of a group follow everywhere, and add their shapes to it.
    fn siblings(
        &mut self,
        siblings: &[usize],
        cells: &[Place],
        paints: bool,
    ) -> Outcome<Vec<bool>> {
        let (mut any, mut so_far, mut join) =
            (vec![false; cells.len()], vec![false; cells.len()], None);
        for &at in siblings.iter().filter(|_| !cells.is_empty()) {
            let overlay = &self.overlays[at];
            self.spend(at, cells.len(), 1)?;
            self.combine(at, join, cells, &mut so_far)?;
            join = overlay.join;
            let paints = paints && join.is_none();
            let covered: Vec<_> = cells
                .iter()
                .zip(&so_far)
                .filter(|&(_, &is)| is && paints)
                .map(|(&cell, _)| cell)
                .collect();
            for &[x, y] in covered.iter().filter(|_| !overlay.fields.is_mask) {
                self.grid.cell_mut(x, y).into_iter().for_each(|cell| *cell = overlay.placed.paint);
            }
            if overlay.fields.is_group {
                add(&mut so_far, &self.siblings(&overlay.children, cells, paints)?);
            } else {
                self.siblings(&overlay.children, &covered, true)?;
            }
            if join.is_none() {
                add(&mut any, &so_far);
            }
        }
        Ok(any)
    }

    /// Joins an overlay's own shape to what its chain covers so far. It is asked only where that can matter.
    fn combine(
        &mut self,
        at: usize,
        join: Option<Join>,
        cells: &[Place],
        so_far: &mut [bool],
    ) -> Outcome<()> {
        let overlay = &self.overlays[at];
        let (fields, bounds) = (&overlay.fields, overlay.placed.bounds());
        let (mut asked, mut places) = (Vec::new(), Vec::new());
        for (index, (&[x, y], is_covered)) in cells.iter().zip(so_far.iter_mut()).enumerate() {
            let matters = match join {
                Some(Join::And) => *is_covered,
                Some(Join::Or) => !*is_covered,
                _ => true,
            };
            *is_covered &= matches!(join, Some(Join::Or | Join::Xor));
            if matters && (fields.has_loose_bounds || bounds.contains(x, y)) {
                asked.push(index);
                places.push([x, y]);
            }
        }
        self.spend(at, places.len(), overlay.cost())?;
        if overlay.needs_coordinates() {
            overlay.transform(&mut places);
        }
        let outline = (fields.shape == Shape::Border && !places.is_empty())
            .then(|| self.outline(at, places.len()));
        let outline = outline.transpose()?.flatten();
        let script = (fields.shape == Shape::Script).then(|| self.script(overlay)).flatten();
        for (index, place) in asked.into_iter().zip(places) {
            let is_in_shape = match (&outline, script) {
                _ if fields.has_loose_bounds && !overlay.is_within_loose_bounds(place) => false,
                (Some(outline), _) => self.is_near_gap(overlay, outline, place),
                (_, Some([function, this])) => {
                    let [a, b] = fields.parameters.map(|length| length.of(100));
                    self.session
                        .call(function, this, &[place[0], place[1], a, b].map(Value::from))?
                        .is_true()
                }
                _ => overlay.covers(place),
            };
            // What a join by `&` or `|` asks about is false so far, so this serves all three.
            so_far[index] ^= is_in_shape != fields.is_inverted;
        }
        Ok(())
    }

    /// The scenario's function for this overlay, and the scenario.
    fn script(&mut self, overlay: &Overlay) -> Option<[Value; 2]> {
        let scenario = self.session.scenario_script()?;
        Some([
            self.session.function(scenario, &format!("{SCRIPT_PREFIX}{}", overlay.name))?,
            scenario,
        ])
    }

    /// The cells that the chain of a border's parent covers. A map has no parent.
    fn outline(&mut self, border: usize, asked: usize) -> Outcome<Option<Rc<[bool]>>> {
        let Overlay { parent: Some(parent), span, .. } = &self.overlays[border] else {
            return Ok(None);
        };
        let sight = sight(&self.overlays[border])
            .map(|far| far.clamp(0, self.grid.width.max(self.grid.height)) as u64);
        self.spend(border, asked, sight[0] + sight[1])?;
        if !self.outlines.contains_key(parent) {
            self.outlines.insert(*parent, None);
            let room = self.session.parts().0.reserve(self.grid.cells.len() as u64 / 2);
            room.map_err(|refusal| self.located(border, refusal))?;
            let overlays = self.overlays;
            let siblings = overlays[*parent]
                .parent
                .map_or(std::slice::from_ref(parent), |above| &overlays[above].children);
            let chain = siblings
                .split_inclusive(|&at| overlays[at].join.is_none())
                .find(|chain| chain.contains(parent));
            let covered = self.everywhere(chain.unwrap_or_default(), false)?;
            self.outlines.insert(*parent, Some(covered.into()));
        }
        let circular = || {
            let problem = self.source.problem(
                &BAD_OVERLAY,
                span.clone(),
                "this border is a part of the group that it outlines",
            );
            problem.remedy("take it out of the group, or take `grp` away")
        };
        self.outlines[parent].clone().ok_or_else(circular).map(Some)
    }

    /// Whether a cell of the map that the outline leaves free lies within `a` to either side, or `b` up or down.
    fn is_near_gap(&self, border: &Overlay, outline: &[bool], place: Place) -> bool {
        let ([x, y], [across, down]) =
            ([0, 1].map(|axis| place[axis] / border.fields.zoom[axis]), sight(border));
        let around = |middle: i32, far: i32, side: i32| {
            middle.saturating_sub(far).max(0)..=middle.saturating_add(far).min(side - 1)
        };
        let is_gap = |x, y| self.grid.position(x, y).is_some_and(|at| !outline[at]);
        around(x, across, self.grid.width).any(|x| is_gap(x, y))
            || around(y, down, self.grid.height).any(|y| is_gap(x, y))
    }

    fn spend(&mut self, overlay: usize, cells: usize, cost: u64) -> Outcome<()> {
        self.session
            .parts()
            .0
            .spend(cells as u64, cost)
            .map_err(|refusal| self.located(overlay, refusal))
    }

    fn located(&self, overlay: usize, refusal: NativeError) -> Diagnostic {
        refusal
            .report(self.source.path())
            .at(self.source.text(), self.overlays[overlay].span.clone())
    }
}

fn sight(border: &Overlay) -> [i32; 2] {
    [0, 1].map(|axis| border.fields.parameters[axis].of(border.placed.size[axis]))
}

fn add(covered: &mut [bool], more: &[bool]) {
    covered.iter_mut().zip(more).for_each(|(is_covered, is_too)| *is_covered |= is_too);
}
