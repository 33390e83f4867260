//! Orders a stage's meshes and sprites into as few draw calls as transparency allows.

use super::cache::address;
use super::meshes::{DrawRange, GpuMesh};
use crate::{Camera, LoadedMaterial, Part};
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// As `Instance` in `posing.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct Instance {
    rows: [[f32; 4]; 3],
    team_colour: Vec3,
    opacity: f32,
    scroll: Vec2,
    receives_shadow: f32,
    first_bone: u32,
    first_morph_weight: u32,
}

impl Instance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4,
            12 => Float32x3, 13 => Uint32x2,
        ],
    };
}

/// What copies must share to be drawn together.
#[derive(Clone)]
pub(crate) struct DrawKey<'a> {
    pub mesh: Arc<GpuMesh>,
    piece: usize,
    pub material: &'a LoadedMaterial,
    pub mirrored: bool,
    pub fading: bool,
}

impl DrawKey<'_> {
    pub(crate) fn piece(&self) -> &DrawRange {
        &self.mesh.pieces[self.piece]
    }

    fn id(&self) -> (usize, usize, usize, bool, bool) {
        (address(&self.mesh), self.piece, address(&self.material.data), self.mirrored, self.fading)
    }
}

/// One draw call for each pass of its material.
pub(crate) struct Batch<'a> {
    pub key: DrawKey<'a>,
    pub instances: Range<u32>,
}

/// One copy of one piece.
struct Item<'a> {
    key: DrawKey<'a>,
    instance: Instance,
    centre: Vec3,
    casts_shadow: bool,
    highlight: Option<Vec3>,
}

impl Item<'_> {
    fn is_transparent(&self) -> bool {
        self.key.fading || self.key.material.is_transparent()
    }
}

/// Collects what there is to draw.
#[derive(Default)]
pub(crate) struct Batcher<'a> {
    items: Vec<Item<'a>>,
    poses: Vec<Vec4>,
}

#[derive(Default)]
pub(crate) struct Batches<'a> {
    pub shadows: Vec<Batch<'a>>,
    pub silhouettes: Vec<Batch<'a>>,
    pub opaque: Vec<Batch<'a>>,
    /// From back to front.
    pub transparent: Vec<Batch<'a>>,
    pub instances: Vec<Instance>,
    /// The `poses` table of `posing.wgsl`.
    pub poses: Vec<Vec4>,
}

impl<'a> Batcher<'a> {
    pub(crate) fn add_part(&mut self, part: &'a Part, mesh: &Arc<GpuMesh>) {
        let first_bone = self.poses.len() as u32;
        self.poses.extend(part.model.skin_matrices(&part.pose).into_iter().flat_map(rows));
        let first_morph_weight = self.poses.len() as u32;
        self.poses.extend(part.pose.morph_weights.iter().copied().map(Vec4::splat));

        let mirrored = part.transform.matrix3.determinant() < 0.0;
        let fading = part.opacity < 1.0;
        for (piece, _, material) in part.shown() {
            let instance = Instance {
                rows: rows(part.transform.into()).map(Vec4::into),
                team_colour: part.team_colour,
                opacity: part.opacity,
                scroll: part.scroll,
                receives_shadow: (part.receives_shadow && material.data.receives_shadows).into(),
                first_bone,
                first_morph_weight,
            };
            self.items.push(Item {
                key: DrawKey { mesh: mesh.clone(), piece, material, mirrored, fading },
                instance,
                centre: part.transform.transform_point3(mesh.pieces[piece].centre),
                casts_shadow: part.casts_shadow && material.casts_shadow && part.opacity >= 0.5,
                highlight: part.highlight,
            });
        }
    }

    /// `mesh` has one piece for each of `materials`, already in the world's space.
    pub(crate) fn add_sprites(
        &mut self,
        materials: impl Iterator<Item = &'a LoadedMaterial>,
        mesh: &Arc<GpuMesh>,
    ) {
        let instance = Instance {
            rows: rows(Affine3A::IDENTITY.into()).map(Vec4::into),
            team_colour: Vec3::ONE,
            opacity: 1.0,
            ..Instance::default()
        };
        self.items.extend(materials.enumerate().map(|(piece, material)| Item {
            key: DrawKey { mesh: mesh.clone(), piece, material, mirrored: false, fading: false },
            instance,
            centre: mesh.pieces[piece].centre,
            casts_shadow: false,
            highlight: None,
        }));
    }

    pub(crate) fn finish(mut self, camera: &Camera) -> Batches<'a> {
        self.items.retain(|item| !item.key.piece().indices.is_empty());
        let mut batches = Batches { poses: self.poses, ..Batches::default() };
        let items = || self.items.iter();
        let as_is = |item: &Item<'a>| (item.key.clone(), item.instance);

        batches.shadows = batches.gather(items().filter(|item| item.casts_shadow).map(as_is));
        batches.opaque = batches.gather(items().filter(|item| !item.is_transparent()).map(as_is));
        batches.silhouettes = batches.gather(items().filter_map(|item| {
            Some((item.key.clone(), Instance { team_colour: item.highlight?, ..item.instance }))
        }));

        let back = camera.rotation() * Vec3::Z;
        let nearness = |item: &Item| match item.key.material.is_decal {
            true => f32::NEG_INFINITY,
            false => item.centre.dot(back),
        };
        let mut transparent: Vec<_> = items().filter(|item| item.is_transparent()).collect();
        transparent.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        batches.transparent = batches.join_runs(transparent.into_iter().map(as_is).collect());
        batches
    }
}

impl<'a> Batches<'a> {
    /// One batch for each key, in order of first appearance.
    fn gather(&mut self, copies: impl Iterator<Item = (DrawKey<'a>, Instance)>) -> Vec<Batch<'a>> {
        let mut ranks = HashMap::new();
        let mut copies: Vec<_> = copies.collect();
        copies.sort_by_cached_key(|(key, _)| {
            let next = ranks.len();
            *ranks.entry(key.id()).or_insert(next)
        });
        self.join_runs(copies)
    }

    /// One batch for each run of neighbours in the same key.
    fn join_runs(&mut self, copies: Vec<(DrawKey<'a>, Instance)>) -> Vec<Batch<'a>> {
        let runs = copies.chunk_by(|a, b| a.0.id() == b.0.id());
        runs.map(|run| {
            let first = self.instances.len() as u32;
            self.instances.extend(run.iter().map(|(_, instance)| instance));
            Batch { key: run[0].0.clone(), instances: first..self.instances.len() as u32 }
        })
        .collect()
    }
}

fn rows(matrix: Mat4) -> [Vec4; 3] {
    [0, 1, 2].map(|row| matrix.row(row))
}
