//! Turns the states of game logic into what is seen. Nothing here touches the GPU.

mod actor;
mod animator;
mod bearing;
mod cast;
mod clock;
mod director;
mod gunfire;
mod presenter;
mod rig;
mod situation;

pub use actor::Actor;
pub(crate) use animator::speed;
pub use cast::Cast;
pub(crate) use cast::Figure;
pub(crate) use clock::{elapsed, looped, preview_steps};
pub(crate) use director::Director;
pub use presenter::Presenter;
pub use situation::{Guest, GunPose, Situation};
