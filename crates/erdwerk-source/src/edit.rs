//! Named changes to files. Whatever changes content says so with an [`Edit`], so undo, saving and
//! `--fix` exist once.

use crate::codes::{self, READ_ONLY_PACK, STALE_EDIT};
use crate::paths::{absolute, differ_only_in_case};
use crate::{Bytes, Diagnostic, Encoding, Text, Vfs};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Replaces a range of a decoded [`Text`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextEdit {
    /// The bytes to take out.
    pub range: Range<usize>,
    /// What to put in their place.
    pub text: String,
}

impl TextEdit {
    /// Puts `text` in place of `range`.
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// Puts `text` before the byte `at`.
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    /// Takes `range` out.
    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

/// One step of an [`Edit`]. It sees the files as the steps before it left them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Edits a text file, keeping its encoding. All ranges refer to the text before this step.
    Text(PathBuf, Vec<TextEdit>),
    /// Makes a file that must not exist yet.
    Create(PathBuf, Bytes),
    /// Makes or replaces a file.
    Write(PathBuf, Bytes),
    /// Removes a file.
    Delete(PathBuf),
    /// Moves a file to a name that must not exist yet.
    Rename(PathBuf, PathBuf),
}

/// What an [`Edit`] does to one file. `None` means that the file does not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileChange {
    /// The file, spelled as the [`Vfs`] first got it if it is in memory already.
    pub path: PathBuf,
    /// Its contents before.
    pub before: Option<Bytes>,
    /// Its contents after.
    pub after: Option<Bytes>,
}

/// A named change to any number of files, applied and undone as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Edit {
    /// What a history or a button calls it, such as "Set Density".
    pub name: String,
    /// The steps, in order.
    pub changes: Vec<Change>,
    /// What a file must hold, unless it is changed by one of so many first steps.
    bases: Vec<(PathBuf, Bytes, usize)>,
}

impl Edit {
    /// An edit that changes nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), changes: Vec::new(), bases: Vec::new() }
    }

    /// Notes the `text` of `path` for which the steps that follow were worked out. If the file has
    /// changed since, the edit is refused instead of landing in the wrong place.
    pub fn based_on(mut self, path: impl Into<PathBuf>, text: &Text) -> Self {
        self.bases.push((path.into(), text.bytes().clone(), self.changes.len()));
        self
    }

    /// Adds a [`Change::Text`].
    pub fn change(self, path: impl Into<PathBuf>, edits: Vec<TextEdit>) -> Self {
        self.with(Change::Text(path.into(), edits))
    }

    /// Adds a [`Change::Create`].
    pub fn create(self, path: impl Into<PathBuf>, bytes: impl Into<Bytes>) -> Self {
        self.with(Change::Create(path.into(), bytes.into()))
    }

    /// Adds a [`Change::Write`].
    pub fn write(self, path: impl Into<PathBuf>, bytes: impl Into<Bytes>) -> Self {
        self.with(Change::Write(path.into(), bytes.into()))
    }

    /// Adds a [`Change::Delete`].
    pub fn delete(self, path: impl Into<PathBuf>) -> Self {
        self.with(Change::Delete(path.into()))
    }

    /// Adds a [`Change::Rename`].
    pub fn rename(self, from: impl Into<PathBuf>, to: impl Into<PathBuf>) -> Self {
        self.with(Change::Rename(from.into(), to.into()))
    }

    /// Adds the steps of `next`, which must have been made for the files as `self` leaves them.
    pub fn then(mut self, next: Edit) -> Self {
        let before = self.changes.len();
        self.bases.extend(next.bases.into_iter().map(|(path, base, at)| (path, base, before + at)));
        self.changes.extend(next.changes);
        self
    }

    /// The number of the first step that changes each file.
    fn first_steps(&self) -> BTreeMap<&PathBuf, usize> {
        let mut first = BTreeMap::new();
        for (step, change) in self.changes.iter().enumerate().rev() {
            let files = match change {
                Change::Text(path, _)
                | Change::Create(path, _)
                | Change::Write(path, _)
                | Change::Delete(path) => [path, path],
                Change::Rename(from, to) => [from, to],
            };
            first.extend(files.map(|file| (file, step)));
        }
        first
    }

    fn with(mut self, change: Change) -> Self {
        self.changes.push(change);
        self
    }

    /// Works out what each file would become, changing nothing. Files that would stay as they
    /// are do not appear.
    ///
    /// Fails if a file is missing, unreadable or inside a pack, if the name of a new one is taken,
    /// or if a change does not fit its text.
    pub fn resolve(&self, vfs: &Vfs) -> Result<Vec<FileChange>, Diagnostic> {
        let mut draft = Draft { vfs, files: Vec::new(), positions: BTreeMap::new() };
        let first = self.first_steps();
        for (path, base, _) in self.bases.iter().filter(|(path, _, at)| first.get(path) >= Some(at))
        {
            if draft.contents(path)?.as_ref().ok_or_else(|| codes::not_found(path))? != base {
                let cause = "this file has changed since it was read";
                return Err(Diagnostic::new(&STALE_EDIT, path, cause).remedy("try again"));
            }
        }
        for change in &self.changes {
            match change {
                Change::Text(path, edits) => {
                    let text = Text::new(draft.take(path)?, Encoding::of(path));
                    draft.create(path, text.edited(edits, path)?.bytes().clone())?;
                }
                Change::Create(path, bytes) => draft.create(path, bytes.clone())?,
                Change::Write(path, bytes) => *draft.contents(path)? = Some(bytes.clone()),
                Change::Delete(path) => drop(draft.take(path)?),
                Change::Rename(from, to) => draft.rename(from, to)?,
            }
        }
        draft.files.retain(|file| file.before != file.after);
        Ok(draft.files)
    }
}

