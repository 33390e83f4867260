//! What the lab and the proving ground share to play a simulation: its clock, the tools on its
//! landscape, and saving it as a scene.

mod clock;
mod scene_file;
mod soil;
mod tools;

pub(crate) use self::clock::Clock;
pub(crate) use self::scene_file::new_scene_file;
pub(crate) use self::soil::SoilOverlay;
pub(crate) use self::tools::{Tool, Tools};
