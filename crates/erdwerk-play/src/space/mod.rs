//! Geometry: poses, shapes as seen by shots and by neighbours, and finding units near a place.

mod footprint;
mod grid;
mod pose;
mod solid;

pub(crate) use footprint::{Contact, Footprint};
pub(crate) use grid::Space;
pub(crate) use pose::{Pose, bearing, elevation, level, lifted, wrap};
pub(crate) use solid::Solid;
