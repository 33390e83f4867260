//! Paths as the user sees them, and as they change when the project moves.

use std::path::{Path, PathBuf};

use erdwerk_source::paths::rebased;

/// A path as content files and lists write it: with forward slashes on every system.
pub(crate) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// `path` as seen from the folder `root`, or in full if it lies elsewhere.
pub(crate) fn relative(path: &Path, root: &Path) -> String {
    slashed(path.strip_prefix(root).unwrap_or(path))
}

/// The project's folder before and after "Save as".
pub(crate) struct Relocation<'a> {
    pub from: &'a Path,
    pub to: &'a Path,
}

impl Relocation<'_> {
    /// Takes `path` along, if it lay in the project.
    pub(crate) fn carry(&self, path: &mut PathBuf) {
        *path = rebased(path, self.from, self.to);
    }
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
