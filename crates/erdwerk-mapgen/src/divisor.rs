//! Division by a number that stays the same for a whole map, as a multiplication.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Divisor {
    pub number: i32,
    /// 2^63 over the size of `number`, rounded up.
    reciprocal: u64,
}

impl Divisor {
    /// 0 counts as 1.
    pub(crate) fn new(number: i32) -> Self {
        let number = if number == 0 { 1 } else { number };
        Self { number, reciprocal: (1_u64 << 63).div_ceil(number.unsigned_abs().into()) }
    }

    /// Cut towards zero.
    #[inline]
    pub(crate) fn quotient(self, dividend: i32) -> i32 {
        let size =
            ((u128::from(self.reciprocal) * u128::from(dividend.unsigned_abs())) >> 63) as i32;
        if (dividend ^ self.number) < 0 { size.wrapping_neg() } else { size }
    }

    /// The tile that a coordinate lies in, and how far into it. As in the game, a negative
    /// coordinate on the start of a tile counts as being at that tile's end.
    #[inline]
    pub(crate) fn tile(self, coordinate: i32) -> (i32, i32) {
        let whole = self.quotient(coordinate);
        let rest = coordinate.wrapping_sub(whole.wrapping_mul(self.number));
        (
            whole.wrapping_sub((rest < 0).into()),
            if coordinate < 0 { rest.wrapping_add(self.number) } else { rest },
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Divisor;

    fn numbers() -> impl Strategy<Value = i32> {
        prop_oneof![any::<i32>(), -20..20, Just(i32::MIN), Just(i32::MAX)]
    }

    proptest! {
        #![proptest_config(testkit::proptest_config(2000))]

        #[test]
        fn it_divides_as_the_processor_does(dividend in numbers(), divisor in numbers()) {
            prop_assume!(divisor != 0);
            prop_assert_eq!(Divisor::new(divisor).quotient(dividend), dividend.wrapping_div(divisor));
        }
    }
}
