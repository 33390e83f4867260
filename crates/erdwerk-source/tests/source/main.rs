//! The file tree, text, edits, reports and writes, through the public API.

#![allow(clippy::unwrap_used)]

mod edits;
mod names;
mod packs;
mod reports;
mod text;
mod tree;
mod wording;
mod writes;
