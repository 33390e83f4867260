//! Choosing faces by connected part or with a box, and the mesh that is left of them.

use std::collections::HashMap;

use glam::{DVec3, Vec3};

use super::{MeshData, MorphOffset, MorphTarget, Submesh, Vertices};
use crate::Bounds;

/// For each submesh, whether each of its triangles, lines or points is chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faces(Vec<Vec<bool>>);

impl Faces {
    /// Chooses those for which `rule` holds, given whether each is chosen here and in `other`.
    pub fn combine(&mut self, other: &Self, rule: impl Fn(bool, bool) -> bool) {
        let pairs = self.0.iter_mut().flatten().zip(other.0.iter().flatten());
        pairs.for_each(|(own, other)| *own = rule(*own, *other));
    }

    /// How many are chosen in a submesh.
    pub fn count(&self, submesh: usize) -> usize {
        self.0.get(submesh).map_or(0, |faces| faces.iter().filter(|&&is_chosen| is_chosen).count())
    }
}

/// Which connected part of a mesh each face belongs to. Faces are connected if they have a corner
/// at the same place, whatever their submeshes, normals and texture coordinates.
#[derive(Clone, Debug)]
pub struct Islands(Vec<Vec<usize>>);

impl Islands {
    /// The faces of the parts that lie nearest to `points`. Of two that are equally near, the first counts.
    pub fn nearest(&self, mesh: &MeshData, points: &[DVec3]) -> Faces {
        let nearest = |&point: &DVec3| {
            let faces = mesh.submeshes.iter().flat_map(|submesh| mesh.corners_of(submesh));
            let distances = faces.map(|corners| distance(point, corners));
            let all = distances.zip(self.0.iter().flatten()).filter(|(it, _)| it.is_finite());
            all.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, &island)| island)
        };
        let chosen: Vec<usize> = points.iter().filter_map(nearest).collect();
        let is_chosen = |island| chosen.contains(island);
        Faces(self.0.iter().map(|faces| faces.iter().map(is_chosen).collect()).collect())
    }
}

/// The squared distance to a triangle, in arithmetic that every CPU rounds alike.
fn distance(point: DVec3, corners: [Vec3; 3]) -> f64 {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3() - point);
    let (edges, normal) = ([(a, b), (b, c), (c, a)], (b - a).cross(c - a));
    if edges.iter().all(|(from, to)| from.cross(*to).dot(normal) > 0.0) {
        return a.dot(normal) * a.dot(normal) / normal.length_squared();
    }
    let to_edge = |(from, to): (DVec3, DVec3)| {
        let share = -from.dot(to - from) / (to - from).length_squared().max(f64::MIN_POSITIVE);
        (from + (to - from) * share.clamp(0.0, 1.0)).length_squared()
    };
    edges.map(to_edge).into_iter().fold(f64::INFINITY, f64::min)
}

impl Vertices {
    /// The vertices with these numbers, in this order.
    ///
    /// # Panics
    ///
    /// If there is no such vertex.
    pub fn picked(&self, numbers: &[u32]) -> Self {
        fn pick<T: Copy>(all: &[T], numbers: &[u32]) -> Vec<T> {
            numbers.iter().filter(|_| !all.is_empty()).map(|&number| all[number as usize]).collect()
        }
        Self {
            positions: pick(&self.positions, numbers),
            normals: pick(&self.normals, numbers),
            tangents: pick(&self.tangents, numbers),
            uv_sets: self.uv_sets.iter().map(|uvs| pick(uvs, numbers)).collect(),
            colours: pick(&self.colours, numbers),
            skin: pick(&self.skin, numbers),
        }
    }
}

impl MeshData {
    /// The corners of each face. A line or a point repeats its last.
    fn corners_of<'a>(&'a self, submesh: &'a Submesh) -> impl Iterator<Item = [Vec3; 3]> + 'a {
        let positions = &self.geometries[submesh.geometry].positions;
        (submesh.indices.chunks_exact(submesh.topology.corners()))
            .map(|face| std::array::from_fn(|at| positions[face[at.min(face.len() - 1)] as usize]))
    }

