//! A project's objects together with the assets that they name.
//!
//! ```
//! use erdwerk_project::{Project, objects::Catalogue};
//!
//! let project = Project::starter();
//! let catalogue = Catalogue::load(project.vfs(), project.root(), &[]);
//! let tank = catalogue.assembly("Tank")?;
//! assert!(tank.shape.bounds().size().z > 2.0);
//! # Ok::<(), erdwerk_source::Diagnostic>(())
//! ```

mod assets;
mod built_in;
mod catalogue;
mod check;
mod json;
mod lacks;
mod locations;

pub use assets::library_kind;
pub use built_in::built_in_art;
pub use catalogue::Catalogue;
pub use erdwerk_present::Assembly;
pub use json::resolved_schema;
pub use lacks::{Ability, Lack};
pub(crate) use locations::keep_locations;
