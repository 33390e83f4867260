//! One module for each command: its arguments, and how its result is printed.

pub mod completions;
pub mod editor;
pub mod new;
pub mod render;
