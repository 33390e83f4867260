//! Plays Ogre's particle systems, on the CPU.

mod affect;
mod emit;
#[cfg(test)]
mod tests;

use crate::codes::TOO_MANY_PARTICLES;
use crate::stage::{Facing, Sprite, Sprites};
use crate::{LoadedMaterial, Stage};
use affect::Ramp;
use emit::EmitterClock;
use erdwerk_model::{Affector, Emitter, ParticleSystem, TextureData};
use erdwerk_random::Rng;
use erdwerk_source::Diagnostic;
use glam::{Affine3A, Vec2, Vec3, Vec4};
use std::sync::Arc;

/// Bounds the work that one script can ask for.
const MAX_QUOTA: usize = 20_000;
const MAX_EMITTED_EMITTERS: usize = 256;

/// Fails if a system could have more alive at once than is played. Many scripts state a quota that
/// their emitters never come near.
pub(crate) fn check_quotas(system: &ParticleSystem) -> Result<(), Diagnostic> {
    let emits_emitters = system.emitters.iter().any(|emitter| emitter.emits_emitter.is_some());
    let emitters = if emits_emitters { system.emitter_quota } else { 0 };
    // A burst of negative duration emits a second's worth at once, however often it repeats.
    let alive = |emitter: &Emitter| match emitter.duration.iter().any(|&seconds| seconds < 0.0) {
        true if emitter.repeat_delay != [0.0; 2] => f32::INFINITY,
        true => emitter.rate,
        false => emitter.rate * emitter.lifetime[0].max(emitter.lifetime[1]),
    };
    let alive =
        system.emitters.iter().map(|it| alive(it).max(0.0)).sum::<f32>() * (emitters as f32 + 1.0);
    let excess = if emitters > MAX_EMITTED_EMITTERS {
        format!("{MAX_EMITTED_EMITTERS} emitted emitters")
    } else if system.quota.min(alive as usize) > MAX_QUOTA {
        format!("{MAX_QUOTA} particles")
    } else {
        return Ok(());
    };
    let message = format!("particle system {:?} can pass the limit of {excess}", system.name);
    Err(Diagnostic::new(&TOO_MANY_PARTICLES, &system.file, message).remedy("lower its quota"))
}

/// A particle system that is ready to play. Cheap to clone.
#[derive(Clone, Debug)]
pub struct ParticleEffect {
    system: Arc<ParticleSystem>,
    material: LoadedMaterial,
    /// For each affector, the colours over a particle's life, if it sets them.
    ramps: Arc<[Ramp]>,
}

impl ParticleEffect {
    pub(crate) fn new(
        system: Arc<ParticleSystem>,
        material: LoadedMaterial,
        texture: impl Fn(&str) -> Option<Arc<TextureData>>,
    ) -> Self {
        let ramps = system.affectors.iter().map(|affector| match affector {
            Affector::ColourInterpolator { stops, .. } => Ramp::from_stops(stops),
            Affector::ColourImage { image, .. } => {
                texture(image).map_or_else(Ramp::default, |image| Ramp::from_image(&image))
            }
            _ => Ramp::default(),
        });
        Self { ramps: ramps.collect(), system, material }
    }

    /// Seconds in which a burst plays out, or a stream builds up and runs for a while.
    pub(crate) fn showing_time(&self) -> f32 {
        let needed = self.system.emitters.iter().map(|emitter| match emitter.duration[1] {
            0.0 => (2.0 * emitter.lifetime[1]).max(2.0),
            duration => duration.max(0.0) + emitter.lifetime[1],
        });
        needed.fold(0.0, f32::max).min(10.0)
    }

    /// The emitter that `emitter` emits in place of particles.
    fn emitted_by(&self, emitter: &Emitter) -> Option<usize> {
        let name = emitter.emits_emitter.as_ref()?;
        self.system.emitters.iter().position(|other| other.name == *name)
    }
}

#[derive(Clone, Debug)]
struct Particle {
    position: Vec3,
    velocity: Vec3,
    size: Vec2,
    colour: Vec4,
    /// Radians, and radians a second.
    rotation: f32,
    spin: f32,
    age: f32,
    lifetime: f32,
    first_frame: u32,
    frame: u32,
}

/// An [`ParticleEffect`] as it plays.
#[derive(Clone, Debug)]
pub(crate) struct Particles {
    effect: ParticleEffect,
    random: Rng,
    place: Affine3A,
    clocks: Vec<EmitterClock>,
    /// Emitters that fly as particles do, unseen.
    emitted: Vec<(Particle, EmitterClock)>,
    particles: Vec<Particle>,
}

