//! Shells, rockets, tracers, beams and fires, which no object describes.

use erdwerk_play::{Flight, World};
use erdwerk_random::Rng;
use glam::{Vec3, Vec4};

use crate::team_colour;

/// The built-in material that streaks are drawn with: a soft dot.
pub const STREAK_MATERIAL: &str = "Puff";

/// A bullet arrives at once, but must last long enough to be seen in a film.
const TRACER_SECONDS: f32 = 0.12;
const WHITE_HOT: Vec4 = Vec4::new(1.0, 0.98, 0.85, 1.0);
const FIRE: Vec4 = Vec4::new(1.0, 0.62, 0.12, 0.9);
const REPAIR: Vec4 = Vec4::new(0.25, 0.95, 0.45, 0.8);
const IRON: Vec4 = Vec4::new(0.12, 0.11, 0.10, 1.0);

/// A glowing line that faces the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Streak {
    /// In the world.
    pub ends: [Vec3; 2],
    /// In metres.
    pub width: f32,
    /// Multiplies [`STREAK_MATERIAL`].
    pub colour: Vec4,
    /// Whether it shows all of the material's dot, or only the middle row.
    pub tapers: bool,
}

/// A place at which a built-in particle system emits during one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spray {
    /// [`Spray::TRAIL`] or [`Spray::FLAME`].
    pub system: &'static str,
    /// In the world.
    pub position: Vec3,
}

impl Spray {
    /// The smoke behind a rocket.
    pub const TRAIL: &str = "Trail";
    /// The fire on a burning unit.
    pub const FLAME: &str = "Flame";
}

#[derive(Clone, Debug)]
pub(crate) struct Gunfire {
    random: Rng,
    /// With their ages.
    tracers: Vec<(Streak, f32)>,
    beams: Vec<Streak>,
    projectiles: Vec<Streak>,
    pub sprays: Vec<Spray>,
}

impl Default for Gunfire {
    fn default() -> Self {
        let (tracers, beams, projectiles, sprays) = Default::default();
        Self { random: Rng::new(0), tracers, beams, projectiles, sprays }
    }
}

impl Gunfire {
    pub(crate) fn advance(&mut self, world: &World, seconds: f32) {
        self.follow_traces(world, seconds);
        self.projectiles.clear();
        self.sprays.clear();
        for shot in world.projectiles() {
            let (position, velocity) = (shot.position.as_vec3(), shot.velocity.as_vec3());
            let behind = |metres: f32| position - velocity.normalize_or_zero() * metres;
            let layers =
                [(1.7, 0.0, 0.5, FIRE), (0.9, 0.0, 0.28, WHITE_HOT), (0.3, -0.4, 0.32, IRON)];
            self.projectiles.extend(layers.map(|(tail, tip, width, colour)| Streak {
                ends: [behind(tail), behind(tip)],
                width,
                colour,
                tapers: true,
            }));
            if shot.flight == Flight::Rocket {
                self.sprays.extend([0.0, 0.5].map(|share| Spray {
                    system: Spray::TRAIL,
                    position: behind(0.8) - velocity * seconds * share,
                }));
            }
        }
        for unit in world.units().filter(|unit| unit.is_burning()) {
            let middle = unit.transform().point(unit.blueprint().geometry.shape.centre());
            self.sprays.push(Spray { system: Spray::FLAME, position: middle.as_vec3() });
        }
    }

    fn follow_traces(&mut self, world: &World, seconds: f32) {
        self.tracers.retain_mut(|(_, age)| {
            *age += seconds;
            *age < TRACER_SECONDS
        });
        self.beams.clear();
        for trace in world.traces() {
            let streak = |width, harmful| Streak {
                ends: [trace.from.as_vec3(), trace.to.as_vec3()],
                width,
                colour: if trace.repairs { REPAIR } else { harmful },
                tapers: false,
            };
            if trace.flight == Flight::Beam {
                let width = self.random.between([0.3, 0.42]);
                self.beams.push(streak(width, team_colour(trace.team).extend(0.85)));
            } else if seconds > 0.0 {
                self.tracers.push((streak(0.16, FIRE), 0.0));
            }
        }
    }

    /// From back to front. Tracers and beams have a white core.
    pub(crate) fn streaks(&self) -> impl Iterator<Item = Streak> {
        let tracers = self.tracers.iter().map(|(streak, age)| (streak, 1.0 - age / TRACER_SECONDS));
        let lines = tracers.chain(self.beams.iter().map(|beam| (beam, 1.0)));
        let lines = lines.flat_map(|(streak, strength)| {
            [(1.0, streak.colour), (0.35, WHITE_HOT)].map(|(share, colour)| Streak {
                width: streak.width * share,
                colour: colour.with_w(colour.w * strength),
                ..*streak
            })
        });
        lines.chain(self.projectiles.iter().copied())
    }
}
