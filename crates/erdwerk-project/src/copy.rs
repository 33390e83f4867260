//! Copying files out of packs and out of memory.

use erdwerk_source::{Bytes, Diagnostic, SaveLock, Vfs, WOULD_OVERWRITE, write_atomic};
use std::path::{Path, PathBuf};

/// Copies a file or a whole group into `folder`, unpacked, and gives the copy's path.
///
/// If that would replace a file with other contents, nothing is written.
pub fn copy_out(vfs: &Vfs, from: &Path, folder: &Path) -> Result<PathBuf, Diagnostic> {
    let to = folder.join(from.file_name().unwrap_or_default());
    copy_tree(vfs, from, &to).map(|()| to)
}

/// Makes `to` a copy of the file or group `from`.
pub(crate) fn copy_tree(vfs: &Vfs, from: &Path, to: &Path) -> Result<(), Diagnostic> {
    let (files, problems) = vfs.walk(from);
    problems.into_iter().next().map_or(Ok(()), Err)?;

    let disk = vfs.on_disk();
    let require_room = |target: &Path, bytes: &Bytes| {
        if disk.is_packed(target) || disk.read_if_present(target)?.is_some_and(|old| old != *bytes)
        {
            return Err(Diagnostic::new(&WOULD_OVERWRITE, target, "another file is in the way")
                .remedy("choose a new or empty folder"));
        }
        Ok(())
    };
    let mut copies = Vec::new();
    for file in files {
        let target: PathBuf = to.iter().chain(file.iter().skip(from.iter().count())).collect();
        let bytes = vfs.read(&file)?;
        require_room(&target, &bytes)?;
        copies.push((target, bytes));
    }
    copies.iter().try_for_each(|(target, bytes)| {
        // Another Erdwerk may have written there meanwhile.
        let _lock = SaveLock::acquire(target)?;
        require_room(target, bytes).and_then(|()| write_atomic(target, bytes))
    })
}
