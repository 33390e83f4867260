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
mod codes;
mod document;
mod ini;
mod readers;
mod set;
mod texmap;

pub use check::{MaterialReport, check_path, check_path_for};
pub use codes::{CODES, NO_START, UNREAD_FILE};
pub use document::{Document, Section};
pub use erdwerk_material::{
    Action, Dialect, Game, GameRules, Key, KeyFacts, KeyNames, Kind, Links, Material, MaterialId,
    MaterialTable, Origin, PaletteEntry, Reaction, ReactionKind, Rule, RuleSource, Shape, Support,
    TARGET_CLASSES, TableError, Trigger, Value,
};
pub use ini::{IniSettings, read_ini_settings};
pub use readers::PictureFault;
pub use set::export::{GroupExport, Packing};
pub use set::places::{material_group, scenario_of_section};
pub use set::script_search::{ScriptFile, ScriptRole};
pub use set::{Loader, MaterialSet};

/// Whether `path` ends in `.ocm` or `.c4m`, in any letter case.
pub fn is_material_file(path: &std::path::Path) -> bool {
    Dialect::of(path).is_some()
}
