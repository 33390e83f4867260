//! Each primitive that a node shows, as a submesh with vertices of its own in the bind pose.

use std::collections::HashMap;
use std::ops::Range;

use erdwerk_model::{Influences, MorphOffset, MorphTarget, Submesh, Topology, Vertices};
use erdwerk_source::Diagnostic;
use glam::{DAffine3, DMat3, DVec2, DVec3, DVec4, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::accessor::Accessor;
use super::file::File;
use super::materials::{Materials, to_srgb};
use super::rig::{BoundNode, Rig};
use super::scene::Scene;

const MAX_SUBMESHES: usize = 1 << 16;
const MAX_UV_SETS: u32 = 8;

#[derive(Default)]
pub(super) struct Meshes {
    pub geometries: Vec<Vertices>,
    pub submeshes: Vec<Submesh>,
    pub targets: Vec<MorphTarget>,
    /// In the order of the scene's nodes.
    pub shown: Vec<Shown>,
}

/// What one node adds to the mesh.
#[derive(Default)]
pub(super) struct Shown {
    pub submeshes: Range<usize>,
    /// The morph targets of each of them that has any.
    pub targets: Vec<Range<usize>>,
    /// The weights of its morph targets that are worked into the vertices.
    pub weights: Vec<f32>,
}

/// A primitive as one node shows it.
struct Instance<'a> {
    file: &'a File<'a>,
    primitive: &'a Primitive,
    node: &'a BoundNode,
    palette: &'a [(u16, DAffine3)],
    weights: &'a [f32],
}

impl Meshes {
    pub(super) fn read(
        file: &File,
        scene: &Scene,
        rig: &Rig,
        materials: &mut Materials,
    ) -> Result<Self, Diagnostic> {
        let mut meshes = Self::default();
        for (node, bound) in scene.nodes.iter().zip(&rig.nodes) {
            let (mut shown, first) = (Shown::default(), meshes.submeshes.len());
            if let Some(mesh) = node.json.mesh.map(|it| file.get(it, "mesh")).transpose()? {
                let palette = node.json.skin.map_or(Vec::new(), |skin| rig.palette(skin));
                let weights = node.json.weights.as_ref().or(mesh.weights.as_ref());
                shown.weights = weights.cloned().unwrap_or_default();
                file.spend(palette.len() + shown.weights.len() + mesh.primitives.len())?;
                for primitive in &mesh.primitives {
                    let (palette, weights) = (&palette[..], &shown.weights[..]);
                    let instance = Instance { file, primitive, node: bound, palette, weights };
                    let before = meshes.targets.len();
                    meshes.add(&instance, node.name(), materials)?;
                    shown
                        .targets
                        .extend(Some(before..meshes.targets.len()).filter(|it| !it.is_empty()));
                    let count = meshes.submeshes.len().max(meshes.targets.len());
                    file.within(count, MAX_SUBMESHES, "submeshes or morph targets")?;
                }
            }
            meshes.shown.push(Shown { submeshes: first..meshes.submeshes.len(), ..shown });
        }
        Ok(meshes)
    }

    fn add(
        &mut self,
        instance: &Instance,
        name: Option<String>,
        materials: &mut Materials,
    ) -> Result<(), Diagnostic> {
        let Some(positions) = instance.attribute(Semantic::Positions)? else { return Ok(()) };
        let (topology, corners) = instance.corners(positions.count)?;
        // Faces without normals are flat, so they can share no vertices.
        let has_normals = instance.primitive.attributes.contains_key(&Valid(Semantic::Normals));
        let (stored, mut indices) = renumbered(corners, has_normals);
        let (skin, matrices) = instance.placement(&stored)?;
        let mut vertices = Vertices { skin, ..instance.vertices(&stored, &matrices, &positions)? };
        let is_mirrored = matrices.first().is_some_and(|it| it.matrix3.determinant() < 0.0);
        if is_mirrored && topology == Topology::Triangles {
            indices.as_chunks_mut::<3>().0.iter_mut().for_each(|corners| corners.swap(1, 2));
        }

        let geometry = self.geometries.len();
        for (number, offsets) in instance.morphs(&stored, &matrices)?.into_iter().enumerate() {
            let weight = instance.weights.get(number).copied().unwrap_or(0.0);
            for offset in offsets.iter().filter(|_| weight != 0.0) {
                vertices.positions[offset.vertex as usize] += offset.position * weight;
                if let Some(normal) = vertices.normals.get_mut(offset.vertex as usize) {
                    *normal += offset.normal * weight;
                }
            }
            self.targets.push(MorphTarget { name: format!("target {number}"), geometry, offsets });
        }

        let colours = instance.attribute(Semantic::Colors(0))?;
        let (material, factor) = materials.name(instance.primitive.material, colours.is_some())?;
        if let Some(colours) = colours {
            let colour = |&vertex: &usize| {
                let own = DVec4::from(colours.get(vertex)).as_vec4();
                let own = if colours.width < 4 { own.with_w(1.0) } else { own };
                to_srgb(own * factor).to_array().map(|share| (share * 255.0).round() as u8)
            };
            vertices.colours = stored.iter().map(colour).collect();
        }
        self.geometries.push(vertices);
        let mut submesh =
            Submesh { name, topology, ..Submesh::of_triangles(&material, geometry, indices) };
        submesh.triangle_count = submesh.triangles().count();
        self.submeshes.push(submesh);
        Ok(())
    }
}

