//! glTF, GLB and OBJ files as the plain data of [`erdwerk_model`].
//!
//! A whole file becomes one [`Model`]. Its materials, the pictures inside it and its named parts
//! are in the model's [`FileInfo`](erdwerk_model::FileInfo).
//!
//! ```
//! use erdwerk_source::Vfs;
//!
//! let vfs = Vfs::new();
//! vfs.insert("Flag.obj", b"o cloth\nv 0 0 0\nv 2 1 0\nv 0 2 0\nf 1 2 3".to_vec());
//!
//! let flag = erdwerk_import::read(&vfs, "Flag.obj".as_ref())?;
//! assert_eq!(flag.mesh().bounds().map(|bounds| bounds.max.x), Some(2.0));
//! assert_eq!(flag.parts()[0].name, "cloth");
//! # Ok::<(), erdwerk_source::Diagnostic>(())
//! ```
//!
//! Vertices and bones are worked out with arithmetic that every CPU rounds alike, because bounding
//! shapes and muzzles come from them.

mod codes;
mod gltf;
mod names;
mod obj;

use std::path::Path;

use erdwerk_model::Model;
use erdwerk_source::{Diagnostic, Vfs, has_extension};

pub use codes::CODES;

/// Whether a file's name ends in `.gltf`, `.glb` or `.obj`.
pub fn takes(file: &Path) -> bool {
    has_extension(file, &["gltf", "glb", "obj"])
}

/// Reads a glTF, GLB or OBJ file, with the buffers and material libraries that it names. Fails if
/// it is damaged, compressed or past a limit.
pub fn read(vfs: &Vfs, file: &Path) -> Result<Model, Diagnostic> {
    if has_extension(file, &["obj"]) { obj::read(vfs, file) } else { gltf::read(vfs, file) }
}
