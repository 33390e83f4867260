//! The operators on values. Where the games differ, each way is an operator of its own.

use crate::fault::Cause;
use crate::value::{Kind, Type, Value};

/// An operator that evaluates both its sides. Those with one side are written in terms of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Power,
    Multiply,
    Divide(Undefined),
    Remainder(Undefined),
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// One type and one value.
    Identical,
    /// Also `true` and 1, and `false` and 0.
    Equal,
    /// LegacyClonk's `==` at this level of `#strict`.
    EqualWhenStrict(u8),
    /// `eq`, which takes strings, or `nil` and 0 for none.
    SameText,
    BitAnd,
    BitXor,
    BitOr,
    /// `!`, which ignores its right side.
    Not,
}

/// What comes of a division that has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Undefined {
    pub by_zero: ByZero,
    /// For the lowest number and -1. If not, the result wraps.
    pub overflow_fails: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ByZero {
    Fails,
    Nil,
    Zero,
}

impl Undefined {
    #[cold]
    fn outcome(self, divisor: i32, wrapped: i32) -> Result<Value, Cause> {
        match (divisor, self.by_zero) {
            (0, ByZero::Fails) => Err(Cause::DivisionByZero),
            (0, ByZero::Nil) => Ok(Value::NIL),
            (0, ByZero::Zero) => Ok(0.into()),
            _ if self.overflow_fails => Err(Cause::DivisionOverflow),
            _ => Ok(wrapped.into()),
        }
    }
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
            Self::Identical => Ok((left == right).into()),
            Self::Equal => Ok(is_equal(left, right).into()),
            Self::EqualWhenStrict(level) => {
                is_equal_when_strict(level, left, right).map(Value::from)
            }
            Self::SameText => is_same_text(left, right).map(Value::from),
            Self::Not => Ok((!left.is_true()).into()),
            Self::Less => comparison(i32::lt),
            Self::LessOrEqual => comparison(i32::le),
            Self::Greater => comparison(i32::gt),
            Self::GreaterOrEqual => comparison(i32::ge),
            Self::Add => arithmetic(i32::wrapping_add),
            Self::Subtract => arithmetic(i32::wrapping_sub),
            Self::Multiply => arithmetic(i32::wrapping_mul),
            Self::Divide(undefined) => {
                let (a, b) = numbers()?;
                a.checked_div(b).map_or_else(|| undefined.outcome(b, a), |whole| Ok(whole.into()))
            }
            Self::Remainder(undefined) => {
                let (a, b) = numbers()?;
                a.checked_rem(b).map_or_else(|| undefined.outcome(b, 0), |rest| Ok(rest.into()))
            }
            Self::Power => arithmetic(|a, b| u32::try_from(b).map_or(0, |b| a.wrapping_pow(b))),
            Self::ShiftLeft => arithmetic(|a, b| a.wrapping_shl(b as u32)),
            Self::ShiftRight => arithmetic(|a, b| a.wrapping_shr(b as u32)),
            Self::BitAnd => arithmetic(|a, b| a & b),
            Self::BitXor => arithmetic(|a, b| a ^ b),
            Self::BitOr => arithmetic(|a, b| a | b),
        }
    }

    /// The lowest and highest left side for which an ordering holds with this right side.
    pub(crate) fn range_for(self, right: i32) -> Option<(i32, i32)> {
        match self {
            Self::Less => Some((i32::MIN, right.checked_sub(1)?)),
            Self::LessOrEqual => Some((i32::MIN, right)),
            Self::Greater => Some((right.checked_add(1)?, i32::MAX)),
            Self::GreaterOrEqual => Some((right, i32::MAX)),
            _ => None,
        }
    }

    pub(crate) fn is_equality(self) -> bool {
        matches!(self, Self::Identical | Self::Equal | Self::EqualWhenStrict(_) | Self::SameText)
    }

    pub(crate) fn takes_numbers(self) -> bool {
        !self.is_equality() && self != Self::Not
    }

    pub(crate) fn gives_truth(self) -> bool {
        !self.takes_numbers()
            || matches!(self, Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual)
    }
}

#[inline(always)]
pub(crate) fn is_equal(left: Value, right: Value) -> bool {
    left.number == right.number
        && (left.kind == right.kind
            || matches!((left.kind, right.kind), (Kind::Int, Kind::Bool) | (Kind::Bool, Kind::Int)))
}

#[inline(never)]
fn is_same_text(left: Value, right: Value) -> Result<bool, Cause> {
    Ok(left.as_optional(Type::String)? == right.as_optional(Type::String)?)
}

/// Level 3 asks for one type. Below it `nil`, 0 and `false` are alike, and below 2 strings are
/// compared by where they lie.
#[inline(never)]
fn is_equal_when_strict(level: u8, left: Value, right: Value) -> Result<bool, Cause> {
    match (left.kind, right.kind) {
        (Kind::Array, Kind::Array) | (Kind::List, Kind::List) => Err(Cause::ComparedCopies),
        (Kind::MadeString, _) | (_, Kind::MadeString) if level < 2 => Ok(false),
        (one, other) if level < 3 && one.max(other) <= Kind::Bool => {
            Ok(left.number == right.number)
        }
        _ => Ok(left.plain() == right.plain()),
    }
}
