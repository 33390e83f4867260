//! Saving, so that a file is always either the old one or the new one.

use crate::codes::UNWRITABLE;
use crate::{Diagnostic, paths};
use std::fs::{self, File, Metadata, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{self, Path};
use std::thread;
use std::time::Duration;

const LOCK_PAUSE: Duration = Duration::from_millis(5);
const LOCK_TRIES: u32 = 4000;
const SWAP_TRIES: u32 = 400;

/// Writes a file beside its place and swaps it in, making folders as needed.
///
/// A replaced file keeps its owner, group and permissions, as far as the user may give them, and
/// a symbolic link keeps pointing to it. If this fails, as on a full disk or for a read-only file,
/// the old contents stay whole.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_atomic_like(path, bytes, path)
}

/// Like [`write_atomic`]. A file that is new gets the owner, group and permissions of `model`.
pub fn write_atomic_like(path: &Path, bytes: &[u8], model: &Path) -> Result<(), Diagnostic> {
    swap_in(path, bytes, model).map_err(|error| unwritable(path, &error))
}

/// While it lives, no other Erdwerk saves an edit to a file. Hold it from comparing the file with
/// what was read until it is written.
#[derive(Debug)]
#[must_use]
pub struct SaveLock {
    _locked: Option<File>,
}

impl SaveLock {
    /// Waits for its turn on `file`. Fails if that has not come after 20 seconds.
    pub fn acquire(file: &Path) -> Result<Self, Diagnostic> {
        // Saving replaces the file, so the lock is on its folder.
        let real = paths::real(file);
        let folder = real.parent().unwrap_or(&real);
        let opened = fs::create_dir_all(folder).and_then(|()| {
            if cfg!(unix) { File::open(folder) } else { File::create(lock_file_for(folder)) }
        });
        for _ in 0..LOCK_TRIES {
            match opened.as_ref().map(File::try_lock) {
                Ok(Err(TryLockError::WouldBlock)) => thread::sleep(LOCK_PAUSE),
                // Some network disks have no locks, and saving must work on those too.
                _ => return Ok(Self { _locked: opened.ok() }),
            }
        }
        Err(Diagnostic::new(&UNWRITABLE, file, "another program keeps this file's folder locked")
            .remedy("try again once it has finished"))
    }
}

/// Windows locks only files. This one stands for `folder`, and lies where no mod ships it.
fn lock_file_for(folder: &Path) -> path::PathBuf {
    let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(folder);
    std::env::temp_dir().join(format!("erdwerk-{digest:016x}.lock"))
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let remedy = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some disk space",
        io::ErrorKind::PermissionDenied => "make it writable, or choose another place",
        _ => "choose another place",
    };
    Diagnostic::new(&UNWRITABLE, path, format!("cannot write this file: {}", error.kind()))
        .remedy(remedy)
}

fn swap_in(path: &Path, bytes: &[u8], model: &Path) -> io::Result<()> {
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
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old.or_else(|| fs::metadata(model).ok()) {
        inherit(file.as_file(), &old)?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    // Windows replaces no file while another program, such as the game, is reading it.
    for _ in (0..SWAP_TRIES).take_while(|_| cfg!(windows)) {
        match file.persist(&target) {
            Ok(_) => return Ok(()),
            Err(refusal) => file = refusal.file,
        }
        thread::sleep(LOCK_PAUSE);
    }
    file.persist(&target)?;
    Ok(())
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but any member of the group may keep that.
        let owners = [Some(old.uid()), None];
        _ = owners.into_iter().any(|owner| fchown(file, owner, Some(old.gid())).is_ok());
    }
    file.set_permissions(old.permissions())
}
