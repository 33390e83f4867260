//! Declares a Rust type and its fields together. A doc comment is also the help text.

/// Declares a struct with its `FIELDS`, its [`FieldValue`](crate::FieldValue), and `get` and `set`.
///
/// Each field is `name as "key": Type = default => declaration`. Without `as`, its name is its key.
/// Without a default it is required, and the struct has no `Default`. Fields under `other` are not
/// in the file, and start with their type's default.
#[macro_export]
macro_rules! record {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident: $names:ty {$(
            $(#[doc = $help:literal])+
            $field_vis:vis $field:ident $(as $key:literal)?: $type:ty $(= $default:expr)? => $declaration:expr,
        )*}
        $(other {$($(#[$other_meta:meta])* $other_vis:vis $other:ident: $other_type:ty,)*})?
    ) => {
        $(#[$meta])*
        $vis struct $name {
            $($(#[doc = $help])+ $field_vis $field: $type,)*
            $($($(#[$other_meta])* $other_vis $other: $other_type,)*)?
        }

        $crate::record!(@default $name [$($field $(= $default)?,)*] [$($($other)*)?]);

        #[allow(dead_code, unreachable_pub)]
        impl $name {
            /// The declarations of its fields, in the order of forms and of the reference page.
            pub const FIELDS: &'static [$crate::Field<$names>] = &[$(
                $crate::record!(@field $names, $field $($key)?, [$($help)+], $type $(= $default)? => $declaration),
            )*];

            /// The value of the field that `key` means, in any letter case.
            pub fn get(&self, key: &str) -> Option<$crate::Value> {
                let getters: &[fn(&Self) -> $crate::Value] =
                    &[$(|own| $crate::FieldValue::<$names>::to_value(&own.$field),)*];
                Some(getters[$crate::Field::position(Self::FIELDS, key)?](self))
            }

            /// Sets the field that `key` means. False if there is none, or it cannot hold `value`.
            pub fn set(&mut self, key: &str, value: &$crate::Value) -> bool {
                let setters: &[fn(&mut Self, &$crate::Value) -> Option<()>] = &[$(|own, value| {
                    $crate::FieldValue::<$names>::from_value(value).map(|new| own.$field = new)
                },)*];
                $crate::Field::position(Self::FIELDS, key).and_then(|at| setters[at](self, value)).is_some()
            }
        }

        impl $crate::FieldValue<$names> for $name {
            fn to_value(&self) -> $crate::Value {
                let values = [$($crate::FieldValue::<$names>::to_value(&self.$field),)*];
                $crate::Value::Table($crate::Field::table(Self::FIELDS, values))
            }

            fn from_value(table: &$crate::Value) -> Option<Self> {
                let mut fields = table.as_table().map(|_| Self::FIELDS.iter())?;
                Some(Self {
                    $($field: fields.next()?.read(table, || $crate::record!(@some $($default)?))?,)*
                    $($($other: Default::default(),)*)?
                })
            }
        }
    };
    (@field $names:ty, $field:ident $($key:literal)?, [$($help:literal)+], $type:ty $(= $default:expr)? => $declaration:expr) => {
        $declaration.declared(
            [$($key,)? stringify!($field)][0],
            concat!($($help),+),
            $crate::record!(@some $(|| <$type as $crate::FieldValue<$names>>::to_value(&$default))?),
        )
    };
    (@some) => { None };
    (@some $value:expr) => { Some($value) };
    (@default $name:ident [$($field:ident = $default:expr,)*] [$($other:ident)*]) => {
        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($other: Default::default(),)* }
            }
        }
    };
    (@default $($some_field_is_required:tt)*) => {};
}

/// Declares an enum whose keyword decides which fields its table has, with its `KIND`, its
/// [`FieldValue`](crate::FieldValue) and `word`.
///
/// A variant is `Name as "word" { fields },` with fields as in [`record!`], or
/// `Name as "word" (binding: Record),` to take those of a record. Declare the field that holds the
/// enum with the key that follows `by`, and with `KIND`.
#[macro_export]
macro_rules! variants {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident: $names:ty, by $tag:literal {$(
            $(#[doc = $about:literal])+
            $variant:ident as $word:literal
            $({$(
                $(#[doc = $help:literal])+
                $field:ident $(as $key:literal)?: $type:ty $(= $default:expr)? => $declaration:expr,
            )*})?
            $(($binding:ident: $record:ty))?,
        )*}
    ) => {
        $(#[$meta])*
        $vis enum $name {$(
            $(#[doc = $about])+
            $variant $({$($(#[doc = $help])+ $field: $type,)*})? $(($record))?,
        )*}

        #[allow(dead_code, unreachable_pub)]
        impl $name {
            /// The kind of the field that holds it.
            pub const KIND: $crate::Kind<$names> = $crate::Kind::Variants(Self::VARIANTS);

            /// The declarations of its variants.
            pub const VARIANTS: &'static [$crate::Variant<$names>] = &[$($crate::Variant {
                word: $word,
                help: concat!($($about),+).trim_ascii(),
                fields: $(&[$(
                    $crate::record!(@field $names, $field $($key)?, [$($help)+], $type $(= $default)? => $declaration),
                )*])? $(<$record>::FIELDS)?,
            },)*];

            /// The keyword that files have for this variant.
            pub fn word(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $word,)* }
            }

            fn fields_of(word: &str) -> &'static [$crate::Field<$names>] {
                Self::VARIANTS.iter().find(|own| own.word == word).map_or(&[], |own| own.fields)
            }
        }

        impl $crate::FieldValue<$names> for $name {
            fn to_value(&self) -> $crate::Value {
                let mut entries = vec![($tag.to_owned(), self.word().into())];
                entries.extend(match self {$(
                    Self::$variant $({ $($field,)* })? $(($binding))? =>
                        $($crate::Field::table(
                            Self::fields_of($word),
                            [$($crate::FieldValue::<$names>::to_value($field),)*],
                        ))?
                        $($crate::FieldValue::<$names>::to_value($binding).as_table().unwrap_or_default().to_vec())?,
                )*});
                $crate::Value::Table(entries)
            }

            fn from_value(table: &$crate::Value) -> Option<Self> {
                let word = table[$tag].as_str()?;
                let mut fields = Self::fields_of(word).iter();
                Some(match word {
                    $($word => Self::$variant
                        $({$($field: fields.next()?.read(table, || $crate::record!(@some $($default)?))?,)*})?
                        $((<$record as $crate::FieldValue<$names>>::from_value(table)?))?,)*
                    _ => return None,
                })
            }
        }
    };
}

/// Declares an enum whose variants are written as words, with its [`FieldValue`](crate::FieldValue).
#[macro_export]
macro_rules! keywords {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }
    ) => {
        $(#[$meta])*
        $vis enum $name { $($(#[$variant_meta])* $variant,)+ }

        #[allow(dead_code, unreachable_pub)]
        impl $name {
            /// The words of all variants, in order.
            pub const WORDS: &'static [&'static str] = &[$($word),+];

            /// Every variant.
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$variant),+].into_iter()
            }

            /// The word that files have for it.
            pub const fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            /// The variant that `word` means, in any letter case.
            pub fn from_word(word: &str) -> Option<Self> {
                Self::all().find(|own| own.word().eq_ignore_ascii_case(word))
            }
        }

        impl<N> $crate::FieldValue<N> for $name {
            fn to_value(&self) -> $crate::Value {
                self.word().into()
            }

            fn from_value(value: &$crate::Value) -> Option<Self> {
                Self::from_word(value.as_str()?)
            }
        }
    };
}