/// The stored vertices that `corners` use, and the corners as indices into those.
fn renumbered(corners: Vec<usize>, may_share: bool) -> (Vec<usize>, Vec<u32>) {
    if !may_share {
        let indices = (0..corners.len() as u32).collect();
        return (corners, indices);
    }
    let (mut stored, mut numbers) = (Vec::new(), HashMap::new());
    let number = |corner| {
        *numbers.entry(corner).or_insert_with(|| {
            stored.push(corner);
            stored.len() as u32 - 1
        })
    };
    let indices = corners.into_iter().map(number).collect();
    (stored, indices)
}

/// What turns a normal as `matrix` turns its surface.
fn normal_matrix(matrix: &DAffine3) -> DMat3 {
    matrix.matrix3.inverse().transpose()
}

impl Instance<'_> {
    fn attribute(&self, semantic: Semantic) -> Result<Option<Accessor>, Diagnostic> {
        let index = self.primitive.attributes.get(&Valid(semantic));
        index.map(|&index| Accessor::open(self.file, index)).transpose()
    }

    /// A plain list of points, lines or triangles among so many `vertices`.
    fn corners(&self, vertices: usize) -> Result<(Topology, Vec<usize>), Diagnostic> {
        let indices = self.primitive.indices.map(|it| Accessor::open(self.file, it)).transpose()?;
        let count = indices.as_ref().map_or(vertices, |indices| indices.count);
        self.file.spend(count)?;
        let (lines, faces) = (1..count, 2..count);
        let (topology, places): (_, Vec<usize>) = match self.primitive.mode {
            Valid(Mode::Points) => (Topology::Points, (0..count).collect()),
            Valid(Mode::Lines) => (Topology::Lines, (0..count).collect()),
            Valid(Mode::LineStrip) => (Topology::Lines, lines.flat_map(|i| [i - 1, i]).collect()),
            Valid(Mode::LineLoop) => {
                (Topology::Lines, (0..count).flat_map(|i| [i, (i + 1) % count]).collect())
            }
            Valid(Mode::TriangleStrip) => (
                Topology::Triangles,
                faces.flat_map(|i| [i - 2, i - 1 + i % 2, i - i % 2]).collect(),
            ),
            Valid(Mode::TriangleFan) => {
                (Topology::Triangles, faces.flat_map(|i| [0, i - 1, i]).collect())
            }
            _ => (Topology::Triangles, (0..count).collect()),
        };
        let stored = |place| indices.as_ref().map_or(place, |it| it.scalar(place) as usize);
        let corners: Vec<usize> = places.into_iter().map(stored).collect();
        let faces = corners.chunks_exact(topology.corners());
        let whole = faces.filter(|face| face.iter().all(|&corner| corner < vertices));
        let whole: Vec<usize> = whole.flatten().copied().collect();
        if whole.len() < corners.len() {
            let message = "faces that are incomplete or point past the vertices are left out";
            self.file.warn(message, "export it again");
        }
        Ok((topology, whole))
    }

    /// The bones of each `stored` vertex, and the matrix that takes it to the bind pose.
    fn placement(&self, stored: &[usize]) -> Result<(Vec<Influences>, Vec<DAffine3>), Diagnostic> {
        self.file.spend(stored.len() * 4)?;
        let mut sets = Vec::new();
        for set in (0..2).filter(|_| !self.palette.is_empty()) {
            let joints = self.attribute(Semantic::Joints(set))?;
            sets.extend(joints.zip(self.attribute(Semantic::Weights(set))?));
        }
        let whole = |bone| Influences { bones: [bone, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] };
        if sets.is_empty() {
            let skin =
                self.node.moved_by.map_or(Vec::new(), |bone| vec![whole(bone); stored.len()]);
            return Ok((skin, vec![self.node.world; stored.len()]));
        }
        let place = |&vertex: &usize| {
            let mut pulls: Vec<(f64, (u16, DAffine3))> = (sets.iter())
                .flat_map(|(joints, weights)| {
                    weights.get::<4>(vertex).into_iter().zip(joints.get::<4>(vertex))
                })
                .filter(|(weight, _)| *weight > 0.0 && weight.is_finite())
                .filter_map(|(weight, joint)| Some((weight, *self.palette.get(joint as usize)?)))
                .collect();
            pulls.sort_by(|a, b| b.0.total_cmp(&a.0));
            pulls.truncate(4);
            if pulls.is_empty() {
                pulls.push((1.0, self.palette[0]));
            }
            let sum: f64 = pulls.iter().map(|(weight, _)| weight).sum();
            let (mut skin, mut blend) = (Influences::default(), DAffine3::ZERO);
            for (slot, (weight, (bone, matrix))) in pulls.into_iter().enumerate() {
                (skin.bones[slot], skin.weights[slot]) = (bone, (weight / sum) as f32);
                blend.matrix3 += matrix.matrix3 * (weight / sum);
                blend.translation += matrix.translation * (weight / sum);
            }
            (skin, blend)
        };
        Ok(stored.iter().map(place).unzip())
    }

    fn vertices(
        &self,
        stored: &[usize],
        matrices: &[DAffine3],
        positions: &Accessor,
    ) -> Result<Vertices, Diagnostic> {
        let each = || stored.iter().copied().zip(matrices);
        let placed = each().map(|(at, matrix)| matrix.transform_point3(positions.vector(at)));
        let mut vertices =
            Vertices { positions: placed.map(DVec3::as_vec3).collect(), ..Vertices::default() };
        if let Some(normals) = self.attribute(Semantic::Normals)? {
            let turned = each().map(|(at, matrix)| normal_matrix(matrix) * normals.vector(at));
            vertices.normals = turned.map(|normal| normal.normalize_or_zero().as_vec3()).collect();
        }
        if let Some(tangents) = self.attribute(Semantic::Tangents)? {
            let turned = |(at, matrix): (usize, &DAffine3)| {
                let own = DVec4::from(tangents.get(at));
                let side = own.w * matrix.matrix3.determinant().signum();
                (matrix.matrix3 * own.truncate()).normalize_or_zero().extend(side).as_vec4()
            };
            vertices.tangents = each().map(turned).collect();
        }
        for set in 0..MAX_UV_SETS {
            let Some(uvs) = self.attribute(Semantic::TexCoords(set))? else { break };
            self.file.spend(stored.len())?;
            let uvs = stored.iter().map(|&at| DVec2::from(uvs.get(at)).as_vec2());
            vertices.uv_sets.push(uvs.collect());
        }
        Ok(vertices)
    }

    /// The offsets of each morph target.
    fn morphs(
        &self,
        stored: &[usize],
        matrices: &[DAffine3],
    ) -> Result<Vec<Vec<MorphOffset>>, Diagnostic> {
        let open = |index: Option<_>| index.map(|it| Accessor::open(self.file, it)).transpose();
        let read = |target: &gltf::json::mesh::MorphTarget| {
            self.file.spend(stored.len())?;
            let (positions, normals) = (open(target.positions)?, open(target.normals)?);
            let offset = |(vertex, (&at, matrix)): (u32, (&usize, &DAffine3))| {
                let own =
                    |all: &Option<Accessor>| all.as_ref().map_or(DVec3::ZERO, |it| it.vector(at));
                let turned = (normal_matrix(matrix) * own(&normals)).normalize_or_zero();
                MorphOffset {
                    vertex,
                    position: (matrix.matrix3 * own(&positions)).as_vec3(),
                    normal: (turned * own(&normals).length()).as_vec3(),
                }
            };
            let offsets = (0..).zip(stored.iter().zip(matrices)).map(offset);
            Ok(offsets.filter(|it| it.position != Vec3::ZERO || it.normal != Vec3::ZERO).collect())
        };
        self.primitive.targets.iter().flatten().map(read).collect()
    }
}
