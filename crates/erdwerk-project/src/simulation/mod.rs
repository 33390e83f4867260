//! Plays the scenes of a project. A [`Setup`] loads what a scene needs, and a [`Run`] plays it.
//!
//! ```
//! use erdwerk_project::simulation::{Run, Setup};
//! use erdwerk_project::{Project, check::Lookup};
//!
//! let project = Project::starter();
//! let file = project.root().join("scenes/Showcase.ocs");
//! let mut run = Run::start(Setup::load(project.vfs(), &file, &Lookup::default())?)?;
//! run.step();
//! assert!(run.simulation().sample().landscape["Water"] > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod groups;
mod loader;
mod new_unit;
pub mod openclonk;
mod run;
mod setup;

use std::path::Path;

use erdwerk_scene::Scene;

pub use groups::{MaterialSearch, material_groups};
pub use loader::SceneLoader;
pub use new_unit::{NewUnit, rounded};
pub use run::Run;
pub use setup::{Setup, is_definition};

/// Whether a project takes the file at `path` for a scene, by the end of its name.
pub fn is_scene_file(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(Scene::SUFFIX)
}
