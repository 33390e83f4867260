//! Enlarges a small map into a landscape, giving each material the outline of its `Shape`.
//!
//! ```
//! use std::sync::Arc;
//! use erdwerk_landscape::zoom::{Map, Zoom};
//! use erdwerk_landscape::{Material, MaterialTable};
//!
//! let table = Arc::new(MaterialTable::new(vec![Material::new("Brick")])?);
//! let brick = table.index_of("Brick").ok_or("no brick")?;
//! let map = Map::from_fn(20, 15, |_, y| if y < 10 { [0, 0] } else { [brick, 0] })?;
//!
//! let landscape = Zoom::new(8).apply(&map, table)?;
//! assert_eq!((landscape.width(), landscape.height()), (160, 120));
//! assert_eq!((landscape.index_at(5, 79), landscape.index_at(5, 80)), (0, brick));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod map;
mod outline;
mod stones;

use std::collections::BTreeMap;
use std::sync::Arc;

use erdwerk_material::{MaterialTable, Shape};

use crate::{Landscape, SizeError};
pub use map::Map;
use outline::Outliner;
pub use stones::{Stones, StonesError};

/// OpenClonk pads smaller landscapes with sky.
const SMALLEST_SIDE: u64 = 100;

/// How a [`Map`] becomes a landscape.
#[derive(Clone, Debug)]
pub struct Zoom {
    factor: u32,
    seed: u64,
    is_flat: bool,
    stones: BTreeMap<u8, Stones>,
}

impl Zoom {
    /// Makes each cell `factor` pixels wide and high, and at least one.
    pub fn new(factor: u32) -> Self {
        Self { factor: factor.max(1), seed: 1, is_flat: false, stones: BTreeMap::new() }
    }

    /// Chooses the random bulges.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes every cell a plain square, without bulges or stones (`FlatChunkShapes`).
    #[must_use]
    pub fn flat(self, is_flat: bool) -> Self {
        Self { is_flat, ..self }
    }

    /// Gives a TexMap index the stones of its shape texture.
    #[must_use]
    pub fn stones(mut self, index: u8, stones: Stones) -> Self {
        self.stones.insert(index, stones);
        self
    }

    /// The landscape for a map, padded with sky to at least 100 pixels a side.
    ///
    /// Indices are painted in the order of their TexMap lines, and in LegacyClonk by number. Unknown ones are left as sky.
    /// Fails if the landscape would be too large.
    pub fn apply(&self, map: &Map, table: Arc<MaterialTable>) -> Result<Landscape, SizeError> {
        let [width, height] = [map.width(), map.height()]
            .map(|cells| (u64::from(cells) * u64::from(self.factor)).max(SMALLEST_SIDE));
        let mut canvas = Map::sky(width, height)?;
        let (factor, used, game) = (self.factor as i32, map.used_indices(), table.game().rules());
        let mut entries: Vec<_> =
            table.palette().filter(|(index, _)| used[usize::from(*index)]).collect();
        if game.paints_by_index {
            entries.sort_unstable_by_key(|&(index, _)| index);
        }

        // Sky has no patch, but may stand before a background.
        let sky = Outliner {
            map,
            index: 0,
            shape: Shape::Flat,
            sags: game.shapes_sag,
            factor,
            seed: self.seed,
        };
        sky.paint(&mut canvas);
        for (index, entry) in entries {
            let material = &table[entry.material];
            let shape = if self.is_flat || factor == 1 { Shape::Flat } else { material.shape };
            Outliner { index, shape, ..sky }.paint(&mut canvas);
            if let Some(stones) =
                self.stones.get(&index).filter(|_| !self.is_flat && game.shape_textures)
            {
                stones.paint(&mut canvas, map, factor, index, material.min_shape_overlap);
            }
        }
        Ok(canvas.to_landscape(table))
    }
}
