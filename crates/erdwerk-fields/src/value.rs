//! The value of any field, and its way to and from a Rust type.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Index;

/// The value of a field, for code that treats all fields alike.
///
/// Indexing it with a key gives that entry of a table, or `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(clippy::exhaustive_enums, reason = "every reader and writer must handle them all")]
pub enum Value {
    /// Left out.
    #[default]
    None,
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Real(f64),
    /// A word or name.
    Text(String),
    /// Several values.
    List(Vec<Value>),
    /// Values with keys, in the order in which they are written.
    Table(Vec<(String, Value)>),
}

impl Value {
    /// The number, if it is one.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Real(number) => Some(number),
            _ => None,
        }
    }

    /// The number, if it is a whole one.
    pub fn as_i64(&self) -> Option<i64> {
        match *self {
            Self::Integer(number) => Some(number),
            Self::Real(number) if number as i64 as f64 == number => Some(number as i64),
            _ => None,
        }
    }

    /// The text, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The entries, if it is a table.
    pub fn as_table(&self) -> Option<&[(String, Value)]> {
        if let Self::Table(entries) = self { Some(entries) } else { None }
    }

    /// Whether `test` holds for it or for anything inside it.
    pub fn any(&self, test: &dyn Fn(&Value) -> bool) -> bool {
        test(self)
            || match self {
                Self::List(items) => items.iter().any(|item| item.any(test)),
                Self::Table(entries) => entries.iter().any(|(_, entry)| entry.any(test)),
                _ => false,
            }
    }
}

impl Index<&str> for Value {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        let entry = self.as_table().and_then(|entries| entries.iter().find(|(own, _)| own == key));
        entry.map_or(&Value::None, |(_, value)| value)
    }
}

/// The plain form that Clonk's files have: `1` for true, no quotes, and bare commas in a list.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None | Self::Table(_) => Ok(()),
            Self::Flag(on) => u8::from(*on).fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Real(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::List(items) => {
                items.iter().map(Self::to_string).collect::<Vec<_>>().join(",").fmt(f)
            }
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}

/// A type that a field can have.
///
/// `N` is the format's [`NameKind`](crate::NameKind), so that a format can implement this for
/// other crates' types.
pub trait FieldValue<N>: Sized {
    /// It as a value.
    fn to_value(&self) -> Value;

    /// `None` if this type cannot hold `value`. Ranges are checked before, by the field's kind.
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! plain {
    ($($type:ty: |$own:ident| $to:expr, |$value:ident| $from:expr;)*) => {$(
        impl<N> FieldValue<N> for $type {
            fn to_value(&self) -> Value {
                let $own = self;
                $to
            }

            fn from_value($value: &Value) -> Option<Self> {
                $from
            }
        }
    )*};
}

plain! {
    bool: |on| Value::Flag(*on), |value| match value {
        Value::Flag(on) => Some(*on),
        number => number.as_i64().map(|number| number != 0),
    };
    i32: |number| Value::Integer((*number).into()), |value| value.as_i64()?.try_into().ok();
    u32: |number| Value::Integer((*number).into()), |value| value.as_i64()?.try_into().ok();
    i64: |number| Value::Integer(*number), |value| value.as_i64();
    // Files have signed numbers only, so the upper half is written as negative.
    u64: |number| Value::Integer(number.cast_signed()), |value| Some(value.as_i64()?.cast_unsigned());
    f64: |number| Value::Real(*number), |value| value.as_f64();
    String: |text| Value::Text(text.clone()), |value| value.as_str().map(str::to_owned);
    Value: |own| own.clone(), |value| Some(value.clone());
}

impl<N, T: FieldValue<N>> FieldValue<N> for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::to_value)
    }

    fn from_value(value: &Value) -> Option<Self> {
        if *value == Value::None { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl<N, T: FieldValue<N>> FieldValue<N> for Vec<T> {
    fn to_value(&self) -> Value {
        self.iter().map(T::to_value).collect()
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_list()?.iter().map(T::from_value).collect()
    }
}

impl<N, T: FieldValue<N>, const LEN: usize> FieldValue<N> for [T; LEN] {
    fn to_value(&self) -> Value {
        self.iter().map(T::to_value).collect()
    }

    fn from_value(value: &Value) -> Option<Self> {
        <Vec<T> as FieldValue<N>>::from_value(value)?.try_into().ok()
    }
}

impl<N, K: FieldValue<N> + Ord, T: FieldValue<N>> FieldValue<N> for BTreeMap<K, T> {
    fn to_value(&self) -> Value {
        let entry = |(key, value): (&K, &T)| (key.to_value().to_string(), value.to_value());
        Value::Table(self.iter().map(entry).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let entry = |(key, value): &(String, Value)| {
            Some((K::from_value(&key.as_str().into())?, T::from_value(value)?))
        };
        value.as_table()?.iter().map(entry).collect()
    }
}
