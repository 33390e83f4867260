//! An open project and its unsaved edits.

mod history;
mod journal;
mod outside;
mod recovery;
mod save;

pub use outside::Keep;

use crate::project_root;
use erdwerk_source::{Change, Diagnostic, Edit, Vfs};
use history::{Contents, History, Step};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The root of a project that has no folder yet.
pub(crate) const ROOT_IN_MEMORY: &str = "(starter)";

/// A folder, pack or set of files in memory, with undo, saving and recovery.
pub struct Project {
    root: PathBuf,
    /// The files as edited.
    vfs: Vfs,
    /// The files without the edits: the disk, or those that the project was made from.
    stored: Vfs,
    /// For each file that an edit has touched, what was last seen stored.
    saved: BTreeMap<PathBuf, Contents>,
    /// For each new name of a file, the one before.
    renamed_from: BTreeMap<PathBuf, PathBuf>,
    history: History,
    revision: u64,
    changed: BTreeSet<PathBuf>,
    clashes: BTreeSet<PathBuf>,
    watch: Option<outside::Watch>,
    journal: Option<journal::Journal>,
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Project")
            .field("root", &self.root)
            .field("modified_files", &self.modified_files())
            .finish_non_exhaustive()
    }
}

impl Project {
    /// Opens the project that a folder, file or pack belongs to. No content is loaded yet.
    ///
    /// Fails if there is nothing at `path`.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let vfs = Vfs::new();
        vfs.require(path)?;
        Ok(Self::over(project_root(&vfs, path), vfs))
    }

    /// The starter project, in memory.
    pub fn starter() -> Self {
        Self::in_memory(erdwerk_starter::files())
    }

    /// A project of the given files, which have no folder until [`Project::save_as`].
    pub fn in_memory<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let (root, vfs) = (PathBuf::from(ROOT_IN_MEMORY), Vfs::new());
        for (path, bytes) in files {
            vfs.insert(root.join(path), bytes.to_vec());
        }
        Self::over(root, vfs)
    }

    fn over(root: PathBuf, stored: Vfs) -> Self {
        Self {
            root,
            vfs: stored.frozen(),
            stored,
            saved: BTreeMap::new(),
            renamed_from: BTreeMap::new(),
            history: History::default(),
            revision: 0,
            changed: BTreeSet::new(),
            clashes: BTreeSet::new(),
            watch: None,
            journal: None,
        }
    }

    /// The project's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The files with all unsaved edits. Its clones follow later edits too.
    pub fn vfs(&self) -> &Vfs {
        &self.vfs
    }

    /// The files without the unsaved edits.
    pub fn saved_vfs(&self) -> Vfs {
        self.stored.frozen()
    }

    /// A number that grows whenever a file's contents change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The paths that changed since the last call: by an edit, by undo or in another program.
    pub fn take_changed(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.changed).into_iter().collect()
    }

    /// Applies all of an edit as one undo step, or none of it.
    ///
    /// Fails if it does not fit the files as they are now, or would change one inside a pack.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Diagnostic> {
        self.apply_in(edit, None)
    }

    /// Like [`Project::apply`], but consecutive edits of one `gesture` make a single undo step.
    pub fn apply_merged(&mut self, edit: Edit, gesture: u64) -> Result<(), Diagnostic> {
        self.apply_in(edit, Some(gesture))
    }

    fn apply_in(&mut self, edit: Edit, gesture: Option<u64>) -> Result<(), Diagnostic> {
        let files = edit.resolve(&self.vfs)?;
        for change in edit.changes {
            if let Change::Rename(from, to) = change {
                self.renamed_from.insert(to, from);
            }
        }
        let files = files.into_iter().map(|file| (file.path, [file.before, file.after])).collect();
        self.record(Step { name: edit.name, files }, gesture);
        Ok(())
    }

    fn record(&mut self, mut step: Step, gesture: Option<u64>) {
        step.files.retain(|_, [before, after]| before != after);
        if step.files.is_empty() {
            return;
        }
        for (path, [before, after]) in &step.files {
            self.saved.entry(path.clone()).or_insert_with(|| before.clone());
            self.show(path.clone(), after.clone());
        }
        self.history.push(step, gesture);
        self.update_journal();
    }

    fn show(&mut self, path: PathBuf, contents: Contents) {
        self.vfs.set(&path, contents);
        self.mark_changed(path);
    }

    fn mark_changed(&mut self, path: PathBuf) {
        self.changed.insert(path);
        self.revision += 1;
    }

    /// Takes back the last step; false if there is none.
    pub fn undo(&mut self) -> bool {
        self.go_to(self.history.position.saturating_sub(1))
    }

    /// Repeats the step that was last undone; false if there is none.
    pub fn redo(&mut self) -> bool {
        self.go_to(self.history.position + 1)
    }

    /// Undoes or redoes until `position` steps are applied; false if nothing moved.
    pub fn go_to(&mut self, position: usize) -> bool {
        let start = self.history.position;
        while let Some(files) = self.history.step_towards(position) {
            files.into_iter().for_each(|(path, contents)| self.show(path, contents));
        }
        self.update_journal();
        self.history.position != start
    }

    /// The names of all steps, the oldest first, undone ones included.
    pub fn history(&self) -> impl Iterator<Item = &str> {
        self.history.steps.iter().map(|step| step.name.as_str())
    }

    /// How many steps of [`Project::history`] are applied.
    pub fn history_position(&self) -> usize {
        self.history.position
    }

    /// Whether there is anything to save.
    pub fn is_modified(&self) -> bool {
        self.unsaved().next().is_some()
    }

    /// The files that saving would write or remove.
    pub fn modified_files(&self) -> Vec<PathBuf> {
        self.unsaved().map(|(path, _)| path.clone()).collect()
    }

    /// Whether the project lives in memory only, so that the first save has to ask for a folder.
    pub fn needs_folder(&self) -> bool {
        self.root == Path::new(ROOT_IN_MEMORY)
    }

    /// Each modified file, as saved and as edited.
    fn unsaved(&self) -> impl Iterator<Item = (&PathBuf, [Contents; 2])> {
        let files =
            self.saved.iter().map(|(path, saved)| (path, [saved.clone(), self.edited(path)]));
        files.filter(|(_, [saved, edited])| saved != edited)
    }

    /// A touched file is held in memory, so only its absence can fail the read.
    fn edited(&self, touched: &Path) -> Contents {
        self.vfs.read(touched).ok()
    }
}
