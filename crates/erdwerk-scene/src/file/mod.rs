//! Scenes as TOML text.

mod fields;
mod read;
mod steps;
mod write;

/// A reader stops at this many problems, which is more than anyone mends in one go.
pub(crate) const MAX_PROBLEMS: usize = 50;
