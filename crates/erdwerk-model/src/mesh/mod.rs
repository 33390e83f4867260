//! Vertices, and the submeshes that draw them.

mod cut;
mod morph;
mod surface;

use glam::{Vec2, Vec3, Vec4};

use crate::Bounds;
pub use cut::{Faces, Islands};
pub use morph::{MorphOffset, MorphTarget, MorphWeights, VertexAnimation};

/// Vertices, submeshes and vertex animations.
#[derive(Clone, Debug)]
pub struct MeshData {
    pub(crate) geometries: Vec<Vertices>,
    submeshes: Vec<Submesh>,
    pub(crate) morph_targets: Vec<MorphTarget>,
    pub(crate) animations: Vec<VertexAnimation>,
}

/// Vertices. Every array besides `positions` is either empty or as long as it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vertices {
    /// In the bind pose.
    pub positions: Vec<Vec3>,
    /// As stored; [`MeshData::normals`] fills in what is missing.
    pub normals: Vec<Vec3>,
    /// As stored; [`MeshData::tangents`] fills in what is missing.
    pub tangents: Vec<Vec4>,
    /// Sets of texture coordinates, with v running down the picture.
    pub uv_sets: Vec<Vec<Vec2>>,
    /// Red, green, blue and alpha.
    pub colours: Vec<[u8; 4]>,
    /// The bones that move each vertex.
    pub skin: Vec<Influences>,
}

/// A part of a mesh that has one material.
#[derive(Clone, Debug, PartialEq)]
pub struct Submesh {
    /// If the file gives it one.
    pub name: Option<String>,
    /// The stored material name, which may be empty.
    pub material: String,
    /// An index into [`MeshData::geometries`].
    pub geometry: usize,
    /// What `indices` lists.
    pub topology: Topology,
    /// Always a plain list within the geometry: strips and fans are unrolled. Front faces are
    /// counter-clockwise.
    pub indices: Vec<u32>,
    /// As the file counts them, including any that were left out of `indices` as broken.
    pub triangle_count: usize,
    /// Pairs of an alias in the material and the texture that it stands for here.
    pub texture_aliases: Vec<(String, String)>,
}

impl Submesh {
    /// An unnamed list of triangles.
    pub fn of_triangles(material: &str, geometry: usize, indices: Vec<u32>) -> Self {
        Self {
            name: None,
            material: material.into(),
            geometry,
            topology: Topology::Triangles,
            triangle_count: indices.len() / 3,
            indices,
            texture_aliases: Vec::new(),
        }
    }

    /// The vertex numbers of each triangle; none for lines and points.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let indices = if self.topology == Topology::Triangles { &self.indices[..] } else { &[] };
        indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| index as usize))
    }
}

/// A coarser level of detail.
#[derive(Clone, Debug, PartialEq)]
pub struct Lod {
    /// The distance or pixel count from which it is used.
    pub value: f32,
    /// For a manual level, the mesh that stands in.
    pub mesh_name: Option<String>,
    /// For a generated level, the triangles of all submeshes.
    pub triangle_count: usize,
}

/// What a submesh's indices list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Three indices each.
    Triangles,
    /// Two indices each.
    Lines,
    /// One index each.
    Points,
}

impl Topology {
    /// How many indices make one primitive.
    pub fn corners(self) -> usize {
        match self {
            Self::Triangles => 3,
            Self::Lines => 2,
            Self::Points => 1,
        }
    }
}

/// The bones that move a vertex. The weights sum to 1; an unused slot has bone 0 and weight 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influences {
    /// Indices into the skeleton's bones.
    pub bones: [u16; 4],
    /// Each bone's share.
    pub weights: [f32; 4],
}

impl Influences {
    /// Scales the weights to a sum of 1, or hands the vertex to `fallback` if they have no sum.
    pub fn normalise(&mut self, fallback: u16) {
        let sum: f32 = self.weights.iter().sum();
        if sum.is_normal() {
            self.weights = self.weights.map(|weight| weight / sum);
        } else {
            *self = Self { bones: [fallback, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] };
        }
    }

    /// Forgets bones from `count` up.
    pub(crate) fn keep_bones_below(&mut self, count: usize) {
        let mut changed = false;
        for (bone, weight) in self.bones.iter_mut().zip(&mut self.weights) {
            if usize::from(*bone) >= count {
                (*bone, *weight, changed) = (0, 0.0, true);
            }
        }
        if changed {
            self.normalise(0);
        }
    }
}

impl MeshData {
    /// A mesh without morph targets. Every index must lie within what it refers to, or later calls
    /// panic: a reader checks its file first.
    pub fn new(geometries: Vec<Vertices>, submeshes: Vec<Submesh>) -> Self {
        Self { geometries, submeshes, morph_targets: Vec::new(), animations: Vec::new() }
    }

    /// The same mesh with morph targets and their animations, whose indices must be valid too.
    pub fn with_morphs(
        self,
        morph_targets: Vec<MorphTarget>,
        animations: Vec<VertexAnimation>,
    ) -> Self {
        Self { morph_targets, animations, ..self }
    }

    /// The vertex buffers. Several submeshes may share one.
    pub fn geometries(&self) -> &[Vertices] {
        &self.geometries
    }

    /// The parts, in file order.
    pub fn submeshes(&self) -> &[Submesh] {
        &self.submeshes
    }

    /// The shapes that its vertices can be blended towards.
    pub fn morph_targets(&self) -> &[MorphTarget] {
        &self.morph_targets
    }

    /// The animations of its morph targets.
    pub fn animations(&self) -> &[VertexAnimation] {
        &self.animations
    }

    /// The box around every vertex of the geometries in use.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::of(
            self.used_geometries()
                .flat_map(|index| self.geometries[index].positions.iter().copied()),
        )
    }

    /// The box around the vertices that one submesh draws.
    pub fn submesh_bounds(&self, submesh: usize) -> Option<Bounds> {
        let submesh = self.submeshes.get(submesh)?;
        let positions = &self.geometries[submesh.geometry].positions;
        Bounds::of(submesh.indices.iter().map(|&index| positions[index as usize]))
    }

    /// The geometries that some submesh draws, in rising order.
    pub fn used_geometries(&self) -> impl Iterator<Item = usize> + use<> {
        self.submeshes
            .iter()
            .map(|submesh| submesh.geometry)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
    }
}
