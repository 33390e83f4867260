//! Erdwerk for games in C and C++. `include/erdwerk.h` is generated from this crate, and the
//! manual's page "The C API" shows how to use it.
//!
//! The crate only translates. A [`project::Project`] handle holds a project, a [`run::Run`] a
//! running scene, and a [`view::View`] what is seen of its units.
//!
//! # Safety
//!
//! The signatures say what a caller in C must keep to: a reference is null or points to memory for
//! its type, and a [`values::Text`] is null or ends in NUL. Handles are numbers in the guise of
//! pointers, which are looked up and never followed, so any value is safe there.

#![expect(unsafe_code, reason = "C calls these functions by their names, with raw pointers")]
#![expect(clippy::exhaustive_structs, clippy::exhaustive_enums, reason = "C sees their layout")]

pub mod status;
pub mod values;

pub mod project;
pub mod run;

pub mod events;
pub mod orders;
pub mod units;

pub mod landscape;
pub mod physics;
pub mod picture;

pub mod shown;
pub mod view;

mod handles;
mod loans;
