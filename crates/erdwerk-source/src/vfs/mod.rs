//! The file tree that everything reads through: unsaved edits over packs over the disk.

mod overlay;
mod stored;
mod unpack;
mod walk;

use crate::archive::{Node, is_pack_name};
use crate::codes::{NOT_FOUND, not_found, too_large};
use crate::{Bytes, Diagnostic, Edit, Encoding, FileChange, Text};
use overlay::Overlay;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use stored::{Place, Stored};

/// Decoding may triple a text, and parsing multiplies it again.
const MAX_TEXT_BYTES: usize = 32 << 20;

/// Folders, zips and packed groups as one tree of plain paths, with files in memory on top.
///
/// A path may lead into a pack: `Objects.ocd/Clonk.ocd/Graphics.mesh`. Nothing here writes to
/// disk. Clones share the files in memory and the packs that are open.
///
/// `x`, `./x`, `a/../x` and the absolute path are one file. For files in memory that goes by
/// spelling alone: links are not followed, and letter case counts.
#[derive(Clone, Default)]
pub struct Vfs {
    overlay: Arc<RwLock<Overlay>>,
    stored: Arc<Stored>,
}

/// A name in a folder or pack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The last part of the path.
    pub name: String,
    /// The listed path joined with the name.
    pub path: PathBuf,
    /// Whether it can be listed in turn: a folder, a zip or a packed group.
    pub is_group: bool,
}

impl Vfs {
    /// The disk as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// A copy that later changes in memory do not reach, and that does not pass on its own.
    #[must_use]
    pub fn frozen(&self) -> Self {
        Self { overlay: Arc::new(self.overlay().clone().into()), stored: Arc::clone(&self.stored) }
    }

    /// The same tree without the files in memory.
    #[must_use]
    pub fn on_disk(&self) -> Self {
        Self { overlay: Arc::default(), stored: Arc::clone(&self.stored) }
    }

    /// A file's bytes. Fails if it is missing, unreadable, over 512 MiB or in a damaged pack.
    pub fn read(&self, path: &Path) -> Result<Bytes, Diagnostic> {
        let in_memory = self.overlay().get(path).map(|in_memory| in_memory.bytes.clone());
        in_memory
            .map_or_else(|| self.stored.read(path), |bytes| bytes.ok_or_else(|| not_found(path)))
    }

    /// Like [`Vfs::read`], with `None` if there is no such file.
    pub fn read_if_present(&self, path: &Path) -> Result<Option<Bytes>, Diagnostic> {
        match self.read(path) {
            Err(problem) if problem.code == NOT_FOUND.id => Ok(None),
            other => other.map(Some),
        }
    }

