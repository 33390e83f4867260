//! Writing the edits to disk.

use super::{Contents, Project};
use crate::codes::{CHANGED_OUTSIDE, NOT_SAVED};
use crate::copy::copy_tree;
use crate::objects::keep_locations;
use erdwerk_source::paths::{differ_only_in_case, real, rebased};
use erdwerk_source::{Diagnostic, Problems, SaveLock, write_atomic_like};
use std::path::{Path, PathBuf};
use std::{fs, io, iter, mem};

impl Project {
    /// Writes each modified file atomically. One that fails stays unsaved and does not stop the
    /// others, and one that another program has changed meanwhile is not overwritten.
    pub fn save(&mut self) -> Result<(), Problems> {
        if self.needs_folder() {
            let problem = Diagnostic::new(&NOT_SAVED, &self.root, "this project has no folder yet");
            return Err(problem.remedy("choose one with Save As").into());
        }
        self.modified_files().iter().for_each(|path| self.take_in(path));
        let files = self.unsaved().map(|(path, [_, edited])| (path.clone(), edited));
        let (written, removed): (Vec<_>, Vec<_>) = files.partition(|(_, edited)| edited.is_some());

        let mut problems = Vec::new();
        // The old name of a renamed file goes only once the new one is safe.
        for files in [written, removed] {
            if problems.is_empty() {
                problems.extend(
                    files.into_iter().filter_map(|(path, edited)| self.store(&path, edited).err()),
                );
            }
        }
        self.history.open_gesture = None;
        self.update_journal();
        Problems::check(problems)
    }

    fn store(&mut self, path: &Path, edited: Contents) -> Result<(), Diagnostic> {
        // Another Erdwerk may be saving the same file at this moment.
        let _lock = SaveLock::acquire(path)?;
        self.take_in(path);
        if self.clashes.contains(path) {
            return Err(Diagnostic::new(
                &CHANGED_OUTSIDE,
                path,
                "another program changed this file",
            )
            .remedy("choose which version to keep, then save again"));
        }
        match &edited {
            Some(bytes) => write_atomic_like(path, bytes, self.stored_name(path))?,
            None => self.remove(path)?,
        }
        // On Windows, what is written to `Tank` lands in `tank`, which keeps its name for now.
        if edited.is_some()
            && let Some(old) = self.stored_namesake(path)
            && !self.stored.is_listed(path)
        {
            self.saved.insert(old.to_owned(), edited.clone());
        }
        self.saved.insert(path.into(), edited);
        Ok(())
    }

    /// The name that the file at `path` had when it was last saved.
    fn stored_name<'a>(&'a self, path: &'a Path) -> &'a Path {
        let earlier = |path: &&Path| self.renamed_from.get(*path).map(PathBuf::as_path);
        let mut names = iter::successors(Some(path), earlier).take(self.renamed_from.len() + 1);
        names.find(|name| self.stored.is_file(name)).unwrap_or(path)
    }

    fn remove(&self, path: &Path) -> Result<(), Diagnostic> {
        // Where the disk ignores letter case, `tank` renamed to `Tank` is still one file.
        let removed = match self.stored_namesake(path) {
            Some(new) if !self.stored.is_listed(new) => self.change_case(path, new),
            Some(_) if !self.stored.is_listed(path) => Ok(()),
            _ => fs::remove_file(path),
        };
        removed.map_err(|error| {
            Diagnostic::new(&NOT_SAVED, path, format!("cannot remove this file: {error}"))
                .remedy("make its folder writable")
        })
    }

    fn change_case(&self, old: &Path, new: &Path) -> io::Result<()> {
        fs::rename(old, new)?;
        if self.stored.is_listed(new) {
            return Ok(());
        }
        // Some disks take that for no change.
        let interim = new.with_added_extension("erdwerk-renaming");
        fs::rename(old, &interim).and_then(|()| fs::rename(&interim, new))
    }

    /// A file of ours on disk whose name differs from `path` only in letter case.
    pub(super) fn stored_namesake(&self, path: &Path) -> Option<&Path> {
        let stored = self.saved.iter().filter(|(_, saved)| saved.is_some());
        stored.map(|(other, _)| other.as_path()).find(|other| differ_only_in_case(other, path))
    }

    /// Writes the whole project into `folder`, which becomes its root. The history stays.
    /// Asset folders that were named relative to the old root are given their whole path.
    ///
    /// If that would replace a file with other contents, nothing is written. Into the project's own
    /// folder, it is the same as [`save`](Self::save).
    pub fn save_as(&mut self, folder: &Path) -> Result<(), Problems> {
        if !self.needs_folder() && real(folder) == real(&self.root) {
            return self.save();
        }
        copy_tree(&self.vfs, &self.root, folder)?;
        let old_root = mem::replace(&mut self.root, folder.into());
        let moved = |path: &Path| rebased(path, &old_root, folder);

        for (path, saved) in mem::take(&mut self.saved) {
            let edited = self.edited(&path);
            let was_copied = path.starts_with(&old_root);
            self.vfs.forget(&path);
            self.saved.insert(moved(&path), if was_copied { edited.clone() } else { saved });
            self.vfs.set(moved(&path), edited);
        }
        for step in &mut self.history.steps {
            let files = mem::take(&mut step.files).into_iter();
            step.files = files.map(|(path, sides)| (moved(&path), sides)).collect();
        }
        self.stored = self.stored.on_disk();
        self.clashes.retain(|path| !path.starts_with(&old_root));
        self.mark_changed(self.root.clone());
        if let Some(journal) = self.journal.take() {
            self.keep_recovery_in(journal.abandon());
        }
        // The files are safe by now; without a watch, `save` still notices outside changes.
        self.rewatch().ok();
        match keep_locations(&self.vfs, &old_root, folder)? {
            Some(edit) => self.apply(edit).map_err(Problems::from).and_then(|()| self.save()),
            None => Ok(()),
        }
    }
}
