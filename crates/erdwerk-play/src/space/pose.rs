//! Positions with a heading. Angles are in degrees, and go through `libm` so that every CPU agrees.

use erdwerk_object::NodeTransform;
use glam::{DQuat, DVec2, DVec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(DVec3, f64)", into = "(DVec3, f64)")]
pub(crate) struct Pose {
    pub position: DVec3,
    heading: f64,
    sin: f64,
    cos: f64,
}

impl Pose {
    pub(crate) fn new(position: DVec3, heading: f64) -> Self {
        let heading = wrap(heading);
        let (sin, cos) = libm::sincos(heading.to_radians());
        // Exact at right angles, so that a unit that drives along an axis stays on it.
        let exact = |value: f64| if value.abs() < 1e-15 { 0.0 } else { value };
        Self { position, heading, sin: exact(sin), cos: exact(cos) }
    }

    pub(crate) fn heading(&self) -> f64 {
        self.heading
    }

    pub(crate) fn moved(&self, by: DVec3) -> Self {
        Self { position: self.position + by, ..*self }
    }

    pub(crate) fn forward(&self) -> DVec2 {
        self.turn(DVec2::NEG_Y)
    }

    /// A level direction of the unit's own space in the world's.
    pub(crate) fn turn(&self, own: DVec2) -> DVec2 {
        DVec2::new(own.x * self.cos + own.y * self.sin, own.y * self.cos - own.x * self.sin)
    }

    pub(crate) fn turn_back(&self, world: DVec2) -> DVec2 {
        DVec2::new(world.x * self.cos - world.y * self.sin, world.y * self.cos + world.x * self.sin)
    }

    pub(crate) fn point(&self, own: DVec3) -> DVec3 {
        self.position + lifted(self.turn(level(own))).with_y(own.y)
    }

    pub(crate) fn local(&self, world: DVec3) -> DVec3 {
        let offset = world - self.position;
        lifted(self.turn_back(level(offset))).with_y(offset.y)
    }

    /// The pose of one of the unit's nodes.
    pub(crate) fn of_node(&self, node: &NodeTransform) -> Self {
        Self::new(
            self.point(node.position),
            self.heading + bearing(node.orientation * DVec3::NEG_Z),
        )
    }

    pub(crate) fn transform(&self) -> NodeTransform {
        let (sin, cos) = libm::sincos(self.heading.to_radians() / 2.0);
        NodeTransform {
            orientation: DQuat::from_xyzw(0.0, sin, 0.0, cos),
            ..NodeTransform::at(self.position)
        }
    }
}

impl From<(DVec3, f64)> for Pose {
    fn from((position, heading): (DVec3, f64)) -> Self {
        Self::new(position, heading)
    }
}

impl From<Pose> for (DVec3, f64) {
    fn from(pose: Pose) -> Self {
        (pose.position, pose.heading)
    }
}

/// As seen from above: (x, z).
pub(crate) fn level(point: DVec3) -> DVec2 {
    DVec2::new(point.x, point.z)
}

pub(crate) fn lifted(point: DVec2) -> DVec3 {
    DVec3::new(point.x, 0.0, point.y)
}

/// The heading that faces along `direction`; 0 for straight up or down.
pub(crate) fn bearing(direction: DVec3) -> f64 {
    if level(direction).length_squared() < 1e-18 {
        0.0
    } else {
        libm::atan2(-direction.x, -direction.z).to_degrees()
    }
}

pub(crate) fn elevation(direction: DVec3) -> f64 {
    libm::atan2(direction.y, level(direction).length()).to_degrees()
}

/// The same angle, above -180 and up to 180.
pub(crate) fn wrap(angle: f64) -> f64 {
    if angle > -180.0 && angle <= 180.0 {
        return angle;
    }
    let turn = angle.rem_euclid(360.0);
    if turn > 180.0 { turn - 360.0 } else { turn }
}
