//! The declaration of a key, from which reading, checking, inspectors and the reference derive.

use std::fmt;

use crate::{Dialect, ReactionKind, Value};

/// One key of a `[Material]` or `[Reaction]` section.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Key {
    /// The name as files spell it.
    pub name: &'static str,
    /// What the key does, in Markdown.
    pub help: &'static str,
    /// The unit of its value; empty if it has none.
    pub unit: &'static str,
    /// The heading under which it is listed.
    pub topic: &'static str,
    /// The values it takes.
    pub kind: Kind,
    /// Where it is documented.
    pub origin: Origin,
    /// The one reaction type that uses it.
    pub only_for: Option<ReactionKind>,
    /// An older spelling, which counts where the right one is absent.
    pub alias: Option<&'static str>,
    /// The keys without which this one does not do its job.
    pub needs: &'static [&'static str],
    /// The longest name that the format allows.
    pub longest: Option<usize>,
    /// What OpenClonk 8.1 makes of it.
    pub in_openclonk: Support,
    pub(crate) default: fn() -> Value,
}

/// The values that a key takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "readers and checks must handle each")]
pub enum Kind {
    /// A whole number. One outside the range is kept, and draws a warning.
    Integer {
        /// The lowest meaningful value.
        min: i32,
        /// The highest meaningful value.
        max: i32,
    },
    /// A whole number that counts as set unless it is 0.
    Flag,
    /// `1`, `0`, `true` or `false`.
    Boolean,
    /// One bit for each [`Trigger`](crate::Trigger).
    Mask,
    /// Whole numbers between commas. Missing ones take their default.
    List {
        /// How many there are.
        len: usize,
        /// The lowest meaningful value.
        min: i32,
        /// The highest meaningful value.
        max: i32,
    },
    /// One of these words.
    Word(&'static [&'static str]),
    /// The material's own name.
    Name,
    /// The id of one of the game's objects.
    Object,
    /// A material, or `Sky`.
    Material,
    /// `Material` or `Material-texture`.
    MaterialTexture,
    /// A picture's file name without its extension.
    Texture,
    /// A material, or one of [`TARGET_CLASSES`](crate::TARGET_CLASSES).
    Target,
    /// A script function.
    Function,
}

/// Describes the values in words, as in "a whole number from 0 to 100".
impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer { min, max } => write!(out, "a whole number from {min} to {max}"),
            Self::Flag => out.write_str("0 or 1"),
            Self::Boolean => out.write_str("0, 1, false or true"),
            Self::Mask => out.write_str("a sum of 1, 2 and 4, or -1"),
            Self::List { len, min, max } => {
                write!(out, "up to {len} whole numbers from {min} to {max}")
            }
            Self::Word(words) => write!(out, "one of {}", words.join(", ")),
            Self::Name => out.write_str("a name"),
            Self::Object => out.write_str("an object's id"),
            Self::Material => out.write_str("a material or Sky"),
            Self::MaterialTexture => out.write_str("a material, or Material-texture"),
            Self::Texture => out.write_str("a texture"),
            Self::Target => out.write_str("a material or a class"),
            Self::Function => out.write_str("a function's name"),
        }
    }
}

/// Where a key is documented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// In OpenClonk's reference of the format.
    Reference,
    /// Nowhere, but OpenClonk reads it.
    Engine,
    /// It belongs to the older `.c4m` files.
    Legacy,
}

/// What OpenClonk 8.1 makes of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Support {
    /// It has its effect.
    Acts,
    /// It is read, but has no effect.
    Ignored,
    /// It is not read.
    Unknown,
}

impl Key {
    /// The value of a key that is not written.
    pub fn default_value(&self) -> Value {
        (self.default)()
    }

    /// The position in `keys` of the key that `name` means, in any letter case or older spelling.
    pub fn position(keys: &[Key], name: &str) -> Option<usize> {
        keys.iter().position(|key| key.spelling_of(name).is_some())
    }

