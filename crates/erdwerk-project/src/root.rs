//! Which project a path belongs to.

use erdwerk_object::SETTINGS_FILE;
use erdwerk_source::{Vfs, paths};
use std::path::{Path, PathBuf};

pub(crate) fn has_settings(vfs: &Vfs, folder: &Path) -> bool {
    vfs.is_file(&folder.join(SETTINGS_FILE))
}

/// The nearest folder at or above `path` with an `erdwerk.toml`, else the path's own folder.
///
/// The result is spelled as `path` is, so that messages show the paths that the user typed.
pub fn project_root(vfs: &Vfs, path: &Path) -> PathBuf {
    let own = if vfs.is_group(path) { path } else { path.parent().unwrap_or(path) };
    let spelled = own.ancestors().take_while(|folder| folder.file_name().is_some());
    // Past the named folders of a relative path, the way up leads through `..`.
    let top = own.ancestors().find(|folder| folder.file_name().is_none()).unwrap_or(own);
    let levels = paths::real(top).ancestors().count();
    let beyond = (0..levels).map(|up| (0..up).fold(top.to_owned(), |folder, _| folder.join("..")));

    let mut folders = spelled.map(Path::to_owned).chain(beyond);
    folders.find(|folder| has_settings(vfs, folder)).unwrap_or_else(|| own.to_owned())
}
