//! Finding the units near a place at a cost that does not grow with their number.
//!
//! Each grid folds the endless plane onto a fixed number of cells. Far-away units that share a cell are sorted out by
//! their exact place.

use std::ops::Range;

use glam::DVec2;

use super::{Pose, level};
use crate::body::Body;
use crate::units::Units;

/// The exposed units, in a fine grid for neighbours and a coarse one for what guns can reach.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    grids: [Grid; 2],
    /// The fine grid stands upright, since on a landscape units pile up instead of spreading out.
    is_side_on: bool,
    /// By unit index.
    spots: Vec<Option<Spot>>,
}

/// A circle around a unit, seen from above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub centre: DVec2,
    pub reach: f64,
    pub team: i32,
    heights: [f64; 2],
}

#[derive(Clone, Debug)]
struct Grid {
    cells_per_metre: f64,
    /// The index and team of each unit that touches the cell. Their number is a power of two.
    cells: Vec<Vec<(u32, i32)>>,
    /// Who is in each cell, so that a search for enemies passes over its own lines without opening them.
    holders: Vec<Holder>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Holder {
    Nobody,
    Team(i32),
    Several,
}

/// A rectangle of a grid's cells.
#[derive(Clone, Copy, PartialEq)]
struct Patch {
    x: u64,
    z: u64,
    width: u64,
    depth: u64,
}

impl Space {
    /// The cells are sized for the units that there are now.
    pub(crate) fn new(units: &Units, is_side_on: bool) -> Self {
        let blueprints = || units.iter().map(|(_, body)| &body.blueprint);
        let tangible = blueprints().filter(|blueprint| blueprint.is_tangible());
        let reaches = tangible.map(|blueprint| blueprint.footprint.reach);
        let ranges =
            blueprints().flat_map(|blueprint| &blueprint.weapons).map(|weapon| weapon.gun.range);
        let fine = (median(reaches.collect()) * 4.0).max(0.01);
        let coarse = (median(ranges.collect()) / 3.0).max(fine * 2.0);
        let room = (units.end() + 1).next_power_of_two().max(64);
        let grids = [Grid::new(fine, room * 8), Grid::new(coarse, room * 2)];
        let mut space = Self { grids, is_side_on, spots: vec![None; room] };
        units.iter().for_each(|(unit, body)| space.update(unit.index(), Some(body)));
        space
    }

    pub(crate) fn has_room_for(&self, index: usize) -> bool {
        index < self.spots.len()
    }

    pub(crate) fn update(&mut self, index: usize, body: Option<&Body>) {
        let new = body.filter(|body| body.is_exposed()).map(|body| Spot::of(body, &body.pose));
        let old = std::mem::replace(&mut self.spots[index], new);
        if old == new {
            return;
        }
        for (grid, is_upright) in self.grids.iter_mut().zip([self.is_side_on, false]) {
            let patch = |spot: Spot| grid.patch_of(&spot, is_upright);
            let (left, entered) = (old.map(patch), new.map(patch));
            if left != entered {
                left.into_iter().for_each(|patch| grid.remove(patch, index as u32));
                entered
                    .zip(new)
                    .into_iter()
                    .for_each(|(patch, spot)| grid.add(patch, index as u32, spot.team));
            }
        }
    }

    /// Visits each unit that `body` might touch at `pose`, in no fixed order and perhaps several times.
    pub(crate) fn around(&self, body: &Body, pose: &Pose, mut visit: impl FnMut(usize)) {
        let (own, [fine, coarse]) = (Spot::of(body, pose), &self.grids);
        let is_small = self.is_side_on || own.reach * 2.0 * coarse.cells_per_metre < 1.0;
        let grid = if is_small { fine } else { coarse };
        grid.patch_of(&own, self.is_side_on).visit(grid.cells.len(), |cell| {
            for &(index, _) in &grid.cells[cell] {
                let is_near = |spot: &Spot| {
                    let reach = spot.reach + own.reach;
                    spot.centre.distance_squared(own.centre) <= reach * reach
                };
                if self.spots[index as usize].as_ref().is_some_and(is_near) {
                    visit(index as usize);
                }
            }
        });
    }

