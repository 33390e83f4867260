//! Game logic keeps a unit level and facing its goal. It is seen resting on the slope, and facing
//! the way that it moves.

use erdwerk_play::Unit;
use glam::{Affine3A, DVec3, FloatExt, Quat, Vec3, Vec3Swizzles};

use crate::{GunPose, rig};

/// How long most of a change of tilt takes.
const SETTLING_SECONDS: f32 = 0.12;
/// Metres a second, below which a unit is only being jostled.
const CREEPING_SPEED: f32 = 0.2;

/// How a unit is seen to differ from its pose in game logic. Angles are in radians.
#[derive(Clone, Copy, Debug)]
pub(super) struct PoseCorrection {
    /// About Y, left positive.
    yaw_offset: f32,
    /// About the world's Z.
    tilt: f32,
    sink: f32,
    last_position: DVec3,
    last_distance: f64,
}

impl PoseCorrection {
    pub(crate) fn new(unit: &Unit) -> Self {
        let lean = unit.lean();
        Self {
            yaw_offset: 0.0,
            tilt: lean.tilt.to_radians() as f32,
            sink: lean.sink as f32,
            last_position: unit.position(),
            last_distance: unit.distance(),
        }
    }

    /// The correction after `seconds` more.
    pub(crate) fn following(self, unit: &Unit, seconds: f32) -> Self {
        let now = Self::new(unit);
        let lag = (-seconds / SETTLING_SECONDS).exp();
        let rate = unit.blueprint().object.turn_speed.to_radians() as f32 * 2.0;
        let most = (rate * seconds).max(0.0);
        Self {
            yaw_offset: self.yaw_offset
                + (self.drift(unit, seconds) - self.yaw_offset).clamp(-most, most),
            tilt: now.tilt.lerp(self.tilt, lag),
            sink: now.sink.lerp(self.sink, lag),
            ..now
        }
    }

    /// The angle from the unit's long axis to the way that it has just driven, even backwards.
    fn drift(&self, unit: &Unit, seconds: f32) -> f32 {
        let step = unit.transform().orientation.inverse() * (unit.position() - self.last_position);
        let step = step.as_vec3().xz();
        let has_driven = unit.distance() != self.last_distance;
        if !has_driven || step.length() <= CREEPING_SPEED * seconds {
            return 0.0;
        }
        // Only a step clearly backwards is reversing. A sideways one would flip back and forth.
        let step = if step.y > step.x.abs() { -step } else { step };
        (-step.x).atan2(-step.y)
    }

    /// Where the unit is drawn.
    pub(crate) fn placement(&self, unit: &Unit) -> Affine3A {
        let mut transform = rig::single_precision(&unit.transform());
        transform.position -= Vec3::Y * self.sink;
        transform.rotation = self.rotation() * transform.rotation;
        rig::affine(transform)
    }

    /// The pose in which a gun of the unit, or of a turret on it, points where logic has aimed it.
    pub(crate) fn gun_on_target(&self, gun: GunPose, heading: f64) -> GunPose {
        let level = Quat::from_rotation_y((heading as f32 + gun.yaw).to_radians());
        let aim = level * Quat::from_rotation_x(gun.pitch.to_radians()) * Vec3::NEG_Z;
        let seen = level.inverse() * self.rotation().inverse() * aim;
        GunPose {
            yaw: gun.yaw + (-seen.x).atan2(-seen.z).to_degrees(),
            pitch: seen.y.atan2(seen.xz().length()).to_degrees(),
            ..gun
        }
    }

    fn rotation(&self) -> Quat {
        Quat::from_rotation_z(self.tilt) * Quat::from_rotation_y(self.yaw_offset)
    }
}
