//! Seeded random numbers for what is only seen. Game logic has its own.

use glam::Vec3;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A stream of random numbers.
#[derive(Clone, Debug)]
pub struct Random {
    seed: u64,
    draws: u64,
}

impl Random {
    /// Equal seeds give equal streams.
    pub fn new(seed: u64) -> Self {
        Self { seed, draws: 0 }
    }

    /// A seed for another stream.
    pub fn seed(&mut self) -> u64 {
        self.draws += 1;
        xxh3_64_with_seed(&self.draws.to_le_bytes(), self.seed)
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.seed() >> 40) as f32 / (1 << 24) as f32
    }

    /// From `low` to `high`.
    pub fn between(&mut self, [low, high]: [f32; 2]) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A point of the cube from -1 to 1.
    pub fn in_cube(&mut self) -> Vec3 {
        Vec3::new(self.unit(), self.unit(), self.unit()) * 2.0 - 1.0
    }

    /// A direction at most `angle` radians from +Z, each as likely as any other.
    pub fn in_cone(&mut self, angle: f32) -> Vec3 {
        let z = self.between([angle.min(std::f32::consts::PI).cos(), 1.0]);
        let around = glam::Vec2::from_angle(self.unit() * std::f32::consts::TAU);
        (around * (1.0 - z * z).max(0.0).sqrt()).extend(z)
    }
}
