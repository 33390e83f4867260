//! Where particles come from.

use glam::{Vec2, Vec3, Vec4};

use crate::script::{Args, Node, Notes};

/// A source of particles. Ranges are `[least, greatest]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
#[allow(
    missing_docs,
    reason = "the names are Ogre's; `inner` is the empty middle, as a share of `size`"
)]
#[non_exhaustive]
pub enum EmitterShape {
    Point,
    Box { size: Vec3 },
    Cylinder { size: Vec3 },
    Ellipsoid { size: Vec3 },
    HollowEllipsoid { size: Vec3, inner: Vec3 },
    Ring { size: Vec3, inner: Vec2 },
}

impl Emitter {
    /// `None` if its type is not one of Ogre's own.
    pub(super) fn read(block: &Node, notes: &mut Notes) -> Option<Self> {
        let (mut size, mut inner) = (Vec3::splat(100.0), Vec3::splat(0.5));
        let mut emitter = Self {
            name: String::new(),
            shape: EmitterShape::Point,
            position: Vec3::ZERO,
            direction: if block.name() == "Point" { Vec3::X } else { Vec3::Z },
            up: None,
            angle: 0.0,
            rate: 10.0,
            velocity: [1.0; 2],
            lifetime: [5.0; 2],
            colour: [Vec4::ONE; 2],
            duration: [0.0; 2],
            repeat_delay: [0.0; 2],
            emits_emitter: None,
        };
        notes.read_properties(block, |keyword, args| {
            let (extent, dimension) = keyword
                .strip_prefix("inner_")
                .map_or((&mut size, keyword), |rest| (&mut inner, rest));
            match ["width", "height", "depth"].iter().position(|&name| name == dimension) {
                Some(axis) => args.number().map(|length| extent[axis] = length),
                None => emitter.set(keyword, args),
            }
        });
        emitter.shape = match block.name() {
            "Point" => EmitterShape::Point,
            "Box" => EmitterShape::Box { size },
            "Cylinder" => EmitterShape::Cylinder { size },
            "Ellipsoid" => EmitterShape::Ellipsoid { size },
            "HollowEllipsoid" => EmitterShape::HollowEllipsoid { size, inner },
            "Ring" => EmitterShape::Ring { size, inner: inner.truncate() },
            _ => return None,
        };
        Some(emitter)
    }

    fn set(&mut self, keyword: &str, args: Args) -> Option<()> {
        // A bare keyword sets both ends of a range.
        let (stem, ends) = match keyword.rsplit_once('_') {
            Some((stem, "min" | "start")) => (stem, 0..1),
            Some((stem, "max" | "end")) => (stem, 1..2),
            _ => (keyword, 0..2),
        };
        match stem {
            "name" => self.name = args.name().unwrap_or_default(),
            "emit_emitter" => self.emits_emitter = args.name(),
            "position" => self.position = args.vec3()?,
            "direction" => self.direction = args.vec3()?.normalize_or_zero(),
            "up" => self.up = args.vec3()?.try_normalize(),
            "angle" => self.angle = args.number()?,
            "emission_rate" => self.rate = args.number()?,
            "velocity" => self.velocity[ends].fill(args.number()?),
            "time_to_live" => self.lifetime[ends].fill(args.number()?),
            "duration" => self.duration[ends].fill(args.number()?),
            "repeat_delay" => self.repeat_delay[ends].fill(args.number()?),
            "colour" | "colour_range" => self.colour[ends].fill(args.colour()?),
            _ => {}
        }
        Some(())
    }
}
