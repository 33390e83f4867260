//! How a pixel becomes part of the grid: it climbs out of what it is in, slides downhill and rests.

mod outlet;
mod placing;
mod pushing;
mod room;
mod waiting;

use erdwerk_material::Trigger;

use crate::grid::{DropSearch, Grid, LevelWords};
use crate::loose::Pixel;
use crate::physics::{Properties, SKY};
use crate::random::Purpose;
use crate::reaction::Outcome;
use crate::workers::with_fast_bits;
use crate::{Cause, Landscape};

use outlet::{Outlet, climb_out};
pub(crate) use room::Searches;

/// How an insertion ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Landing {
    At([i32; 2]),
    /// It is loose, has reacted or has left, and has been booked.
    Elsewhere,
    /// It has no free cell to go to, and has not been booked.
    SealedIn,
}

/// The column of the nearest lighter cell one row down that a pixel can slide to. `first_side` wins a tie.
#[inline(always)]
pub(crate) fn find_slide(
    grid: &Grid,
    known: Option<&mut LevelWords>,
    [x, y]: [i32; 2],
    properties: Properties,
    first_side: i32,
) -> Option<i32> {
    let Properties { class_weight: weight, slide: reach, .. } = properties;
    if grid.get(x, y + 1) < weight {
        return Some(x);
    }
    grid.nearest_drop([x, y], DropSearch { weight, reach, first_side, slips_under: true }, known)
}

impl Landscape {
    /// Inserts a pixel within a step, and returns its cell if it has come to rest at once.
    ///
    /// If it would have to search for room, or to leave its strip, it [waits](waiting) instead.
    #[inline(never)]
    pub(crate) fn land(&mut self, pixel: Pixel) -> Option<[i32; 2]> {
        with_fast_bits(
            self.workers.simd,
            #[inline(always)]
            |_| self.land_inline(pixel),
        )
    }

    #[inline(always)]
    fn land_inline(&mut self, pixel: Pixel) -> Option<[i32; 2]> {
        let (properties, [x, y]) = (self.physics.properties(pixel.material), pixel.cell());
        let (body, side, here) =
            (self.body_of(properties), self.side_of(pixel), self.grid.get(x, y));
        let start = if !self.grid.reaches(x) {
            None
        } else if here < body.first {
            Some([x, y])
        } else if here <= body.last && body.first != SKY && !self.state.rules.push_pull {
            climb_out(&self.grid, [x, y], body, side)
        } else {
            None
        };
        let landing = match start {
            Some(cell) => {
                self.descend(pixel, Outlet { cell, was_blocked: false }, properties, side)
            }
            None => Err(pixel),
        };
        match landing {
            Ok(Landing::At(cell)) => return Some(cell),
            Ok(_) => {}
            Err(pixel) => self.waiting.push(pixel),
        }
        None
    }

    /// Inserts a pixel at once, and books it as crushed if it is sealed in.
    pub(crate) fn settle(&mut self, pixel: Pixel) -> Landing {
        let landing = self.try_settle(pixel);
        if landing == Landing::SealedIn {
            self.state.ledger.remove(pixel.material, Cause::Crushed);
        }
        landing
    }

    /// Inserts a pixel and all that it displaces. Before the first of a series, [forget](Searches::forget) the searches.
    pub(crate) fn try_settle(&mut self, pixel: Pixel) -> Landing {
        let others = self.waiting.len();
        let landing = self.settle_alone(pixel);
        self.place_waiting(others);
        landing
    }

    /// Inserts a pixel, and searches for room if it must. What it displaces may have to wait.
    #[inline(never)]
    fn settle_alone(&mut self, pixel: Pixel) -> Landing {
        with_fast_bits(
            self.workers.simd,
            #[inline(always)]
            |_| self.settle_inline(pixel),
        )
    }

