//! The files in memory, each found under any spelling of its path.

use crate::Bytes;
use crate::paths::absolute;
use std::collections::BTreeMap;
use std::ops::Bound;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub(super) struct Overlay {
    /// By absolute path.
    files: BTreeMap<PathBuf, MemoryFile>,
}

#[derive(Clone)]
pub(super) struct MemoryFile {
    /// The path as it was first given.
    pub spelling: PathBuf,
    /// `None` hides the file on disk.
    pub bytes: Option<Bytes>,
}

impl Overlay {
    pub(super) fn get(&self, path: &Path) -> Option<&MemoryFile> {
        self.files.get(&absolute(path))
    }

    pub(super) fn set(&mut self, path: PathBuf, bytes: Option<Bytes>) {
        let in_memory = self.files.entry(absolute(&path));
        in_memory.or_insert(MemoryFile { spelling: path, bytes: None }).bytes = bytes;
    }

    pub(super) fn remove(&mut self, path: &Path) {
        self.files.remove(&absolute(path));
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = &Path> {
        self.files.values().map(|in_memory| in_memory.spelling.as_path())
    }

    /// The paths below `folder`, relative to it, each with whether the file exists.
    pub(super) fn below(&self, folder: &Path) -> impl Iterator<Item = (&Path, bool)> {
        let folder = absolute(folder);
        let after = self.files.range::<Path, _>((Bound::Excluded(&*folder), Bound::Unbounded));
        after
            .map_while(move |(path, in_memory)| {
                Some((path.strip_prefix(&folder).ok()?, in_memory.bytes.is_some()))
            })
            .filter(|(rest, _)| !rest.has_root())
    }

    pub(super) fn has_files_in(&self, folder: &Path) -> bool {
        self.below(folder).any(|(_, exists)| exists)
    }
}
