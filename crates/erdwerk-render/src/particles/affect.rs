//! What affectors do to a particle at its birth and in each step.

use super::emit::in_cube;
use super::{Particle, ParticleEffect};
use erdwerk_model::{Affector, TextureData};
use erdwerk_random::Rng;
use glam::{Vec2, Vec3, Vec4};

/// Ogre halves the gap to an averaged force once a frame. This is the frame rate assumed.
const AVERAGING_RATE: f32 = 60.0;

/// Colours at rising shares of a lifetime.
#[derive(Clone, Debug, Default)]
pub(super) struct Ramp(Vec<(f32, Vec4)>);

impl Ramp {
    pub(crate) fn from_stops(stops: &[(f32, Vec4)]) -> Self {
        let mut stops = stops.to_vec();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(stops)
    }

    /// The top row, from left to right.
    pub(crate) fn from_image(image: &TextureData) -> Self {
        let texels = image.texels().as_chunks::<4>().0;
        let last = image.width().max(2) as f32 - 1.0;
        let stop = |(x, texel): (u32, &[u8; 4])| {
            (x as f32 / last, Vec4::from(texel.map(f32::from)) / 255.0)
        };
        Self((0..image.width()).zip(texels).map(stop).collect())
    }

    fn at(&self, share: f32) -> Option<Vec4> {
        let (before, after) = self.0.split_at(self.0.partition_point(|stop| stop.0 < share));
        match (before.last(), after.first()) {
            (Some(from), Some(to)) => Some(from.1.lerp(to.1, (share - from.0) / (to.0 - from.0))),
            (from, to) => from.or(to).map(|stop| stop.1),
        }
    }
}

pub(super) fn prepare(particle: &mut Particle, effect: &ParticleEffect, random: &mut Rng) {
    for (affector, ramp) in effect.system.affectors.iter().zip(effect.ramps.iter()) {
        particle.colour = ramp.at(0.0).unwrap_or(particle.colour);
        match *affector {
            Affector::Scaler { range, .. } => particle.size *= random.between(range),
            Affector::Rotator { speed, start, .. } => {
                particle.rotation = random.between(start).to_radians();
                particle.spin = random.between(speed).to_radians();
            }
            Affector::TextureAnimator { first, count, random_start, .. } => {
                particle.first_frame =
                    if random_start { (random.unit() * count as f32) as u32 } else { 0 };
                particle.frame = first.saturating_add(particle.first_frame);
            }
            _ => {}
        }
    }
}

/// Ages, affects and moves a particle. Returns whether it is still alive.
pub(super) fn live(
    particle: &mut Particle,
    effect: &ParticleEffect,
    seconds: f32,
    random: &mut Rng,
) -> bool {
    particle.age += seconds;
    for (affector, ramp) in effect.system.affectors.iter().zip(effect.ramps.iter()) {
        apply(affector, ramp, particle, seconds, random);
    }
    particle.position += particle.velocity * seconds;
    particle.age < particle.lifetime
}

fn apply(
    affector: &Affector,
    ramp: &Ramp,
    particle: &mut Particle,
    seconds: f32,
    random: &mut Rng,
) {
    let faded = |rate: Vec4| (particle.colour + rate * seconds).clamp(Vec4::ZERO, Vec4::ONE);
    match *affector {
        Affector::LinearForce { force, average: false, .. } => particle.velocity += force * seconds,
        Affector::LinearForce { force, average: true, .. } => {
            particle.velocity =
                force.lerp(particle.velocity, 0.5f32.powf(seconds * AVERAGING_RATE));
        }
        Affector::ColourFader { rate, .. } => particle.colour = faded(rate),
        Affector::ColourFader2 { first, second, switch_at, .. } => {
            let is_early = particle.lifetime - particle.age > switch_at;
            particle.colour = faded(if is_early { first } else { second });
        }
        Affector::ColourInterpolator { .. } | Affector::ColourImage { .. } => {
            particle.colour = ramp.at(particle.age / particle.lifetime).unwrap_or(particle.colour);
        }
        Affector::Scaler { rate, .. } => {
            particle.size = (particle.size + rate * seconds).max(Vec2::ZERO);
        }
        Affector::Rotator { .. } => particle.rotation += particle.spin * seconds,
        Affector::DeflectorPlane { point, normal, bounce, .. } => {
            deflect(particle, point, normal.normalize_or(Vec3::Y), bounce, seconds);
        }
        Affector::DirectionRandomiser { randomness, scope, keep_velocity, .. } => {
            let speed = particle.velocity.length();
            if speed > 0.0 && random.unit() < scope {
                particle.velocity += in_cube(random) * randomness * seconds;
                if keep_velocity {
                    particle.velocity = particle.velocity.normalize_or_zero() * speed;
                }
            }
        }
        // A negative duration keeps the first picture; 0 spreads the pictures over the life.
        Affector::TextureAnimator { duration, .. } if duration < 0.0 => {}
        Affector::TextureAnimator { first, count, duration, .. } => {
            let period = if duration > 0.0 { duration } else { particle.lifetime };
            let shown = (particle.age / period * count as f32) as u32;
            particle.frame =
                first.saturating_add(particle.first_frame.wrapping_add(shown) % count.max(1));
        }
    }
}

/// Bounces a particle that would cross the plane from its front in this step.
fn deflect(particle: &mut Particle, point: Vec3, normal: Vec3, bounce: f32, seconds: f32) {
    let height = (particle.position - point).dot(normal);
    if height > 0.0 && height + particle.velocity.dot(normal) * seconds <= 0.0 {
        particle.velocity = particle.velocity.reflect(normal) * bounce;
    }
}
