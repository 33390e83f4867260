//! A fast, deterministic, destructible pixel landscape.
//!
//! A [`Landscape`] is a grid of cells, each holding a material in front of a background, and any
//! number of loose pixels that fly between them. Materials flow, freeze, crumble and react as
//! they do in OpenClonk. The same input gives the same [hash](Landscape::hash) on any thread
//! count, vector width and CPU. The crate reads no files and draws nothing.
//!
//! ```
//! use std::sync::Arc;
//! use erdwerk_landscape::{Circle, Landscape, Material, MaterialTable, Rect};
//!
//! let mut earth = Material::new("Earth");
//! (earth.density, earth.dig_free) = (60, true);
//! let mut water = Material::new("Water");
//! (water.density, water.instable, water.max_slide) = (25, true, 10_000);
//! let table = Arc::new(MaterialTable::new(vec![earth, water])?);
//! let [earth, water] = ["Earth", "Water"].map(|name| table.find(name).expect("defined above"));
//!
//! let mut landscape = Landscape::new(table.clone(), 200, 100)?;
//! landscape.fill(Rect::new(0, 60, 200, 40), table.default_index(earth));
//! landscape.dig(Circle::new(100, 60, 20));
//! landscape.cast(water, 100, 10, 300, 5);
//! while !landscape.is_at_rest() {
//!     landscape.step();
//! }
//! assert_eq!(landscape.material_at(100, 75), Some(water));
//! assert_eq!(landscape.count(water), 300);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Coordinates are cells, with y growing downwards. An `index` is a number of the table's palette
//! (the TexMap), 0 being sky. No argument makes a method of [`Landscape`] panic: shapes are cut to
//! the landscape, numbers are held to their range, and a material or an index that the table lacks
//! counts as none.
//!
//! All that it takes to build materials in code is re-exported here from `erdwerk-material`.
//! `erdwerk-ocm` reads them from files.

mod blasting;
mod casting;
mod colliders;
mod digging;
mod drawing;
mod event;
mod fixed;
mod flow;
mod geometry;
mod grid;
mod hooks;
mod insertion;
mod landscape;
mod ledger;
mod loose;
mod outline;
mod physics;
mod query;
mod random;
mod reaction;
mod reshaping;
mod scratch;
mod sides;
mod stamping;
mod state;
mod strips;
mod thermal;
mod timings;
mod waking;
mod weather;
mod workers;
pub mod zoom;

pub use colliders::{Outlines, TileOutline};
pub use digging::Digger;
pub use erdwerk_material::{
    Game, Material, MaterialId, MaterialTable, Reaction, ReactionKind, Shape, TableError, Trigger,
};
pub use event::Event;
pub use geometry::{Area, Circle, Rect};
pub use grid::{Edge, Layer, Revision, TILE_SIZE};
pub use hooks::{Encounter, ReactionError, Surroundings};
pub use landscape::{Landscape, Rules, SizeError};
pub use ledger::{Cause, Ledger};
pub use loose::LoosePixel;
pub use query::RayHit;
pub use reshaping::Backdrop;
pub use stamping::StampError;
pub use state::{Snapshot, StateError};
pub use timings::{Stopwatch, Timings};
pub use weather::{Gusts, Seasons};
