//! Shells, rockets, tracers, beams and fires, which no object describes.

use crate::Stage;
use crate::assets::built_in;
use crate::particles::Particles;
use crate::stage::{Facing, Sprite, Sprites};
use erdwerk_model::Billboard;
use erdwerk_play::{Flight, World};
use erdwerk_random::Rng;
use glam::{Vec2, Vec3, Vec4};

/// A bullet arrives at once, but must last long enough to be seen in a film.
const TRACER_SECONDS: f32 = 0.12;
const WHITE_HOT: Vec4 = Vec4::new(1.0, 0.98, 0.85, 1.0);
const FIRE: Vec4 = Vec4::new(1.0, 0.62, 0.12, 0.9);
const REPAIR: Vec4 = Vec4::new(0.25, 0.95, 0.45, 0.8);
const IRON: Vec4 = Vec4::new(0.12, 0.11, 0.10, 1.0);
/// A beam shows only the middle one of this many rows of the dot, so it does not taper.
const BEAM_ROWS: u32 = 15;

/// A glowing line.
#[derive(Clone, Debug)]
struct Streak {
    ends: [Vec3; 2],
    width: f32,
    colour: Vec4,
}

#[derive(Clone, Debug)]
pub(super) struct Gunfire {
    random: Rng,
    /// With their ages.
    tracers: Vec<(Streak, f32)>,
    beams: Vec<Streak>,
    projectiles: Vec<Sprite>,
    smoke: Particles,
    flames: Particles,
}

impl Gunfire {
    pub(crate) fn new() -> Self {
        let [smoke, flames] = ["Trail", "Flame"].map(|name| {
            let mut particles = Particles::new(built_in::effect(name), 0);
            particles.stop();
            particles
        });
        let (tracers, beams, projectiles) = Default::default();
        Self { random: Rng::new(0), tracers, beams, projectiles, smoke, flames }
    }

    pub(crate) fn advance(&mut self, world: &World, seconds: f32) {
        self.tracers.retain_mut(|(_, age)| {
            *age += seconds;
            *age < TRACER_SECONDS
        });
        self.beams.clear();
        for trace in world.traces() {
            let ends = [trace.from.as_vec3(), trace.to.as_vec3()];
            if trace.flight == Flight::Beam {
                let colour = if trace.repairs {
                    REPAIR
                } else {
                    erdwerk_present::team_colour(trace.team).extend(0.85)
                };
                self.beams.push(Streak { ends, width: self.random.between([0.3, 0.42]), colour });
            } else if seconds > 0.0 {
                let colour = if trace.repairs { REPAIR } else { FIRE };
                self.tracers.push((Streak { ends, width: 0.16, colour }, 0.0));
            }
        }
        self.projectiles.clear();
        for shot in world.projectiles() {
            let (position, velocity) = (shot.position.as_vec3(), shot.velocity.as_vec3());
            let behind = |metres: f32| position - velocity.normalize_or_zero() * metres;
            self.projectiles.extend([
                stretched([behind(1.7), position], 0.5, FIRE),
                stretched([behind(0.9), position], 0.28, WHITE_HOT),
                stretched([behind(0.3), behind(-0.4)], 0.32, IRON),
            ]);
            if shot.flight == Flight::Rocket {
                for share in [0.0, 0.5] {
                    self.smoke.spray(behind(0.8) - velocity * seconds * share, seconds);
                }
            }
        }
        for unit in world.units().filter(|unit| unit.is_burning()) {
            let middle = unit.transform().point(unit.blueprint().geometry.shape.centre());
            self.flames.spray(middle.as_vec3(), seconds);
        }
        self.smoke.advance(seconds);
        self.flames.advance(seconds);
    }

    pub(crate) fn show(&self, stage: &mut Stage) {
        self.smoke.show(stage);
        self.flames.show(stage);
        let tracers = self.tracers.iter().map(|(streak, age)| (streak, 1.0 - age / TRACER_SECONDS));
        let streaks = tracers.chain(self.beams.iter().map(|beam| (beam, 1.0)));
        let streaks = streaks.flat_map(|(streak, strength)| {
            [(1.0, streak.colour), (0.35, WHITE_HOT)].map(|(share, colour)| Sprite {
                frame: BEAM_ROWS / 2,
                ..stretched(streak.ends, streak.width * share, colour.with_w(colour.w * strength))
            })
        });
        for (rows, sprites) in [(BEAM_ROWS, streaks.collect()), (1, self.projectiles.clone())] {
            if !sprites.is_empty() {
                let facing = Facing { sheet: [1, rows], ..Facing::new(Billboard::OrientedSelf) };
                stage.sprites.push(Sprites { material: built_in::puff(), facing, sprites });
            }
        }
    }
}

fn stretched([from, to]: [Vec3; 2], width: f32, colour: Vec4) -> Sprite {
    let (position, size) = (from.midpoint(to), Vec2::new(width, from.distance(to)));
    Sprite { position, direction: to - from, size, rotation: 0.0, colour, frame: 0 }
}
