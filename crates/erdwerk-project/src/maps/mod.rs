//! Edits that make a scenario's map: a new scenario, painting, and textures.
//!
//! Each gives one [`Edit`](erdwerk_source::Edit) with all the files that the game needs for it,
//! TexMap lines included.

mod bitmap;
mod new_scenario;
mod texture;

pub use bitmap::{paint_map, turn_into_bitmap};
pub use new_scenario::{MapKind, new_scenario};
pub use texture::{NewTexture, add_texture, read_texture, texture_name};
