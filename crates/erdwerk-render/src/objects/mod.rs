//! Puts on a stage what `erdwerk-present` says that objects show. Nothing here touches the GPU.

mod actor;
mod cast;
mod gunfire;
mod playback;
mod presenter;

pub use actor::Actor;
pub use cast::Cast;
pub(crate) use cast::ObjectArt;
pub use presenter::Presenter;
