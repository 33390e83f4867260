//! Scripts, from their text to what they do to a host.

mod allocation;
mod builtins;
mod language;
mod limits;
mod mentions;
mod messages;
mod reactions;
mod world;
