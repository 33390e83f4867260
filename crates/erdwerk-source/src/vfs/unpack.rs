//! Packs that come as bytes, where there is no disk to put them on.

use super::Vfs;
use crate::archive::{self, Folder, Limits, Node, is_pack_name};
use crate::{Bytes, Diagnostic};
use std::path::{Path, PathBuf};

impl Vfs {
    /// Like [`Vfs::insert`], but a zip or packed group becomes a folder in memory, as do those in it.
    ///
    /// Fails, and inserts nothing, if a pack is damaged or too large.
    pub fn insert_unpacked(&self, path: &Path, bytes: Bytes) -> Result<(), Diagnostic> {
        let mut files = Vec::new();
        if is_pack_name(path) {
            collect(&*archive::open(path, bytes, &Limits::default())?, path, &mut files)?;
        } else {
            files.push((path.to_owned(), bytes));
        }
        files.into_iter().for_each(|(path, bytes)| self.insert(path, bytes));
        Ok(())
    }
}

fn collect(
    folder: &Folder,
    path: &Path,
    files: &mut Vec<(PathBuf, Bytes)>,
) -> Result<(), Diagnostic> {
    for (name, node) in &folder.children {
        let path = path.join(name);
        match node {
            Node::Folder(folder) => collect(folder, &path, files)?,
            Node::File(pack) if is_pack_name(&path) => collect(&*pack.open(&path)?, &path, files)?,
            Node::File(file) => files.push((path.clone(), file.read(&path)?)),
        }
    }
    Ok(())
}
