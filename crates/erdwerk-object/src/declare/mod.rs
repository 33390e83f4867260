//! The vocabulary in which each field is declared once.
//!
//! Reading, checking, the editor's forms, the JSON Schema and the reference page all walk these declarations.

mod field;
mod kind;
pub(crate) mod read;
mod schema;

pub use field::{Applies, Condition, Field};
pub use kind::{Bounds, Indexed, Kind, Names, VectorKind};
pub use schema::{json_schema, resolved_schema};

use serde::{Serialize, de::DeserializeOwned};

/// A table with declared fields.
pub(crate) trait Record: Default + Serialize + DeserializeOwned {
    const DECLARED: &'static [Field];
}

/// Declares a struct, its defaults and its `FIELDS` together. A field's doc comment is also its help text.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $(
                $(#[doc = $help:literal])+
                $field:ident $(as $key:literal)? $(with $with:literal)? : $type:ty = $default:expr => $declaration:expr,
            )*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $help])+
                $(#[serde(rename = $key)])?
                $(#[serde(with = $with)])?
                pub $field: $type,
            )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            /// The declarations of all fields, in the order of forms and of the reference page.
            pub const FIELDS: &'static [$crate::Field] = &[$(
                $declaration.declared(
                    [$($key,)? stringify!($field)][0],
                    concat!($($help),+),
                    $crate::declare::defaults::<$name>,
                ),
            )*];
        }

        impl $crate::declare::Record for $name {
            const DECLARED: &'static [$crate::Field] = Self::FIELDS;
        }
    };
}
pub(crate) use record;

pub(crate) fn defaults<R: Record>() -> serde_json::Value {
    serde_json::to_value(R::default()).unwrap_or_default()
}
