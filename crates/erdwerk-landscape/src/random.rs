//! Random numbers computed from (seed, frame, purpose, identity), so that the order of work and
//! the number of threads change nothing.

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// The finaliser of SplitMix64.
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// Keeps apart the numbers that one pixel or cell draws in one frame.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Air,
    Contact,
    Reaction,
    Insertion,
    Flow,
    Pressure,
    Side,
    Tool,
    Weather,
    Zoom,
}

/// A short run of random numbers for one purpose of one pixel, cell or operation.
#[derive(Debug)]
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn new(seed: u64, frame: u64, purpose: Purpose, identity: u64) -> Self {
        let moment = mix(seed.wrapping_mul(GOLDEN_RATIO).wrapping_add(frame));
        Self(moment ^ ((purpose as u64) << 56) ^ identity)
    }

    pub(crate) fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        (mix(self.0) >> 32) as u32
    }

    /// From 0 to `limit - 1`; 0 if the limit is not positive.
    pub(crate) fn below(&mut self, limit: i32) -> i32 {
        ((u64::from(self.bits()) * limit.max(0) as u64) >> 32) as i32
    }

    /// From `-reach` to `reach`.
    pub(crate) fn around_zero(&mut self, reach: i32) -> i32 {
        self.below(2 * reach + 1) - reach
    }

    pub(crate) fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }
}
