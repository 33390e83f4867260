//! Bounding shapes, with every measure known.

use glam::DVec3;
use serde::Serialize;

use crate::{Aabb, BoundingShape, Hull, Layout, ShapeKind};

/// What is fitted to an object that shows no mesh: a cubic metre, standing on the origin.
const WITHOUT_MESHES: Aabb =
    Aabb { min: DVec3::new(-0.5, 0.0, -0.5), max: DVec3::new(0.5, 1.0, 0.5) };

/// A bounding shape in its object's space.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum FittedShape {
    /// A box along the object's axes.
    Box {
        /// Its middle.
        centre: DVec3,
        /// From its middle to its sides.
        half_size: DVec3,
    },
    /// A sphere.
    Sphere {
        /// Its middle.
        centre: DVec3,
        /// Its radius.
        radius: f64,
    },
    /// An upright cylinder with round ends.
    Capsule {
        /// Its middle.
        centre: DVec3,
        /// Its radius.
        radius: f64,
        /// From tip to tip, at least twice the radius.
        height: f64,
    },
    /// An upright cylinder.
    Cylinder {
        /// Its middle.
        centre: DVec3,
        /// Its radius.
        radius: f64,
        /// Its height.
        height: f64,
    },
    /// A convex hull.
    Hull(Hull),
}

impl FittedShape {
    /// Takes what `written` leaves open from the assembled meshes.
    pub fn fit(written: &BoundingShape, layout: &Layout) -> Self {
        let bounds = layout.bounds().unwrap_or(WITHOUT_MESHES);
        let is_fitted =
            written.size.is_none() && written.radius.is_none() && written.height.is_none();
        let centre = written.offset + if is_fitted { bounds.centre() } else { DVec3::ZERO };
        let around = centre - written.offset;
        let radius = |axes: DVec3| {
            let reach =
                || layout.points().map(|point| ((point - around) * axes).length()).reduce(f64::max);
            written.radius.or_else(reach).unwrap_or(0.5)
        };
        let height = written.height.unwrap_or(bounds.size().y);
        let level = DVec3::new(1.0, 0.0, 1.0);
        let boxed = Self::Box { centre, half_size: written.size.unwrap_or(bounds.size()) / 2.0 };
        match written.kind {
            ShapeKind::Auto | ShapeKind::Box => boxed,
            ShapeKind::Sphere => Self::Sphere { centre, radius: radius(DVec3::ONE) },
            ShapeKind::Capsule => {
                let radius = radius(level);
                Self::Capsule { centre, radius, height: height.max(2.0 * radius) }
            }
            ShapeKind::Cylinder => Self::Cylinder { centre, radius: radius(level), height },
            ShapeKind::Hull => {
                Hull::around(layout.points(), bounds, written.offset).map_or(boxed, Self::Hull)
            }
        }
    }

    /// The box around it.
    pub fn bounds(&self) -> Aabb {
        let (centre, half) = match *self {
            Self::Box { centre, half_size } => (centre, half_size),
            Self::Sphere { centre, radius } => (centre, DVec3::splat(radius)),
            Self::Capsule { centre, radius, height }
            | Self::Cylinder { centre, radius, height } => {
                (centre, DVec3::new(radius, height / 2.0, radius))
            }
            Self::Hull(ref hull) => {
                return Aabb::around(hull.points().iter().copied()).unwrap_or(WITHOUT_MESHES);
            }
        };
        Aabb { min: centre - half, max: centre + half }
    }

    /// The point that guns aim at, which is always inside.
    pub fn centre(&self) -> DVec3 {
        match self {
            Self::Hull(hull) => hull.points().iter().sum::<DVec3>() / hull.points().len() as f64,
            _ => self.bounds().centre(),
        }
    }
}
