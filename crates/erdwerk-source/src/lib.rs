//! Folders, zips and packed groups as one file tree, with diagnostics and safe writes.
//!
//! This crate knows the meaning of no format. A [`Vfs`] reads files wherever they lie, [`Text`]
//! decodes them without losing a byte, a [`Diagnostic`] says what is wrong with one, and an
//! [`Edit`] changes it.
//!
//! ```
//! use erdwerk_source::{Edit, TextEdit, Vfs};
//! use std::path::Path;
//!
//! let vfs = Vfs::new();
//! let file = Path::new("mod/Sand.ocm");
//! vfs.insert(file, b"Density=50\r\n".to_vec());
//!
//! vfs.apply(&Edit::new("Set Density").change(file, vec![TextEdit::replace(8..10, "60")]))?;
//! assert_eq!(&*vfs.read(file)?, b"Density=60\r\n");
//! # Ok::<(), erdwerk_source::Diagnostic>(())
//! ```

mod archive;
mod codes;
mod diagnostic;
mod edit;
mod encoding;
mod names;
mod output;
pub mod paths;
mod problems;
mod report;
mod text;
mod vfs;
pub mod wording;
mod write;

pub use archive::pack_group;
pub use bytes::Bytes;
pub use codes::{CODES, WOULD_OVERWRITE};
pub use diagnostic::{Code, Details, Diagnostic, Fix, Severity};
pub use edit::{Change, Edit, FileChange, TextEdit};
pub use encoding::Encoding;
pub use names::{has_extension, is_plain_name};
pub use output::Overwrite;
pub use problems::Problems;
pub use report::printable;
pub use text::{Text, stray_bytes};
pub use vfs::{Entry, Vfs};
pub use write::{SaveLock, write_atomic, write_atomic_like};
