//! Convex hulls.

use glam::DVec3;
use parry3d::math::Vector;
use serde::Serialize;

use crate::Aabb;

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
        // The library works in f32, so it gets the points in a unit box.
        let (centre, size) = (bounds.centre(), bounds.size());
        if size.min_element() <= size.max_element() * 1e-6 {
            return None;
        }
        let unit: Vec<_> = points
            .map(|point| Vector::from_array(((point - centre) / size).as_vec3().to_array()))
            .collect();
        let (corners, triangles) = parry3d::transformation::try_convex_hull(&unit).ok()?;
        let restore = |corner: &Vector| {
            DVec3::from_array(corner.to_array().map(f64::from)) * size + centre + offset
        };
        let hull = Self { points: corners.iter().map(restore).collect(), triangles };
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
