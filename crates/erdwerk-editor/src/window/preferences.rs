//! What the editor remembers between runs. The theme and the window's size are remembered by egui.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::workspaces::WORKSPACES;
use crate::shell::{Dock, WorkspaceKind};

const MOST_RECENT: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// By the title of the workspace.
    docks: BTreeMap<String, Dock>,
    #[serde(skip)]
    recent_changed: bool,
}

impl Preferences {
    pub(crate) fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        let stored = storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let mut preferences: Self = stored.unwrap_or_default();
        // An arrangement from a version with other panels would hide the new ones.
        for kind in WORKSPACES {
            if preferences.dock(kind).panels() != first_dock(kind).panels() {
                preferences.reset_dock(kind);
            }
        }
        preferences
    }

    pub(crate) fn store(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, self);
    }

    /// Stores a change of project at once, so that the start after a kill finds it.
    pub(crate) fn store_recent(&mut self, storage: &mut dyn eframe::Storage) {
        if std::mem::take(&mut self.recent_changed) {
            self.store(storage);
            storage.flush();
        }
    }

    pub(crate) fn remember(&mut self, project: &Path) {
        // A path that is not Unicode cannot be stored, and would keep all else from being stored.
        if project.to_str().is_none() {
            return;
        }
        self.recent_changed = true;
        self.recent.retain(|recent| recent != project);
        self.recent.insert(0, project.to_owned());
        self.recent.truncate(MOST_RECENT);
    }

    pub(crate) fn dock(&mut self, kind: &WorkspaceKind) -> &mut Dock {
        self.docks.entry(kind.title.to_owned()).or_insert_with(|| first_dock(kind))
    }

    pub(crate) fn reset_dock(&mut self, kind: &WorkspaceKind) {
        self.docks.remove(kind.title);
    }
}

fn first_dock(kind: &WorkspaceKind) -> Dock {
    Dock::new(kind.title, &(kind.layout)())
}

#[cfg(all(test, unix))]
mod tests {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use super::*;
    use crate::tests::Stored;

    #[test]
    fn a_path_that_is_not_unicode_does_not_cost_the_other_preferences() {
        let (mut preferences, mut storage) = (Preferences::default(), Stored::default());
        preferences.remember(Path::new("/games/plain"));
        preferences.remember(Path::new(OsStr::from_bytes(b"/games/h\xf6hle")));
        preferences.store(&mut storage);
        assert_eq!(Preferences::load(Some(&storage)).recent, [Path::new("/games/plain")]);
    }
}
