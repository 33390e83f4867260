//! Offering unsaved edits back after a crash.

use super::journal::{Journal, Orphan, Unsaved};
use super::{Project, Step};
use erdwerk_source::{Diagnostic, paths};
use std::collections::{BTreeMap, BTreeSet};

use std::path::PathBuf;

impl Project {
    /// From now on keeps a copy of the unsaved edits in `folder`, and looks there for those of an
    /// earlier run. The copy stays until they are saved or [abandoned](Project::abandon).
    pub fn keep_recovery_in(&mut self, folder: PathBuf) {
        // A project in memory is the same one from whichever folder the program is started.
        let project = if self.needs_folder() { self.root.clone() } else { paths::real(&self.root) };
        self.journal = Some(Journal::open(folder, &project));
        self.update_journal();
    }

    /// The files that earlier runs left unsaved.
    ///
    /// Where two runs changed one file differently, this covers only the later run. The other
    /// comes next, once these are [recovered](Self::recover) or [discarded](Self::discard_recovery).
    pub fn recoverable(&self) -> Vec<PathBuf> {
        let paths: BTreeSet<_> = self.orphaned().map(|file| self.root.join(file.path())).collect();
        paths.into_iter().collect()
    }

    /// Brings those edits back as one undo step. A file that has changed since becomes a clash.
    ///
    /// Fails, and brings nothing back, if one of the files cannot be read.
    pub fn recover(&mut self) -> Result<(), Diagnostic> {
        let (mut files, mut bases) = (BTreeMap::new(), BTreeMap::new());
        for file in self.orphaned() {
            let path = self.root.join(file.path());
            let [saved, edited] = file.contents();
            files.insert(path.clone(), [self.vfs.read_if_present(&path)?, edited]);
            bases.insert(path, saved);
        }
        self.record(Step { name: "Recover unsaved edits".into(), files }, None);
        for (path, saved) in bases {
            if let Some(base) = self.saved.get_mut(&path) {
                *base = saved;
                self.take_in(&path);
            }
        }
        self.discard_recovery();
        Ok(())
    }

    /// Throws away the edits that [`recoverable`](Self::recoverable) lists, and no others.
    pub fn discard_recovery(&mut self) {
        let orphans = self.journal.as_mut().and_then(|journal| journal.orphans.pop());
        self.write_journal(orphans.unwrap_or_default());
    }

    /// Call this when the user closes without saving, so that the next start offers nothing back.
    pub fn abandon(&mut self) {
        self.journal.take().map(Journal::abandon);
    }

    pub(super) fn update_journal(&self) {
        self.write_journal(Vec::new());
    }

    fn write_journal(&self, superseded: Vec<Orphan>) {
        let Some(journal) = &self.journal else { return };
        let files = self.unsaved().map(|(path, contents)| {
            Unsaved::new(path.strip_prefix(&self.root).unwrap_or(path), contents)
        });
        journal.write(files.collect(), superseded);
    }

    fn orphaned(&self) -> impl Iterator<Item = &Unsaved> {
        self.journal
            .iter()
            .filter_map(|journal| journal.orphans.last())
            .flatten()
            .flat_map(|orphan| &orphan.files)
    }
}
