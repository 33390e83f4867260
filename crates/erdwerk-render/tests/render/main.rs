//! What the renderer promises. Only the modules that look at pixels need a graphics adapter.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod animation;
mod battle;
mod camera;
mod landscape;
mod maps;
mod materials;
mod pictures;
mod rig;
mod shadows;
mod studio;
