//! Writing a pixel into its cell: which texture it takes, and what becomes of what was there.

use erdwerk_random::Rng;

use crate::physics::{Cell, Properties};
use crate::waking::SIDES;
use crate::{Cause, Landscape, MaterialId};

impl Landscape {
    /// Writes a material into a cell, and inserts what was there above it.
    #[inline(always)]
    pub(crate) fn place(&mut self, properties: Properties, x: i32, y: i32, rng: &mut Rng) {
        let cell = self.choose_texture(properties, x, y, rng);
        let old = self.grid.set(x, y, cell);
        let Some(displaced) = self.physics.material(old) else { return };
        if old < self.physics.classes.dense {
            self.state.ledger.remove(displaced, Cause::Background);
        } else {
            self.displace(displaced, x, y);
        }
    }

    #[inline(never)]
    fn displace(&mut self, material: MaterialId, x: i32, y: i32) {
        if !self.state.rules.insert_thrust && !self.state.rules.pressure {
            return self.state.ledger.remove(material, Cause::Displaced);
        }
        // It never starts within a ceiling, from where it might get out on the far side.
        let y = if self.grid.is_solid(x, y - 1) { y } else { y - 1 };
        let pixel = self.state.new_pixel(material, x, y, [0, 0]);
        self.land(pixel);
    }

    /// The texture of a random neighbour of the same material, or else the default.
    #[inline(always)]
    fn choose_texture(&self, properties: Properties, x: i32, y: i32, rng: &mut Rng) -> Cell {
        let is_plain = properties.cells.first == properties.cells.last
            || !self.physics.game.takes_neighbours_texture
            || self.grid.has_only(properties.default_cell, properties.cells);
        if is_plain {
            properties.default_cell
        } else {
            self.neighbours_texture(properties, x, y, rng)
        }
    }

    #[inline(never)]
    fn neighbours_texture(&self, properties: Properties, x: i32, y: i32, rng: &mut Rng) -> Cell {
        let (mut alike, mut count) = ([properties.default_cell; SIDES.len() + 1], 0);
        for [dx, dy] in SIDES {
            let cell = self.grid.get(x + dx, y + dy);
            if properties.cells.contains(cell) {
                alike[count] = cell;
                count += 1;
            }
        }
        alike[rng.below(count as i32) as usize]
    }
}
