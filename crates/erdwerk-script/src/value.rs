//! A script's values.

use std::fmt;

use crate::fault::Cause;

/// A value of a script. Strings, arrays and property lists are handles into a [`Memory`](crate::Memory).
///
/// Two values are equal if they have one type and are the same number, string or handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub(crate) kind: Kind,
    /// For a handle its position plus 1, so that it is true.
    pub(crate) number: i32,
}

/// The first three count as numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub(crate) enum Kind {
    Nil,
    Int,
    Bool,
    String,
    /// A string that a function of LegacyClonk made, which its oldest `==` finds equal to no other.
    MadeString,
    Array,
    List,
    Function,
    Builtin,
    /// A function of the [`Embedder`](crate::Embedder).
    Native,
    /// A part of a constant that could not be worked out. Reading it raises the problem of its number.
    Missing,
}

/// What an operator or a parameter asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Nil,
    Number,
    String,
    Array,
    List,
    Function,
    /// Objects and effects, of which there are none here.
    Object,
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Nil => "nil",
            Self::Number => "a number",
            Self::String => "a string",
            Self::Array => "an array",
            Self::List => "a property list",
            Self::Function => "a function",
            Self::Object => "an object",
        })
    }
}

impl Value {
    /// No value.
    pub const NIL: Self = Self { kind: Kind::Nil, number: 0 };

    pub(crate) fn handle(kind: Kind, position: usize) -> Self {
        Self { kind, number: position as i32 + 1 }
    }

    pub(crate) fn position(self) -> usize {
        (self.number - 1) as usize
    }

    /// Whether a condition with this value holds.
    pub fn is_true(self) -> bool {
        self.number != 0
    }

    /// The number, if it is one. `true` is 1, and `false` and `nil` are 0.
    pub fn number(self) -> Option<i32> {
        (self.kind <= Kind::Bool).then_some(self.number)
    }

    pub(crate) fn type_of(self) -> Type {
        match self.kind {
            Kind::Nil | Kind::Missing => Type::Nil,
            Kind::Int | Kind::Bool => Type::Number,
            Kind::String | Kind::MadeString => Type::String,
            Kind::Array => Type::Array,
            Kind::List => Type::List,
            Kind::Function | Kind::Builtin | Kind::Native => Type::Function,
        }
    }

    /// The fault of using it where a `wanted` belongs.
    #[cold]
    pub(crate) fn mistaken_for(self, wanted: Type) -> Cause {
        match self.kind {
            Kind::Missing => Cause::Problem(self.position() as u32),
            _ => Cause::WrongType { found: self.type_of(), wanted },
        }
    }

    #[inline(always)]
    pub(crate) fn as_number(self) -> Result<i32, Cause> {
        self.number().ok_or_else(|| self.mistaken_for(Type::Number))
    }

    /// The position of a handle of this type.
    pub(crate) fn as_handle(self, wanted: Type) -> Result<usize, Cause> {
        if self.type_of() == wanted { Ok(self.position()) } else { Err(self.mistaken_for(wanted)) }
    }

    /// The same for a parameter, which may also be `nil`, or the 0 that older scripts write for it.
    pub(crate) fn as_optional(self, wanted: Type) -> Result<Option<usize>, Cause> {
        if self.is_true() { self.as_handle(wanted).map(Some) } else { Ok(None) }
    }

    /// Fails for a part of a constant that could not be worked out.
    pub(crate) fn known(self) -> Result<Self, Cause> {
        if self.kind == Kind::Missing { Err(self.mistaken_for(Type::Nil)) } else { Ok(self) }
    }

    /// Without the mark of a made string.
    pub(crate) fn plain(self) -> Self {
        if self.kind == Kind::MadeString { Self { kind: Kind::String, ..self } } else { self }
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self { kind: Kind::Int, number }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self { kind: Kind::Bool, number: truth.into() }
    }
}
