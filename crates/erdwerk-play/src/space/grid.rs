//! Finding the units near a place at a cost that does not grow with their number.
//!
//! Each grid wraps around like a torus, so it covers any area with a fixed number of cells. Far-away units that share
//! a cell are sorted out by their exact place.

use glam::DVec2;

use super::level;
use crate::Blueprints;
use crate::body::Body;
use crate::units::Units;

/// The exposed units, in a fine grid for neighbours and a coarse one for what guns can reach.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    grids: [Grid; 2],
    /// By unit index.
    spots: Vec<Option<Spot>>,
}

/// A circle around a unit, seen from above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub centre: DVec2,
    pub reach: f64,
    pub team: i32,
}

#[derive(Clone, Debug)]
struct Grid {
    cells_per_metre: f64,
    /// A power of two.
    side: i64,
    cells: Vec<Vec<u32>>,
}

/// The first cell along x and z, and how many follow.
#[derive(Clone, Copy, PartialEq)]
struct Cells([(i64, i64); 2]);

impl Space {
    pub fn new(blueprints: &Blueprints, units: &Units) -> Self {
        let reaches = blueprints
            .all()
            .filter(|blueprint| blueprint.is_tangible())
            .map(|blueprint| blueprint.footprint.reach);
        let ranges = blueprints
            .all()
            .flat_map(|blueprint| &blueprint.weapons)
            .map(|weapon| weapon.gun.range);
        let fine = (median(reaches.collect()) * 4.0).max(0.01);
        let coarse = (median(ranges.collect()) / 2.0).max(fine * 2.0);
        let side = ((units.end() + 1).isqrt() * 2).next_power_of_two().max(16);
        let mut space = Self {
            grids: [Grid::new(fine, side), Grid::new(coarse, side / 2)],
            spots: vec![None; side * side / 2],
        };
        units.iter().for_each(|(unit, body)| space.update(unit.index(), Some(body)));
        space
    }

    pub fn has_room_for(&self, index: usize) -> bool {
        index < self.spots.len()
    }

    pub fn update(&mut self, index: usize, body: Option<&Body>) {
        let spot = |body: &Body| Spot {
            centre: level(body.pose.position),
            reach: body.blueprint.footprint.reach,
            team: body.team,
        };
        let new = body.filter(|body| body.is_exposed()).map(spot);
        let old = std::mem::replace(&mut self.spots[index], new);
        for grid in &mut self.grids {
            let [old, new] = [old, new].map(|spot| {
                spot.map(|spot| grid.cover(spot.centre - spot.reach, spot.centre + spot.reach))
            });
            if old != new {
                old.iter()
                    .flat_map(|cells| cells.indices(grid.side))
                    .for_each(|cell| grid.cells[cell].retain(|other| *other as usize != index));
                new.iter()
                    .flat_map(|cells| cells.indices(grid.side))
                    .for_each(|cell| grid.cells[cell].push(index as u32));
            }
        }
    }

    /// Visits each unit whose circle comes within `margin` of the segment, in no fixed order and perhaps several times.
    pub fn along(&self, from: DVec2, to: DVec2, margin: f64, mut visit: impl FnMut(usize, &Spot)) {
        let (min, max) = (from.min(to) - margin, from.max(to) + margin);
        let [fine, coarse] = &self.grids;
        let grid =
            if (max - min).max_element() * coarse.cells_per_metre < 1.0 { fine } else { coarse };
        let way = to - from;
        let per_length = if way == DVec2::ZERO { DVec2::ZERO } else { way / way.length_squared() };
        for cell in grid.cover(min, max).indices(grid.side) {
            for &index in &grid.cells[cell] {
                let Some(spot) = &self.spots[index as usize] else { continue };
                let nearest = from + way * (spot.centre - from).dot(per_length).clamp(0.0, 1.0);
                if nearest.distance_squared(spot.centre)
                    <= (spot.reach + margin) * (spot.reach + margin)
                {
                    visit(index as usize, spot);
                }
            }
        }
    }

    /// The same, around a point.
    pub fn around(&self, centre: DVec2, radius: f64, visit: impl FnMut(usize, &Spot)) {
        self.along(centre, centre, radius, visit);
    }

    /// The units within `radius` of a point, by index.
    pub fn list(&self, centre: DVec2, radius: f64) -> Vec<usize> {
        let mut found = Vec::new();
        self.around(centre, radius, |index, _| found.push(index));
        found.sort_unstable();
        found.dedup();
        found
    }
}

impl Grid {
    fn new(cell_size: f64, side: usize) -> Self {
        Self {
            cells_per_metre: 1.0 / cell_size,
            side: side as i64,
            cells: vec![Vec::new(); side * side],
        }
    }

    fn cover(&self, min: DVec2, max: DVec2) -> Cells {
        // The offset makes truncating round down, without a call to `floor`.
        const FAR: f64 = (1u64 << 40) as f64;
        let cell = |at: f64| ((at * self.cells_per_metre).clamp(-FAR, FAR) + FAR) as i64;
        Cells(
            [0, 1].map(|axis| {
                (cell(min[axis]), (cell(max[axis]) - cell(min[axis]) + 1).min(self.side))
            }),
        )
    }
}

impl Cells {
    fn indices(self, side: i64) -> impl Iterator<Item = usize> {
        let [(x, width), (z, depth)] = self.0;
        (z..z + depth).flat_map(move |z| {
            (x..x + width).map(move |x| ((z & (side - 1)) * side + (x & (side - 1))) as usize)
        })
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(1.0)
}
