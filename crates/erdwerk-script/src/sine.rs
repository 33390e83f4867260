//! The games' sine, on numbers with 16 binary places.

use std::sync::LazyLock;

/// 1, with 16 binary places.
pub const ONE: i32 = 1 << 16;
/// Angles are cut to hundredths of a degree, of which a right angle has this many.
const QUARTER: usize = 9000;

/// A whole turn. The first quarter is rounded down, and the others mirror it.
static SINES: LazyLock<Vec<i32>> = LazyLock::new(|| {
    let sine =
        |step: usize| (libm::sin((step as f64 / 100.0).to_radians()) * f64::from(ONE)) as i32;
    let rising: Vec<_> = (0..=QUARTER).map(sine).collect();
    let half = (0..2 * QUARTER).map(|step| rising[step.min(2 * QUARTER - step)]);
    half.clone().chain(half.map(|sine| -sine)).collect()
});

/// Looks up sines and cosines. Angles in degrees and results both have 16 binary places.
#[derive(Clone, Copy, Debug)]
pub struct Sines(&'static [i32]);

impl Default for Sines {
    fn default() -> Self {
        Self(&SINES)
    }
}

impl Sines {
    /// The sine of an angle.
    #[inline]
    pub fn sin(self, degrees: i32) -> i32 {
        self.0[steps(degrees) % (4 * QUARTER)] * degrees.signum()
    }

    /// The cosine of an angle.
    #[inline]
    pub fn cos(self, degrees: i32) -> i32 {
        self.0[(steps(degrees) + QUARTER) % (4 * QUARTER)]
    }
}

#[inline]
fn steps(degrees: i32) -> usize {
    ((u64::from(degrees.unsigned_abs()) * 100) >> 16) as usize
}

/// The whole number nearest to `number` times `factor`. Halves go up.
#[inline]
pub fn scaled(number: i32, factor: i32) -> i32 {
    ((i64::from(number) * i64::from(factor) + i64::from(ONE / 2)) >> 16) as i32
}
