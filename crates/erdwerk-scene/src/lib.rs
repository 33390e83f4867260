//! Scene files and Clonk scenarios, played frame by frame.
//!
//! A [`Scene`] says where a run starts and what is done when. A [`Simulation`] plays it with some
//! [`Content`]: materials on a landscape, units on that or on flat ground. A run can be
//! [sampled](Simulation::sample), [acted on](Simulation::act), [saved](Simulation::save) and
//! [rewound](Timeline).
//!
//! ```
//! use erdwerk_landscape::{Material, MaterialTable};
//! use erdwerk_scene::{Content, Scene, Simulation};
//!
//! let mut water = Material::new("Water");
//! (water.density, water.instable, water.max_slide) = (25, true, 10_000);
//! let content = Content::new(MaterialTable::new(vec![water])?.into());
//!
//! let text = r#"
//!     size = [100, 100]
//!     step = [{ do = "cast", material = "Water", at = [50, 10], count = 20, speed = 5, until = 9 }]
//!     probe = [{ name = "floor", rect = [0, 95, 100, 5] }]
//! "#;
//! let mut simulation = Simulation::new(Scene::parse("rain.toml".as_ref(), text)?, content)?;
//! while simulation.frame() < 300 {
//!     simulation.step();
//! }
//! assert_eq!(simulation.sample().probes["floor"]["Water"], 200);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod codes;
mod content;
mod expect;
mod file;
mod ground;
mod sample;
pub mod scenario;
mod scene;
pub mod scripts;
mod simulation;
mod timeline;

pub use action::{StepAction, StepArea};
pub use codes::CODES;
pub use content::Content;
pub use erdwerk_source::Problems;
pub use expect::Expect;
pub use file::keys::SceneName;
pub use glam;
pub use ground::Scale;
pub use sample::{Counts, Sample, UnitSample};
pub use scene::{Probe, Scene, SceneRules, Start, Step};
pub use simulation::{Simulation, Verdict};
pub use timeline::Timeline;
