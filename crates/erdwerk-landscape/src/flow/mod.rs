//! Liquids and sand flowing within the grid.
//!
//! An awake cell that has somewhere to go does not go there itself: its body grows a pixel there
//! and loses one at its top. So a whole lake drains through the few cells at its outlet.

mod awake;
mod pressure;
mod summit;

use erdwerk_material::{Action, Trigger};
use erdwerk_random::Rng;
use fearless_simd::{Level, dispatch};

use crate::grid::{Grid, WordMasks};
use crate::insertion::Landing;
use crate::physics::{Properties, Response};
use crate::random::Purpose;
use crate::reaction::Outcome;
use crate::{Cause, Landscape, MaterialId, fixed};
use awake::AwakeCells;
use pressure::SurfaceCache;
use summit::{ClimbCache, Climber};

const PASSES: u64 = 2;

#[derive(Clone)]
pub(crate) struct Flow {
    pub awake: AwakeCells,
    // The rest is working memory, which never outlives a step.
    batch: Vec<[i32; 2]>,
    pub climbs: ClimbCache,
    surface_cache: SurfaceCache,
}

impl Flow {
    pub(crate) fn new(grid: &Grid) -> Self {
        let (awake, climbs) = (AwakeCells::new(&grid.tiles), ClimbCache::new(grid));
        Self { awake, batch: Vec::new(), climbs, surface_cache: SurfaceCache::default() }
    }

    /// For when ground has changed in the middle of a step.
    pub(crate) fn forget_shapes(&mut self, grid: &Grid) {
        self.climbs.forget();
        self.surface_cache.forget(grid);
    }
}

impl Landscape {
    /// The number of cells that will try to flow in the next step.
    pub fn flow_points(&self) -> usize {
        self.flow.awake.len()
    }

    pub(crate) fn run_flow(&mut self) {
        let mut batch = std::mem::take(&mut self.flow.batch);
        for pass in 0..PASSES {
            let side = self.first_side();
            self.flow.awake.drain_into(&self.grid.tiles, side, &mut batch);
            // Going back and forth favours neither up nor down.
            if pass == 1 {
                batch.reverse();
            }
            for [x, y] in batch.drain(..) {
                self.flow_from(
                    [x, y],
                    self.state.rng(Purpose::Flow, pass << 32 | (y as u64) << 16 | x as u64),
                );
            }
            self.flow.surface_cache.forget(&self.grid);
            self.outlets.reset(true);
        }
        self.flow.batch = batch;
    }

    /// One time in three, the pixel that was placed flows on at once.
    #[inline]
    fn flow_from(&mut self, mut cell: [i32; 2], mut rng: Rng) {
        while let Some([x, y]) = self.flow_once(cell, &mut rng) {
            if !rng.one_in(3) {
                return self.flow.awake.insert(&self.grid.tiles, x, y);
            }
            cell = [x, y];
        }
    }

    /// Returns the cell that the body has gained, if any.
    #[inline]
    fn flow_once(&mut self, [x, y]: [i32; 2], rng: &mut Rng) -> Option<[i32; 2]> {
        let info = self.physics.info(self.grid.get(x, y));
        let properties =
            self.physics.properties(info.material.filter(|_| info.response == Response::Flows)?);
        let Some(target) = self.find_target(x, y, properties) else {
            self.react_in_place(x, y, properties);
            return None;
        };
        let mut source = self.summit(x, y, properties);
        if self.state.rules.pressure && properties.is_liquid {
            source = self.source_under_pressure([x, y], source, target, properties);
        }
        self.take(source);
        if source != [x, y] {
            self.flow.awake.insert(&self.grid.tiles, x, y);
        }

        if !self.grid.contains(target[0], target[1]) {
            self.state.ledger.remove(properties.material, Cause::LeftLandscape);
            return None;
        }
        if rng.one_in(10) && !self.state.loose.is_crowded(properties.material) {
            let pixel = self.state.new_pixel(
                properties.material,
                target[0],
                target[1],
                [0, fixed::speed(1, 10)],
            );
            return if let Landing::At(cell) = self.settle(pixel) { Some(cell) } else { None };
        }
        self.deliver(properties.material, source, target, rng);
        Some(target)
    }

