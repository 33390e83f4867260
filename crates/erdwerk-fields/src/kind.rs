//! What values a field takes.

use std::fmt;

use crate::{Field, Value, Variant};

/// What the names and indices in one file format refer to, such as a mesh or a material.
pub trait NameKind: Copy + fmt::Debug + 'static {
    /// What the format says about each field beyond the common declaration.
    type Extra: Copy + fmt::Debug;
    /// That of a field about which there is nothing to add.
    const NO_EXTRA: Self::Extra;

    /// What such a name is, as in "a mesh".
    fn describe(self) -> String;

    /// What such a name looks like. Whether the thing exists is for the format to check.
    fn form(self) -> NameForm {
        NameForm::Any
    }
}

/// What a name looks like. Keywords, which are all but `Any`, may be typed in any letter case.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum NameForm {
    /// Anything but blanks.
    Any,
    /// One of these words.
    OneOf(&'static [&'static str]),
    /// A keyword in lower case, as a regular expression for schemas and as a test.
    Pattern(&'static str, fn(&str) -> bool),
}

/// The type and range of a value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind<N: NameKind> {
    /// `true` or `false`.
    Flag,
    /// A flag that is written as a number, and is on unless that is 0.
    NumericFlag,
    /// A whole number.
    Integer {
        /// The smallest value.
        min: i64,
        /// The largest value.
        max: i64,
    },
    /// Whole numbers in one range. Those that are left out at the end keep their defaults.
    Integers {
        /// How many there are.
        len: usize,
        /// The smallest value.
        min: i64,
        /// The largest value.
        max: i64,
    },
    /// A sum of bits, which have these names from the lowest up; or -1 for all.
    Mask(&'static [&'static str]),
    /// A finite number.
    Real(Interval),
    /// A position in something that is counted from 0.
    Index(N),
    /// `[x, y, z]`.
    Vector(VectorKind),
    /// `[w, x, y, z]`, not all zero.
    Quaternion,
    /// A keyword, or a name that refers to something.
    Name(N),
    /// A list with exactly these named parts, such as `[x, y, radius]`.
    Tuple(&'static [(&'static str, Kind<N>)]),
    /// A list of values of one kind.
    List(&'static Kind<N>),
    /// A table whose keys the author chooses.
    Map {
        /// What the keys refer to.
        key: N,
        /// The kind of each value.
        value: &'static Kind<N>,
    },
    /// A table with declared fields.
    Record(&'static [Field<N>]),
    /// A keyword that brings further fields into the same table.
    Variants(&'static [Variant<N>]),
    /// Exactly one of these keys, which stands in the same table in place of the field's own.
    OneKeyOf(&'static [Field<N>]),
    /// Whatever can be written, but for dates and numbers that are not finite.
    Any,
}

/// The range of a number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The lower end.
    pub min: f64,
    /// The largest value.
    pub max: f64,
    /// Whether `min` itself is excluded.
    pub above_min: bool,
}

/// What a vector measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VectorKind {
    /// Any point or offset.
    Point,
    /// Factors: negative mirrors, zero is refused.
    Scale,
    /// Lengths above zero.
    Size,
}

impl Interval {
    /// No number is larger, so that products of several stay far from overflow.
    pub const LARGEST: f64 = 1e9;

    /// Whether `value` is in range.
    pub fn contains(&self, value: f64) -> bool {
        value <= self.max && if self.above_min { value > self.min } else { value >= self.min }
    }

    fn describe(&self, noun: &str) -> String {
        let Self { min, max, above_min } = *self;
        match (above_min, max < Self::LARGEST) {
            (true, true) => format!("{noun} above {min} and at most {max}"),
            (true, false) => format!("{noun} above {min}"),
            (false, true) => format!("{noun} from {min} to {max}"),
            (false, false) if min <= -Self::LARGEST => noun.to_owned(),
            (false, false) => format!("{noun}, {min} or more"),
        }
    }
}

impl NameForm {
    /// `word` in its proper spelling, if it has this form.
    pub fn accept(self, word: &str) -> Option<String> {
        match self {
            Self::Any => (!word.trim().is_empty()).then(|| word.to_owned()),
            Self::OneOf(words) => {
                words.iter().find(|own| own.eq_ignore_ascii_case(word)).map(|&own| own.to_owned())
            }
            Self::Pattern(_, matches) => Some(word.to_ascii_lowercase()).filter(|it| matches(it)),
        }
    }
}

impl<N: NameKind> Kind<N> {
    /// A number above 0.
    pub const POSITIVE: Self = Self::above_zero(Interval::LARGEST);
    /// A number, 0 or more.
    pub const NOT_NEGATIVE: Self = Self::between(0.0, Interval::LARGEST);

    /// A number from `min` to `max`.
    pub const fn between(min: f64, max: f64) -> Self {
        Self::Real(Interval { min, max, above_min: false })
    }

    /// A number above 0 and at most `max`.
    pub const fn above_zero(max: f64) -> Self {
        Self::Real(Interval { min: 0.0, max, above_min: true })
    }

    /// A whole number from `min` to `max`.
    pub const fn integer(min: i64, max: i64) -> Self {
        Self::Integer { min, max }
    }

    /// The kind of what `key` leads to inside a value of this kind.
    pub fn child(&self, key: &str) -> Option<Self> {
        match *self {
            Self::List(item) | Self::Map { value: item, .. } => Some(*item),
            Self::Record(fields) => Field::find(fields, key).map(|field| field.kind),
            _ => None,
        }
    }

    /// Whether its keys stand in the table of its field, not in one of their own.
    pub fn shares_table(&self) -> bool {
        matches!(self, Self::Variants(_) | Self::OneKeyOf(_))
    }

    /// The words that it takes, if they are fixed.
    pub fn words(&self) -> Vec<&'static str> {
        match *self {
            Self::Name(names) => match names.form() {
                NameForm::OneOf(words) => words.to_vec(),
                _ => Vec::new(),
            },
            Self::Variants(variants) => variants.iter().map(|variant| variant.word).collect(),
            _ => Vec::new(),
        }
    }

    /// `written` in this kind's own form, if it is valid. Lists and tables are for readers to walk.
    pub fn accept(&self, written: &Value) -> Option<Value> {
        let whole = |written: &Value, min: i64, max: i64| {
            written.as_i64().filter(|number| (min..=max).contains(number)).map(Value::Integer)
        };
        let numbers = |count: usize, is_valid: fn(&[f64]) -> bool| {
            let items = written.as_list().filter(|items| items.len() == count)?.iter();
            let finite = items.map(|item| item.as_f64().filter(|n| n.abs() <= Interval::LARGEST));
            let numbers = finite.collect::<Option<Vec<_>>>().filter(|numbers| is_valid(numbers))?;
            Some(numbers.into_iter().map(Value::Real).collect())
        };
        match *self {
            Self::Flag => matches!(written, Value::Flag(_)).then(|| written.clone()),
            Self::NumericFlag => whole(written, 0, 1),
            Self::Integer { min, max } => whole(written, min, max),
            Self::Integers { len, min, max } => {
                let items = written.as_list().filter(|items| items.len() <= len)?;
                items.iter().map(|item| whole(item, min, max)).collect()
            }
            Self::Mask(bits) => whole(written, -1, (1 << bits.len()) - 1),
            Self::Real(range) => written.as_f64().filter(|n| range.contains(*n)).map(Value::Real),
            Self::Index(_) => whole(written, 0, u32::MAX.into()),
            Self::Vector(VectorKind::Point) => numbers(3, |_| true),
            Self::Vector(VectorKind::Scale) => numbers(3, |all| !all.iter().any(is_zero)),
            Self::Vector(VectorKind::Size) => numbers(3, |all| all.iter().all(|n| *n > 0.0)),
            Self::Quaternion => numbers(4, |all| !all.iter().all(is_zero)),
            Self::Name(names) => names.form().accept(written.as_str()?).map(Value::Text),
            Self::Variants(variants) => {
                let word = written.as_str()?;
                Some(variants.iter().find(|own| own.word.eq_ignore_ascii_case(word))?.word.into())
            }
            Self::Tuple(parts) => {
                let items = written.as_list().filter(|items| items.len() == parts.len())?;
                parts.iter().zip(items).map(|((_, kind), item)| kind.accept(item)).collect()
            }
            Self::Any => (!written.any(&|part| *part == Value::None)).then(|| written.clone()),
            Self::List(_) | Self::Map { .. } | Self::Record(_) | Self::OneKeyOf(_) => None,
        }
    }
}

