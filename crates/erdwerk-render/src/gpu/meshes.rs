//! Meshes on the device.

use super::device::Gpu;
use crate::RenderError;
use crate::stage::Sprites;
use bytemuck::{Pod, Zeroable};
use erdwerk_model::{MeshData, Model, PolygonMode, Submesh};
use glam::{Quat, Vec2, Vec3, Vec4};
use std::ops::Range;
use std::sync::OnceLock;
use wgpu::{BindingResource, BufferUsages, PrimitiveTopology};

/// As `Vertex` in `posing.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct Vertex {
    position: Vec3,
    normal: Vec3,
    tangent: [f32; 4],
    uv_sets: [Vec2; 2],
    colour: [u8; 4],
    bones: [u16; 4],
    weights: [f32; 4],
    morphs: [u32; 2],
}

impl Vertex {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4,
            4 => Unorm8x4, 5 => Uint16x4, 6 => Float32x4, 7 => Uint32x2,
        ],
    };
}

/// All submeshes of a mesh, in one pair of buffers.
pub(crate) struct GpuMesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    /// For each of the `indices` two, which are the edge that begins there. Made when first needed.
    edges: OnceLock<wgpu::Buffer>,
    pub morph_offsets: wgpu::BindGroup,
    pub pieces: Vec<DrawRange>,
}

impl GpuMesh {
    /// Lets it be drawn as a wireframe. `mesh` is what it was made from.
    pub(crate) fn add_edges(&self, gpu: &Gpu, mesh: &MeshData) {
        self.edges.get_or_init(|| {
            let indices = all_indices(mesh);
            let mut edges = vec![0; 2 * indices.len()];
            for piece in self
                .pieces
                .iter()
                .filter(|piece| piece.shape.topology == PrimitiveTopology::TriangleList)
            {
                for at in piece.indices.clone().step_by(3).map(|at| at as usize) {
                    edges[2 * at..2 * at + 6]
                        .copy_from_slice(&[0, 1, 1, 2, 2, 0].map(|corner| indices[at + corner]));
                }
            }
            gpu.buffer(BufferUsages::INDEX, &edges)
        });
    }

    /// The buffer, the range in it and the layout that draw `piece` in a `mode`. Devices can fill
    /// triangles only, unless they have an optional feature.
    pub(crate) fn outlined(
        &self,
        piece: &DrawRange,
        mode: PolygonMode,
    ) -> (&wgpu::Buffer, Range<u32>, MeshLayout) {
        let Range { start, end } = piece.indices;
        let outline = |topology| MeshLayout { topology, is_outline: true, ..piece.shape };
        match (piece.shape.topology, mode, self.edges.get()) {
            (PrimitiveTopology::TriangleList, PolygonMode::Wireframe, Some(edges)) => {
                (edges, 2 * start..2 * end, outline(PrimitiveTopology::LineList))
            }
            (PrimitiveTopology::TriangleList, PolygonMode::Points, _) => {
                (&self.indices, start..end, outline(PrimitiveTopology::PointList))
            }
            _ => (&self.indices, start..end, piece.shape),
        }
    }
}

/// Fails if a part of `model` is more than the device holds in one piece.
pub(crate) fn check_size(gpu: &Gpu, model: &Model, is_wireframe: bool) -> Result<(), RenderError> {
    let mesh = model.mesh();
    let vertices = mesh.geometries().iter().map(|geometry| geometry.positions.len()).sum();
    let indices = mesh.submeshes().iter().map(|submesh| submesh.indices.len()).sum();
    let offsets = mesh.morph_targets().iter().map(|target| target.offsets.len()).sum();
    let counts: [(usize, usize, &'static str); 3] = [
        (vertices, gpu.buffer_capacity(size_of::<Vertex>()), "vertices"),
        (
            indices,
            gpu.buffer_capacity(size_of::<u32>() * if is_wireframe { 2 } else { 1 }),
            "indices",
        ),
        (offsets, gpu.table_capacity() / 2, "morph offsets"),
    ];
    match counts.into_iter().find(|(count, limit, _)| count > limit) {
        Some((count, limit, what)) => {
            Err(RenderError::MeshTooLarge { mesh: model.path().into(), count, what, limit })
        }
        None => Ok(()),
    }
}

/// The indices of all submeshes, for the vertices of all geometries in one buffer.
fn all_indices(mesh: &MeshData) -> Vec<u32> {
    let counts = mesh.geometries().iter().map(|geometry| geometry.positions.len() as u32);
    let firsts: Vec<u32> =
        counts.scan(0, |next, count| Some(std::mem::replace(next, *next + count))).collect();
    let shifted = mesh.submeshes().iter().flat_map(|submesh| {
        let first = firsts[submesh.geometry];
        submesh.indices.iter().map(move |index| first + index)
    });
    shifted.collect()
}

/// One submesh, or one batch of sprites.
pub(crate) struct DrawRange {
    pub indices: Range<u32>,
    pub shape: MeshLayout,
    /// What transparent pieces are sorted by.
    pub centre: Vec3,
}

/// What a pipeline must know about a piece.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct MeshLayout {
    pub topology: PrimitiveTopology,
    pub skinned: bool,
    pub morphed: bool,
    /// Whether its lines or points stand for triangles.
    pub is_outline: bool,
}

