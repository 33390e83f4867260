//! Commands. None changes a file: each yields an [`Edit`](erdwerk_source::Edit), which can be applied and undone.

mod draft;
mod files;
mod nodes;
mod placement;
mod variants;
mod wreck;

pub use draft::Draft;
pub use files::Use;
