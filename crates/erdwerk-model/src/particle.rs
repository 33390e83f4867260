//! Particle systems: what is emitted, and what happens to it.

use std::path::PathBuf;

use erdwerk_source::Diagnostic;
use glam::{Vec2, Vec3, Vec4};

/// A particle system's definition.
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleSystem {
    /// As objects refer to it.
    pub name: String,
    /// The file, from which its material is sought.
    pub file: PathBuf,
    /// The name of the particles' material.
    pub material: String,
    /// The most particles that live at once.
    pub quota: usize,
    /// The most emitted emitters that live at once.
    pub emitter_quota: usize,
    /// A particle's width and height.
    pub size: Vec2,
    /// How a particle faces.
    pub billboard: Billboard,
    /// The point of a particle that lies at its position: 0 is the centre, -0.5 the left or bottom
    /// edge.
    pub origin: Vec2,
    /// For the billboards that share a direction.
    pub common_direction: Vec3,
    /// For the perpendicular billboards.
    pub common_up: Vec3,
    /// Whether particles move along with the system.
    pub local_space: bool,
    /// Whether they are drawn from back to front.
    pub sorted: bool,
    /// Whether a particle's rotation turns its corners, and not just its texture.
    pub rotates_vertices: bool,
    /// The columns and rows of pictures in the texture.
    pub texture_sheet: [u32; 2],
    /// Where particles come from.
    pub emitters: Vec<Emitter>,
    /// What happens to them, in order.
    pub affectors: Vec<Affector>,
    /// Mistakes in its definition, and the parts that were left out.
    pub notes: Vec<Diagnostic>,
}

/// How a particle faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Billboard {
    /// Towards the camera.
    Point,
    /// Upright along the common direction, and turned to the camera about it.
    OrientedCommon,
    /// Upright along its own motion, and turned to the camera about it.
    OrientedSelf,
    /// Across the common direction.
    PerpendicularCommon,
    /// Across its own motion.
    PerpendicularSelf,
}

/// A source of particles. Ranges are `[least, greatest]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// For other emitters to emit it by; may be empty.
    pub name: String,
    /// Where around `position` particles start.
    pub shape: EmitterShape,
    /// Relative to the system.
    pub position: Vec3,
    /// Where particles head, at unit length.
    pub direction: Vec3,
    /// Turns the shape about `direction`.
    pub up: Option<Vec3>,
    /// How many degrees a particle may stray from `direction`.
    pub angle: f32,
    /// Particles a second.
    pub rate: f32,
    /// A particle's speed.
    pub velocity: [f32; 2],
    /// The seconds that a particle lives.
    pub lifetime: [f32; 2],
    /// A particle's colour.
    pub colour: [Vec4; 2],
    /// The seconds that a burst lasts; 0 for ever.
    pub duration: [f32; 2],
    /// The seconds between bursts; at 0 there is only one.
    pub repeat_delay: [f32; 2],
    /// The name of the emitter that it emits in place of particles.
    pub emits_emitter: Option<String>,
}

/// The space that an emitter fills. A `size` is width, height and depth, with depth along the
/// direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "`inner` is the empty middle, as a share of `size`")]
pub enum EmitterShape {
    Point,
    Box { size: Vec3 },
    Cylinder { size: Vec3 },
    Ellipsoid { size: Vec3 },
    HollowEllipsoid { size: Vec3, inner: Vec3 },
    Ring { size: Vec3, inner: Vec2 },
}

/// What happens to particles while they live. Rates are per second, and angles in degrees.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Affector {
    /// Adds `force` to the velocity, or if `average`, meets it half way at each step.
    LinearForce { force: Vec3, average: bool },
    /// Adds `rate` to the colour.
    ColourFader { rate: Vec4 },
    /// Adds `first` to the colour, and `second` once `switch_at` seconds of life are left.
    ColourFader2 { first: Vec4, second: Vec4, switch_at: f32 },
    /// Runs through colours at shares of the lifetime.
    ColourInterpolator { stops: Vec<(f32, Vec4)> },
    /// Runs through the first row of a picture over the lifetime.
    ColourImage { image: String },
    /// Adds `rate` to width and height, which start at a factor from `range`.
    Scaler { rate: f32, range: [f32; 2] },
    /// Turns a particle at a `speed` from a `start` angle.
    Rotator { speed: [f32; 2], start: [f32; 2] },
    /// Bounces particles off a plane; they keep the share `bounce` of their speed.
    DeflectorPlane { point: Vec3, normal: Vec3, bounce: f32 },
    /// Adds up to `randomness` to each axis of the velocity, for the share `scope` of the
    /// particles.
    DirectionRandomiser { randomness: f32, scope: f32, keep_velocity: bool },
    /// Runs through `count` pictures of the sheet in `duration` seconds: at 0 over the lifetime,
    /// below 0 never.
    TextureAnimator { first: u32, count: u32, duration: f32, random_start: bool },
}
