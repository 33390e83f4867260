//! What the lab and the proving ground share to play a simulation: its clock, the tools on its
//! landscape, what to beware of, and saving it as a scene.

mod caveats;
mod clock;
mod scene_file;
mod soil_overlay;
mod tools;

pub(crate) use self::caveats::{caveats, files_of_object};
pub(crate) use self::clock::Clock;
pub(crate) use self::scene_file::{add_scene, is_battle};
pub(crate) use self::soil_overlay::SoilOverlay;
pub(crate) use self::tools::{Tool, Tools};
