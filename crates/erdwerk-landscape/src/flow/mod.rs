//! Liquids and sand flowing within the grid.
//!
//! An awake cell that has somewhere to go does not go there itself: its body grows a pixel there
//! and loses one at its top. So a whole lake drains through the few cells at its outlet.

mod blocked;
mod climbs;
mod pressure;
mod summit;

use erdwerk_random::{Rng, mix};
use fearless_simd::Level;

use crate::grid::{DropSearch, Grid, Surveys};
use crate::physics::Properties;
use crate::random::Purpose;
use crate::strips::plan_cuts;
use crate::workers::with_fast_bits;
use crate::{Cause, Landscape, MaterialId, fixed};
use climbs::Summits;
use pressure::Surface;
use summit::Climber;

const PASSES: u64 = 2;
/// About how many cells get their turn in one pass, in each [`TURNS_AREA`] cells of the landscape.
/// The others stay awake. OpenClonk has room for half as many, and leaves the others hanging.
const TURNS: u64 = 20_000;
const TURNS_AREA: u64 = 2048 * 1024;
/// So many rows of a stack take their turn together, and thereby share their climbs and searches.
const TURN_ROWS: i32 = 32;
/// A pass also ends once it has left one pixel to search for room for each this many of its turns.
const TURNS_A_SEARCH: usize = 4;
/// Surveying so many spans of a body under pressure counts as one such search.
const SPANS_A_SEARCH: usize = 2;

/// Working memory, which never outlives a step.
#[derive(Default)]
pub(crate) struct Flow {
    batch: Vec<[i32; 2]>,
    pub summits: Summits,
    /// Remembered for one pass.
    surfaces: Surveys<Surface>,
}

impl Flow {
    /// For when ground has changed in the middle of a step.
    pub(crate) fn forget_shapes(&mut self, grid: &Grid) {
        self.summits.forget();
        self.surfaces.forget(grid);
    }
}

/// The chances of one move, which all come from one random number.
#[derive(Clone, Copy)]
struct Chances(u64);

impl Chances {
    /// One time in ten, the pixel is inserted like a loose one, and may come loose.
    fn sprays(self) -> bool {
        (self.0 as u16) < u16::MAX / 10
    }

    /// One time in three, the pixel that was placed flows on at once.
    fn flows_on(self) -> bool {
        ((self.0 >> 16) as u16) < u16::MAX / 3
    }
}

/// The numbers of one cell in one pass.
#[inline(always)]
fn key_of(pass_key: u64, [x, y]: [i32; 2]) -> u64 {
    pass_key ^ (y as u64) << 16 ^ x as u64
}

impl Landscape {
    /// The number of cells that want to flow in the next step.
    pub fn flow_points(&self) -> usize {
        self.grid.awake_counts().sum()
    }

    /// About how many cells move in one pass.
    fn turns(&self) -> u64 {
        TURNS * (self.grid.width as u64 * self.grid.height as u64).max(TURNS_AREA) / TURNS_AREA
    }

    pub(crate) fn run_flow(&mut self) {
        let turns = self.turns();
        for pass in 0..PASSES {
            let awake = self.flow_points();
            if awake == 0 {
                return;
            }
            let key = self.state.rng(Purpose::Flow, pass).next_u64();
            let share = u64::MAX / awake as u64;
            let is_due = |x, y| {
                turns >= awake as u64 || mix(key_of(!key, [x, y / TURN_ROWS])) < share * turns
            };
            let cuts = plan_cuts(&self.grid, awake, || self.grid.awake_counts().collect());
            let searches = turns as usize / TURNS_A_SEARCH;
            self.in_strips(&cuts, |strip| {
                let mut batch = std::mem::take(&mut strip.flow.batch);
                strip.grid.take_awake(strip.first_side(), &mut Rng::new(key), is_due, &mut batch);
                // Going back and forth favours neither up nor down.
                if pass == 1 {
                    batch.reverse();
                }
                strip.flow_cells(&mut batch, key, searches / (cuts.len() + 1));
                strip.flow.batch = batch;
            });
            let mut cells = std::mem::take(&mut self.set_aside.cells);
            self.flow_cells(&mut cells, key, searches);
            self.set_aside.cells = cells;
            self.flow.surfaces.forget(&self.grid);
        }
    }