    /// A file's text, in its [`Encoding`]. Fails as [`Vfs::read`] does, and over 32 MiB.
    pub fn read_text(&self, path: &Path) -> Result<Text, Diagnostic> {
        let bytes = self.read(path)?;
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(too_large(
                path,
                format!("this text has over {} MiB", MAX_TEXT_BYTES >> 20),
            ));
        }
        Ok(Text::new(bytes, Encoding::of(path)))
    }

    /// What a folder or pack holds, in order of the lower-case names.
    ///
    /// Fails if it is missing, unreadable or damaged.
    pub fn list(&self, folder: &Path) -> Result<Vec<Entry>, Diagnostic> {
        let stored = self.stored.list(folder);
        let overlay = self.overlay();
        let mut names: BTreeMap<PathBuf, bool> = match stored {
            Err(_) if overlay.has_files_in(folder) => BTreeMap::new(),
            other => other?.into_iter().collect(),
        };
        for (rest, exists) in overlay.below(folder) {
            let mut parts = rest.iter();
            let (Some(name), is_folder) = (parts.next(), parts.next().is_some()) else { continue };
            if exists {
                names.insert(name.into(), is_folder);
            } else if !is_folder {
                names.remove(Path::new(name));
            }
        }
        let mut entries: Vec<_> = names
            .into_iter()
            .map(|(name, is_group)| Entry {
                name: name.to_string_lossy().into_owned(),
                is_group,
                path: folder.join(name),
            })
            .collect();
        entries.sort_by_cached_key(|entry| entry.name.to_lowercase());
        Ok(entries)
    }

    /// Like [`Vfs::list`], in the order in which Clonk's engines go through it: a packed group's
    /// own, and otherwise that of the names' bytes.
    pub fn list_as_stored(&self, folder: &Path) -> Result<Vec<Entry>, Diagnostic> {
        let (mut entries, pack) = (self.list(folder)?, self.stored.pack(folder));
        let position = |name: &str| pack.as_ref()?.positions.get(name).copied();
        entries.sort_by_cached_key(|entry| (position(&entry.name), entry.name.clone()));
        Ok(entries)
    }

    /// What `name` means below `folder`, ignoring letter case where nothing matches exactly.
    /// `name` may hold `/`, `\` and `..`.
    pub fn find(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let mut parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        parts.try_fold(folder.to_owned(), |folder, part| {
            if part == ".." {
                let parent = folder.file_name().and(folder.parent());
                return Some(parent.map_or_else(|| folder.join(".."), Path::to_owned));
            }
            let entries = self.list(&folder).ok()?;
            let lower = part.to_lowercase();
            let exact = entries.iter().find(|entry| entry.name == part);
            let found = exact.or_else(|| entries.iter().find(|e| e.name.to_lowercase() == lower));
            found.map(|entry| entry.path.clone())
        })
    }

    /// Whether its folder lists `path` in this very spelling, whatever others the disk accepts.
    pub fn is_listed(&self, path: &Path) -> bool {
        let entries = self.list(path.parent().unwrap_or(path)).unwrap_or_default();
        entries.iter().any(|entry| entry.path == path)
    }

    /// Whether `path` is a folder, a zip or a packed group.
    pub fn is_group(&self, path: &Path) -> bool {
        let is_folder = |place| match place {
            Place::Disk(_, metadata) => metadata.is_dir(),
            Place::Packed(node) => matches!(node, Node::Folder(_)),
        };
        let is_stored =
            || self.stored.locate(path).is_ok_and(|place| is_folder(place) || is_pack_name(path));
        let (has_files, is_in_memory) = {
            let overlay = self.overlay();
            (overlay.has_files_in(path), overlay.get(path).is_some())
        };
        has_files || !is_in_memory && is_stored()
    }

    /// Whether `path` is a file other than a pack.
    pub fn is_file(&self, path: &Path) -> bool {
        let in_memory = self.overlay().get(path).map(|in_memory| in_memory.bytes.is_some());
        in_memory.unwrap_or_else(|| match self.stored.locate(path) {
            Ok(Place::Disk(_, metadata)) => metadata.is_file() && !is_pack_name(path),
            Ok(Place::Packed(Node::File(_))) => !is_pack_name(path),
            _ => false,
        })
    }

    /// Fails with the reason if `path` is neither a file nor a group, as when a pack on the way
    /// is damaged.
    pub fn require(&self, path: &Path) -> Result<(), Diagnostic> {
        if self.is_file(path) || self.is_group(path) { Ok(()) } else { self.read(path).map(drop) }
    }

    /// Whether `path` lies inside a pack, and so cannot be changed. It need not exist.
    pub fn is_packed(&self, path: &Path) -> bool {
        stored::enclosing_pack(stored::shortcut(path).as_deref().unwrap_or(path)).is_some()
    }

    /// Puts a file in memory, in place of the one on disk if there is one.
    ///
    /// It is a plain file even if it has the name of a pack.
    pub fn insert(&self, path: impl Into<PathBuf>, bytes: impl Into<Bytes>) {
        self.set(path, Some(bytes.into()));
    }

    /// Like [`Vfs::insert`]; `None` hides the file.
    pub fn set(&self, path: impl Into<PathBuf>, bytes: Option<Bytes>) {
        self.overlay_mut().set(path.into(), bytes);
    }

    /// Drops what memory holds for `path`, so that the disk shows again.
    pub fn forget(&self, path: &Path) {
        self.overlay_mut().remove(path);
    }

    /// Applies all of an edit in memory, or none of it: see [`Edit::resolve`].
    pub fn apply(&self, edit: &Edit) -> Result<Vec<FileChange>, Diagnostic> {
        let files = edit.resolve(self)?;
        let mut overlay = self.overlay_mut();
        for file in &files {
            overlay.set(file.path.clone(), file.after.clone());
        }
        Ok(files)
    }

    /// `path` as memory first got it, so that those who keep files by path see one name for each.
    pub(crate) fn spelling(&self, path: &Path) -> PathBuf {
        self.overlay().get(path).map_or(path, |in_memory| &in_memory.spelling).to_owned()
    }

    fn overlay(&self) -> RwLockReadGuard<'_, Overlay> {
        self.overlay.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn overlay_mut(&self) -> RwLockWriteGuard<'_, Overlay> {
        self.overlay.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Vfs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let overlay = self.overlay();
        let in_memory: Vec<_> = overlay.spellings().collect();
        f.debug_struct("Vfs").field("in_memory", &in_memory).finish_non_exhaustive()
    }
}
