//! Meshes. Each file layout has a reader that fills a [`draft::Draft`], which is then checked once.

mod classic;
mod classic_animation;
mod classic_detail;
mod classic_geometry;
mod draft;
mod excerpt;
mod morph;
mod next;
mod surface;
mod topology;
mod vertex;
mod weights;
mod write;
mod xml;

use std::path::Path;

use erdwerk_source::Diagnostic;
use glam::{Vec2, Vec3, Vec4};

use crate::chunk::{self, ByteOrder, Reader};
use crate::space::Bounds;
pub use excerpt::Excerpt;
pub use morph::{MorphOffset, MorphTarget, VertexAnimation};
pub use topology::Topology;
pub use weights::Influences;

/// The contents of a mesh file, in one form whatever its version.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub(crate) version: String,
    pub(crate) geometries: Vec<Geometry>,
    pub(crate) submeshes: Vec<Submesh>,
    pub(crate) skeleton_name: Option<String>,
    pub(crate) lods: Vec<Lod>,
    pub(crate) morph_targets: Vec<MorphTarget>,
    pub(crate) animations: Vec<VertexAnimation>,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// Vertices. Every array besides `positions` is either empty or as long as it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Geometry {
    /// In the bind pose.
    pub positions: Vec<Vec3>,
    /// As stored; [`Mesh::normals`] fills in what is missing.
    pub normals: Vec<Vec3>,
    /// As stored; [`Mesh::tangents`] fills in what is missing.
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
#[non_exhaustive]
pub struct Submesh {
    /// From the file's name table.
    pub name: Option<String>,
    /// The stored material name, which may be empty.
    pub material: String,
    /// An index into [`Mesh::geometries`].
    pub geometry: usize,
    /// What `indices` lists.
    pub topology: Topology,
    /// Always a plain list within the geometry: strips and fans are unrolled. Front faces are
    /// counter-clockwise.
    pub indices: Vec<u32>,
    /// As Ogre counts them, so including any that were left out of `indices` as broken.
    pub triangle_count: usize,
    /// Pairs of an alias in the material and the texture that it stands for here.
    pub texture_aliases: Vec<(String, String)>,
}

impl Submesh {
    /// The vertex numbers of each triangle; none for lines and points.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let indices = if self.topology == Topology::Triangles { &self.indices[..] } else { &[] };
        indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| index as usize))
    }
}

/// A coarser level of detail.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lod {
    /// The distance or pixel count from which it is used.
    pub value: f32,
    /// For a manual level, the mesh that stands in.
    pub mesh_name: Option<String>,
    /// For a generated level, the triangles of all submeshes.
    pub triangle_count: usize,
}

impl Mesh {
    /// Reads a binary mesh of any version and byte order, or an XML one. `file` is only for
    /// messages. Fails if it is no mesh, is damaged or is past a limit.
    pub fn read(bytes: &[u8], file: &Path) -> Result<Self, Diagnostic> {
        let Some(order) = ByteOrder::of_file(bytes) else {
            return xml::read(bytes, file)?.finish("XML", file);
        };
        let (mut reader, line) = Reader::open(bytes, order, file)?;
        let label = line
            .strip_prefix("[MeshSerializer_")
            .and_then(|rest| rest.strip_suffix(']'))
            .unwrap_or_default();
        let draft = if let Some(version) = classic::Version::from_label(label) {
            classic::read(&mut reader, version)?
        } else if let Some(revision) = next::Revision::from_label(label) {
            next::read(&mut reader, revision)?
        } else {
            return Err(chunk::unknown_version(
                &line,
                file,
                "mesh",
                "v1.10 to v1.100, v2.1 or XML",
            ));
        };
        draft.finish(label, file)
    }

    /// The file's layout: `v1.8`, `v2.1 R2`, `XML` and so on.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The vertex buffers. Several submeshes may share one.
    pub fn geometries(&self) -> &[Geometry] {
        &self.geometries
    }

    /// The parts, in file order.
    pub fn submeshes(&self) -> &[Submesh] {
        &self.submeshes
    }

    /// The skeleton file that the mesh names.
    pub fn skeleton_name(&self) -> Option<&str> {
        self.skeleton_name.as_deref()
    }

    /// The levels of detail below the full one.
    pub fn lods(&self) -> &[Lod] {
        &self.lods
    }

    /// Ogre's poses, then one target for each morph key.
    pub fn morph_targets(&self) -> &[MorphTarget] {
        &self.morph_targets
    }

    /// Morph and pose animations.
    pub fn animations(&self) -> &[VertexAnimation] {
        &self.animations
    }

    /// What had to be repaired or left out.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The box around every vertex of the geometries in use. The box stored in the file is often
    /// padded.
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

    pub(crate) fn used_geometries(&self) -> impl Iterator<Item = usize> + use<> {
        self.submeshes
            .iter()
            .map(|submesh| submesh.geometry)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
    }
}
