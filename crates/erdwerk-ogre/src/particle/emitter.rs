//! Reads an `emitter` block.

use erdwerk_model::{Emitter, EmitterShape};
use glam::{Vec3, Vec4};

use crate::script::{Args, Node, Notes, Properties};

/// `None` if its type is not one of Ogre's own.
pub(super) fn read(block: &Node, notes: &mut Notes) -> Option<Emitter> {
    let (mut size, mut inner) = (Vec3::splat(100.0), Vec3::splat(0.5));
    let mut emitter = Emitter {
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
        let (extent, dimension) =
            keyword.strip_prefix("inner_").map_or((&mut size, keyword), |rest| (&mut inner, rest));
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

impl Properties for Emitter {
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