/// A mesh on its way to the device.
#[derive(Default)]
pub(crate) struct MeshUpload {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    morph_offsets: Vec<Vec4>,
    pieces: Vec<DrawRange>,
}

impl MeshUpload {
    pub(crate) fn of_mesh(mesh: &MeshData) -> Self {
        let mut data = Self { indices: all_indices(mesh), ..Self::default() };
        (0..mesh.geometries().len()).for_each(|at| data.add_geometry(mesh, at));
        mesh.submeshes().iter().for_each(|submesh| data.add_submesh(mesh, submesh));
        data
    }

    /// One piece a batch, in the world's space, with the farthest sprites first.
    pub(crate) fn of_sprites(batches: &[Sprites], camera: Quat) -> Self {
        let mut data = Self::default();
        let back = camera * Vec3::Z;
        for batch in batches {
            let start = data.indices.len() as u32;
            let mut sprites: Vec<_> = batch.sprites.iter().collect();
            sprites.sort_by(|a, b| a.position.dot(back).total_cmp(&b.position.dot(back)));
            for sprite in &sprites {
                let first = data.vertices.len() as u32;
                data.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
                let colour = (sprite.colour * 255.0).round().to_array().map(|level| level as u8);
                data.vertices.extend(batch.facing.corners(sprite, camera).map(|(position, uv)| {
                    Vertex { position, normal: back, uv_sets: [uv; 2], colour, ..Vertex::default() }
                }));
            }
            data.pieces.push(DrawRange {
                indices: start..data.indices.len() as u32,
                shape: MeshLayout::default(),
                centre: sprites.get(sprites.len() / 2).map_or(Vec3::ZERO, |middle| middle.position),
            });
        }
        data
    }

    pub(crate) fn upload(self, gpu: &Gpu, morph_layout: &wgpu::BindGroupLayout) -> GpuMesh {
        let morph_offsets = gpu.table(self.morph_offsets);
        GpuMesh {
            vertices: gpu.buffer(BufferUsages::VERTEX, &self.vertices),
            indices: gpu.buffer(BufferUsages::INDEX, &self.indices),
            morph_offsets: gpu.bind(morph_layout, [BindingResource::TextureView(&morph_offsets)]),
            edges: OnceLock::new(),
            pieces: self.pieces,
        }
    }

    fn add_geometry(&mut self, mesh: &MeshData, index: usize) {
        let first = self.vertices.len();
        let geometry = &mesh.geometries()[index];
        let (normals, tangents) = (mesh.normals(index), mesh.tangents(index));
        self.vertices.extend(geometry.positions.iter().enumerate().map(|(at, &position)| {
            let uv = |set: usize| geometry.uv_sets.get(set)?.get(at).copied();
            let skin = geometry.skin.get(at);
            Vertex {
                position,
                normal: normals[at],
                tangent: tangents[at].into(),
                uv_sets: [uv(0), uv(1).or(uv(0))].map(Option::unwrap_or_default),
                colour: geometry.colours.get(at).copied().unwrap_or([255; 4]),
                bones: skin.map(|skin| skin.bones).unwrap_or_default(),
                weights: skin.map(|skin| skin.weights).unwrap_or_default(),
                morphs: [0, 0],
            }
        }));
        self.add_morphs(mesh, index, first);
    }

    /// Regroups the targets' offsets by vertex, so that each vertex finds its own in one run.
    fn add_morphs(&mut self, mesh: &MeshData, geometry: usize, first_vertex: usize) {
        let targets = mesh.morph_targets().iter().enumerate();
        let mut offsets: Vec<_> = targets
            .filter(|(_, target)| target.geometry == geometry)
            .flat_map(|(number, target)| target.offsets.iter().map(move |offset| (number, offset)))
            .collect();
        offsets.sort_by_key(|(_, offset)| offset.vertex);
        for run in offsets.chunk_by(|a, b| a.1.vertex == b.1.vertex) {
            let start = self.morph_offsets.len() as u32;
            self.morph_offsets.extend(run.iter().flat_map(|(target, offset)| {
                [offset.position.extend(*target as f32), offset.normal.extend(0.0)]
            }));
            if let Some(vertex) = self.vertices.get_mut(first_vertex + run[0].1.vertex as usize) {
                vertex.morphs = [start, self.morph_offsets.len() as u32];
            }
        }
    }

    fn add_submesh(&mut self, mesh: &MeshData, submesh: &Submesh) {
        let start = self.pieces.last().map_or(0, |last| last.indices.end);
        let shape = MeshLayout {
            topology: match submesh.topology {
                erdwerk_model::Topology::Triangles => PrimitiveTopology::TriangleList,
                erdwerk_model::Topology::Lines => PrimitiveTopology::LineList,
                erdwerk_model::Topology::Points => PrimitiveTopology::PointList,
            },
            skinned: !mesh.geometries()[submesh.geometry].skin.is_empty(),
            morphed: mesh.morph_targets().iter().any(|target| target.geometry == submesh.geometry),
            is_outline: false,
        };
        let centre = mesh.submesh_bounds(self.pieces.len()).map_or(Vec3::ZERO, |all| all.centre());
        self.pieces.push(DrawRange {
            indices: start..start + submesh.indices.len() as u32,
            shape,
            centre,
        });
    }
}
