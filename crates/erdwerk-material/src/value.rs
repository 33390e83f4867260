//! The value of any key, for code that treats all keys alike.

use std::fmt;

/// The value of a key. It displays as a file would have it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "readers and checks must handle each")]
pub enum Value {
    /// A number or mask.
    Integer(i32),
    /// A flag or boolean.
    Boolean(bool),
    /// Several numbers.
    List(Vec<i32>),
    /// A word or name; empty if there is none.
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(out, "{number}"),
            Self::Boolean(set) => write!(out, "{}", u8::from(*set)),
            Self::List(numbers) => {
                out.write_str(&numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(","))
            }
            Self::Text(text) => out.write_str(text),
        }
    }
}

/// The type of a section's field.
pub(crate) trait Field {
    fn to_value(&self) -> Value;
    /// False if `value` does not fit.
    fn assign(&mut self, value: &Value) -> bool;
}

impl Field for i32 {
    fn to_value(&self) -> Value {
        Value::Integer(*self)
    }

    fn assign(&mut self, value: &Value) -> bool {
        let Value::Integer(number) = value else { return false };
        *self = *number;
        true
    }
}

impl Field for bool {
    fn to_value(&self) -> Value {
        Value::Boolean(*self)
    }

    fn assign(&mut self, value: &Value) -> bool {
        *self = match value {
            Value::Boolean(set) => *set,
            Value::Integer(number) => *number != 0,
            _ => return false,
        };
        true
    }
}

impl Field for String {
    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn assign(&mut self, value: &Value) -> bool {
        let Value::Text(text) = value else { return false };
        self.clone_from(text);
        true
    }
}

impl<const N: usize> Field for [i32; N] {
    fn to_value(&self) -> Value {
        Value::List(self.to_vec())
    }

    fn assign(&mut self, value: &Value) -> bool {
        let Value::List(numbers) = value else { return false };
        self.iter_mut().zip(numbers).for_each(|(slot, number)| *slot = *number);
        true
    }
}
