//! Places and boxes.

use glam::{DMat4, DQuat, DVec3};
use serde::Serialize;

/// A position, orientation and scale, which combine as Ogre's nodes do: without shear.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[expect(clippy::exhaustive_structs, reason = "these three are all that a node's place is")]
pub struct NodeTransform {
    /// In metres.
    pub position: DVec3,
    /// Of length 1. It serialises as `[w, x, y, z]`.
    #[serde(serialize_with = "w_first")]
    pub orientation: DQuat,
    /// Along its own axes.
    pub scale: DVec3,
}

impl NodeTransform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::at(DVec3::ZERO);

    /// Moves only.
    pub const fn at(position: DVec3) -> Self {
        Self { position, orientation: DQuat::IDENTITY, scale: DVec3::ONE }
    }

    /// Where a point of its own space lies outside.
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.position + self.orientation * (self.scale * point)
    }

    /// The place of `child`, which is relative to this.
    #[must_use]
    pub fn then(&self, child: &Self) -> Self {
        Self {
            position: self.point(child.position),
            orientation: self.orientation * child.orientation,
            scale: self.scale * child.scale,
        }
    }

    /// The child that [`then`](Self::then) takes to `world`.
    #[must_use]
    pub fn local_of(&self, world: &Self) -> Self {
        let back = self.orientation.conjugate();
        Self {
            position: back * (world.position - self.position) / self.scale,
            orientation: back * world.orientation,
            scale: world.scale / self.scale,
        }
    }

    /// The mirror image across x = 0.
    pub fn mirrored(&self) -> Self {
        let (flip, q) = (DVec3::new(-1.0, 1.0, 1.0), self.orientation);
        let orientation = DQuat::from_xyzw(q.x, -q.y, -q.z, q.w);
        Self { position: self.position * flip, orientation, scale: self.scale * flip }
    }

    /// The same as a matrix.
    pub fn matrix(&self) -> DMat4 {
        DMat4::from_scale_rotation_translation(self.scale, self.orientation, self.position)
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[expect(clippy::exhaustive_structs, reason = "two corners are all that a box is")]
pub struct Aabb {
    /// The corner with the smallest coordinates.
    pub min: DVec3,
    /// The opposite corner.
    pub max: DVec3,
}

impl Aabb {
    /// The smallest box around the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    /// Its middle.
    pub fn centre(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// Its lengths.
    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }
}

fn w_first<S: serde::Serializer>(q: &DQuat, serializer: S) -> Result<S::Ok, S::Error> {
    [q.w, q.x, q.y, q.z].serialize(serializer)
}
