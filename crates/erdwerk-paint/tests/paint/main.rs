//! What the painter and the picture files promise.

#![allow(clippy::unwrap_used)]

mod files;
mod indexed;
mod keys;
mod overlay;
mod repainting;
mod studio;
