//! Ogre3D meshes, skeletons, material scripts, particle scripts and textures, read without Ogre.
//!
//! A [`Library`] finds assets by name as Ogre projects expect, and caches them. It gives them as
//! the plain data of [`erdwerk_model`], such as a [`Model`], which can be posed.
//!
//! ```
//! use erdwerk_ogre::{Library, Playing};
//! use erdwerk_source::Vfs;
//!
//! let script = "material Flag { technique { pass { diffuse 1 0 0 } } }";
//! let mesh = r#"
//!     <mesh><submeshes><submesh material="Flag"><geometry><vertexbuffer>
//!         <vertex><position x="0" y="0" z="0"/></vertex>
//!         <vertex><position x="2" y="1" z="0"/></vertex>
//!         <vertex><position x="0" y="2" z="0"/></vertex>
//!     </vertexbuffer></geometry></submesh></submeshes></mesh>"#;
//! let vfs = Vfs::new();
//! vfs.insert("art/Flags.material", script.as_bytes().to_vec());
//! vfs.insert("art/models/Flag.mesh.xml", mesh.as_bytes().to_vec());
//!
//! let library = Library::new(vfs, ["art"]);
//! let flag = library.model("flag.mesh")?;
//! let pose = flag.pose(&[Playing::new("Wave", 0.5)]);
//! assert_eq!(flag.bounds(&pose).map(|bounds| bounds.max.x), Some(2.0));
//! assert_eq!(library.submesh_material(&flag, 0).passes[0].diffuse.y, 0.0);
//! # Ok::<(), erdwerk_source::Diagnostic>(())
//! ```
//!
//! To read one file from its bytes, start from [`Mesh::read`], [`Skeleton::read`], [`Script::read`]
//! or [`Texture::read`].

mod chunk;
mod codes;
mod library;
mod material;
mod mesh;
mod particle;
mod script;
mod skeleton;
mod texture;
mod xml;

pub use codes::{CODES, tolerate};
pub use erdwerk_model::{Model, Playing};
pub use library::{Asset, AssetKind, GameFinder, Library, LinkCheck, Search};
pub use mesh::Mesh;
pub use particle::{ParticlePreset, ParticleSetting};
pub use script::Script;
pub use skeleton::{Skeleton, SkeletonLink};
pub use texture::Texture;

/// Writes files that every Ogre since 1.8 loads.
pub mod write {
    pub use crate::library::ParticleScript;
    pub use crate::material::write::material;
    pub use crate::mesh::write::mesh;
    pub use crate::skeleton::binary::skeleton;
}
