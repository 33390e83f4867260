//! A loaded Erdwerk folder: lookup, cross-checks, edits, undo and saving.
//!
//! A [`Project`] holds unsaved edits in its [`Vfs`](erdwerk_source::Vfs), so whatever loads
//! through that sees them. Reading needs no `Project`: [`objects::Catalogue`] fits objects to
//! their meshes, [`simulation::Setup`] starts a scene, and [`check::check`] finds what is wrong.
//!
//! ```
//! use erdwerk_project::Project;
//! use erdwerk_source::{Edit, TextEdit};
//!
//! let mut project = Project::in_memory([("Sand.ocm", b"Density=50".as_slice())]);
//! let file = project.root().join("Sand.ocm");
//! project.apply(Edit::new("Set Density").change(&file, vec![TextEdit::replace(8..10, "60")]))?;
//! assert_eq!(project.vfs().read_text(&file)?.as_str(), "Density=60");
//!
//! project.undo();
//! assert!(!project.is_modified());
//! # Ok::<(), erdwerk_source::Diagnostic>(())
//! ```

pub mod check;
mod codes;
mod copy;
mod game;
mod libraries;
pub mod maps;
pub mod objects;
mod project;
mod refactor;
mod root;
mod set;
pub mod simulation;

pub use codes::CODES;
pub use copy::copy_out;
pub use game::target_game;
pub use libraries::Libraries;
pub use project::{Keep, Project};
pub use refactor::{Refactoring, propagate_material_edit, rename_definition, rename_material};
pub use root::project_root;
/// Summaries, exports and schemas are serde_json's `Value`.
pub use serde_json;
pub use set::set_values;
