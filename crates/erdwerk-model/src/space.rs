//! Boxes, and transforms that combine without shearing.

use glam::{BVec3, Mat4, Quat, Vec3};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: Vec3,
    /// The corner with the greatest coordinates.
    pub max: Vec3,
}

impl Bounds {
    /// The box around the finite ones among `points`, if there is any.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points
            .into_iter()
            .filter(|point| point.is_finite())
            .map(|min| Self { min, max: min })
            .reduce(Self::union)
    }

    /// The box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The middle of the box.
    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// The length of its edges.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Its eight corners.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|i| {
            Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min)
        })
    }
}

/// Scale, then rotation, then translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where the origin goes.
    pub position: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// A factor per axis.
    pub scale: Vec3,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self =
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The place of a `child` of this one. Scales and rotations combine separately, so
    /// nothing shears.
    pub fn then(self, child: Self) -> Self {
        Self {
            position: self.point(child.position),
            rotation: self.rotation * child.rotation,
            scale: self.scale * child.scale,
        }
    }

    /// The child that [`Transform::then`] takes to `world`. An axis that this one flattens is left
    /// alone.
    pub fn local_of(self, world: Self) -> Self {
        let back = self.rotation.inverse();
        Self {
            position: unscale(back * (world.position - self.position), self.scale),
            rotation: unit_rotation(back * world.rotation),
            scale: unscale(world.scale, self.scale),
        }
    }

    /// Where `point` goes.
    pub fn point(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * (self.scale * point)
    }

    /// The same as a matrix.
    pub fn matrix(self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

/// A stored quaternion at unit length; one that has no direction becomes the identity.
pub fn unit_rotation(rotation: Quat) -> Quat {
    glam::Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// Normalised linear interpolation, the short way round.
pub(crate) fn nlerp(from: Quat, to: Quat, share: f32) -> Quat {
    let to = if from.dot(to) < 0.0 { -to } else { to };
    unit_rotation(from + (to - from) * share)
}

/// `scale / by`, where an axis that `by` flattens is left alone.
pub(crate) fn unscale(scale: Vec3, by: Vec3) -> Vec3 {
    scale / Vec3::select(by.cmpeq(Vec3::ZERO), Vec3::ONE, by)
}
