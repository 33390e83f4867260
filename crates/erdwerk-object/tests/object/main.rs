//! Definitions, through the public API, with the project in `tank/`.

#![allow(clippy::unwrap_used)]

mod commands;
mod generated;
mod geometry;
mod lossless;
mod placement;
mod reading;
mod rules;
mod variants;
mod workshop;
