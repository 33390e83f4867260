//! Reads TOML files against fields that are declared with `erdwerk-fields`.
//!
//! [`parse`] gives a tree of [`Item`]s that knows where each value stands. [`accept`] holds its
//! value against the declarations, and gives what is valid with a [`Mismatch`] for the rest.
//! [`write_file`] goes the other way, and [`json_schema`] describes the same files to text editors.

mod json;
mod path;
mod read;
mod schema;
mod tree;
mod write;

pub use json::{from_json, to_json};
pub use path::{KeyPath, KeyPathError};
pub use read::{Correction, Mismatch, MismatchKind, accept, accept_at};
pub use schema::{SchemaForm, json_schema, record_schema};
pub use tree::{Item, Notation, parse, parse_value};
pub use write::{write_file, write_key, write_value};
