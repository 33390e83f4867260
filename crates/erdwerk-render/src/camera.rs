//! An orbiting camera that can frame what it looks at.

use erdwerk_model::Bounds;
use glam::camera::rh::proj::directx;
use glam::{Mat4, Quat, Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;

/// The tangent of half the vertical field of view, 30 degrees.
const SLOPE: f32 = 0.267_949_2;
/// How much of the picture's width or height a framed subject fills.
const FILL: f32 = 0.84;
const DISTANCES: std::ops::RangeInclusive<f32> = 1e-4..=1e8;

/// A camera that orbits a point. Y is up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point looked at.
    pub target: Vec3,
    /// Radians about Y. At 0 the camera looks along -Z.
    pub yaw: f32,
    /// Radians above the horizon. At a quarter turn the camera looks straight down.
    pub pitch: f32,
    /// From the target. It also sets how much an orthographic camera sees.
    pub distance: f32,
    /// Whether distant things keep their size.
    pub orthographic: bool,
}

/// A half-line through the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "a start and a direction are a ray")]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it points, at unit length.
    pub direction: Vec3,
}

impl Ray {
    /// Where the ray meets the plane through `point`.
    pub fn hit_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance.is_finite() && distance >= 0.0).then(|| self.origin + self.direction * distance)
    }
}

/// A three-quarter view of the front of something that faces -Z.
impl Default for Camera {
    fn default() -> Self {
        Self::from_angles(142.0, 21.0)
    }
}

impl Camera {
    /// A perspective camera that looks at the origin. The angles are in degrees.
    pub fn from_angles(yaw: f32, pitch: f32) -> Self {
        let (yaw, pitch) = (yaw.to_radians(), pitch.to_radians());
        Self { target: Vec3::ZERO, yaw, pitch, distance: 10.0, orthographic: false }
    }

    /// An orthographic view of the plane z = 0, in which a landscape lies.
    pub fn side_on(centre: Vec2, visible_height: f32) -> Self {
        let distance = visible_height / (2.0 * SLOPE);
        Self { target: centre.extend(0.0), yaw: 0.0, pitch: 0.0, distance, orthographic: true }
    }

    /// Turns about the target, by radians.
    pub fn orbit(&mut self, yaw: f32, pitch: f32) {
        self.yaw += yaw;
        self.pitch = (self.pitch + pitch).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Drags the world by `delta`, in picture heights with y down.
    pub fn pan(&mut self, delta: Vec2) {
        self.target += self.rotation() * Vec3::new(-delta.x, delta.y, 0.0) * self.visible_height();
    }

    /// Makes things look `factor` times as large.
    pub fn zoom(&mut self, factor: f32) {
        self.set_distance(self.distance / factor);
    }

    /// Moves so that `bounds` fill the picture, without turning.
    pub fn frame(&mut self, bounds: Bounds, aspect: f32) {
        self.frame_points(bounds.corners(), aspect);
    }

    /// Moves so that `points` fill the picture, without turning.
    pub fn frame_points(&mut self, points: impl IntoIterator<Item = Vec3>, aspect: f32) {
        let slopes = Vec2::new(aspect, 1.0) * SLOPE * FILL;
        let widening = if self.orthographic { Vec2::ZERO } else { slopes };
        let to_view = self.rotation().inverse();
        // Slide each side of the view's pyramid inwards until it touches a point.
        let (mut low, mut high) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        for point in points.into_iter().filter(|point| point.is_finite()) {
            let seen = to_view * point;
            let room = (widening * seen.z).extend(0.0);
            low = low.min(seen - room);
            high = high.max(seen + room);
        }
        let centre = (low + high) / 2.0;
        if !centre.is_finite() {
            return;
        }
        self.target = self.rotation() * centre;
        let reach = ((high - low).truncate() / (2.0 * slopes)).max_element();
        let distance = if self.orthographic { reach } else { reach - centre.z };
        if distance > 0.0 {
            self.set_distance(distance.max(0.55 * (high.z - low.z)));
        }
    }

    /// Where the camera is.
    pub fn eye(&self) -> Vec3 {
        self.target + self.rotation() * Vec3::Z * self.distance
    }

    /// How the camera is turned. Unturned, it looks along -Z.
    pub fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch)
    }

    /// The height of the picture at the target, in world units.
    pub fn visible_height(&self) -> f32 {
        2.0 * SLOPE * self.distance
    }

    /// From the world to the camera's space.
    pub fn view(&self) -> Mat4 {
        let to_view = self.rotation().inverse();
        Mat4::from_rotation_translation(to_view, to_view * -self.eye())
    }

    /// From the camera's space to clip space, with depth from 0 to 1.
    pub fn projection(&self, aspect: f32) -> Mat4 {
        if self.orthographic {
            let half = Vec2::new(aspect, 1.0) * self.visible_height() / 2.0;
            let depth = self.orthographic_depth();
            directx::orthographic(-half.x, half.x, -half.y, half.y, -depth, depth)
        } else {
            let (near, far) = (self.distance * 0.02, self.distance * 2000.0);
            directx::perspective(2.0 * SLOPE.atan(), aspect, near, far)
        }
    }

    /// The ray through a place in the picture, from (0, 0) at the top left to (1, 1).
    pub fn ray(&self, place: Vec2, aspect: f32) -> Ray {
        let slope = (place - 0.5) * Vec2::new(aspect, -1.0) * 2.0 * SLOPE;
        let (start, direction) = if self.orthographic {
            ((slope * self.distance).extend(self.orthographic_depth()), Vec3::NEG_Z)
        } else {
            (Vec3::ZERO, slope.extend(-1.0).normalize())
        };
        Ray { origin: self.eye() + self.rotation() * start, direction: self.rotation() * direction }
    }

    /// Where a point appears, measured as for [`Camera::ray`]. `None` if it is behind the camera.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let clip = self.projection(aspect) * self.view() * point.extend(1.0);
        (clip.w > 0.0).then(|| Vec2::new(clip.x, -clip.y) / clip.w * 0.5 + 0.5)
    }

    /// The direction towards the sun. It stays behind the camera and to its left, so that the
    /// side in view is always lit.
    pub(crate) fn sun(&self) -> Vec3 {
        Self::from_angles(self.yaw.to_degrees() - 48.0, 54.0).rotation() * Vec3::Z
    }

    fn orthographic_depth(&self) -> f32 {
        self.distance * 20.0
    }

    fn set_distance(&mut self, distance: f32) {
        if !distance.is_nan() {
            self.distance = distance.clamp(*DISTANCES.start(), *DISTANCES.end());
        }
    }
}
