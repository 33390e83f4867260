//! The numbers of a particle system that can be tuned, and the lines of its script that hold them.

use erdwerk_model::{Affector, Emitter, EmitterShape, ParticleSystem};
use glam::Vec4;

use super::affector::UNSET_STOP;

/// One to four numbers of a particle system that belong together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleSetting {
    /// A heading for it and its neighbours, such as `Emitter 2`.
    pub group: String,
    /// What it is called there.
    pub label: String,
    /// What it does.
    pub help: &'static str,
    /// May be empty.
    pub unit: &'static str,
    /// The least and the greatest number that makes sense.
    pub range: [f32; 2],
    /// One number; a pair; a vector; or red, green, blue and alpha.
    pub numbers: Vec<f32>,
    /// A keyword for each number, or one for all.
    pub(super) keywords: Vec<String>,
    /// The block that holds them, unless that is the system's own.
    pub(super) block: Option<Block>,
}

/// The emitter or affector with this number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Block {
    Emitter(usize),
    Affector(usize),
}

const ANY: [f32; 2] = [-1e6, 1e6];
const POSITIVE: [f32; 2] = [0.0, 1e6];
const SHARE: [f32; 2] = [0.0, 1.0];

/// Label, keywords, numbers, unit, range and help.
type Row<'a> = (&'a str, &'a str, &'a [f32], &'static str, [f32; 2], &'static str);

/// The settings of one block.
struct Group<'a> {
    all: &'a mut Vec<ParticleSetting>,
    title: String,
    block: Option<Block>,
}

impl Group<'_> {
    fn add(&mut self, (label, keywords, numbers, unit, range, help): Row) {
        self.all.push(ParticleSetting {
            group: self.title.clone(),
            label: label.into(),
            keywords: keywords.split(' ').map(String::from).collect(),
            numbers: numbers.into(),
            block: self.block,
            help,
            unit,
            range,
        });
    }

    fn colour(&mut self, label: &str, keyword: &str, colour: Vec4, help: &'static str) {
        self.add((label, keyword, &colour.to_array(), "", SHARE, help));
    }

    #[rustfmt::skip]
    fn emitter(&mut self, emitter: &Emitter, shows_colour: bool) {
        let Emitter { rate, lifetime, velocity, direction, angle, position, duration, repeat_delay, .. } = emitter;
        self.add(("Rate", "emission_rate", &[*rate], "/s", POSITIVE, "How many particles appear in a second."));
        self.add(("Lifetime", "time_to_live_min time_to_live_max", lifetime, "s", POSITIVE, "The shortest and the longest."));
        self.add(("Speed", "velocity_min velocity_max", velocity, "m/s", ANY, "The least and the greatest at the start."));
        self.add(("Spread", "angle", &[*angle], "°", [0.0, 180.0], "How far a particle may stray from the direction."));
        self.add(("Direction", "direction", &direction.to_array(), "", [-1.0, 1.0], "Y is up, and -Z is forward."));
        self.add(("Offset", "position", &position.to_array(), "m", ANY, "Where particles start, seen from the node."));
        if let EmitterShape::Box { size } | EmitterShape::Cylinder { size } | EmitterShape::Ellipsoid { size }
        | EmitterShape::HollowEllipsoid { size, .. } | EmitterShape::Ring { size, .. } = emitter.shape {
            self.add(("Source", "width height depth", &size.to_array(), "m", POSITIVE, "The space in which they start. Z lies along the direction."));
        }
        self.add(("Burst", "duration", &duration[1..], "s", POSITIVE, "How long it emits. At 0 it never stops."));
        if duration[1] != 0.0 {
            self.add(("Pause", "repeat_delay", &repeat_delay[1..], "s", POSITIVE, "The time between bursts. At 0 there is only one."));
        }
        if shows_colour {
            self.colour("Colour", "colour_range_start", emitter.colour[0], "Each particle gets a colour between the two.");
            self.colour("Other colour", "colour_range_end", emitter.colour[1], "Each particle gets a colour between the two.");
        }
    }

    #[rustfmt::skip]
    fn affector(&mut self, affector: &Affector) {
        match affector {
            Affector::LinearForce { force, .. } => {
                self.add(("Force", "force_vector", &force.to_array(), "", ANY, "Gravity, lift or wind, in m/s²."));
            }
            Affector::Scaler { rate, .. } => {
                self.add(("Growth", "rate", &[*rate], "m/s", ANY, "Below 0, particles shrink."));
            }
            Affector::Rotator { speed, .. } => {
                let keywords = "rotation_speed_range_start rotation_speed_range_end";
                self.add(("Spin", keywords, speed, "°/s", ANY, "The slowest and the fastest."));
            }
            Affector::DirectionRandomiser { randomness, .. } => {
                self.add(("Turbulence", "randomness", &[*randomness], "", POSITIVE, "How much particles stagger."));
            }
            Affector::ColourFader { rate } => {
                self.add(("Fading", "alpha", &[rate.w], "/s", ANY, "What is added to the opacity in a second."));
            }
            Affector::ColourInterpolator { stops } => {
                for (number, &(time, colour)) in stops.iter().enumerate().filter(|(_, stop)| **stop != UNSET_STOP) {
                    let label = format!("Colour at {:.0} %", time * 100.0);
                    self.colour(&label, &format!("colour{number}"), colour, "At this share of a particle's life.");
                }
            }
            _ => {}
        }
    }
}

impl ParticleSetting {
    /// All that can be tuned in `system`. Those of one group follow each other.
    pub fn all(system: &ParticleSystem) -> Vec<Self> {
        let mut all = Vec::new();
        let mut own = Group { all: &mut all, title: "Particles".into(), block: None };
        let (size, keywords) = (system.size.to_array(), "particle_width particle_height");
        own.add(("Size", keywords, &size, "m", POSITIVE, "A new particle's width and height."));
        let help = "The most that live at once. It grows with the rate and the lifetime.";
        own.add(("Quota", "quota", &[system.quota as f32], "", POSITIVE, help));
        for (number, affector) in system.affectors.iter().enumerate() {
            Group {
                all: &mut all,
                title: "Particles".into(),
                block: Some(Block::Affector(number)),
            }
            .affector(affector);
        }
        let is_recoloured = (system.affectors.iter()).any(|it| {
            matches!(it, Affector::ColourInterpolator { .. } | Affector::ColourImage { .. })
        });
        for (number, emitter) in system.emitters.iter().enumerate() {
            let title =
                if number == 0 { "Emitter".into() } else { format!("Emitter {}", number + 1) };
            Group { all: &mut all, title, block: Some(Block::Emitter(number)) }
                .emitter(emitter, !is_recoloured);
        }
        all
    }
}
