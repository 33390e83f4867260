//! A choice of a mesh's submeshes, to be written as a mesh of its own.

use super::{Mesh, Submesh};

/// Some submeshes of a mesh, in other materials and with all that Ogre needs to light them.
#[derive(Debug)]
pub struct Excerpt<'a> {
    source: &'a Mesh,
    mesh: Mesh,
}

impl<'a> Excerpt<'a> {
    /// Has no submesh yet.
    pub fn new(source: &'a Mesh, skeleton_name: Option<String>) -> Self {
        Self { source, mesh: Mesh { submeshes: Vec::new(), skeleton_name, ..source.clone() } }
    }

    /// # Panics
    ///
    /// If the source has no such submesh.
    pub fn add(&mut self, submesh: usize, material: String, needs_tangents: bool) {
        let submesh = &self.source.submeshes[submesh];
        let geometry = &mut self.mesh.geometries[submesh.geometry];
        geometry.normals = self.source.normals(submesh.geometry).into();
        if needs_tangents {
            geometry.tangents = self.source.tangents(submesh.geometry).into();
        }
        self.mesh.submeshes.push(Submesh { material, ..submesh.clone() });
    }

    /// As [`Mesh::to_bytes`].
    pub fn to_bytes(&self) -> Vec<u8> {
        self.mesh.to_bytes()
    }
}
