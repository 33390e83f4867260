//! What can go wrong with a file before its format matters.

use crate::Diagnostic;
use std::io;
use std::path::Path;

crate::codes! {
    NOT_FOUND = error "file-not-found":
        "The path names no file or folder. A path may lead into a zip or a packed group, as in \
         `Objects.ocd/Clonk.ocd/Graphics.mesh`.";
    UNREADABLE = error "unreadable-file":
        "The operating system refused to read this path, or it is not a regular file.";
    DAMAGED_PACK = error "damaged-pack":
        "A zip or packed group is cut short or garbled, most often by an interrupted download. \
         For a packed group, the offset counts unpacked bytes.";
    TOO_LARGE = error "too-large":
        "A file, or all that a pack unpacks to, may have up to 512 MiB, and a text 32 MiB. Packs \
         nest up to 32 deep, and a folder tree may hold up to a million entries. Real games stay \
         far below that.";
    UNWRITABLE = error "unwritable-file":
        "The file could not be saved. It is written beside its place and then swapped in, so the \
         old contents are still whole.";
    WOULD_OVERWRITE = error "would-overwrite":
        "A picture, snapshot or export replaces an earlier one that Erdwerk wrote and nobody has \
         edited since. It replaces any other file only with `--force`. A copy of a project or a \
         pack never replaces a file with other contents. Nothing was written.";
    READ_ONLY_PACK = error "read-only-pack":
        "Files inside zips and packed groups are never rewritten. Copy the file or the group out \
         into a folder, and change the copy.";
    STALE_EDIT = error "stale-edit":
        "The change does not fit the files as they are now: one has changed since, or the name of \
         a new one is taken. Nothing was changed.";
    STRAY_BYTES = error "stray-bytes":
        "LegacyClonk's files are read as Windows-1252 and all others as UTF-8, unless a byte \
         order mark says otherwise. This file has bytes that mean nothing in its encoding. In a \
         comment they do no harm and are kept; in a name or value nobody can tell what they stand \
         for.";
    UNFIT_CHARACTER = error "unfit-character":
        "LegacyClonk reads its files as Windows-1252, which has the letters of western Europe \
         only. A change never converts a file, so one with another character is refused. Nothing \
         was changed.";
}

pub(crate) fn not_found(path: &Path) -> Diagnostic {
    Diagnostic::new(&NOT_FOUND, path, "there is no such file or folder")
        .remedy("check the path's spelling")
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory | io::ErrorKind::InvalidFilename => {
            not_found(path)
        }
        // A browser has no disk.
        io::ErrorKind::Unsupported if cfg!(target_family = "wasm") => not_found(path),
        _ => Diagnostic::new(&UNREADABLE, path, format!("cannot read this: {error}"))
            .remedy("check that it is a regular file that you may read"),
    }
}

pub(crate) fn damaged(path: &Path, cause: impl Into<String>) -> Diagnostic {
    Diagnostic::new(&DAMAGED_PACK, path, cause).remedy("get a fresh copy of the pack")
}

pub(crate) fn too_large(path: &Path, cause: impl Into<String>) -> Diagnostic {
    Diagnostic::new(&TOO_LARGE, path, cause).remedy("split it up, or leave it out")
}
