//! One module for each command: its arguments, and how its result is printed.

pub(crate) mod balance;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod editor;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod inspect;
pub(crate) mod new;
pub(crate) mod play;
pub(crate) mod render;
pub(crate) mod set;
pub(crate) mod simulate;
