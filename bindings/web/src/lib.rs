//! The landscape, the painter and the material checker for JavaScript, through wasm-bindgen.
//!
//! `cargo xtask web` builds the package, and its TypeScript types carry the comments of this crate.
//! `Files` stand in for the disk, `Materials` are loaded and checked from them, a `Landscape`
//! runs on those, and a `Painter` gives its pixels.
#![cfg(target_family = "wasm")]

mod files;
mod landscape;
mod materials;
mod painter;
mod values;

pub use files::Files;
pub use landscape::Landscape;
pub use materials::Materials;
pub use painter::Painter;
