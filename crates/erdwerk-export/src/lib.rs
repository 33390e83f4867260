//! Objects and meshes for other engines, as glTF, Ogre DotScene and JSON, and material groups for
//! Clonk. [`Exporter::export`] writes them all. [`OgreArt`] makes Ogre's files for a running game.
//!
//! ```
//! use erdwerk_export::Exporter;
//! use erdwerk_project::Project;
//!
//! let (project, folder) = (Project::starter(), tempfile::tempdir()?);
//! let tank = project.root().join("objects/Tank.object.toml");
//! let out = folder.path().join("Tank.glb");
//! let exported = Exporter::default().export(project.vfs(), &tank, &out)?;
//! assert_eq!(exported.files, [out]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codes;
mod dotscene;

mod error;
mod exporter;
mod gltf;
mod names;
mod tree;

use erdwerk_model::Operand;

pub use codes::CODES;
pub use dotscene::{OgreArt, OgreNode};
pub use error::ExportError;
pub use exporter::{Exported, Exporter};

/// Paths with what is to be written there.
type Files = Vec<(std::path::PathBuf, Vec<u8>)>;

/// What an operand of a texture unit is outside OpenClonk. Neither format has its player colour, so
/// that of the `team` stands in, or else that of the game's first player.
fn without_player(operand: Operand, team: Option<glam::Vec3>) -> Operand {
    let colour = team.unwrap_or(glam::Vec3::new(0.13, 0.3, 0.9)).extend(1.0);
    if operand == Operand::PlayerColour { Operand::Manual(colour) } else { operand }
}

/// RGBA texels as a PNG file.
fn png_of(width: u32, height: u32, texels: &[u8]) -> Option<Vec<u8>> {
    erdwerk_picture::encode_png(&image::RgbaImage::from_raw(width, height, texels.into())?).ok()
}