    #[inline(always)]
    fn settle_inline(&mut self, mut pixel: Pixel) -> Landing {
        let (properties, side) = (self.physics.properties(pixel.material), self.side_of(pixel));
        if properties.class_weight == SKY {
            self.state.ledger.remove(pixel.material, Cause::Background);
            return Landing::Elsewhere;
        }
        let Some(mut outlet) = self.find_outlet(pixel.cell(), properties, side) else {
            return Landing::SealedIn;
        };
        loop {
            pixel = match self.descend(pixel, outlet, properties, side) {
                Ok(landing) => return landing,
                Err(pixel) => pixel,
            };
            // Nothing can rest on top of the first row. It goes elsewhere if it can, and over the edge if not.
            let beneath = [pixel.cell()[0], 0];
            let Some(cell) = self.find_free_cell(beneath, beneath, properties, side) else {
                self.state.ledger.remove(pixel.material, Cause::LeftLandscape);
                return Landing::Elsewhere;
            };
            outlet = Outlet { cell, was_blocked: false };
        }
    }

    /// Slides downhill from a free cell, and rests or comes loose.
    ///
    /// Gives the pixel back if it ends on top of the landscape, or if a strip cannot see it through.
    #[inline(always)]
    fn descend(
        &mut self,
        pixel: Pixel,
        Outlet { cell: [mut x, mut y], was_blocked }: Outlet,
        properties: Properties,
        side: i32,
    ) -> Result<Landing, Pixel> {
        // A pixel whose way was blocked would often be buried again if it came loose, so it flows on.
        let stays_in_grid = was_blocked && properties.flows;
        while let Some(drop) =
            find_slide(&self.grid, Some(&mut self.level_words), [x, y], properties, side)
        {
            if !self.grid.reaches(drop) {
                return Err(pixel.moved_to([x, y]));
            }
            [x, y] = [drop, y + 1];
            if self.grid.get(x, y + 1) >= properties.class_weight {
                continue;
            }
            if stays_in_grid && self.grid.contains(x, y) {
                let landing = self.come_to_rest(pixel.moved_to([x, y]), properties);
                self.wake_flow(x, y);
                return landing;
            }
            self.state.loose.push(pixel.moved_to([x, y]));
            return Ok(Landing::Elsewhere);
        }
        if self.grid.contains(x, y) {
            self.come_to_rest(pixel.moved_to([x, y]), properties)
        } else if y < 0 && self.is_in_play([x, y]) {
            Err(pixel.moved_to([x, y]))
        } else {
            self.state.ledger.remove(pixel.material, Cause::LeftLandscape);
            Ok(Landing::Elsewhere)
        }
    }

    #[inline(always)]
    fn come_to_rest(&mut self, pixel: Pixel, properties: Properties) -> Result<Landing, Pixel> {
        let ([x, y], reacts) = (pixel.cell(), self.physics.reactivity(pixel.material));
        let reacts_at = |y| reacts.with(self.grid.get(x, y), Trigger::Position);
        if !(reacts_at(y) | reacts_at(y + 1)) {
            Ok(self.rest(pixel, properties))
        } else if self.grid.is_strip() {
            Err(pixel)
        } else {
            Ok(self.react_and_rest(pixel, properties))
        }
    }

    #[inline(never)]
    fn react_and_rest(&mut self, mut pixel: Pixel, properties: Properties) -> Landing {
        let [x, y] = pixel.cell();
        let skipped = usize::from(!self.physics.game.rests_against_own_cell);
        for place in [[x, y], [x, y + 1]].into_iter().skip(skipped) {
            if self.meet(&mut pixel, place, Trigger::Position) == Outcome::Gone {
                return Landing::Elsewhere;
            }
            // A script may have moved the pixel, or filled its cell.
            if pixel.cell() != [x, y] || self.grid.get(x, y) >= properties.class_weight {
                self.state.loose.push(pixel);
                return Landing::Elsewhere;
            }
        }
        let landing = self.rest(pixel, self.physics.properties(pixel.material));
        if pixel.material != properties.material {
            self.wake_if_unsupported(x, y);
        }
        landing
    }

    #[inline(always)]
    fn rest(&mut self, pixel: Pixel, properties: Properties) -> Landing {
        let [x, y] = pixel.cell();
        if properties.is_stable_solid {
            self.state.rubble.insert(pixel.material);
        }
        self.place(properties, x, y, &mut self.state.rng(Purpose::Insertion, pixel.id.into()));
        self.mark_for_levelling(x, y);
        Landing::At([x, y])
    }
}
