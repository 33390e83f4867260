//! What happens to particles while they live.

use glam::{Vec3, Vec4};

use crate::script::{Args, Node, Notes};

/// One of Ogre's stock affectors. Rates are per second, and angles in degrees.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
#[non_exhaustive]
pub enum Affector {
    /// Adds `force` to the velocity, or if `average`, meets it half way at each step.
    #[non_exhaustive]
    LinearForce { force: Vec3, average: bool },
    /// Adds `rate` to the colour.
    #[non_exhaustive]
    ColourFader { rate: Vec4 },
    /// Adds `first` to the colour, and `second` once `switch_at` seconds of life are left.
    #[non_exhaustive]
    ColourFader2 { first: Vec4, second: Vec4, switch_at: f32 },
    /// Runs through colours at shares of the lifetime.
    #[non_exhaustive]
    ColourInterpolator { stops: Vec<(f32, Vec4)> },
    /// Runs through the first row of a picture over the lifetime.
    #[non_exhaustive]
    ColourImage { image: String },
    /// Adds `rate` to width and height, which start at a factor from `range`.
    #[non_exhaustive]
    Scaler { rate: f32, range: [f32; 2] },
    /// Turns a particle at a `speed` from a `start` angle.
    #[non_exhaustive]
    Rotator { speed: [f32; 2], start: [f32; 2] },
    /// Bounces particles off a plane; they keep the share `bounce` of their speed.
    #[non_exhaustive]
    DeflectorPlane { point: Vec3, normal: Vec3, bounce: f32 },
    /// Adds up to `randomness` to each axis of the velocity, for the share `scope` of the
    /// particles.
    #[non_exhaustive]
    DirectionRandomiser { randomness: f32, scope: f32, keep_velocity: bool },
    /// Runs through `count` pictures of the sheet in `duration` seconds: at 0 over the lifetime,
    /// below 0 never.
    #[non_exhaustive]
    TextureAnimator { first: u32, count: u32, duration: f32, random_start: bool },
}

/// Ogre's interpolator has this many stops; those not given lie at the end, grey and clear.
const STOPS: usize = 6;
const UNSET_STOP: (f32, Vec4) = (1.0, Vec4::new(0.5, 0.5, 0.5, 0.0));

impl Affector {
    /// `None` if its type is not one of Ogre's own.
    pub(super) fn read(block: &Node, notes: &mut Notes) -> Option<Self> {
        let mut affector = match block.name() {
            "LinearForce" => {
                Self::LinearForce { force: Vec3::new(0.0, -100.0, 0.0), average: false }
            }
            "ColourFader" => Self::ColourFader { rate: Vec4::ZERO },
            "ColourFader2" => {
                Self::ColourFader2 { first: Vec4::ZERO, second: Vec4::ZERO, switch_at: 1.0 }
            }
            "ColourInterpolator" => Self::ColourInterpolator { stops: vec![UNSET_STOP; STOPS] },
            "ColourImage" => Self::ColourImage { image: String::new() },
            "Scaler" => Self::Scaler { rate: 0.0, range: [1.0; 2] },
            "Rotator" => Self::Rotator { speed: [0.0; 2], start: [0.0; 2] },
            "DeflectorPlane" => {
                Self::DeflectorPlane { point: Vec3::ZERO, normal: Vec3::Y, bounce: 1.0 }
            }
            "DirectionRandomiser" => {
                Self::DirectionRandomiser { randomness: 1.0, scope: 1.0, keep_velocity: false }
            }
            "TextureAnimator" => {
                Self::TextureAnimator { first: 0, count: 0, duration: 0.0, random_start: false }
            }
            _ => return None,
        };
        notes.read_properties(block, |keyword, args| affector.set(keyword, args));
        Some(affector)
    }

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
