//! Clonk's material definitions: lossless documents, typed views, checks and the reaction table.
//!
//! A [`Document`] is one `.ocm` or `.c4m` file. A [`MaterialSet`] loads whole groups of them as the
//! game would, and yields the [`MaterialTable`] that a simulation runs on. [`check_path`] says what is
//! wrong with any of them.
//!
//! ```
//! use erdwerk_ocm::MaterialSet;
//! use erdwerk_source::Vfs;
//!
//! let vfs = Vfs::new(); // The disk; a file in memory stands in for it here.
//! vfs.insert("mod/Sand.ocm", "[Material]\nName=Sand\nDensity=50\nDigFre=1\n");
//!
//! let set = MaterialSet::overlay(&vfs, &["mod".into()]);
//! let sand = set.table().find("Sand").ok_or("no sand")?;
//! assert!(set.table()[sand].is_solid());
//! assert_eq!(set.check(&vfs)[0].remedy.as_deref(), Some("did you mean `DigFree`?"));
//! # Ok::<(), &str>(())
//! ```
//!
//! A table can also be built in code:
//!
//! ```
//! use erdwerk_ocm::{Action, Document, Trigger, Material, MaterialTable};
//!
//! let mut lava = Material::new("Lava");
//! lava.density = 25;
//! lava.incendiary = true;
//! let water = Document::from_bytes("Water.ocm", b"[Material]\nName=Water\nDensity=25\nExtinguisher=1");
//!
//! let table = MaterialTable::new(vec![lava, water.material().clone()])?;
//! let water = table.find("water").ok_or("no water")?;
//! let rule = table.rule(water, table.find("Lava"), Trigger::Move).ok_or("no rule")?;
//! assert_eq!(rule.action, Action::Poof);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod dialect;
mod document;
mod key;
mod lines;
mod material;
mod reaction;
mod set;
mod table;
mod texmap;
mod value;

pub use check::{CODES, Report, check_path};
pub use dialect::{Dialect, is_material_file};
pub use document::{Document, Section};
pub use key::{Key, Kind, Origin};
pub use material::{Material, Shape};
pub use reaction::{Reaction, ReactionKind, Trigger};
pub use set::MaterialSet;
pub use set::export::Packing;
pub use set::search::material_group;
pub use table::{
    Action, Links, MaterialId, MaterialTable, PaletteEntry, Rule, RuleSource, TARGET_CLASSES,
    TableError,
};
pub use value::Value;