/// Smaller factors would not survive being inverted.
fn is_zero(number: &f64) -> bool {
    number.abs() < 1.0 / Interval::LARGEST
}

/// Says what is expected, as in "must be …".
impl<N: NameKind> fmt::Display for Kind<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let whole = |min: i64, max: i64, noun: &str| {
            Interval { min: min as f64, max: max as f64, above_min: false }.describe(noun)
        };
        let names = |fields: &[Field<N>]| fields.iter().map(|field| field.name).collect::<Vec<_>>();
        f.write_str(&match *self {
            Self::Flag => "true or false".into(),
            Self::NumericFlag => "0 or 1".into(),
            Self::Integer { min, max } => whole(min, max, "a whole number"),
            Self::Integers { len, min, max } => {
                whole(min, max, &format!("up to {len} whole numbers"))
            }
            Self::Mask(bits) => {
                let values: Vec<_> = (0..bits.len()).map(|bit| (1 << bit).to_string()).collect();
                format!("a sum of {}, or -1", values.join(", "))
            }
            Self::Real(range) => range.describe("a number"),
            Self::Index(_) => "a whole number, counted from 0".into(),
            Self::Vector(VectorKind::Point) => "three numbers [x, y, z]".into(),
            Self::Vector(VectorKind::Scale) => "three numbers [x, y, z], none of them 0".into(),
            Self::Vector(VectorKind::Size) => "three numbers [x, y, z], each above 0".into(),
            Self::Quaternion => "four numbers [w, x, y, z], not all 0".into(),
            Self::Name(names) if self.words().is_empty() => names.describe(),
            Self::Name(_) | Self::Variants(_) => format!("one of {}", self.words().join(", ")),
            Self::Tuple(parts) => {
                let join = |parts: &[(&str, Self)], with| {
                    parts.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(with)
                };
                let alike = parts.chunk_by(|one, next| one.1.to_string() == next.1.to_string());
                let kinds =
                    alike.map(|parts| format!("; {}: {}", join(parts, " and "), parts[0].1));
                format!("[{}]{}", join(parts, ", "), kinds.collect::<String>())
            }
            Self::List(Self::Record(_)) => "a list of tables".into(),
            Self::List(item) => format!("a list, each item {item}"),
            Self::Map { key, value } => format!("a table from {} to {value}", Self::Name(key)),
            Self::Record(fields) => format!("a table with {}", names(fields).join(", ")),
            Self::OneKeyOf(fields) => format!("either `{}`", names(fields).join("` or `")),
            Self::Any => "a number, a name, true, false, a list or a table".into(),
        })
    }
}