impl Particles {
    pub(crate) fn new(effect: ParticleEffect, seed: u64) -> Self {
        let mut random = Rng::new(seed);
        let emitters = &effect.system.emitters;
        let is_emitted = |number| emitters.iter().any(|it| effect.emitted_by(it) == Some(number));
        let clocks = (0..emitters.len())
            .filter(|&number| !is_emitted(number))
            .map(|number| EmitterClock::new(number, &emitters[number], &mut random))
            .collect();
        let (emitted, particles) = Default::default();
        Self { effect, random, place: Affine3A::IDENTITY, clocks, emitted, particles }
    }

    /// Emits no more. What is in the air lives out its life.
    pub(crate) fn stop(&mut self) {
        self.clocks.clear();
    }

    pub(crate) fn is_over(&self) -> bool {
        self.clocks.is_empty() && self.emitted.is_empty() && self.particles.is_empty()
    }

    /// Moves the emitters to `place`, for the next step.
    pub(crate) fn move_to(&mut self, place: Affine3A) {
        self.place = place;
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        let Self { effect, random, particles, emitted, .. } = self;
        particles.retain_mut(|particle| affect::live(particle, effect, seconds, random));
        emitted.retain_mut(|(carrier, _)| affect::live(carrier, effect, seconds, random));

        let emitters = &effect.system.emitters;
        let into_world = if effect.system.local_space { Affine3A::IDENTITY } else { self.place };
        let fixed = self.clocks.iter_mut().map(|clock| (emitters[clock.emitter].position, clock));
        let fixed = fixed.map(|(position, clock)| (into_world.transform_point3(position), clock));
        let flying = emitted.iter_mut().map(|(carrier, clock)| (carrier.position, clock));
        let orders: Vec<_> = fixed
            .chain(flying)
            .map(|(origin, clock)| {
                (clock.emitter, origin, clock.advance(&emitters[clock.emitter], seconds, random))
            })
            .collect();
        for (emitter, origin, count) in orders {
            self.emit(
                emitter,
                Affine3A { translation: origin.into(), ..into_world },
                count,
                seconds,
            );
        }
    }

    /// Emits a step's worth at `position`, so that one system can serve many sources.
    pub(crate) fn spray(&mut self, position: Vec3, seconds: f32) {
        for emitter in 0..self.effect.system.emitters.len() {
            let due = self.effect.system.emitters[emitter].rate * seconds + self.random.unit();
            self.emit(emitter, Affine3A::from_translation(position), due as usize, seconds);
        }
    }

    fn emit(&mut self, emitter: usize, place: Affine3A, count: usize, seconds: f32) {
        let Self { effect, random, .. } = self;
        let (system, emitter) = (&effect.system, &effect.system.emitters[emitter]);
        let emitted = effect.emitted_by(emitter);
        let room = match emitted {
            Some(_) => system.emitter_quota - self.emitted.len(),
            None => system.quota.min(MAX_QUOTA) - self.particles.len(),
        };
        for _ in 0..count.min(room) {
            let mut particle = emit::particle(emitter, system.size, place, random);
            affect::prepare(&mut particle, effect, random);
            // Born at any moment of the step, so that a stream has no gaps.
            particle.position += particle.velocity * seconds * random.unit();
            match emitted {
                Some(number) => {
                    let clock = EmitterClock::new(number, &system.emitters[number], random);
                    self.emitted.push((particle, clock));
                }
                None => self.particles.push(particle),
            }
        }
    }

    pub(crate) fn show(&self, stage: &mut Stage) {
        if self.particles.is_empty() {
            return;
        }
        let system = &self.effect.system;
        let place = if system.local_space { self.place } else { Affine3A::IDENTITY };
        let scale = place.matrix3.determinant().abs().cbrt();
        let turned = |direction| place.transform_vector3(direction).normalize_or(Vec3::Y);
        let sprites = self.particles.iter().map(|particle| Sprite {
            position: place.transform_point3(particle.position),
            direction: place.transform_vector3(particle.velocity),
            size: particle.size * scale,
            rotation: particle.rotation,
            colour: particle.colour,
            frame: particle.frame,
        });
        stage.sprites.push(Sprites {
            material: self.effect.material.clone(),
            facing: Facing {
                billboard: system.billboard,
                common_direction: turned(system.common_direction),
                common_up: turned(system.common_up),
                origin: system.origin,
                turns_quad: system.rotates_vertices,
                sheet: system.texture_sheet,
            },
            sprites: sprites.collect(),
        });
    }
}
