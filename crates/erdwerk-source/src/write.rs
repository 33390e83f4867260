//! Saving, so that a file is always either the old one or the new one.

use crate::Diagnostic;
use crate::codes::UNWRITABLE;
use std::io::{self, Write};
use std::path::Path;
use std::{fs, path};

/// Writes a file beside its place and swaps it in, making folders as needed.
///
/// A replaced file keeps its permissions, and a symbolic link keeps pointing to it. If this
/// fails, as on a full disk or for a read-only file, the old contents stay whole.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    swap_in(path, bytes).map_err(|error| {
        let remedy = match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some disk space",
            io::ErrorKind::PermissionDenied => "make it writable, or choose another place",
            _ => "choose another place",
        };
        Diagnostic::new(&UNWRITABLE, path, format!("cannot write this file: {}", error.kind()))
            .remedy(remedy)
    })
}

fn swap_in(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    let old = fs::metadata(&target).ok();
    match &old {
        // A device or a pipe must not be replaced by a file.
        Some(old) if !old.is_file() => return fs::write(&target, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // `create_new` gives the usual permissions, where a temporary file's would be private.
    let mut file = tempfile::Builder::new()
        .prefix(".erdwerk-")
        .suffix(".tmp")
        .make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&target)?;
    Ok(())
}
