//! Asking what is where.

use crate::geometry::Span;
use crate::grid::{Layer, Revision};
use crate::{Landscape, Material, MaterialId, Rect};

/// Where a ray met something solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The column of the solid cell.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Its material, as [`Landscape::material_at`] gives it.
    pub material: Option<MaterialId>,
    /// The last free cell on the way; the start, if that is solid itself.
    pub before: [i32; 2],
}

impl Landscape {
    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.grid.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.grid.height as u32
    }

    /// All cells.
    pub fn bounds(&self) -> Rect {
        self.grid.bounds()
    }

    /// The material at a cell; `None` for sky. Beyond a closed border lies `Vehicle`, if the table has it.
    pub fn material_at(&self, x: i32, y: i32) -> Option<MaterialId> {
        self.physics.material(self.grid.get(x, y))
    }

    pub(crate) fn definition_at(&self, x: i32, y: i32) -> Option<&Material> {
        self.material_at(x, y).map(|id| &self.physics.table[id])
    }

    /// The palette index of a cell.
    pub fn index_at(&self, x: i32, y: i32) -> u8 {
        self.physics.info(self.grid.get(x, y)).index
    }

    /// The palette index of what lies behind a cell.
    pub fn background_at(&self, x: i32, y: i32) -> u8 {
        self.physics.info(self.grid.background(x, y)).index
    }

    /// The `Density` at a cell; 0 for sky.
    pub fn density_at(&self, x: i32, y: i32) -> i32 {
        self.physics.density(self.grid.get(x, y))
    }

    /// Whether a cell is solid. Closed borders are.
    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        self.grid.is_solid(x, y)
    }

    /// Whether a cell is liquid.
    pub fn is_liquid(&self, x: i32, y: i32) -> bool {
        self.physics.is_liquid(self.grid.get(x, y))
    }

    /// The `Friction` at a cell; 0 for sky, and in the games that ignore that key.
    pub fn friction_at(&self, x: i32, y: i32) -> i32 {
        let material = self.definition_at(x, y).filter(|_| self.physics.game.friction);
        material.map_or(0, |material| material.friction)
    }

    /// Whether plants may grow on a cell.
    pub fn is_soil(&self, x: i32, y: i32) -> bool {
        self.definition_at(x, y).is_some_and(|material| material.soil)
    }

    /// Whether a box holds nothing solid.
    pub fn is_free(&self, rect: Rect) -> bool {
        !self.grid.any_heavy(rect, self.physics.classes.solid)
    }

    /// The first solid cell on the line from one cell to another, both included.
    pub fn ray(&self, from: [i32; 2], to: [i32; 2]) -> Option<RayHit> {
        let delta = [0, 1].map(|axis| i128::from(to[axis]) - i128::from(from[axis]));
        let length = delta[0].abs().max(delta[1].abs());
        let point = |step: i128| {
            let offset =
                |axis: usize| (2 * delta[axis] * step + length).div_euclid(2 * length.max(1));
            [0, 1].map(|axis| (i128::from(from[axis]) + offset(axis)) as i32)
        };
        let seen = |[x, y]: [i32; 2]| [x.clamp(-1, self.grid.width), y.clamp(-1, self.grid.height)];
        let mut step = 0;
        while step <= length {
            let [x, y] = point(step);
            if self.is_solid(x, y) {
                return Some(RayHit {
                    x,
                    y,
                    material: self.material_at(x, y),
                    before: point((step - 1).max(0)),
                });
            }
            // Outside, long stretches read the same cell, and are crossed in leaps.
            let mut leap = 1;
            while !self.grid.contains(x, y)
                && step + 2 * leap <= length
                && seen(point(step + 2 * leap)) == seen([x, y])
            {
                leap *= 2;
            }
            step += leap;
        }
        None
    }

    /// Copies palette indices from column `x` on. Outside, the nearest cell is repeated.
    pub fn read_row(&self, layer: Layer, x: i32, y: i32, indices: &mut [u8]) {
        if indices.is_empty() {
            return;
        }
        let (y, last) = (y.clamp(0, self.grid.height - 1), i64::from(self.grid.width - 1));
        let [left, right] = [0, indices.len() as i64 - 1]
            .map(|offset| (i64::from(x) + offset).clamp(0, last) as i32);
        let before = (i64::from(left) - i64::from(x)).clamp(0, indices.len() as i64 - 1) as usize;
        let mut end = before;
        for piece in self.grid.cells(layer, Span { y, left, right }) {
            for (index, &cell) in indices[end..].iter_mut().zip(piece) {
                *index = self.physics.info(cell).index;
            }
            end += piece.len();
        }
        let (first, last) = (indices[before], indices[end - 1]);
        indices[..before].fill(first);
        indices[end..].fill(last);
    }

    /// The cells that hold `material`.
    pub fn count(&self, material: MaterialId) -> u64 {
        self.physics
            .table
            .get(material)
            .map_or(0, |_| self.grid.count(self.physics.properties(material).cells))
    }

    /// The cells of each material in a rectangle, by [`MaterialId::index`].
    pub fn count_in(&self, rect: Rect) -> Vec<u64> {
        let mut counts = vec![0; self.physics.table.len()];
        for span in rect.intersection(self.bounds()).spans() {
            let pieces = self.grid.cells(Layer::Foreground, span);
            for run in pieces.flat_map(|piece| piece.chunk_by(|left, right| left == right)) {
                if let Some(material) = self.physics.material(run[0]) {
                    counts[material.index()] += run.len() as u64;
                }
            }
        }
        counts
    }

    /// Like [`count`](Self::count), but without vertical runs lower than `MinHeightCount`. It reads every cell.
    pub fn effective_count(&self, material: MaterialId) -> u64 {
        let least =
            self.physics.table.get(material).map_or(0, |material| material.min_height_count);
        if least <= 1 {
            return self.count(material);
        }
        let range = self.physics.properties(material).cells;
        let (mut heights, mut count) = (vec![0; self.grid.width as usize], 0);
        for span in self.bounds().spans() {
            for (height, &cell) in
                heights.iter_mut().zip(self.grid.cells(Layer::Foreground, span).flatten())
            {
                *height = if range.contains(cell) { *height + 1 } else { 0 };
                count += if *height == least { least as u64 } else { u64::from(*height > least) };
            }
        }
        count
    }

    /// The present moment, for [`changed_since`](Self::changed_since).
    pub fn revision(&self) -> Revision {
        self.grid.tiles.revision()
    }

    /// The tiles that were written to after `seen`. Any number of viewers can each keep their own.
    ///
    /// For a revision of another landscape, or from before a new table, that is all of them.
    pub fn changed_since(&self, seen: Revision) -> impl Iterator<Item = Rect> {
        self.grid.changed_since(seen)
    }
}
