//! Changes that other programs make.

mod watch;

pub(super) use watch::Watch;

use super::{Project, Step};
use erdwerk_source::Diagnostic;
use std::path::{Path, PathBuf};

/// Which version of a file wins a clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// The unsaved edits; the next save overwrites the file.
    Mine,
    /// The file on disk; undo brings the edits back.
    Theirs,
}

impl Project {
    /// Starts noticing outside changes. `wake` is called, on another thread, when
    /// [`Project::poll`] has something to take in.
    ///
    /// Fails if the operating system refuses; the project still works without it.
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> Result<(), Diagnostic> {
        self.watch = Some(Watch::new(wake));
        self.rewatch()
    }

    /// Extends [`Project::watch`] to files, folders or packs outside the project, such as its
    /// assets. They need not exist yet.
    pub fn watch_also(
        &mut self,
        places: impl IntoIterator<Item = PathBuf>,
    ) -> Result<(), Diagnostic> {
        self.watch.as_mut().map_or(Ok(()), |watch| watch.add(places))
    }

    pub(super) fn rewatch(&mut self) -> Result<(), Diagnostic> {
        self.watch_also((!self.needs_folder()).then(|| self.root.clone()))
    }

    /// Takes in the outside changes that were noticed since the last call.
    /// Returns what has gone wrong meanwhile with watching, or with the copy for recovery.
    pub fn poll(&mut self) -> Vec<Diagnostic> {
        let (paths, failure) = self.watch.as_mut().map(Watch::take_changed).unwrap_or_default();
        for path in paths {
            let touched: Vec<_> =
                self.saved.keys().filter(|file| file.starts_with(&path)).cloned().collect();
            touched.iter().for_each(|file| self.take_in(file));
            if !self.saved.contains_key(&path) {
                self.mark_changed(path);
            }
        }
        let journal = self.journal.as_mut().and_then(|journal| journal.failures.get_mut().ok());
        journal.iter().flat_map(|failures| failures.try_iter()).chain(failure).collect()
    }

    /// Compares a touched file with the disk, and reloads it or notes a clash.
    pub(super) fn take_in(&mut self, path: &Path) {
        // What cannot be read now will fail the save with its own message.
        let (Ok(stored), Some(saved)) = (self.stored.read_if_present(path), self.saved.get(path))
        else {
            return;
        };
        let is_namesake = || self.stored_namesake(path).is_some() && !self.stored.is_listed(path);
        let stored = stored.filter(|_| saved.is_some() || !is_namesake());
        let edited = self.edited(path);
        if stored == *saved {
            self.clashes.remove(path);
        } else if edited == *saved || edited == stored {
            self.resolve_clash(path, Keep::Theirs);
        } else {
            self.clashes.insert(path.into());
        }
    }

    /// The files that have unsaved edits and were also changed outside.
    pub fn clashes(&self) -> Vec<PathBuf> {
        self.clashes.iter().cloned().collect()
    }

    /// Settles a clash.
    pub fn resolve_clash(&mut self, path: &Path, keep: Keep) {
        let (Ok(stored), Some(saved)) =
            (self.stored.read_if_present(path), self.saved.get_mut(path))
        else {
            return;
        };
        saved.clone_from(&stored);
        self.clashes.remove(path);
        if keep == Keep::Theirs {
            // As a step of its own, so that undoing an earlier one cannot silently revert it.
            let name = format!("Reload {}", path.file_name().unwrap_or_default().display());
            let files = [(path.into(), [self.edited(path), stored])].into();
            self.record(Step { name, files }, None);
        }
        self.update_journal();
    }
}
