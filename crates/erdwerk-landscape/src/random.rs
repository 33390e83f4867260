//! Random numbers computed from (seed, frame, purpose, identity), so that the order of work and
//! the number of threads change nothing.

use erdwerk_random::Rng;

/// Keeps apart the numbers that one pixel or cell draws in one frame.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Air,
    Contact,
    Reaction,
    Insertion,
    Flow,
    Pressure,
    // The numbers are part of every stored hash.
    Tool = 7,
    Weather,
    Zoom,
}

impl Purpose {
    /// The numbers for this purpose of one pixel, cell or operation.
    #[inline]
    pub(crate) fn rng(self, seed: u64, frame: u64, identity: u64) -> Rng {
        Rng::keyed(seed, frame, ((self as u64) << 56) ^ identity)
    }
}
