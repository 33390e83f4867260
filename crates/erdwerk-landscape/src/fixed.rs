//! 16.16 fixed-point numbers. No float touches the state, so every CPU computes the same.

pub(crate) const SHIFT: u32 = 16;
pub(crate) const ONE: i32 = 1 << SHIFT;
pub(crate) const HALF: i32 = ONE / 2;

/// The speed limit on each axis, 1000 cells a frame. It keeps every sum within 32 bits.
pub(crate) const MAX_SPEED: i32 = 1000 * ONE;

/// The nearest cell.
pub(crate) fn to_cell(value: i32) -> i32 {
    (value + HALF) >> SHIFT
}

/// A speed of `count / divisor` cells a frame.
pub(crate) fn speed(count: i32, divisor: i32) -> i32 {
    let exact = i64::from(count) * i64::from(ONE) / i64::from(divisor);
    exact.clamp((-MAX_SPEED).into(), MAX_SPEED.into()) as i32
}

/// `value` times a whole number, rounded to a whole number.
pub(crate) fn scale(value: i32, factor: i64) -> i64 {
    (i64::from(value) * factor + i64::from(HALF)) >> SHIFT
}

/// A full turn, in the tenths of a degree that [`sine`] takes.
pub(crate) const TURN: i32 = 3600;

/// The sine by Bhaskara's formula, which is within 0.002 of the truth.
pub(crate) fn sine(angle: i32) -> i32 {
    const HALF_TURN: i64 = TURN as i64 / 2;
    let angle = i64::from(angle.rem_euclid(TURN));
    let arch = angle % HALF_TURN * (HALF_TURN - angle % HALF_TURN);
    let size = (16 * arch * i64::from(ONE) / (5 * HALF_TURN * HALF_TURN - 4 * arch)) as i32;
    if angle < HALF_TURN { size } else { -size }
}

pub(crate) fn cosine(angle: i32) -> i32 {
    sine(angle + TURN / 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sine_is_close_to_the_real_one() {
        for angle in -TURN..2 * TURN {
            let real = (f64::from(angle) / 10.0).to_radians().sin();
            assert!((f64::from(sine(angle)) / f64::from(ONE) - real).abs() < 0.002, "{angle}");
        }
    }
}
