//! A bounding shape as its neighbours meet it: its outline from above, between two heights.

use std::ops::Range;

use erdwerk_object::FittedShape;
use glam::DVec2;

use super::{Pose, level};

/// Shapes that sink into each other by less than this only touch.
const TOUCH: f64 = 1e-9;

/// A convex polygon, or a circle about its one corner.
#[derive(Clone, Debug)]
pub(crate) struct Footprint {
    corners: Vec<DVec2>,
    /// One for each edge, though not for both of a box's parallel ones.
    normals: Vec<DVec2>,
    radius: f64,
    heights: Range<f64>,
    /// How far it reaches from the unit's origin.
    pub reach: f64,
}

/// How two footprints overlap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The shortest way out for the first.
    pub normal: DVec2,
    pub depth: f64,
}

impl Contact {
    /// The move that parts them.
    pub(crate) fn push(&self) -> DVec2 {
        self.normal * (self.depth + 1e-6)
    }
}

impl Footprint {
    pub(crate) fn of(shape: &FittedShape) -> Self {
        let bounds = shape.bounds();
        let (min, max) = (level(bounds.min), level(bounds.max));
        let (corners, normals, radius) = match shape {
            FittedShape::Hull(hull) => {
                let corners = outline(hull.points().iter().copied().map(level).collect());
                let edges = corners.iter().zip(corners.iter().cycle().skip(1));
                let normals = edges.filter_map(|(a, b)| (*b - *a).perp().try_normalize()).collect();
                (corners, normals, 0.0)
            }
            FittedShape::Sphere { .. }
            | FittedShape::Capsule { .. }
            | FittedShape::Cylinder { .. } => {
                (vec![level(bounds.centre())], Vec::new(), bounds.size().x / 2.0)
            }
            _ => (vec![min, min.with_x(max.x), max, max.with_x(min.x)], DVec2::AXES.into(), 0.0),
        };
        let reach = corners.iter().map(|corner| corner.length()).fold(0.0, f64::max) + radius;
        Self { corners, normals, radius, heights: bounds.min.y..bounds.max.y, reach }
    }

    /// What it covers along a direction of the world.
    pub(crate) fn span(&self, pose: &Pose, axis: DVec2) -> Range<f64> {
        let (own, origin) = (pose.turn_back(axis), level(pose.position).dot(axis));
        let along = self.corners.iter().map(|corner| corner.dot(own));
        let (min, max) =
            along.fold((f64::MAX, f64::MIN), |(min, max), at| (min.min(at), max.max(at)));
        origin + min - self.radius..origin + max + self.radius
    }

    pub(crate) fn heights(&self, pose: &Pose) -> Range<f64> {
        pose.position.y + self.heights.start..pose.position.y + self.heights.end
    }

    /// Convex shapes are apart exactly if their spans are apart along one of these axes.
    pub(crate) fn contact(&self, pose: &Pose, other: &Self, other_pose: &Pose) -> Option<Contact> {
        let (own, theirs) = (self.heights(pose), other.heights(other_pose));
        if own.end < theirs.start + TOUCH && own.start < theirs.start
            || theirs.end < own.start + TOUCH && theirs.start < own.start
        {
            return None;
        }
        let faces = self.normals.iter().map(|normal| pose.turn(*normal));
        let other_faces = other.normals.iter().map(|normal| other_pose.turn(*normal));
        let round = self
            .towards_corner(pose, other, other_pose)
            .or_else(|| other.towards_corner(other_pose, self, pose));
        let mut least = Contact { normal: DVec2::X, depth: f64::MAX };
        for axis in faces.chain(other_faces).chain(round) {
            let contact = self.contact_along(axis, pose, other, other_pose);
            if contact.depth < TOUCH {
                return None;
            }
            if contact.depth < least.depth {
                least = contact;
            }
        }
        Some(least)
    }

    /// The shorter way out along one axis; its depth is negative if they are apart.
    pub(crate) fn contact_along(
        &self,
        axis: DVec2,
        pose: &Pose,
        other: &Self,
        other_pose: &Pose,
    ) -> Contact {
        let (own, theirs) = (self.span(pose, axis), other.span(other_pose, axis));
        let (forwards, backwards) = (theirs.end - own.start, own.end - theirs.start);
        if forwards <= backwards {
            Contact { normal: axis, depth: forwards }
        } else {
            Contact { normal: -axis, depth: backwards }
        }
    }

    /// For a circle: the direction from the other's nearest corner.
    fn towards_corner(&self, pose: &Pose, other: &Self, other_pose: &Pose) -> Option<DVec2> {
        let [centre] = self.corners[..] else { return None };
        let centre = level(pose.position - other_pose.position) + pose.turn(centre);
        let offsets = other.corners.iter().map(|corner| centre - other_pose.turn(*corner));
        offsets
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .map(|offset| offset.normalize_or(DVec2::X))
    }
}

/// The convex outline of points, by Andrew's monotone chain.
fn outline(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut corners = Vec::new();
    for _side in 0..2 {
        let mut chain: Vec<DVec2> = Vec::new();
        for &point in &points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        corners.extend(chain);
        points.reverse();
    }
    corners
}
