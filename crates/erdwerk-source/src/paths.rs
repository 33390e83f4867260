//! The spellings of one path, which may lead into a pack or name a file that is not on disk.

use std::path::{Component, Path, PathBuf};

/// `.` for the empty path, which is the parent of a bare file name.
pub fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// `path` from the root, without `.` and `..`. It goes by spelling alone, and follows no links.
pub fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in anchored(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() || plain.has_root() => {
                plain.pop();
            }
            _ => plain.push(part),
        }
    }
    plain
}

/// Like [`absolute`], with links followed for as far as the path is on disk.
pub fn real(path: &Path) -> PathBuf {
    let path = anchored(path);
    let resolved =
        |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    absolute(
        &path
            .ancestors()
            .filter(|start| start.exists())
            .find_map(resolved)
            .unwrap_or_else(|| path.clone()),
    )
}

/// Whether `path` is `folder` or lies below it, as it is spelled or with links followed.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    absolute(path).starts_with(absolute(folder)) || real(path).starts_with(real(folder))
}

/// `path`, moved from below `from` to below `to`. Any other path stays.
pub fn rebased(path: &Path, from: &Path, to: &Path) -> PathBuf {
    path.strip_prefix(from).map_or_else(|_| path.to_owned(), |rest| to.iter().chain(rest).collect())
}

/// Whether these are two names here, and one on a disk that ignores letter case.
pub fn differ_only_in_case(first: &Path, second: &Path) -> bool {
    let folded = |path: &Path| path.to_string_lossy().to_lowercase();
    first != second && folded(first) == folded(second)
}

/// Where there is no current folder, as in a browser, a relative path stays one.
fn anchored(path: &Path) -> PathBuf {
    std::path::absolute(or_here(path)).unwrap_or_else(|_| path.to_owned())
}

/// The last part of `path`, or nothing.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `path` as content files and lists write it: with forward slashes on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// `path` as seen from the folder `root`, or in full if it lies elsewhere; [`slashed`].
pub fn relative(path: &Path, root: &Path) -> String {
    slashed(path.strip_prefix(root).unwrap_or(path))
}
