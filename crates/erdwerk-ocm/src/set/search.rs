//! Which groups a set consists of, and what each of them gives.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_source::{Vfs, paths};

use super::group::{self, Group};
use super::origin::origin_folders;
use super::places::{
    GroupKind, find_group, folders_above, is_material_group, is_same_place, owns_materials,
    scenario_of_section,
};
use crate::texmap::{OVERLOAD_MATERIALS, OVERLOAD_TEXTURES};
use crate::{Game, is_material_file};

/// What a search still looks for, or what a group contributes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parts {
    pub materials: bool,
    pub textures: bool,
    pub palette: bool,
}

impl Parts {
    const ALL: Self = Self { materials: true, textures: true, palette: true };

    fn any(self) -> bool {
        self.materials || self.textures
    }
}

/// A group's place in a set.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub group: Arc<Group>,
    pub gives: Parts,
}

/// The outcome of a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stack {
    pub game: Game,
    /// The base first.
    pub layers: Vec<Layer>,
    /// The scenario or folder that the set is for, then the folders around it and around its `Origin`.
    pub places: Vec<PathBuf>,
    /// Those of the folders whose definitions and scripts its `Origin` switches off.
    pub without_scripts: Vec<PathBuf>,
    /// The other folders that hold its groups, such as the game's. The base comes first.
    pub homes: Vec<PathBuf>,
    /// The scripts in its groups are loaded.
    pub loads_scripts_beside: bool,
    /// The groups ask for a game's materials, and there is no game.
    pub lacks_game: bool,
    /// How many of the last layers were found as the engine finds them, not laid over each other.
    pub searched: usize,
    /// Groups that are there but are not read, since they have no TexMap.
    pub unread: Vec<PathBuf>,
}

impl Stack {
    fn new(game: Game) -> Self {
        Self {
            game,
            loads_scripts_beside: game.rules().scripts_beside_materials,
            ..Self::default()
        }
    }

    pub(crate) fn overlay(vfs: &Vfs, groups: &[PathBuf], game: Game) -> Self {
        let mut stack = Self::new(game);
        stack.layers = stack.overlays(vfs, groups, Parts::ALL);
        stack.add_homes(vfs, groups);
        stack
    }

    pub(crate) fn for_scenario(vfs: &Vfs, scenario: &Path, base: &[PathBuf], game: Game) -> Self {
        let scenario = scenario_of_section(vfs, scenario).unwrap_or_else(|| scenario.to_owned());
        let mut above = folders_above(&scenario).into_iter().peekable();
        let mut stack = Self { places: vec![scenario], ..Self::new(game) };
        stack.places.extend(std::iter::from_fn(|| {
            above.next_if(|folder| GroupKind::Folder.fits(&paths::absolute(folder), None))
        }));
        stack.add_origin(vfs, base);

        let own_group = |folder: &Path| find_group(vfs, folder, "Material", game);
        let nearest =
            base.is_empty().then(|| above.find_map(|folder| own_group(&folder))).flatten();
        let base = if base.is_empty() { nearest.as_slice() } else { base };
        let groups: Vec<_> = stack.places.iter().filter_map(|place| own_group(place)).collect();
        stack.inherit(vfs, groups.iter().map(|group| Group::read(vfs, group, game)), base);
        stack.add_homes(vfs, base);
        stack
    }

    pub(crate) fn for_group(vfs: &Vfs, path: &Path, base: &[PathBuf], game: Game) -> Self {
        let mut stack = Self::new(game);
        let path = &stack.group_in(vfs, path);
        if base.iter().any(|base| is_same_place(&stack.group_in(vfs, base), path)) {
            return Self::overlay(vfs, base, game);
        }
        let above = folders_above(path);
        let own_group = |folder: &PathBuf| find_group(vfs, folder, "Material", game);
        let is_it = |group: &PathBuf| is_same_place(group, path);
        if let Some(owner) = above.first().filter(|owner| owns_materials(vfs, owner))
            && own_group(owner).as_ref().is_some_and(is_it)
        {
            return Self::for_scenario(vfs, owner, base, game);
        }

        // The other engine's group beside this one is no base for it.
        let twins = usize::from(is_material_group(&paths::absolute(path)));
        let others = || above.iter().skip(twins).filter_map(own_group).find(|group| !is_it(group));
        let nearest = base.is_empty().then(others).flatten();
        let base = if base.is_empty() { nearest.as_slice() } else { base };
        let group = Group::read(vfs, path, game);
        if group.texmap.is_some() {
            stack.inherit(vfs, [group].into_iter(), base);
        } else {
            stack.layers = stack.overlays(vfs, base, Parts::ALL);
            stack.layers.push(Layer { group: Arc::new(group), gives: Parts::ALL });
        }
        stack.add_homes(vfs, base.iter().chain([path]));
        stack
    }

