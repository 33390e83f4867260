//! Which project a path belongs to.

use crate::objects::Catalogue;
use erdwerk_object::SETTINGS_FILE;
use erdwerk_ogre::Library;
use erdwerk_source::Vfs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) fn has_settings(vfs: &Vfs, folder: &Path) -> bool {
    vfs.is_file(&folder.join(SETTINGS_FILE))
}

/// The absolute path without links. An empty path, a bare name's parent, is the working folder.
pub(crate) fn real_folder(folder: &Path) -> io::Result<PathBuf> {
    Path::new(".").join(folder).canonicalize()
}

/// One spelling of a path that has several: `Tank.object.toml`, `../objects/Tank.object.toml`.
///
/// Its end may lie in a pack or in memory.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let from = |start: &Path| Some(real_folder(start).ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(from).map_or_else(|| path.into(), |real| real.components().collect())
}

/// The nearest folder at or above `path` with an `erdwerk.toml`, else the path's own folder.
///
/// The result is spelled as `path` is, so that messages show the paths that the user typed.
pub fn project_root(vfs: &Vfs, path: &Path) -> PathBuf {
    let own = if vfs.is_group(path) { path } else { path.parent().unwrap_or(path) };
    let spelled = own.ancestors().take_while(|folder| folder.file_name().is_some());
    // Past the named folders of a relative path, the way up leads through `..`.
    let top = own.ancestors().find(|folder| folder.file_name().is_none()).unwrap_or(own);
    let levels = real_folder(top).map_or(1, |real| real.ancestors().count());
    let beyond = (0..levels).map(|up| (0..up).fold(top.to_owned(), |folder, _| folder.join("..")));

    let mut folders = spelled.map(Path::to_owned).chain(beyond);
    folders.find(|folder| has_settings(vfs, folder)).unwrap_or_else(|| own.to_owned())
}

/// Where a mesh finds its skeleton, materials and textures: in its project if that has an
/// `erdwerk.toml`, else in `assets` and around the file.
pub fn library_for(vfs: &Vfs, mesh: &Path, assets: &[PathBuf]) -> Arc<Library> {
    let root = project_root(vfs, mesh);
    if has_settings(vfs, &root) {
        Arc::clone(Catalogue::load(vfs, &root, assets).library())
    } else {
        Library::for_file(vfs.clone(), mesh, assets).into()
    }
}
