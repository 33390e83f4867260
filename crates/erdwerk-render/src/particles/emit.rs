//! When emitters emit, and where and how fast their particles start.

use super::Particle;
use erdwerk_model::{Emitter, EmitterShape};
use erdwerk_random::Rng;
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4};
use std::f32::consts::{PI, TAU};

/// The clock of one emitter.
#[derive(Clone, Debug)]
pub(super) struct EmitterClock {
    /// Its number in the system.
    pub emitter: usize,
    is_open: bool,
    /// Seconds until it opens or closes.
    left: f32,
    /// The fraction of a particle that is carried into the next step.
    owed: f32,
}

impl EmitterClock {
    pub(crate) fn new(number: usize, emitter: &Emitter, random: &mut Rng) -> Self {
        Self { emitter: number, is_open: true, left: span(emitter.duration, random), owed: 0.0 }
    }

    /// How many particles are due in this step.
    pub(crate) fn advance(&mut self, emitter: &Emitter, seconds: f32, random: &mut Rng) -> usize {
        if self.is_open {
            // A negative duration asks for a second's worth at once.
            let open_for = if self.left < 0.0 { 1.0 } else { seconds.min(self.left) };
            self.owed += emitter.rate.max(0.0) * open_for;
        }
        self.left -= seconds;
        if self.left <= 0.0 {
            self.is_open = !self.is_open;
            self.left =
                span(if self.is_open { emitter.duration } else { emitter.repeat_delay }, random);
        }
        // Rounding must not swallow the last particle of a burst.
        let due = (self.owed + 1e-3).floor();
        self.owed -= due;
        due as usize
    }
}

/// Seconds from a range in which 0 means for ever.
fn span(range: [f32; 2], random: &mut Rng) -> f32 {
    if range == [0.0; 2] { f32::INFINITY } else { random.between(range) }
}

/// A new particle of an emitter that stands at `place`.
pub(super) fn particle(
    emitter: &Emitter,
    size: Vec2,
    place: Affine3A,
    random: &mut Rng,
) -> Particle {
    let axes = axes(emitter);
    let heading = place.transform_vector3(axes * in_cone(random, emitter.angle.to_radians()));
    let [first, last] = emitter.colour;
    Particle {
        position: place.transform_point3(axes * point_in(&emitter.shape, random)),
        velocity: heading.normalize_or_zero() * random.between(emitter.velocity),
        size,
        colour: first + (last - first) * Vec4::from_array([(); 4].map(|()| random.unit())),
        rotation: 0.0,
        spin: 0.0,
        age: 0.0,
        lifetime: random.between(emitter.lifetime),
        first_frame: 0,
        frame: 0,
    }
}

/// The directions of an emitter's width, height and depth.
fn axes(emitter: &Emitter) -> Mat3 {
    let ahead = emitter.direction.normalize_or(Vec3::X);
    // Scripts that give no `up` rely on which perpendicular Ogre takes.
    let assumed = if ahead.x.abs() > ahead.z.abs() { Vec3::Z } else { Vec3::X }.cross(ahead);
    let up = emitter.up.and_then(Vec3::try_normalize).unwrap_or(assumed.normalize_or(Vec3::Y));
    Mat3::from_cols(up.cross(ahead), up, ahead)
}

fn point_in(shape: &EmitterShape, random: &mut Rng) -> Vec3 {
    let on_tube = |random: &mut Rng| {
        Vec2::from_angle(random.unit() * TAU).extend(random.between([-1.0, 1.0]))
    };
    let beyond = |inner: Vec3, random: &mut Rng| inner.lerp(Vec3::ONE, random.unit());
    let (size, in_unit_shape) = match *shape {
        EmitterShape::Box { size } => (size, in_cube(random)),
        EmitterShape::Cylinder { size } => {
            (size, on_tube(random) * Vec2::splat(random.unit().sqrt()).extend(1.0))
        }
        EmitterShape::Ellipsoid { size } => (size, in_cone(random, PI) * random.unit().cbrt()),
        EmitterShape::HollowEllipsoid { size, inner } => {
            (size, in_cone(random, PI) * beyond(inner, random))
        }
        EmitterShape::Ring { size, inner } => {
            (size, on_tube(random) * beyond(inner.extend(1.0), random))
        }
        EmitterShape::Point => return Vec3::ZERO,
    };
    in_unit_shape * size / 2.0
}

/// A point of the cube from -1 to 1.
pub(super) fn in_cube(random: &mut Rng) -> Vec3 {
    Vec3::new(random.unit(), random.unit(), random.unit()) * 2.0 - 1.0
}

/// A direction at most `angle` radians from +Z, each as likely as any other.
fn in_cone(random: &mut Rng, angle: f32) -> Vec3 {
    let z = random.between([angle.min(PI).cos(), 1.0]);
    let around = Vec2::from_angle(random.unit() * TAU);
    (around * (1.0 - z * z).max(0.0).sqrt()).extend(z)
}
