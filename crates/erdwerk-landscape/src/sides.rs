//! Who wins a tie between left (-1) and right (1).
//!
//! In the Clonk games it is always left. Otherwise chance decides, so that a mirrored scene gives
//! the mirrored outcome on average.

use erdwerk_random::mix;

use crate::Landscape;
use crate::loose::Pixel;

const LEFT: i32 = -1;
/// Spreads the frames over all 64 bits.
const FRAME_STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

impl Landscape {
    /// Goes by the highest bit. Pressure is no rule of the Clonk games, so it does not take over their lean.
    #[inline(always)]
    pub(crate) fn side_by_chance(&self, random_bits: u64) -> i32 {
        if self.physics.game.leans_left && !self.state.rules.pressure {
            return LEFT;
        }
        2 * (random_bits >> 63) as i32 - 1
    }

    #[inline(always)]
    fn side_by(&self, identity: u64) -> i32 {
        self.side_by_chance(mix(self.state.seed.rotate_left(32).wrapping_add(identity)))
    }

    /// A loose pixel keeps its side, or it would dither on a ridge.
    #[inline(always)]
    pub(crate) fn side_of(&self, pixel: Pixel) -> i32 {
        self.side_by(pixel.id.into())
    }

    /// For a cell in this frame.
    #[inline(always)]
    pub(crate) fn side_at(&self, x: i32, y: i32) -> i32 {
        let cell = u64::from(y.cast_unsigned()) << 16 ^ u64::from(x.cast_unsigned());
        self.side_by((self.state.frame + 1).wrapping_mul(FRAME_STRIDE) ^ cell)
    }

    /// The side from which this frame works through a row.
    #[inline]
    pub(crate) fn first_side(&self) -> i32 {
        self.side_at(-1, -1)
    }

    /// The side from which frost and thaw sweep. A front needs it to stay, so the seed decides.
    pub(crate) fn sweeping_side(&self) -> i32 {
        if self.physics.game.leans_left || self.state.seed % 2 == 1 { LEFT } else { -LEFT }
    }
}