    /// Deeper folders come first, and of two equally deep ones the origin's.
    fn add_origin(&mut self, vfs: &Vfs, base: &[PathBuf]) {
        let Some(named) = origin_folders(vfs, &self.places[0], base) else { return };
        let real = self.places.split_off(1);
        let is_named = |folder: &PathBuf| named.iter().any(|other| is_same_place(other, folder));
        if self.game.rules().origin_replaces_definitions {
            self.without_scripts =
                real.iter().filter(|folder| !is_named(folder)).cloned().collect();
        }
        let mut folders: Vec<_> = real.iter().rev().enumerate().collect();
        let is_new =
            |(_, folder): &(usize, &PathBuf)| !real.iter().any(|own| is_same_place(own, folder));
        folders.extend(named.iter().rev().enumerate().filter(is_new));
        folders.sort_by_key(|&(depth, _)| depth);
        self.places.extend(folders.into_iter().rev().map(|(_, folder)| folder.clone()));
    }

    /// The engine's search: through `groups`, then into the base, as far as each group lets it pass.
    fn inherit(&mut self, vfs: &Vfs, groups: impl Iterator<Item = Group>, base: &[PathBuf]) {
        let mut wanted = Parts::ALL;
        for group in groups {
            if group.texmap.is_none() && !self.layers.is_empty() {
                self.unread.push(group.path);
                return;
            }
            self.searched += 1;
            let gives = wanted;
            // In an engine, a group's line revives a search that a nearer group has ended.
            let passes = |is_wanted: bool, has_none: bool, flag| {
                is_wanted && has_none
                    || group.has_flag(flag) && (is_wanted || group.engine.is_some())
            };
            wanted = Parts {
                materials: passes(gives.materials, group.documents.is_empty(), OVERLOAD_MATERIALS),
                textures: passes(gives.textures, group.pictures.is_empty(), OVERLOAD_TEXTURES),
                palette: false,
            };
            self.layers.insert(0, Layer { group: Arc::new(group), gives });
            if !wanted.any() {
                return;
            }
        }
        self.lacks_game = base.is_empty() && (wanted.materials || self.says(OVERLOAD_TEXTURES));
        let base = self.overlays(vfs, base, wanted);
        self.layers.splice(0..0, base);
    }

    fn overlays(&self, vfs: &Vfs, groups: &[PathBuf], gives: Parts) -> Vec<Layer> {
        let read = |path: &PathBuf| Group::read(vfs, &self.group_in(vfs, path), self.game);
        groups.iter().map(|path| Layer { group: Arc::new(read(path)), gives }).collect()
    }

    fn add_homes<'a>(&mut self, vfs: &Vfs, groups: impl IntoIterator<Item = &'a PathBuf>) {
        for group in groups {
            let home = folders_above(&self.group_in(vfs, group)).into_iter().next();
            let known = || self.places.iter().chain(&self.homes);
            let home = home.filter(|home| !known().any(|known| is_same_place(known, home)));
            self.homes.extend(home);
        }
    }

    /// `path` itself, unless it has no materials but a material group, as a game's folder does.
    fn group_in(&self, vfs: &Vfs, path: &Path) -> PathBuf {
        let has_materials = || {
            let files = group::files(vfs, path, self.game).unwrap_or_default();
            files.iter().any(|file| is_material_file(file))
        };
        let inner = find_group(vfs, path, "Material", self.game);
        inner.filter(|_| !has_materials()).unwrap_or_else(|| path.to_owned())
    }

    /// The scenario that the set is for.
    pub(crate) fn scenario(&self) -> Option<&Path> {
        self.places.first().map(PathBuf::as_path).filter(|_| !self.is_shared())
    }

    /// Whether the set is that of a folder, to which each of its scenarios adds scripts.
    pub(crate) fn is_shared(&self) -> bool {
        let is_folder = |place: &PathBuf| GroupKind::Folder.fits(&paths::absolute(place), None);
        self.places.first().is_some_and(is_folder)
    }

    /// Whether the search for materials or textures ended at a group for lack of `flag`.
    pub(crate) fn stops_inheriting(&self, flag: &str) -> bool {
        let ends_search = |layer: &Layer| {
            let group = &layer.group;
            let has_own = match flag {
                OVERLOAD_MATERIALS => !group.documents.is_empty(),
                _ => !group.pictures.is_empty(),
            };
            has_own && !group.has_flag(flag)
        };
        self.layers[self.layers.len() - self.searched..].iter().any(ends_search)
    }

    fn says(&self, flag: &str) -> bool {
        self.layers.iter().any(|layer| layer.group.has_flag(flag))
    }
}
