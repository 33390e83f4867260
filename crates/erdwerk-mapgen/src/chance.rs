//! OpenClonk's random numbers: the published generator PCG32 on its default stream.

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
const INCREMENT: u64 = 1_442_695_040_888_963_407;

#[derive(Clone, Debug)]
pub(crate) struct Chance {
    state: u64,
    /// A negative range counts as its size. If not, as the unsigned number with its bits.
    is_signed: bool,
}

impl Chance {
    pub(crate) fn new(seed: u64, is_signed: bool) -> Self {
        let mut chance = Self { state: seed.wrapping_add(INCREMENT), is_signed };
        chance.next();
        chance
    }

    fn next(&mut self) -> u32 {
        let old = self.state;
        self.state = old.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        (((old ^ (old >> 18)) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// From 0 to `range - 1`. The range 0 gives 0 and draws nothing.
    pub(crate) fn below(&mut self, range: i32) -> i32 {
        let range = if self.is_signed { range.unsigned_abs() } else { range.cast_unsigned() };
        // The lowest numbers are passed over, so that every remainder is equally likely.
        let Some(lowest) = range.wrapping_neg().checked_rem(range) else { return 0 };
        loop {
            let number = self.next();
            if number >= lowest {
                return (number % range).cast_signed();
            }
        }
    }

    /// Like [`Self::around_zero`], but where signs are lost, what should be negative comes out near 2^32.
    pub(crate) fn real_around_zero(&mut self, reach: i32) -> f64 {
        let number = self.around_zero(reach);
        if self.is_signed { number.into() } else { number.cast_unsigned().into() }
    }

    /// From `-reach` to `reach`.
    pub(crate) fn around_zero(&mut self, reach: i32) -> i32 {
        self.below(reach.wrapping_mul(2).wrapping_add(1)).wrapping_sub(reach)
    }
}
