//! What lies around the bodies that were walked last. The next pixels mostly ask about the same ones.

use super::{Flood, Grid};
use crate::physics::CellRange;

const KEPT: usize = 8;

#[derive(Default)]
struct Survey<T> {
    body: CellRange,
    flood: Flood,
    found: T,
    /// Whether a cell has been given out since, which may have made others.
    is_drawn_on: bool,
    /// The lowest makes way. It grows with the body's size and with time, so puddles evict a lake only slowly.
    priority: usize,
}

/// Results depend on what it holds, so it must be [forgotten](Self::forget) within each step.
#[derive(Default)]
pub(crate) struct Surveys<T> {
    kept: [Survey<T>; KEPT],
    /// How many spans were walked in all, and in the largest survey.
    walked: usize,
    largest: usize,
}

impl<T> Surveys<T> {
    pub(crate) fn forget(&mut self, grid: &Grid) {
        if std::mem::take(&mut self.walked) > 0 {
            self.largest = 0;
            for survey in &mut self.kept {
                survey.flood.clear(grid);
                survey.priority = 0;
            }
        }
    }

    /// How many spans were walked beyond the largest survey, which no limit should forbid.
    #[inline(always)]
    pub(crate) fn effort(&self) -> usize {
        self.walked - self.largest
    }

    /// Lets `pick` take a cell from what `walk` finds around the body at `[x, y]`. It walks only if it must.
    pub(crate) fn draw(
        &mut self,
        grid: &Grid,
        body: CellRange,
        [x, y]: [i32; 2],
        walk: impl FnOnce(&mut Flood) -> T,
        mut pick: impl FnMut(&mut T) -> Option<[i32; 2]>,
    ) -> Option<[i32; 2]> {
        let is_known = |it: &Survey<T>| it.body == body && it.flood.has_reached(grid, x, y);
        let lowest = self.kept.iter().map(|survey| survey.priority).min()?;
        let survey = self.kept.iter_mut().min_by_key(|it| (!is_known(it), it.priority))?;
        let mut cell = if is_known(survey) { pick(&mut survey.found) } else { None };
        if cell.is_none() && (survey.is_drawn_on || !is_known(survey)) {
            survey.flood.clear(grid);
            (survey.body, survey.found) = (body, walk(&mut survey.flood));
            self.walked += survey.flood.spans().len();
            self.largest = self.largest.max(survey.flood.spans().len());
            cell = pick(&mut survey.found);
        }
        survey.is_drawn_on = cell.is_some();
        survey.priority = lowest + survey.flood.spans().len();
        cell
    }
}