    /// The faces for which `test` holds, given their submesh's number and their corners.
    pub fn faces_where(&self, mut test: impl FnMut(usize, [Vec3; 3]) -> bool) -> Faces {
        let submeshes = self.submeshes.iter().enumerate();
        Faces(
            submeshes
                .map(|(number, it)| self.corners_of(it).map(|face| test(number, face)).collect())
                .collect(),
        )
    }

    /// The faces that lie wholly in one of `boxes`.
    pub fn faces_within(&self, boxes: &[Bounds]) -> Faces {
        self.faces_where(|_, corners| {
            let holds = |it: &Bounds| {
                corners.iter().all(|at| at.cmpge(it.min).all() && at.cmple(it.max).all())
            };
            boxes.iter().any(holds)
        })
    }

    /// Finds its connected parts.
    pub fn islands(&self) -> Islands {
        // Each place leads to an earlier one of its part, and the first to itself.
        let (mut places, mut earlier) = (HashMap::new(), Vec::<usize>::new());
        let first_of = |earlier: &mut Vec<usize>, mut place: usize| {
            while earlier[place] != place {
                earlier[place] = earlier[earlier[place]];
                place = earlier[place];
            }
            place
        };
        let mut join = |corners: [Vec3; 3]| {
            let firsts = corners.map(|corner| {
                // Adding zero turns -0 into 0.
                let place = *places
                    .entry((corner + 0.0).to_array().map(f32::to_bits))
                    .or_insert(earlier.len());
                earlier.extend((place == earlier.len()).then_some(place));
                first_of(&mut earlier, place)
            });
            let first = firsts.into_iter().min().unwrap_or_default();
            firsts.into_iter().for_each(|place| earlier[place] = first);
            first
        };
        let mut islands: Vec<Vec<usize>> =
            self.submeshes.iter().map(|it| self.corners_of(it).map(&mut join).collect()).collect();
        islands.iter_mut().flatten().for_each(|place| *place = first_of(&mut earlier, *place));
        Islands(islands)
    }

    /// The mesh with only these of its `faces`, and the vertices that they use. Submeshes,
    /// geometries and morph targets keep their numbers, and may be empty.
    pub fn only(&self, faces: &Faces) -> Self {
        let mut submeshes = self.submeshes.clone();
        let mut kept = vec![Vec::new(); self.geometries.len()];
        for (submesh, chosen) in submeshes.iter_mut().zip(&faces.0) {
            let all = submesh.indices.chunks_exact(submesh.topology.corners()).zip(chosen);
            submesh.indices =
                all.filter(|(_, it)| **it).flat_map(|(face, _)| face).copied().collect();
            submesh.triangle_count = submesh.triangles().count();
            kept[submesh.geometry].extend(&submesh.indices);
        }
        for vertices in &mut kept {
            vertices.sort_unstable();
            vertices.dedup();
        }
        let renumbered =
            |geometry: usize, old: u32| Some(kept[geometry].binary_search(&old).ok()? as u32);
        for Submesh { geometry, indices, .. } in &mut submeshes {
            indices.iter_mut().for_each(|it| *it = renumbered(*geometry, *it).unwrap_or_default());
        }
        let target = |MorphTarget { name, geometry, offsets }: &MorphTarget| {
            let offset = |it: &MorphOffset| {
                Some(MorphOffset { vertex: renumbered(*geometry, it.vertex)?, ..*it })
            };
            let offsets = offsets.iter().filter_map(offset).collect();
            MorphTarget { name: name.clone(), geometry: *geometry, offsets }
        };
        Self {
            geometries: self
                .geometries
                .iter()
                .zip(&kept)
                .map(|(all, kept)| all.picked(kept))
                .collect(),
            morph_targets: self.morph_targets.iter().map(target).collect(),
            animations: self.animations.clone(),
            submeshes,
        }
    }
}
