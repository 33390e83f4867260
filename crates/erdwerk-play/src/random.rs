//! Random numbers that are computed from who asks and why, so that no draw shifts another.

use crate::World;

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Wreckage,
    LookOut,
    Flame,
}

impl World {
    /// An even roll from 0 up to 1, the same for one seed, frame, asker and purpose.
    pub(crate) fn roll(&self, asker: usize, purpose: Purpose) -> f64 {
        let words = [self.state.frame, asker as u64, purpose as u64].map(u64::to_le_bytes);
        let bits = xxhash_rust::xxh3::xxh3_64_with_seed(words.as_flattened(), self.state.seed);
        (bits >> 11) as f64 / (1u64 << 53) as f64
    }
}