    /// The accepted spelling that `name` equals but for letter case.
    pub fn spelling_of(&self, name: &str) -> Option<&'static str> {
        if self.name.eq_ignore_ascii_case(name) {
            return Some(self.name);
        }
        self.alias.filter(|alias| alias.eq_ignore_ascii_case(name))
    }

    /// The spelling that the engine of `dialect` knows.
    pub fn name_in(&self, dialect: Dialect) -> &'static str {
        self.alias.filter(|_| dialect == Dialect::C4m).unwrap_or(self.name)
    }

    /// Whether the words of this key may also be written as their number.
    pub fn has_numbered_words(&self) -> bool {
        self.name == "Shape"
    }

    /// `value` in the form that the engine of `dialect` reads.
    pub fn write(&self, value: &Value, dialect: Dialect) -> String {
        if let (Kind::Word(words), Value::Text(word), Dialect::C4m) = (self.kind, value, dialect)
            && self.has_numbered_words()
            && let Some(number) = words.iter().position(|own| own == word)
        {
            return number.to_string();
        }
        value.to_string()
    }

    pub(crate) const fn new(name: &'static str, kind: Kind) -> Self {
        Self {
            name,
            kind,
            help: "",
            unit: "",
            topic: "",
            origin: Origin::Reference,
            only_for: None,
            alias: None,
            needs: &[],
            longest: None,
            in_openclonk: Support::Acts,
            default: || Value::Integer(0),
        }
    }

    pub(crate) const fn integer(name: &'static str, min: i32, max: i32) -> Self {
        Self::new(name, Kind::Integer { min, max })
    }

    pub(crate) const fn percent(name: &'static str) -> Self {
        Self::integer(name, 0, 100).unit("%")
    }

    pub(crate) const fn flag(name: &'static str) -> Self {
        Self::new(name, Kind::Flag)
    }

    pub(crate) const fn bytes(name: &'static str, len: usize) -> Self {
        Self::new(name, Kind::List { len, min: 0, max: 255 })
    }

    pub(crate) const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) const fn undocumented(self) -> Self {
        Self { origin: Origin::Engine, ..self }
    }

    pub(crate) const fn legacy(self) -> Self {
        Self { origin: Origin::Legacy, in_openclonk: Support::Unknown, ..self }
    }

    pub(crate) const fn in_openclonk(self, in_openclonk: Support) -> Self {
        Self { in_openclonk, ..self }
    }

    pub(crate) const fn only_for(self, kind: ReactionKind) -> Self {
        Self { only_for: Some(kind), ..self }
    }

    pub(crate) const fn alias(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    pub(crate) const fn needs(self, needs: &'static [&'static str]) -> Self {
        Self { needs, ..self }
    }

    pub(crate) const fn longest(self, characters: usize) -> Self {
        Self { longest: Some(characters), ..self }
    }
}

/// Declares a section: its struct, defaults, list of keys and access by name.
///
/// A field's doc comment is also its key's help. Fields under `other` are not keys.
macro_rules! section {
    (
        $(#[$meta:meta])*
        pub struct $name:ident;
        $($topic:literal {
            $($(#[doc = $help:literal])+ $field:ident: $type:ty $(= $default:expr)? => $key:expr;)+
        })+
        other { $($(#[$other_meta:meta])* $other:ident: $other_type:ty;)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            $($($(#[doc = $help])+ pub $field: $type,)+)+
            $($(#[$other_meta])* pub $other: $other_type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($($field: section!(@default $type $(, $default)?),)+)+
                    $($other: Default::default(),)*
                }
            }
        }

        impl $name {
            /// Every key of this section, by topic.
            pub const KEYS: &'static [Key] = &[$($(Key {
                help: concat!($($help),+).trim_ascii(),
                topic: $topic,
                default: || Field::to_value(&section!(@default $type $(, $default)?)),
                ..$key
            },)+)+];

            /// The key called `name`, in any letter case.
            pub fn key(name: &str) -> Option<&'static Key> {
                Self::KEYS.get(Key::position(Self::KEYS, name)?)
            }

            /// The value of the key called `name`.
            pub fn get(&self, name: &str) -> Option<Value> {
                let fields = [$($(&self.$field as &dyn Field,)+)+];
                Some(fields[Key::position(Self::KEYS, name)?].to_value())
            }

            /// Sets the key called `name`. False if there is none, or the value is not of its kind.
            pub fn set(&mut self, name: &str, value: &Value) -> bool {
                let fields = [$($(&mut self.$field as &mut dyn Field,)+)+];
                Key::position(Self::KEYS, name).is_some_and(|at| fields[at].assign(value))
            }
        }
    };
    (@default $type:ty) => { <$type>::default() };
    (@default $type:ty, $default:expr) => {{ let value: $type = $default; value }};
}
pub(crate) use section;

/// Declares an enum whose variants are written as words, and numbered in order.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_meta])* $variant,)+ }

        impl $name {
            const WORDS: &'static [&'static str] = &[$($word),+];

            /// The word that files use.
            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl Field for $name {
            fn to_value(&self) -> Value {
                Value::Text(self.word().to_owned())
            }

            fn assign(&mut self, value: &Value) -> bool {
                *self = match value {
                    $(Value::Text(word) if word == $word => Self::$variant,)+
                    _ => return false,
                };
                true
            }
        }
    };
}
pub(crate) use words;
