//! Declares each key of a file once: its name, type, range, default, unit, help and when it applies.
//!
//! Readers, checks, the editor's forms, JSON Schemas and reference pages all walk these
//! declarations. [`record!`] declares a struct together with its [`Field`]s, [`variants!`] an enum
//! whose keyword decides which fields follow, and [`keywords!`] an enum that is written as a word.
//! This crate knows no file format: a reader makes a [`Value`], and [`FieldValue`] gives it its type.
//!
//! ```
//! use erdwerk_fields::{Field, FieldValue, Kind, NameKind, Value, record};
//!
//! /// What the names in this format refer to.
//! #[derive(Clone, Copy, Debug)]
//! struct Names;
//! impl NameKind for Names {
//!     type Extra = ();
//!     const NO_EXTRA: () = ();
//!     fn describe(self) -> String { "a name".into() }
//! }
//!
//! const SHOT: Field<Names> = Field::group("Shot");
//! record! {
//!     struct Gun: Names {
//!         /// How far it reaches.
//!         range: f64 = 50.0 => SHOT.of(Kind::POSITIVE).unit("m"),
//!     }
//! }
//!
//! assert_eq!(Gun::FIELDS[0].kind.to_string(), "a number above 0");
//! let gun = Gun::from_value(&Value::Table(vec![("range".into(), Value::Real(9.0))]));
//! assert_eq!(gun.map(|gun| gun.range), Some(9.0));
//! ```

mod field;
mod kind;
mod macros;
mod reference;
mod value;

pub use field::{Applies, Condition, Field, Variant};
pub use kind::{Interval, Kind, NameForm, NameKind, VectorKind};
pub use reference::reference_table;
pub use value::{FieldValue, Value};
