//! Zip files, whose members are unpacked when they are read.

use super::{Contents, ENTRY_COST, File, Folder, Limits, Node, read_up_to, sanitised};
use crate::codes::damaged;
use crate::{Bytes, Diagnostic};
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use zip::ZipArchive;

pub(super) struct Member {
    archive: ZipArchive<Cursor<Bytes>>,
    index: usize,
}

impl Member {
    pub(super) fn read(&self, path: &Path) -> Result<Bytes, Diagnostic> {
        let fault =
            |error: &dyn std::fmt::Display| damaged(path, format!("cannot unpack this: {error}"));
        let mut archive = self.archive.clone();
        let mut member = archive.by_index(self.index).map_err(|error| fault(&error))?;
        let (size, offset) = (member.size() as usize, member.header_start());
        let mut bytes = Vec::new();
        // Reading past the end compares the checksum, and exposes a size that lied.
        match read_up_to(&mut member, size, &mut bytes).and_then(|()| member.read(&mut [0])) {
            Ok(0) => Ok(bytes.into()),
            Ok(_) => Err(fault(&"it is longer than the zip says").at_offset(offset)),
            Err(error) => Err(fault(&error).at_offset(offset)),
        }
    }
}

pub(super) fn open(path: &Path, bytes: Bytes, limits: &Limits) -> Result<Folder, Diagnostic> {
    let end = bytes.len() as u64;
    let fault =
        |error| damaged(path, format!("cannot read the zip's directory: {error}")).at_offset(end);
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(fault)?;
    for index in 0..archive.len() {
        limits.claim(
            path,
            archive.by_index_data(index).map_err(fault)?.size().saturating_add(ENTRY_COST),
        )?;
    }

    let mut root = Folder::default();
    for (index, name) in archive.file_names().enumerate() {
        let name = name.map_err(fault)?;
        let mut parts: Vec<_> = name.split(['/', '\\']).filter(|part| *part != ".").collect();
        let file = parts.pop().filter(|file| !file.is_empty());
        parts.retain(|part| !part.is_empty());
        let limits = parts.iter().try_fold(limits.clone(), |limits, _| limits.deeper(path))?;
        if let (Some(folder), Some(file)) = (make_folders(&mut root, &parts), file) {
            let member = Contents::Zipped(Member { archive: archive.clone(), index });
            folder.children.entry(sanitised(file.into())).or_insert(File::node(member, &limits));
        }
    }
    Ok(root)
}

/// `None` if a file has taken one of the names.
fn make_folders<'a>(root: &'a mut Folder, names: &[&str]) -> Option<&'a mut Folder> {
    names.iter().try_fold(root, |folder, &name| {
        match folder.children.entry(sanitised(name.into())).or_insert(Node::Folder(Arc::default()))
        {
            Node::Folder(child) => Arc::get_mut(child),
            Node::File(_) => None,
        }
    })
}
