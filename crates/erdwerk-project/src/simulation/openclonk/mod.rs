//! Plays a scene or a scenario in the real OpenClonk.
//!
//! ```no_run
//! use erdwerk_project::check::Lookup;
//! use erdwerk_project::simulation::openclonk::{Engine, GameScenario};
//! use erdwerk_source::Vfs;
//!
//! let scenario = GameScenario::load(&Vfs::new(), "dam.scene.toml".as_ref(), &Lookup::default())?;
//! Engine::find(None)?.play(&scenario, &[], |line| println!("{line}"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engine;
mod landscape;
mod scenario;
mod steps;

use std::path::PathBuf;

use erdwerk_source::Bytes;

pub use engine::Engine;
pub use scenario::GameScenario;

/// Paths within some folder, with their contents.
type Files = Vec<(PathBuf, Bytes)>;

fn file(name: &str, contents: impl Into<Vec<u8>>) -> (PathBuf, Bytes) {
    (name.into(), contents.into().into())
}
