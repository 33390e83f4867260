//! Writing pictures, snapshots and exports, which may replace earlier ones and nothing else.
//!
//! An output carries a stamp. Files that belong to it and have no room for one, such as a
//! scene's meshes, are listed in that stamp by their checksums.

mod stamp;

use std::fs;
use std::path::{Path, PathBuf};

use crate::codes::{WOULD_OVERWRITE, unreadable};
use crate::{Diagnostic, write_atomic};
use stamp::{Listing, checksum};

/// Holds the stamp of an output that is a folder. Clonk passes over names that start with a dot.
const FOLDER_STAMP: &str = ".erdwerk-export";
/// Reading a larger file only to refuse it would take too long.
const LARGEST_OUTPUT: u64 = 1 << 33;

/// Which files an output may replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overwrite {
    /// Pictures, snapshots and exports that Erdwerk wrote and nobody has edited since.
    #[default]
    Outputs,
    /// Any file, because the user has asked for that.
    Anything,
}

/// What writing a folder will do.
struct FolderPlan {
    listing: Listing,
    /// What only the earlier output had.
    stale: Vec<PathBuf>,
    /// The user's files that interfere, and stay.
    foreign: Vec<PathBuf>,
}

impl Overwrite {
    /// Fails if an output may not go to `path`. Ask before the work that makes it.
    pub fn check(self, path: &Path) -> Result<(), Diagnostic> {
        self.check_output(path, &[]).map(drop)
    }

    /// Writes an output [atomically](write_atomic), or fails if it may not go to `path`.
    pub fn write(self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.write_with::<&[u8]>(path, bytes, &[])
    }

    /// Writes an output and the files that belong to it. If one of them may not be written, none is.
    pub fn write_with<B: AsRef<[u8]>>(
        self,
        path: &Path,
        bytes: &[u8],
        parts: &[(PathBuf, B)],
    ) -> Result<(), Diagnostic> {
        let listing = self.check_with(path, bytes, parts)?;
        write_all(path, bytes, parts, &listing)
    }

    /// What the new output will list, if it and all its parts may be written.
    fn check_with<B: AsRef<[u8]>>(
        self,
        path: &Path,
        bytes: &[u8],
        parts: &[(PathBuf, B)],
    ) -> Result<Listing, Diagnostic> {
        let earlier = self.check_output(path, bytes)?;
        let mut listing = Listing::new();
        for (part, new) in parts.iter().map(|(part, new)| (part, new.as_ref())) {
            match self.in_the_way(part)?.filter(|old| !earlier.contains(&digest(part, old))) {
                // The user's own copy of the same bytes stays the user's.
                Some(old) if old == new => {}
                Some(_) => return Err(refusal(part)),
                None => _ = listing.insert(digest(part, new)),
            }
        }
        Ok(listing)
    }

    /// Writes an output that is a folder of files, and removes what only an earlier one had.
    ///
    /// A file of the user's for which `interferes` holds must not lie in the folder. Where
    /// anything may be replaced, such files stay and are returned.
    pub fn write_folder<B: AsRef<[u8]>>(
        self,
        folder: &Path,
        files: &[(PathBuf, B)],
        interferes: impl Fn(&Path) -> bool,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        let FolderPlan { listing, stale, mut foreign } =
            self.plan_folder(folder, files, interferes)?;
        // Removing comes first: where the disk ignores letter case, an old name may be a new one.
        foreign.extend(stale.into_iter().filter(|file| fs::remove_file(file).is_err()));
        write_all(&folder.join(FOLDER_STAMP), stamp::FOLDER_NOTE, files, &listing)?;
        Ok(foreign)
    }

    /// Fails if one of `files` may not be written into `folder`, beside whatever else is there.
    pub fn check_folder<B: AsRef<[u8]>>(
        self,
        folder: &Path,
        files: &[(PathBuf, B)],
    ) -> Result<(), Diagnostic> {
        self.plan_folder(folder, files, |_| false).map(drop)
    }

    fn plan_folder<B: AsRef<[u8]>>(
        self,
        folder: &Path,
        files: &[(PathBuf, B)],
        interferes: impl Fn(&Path) -> bool,
    ) -> Result<FolderPlan, Diagnostic> {
        let stamp_file = folder.join(FOLDER_STAMP);
        let earlier = Self::Outputs.check_output(&stamp_file, &[]).unwrap_or_default();
        let (mut stale, mut foreign) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(folder).into_iter().flatten() {
            let file = entry.map_err(|error| unreadable(folder, &error))?.path();
            if files.iter().any(|(new, _)| *new == file) {
                continue;
            }
            match Self::Outputs.in_the_way(&file) {
                Ok(Some(old)) if earlier.contains(&digest(&file, &old)) => stale.push(file),
                _ if interferes(&file) => foreign.push(file),
                _ => {}
            }
        }
        foreign.sort();
        if let Some(file) = foreign.first().filter(|_| self == Self::Outputs) {
            let message = "this file is in the way: it would become part of the output";
            return Err(Diagnostic::new(&WOULD_OVERWRITE, file, message)
                .remedy("choose another folder, or give `--force`"));
        }
        let listing = self.check_with(&stamp_file, stamp::FOLDER_NOTE, files)?;
        Ok(FolderPlan { listing, stale, foreign })
    }

    /// What the earlier output at `path` lists, if `bytes` may take its place.
    fn check_output(self, path: &Path, bytes: &[u8]) -> Result<Listing, Diagnostic> {
        match self.in_the_way(path)? {
            Some(old) if old != bytes => stamp::read(&old).ok_or_else(|| refusal(path)),
            _ => Ok(Listing::new()),
        }
    }

    /// The bytes that writing to `path` would destroy, unless they do not matter.
    fn in_the_way(self, path: &Path) -> Result<Option<Vec<u8>>, Diagnostic> {
        // A device or a pipe is written to, not replaced.
        let file = fs::metadata(path).ok().filter(|old| old.is_file() && old.len() > 0);
        match file.filter(|_| self == Self::Outputs) {
            Some(old) if old.len() > LARGEST_OUTPUT => Err(refusal(path)),
            Some(_) => fs::read(path).map(Some).map_err(|error| unreadable(path, &error)),
            None => Ok(None),
        }
    }
}

fn write_all<B: AsRef<[u8]>>(
    path: &Path,
    bytes: &[u8],
    parts: &[(PathBuf, B)],
    listing: &Listing,
) -> Result<(), Diagnostic> {
    parts.iter().try_for_each(|(part, new)| write_atomic(part, new.as_ref()))?;
    write_atomic(path, &stamp::add(bytes, listing))
}

fn digest(part: &Path, bytes: &[u8]) -> u32 {
    checksum(&[part.file_name().unwrap_or_default().as_encoded_bytes(), bytes])
}

fn refusal(path: &Path) -> Diagnostic {
    let message = "this file would be lost: Erdwerk did not write it, or it was edited since";
    Diagnostic::new(&WOULD_OVERWRITE, path, message)
        .remedy("choose another name, or give `--force` to replace it")
}
