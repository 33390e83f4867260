//! A script's values, and the operators on them.

use crate::fault::Cause;

/// A number or a string. Booleans are the numbers 0 and 1, and `nil` counts as 0 but equals only itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    kind: Kind,
    /// For a string its position in [`Strings`](crate::strings::Strings) plus 1, so that it is true.
    number: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
enum Kind {
    Nil,
    Number,
    String,
}

impl Value {
    pub(crate) const NIL: Self = Self { kind: Kind::Nil, number: 0 };

    pub(crate) fn string(position: usize) -> Self {
        Self { kind: Kind::String, number: position as i32 + 1 }
    }

    pub(crate) fn is_true(self) -> bool {
        self.number != 0
    }

    pub(crate) fn as_number(self) -> Result<i32, Cause> {
        if self.kind == Kind::String { Err(Cause::StringForNumber) } else { Ok(self.number) }
    }

    /// The string's position; `None` for `nil` and 0, which older scripts write for it.
    pub(crate) fn as_string(self) -> Result<Option<usize>, Cause> {
        match (self.kind, self.number) {
            (Kind::String, number) => Ok(Some(number as usize - 1)),
            (_, 0) => Ok(None),
            _ => Err(Cause::NumberForString),
        }
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self { kind: Kind::Number, number }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        i32::from(truth).into()
    }
}

/// An operator that evaluates both its sides. Those with one side are written in terms of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Power,
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    /// `!`, which ignores its right side.
    Not,
}

impl Operator {
    /// Arithmetic wraps at 32 bits.
    #[inline(always)]
    pub(crate) fn apply(self, left: Value, right: Value) -> Result<Value, Cause> {
        let numbers = || Ok((left.as_number()?, right.as_number()?));
        let arithmetic =
            |operation: fn(i32, i32) -> i32| numbers().map(|(a, b)| operation(a, b).into());
        let comparison =
            |holds: fn(&i32, &i32) -> bool| numbers().map(|(a, b)| holds(&a, &b).into());
        match self {
            Self::Equal => Ok((left == right).into()),
            Self::NotEqual => Ok((left != right).into()),
            Self::Not => Ok((!left.is_true()).into()),
            Self::Less => comparison(i32::lt),
            Self::LessOrEqual => comparison(i32::le),
            Self::Greater => comparison(i32::gt),
            Self::GreaterOrEqual => comparison(i32::ge),
            Self::Add => arithmetic(i32::wrapping_add),
            Self::Subtract => arithmetic(i32::wrapping_sub),
            Self::Multiply => arithmetic(i32::wrapping_mul),
            Self::Divide if !right.is_true() => Err(Cause::DivisionByZero),
            Self::Divide => arithmetic(i32::wrapping_div),
            Self::Remainder => arithmetic(|a, b| a.checked_rem(b).unwrap_or(0)),
            Self::Power => arithmetic(|a, b| u32::try_from(b).map_or(0, |b| a.wrapping_pow(b))),
            Self::ShiftLeft => arithmetic(|a, b| a.wrapping_shl(b as u32)),
            Self::ShiftRight => arithmetic(|a, b| a.wrapping_shr(b as u32)),
            Self::BitAnd => arithmetic(|a, b| a & b),
            Self::BitXor => arithmetic(|a, b| a ^ b),
            Self::BitOr => arithmetic(|a, b| a | b),
        }
    }
}
