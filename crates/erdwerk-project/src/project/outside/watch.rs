//! Asks the operating system to report changes, also in places that go away and come back.

use crate::codes::NOT_WATCHED;
use erdwerk_source::{Diagnostic, paths};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) struct Watch {
    places: Vec<PathBuf>,
    inbox: Arc<Mutex<Inbox>>,
    watcher: Option<RecommendedWatcher>,
}

struct Inbox {
    changed: BTreeSet<PathBuf>,
    /// Set when a place has come or gone. The system watches a folder and not its name, so the
    /// watcher must then be started anew.
    is_outdated: bool,
    wake: Box<dyn Fn() + Send>,
}

/// A watched folder or file, as the project spells it and as the system does.
struct Place {
    spelled: PathBuf,
    real: PathBuf,
}

impl Watch {
    pub(super) fn new(wake: impl Fn() + Send + 'static) -> Self {
        let inbox = Inbox { changed: BTreeSet::new(), is_outdated: false, wake: Box::new(wake) };
        Self { places: Vec::new(), inbox: Arc::new(inbox.into()), watcher: None }
    }

    pub(super) fn add(
        &mut self,
        places: impl IntoIterator<Item = PathBuf>,
    ) -> Result<(), Diagnostic> {
        let known = self.places.len();
        for place in places {
            let covers =
                |outer: &PathBuf| is_within(&paths::absolute(&place), &paths::absolute(outer));
            if !self.places.iter().any(covers) {
                self.places.push(place);
            }
        }
        if self.places.len() == known { Ok(()) } else { self.restart() }
    }

    /// The paths that changed since the last call, and why watching cannot go on, if it cannot.
    pub(super) fn take_changed(&mut self) -> (BTreeSet<PathBuf>, Option<Diagnostic>) {
        let is_outdated = mem::take(&mut lock(&self.inbox).is_outdated);
        let failure = if is_outdated { self.restart().err() } else { None };
        (mem::take(&mut lock(&self.inbox).changed), failure)
    }

    /// One place that cannot be watched does not keep the others from it.
    fn restart(&mut self) -> Result<(), Diagnostic> {
        let places: Arc<[Place]> = self.places.iter().map(|place| Place::of(place)).collect();
        let (inbox, noticed) = (Arc::clone(&self.inbox), Arc::clone(&places));
        let watcher = notify::recommended_watcher(move |event| lock(&inbox).note(&noticed, event));
        let mut watcher = watcher.map_err(|error| not_watched(&self.places[0], &error))?;
        let folders = folders_to_watch(&places);
        let failures: Vec<_> = (folders.iter())
            .filter_map(|(folder, &mode)| {
                Some(not_watched(folder, &watcher.watch(folder, mode).err()?))
            })
            .collect();
        self.watcher = Some(watcher);
        if folders == folders_to_watch(&places) {
            return failures.into_iter().next().map_or(Ok(()), Err);
        }
        // A folder came or went just now.
        lock(&self.inbox).note(&places, Err(notify::Error::path_not_found()));
        Ok(())
    }
}

impl Place {
    fn of(path: &Path) -> Self {
        // What lies in a pack changes when the pack does.
        let spelled = path.ancestors().find(|path| path.is_file()).unwrap_or(path);
        Self { real: paths::real(spelled), spelled: spelled.to_owned() }
    }
}

impl Inbox {
    fn note(&mut self, places: &[Place], event: notify::Result<Event>) {
        let (paths, came_or_went) = match event {
            Ok(event) if event.kind.is_access() => return,
            Ok(event) if !event.need_rescan() => {
                let is_renamed = matches!(event.kind, EventKind::Modify(ModifyKind::Name(_)));
                (event.paths, is_renamed || !event.kind.is_modify())
            }
            _ => (places.iter().map(|place| place.real.clone()).collect(), true),
        };
        // A change of a folder's time stamp says nothing that its files' own events do not.
        for path in paths.iter().filter(|path| came_or_went || !path.is_dir()) {
            for Place { spelled, real } in places {
                if real.starts_with(path) {
                    self.is_outdated |= came_or_went;
                    self.changed.insert(spelled.clone());
                } else if is_within(path, real) {
                    self.changed.insert(paths::rebased(path, real, spelled));
                } else {
                    continue;
                }
                (self.wake)();
            }
        }
    }
}

/// Each place that is a folder, with all below it, and the nearest folder above each place.
fn folders_to_watch(places: &[Place]) -> BTreeMap<PathBuf, RecursiveMode> {
    let trees = || places.iter().map(|place| &*place.real).filter(|place| place.is_dir());
    let above = (places.iter())
        .filter_map(|place| place.real.ancestors().skip(1).find(|folder| folder.is_dir()))
        .filter(|folder| !trees().any(|tree| folder.starts_with(tree)));
    let above = above.map(|folder| (folder.to_owned(), RecursiveMode::NonRecursive));
    above.chain(trees().map(|tree| (tree.to_owned(), RecursiveMode::Recursive))).collect()
}

/// Whether `path` is `folder` or lies below it, with no hidden name on the way.
fn is_within(path: &Path, folder: &Path) -> bool {
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    path.strip_prefix(folder).is_ok_and(|rest| !rest.iter().any(is_hidden))
}

fn lock(inbox: &Mutex<Inbox>) -> MutexGuard<'_, Inbox> {
    inbox.lock().unwrap_or_else(PoisonError::into_inner)
}

fn not_watched(folder: &Path, error: &notify::Error) -> Diagnostic {
    Diagnostic::new(&NOT_WATCHED, folder, format!("cannot watch for changes: {error}"))
        .remedy("open a smaller folder, or reopen this one after changing files elsewhere")
}
