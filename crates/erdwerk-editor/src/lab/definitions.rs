//! The materials as they are edited, and as they run: a file that an edit breaks runs on as it was.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use erdwerk_ocm::MaterialSet;
use erdwerk_project::simulation::Setup;
use erdwerk_scene::Start;
use erdwerk_scene::scenario::Scenario;
use erdwerk_source::{Bytes, Vfs};

use super::origin::{Origin, is_definition, own_group};

pub(crate) struct Definitions {
    pub origin: Origin,
    /// What the files say now, broken or not.
    pub edited: MaterialSet,
    /// The files behind `edited`.
    pub files: Vfs,
    /// What the world plays with.
    pub running: Setup,
    /// The files whose last good version runs.
    pub held: Vec<PathBuf>,
    /// The files behind `running`, and how many errors they have.
    texts: BTreeMap<PathBuf, Bytes>,
    errors: usize,
}

impl Definitions {
    pub(crate) fn new(origin: Origin, running: Setup) -> Self {
        let errors = running.materials.errors(running.vfs()).len();
        Self {
            origin,
            edited: running.materials.clone(),
            files: running.vfs().clone(),
            texts: texts(&running),
            held: Vec::new(),
            errors,
            running,
        }
    }

    /// The same world with the materials that `vfs` has.
    pub(crate) fn read(&self, vfs: &Vfs) -> Setup {
        self.running.as_in(vfs)
    }

    /// Takes in the files as they are now, and returns whether that changes what runs.
    pub(crate) fn refresh(&mut self, vfs: &Vfs) -> bool {
        let mut next = self.read(vfs);
        (self.edited, self.files) = (next.materials.clone(), next.vfs().clone());
        let mut errors = next.materials.errors(next.vfs());

        let mut texts = texts(&next);
        let changed = || {
            self.texts
                .iter()
                .filter(|(file, good)| texts.get(*file).is_some_and(|now| now != *good))
        };
        let mut held: Vec<_> =
            changed().filter(|(file, _)| errors.iter().any(|error| error.file == **file)).collect();
        if errors.len() <= self.errors {
            held.clear();
        } else if held.is_empty() {
            // The edit broke other files, as when it took away a name that they use.
            held = changed().collect();
        }
        self.held = held.iter().map(|(file, _)| (*file).clone()).collect();
        if !held.is_empty() {
            let mended = vfs.frozen();
            held.into_iter().for_each(|(file, good)| mended.insert(file, good.clone()));
            next = self.read(&mended);
            (errors, texts) = (next.materials.errors(next.vfs()), self::texts(&next));
        }

        let is_other =
            texts != self.texts || !next.materials.textures().eq(self.running.materials.textures());
        if is_other {
            (self.running, self.texts, self.errors) = (next, texts, errors.len());
        }
        is_other
    }

    /// The scenario that the world starts from.
    pub(crate) fn scenario(&self) -> Option<&Path> {
        let Start::Map { path, .. } = &self.running.scene.start else { return None };
        Scenario::is_scenario(&self.files, path).then_some(path)
    }

    /// Whether `path` lies in the project, and in no pack.
    pub(crate) fn is_writable(&self, path: &Path) -> bool {
        let vfs = &self.files;
        // A pack does not count as packed itself, but all that is put into it does.
        let inside = if vfs.is_group(path) { path.join("_") } else { path.to_owned() };
        path.starts_with(&self.origin.root) && !vfs.is_packed(&inside)
    }

    /// Whether `path` is the starter's, which stands in for a project's or a game's materials.
    fn is_stand_in(&self, path: &Path) -> bool {
        path.is_relative() && !path.starts_with(&self.origin.root)
    }

    /// Whether the starter's materials stand in for missing ones.
    pub(crate) fn borrows_starter(&self) -> bool {
        self.edited.groups().any(|group| self.is_stand_in(group))
    }

    /// Where a new material can go: the project's groups in use, the nearest first, then the scenario's own.
    pub(crate) fn homes(&self) -> Vec<PathBuf> {
        let vfs = &self.files;
        let in_use = self
            .edited
            .groups()
            .rev()
            .filter(|group| self.is_writable(group) && vfs.is_group(group));
        let mut homes: Vec<_> = in_use.map(Path::to_owned).collect();
        let nearest = self.nearest_home();
        homes.extend(nearest.filter(|nearest| !homes.contains(nearest)));
        homes
    }

    /// The group that overrides all others. It may not exist yet, or lie in a pack.
    pub(crate) fn nearest_home(&self) -> Option<PathBuf> {
        let own = self.scenario().map(|scenario| own_group(&self.files, scenario));
        let last = || {
            self.edited
                .groups()
                .next_back()
                .filter(|group| group.starts_with(&self.origin.root))
                .map(Path::to_owned)
        };
        let new = || self.origin.game.as_ref().map(|_| own_group(&self.files, &self.origin.root));
        own.or_else(last).or_else(new)
    }
}

fn texts(setup: &Setup) -> BTreeMap<PathBuf, Bytes> {
    let files = setup.materials.files().filter(|file| is_definition(file));
    files.filter_map(|file| Some((file.to_owned(), setup.vfs().read(file).ok()?))).collect()
}
