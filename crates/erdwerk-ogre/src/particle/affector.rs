//! Reads an `affector` block.

use erdwerk_model::Affector;
use glam::{Vec3, Vec4};

use crate::script::{Args, Node, Notes, Properties};

/// Ogre's interpolator has this many stops; those not given lie at the end, grey and clear.
const STOPS: usize = 6;
pub(super) const UNSET_STOP: (f32, Vec4) = (1.0, Vec4::new(0.5, 0.5, 0.5, 0.0));

/// `None` if its type is not one of Ogre's own.
pub(super) fn read(block: &Node, notes: &mut Notes) -> Option<Affector> {
    let mut affector = match block.name() {
        "LinearForce" => {
            Affector::LinearForce { force: Vec3::new(0.0, -100.0, 0.0), average: false }
        }
        "ColourFader" => Affector::ColourFader { rate: Vec4::ZERO },
        "ColourFader2" => {
            Affector::ColourFader2 { first: Vec4::ZERO, second: Vec4::ZERO, switch_at: 1.0 }
        }
        "ColourInterpolator" => Affector::ColourInterpolator { stops: vec![UNSET_STOP; STOPS] },
        "ColourImage" => Affector::ColourImage { image: String::new() },
        "Scaler" => Affector::Scaler { rate: 0.0, range: [1.0; 2] },
        "Rotator" => Affector::Rotator { speed: [0.0; 2], start: [0.0; 2] },
        "DeflectorPlane" => {
            Affector::DeflectorPlane { point: Vec3::ZERO, normal: Vec3::Y, bounce: 1.0 }
        }
        "DirectionRandomiser" => {
            Affector::DirectionRandomiser { randomness: 1.0, scope: 1.0, keep_velocity: false }
        }
        "TextureAnimator" => {
            Affector::TextureAnimator { first: 0, count: 0, duration: 0.0, random_start: false }
        }
        _ => return None,
    };
    notes.read_properties(block, |keyword, args| affector.set(keyword, args));
    Some(affector)
}

impl Properties for Affector {
    fn set(&mut self, keyword: &str, args: Args) -> Option<()> {
        // Several keywords end in the number of a stage: `red2`, `time0`.
        let stem = keyword.trim_end_matches(|character: char| character.is_ascii_digit());
        let stage = keyword[stem.len()..].parse::<usize>().ok();
        let channel = ["red", "green", "blue", "alpha"].iter().position(|&name| name == stem);
        match (self, stem) {
            (Self::LinearForce { force, .. }, "force_vector") => *force = args.vec3()?,
            (Self::LinearForce { average, .. }, "force_application") => {
                *average = args.choice(&[("add", false), ("average", true)])?
            }
            (Self::ColourFader { rate }, _) if let Some(channel) = channel => {
                rate[channel] = args.number()?
            }
            (Self::ColourFader2 { switch_at, .. }, "state_change") => *switch_at = args.number()?,
            (Self::ColourFader2 { first, second, .. }, _) if let Some(channel) = channel => {
                (if stage == Some(2) { second } else { first })[channel] = args.number()?;
            }
            (Self::ColourInterpolator { stops }, "time") => {
                stops.get_mut(stage?)?.0 = args.number()?
            }
            (Self::ColourInterpolator { stops }, "colour") => {
                stops.get_mut(stage?)?.1 = args.colour()?
            }
            (Self::ColourImage { image }, "image") => *image = args.name()?,
            (Self::Scaler { rate, .. }, "rate") => *rate = args.number()?,
            (Self::Scaler { range, .. }, "scale_range") => *range = args.numbers()?,
            (Self::Rotator { speed, .. }, "rotation_speed_range_start") => {
                speed[0] = args.number()?
            }
            (Self::Rotator { speed, .. }, "rotation_speed_range_end") => {
                speed[1] = args.number()?
            }
            (Self::Rotator { start, .. }, "rotation_range_start") => start[0] = args.number()?,
            (Self::Rotator { start, .. }, "rotation_range_end") => start[1] = args.number()?,
            (Self::DeflectorPlane { point, .. }, "plane_point") => *point = args.vec3()?,
            (Self::DeflectorPlane { normal, .. }, "plane_normal") => *normal = args.vec3()?,
            (Self::DeflectorPlane { bounce, .. }, "bounce") => *bounce = args.number()?,
            (Self::DirectionRandomiser { randomness, .. }, "randomness") => {
                *randomness = args.number()?
            }
            (Self::DirectionRandomiser { scope, .. }, "scope") => *scope = args.number()?,
            (Self::DirectionRandomiser { keep_velocity, .. }, "keep_velocity") => {
                *keep_velocity = args.flag()?
            }
            (Self::TextureAnimator { first, .. }, "texcoord_start") => *first = args.whole()?,
            (Self::TextureAnimator { count, .. }, "texcoord_count") => *count = args.whole()?,
            (Self::TextureAnimator { duration, .. }, "duration") => *duration = args.number()?,
            (Self::TextureAnimator { random_start, .. }, "random_offset") => {
                *random_start = args.flag()?
            }
            _ => {}
        }
        Some(())
    }
}
