//! One module for each command: its arguments, and how its result is printed.

pub mod check;
pub mod completions;
pub mod editor;
pub mod explain;
pub mod export;
pub mod inspect;
pub mod new;
pub mod render;
pub mod set;
pub mod simulate;
