//! What a reader knows about a mesh's file, beyond its vertices and bones.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use erdwerk_source::{Bytes, Diagnostic};
use glam::Vec3;

use crate::{Lod, MeshMaterial};

/// What a reader knows about the file of a [`Model`](crate::Model).
#[derive(Clone, Debug, Default)]
pub struct FileInfo {
    /// The mesh's file.
    pub path: PathBuf,
    /// The format in words, such as `Ogre mesh (v1.8)`.
    pub format: String,
    /// The skeleton file that it names, if the format keeps skeletons apart.
    pub skeleton_name: Option<String>,
    /// The levels of detail below the full one. They are listed, but not loaded.
    pub lods: Vec<Lod>,
    /// Its own materials by name, if the format has them.
    pub materials: BTreeMap<String, Arc<MeshMaterial>>,
    /// The pictures inside it. Its materials name them.
    pub pictures: Vec<EmbeddedPicture>,
    /// Its tree of parts, if the format has one. See [`Model::parts`](crate::Model::parts).
    pub parts: Vec<NamedPart>,
    /// The further files that were read, or sought in vain, to make it.
    pub companions: Vec<PathBuf>,
    /// What was repaired or missing in the mesh and its skeleton.
    pub warnings: Vec<Diagnostic>,
}

/// A picture that comes with a mesh, not yet decoded.
#[derive(Clone, Debug)]
pub struct EmbeddedPicture {
    /// Unique in its file.
    pub name: String,
    /// As a picture's own file would hold them.
    pub bytes: Bytes,
    /// What its red, green and blue are to be multiplied by.
    pub factor: Vec3,
}

/// A piece of a mesh that its maker set apart, such as a wheel or a turret.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedPart {
    /// May be empty, and need not be unique.
    pub name: String,
    /// The part that it hangs on, which comes before it.
    pub parent: Option<usize>,
    /// The point of the mesh that it turns about, if the file says so.
    pub origin: Option<Vec3>,
    /// None for a group, or for a marker of a place.
    pub submeshes: Vec<usize>,
}
