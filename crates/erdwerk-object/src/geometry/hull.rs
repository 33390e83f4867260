//! Convex hulls.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, I64Vec3};
use serde::Serialize;

use crate::Aabb;

/// Points are snapped to this many steps across their box. Which side of a face one lies on is
/// then exact in 64 bits, so rounding can never tear the surface.
const STEPS: f64 = (1 << 19) as f64;
/// A point that is at most this many steps outside makes no new corner.
const SLACK: f64 = 4.0;

/// A convex solid.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hull {
    points: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
}

impl Hull {
    /// The hull of points that lie within `bounds`, moved by `offset`. None if they are flat.
    pub(super) fn around(
        points: impl Iterator<Item = DVec3>,
        bounds: Aabb,
        offset: DVec3,
    ) -> Option<Self> {
        let (centre, size) = (bounds.centre(), bounds.size());
        if size.min_element() <= size.max_element() * 1e-6 {
            return None;
        }
        // Meshes have no more precision than an f32.
        let unit: Vec<_> =
            points.map(|point| ((point - centre) / size).as_vec3().as_dvec3()).collect();
        let snapped: Vec<_> =
            unit.iter().map(|point| (*point * STEPS).round().as_i64vec3()).collect();
        let faces = wrap(&snapped)?;

        let corners = Vec::from_iter(faces.iter().flatten().copied().collect::<BTreeSet<_>>());
        let number = |point| corners.partition_point(|&corner| corner < point) as u32;
        let hull = Self {
            points: corners.iter().map(|&corner| unit[corner] * size + centre + offset).collect(),
            triangles: faces.iter().map(|face| face.map(number)).collect(),
        };
        let volume: f64 =
            hull.faces().map(|[a, b, c]| (a - centre).dot((b - a).cross(c - a)) / 6.0).sum();
        (volume > size.element_product() * 1e-4).then_some(hull)
    }

    /// Its corners.
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// Its faces as indices of corners, anticlockwise from outside.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The corners of each face.
    pub fn faces(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|corner| self.points[corner as usize]))
    }
}

/// A triangle of the growing hull.
struct Face {
    corners: [usize; 3],
    origin: I64Vec3,
    normal: I64Vec3,
    /// Points that are still to be taken in, and lie in front of this face.
    outside: Vec<usize>,
}

impl Face {
    fn new(corners: [usize; 3], points: &[I64Vec3]) -> Self {
        let [origin, b, c] = corners.map(|corner| points[corner]);
        Self { corners, origin, normal: (b - origin).cross(c - origin), outside: Vec::new() }
    }

    /// How far `point` lies in front of it, times the length of its normal.
    fn height(&self, point: I64Vec3) -> i64 {
        self.normal.dot(point - self.origin)
    }

    fn edges(&self) -> [(usize, usize); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }
}

/// Quickhull: while a face has points in front of it, the farthest replaces all faces that it sees.
fn wrap(points: &[I64Vec3]) -> Option<Vec<[usize; 3]>> {
    // Of equally far points, the one that is last by its coordinates is a true corner.
    let farthest = |among: &[usize], distance: &dyn Fn(I64Vec3) -> i64| {
        among.iter().copied().max_by_key(|&at| (distance(points[at]), points[at].to_array()))
    };
    let mut waiting = Vec::from_iter(0..points.len());
    let a = farthest(&waiting, &|_| 0)?;
    let b = farthest(&waiting, &|point| point.distance_squared(points[a]))?;
    let off_line =
        |point: I64Vec3| (points[b] - points[a]).cross(point - points[a]).abs().element_sum();
    let c = farthest(&waiting, &off_line)?;
    let base = Face::new([a, b, c], points);
    let d = farthest(&waiting, &|point| base.height(point).abs())?;
    let mut new_faces = match base.height(points[d]).signum() {
        0 => return None,
        1 => vec![[a, c, b], [a, b, d], [b, c, d], [c, a, d]],
        _ => vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]],
    };

    let (mut faces, mut face_at_edge) = (Vec::<Option<Face>>::new(), BTreeMap::new());
    for next in 0.. {
        for corners in new_faces.drain(..) {
            let mut face = Face::new(corners, points);
            let slack = (SLACK * face.normal.as_dvec3().length()) as i64;
            face.outside = waiting.extract_if(.., |at| face.height(points[*at]) > slack).collect();
            face_at_edge.extend(face.edges().map(|edge| (edge, faces.len())));
            faces.push(Some(face));
        }
        waiting.clear();
        let Some(face) = faces.get(next) else { break };
        let apex = face.as_ref().and_then(|face| farthest(&face.outside, &|at| face.height(at)));
        let Some(apex) = apex else { continue };

        let mut seen = Vec::from_iter(faces[next].take());
        while let Some(face) = seen.pop() {
            for (from, to) in face.edges() {
                let neighbour = &mut faces[*face_at_edge.get(&(to, from))?];
                seen.extend(neighbour.take_if(|other| other.height(points[apex]) > 0));
                new_faces.extend(neighbour.is_some().then_some([from, to, apex]));
            }
            waiting.extend(face.outside);
        }
    }
    Some(faces.into_iter().flatten().map(|face| face.corners).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(testkit::proptest_config(300))]

        /// A coarse grid gives many equal, collinear and coplanar points.
        #[test]
        fn a_hull_is_closed_and_holds_every_point(
            cells in prop::collection::vec([0..1000, 0..1000, 0..1000], 0..200),
            grid in prop::sample::select(&[2, 3, 5, 1000][..]),
        ) {
            let tetrahedron = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|at| at.map(|n| n * (grid - 1)));
            let cells = cells.into_iter().chain(tetrahedron);
            let points: Vec<_> = cells.map(|at| DVec3::from(at.map(|n| f64::from(n % grid) / f64::from(grid)))).collect();
            let bounds = Aabb::around(points.iter().copied()).expect("some points");
            let hull = Hull::around(points.iter().copied(), bounds, DVec3::ZERO).expect("a solid");

            let edges = hull.triangles().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
            let edges: BTreeSet<_> = edges.collect();
            prop_assert_eq!(edges.len(), 6 * hull.points().len() - 12);
            prop_assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))));
            for [a, b, c] in hull.faces() {
                let normal = (b - a).cross(c - a).normalize_or_zero();
                prop_assert!(points.iter().all(|&point| normal.dot(point - a) < 1e-4));
            }
        }
    }
}
