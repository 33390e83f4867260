//! What is on disk, with paths followed into packs.

use crate::archive::{self, Folder, Limits, MAX_BYTES, Node, is_pack_name};
use crate::codes::{NOT_FOUND, not_found, too_large, unreadable};
use crate::paths::{absolute, or_here};
use crate::{Bytes, Diagnostic};
use std::collections::VecDeque;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

/// Where a path leads.
pub(super) enum Place {
    Disk(PathBuf, Metadata),
    Packed(Node),
}

/// The disk, and the packs that were opened last.
#[derive(Default)]
pub(super) struct Stored {
    packs: Mutex<VecDeque<OpenPack>>,
}

struct OpenPack {
    path: PathBuf,
    stamp: (u64, Option<SystemTime>),
    limits: Limits,
    root: Arc<Folder>,
}

/// `path` without its `..`, if the disk cannot take that detour: through a pack, or a folder that
/// is only in memory.
pub(super) fn shortcut(path: &Path) -> Option<PathBuf> {
    let detour = path.ancestors().find(|start| start.ends_with(Component::ParentDir))?;
    // Windows turns back by spelling alone, and so may arrive at the pack itself.
    (!detour.is_dir()).then(|| absolute(path))
}

/// The file on disk that `path` leads through, if any.
pub(super) fn enclosing_pack(path: &Path) -> Option<(&Path, Metadata)> {
    let mut above = path.ancestors().skip(1);
    above
        .find_map(|path| Some((path, fs::metadata(path).ok()?)))
        .filter(|(_, found)| found.is_file())
}

impl Stored {
    pub(super) fn locate(&self, path: &Path) -> Result<Place, Diagnostic> {
        let Some(direct) = shortcut(path) else { return self.follow(path) };
        self.follow(&direct)
            .map_err(|problem| if problem.code == NOT_FOUND.id { not_found(path) } else { problem })
    }

    fn follow(&self, path: &Path) -> Result<Place, Diagnostic> {
        let error = match fs::metadata(or_here(path)) {
            Ok(metadata) => return Ok(Place::Disk(path.to_owned(), metadata)),
            Err(error) => error,
        };
        let Some((pack, metadata)) = enclosing_pack(path).filter(|(pack, _)| is_pack_name(pack))
        else {
            return Err(unreadable(path, &error));
        };
        let mut node = Node::Folder(self.open_pack(pack, &metadata)?);
        let mut reached = pack.to_owned();
        for component in path.components().skip(pack.components().count()) {
            let Component::Normal(name) = component else { return Err(not_found(path)) };
            let folder = open_node(&node, &reached)?;
            node = folder.child(&name.to_string_lossy()).ok_or_else(|| not_found(path))?.clone();
            reached.push(name);
        }
        Ok(Place::Packed(node))
    }

    pub(super) fn read(&self, path: &Path) -> Result<Bytes, Diagnostic> {
        match self.locate(path)? {
            Place::Disk(file, metadata) => read_file(&file, &metadata),
            Place::Packed(Node::File(file)) => file.read(path),
            Place::Packed(Node::Folder(_)) => {
                Err(unreadable(path, &io::ErrorKind::IsADirectory.into()))
            }
        }
    }

    /// The names in a folder or pack, each with whether it is a folder or pack in turn.
    pub(super) fn list(&self, path: &Path) -> Result<Vec<(PathBuf, bool)>, Diagnostic> {
        let folder = match self.locate(path)? {
            Place::Disk(folder, metadata) if metadata.is_dir() => {
                return list_folder(or_here(&folder)).map_err(|error| unreadable(path, &error));
            }
            Place::Disk(pack, metadata) => self.open_pack(&pack, &metadata)?,
            Place::Packed(node) => open_node(&node, path)?,
        };
        let children = folder.children.iter();
        Ok(children
            .map(|(name, node)| entry(name.into(), matches!(node, Node::Folder(_))))
            .collect())
    }

    /// The pack, or the group inside one, that `path` names.
    pub(super) fn pack(&self, path: &Path) -> Option<Arc<Folder>> {
        match self.locate(path).ok()? {
            Place::Disk(pack, metadata) if metadata.is_file() => {
                self.open_pack(&pack, &metadata).ok()
            }
            Place::Disk(..) => None,
            Place::Packed(node) => open_node(&node, path).ok(),
        }
    }

    fn open_pack(&self, path: &Path, metadata: &Metadata) -> Result<Arc<Folder>, Diagnostic> {
        let packs = || self.packs.lock().unwrap_or_else(PoisonError::into_inner);
        let stamp = (metadata.len(), metadata.modified().ok());
        if let Some(pack) = packs().iter().find(|pack| pack.path == path && pack.stamp == stamp) {
            return Ok(Arc::clone(&pack.root));
        }
        // Unpacking happens outside the lock, so that other threads' reads do not wait for it.
        let limits = Limits::default();
        let root = archive::open(path, read_file(path, metadata)?, &limits)?;
        let mut packs = packs();
        packs.retain(|pack| pack.path != path);
        packs.push_back(OpenPack { path: path.into(), stamp, limits, root: Arc::clone(&root) });
        while packs.iter().map(|pack| pack.limits.unpacked()).sum::<usize>() > MAX_BYTES {
            packs.pop_front();
        }
        Ok(root)
    }
}

fn open_node(node: &Node, path: &Path) -> Result<Arc<Folder>, Diagnostic> {
    match node {
        Node::Folder(folder) => Ok(Arc::clone(folder)),
        Node::File(file) if is_pack_name(path) => file.open(path),
        Node::File(_) => Err(not_found(path)),
    }
}

fn read_file(path: &Path, metadata: &Metadata) -> Result<Bytes, Diagnostic> {
    if metadata.len() > MAX_BYTES as u64 {
        return Err(too_large(path, format!("this file has more than {} MiB", MAX_BYTES >> 20)));
    }
    // Reading a pipe or a device might never end.
    let bytes = match metadata.file_type() {
        kind if kind.is_file() => fs::read(path),
        kind if kind.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ => Err(io::Error::other("it is not a regular file")),
    };
    bytes.map(Bytes::from).map_err(|error| unreadable(path, &error))
}

fn list_folder(path: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
    let describe = |found: io::Result<fs::DirEntry>| {
        let found = found?;
        let kind = found.file_type()?;
        Ok(entry(
            found.file_name().into(),
            kind.is_dir() || kind.is_symlink() && found.path().is_dir(),
        ))
    };
    fs::read_dir(path)?.map(describe).collect()
}

fn entry(name: PathBuf, is_folder: bool) -> (PathBuf, bool) {
    let is_group = is_folder || is_pack_name(&name);
    (name, is_group)
}
