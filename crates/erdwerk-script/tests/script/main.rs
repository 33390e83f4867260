//! Scripts, from their text to what they do to a host.

#![allow(clippy::unwrap_used)]

mod allocation;
mod builtins;
mod data;
mod games;
mod language;
mod limits;
mod mentions;
mod messages;
mod reactions;
mod sessions;
mod world;