    /// Gives `cells` their turns until that has called for so many `searches`, and empties the list.
    ///
    /// Searches cost far more than turns do, so without a limit they would make the longest frames.
    #[inline(never)]
    fn flow_cells(&mut self, cells: &mut Vec<[i32; 2]>, pass_key: u64, searches: usize) {
        if cells.len() > searches {
            // Chance decides which cells come too late.
            let first = Rng::new(pass_key).below(cells.len() as i32);
            cells.rotate_left(first as usize);
        }
        let effort =
            |this: &Self| this.waiting.len() + this.flow.surfaces.effort() / SPANS_A_SEARCH;
        let (limit, mut rest) = (effort(self) + searches, cells.iter());
        with_fast_bits(
            self.workers.simd,
            #[inline(always)]
            |simd| {
                while effort(self) <= limit
                    && let Some(&cell) = rest.next()
                {
                    self.flow_from(simd, cell, Rng::new(key_of(pass_key, cell)));
                }
            },
        );
        rest.for_each(|&[x, y]| self.grid.wake(x, y));
        cells.clear();
    }

    #[inline(always)]
    fn flow_from(&mut self, simd: Level, mut cell: [i32; 2], mut rng: Rng) {
        loop {
            let chances = Chances(rng.next_u64());
            let Some([x, y]) = self.flow_once(simd, cell, chances, &mut rng) else { return };
            if !chances.flows_on() {
                return self.grid.wake(x, y);
            }
            cell = [x, y];
        }
    }

    /// Returns the cell that the body has gained, if any.
    #[inline(always)]
    fn flow_once(
        &mut self,
        simd: Level,
        [x, y]: [i32; 2],
        chances: Chances,
        rng: &mut Rng,
    ) -> Option<[i32; 2]> {
        if !self.grid.reaches(x) {
            return self.set_cell_aside([x, y]);
        }
        let properties = *self.physics.flowing(self.grid.get(x, y))?;
        let first_side = self.side_by_chance(chances.0);
        let target = if self.grid.get(x, y + 1) < properties.weight {
            [x, y + 1]
        } else {
            let Properties { weight, slide: reach, .. } = properties;
            let search = DropSearch { weight, reach, first_side, slips_under: false };
            match self.grid.nearest_drop([x, y], search, Some(&mut self.level_words)) {
                Some(drop) if self.grid.reaches(drop) => [x + (drop - x).signum(), y],
                Some(_) => return self.set_cell_aside([x, y]),
                None => {
                    self.react_in_place(x, y, properties, first_side);
                    return None;
                }
            }
        };
        let climber = Climber { simd, grid: &self.grid, properties, first_side };
        let mut source = climber.summit(&mut self.flow.summits, [x, y]);
        if !self.grid.reaches(source[0]) {
            return self.set_cell_aside([x, y]);
        }
        if self.state.rules.pressure && properties.is_liquid && !self.is_open(source, properties) {
            if self.grid.is_strip() {
                return self.set_cell_aside([x, y]);
            }
            source = self.source_under_pressure([x, y], source, target, properties);
        }
        self.take(source);
        if source != [x, y] {
            self.grid.wake(x, y);
        }

        let [x, y] = target;
        if !self.grid.contains(x, y) {
            self.state.ledger.remove(properties.material, Cause::LeftLandscape);
            return None;
        }
        if chances.sprays() && !self.state.loose.is_crowded(properties.material) {
            let pixel = self.state.new_pixel(properties.material, x, y, [0, fixed::speed(1, 10)]);
            return self.land(pixel);
        }
        self.place(properties, x, y, rng);
        Some(target)
    }

    #[cold]
    fn set_cell_aside(&mut self, cell: [i32; 2]) -> Option<[i32; 2]> {
        self.set_aside.cells.push(cell);
        None
    }

    /// Removes a cell without booking it, and wakes its surroundings.
    #[inline(always)]
    fn take(&mut self, [x, y]: [i32; 2]) {
        self.uncover(x, y);
        self.wake_around(x, y);
    }

    /// Removes the top pixel of the body at a cell, and returns its material.
    pub fn extract(&mut self, x: i32, y: i32) -> Option<MaterialId> {
        self.flow.summits.forget();
        let material = self.take_top(x, y);
        self.state.ledger.remove(material, Cause::Extracted);
        material
    }

    /// The same, for the caller to book.
    #[inline(never)]
    pub(crate) fn take_top(&mut self, x: i32, y: i32) -> Option<MaterialId> {
        let material = self.material_at(x, y).filter(|_| self.grid.contains(x, y))?;
        let (properties, first_side) = (self.physics.properties(material), self.side_at(x, y));
        let summit = with_fast_bits(
            self.workers.simd,
            #[inline(always)]
            |simd| {
                Climber { simd, grid: &self.grid, properties, first_side }
                    .summit(&mut self.flow.summits, [x, y])
            },
        );
        self.take(summit);
        Some(material)
    }
}
