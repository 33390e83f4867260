//! Writing to the landscape on several threads.
//!
//! A busy landscape is cut into upright *strips*. Each is a [`Landscape`] of its own that is lent
//! some stacks of the grid, so it runs the same code as the whole, and cannot touch another's
//! cells. It sets aside the work that would lead beyond its ends, raise an event or call a script,
//! and the whole landscape does that afterwards, strip by strip from the left.
//!
//! Where the cuts lie depends on the landscape alone, so the number of threads changes no result.

use crate::Landscape;
use crate::grid::Grid;
use crate::loose::Arrival;

/// With less work than this, in pixels or cells, a strip does not repay the waking of a thread.
const MIN_WORK: usize = 1500;
const MAX_STRIPS: usize = 8;
const MIN_STACKS: usize = 4;
/// How many stacks a cut may move to find a better place.
const LEEWAY: usize = 6;

/// What strips have left to the whole landscape.
#[derive(Clone, Default)]
pub(crate) struct SetAside {
    pub cells: Vec<[i32; 2]>,
    pub arrivals: Vec<Arrival>,
}

/// The stacks before which to cut, so that the strips have about equal shares of the work.
///
/// `work_by_stack` is asked only if `total` is worth cutting up.
pub(crate) fn plan_cuts(
    grid: &Grid,
    total: usize,
    work_by_stack: impl FnOnce() -> Vec<usize>,
) -> Vec<usize> {
    if total < 2 * MIN_WORK {
        return Vec::new();
    }
    // A power of two shares out evenly among the usual numbers of cores.
    let strips = 1 << (total / MIN_WORK).min(MAX_STRIPS).ilog2();
    let mut sums = work_by_stack();
    (1..sums.len()).for_each(|stack| sums[stack] += sums[stack - 1]);
    let mut cuts = Vec::new();
    for strip in 1..strips {
        let ideal = 1 + sums.partition_point(|&sum| sum * strips < sums[sums.len() - 1] * strip);
        let possible =
            cuts.last().unwrap_or(&1) + MIN_STACKS..sums.len().saturating_sub(MIN_STACKS);
        let mut nearby =
            (0..=LEEWAY).flat_map(|shift| [ideal + shift, ideal.wrapping_sub(shift + 1)]);
        cuts.extend(nearby.find(|&cut| possible.contains(&cut) && !grid.cuts_wide_lake(cut)));
    }
    cuts
}

impl Landscape {
    /// Does `work` on each strip between `cuts`, or on the whole if there are none.
    ///
    /// Afterwards [`set_aside`](Self::set_aside) holds what is still to do.
    pub(crate) fn in_strips(&mut self, cuts: &[usize], work: impl Fn(&mut Self) + Sync) {
        if cuts.is_empty() {
            return work(self);
        }
        self.workers.stand_by();
        let mut all = std::mem::take(&mut *self.strips);
        let Grid { width, height, .. } = self.grid;
        while all.len() <= cuts.len() {
            let grid = Grid::without_stacks(width, height, self.physics.classes);
            all.push(Self::around(self.physics.clone(), grid));
        }
        let strips = &mut all[..=cuts.len()];
        for (number, strip) in strips.iter_mut().enumerate().rev() {
            let first = number.checked_sub(1).map_or(0, |cut| cuts[cut]);
            self.grid.lend(first, number == cuts.len(), &mut strip.grid);
            strip.physics = self.physics.clone();
            strip.state.branch_from(&self.state, number);
            strip.workers.simd = self.workers.simd;
            strip.flow.summits.forget();
        }
        self.workers.share_out(strips.iter_mut(), work);
        self.grid.take_back(strips.iter_mut().map(|strip| &mut strip.grid));
        self.state.join(strips.iter_mut().map(|strip| &mut strip.state));
        for strip in strips {
            self.waiting.append(&mut strip.waiting);
            self.set_aside.cells.append(&mut strip.set_aside.cells);
            self.set_aside.arrivals.append(&mut strip.set_aside.arrivals);
        }
        *self.strips = all;
    }
}