/// The files that an edit has touched so far.
struct Draft<'a> {
    vfs: &'a Vfs,
    files: Vec<FileChange>,
    /// Where each stands in `files`, by absolute path.
    positions: BTreeMap<PathBuf, usize>,
}

impl Draft<'_> {
    fn contents(&mut self, path: &Path) -> Result<&mut Option<Bytes>, Diagnostic> {
        let position = *self.positions.entry(absolute(path)).or_insert(self.files.len());
        if position == self.files.len() {
            if self.vfs.is_packed(path) {
                return Err(Diagnostic::new(&READ_ONLY_PACK, path, "this lies inside a pack")
                    .remedy("copy it out into a folder, and change the copy"));
            }
            let before = self.vfs.read_if_present(path)?;
            let path = self.vfs.spelling(path);
            self.files.push(FileChange { path, after: before.clone(), before });
        }
        Ok(&mut self.files[position].after)
    }

    fn take(&mut self, path: &Path) -> Result<Bytes, Diagnostic> {
        self.contents(path)?.take().ok_or_else(|| codes::not_found(path))
    }

    fn rename(&mut self, from: &Path, to: &Path) -> Result<(), Diagnostic> {
        let bytes = self.take(from)?;
        // Where the disk ignores letter case, the file itself would seem to be in the way.
        if differ_only_in_case(from, to)
            && !self.positions.contains_key(&absolute(to))
            && !self.vfs.is_listed(to)
        {
            self.positions.insert(absolute(to), self.files.len());
            self.files.push(FileChange { path: self.vfs.spelling(to), before: None, after: None });
        }
        self.create(to, bytes)
    }

    fn create(&mut self, path: &Path, bytes: Bytes) -> Result<(), Diagnostic> {
        match self.contents(path)?.replace(bytes) {
            None => Ok(()),
            Some(_) => Err(Diagnostic::new(&STALE_EDIT, path, "this file exists already")
                .remedy("choose another name")),
        }
    }
}
