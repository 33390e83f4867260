//! Freezing and melting: a few columns a frame, sweeping from left to right.

use crate::grid::{CellKinds, TILE_SIZE};
use crate::physics::{Band, Cell};
use crate::{Cause, Landscape, MaterialId};

const DOWNWARDS: i32 = 1;
const UPWARDS: i32 = -1;

/// A change that the present temperature calls for.
#[derive(Clone, Copy)]
struct Conversion {
    cells: Band,
    result: Cell,
    /// [`DOWNWARDS`] from the top of a run, or [`UPWARDS`] from its bottom.
    direction: i32,
    /// How many cells follow the first in one visit.
    strength: i32,
}

impl Landscape {
    pub(crate) fn convert_by_temperature(&mut self) {
        if self.state.rules.no_scan {
            return;
        }
        let mut due = Vec::new();
        self.physics.table.ids().for_each(|material| self.find_conversions(material, &mut due));
        if due.is_empty() {
            return;
        }
        let kinds = CellKinds::of(due.iter().map(|conversion| conversion.cells));
        for _ in 0..(self.grid.width / 500).clamp(2, 15) {
            self.scan_column(self.state.scan_column, &due, kinds);
            self.state.scan_column = (self.state.scan_column + 1) % self.grid.width;
        }
    }

    fn find_conversions(&self, id: MaterialId, due: &mut Vec<Conversion>) {
        let (material, links) = (&self.physics.table[id], self.physics.table.links(id));
        let temperature = self.temperature();
        let above =
            links.above_temp_convert_to.filter(|_| temperature > material.above_temp_convert);
        let below =
            links.below_temp_convert_to.filter(|_| temperature < material.below_temp_convert);
        if above.or(below).is_none() || self.count(id) == 0 {
            return;
        }
        for (key, direction) in [(0, DOWNWARDS), (1, UPWARDS)] {
            let above = above.filter(|_| material.above_temp_convert_dir == key);
            let below = below.filter(|_| material.below_temp_convert_dir == key);
            due.extend(above.or(below).map(|index| Conversion {
                cells: self.physics.traits(id).cells,
                result: self.physics.cell(index),
                direction,
                strength: material.temp_conv_strength.clamp(-1, self.grid.height),
            }));
        }
    }

    fn scan_column(&mut self, x: i32, due: &[Conversion], kinds: CellKinds) {
        let mut y = 0;
        while y < self.grid.height {
            if !self.grid.tiles.may_hold(self.grid.tiles.number(x, y), kinds) {
                y = (y / TILE_SIZE + 1) * TILE_SIZE;
                continue;
            }
            let (top, cell) = (y, self.grid.get(x, y));
            y += 1;
            let mut fitting =
                due.iter().filter(|conversion| conversion.cells.contains(cell)).peekable();
            let Some(first) = fitting.peek() else { continue };
            while first.cells.contains(self.grid.get(x, y)) {
                y += 1;
            }
            for &conversion in fitting {
                self.convert_run(
                    x,
                    if conversion.direction == DOWNWARDS { top } else { y - 1 },
                    conversion,
                );
            }
        }
    }

    fn convert_run(&mut self, x: i32, start: i32, conversion: Conversion) {
        let Conversion { cells, result, direction, strength } = conversion;
        let (left, becomes) = (self.grid.get(x - 1, start), self.physics.material(result));
        if cells.contains(left) {
            return;
        }
        // A front that has begun further left was measured there.
        let has_begun = x > 0 && self.physics.material(left) == becomes;
        let depth = if has_begun { strength } else { self.level_depth(x, start, conversion) };
        for y in (0..=depth).map(|step| start + step * direction) {
            if !cells.contains(self.grid.get(x, y)) || cells.contains(self.grid.get(x - 1, y)) {
                break;
            }
            self.replace(x, y, result, Cause::Temperature);
            if result < self.physics.classes.solid {
                self.wake_around(x, y);
            }
        }
    }

    /// The strength, less the lead that the body's surface has further right. This keeps fronts level.
    fn level_depth(&self, x: i32, start: i32, conversion: Conversion) -> i32 {
        let Conversion { cells, direction, strength, .. } = conversion;
        let (mut depth, mut surface) = (strength, start);
        for x in x + 1..self.grid.width {
            let is_body = |y| cells.contains(self.grid.get(x, y));
            while !is_body(surface) {
                surface += direction;
                if (surface - start).abs() > strength.max(5) {
                    return depth;
                }
            }
            while depth >= 0 && is_body(surface - direction) {
                surface -= direction;
                depth = depth.min(strength - (surface - direction - start).abs());
            }
            if depth < 0 {
                break;
            }
        }
        depth
    }
}
