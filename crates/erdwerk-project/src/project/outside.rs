//! Changes that other programs make.

use super::{Project, Step};
use crate::codes::NOT_WATCHED;
use erdwerk_source::{Diagnostic, paths};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// Which version of a file wins a clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// The unsaved edits; the next save overwrites the file.
    Mine,
    /// The file on disk; undo brings the edits back.
    Theirs,
}

pub(super) struct Watch {
    inbox: Arc<Mutex<Inbox>>,
    watcher: Option<RecommendedWatcher>,
}

struct Inbox {
    paths: BTreeSet<PathBuf>,
    wake: Box<dyn Fn() + Send>,
}

impl Project {
    /// Starts noticing outside changes. `wake` is called, on another thread, when
    /// [`Project::poll`] has something to take in.
    ///
    /// Fails if the operating system refuses; the project still works without it.
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> Result<(), Diagnostic> {
        let inbox = Inbox { paths: BTreeSet::new(), wake: Box::new(wake) };
        self.watch = Some(Watch { inbox: Arc::new(inbox.into()), watcher: None });
        self.rewatch()
    }

    pub(super) fn rewatch(&mut self) -> Result<(), Diagnostic> {
        let in_memory = self.needs_folder();
        let Some(watch) = self.watch.as_mut().filter(|_| !in_memory) else { return Ok(()) };
        let watcher = start_watcher(&self.root, Arc::clone(&watch.inbox)).map_err(|error| {
            Diagnostic::new(&NOT_WATCHED, &self.root, format!("cannot watch for changes: {error}"))
                .remedy("open a smaller folder, or reopen this one after changing files elsewhere")
        })?;
        watch.watcher = Some(watcher);
        Ok(())
    }

    /// Takes in the outside changes that were noticed since the last call.
    pub fn poll(&mut self) {
        let Some(watch) = &self.watch else { return };
        let paths =
            mem::take(&mut watch.inbox.lock().unwrap_or_else(PoisonError::into_inner).paths);
        for path in paths {
            let touched: Vec<_> =
                self.saved.keys().filter(|file| file.starts_with(&path)).cloned().collect();
            touched.iter().for_each(|file| self.take_in(file));
            if !self.saved.contains_key(&path) {
                self.mark_changed(path);
            }
        }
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

fn start_watcher(root: &Path, inbox: Arc<Mutex<Inbox>>) -> notify::Result<RecommendedWatcher> {
    // A root inside a pack changes when the pack does.
    let on_disk = root.ancestors().find(|path| path.exists()).unwrap_or(Path::new("")).to_owned();
    let real = paths::real(&on_disk);
    let watched = real.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let paths = match event {
            Ok(event) if event.kind.is_access() => return,
            Ok(event) if !event.need_rescan() => event.paths,
            _ => vec![real.clone()],
        };
        let is_hidden = |path: &Path| {
            let mut names = path.strip_prefix(&real).unwrap_or(path).iter();
            names.any(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        let mut inbox = inbox.lock().unwrap_or_else(PoisonError::into_inner);
        for path in paths.iter().filter(|path| !is_hidden(path)) {
            inbox.paths.insert(paths::rebased(path, &real, &on_disk));
            (inbox.wake)();
        }
    })?;
    watcher.watch(&watched, RecursiveMode::Recursive)?;
    Ok(watcher)
}
