//! Materials from their files to their table, and what the checker says on the way.
#![allow(clippy::unwrap_used)]

mod checks;
mod documents;
mod edits;
mod encodings;
mod export;
mod files;
mod game;
mod groups;
mod limits;
mod properties;
mod reference;
mod set_edits;
mod table;
