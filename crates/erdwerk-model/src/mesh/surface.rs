//! Normals and tangents for meshes that lack them.

use std::borrow::Cow;
use std::collections::HashMap;

use glam::{Vec3, Vec4};

use super::{MeshData, Submesh};

/// How far a squared length may be from 1 to count as unit.
const UNIT_TOLERANCE: f32 = 5e-4;

/// Faces that meet at a place are smoothed together up to this cosine (60 degrees).
const SMOOTH_COSINE: f32 = 0.5;

/// Bounds the pairwise work where very many vertices lie at one place.
const MAX_SMOOTHED: usize = 32;

impl MeshData {
    /// A unit normal for each vertex of a geometry: the stored one, or else one made from its
    /// faces.
    ///
    /// # Panics
    ///
    /// If there is no such geometry.
    pub fn normals(&self, geometry: usize) -> Cow<'_, [Vec3]> {
        let stored = &self.geometries[geometry].normals;
        if stored.is_empty() {
            return self.smooth_normals(geometry).into();
        }
        if stored.iter().all(|&normal| is_unit(normal)) {
            return Cow::Borrowed(stored);
        }
        let mut normals: Vec<Vec3> =
            stored.iter().map(|normal| normal.normalize_or_zero()).collect();
        if normals.contains(&Vec3::ZERO) {
            let all = normals.iter_mut().zip(self.face_sums(geometry));
            for (normal, sum) in all.filter(|(normal, _)| **normal == Vec3::ZERO) {
                *normal = sum.normalize_or(Vec3::Y);
            }
        }
        normals.into()
    }

    /// A unit tangent for each vertex of a geometry: the stored one, or else one made from the
    /// first UV set.
    ///
    /// It points along u, and `normal.cross(tangent) * w` points up the
    /// picture, against v.
    ///
    /// # Panics
    ///
    /// If there is no such geometry.
    pub fn tangents(&self, geometry: usize) -> Cow<'_, [Vec4]> {
        let stored = &self.geometries[geometry].tangents;
        if !stored.is_empty()
            && stored.iter().all(|tangent| is_unit(tangent.truncate()) && tangent.w.abs() == 1.0)
        {
            return Cow::Borrowed(stored);
        }
        let sign = |negative| if negative { -1.0 } else { 1.0 };
        let usable = |vertex| {
            let tangent: &Vec4 = stored.get(vertex)?;
            Some(tangent.truncate().try_normalize()?.extend(sign(tangent.w < 0.0)))
        };
        let made = |normal: Vec3, (along_u, along_v): (Vec3, Vec3)| {
            let tangent = along_u.reject_from_normalized(normal).try_normalize();
            let tangent = tangent.unwrap_or_else(|| normal.any_orthonormal_vector());
            tangent.extend(sign(normal.cross(tangent).dot(along_v) > 0.0))
        };
        (self.normals(geometry).iter().zip(self.uv_directions(geometry)).enumerate())
            .map(|(vertex, (&normal, directions))| {
                usable(vertex).unwrap_or_else(|| made(normal, directions))
            })
            .collect()
    }

    fn triangles(&self, geometry: usize) -> impl Iterator<Item = [usize; 3]> {
        let users = self.submeshes.iter().filter(move |submesh| submesh.geometry == geometry);
        users.flat_map(Submesh::triangles)
    }

    /// For each vertex, the sum of its faces' normals, each as long as the face is large.
    fn face_sums(&self, geometry: usize) -> Vec<Vec3> {
        let positions = &self.geometries[geometry].positions;
        let mut sums = vec![Vec3::ZERO; positions.len()];
        for corners in self.triangles(geometry) {
            let [a, b, c] = corners.map(|corner| positions[corner]);
            let normal = (b - a).cross(c - a);
            corners
                .into_iter()
                .filter(|_| normal.is_finite())
                .for_each(|corner| sums[corner] += normal);
        }
        sums
    }

    /// Vertices that are split only for their UVs get the same normal.
    fn smooth_normals(&self, geometry: usize) -> Vec<Vec3> {
        let (positions, sums) = (&self.geometries[geometry].positions, self.face_sums(geometry));
        let place = |position: &Vec3| position.to_array().map(f32::to_bits);
        let mut at_place: HashMap<[u32; 3], Vec<Vec3>> = HashMap::new();
        for (position, &sum) in positions.iter().zip(&sums) {
            at_place.entry(place(position)).or_default().push(sum);
        }
        let smoothed = |(position, own): (&Vec3, &Vec3)| {
            let own = own.normalize_or(Vec3::Y);
            let others = at_place[&place(position)].iter().take(MAX_SMOOTHED);
            others
                .filter(|other| other.normalize_or_zero().dot(own) > SMOOTH_COSINE)
                .sum::<Vec3>()
                .normalize_or(own)
        };
        positions.iter().zip(&sums).map(smoothed).collect()
    }

    /// For each vertex, the directions in which u and v grow.
    fn uv_directions(&self, geometry: usize) -> Vec<(Vec3, Vec3)> {
        let vertices = &self.geometries[geometry];
        let mut sums = vec![(Vec3::ZERO, Vec3::ZERO); vertices.positions.len()];
        let Some(uvs) = vertices.uv_sets.first() else { return sums };
        for corners @ [a, b, c] in self.triangles(geometry) {
            let [edge_1, edge_2] =
                [b, c].map(|corner| vertices.positions[corner] - vertices.positions[a]);
            let [uv_1, uv_2] = [b, c].map(|corner| uvs[corner] - uvs[a]);
            let side = uv_1.perp_dot(uv_2).signum();
            let along_u = ((edge_1 * uv_2.y - edge_2 * uv_1.y) * side).normalize_or_zero();
            let along_v = ((edge_2 * uv_1.x - edge_1 * uv_2.x) * side).normalize_or_zero();
            for corner in corners {
                sums[corner].0 += along_u;
                sums[corner].1 += along_v;
            }
        }
        sums
    }
}

fn is_unit(vector: Vec3) -> bool {
    (vector.length_squared() - 1.0).abs() < UNIT_TOLERANCE
}
