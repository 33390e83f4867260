//! Seeded random numbers that are the same on every machine: SplitMix64.
//!
//! A generator costs next to nothing to make. So instead of sharing one stream, each pixel or
//! particle can have its own, and the order in which they draw changes nothing.
//!
//! ```
//! use erdwerk_random::Rng;
//!
//! let (seed, frame, pixel) = (1, 250, 7);
//! let roll = Rng::keyed(seed, frame, pixel).below(6);
//! assert!((0..6).contains(&roll));
//! assert_eq!(Rng::keyed(seed, frame, pixel).below(6), roll);
//!
//! // The generator's published first number for the seed 0.
//! assert_eq!(Rng::new(0).next_u64(), 0xE220_A839_7B1D_CDAF);
//! ```

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Scrambles a number, so that neighbours have nothing in common.
#[inline]
pub fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// A random number generator. Stored hashes depend on its numbers, so they never change.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The stream of a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The stream of one thing, named by `key`, in one frame.
    #[inline]
    pub fn keyed(seed: u64, frame: u64, key: u64) -> Self {
        Self(mix(seed.wrapping_mul(GOLDEN_RATIO).wrapping_add(frame)) ^ key)
    }

    /// 64 random bits, which can also seed another stream.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        mix(self.0)
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }

    /// From 0 to `limit - 1`; 0 if the limit is not positive.
    #[inline]
    pub fn below(&mut self, limit: i32) -> i32 {
        ((u64::from(self.next_u32()) * limit.max(0) as u64) >> 32) as i32
    }

    /// From `-reach` to `reach`, which must be below 2^30.
    #[inline]
    pub fn around_zero(&mut self, reach: i32) -> i32 {
        self.below(2 * reach + 1) - reach
    }

    /// True one time in `count`, and always if that is 1 or less.
    #[inline]
    pub fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// From `low` up to `high`.
    #[inline]
    pub fn between(&mut self, [low, high]: [f32; 2]) -> f32 {
        low + (high - low) * self.unit()
    }
}
