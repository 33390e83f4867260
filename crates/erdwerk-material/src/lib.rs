//! Materials as plain data: what a landscape runs on, and what the readers of files fill.
//!
//! A [`MaterialTable`] numbers some [`Material`]s, gives each a palette index, and works out the
//! [`Rule`] for each pair that can meet. `erdwerk-ocm` loads one from Clonk's files. It can also be
//! built in code:
//!
//! ```
//! use erdwerk_material::{Action, Material, MaterialTable, Trigger};
//!
//! let mut lava = Material::new("Lava");
//! (lava.density, lava.incendiary) = (25, true);
//! let mut water = Material::new("Water");
//! (water.density, water.extinguisher) = (25, true);
//!
//! let table = MaterialTable::new(vec![lava, water])?;
//! let water = table.find("water").ok_or("no water")?;
//! let rule = table.rule(water, table.find("Lava"), Trigger::Move).ok_or("no rule")?;
//! assert_eq!(rule.action, Action::Poof);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dialect;
mod game;
mod key;
mod material;
mod reaction;
mod table;

pub use dialect::Dialect;
pub use erdwerk_fields::{Kind, Value};
pub use game::{Game, GameRules};
pub use key::{Key, KeyFacts, KeyNames, Origin, Support};
pub use material::{Material, Shape};
pub use reaction::{Reaction, ReactionKind, Trigger};
pub use table::{
    Action, HIMMEL, INDICES, LAST_LEGACY_INDEX, Links, MaterialId, MaterialTable, PaletteEntry,
    Rule, RuleSource, SKY, TARGET_CLASSES, TableError, same_name,
};