    /// The lighter cell beneath, or else one step along a free row towards the nearest drop.
    #[inline]
    fn find_target(&self, x: i32, y: i32, properties: Properties) -> Option<[i32; 2]> {
        let is_lighter = |x, y| self.grid.get(x, y) < properties.weight;
        if is_lighter(x, y + 1) {
            return Some([x, y + 1]);
        }
        if !is_lighter(x - 1, y) && !is_lighter(x + 1, y) {
            return None;
        }
        let (row, beneath) = (self.grid.row(y), self.grid.row(y + 1));
        let drop = self.grid.nearest(
            x,
            properties.slide,
            self.side_at(x, y),
            #[inline(always)]
            |word| {
                let obstacle = row.heavy(word, properties.weight);
                WordMasks { goal: !obstacle & !beneath.heavy(word, properties.weight), obstacle }
            },
        )?;
        Some([x + (drop - x).signum(), y])
    }

    /// Places a pixel that has left `source`. What it displaces goes there if it can go nowhere else.
    #[inline]
    fn deliver(&mut self, material: MaterialId, source: [i32; 2], [x, y]: [i32; 2], rng: &mut Rng) {
        if let Some(displaced) = self.place(material, x, y, rng) {
            let pixel = self.state.new_pixel(displaced, source[0], source[1], [0, 0]);
            self.settle(pixel);
        }
    }

    /// A cell that cannot flow reacts with its neighbours, and falls asleep unless that costs its body a pixel.
    #[inline]
    fn react_in_place(&mut self, x: i32, y: i32, properties: Properties) {
        let side = self.side_at(x, y);
        for place in [[x, y + 1], [x + side, y], [x - side, y]] {
            let reacts = self.physics.reactivity(properties.material);
            if reacts.with(self.grid.get(place[0], place[1]), Trigger::MassMove)
                && self.react_in_body([x, y], place, properties)
            {
                return;
            }
        }
        self.mark_for_levelling(x, y);
    }

    /// Returns whether the body lost a pixel.
    #[inline(never)]
    fn react_in_body(&mut self, [x, y]: [i32; 2], place: [i32; 2], properties: Properties) -> bool {
        let mut pixel = self.state.new_pixel(properties.material, x, y, [0, 0]);
        let action = self.physics.action(
            properties.material,
            self.grid.get(place[0], place[1]),
            Trigger::MassMove,
        );
        let outcome = self.react(&mut pixel, place, action, Trigger::MassMove);
        let is_still_there = properties.cells.contains(self.grid.get(x, y));
        if outcome == Outcome::Unchanged {
            return !is_still_there;
        }
        if is_still_there {
            let source = self.summit(x, y, properties);
            self.take(source);
            self.flow.awake.insert(&self.grid.tiles, x, y);
        } else {
            // The reaction removed this very cell as its partner, so the pixel was booked twice.
            let cause = if action == Action::Poof { Cause::Poof } else { Cause::Script };
            self.state.ledger.make(properties.material, cause);
        }
        if outcome == Outcome::Changed {
            self.state.loose.push(pixel);
        }
        true
    }

    #[inline]
    fn summit(&mut self, x: i32, y: i32, properties: Properties) -> [i32; 2] {
        let (level, grid, first_side) =
            (self.workers.simd.unwrap_or(Level::baseline()), &self.grid, self.side_at(x, y));
        dispatch!(level, simd => Climber { simd, grid, properties, first_side }.summit(&mut self.flow.climbs, [x, y]))
    }

    /// Removes a cell without booking it, and wakes its surroundings.
    #[inline]
    fn take(&mut self, [x, y]: [i32; 2]) {
        self.uncover(x, y);
        self.wake_around(x, y);
    }

    /// Removes the top pixel of the body at a cell, and returns its material.
    pub fn extract(&mut self, x: i32, y: i32) -> Option<MaterialId> {
        let material = self.take_top(x, y);
        self.state.ledger.remove(material, Cause::Extracted);
        material
    }

    /// The same, for the caller to book.
    pub(crate) fn take_top(&mut self, x: i32, y: i32) -> Option<MaterialId> {
        let material = self.material_at(x, y).filter(|_| self.grid.contains(x, y))?;
        let summit = self.summit(x, y, self.physics.properties(material));
        self.take(summit);
        Some(material)
    }
}