    /// Visits each unit that is not of the team `but` and whose circle comes within `margin` of the segment,
    /// in no fixed order and perhaps several times.
    pub(crate) fn along(
        &self,
        [from, to]: [DVec2; 2],
        margin: f64,
        but: Option<i32>,
        mut visit: impl FnMut(usize, &Spot),
    ) {
        let (min, max) = (from.min(to) - margin, from.max(to) + margin);
        let [fine, coarse] = &self.grids;
        let is_short = (max - min).max_element() * coarse.cells_per_metre < 1.0;
        let grid = if is_short && !self.is_side_on { fine } else { coarse };
        let way = to - from;
        let per_length = if way == DVec2::ZERO { DVec2::ZERO } else { way / way.length_squared() };
        let passed_over = but.map_or(Holder::Nobody, Holder::Team);
        grid.patch(min, max).visit(grid.cells.len(), |cell| {
            if grid.holders[cell] == Holder::Nobody || grid.holders[cell] == passed_over {
                return;
            }
            for &(index, _) in grid.cells[cell].iter().filter(|(_, team)| Some(*team) != but) {
                let Some(spot) = &self.spots[index as usize] else { continue };
                let nearest = from + way * (spot.centre - from).dot(per_length).clamp(0.0, 1.0);
                if nearest.distance_squared(spot.centre)
                    <= (spot.reach + margin) * (spot.reach + margin)
                {
                    visit(index as usize, spot);
                }
            }
        });
    }

    /// The units within `radius` of a point, by index.
    pub(crate) fn list(&self, centre: DVec2, radius: f64) -> Vec<usize> {
        let mut found = Vec::new();
        self.along([centre; 2], radius, None, |index, _| found.push(index));
        found.sort_unstable();
        found.dedup();
        found
    }
}

impl Spot {
    fn of(body: &Body, pose: &Pose) -> Self {
        let footprint = &body.blueprint.footprint;
        let Range { start, end } = footprint.heights(pose);
        Self {
            centre: level(pose.position),
            reach: footprint.reach,
            team: body.team,
            heights: [start, end],
        }
    }
}

impl Grid {
    fn new(cell_size: f64, count: usize) -> Self {
        Self {
            cells_per_metre: 1.0 / cell_size,
            cells: vec![Vec::new(); count],
            holders: vec![Holder::Nobody; count],
        }
    }

    fn patch(&self, min: DVec2, max: DVec2) -> Patch {
        // The offset makes truncating round down, without a call to `floor`.
        const FAR: f64 = (1u64 << 40) as f64;
        let cell = |at: f64| ((at * self.cells_per_metre).clamp(-FAR, FAR) + FAR) as i64 as u64;
        let (x, z) = (cell(min.x), cell(min.y));
        let patch = Patch {
            x,
            z,
            width: cell(max.x).saturating_sub(x) + 1,
            depth: cell(max.y).saturating_sub(z) + 1,
        };
        let count = self.cells.len() as u64;
        if patch.width.saturating_mul(patch.depth) < count {
            patch
        } else {
            Patch { x: 0, z: 0, width: count, depth: 1 }
        }
    }

    /// The cells that a unit touches, seen from the side if the grid stands upright.
    fn patch_of(&self, spot: &Spot, is_upright: bool) -> Patch {
        let (min, max) = (spot.centre - spot.reach, spot.centre + spot.reach);
        let [low, high] = if is_upright { spot.heights } else { [min.y, max.y] };
        self.patch(min.with_y(low), max.with_y(high))
    }

    fn add(&mut self, patch: Patch, index: u32, team: i32) {
        patch.visit(self.cells.len(), |cell| {
            self.cells[cell].push((index, team));
            self.holders[cell] = self.holders[cell].and(team);
        });
    }

    fn remove(&mut self, patch: Patch, index: u32) {
        patch.visit(self.cells.len(), |cell| {
            self.cells[cell].retain(|(other, _)| *other != index);
            let teams = self.cells[cell].iter().map(|(_, team)| *team);
            self.holders[cell] = teams.fold(Holder::Nobody, Holder::and);
        });
    }
}

impl Holder {
    fn and(self, team: i32) -> Self {
        match self {
            Self::Nobody => Self::Team(team),
            _ if self == Self::Team(team) => self,
            _ => Self::Several,
        }
    }
}

impl Patch {
    /// Rows start a golden section of the cells apart, so that they overlap little whatever shape a crowd has.
    fn visit(self, count: usize, mut visit: impl FnMut(usize)) {
        let (mask, stride) = (count as u64 - 1, (count as u64 * 618 / 1000) | 1);
        for z in self.z..self.z + self.depth {
            let row = z.wrapping_mul(stride).wrapping_add(self.x);
            (0..self.width).for_each(|x| visit((row.wrapping_add(x) & mask) as usize));
        }
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(1.0)
}
