//! What definitions need to know of meshes and other assets, however those are read.

use std::sync::Arc;

use erdwerk_source::Diagnostic;
use glam::DVec3;

use crate::{Node, NodeTransform};

/// What a node can refer to outside the definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeAssetKind {
    /// A mesh.
    Mesh,
    /// A picture.
    Texture,
    /// A material of a material script.
    Material,
    /// A particle system of a particle script.
    ParticleSystem,
}

impl std::fmt::Display for NodeAssetKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Mesh => "mesh",
            Self::Texture => "texture",
            Self::Material => "material",
            Self::ParticleSystem => "particle system",
        })
    }
}

/// A mesh in its bind pose. Fill in the fields of [`MeshFacts::default`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MeshFacts {
    /// The points of each submesh.
    pub submeshes: Vec<Vec<DVec3>>,
    /// Each bone's name and its place in the mesh.
    pub bones: Vec<(String, NodeTransform)>,
    /// The names of its animations.
    pub animations: Vec<String>,
}

impl MeshFacts {
    /// The place of the bone called `name`.
    pub fn bone(&self, name: &str) -> Option<NodeTransform> {
        self.bones.iter().find(|(bone, _)| bone == name).map(|(_, place)| *place)
    }
}

/// A project's meshes, textures, materials and particle systems.
pub trait Assets {
    /// The mesh that `name` finds, if it can be read.
    fn mesh(&self, name: &str) -> Option<Arc<MeshFacts>>;

    /// The mesh of `node`, as its `cuts` leave it. Assets that know no faces give it whole.
    fn mesh_of(&self, node: &Node) -> Option<Arc<MeshFacts>> {
        self.mesh(node.mesh.as_deref()?)
    }

    /// Why `name` cannot be used, if it cannot.
    fn problem(&self, kind: NodeAssetKind, name: &str) -> Option<Diagnostic>;

    /// A name for each asset of a kind.
    fn names(&self, kind: NodeAssetKind) -> Vec<String>;
}

/// For a program that has no assets, such as a server: every name passes, and nothing is fitted to meshes.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::exhaustive_structs, reason = "it stands for having nothing")]
pub struct NoAssets;

impl Assets for NoAssets {
    fn mesh(&self, _: &str) -> Option<Arc<MeshFacts>> {
        None
    }

    fn problem(&self, _: NodeAssetKind, _: &str) -> Option<Diagnostic> {
        None
    }

    fn names(&self, _: NodeAssetKind) -> Vec<String> {
        Vec::new()
    }
}
