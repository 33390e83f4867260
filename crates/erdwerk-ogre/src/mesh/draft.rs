//! A mesh as its file states it, and the checks that make a [`Mesh`] of it.

use std::path::Path;

use erdwerk_model::{FileInfo, Lod, MeshData, Submesh, Topology, Vertices};
use erdwerk_source::Diagnostic;

use super::Mesh;
use super::morph::{self, Shape, StoredAnimation, StoredPose, Target};
use super::topology::Operation;
use super::weights::{self, Assignment};
use crate::codes;

pub(super) const NO_SHARED_GEOMETRY: &str =
    "the submesh uses shared vertices, but the mesh has none";

/// Submeshes without indices each draw a whole geometry, so a small file could ask for any number.
const MAX_IMPLIED_INDICES: usize = 1 << 25;

/// Of submeshes, and of poses. Ogre numbers both with 16 bits.
const MAX_NUMBERED: usize = 1 << 16;
/// Ogre's own limit.
const MAX_UV_SETS: usize = 8;
/// Each base keyframe costs a pass over all morph targets.
const MAX_BASE_KEYS: usize = 4096;

#[derive(Default)]
pub(super) struct Draft {
    pub shared: Option<Vertices>,
    pub shared_weights: Vec<Assignment>,
    pub parts: Vec<Part>,
    pub skeleton_name: Option<String>,
    pub lods: Vec<Lod>,
    pub poses: Vec<StoredPose>,
    pub animations: Vec<StoredAnimation>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Default)]
pub(super) struct Part {
    pub name: Option<String>,
    pub material: String,
    /// `None` for the shared geometry, which its reader has checked to exist.
    pub own: Option<Vertices>,
    pub operation: Operation,
    /// Empty if the vertices are drawn in order.
    pub indices: Vec<u32>,
    pub weights: Vec<Assignment>,
    pub texture_aliases: Vec<(String, String)>,
}

impl Draft {
    pub(crate) fn name_part(&mut self, index: usize, name: String) {
        if let Some(part) = self.parts.get_mut(index) {
            part.name = Some(name);
        }
    }

    pub(crate) fn geometry(&self, target: Target) -> Option<&Vertices> {
        match target {
            Target::Shared => self.shared.as_ref(),
            Target::Submesh(index) => self.parts.get(index)?.own.as_ref().or(self.shared.as_ref()),
        }
    }

    pub(crate) fn finish(self, version: &str, file: &Path) -> Result<Mesh, Diagnostic> {
        self.check_limits(file)?;
        let mut warnings = self.warnings;
        let has_shared = self.shared.is_some();
        let mut assignments: Vec<_> =
            has_shared.then_some(self.shared_weights).into_iter().collect();
        let mut geometries: Vec<_> = self.shared.into_iter().collect();
        let mut submeshes = Vec::with_capacity(self.parts.len());
        for Part { name, material, own, operation, mut indices, weights, texture_aliases } in
            self.parts
        {
            let geometry = if let Some(own) = own {
                geometries.push(own);
                assignments.push(weights);
                geometries.len() - 1
            } else {
                assignments[0].extend(weights);
                0
            };
            let vertices = geometries[geometry].positions.len() as u32;
            if indices.is_empty() {
                indices = (0..vertices).collect();
            }
            let (topology, mut indices) = operation.unroll(indices);
            let triangle_count =
                if topology == Topology::Triangles { indices.len() / 3 } else { 0 };
            if indices.iter().fold(0, |greatest, &index| index.max(greatest)) >= vertices
                && !indices.is_empty()
            {
                let before = indices.len();
                let faces = indices.chunks_exact(topology.corners());
                indices = faces
                    .filter(|face| face.iter().all(|&index| index < vertices))
                    .flatten()
                    .copied()
                    .collect();
                let (number, lost) =
                    (submeshes.len(), (before - indices.len()) / topology.corners());
                let message = format!(
                    "submesh {number}: {lost} faces point past its {vertices} vertices and are left out"
                );
                warnings.push(
                    Diagnostic::new(&codes::MESH_REPAIRED, file, message)
                        .remedy("export the mesh again"),
                );
            }
            submeshes.push(Submesh {
                name,
                material,
                geometry,
                topology,
                indices,
                triangle_count,
                texture_aliases,
            });
        }

        let skeleton_name = self.skeleton_name.filter(|name| !name.is_empty());
        if skeleton_name.is_some() {
            warnings.extend(add_skins(&mut geometries, &assignments, file));
        }
        let (morph_targets, animations) =
            morph::compile(self.poses, self.animations, &geometries, |target| match target {
                Target::Shared => has_shared.then_some(0),
                Target::Submesh(index) => submeshes.get(index).map(|submesh| submesh.geometry),
            });
        let format = format!("Ogre mesh ({version})");
        Ok(Mesh {
            data: MeshData::new(geometries, submeshes).with_morphs(morph_targets, animations),
            file: FileInfo {
                path: file.into(),
                format,
                skeleton_name,
                lods: self.lods,
                warnings,
                ..FileInfo::default()
            },
        })
    }

