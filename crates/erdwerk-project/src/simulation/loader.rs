//! Loads many scenes, and reads once what they share.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use erdwerk_ocm::Game;
use erdwerk_scene::Start;
use erdwerk_source::{Diagnostic, Problems, Vfs};

use super::setup::{read_playable, shows_objects};
use super::{MaterialSearch, Setup, material_groups};
use crate::check::Lookup;
use crate::objects::Catalogue;

/// Goes through scenes whose files do not change meanwhile.
#[derive(Debug)]
pub struct SceneLoader<'a> {
    vfs: &'a Vfs,
    lookup: &'a Lookup,
    /// These are by the project's folder.
    catalogues: BTreeMap<PathBuf, Catalogue>,
    groups: BTreeMap<PathBuf, Vec<PathBuf>>,
    shows_objects: BTreeMap<PathBuf, bool>,
    /// For scenes without a map: by project, game, and whether the ground is flat.
    shared: BTreeMap<(PathBuf, Game, bool), Setup>,
    single: Option<Setup>,
}

impl<'a> SceneLoader<'a> {
    /// A loader that has read nothing yet.
    pub fn new(vfs: &'a Vfs, lookup: &'a Lookup) -> Self {
        Self {
            vfs,
            lookup,
            catalogues: BTreeMap::new(),
            groups: BTreeMap::new(),
            shows_objects: BTreeMap::new(),
            shared: BTreeMap::new(),
            single: None,
        }
    }

    /// What keeps a scene file from starting. Its materials and objects have checks of their own.
    pub fn check(&mut self, file: &Path) -> Vec<Diagnostic> {
        self.load(file).and_then(Setup::start).map_or_else(Vec::from, |_| Vec::new())
    }

    /// The objects of the project at `root`.
    pub(crate) fn catalogue(&mut self, root: &Path) -> Catalogue {
        let load = || Catalogue::load(self.vfs, root, &self.lookup.assets);
        self.catalogues.entry(root.to_owned()).or_insert_with(load).clone()
    }

    /// As [`Setup::load`], but the setup's `problems` may be those of an earlier scene.
    pub(crate) fn load(&mut self, file: &Path) -> Result<&mut Setup, Problems> {
        let (vfs, scene) = (self.vfs, read_playable(self.vfs, file)?);
        let mut search = MaterialSearch::for_path(vfs, file, self.lookup);
        let root = search.root.clone();
        let has_objects = scene.objects().next().is_some()
            || *self.shows_objects.entry(root.clone()).or_insert_with(|| shows_objects(vfs, &root));
        let catalogue = has_objects.then(|| self.catalogue(&root));
        let groups = self.groups.entry(root.clone()).or_insert_with(|| material_groups(vfs, &root));
        search.known_groups = Some(groups.clone());

        let is_flat = scene.start == Start::Flat;
        if matches!(scene.start, Start::Map { .. }) || !is_flat && search.depends_on_steps(vfs) {
            return Ok(self.single.insert(Setup::new(vfs, scene, search, catalogue)?));
        }
        Ok(match self.shared.entry((root, search.game_of(vfs, &scene), is_flat)) {
            Entry::Vacant(place) => place.insert(Setup::new(vfs, scene, search, catalogue)?),
            Entry::Occupied(known) => {
                let setup = known.into_mut();
                (setup.scene, setup.catalogue) = (scene, catalogue);
                setup
            }
        })
    }
}
