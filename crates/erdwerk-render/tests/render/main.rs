//! What the renderer promises. Only the tests that look at pixels need a graphics adapter.

#![allow(clippy::unwrap_used)]

mod animation;
mod battle;
mod camera;
mod fields;
mod landscape;
mod large;
mod maps;
mod materials;
mod pictures;
mod real_ogre;
mod rig;
mod shadows;
mod studio;