    fn check_limits(&self, file: &Path) -> Result<(), Diagnostic> {
        let unindexed = (0..self.parts.len()).filter(|&index| self.parts[index].indices.is_empty());
        let implied = unindexed.filter_map(|index| self.geometry(Target::Submesh(index)));
        let implied =
            implied.map(|geometry| geometry.positions.len()).fold(0, usize::saturating_add);
        let geometries = self.parts.iter().flat_map(|part| &part.own).chain(&self.shared);
        let uv_sets = geometries.map(|geometry| geometry.uv_sets.len()).max().unwrap_or(0);
        let keys = self.animations.iter().flat_map(|it| &it.tracks).flat_map(|track| &track.1);
        let morphs = keys.filter(|key| matches!(key.value, Shape::Morph { .. })).count();
        let base_keys = self.animations.iter().flat_map(|animation| &animation.base).count();
        let counts = [
            (self.parts.len(), MAX_NUMBERED, "submeshes"),
            (implied, MAX_IMPLIED_INDICES, "vertices in submeshes without indices"),
            (uv_sets, MAX_UV_SETS, "UV sets"),
            (self.poses.len() + morphs, MAX_NUMBERED, "poses and morph keys"),
            (base_keys, MAX_BASE_KEYS, "animations with a base keyframe"),
        ];
        let Some((count, limit, what)) = counts.into_iter().find(|(count, limit, _)| count > limit)
        else {
            return Ok(());
        };
        let message = format!("the mesh has {count} {what}, and the limit is {limit}");
        Err(Diagnostic::new(&codes::ASSET_TOO_LARGE, file, message)
            .remedy("export it with fewer, or as several meshes"))
    }
}

/// Fills in each geometry's skin, and warns of vertices that were given no bone, or too many.
fn add_skins(
    geometries: &mut [Vertices],
    assignments: &[Vec<Assignment>],
    file: &Path,
) -> impl Iterator<Item = Diagnostic> + use<> {
    let (mut loose, mut crowded) = (0, 0);
    for (geometry, assignments) in geometries.iter_mut().zip(assignments) {
        let (skin, flaws) = weights::compile(assignments, geometry.positions.len());
        geometry.skin = skin;
        loose += flaws.unweighted;
        crowded += flaws.overweighted;
    }
    let loose = (loose > 0).then(|| {
        let message = format!(
            "{loose} vertices have no bone weight; as in Ogre, they follow the lowest bone in use"
        );
        Diagnostic::new(&codes::MESH_REPAIRED, file, message)
            .remedy("if the mesh tears when it moves, assign them to a bone")
    });
    let crowded = (crowded > 0).then(|| {
        let message = format!(
            "{crowded} vertices have more bone weights than Ogre's limit of 4; the lightest are dropped"
        );
        Diagnostic::new(&codes::PAST_OGRES_LIMIT, file, message)
            .remedy("limit the weights to 4 a vertex before you export the mesh")
    });
    loose.into_iter().chain(crowded)
}
