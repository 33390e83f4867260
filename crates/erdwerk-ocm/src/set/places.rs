//! The names under which the games look for groups, scenarios and definitions.

use std::path::{Path, PathBuf};

use erdwerk_source::{Vfs, has_extension, paths};

use super::group::stem;
use crate::{Dialect, Game};

pub(crate) const SETTINGS_FILE: &str = "Scenario.txt";

/// A kind of group. Each engine gives it an ending of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GroupKind {
    Plain,
    Scenario,
    Folder,
    Definition,
}

impl GroupKind {
    /// OpenClonk's, then LegacyClonk's.
    fn endings(self) -> [&'static str; 2] {
        match self {
            Self::Plain => ["ocg", "c4g"],
            Self::Scenario => ["ocs", "c4s"],
            Self::Folder => ["ocf", "c4f"],
            Self::Definition => ["ocd", "c4d"],
        }
    }

    pub(crate) fn ending(self, engine: Dialect) -> &'static str {
        self.endings()[usize::from(engine == Dialect::C4m)]
    }

    /// Whether `path` has this kind's ending for `engine`, or without one for either.
    pub(crate) fn fits(self, path: &Path, engine: Option<Dialect>) -> bool {
        match engine {
            Some(engine) => has_extension(path, &[self.ending(engine)]),
            None => has_extension(path, &self.endings()),
        }
    }
}

/// The engine that itself opens `place`, a scenario or a folder of them, if `game` is that one.
pub(crate) fn engine_of(place: &Path, game: Game) -> Option<Dialect> {
    game.rules().dialect.filter(|_| Game::of(&paths::absolute(place)) == Some(game))
}

/// The group of this `name` in `folder`, with the ending that `game` looks for there.
pub(crate) fn find_group(vfs: &Vfs, folder: &Path, name: &str, game: Game) -> Option<PathBuf> {
    let mut engines = vec![Dialect::Ocm, Dialect::C4m];
    engines.sort_by_key(|&engine| Some(engine) != game.rules().dialect);
    engines.truncate(if engine_of(folder, game).is_some() { 1 } else { 2 });
    let file = |engine| format!("{name}.{}", GroupKind::Plain.ending(engine));
    engines.into_iter().find_map(|engine| vfs.find(folder, &file(engine)))
}

/// The `Material.ocg` or `Material.c4g` in `folder`, in any letter case.
pub fn material_group(vfs: &Vfs, folder: &Path) -> Option<PathBuf> {
    find_group(vfs, folder, "Material", Game::Erdwerk)
}

/// Whether `group` has a name under which an engine looks for materials.
pub(crate) fn is_material_group(group: &Path) -> bool {
    GroupKind::Plain.fits(group, None) && stem(group).eq_ignore_ascii_case("Material")
}

/// The scenario that `path` is a section of, such as `SectCave.ocg`.
pub fn scenario_of_section(vfs: &Vfs, path: &Path) -> Option<PathBuf> {
    let whole = paths::absolute(path);
    let is_named = GroupKind::Plain.fits(&whole, None)
        && stem(&whole).get(..4).is_some_and(|start| start.eq_ignore_ascii_case("Sect"));
    let owner = is_named.then(|| folders_above(path).into_iter().next())?;
    owner.filter(|owner| is_scenario(vfs, owner))
}

pub(crate) fn is_scenario(vfs: &Vfs, folder: &Path) -> bool {
    GroupKind::Scenario.fits(folder, None) || vfs.find(folder, SETTINGS_FILE).is_some()
}

/// Whether `folder` is a scenario, or a folder of scenarios.
pub(crate) fn owns_materials(vfs: &Vfs, folder: &Path) -> bool {
    GroupKind::Folder.fits(folder, None) || is_scenario(vfs, folder)
}

/// The folders that hold `path`, the nearest first, and spelled as `path` is for as long as possible.
pub(crate) fn folders_above(path: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let mut current = path;
    while let (Some(_), Some(parent)) = (current.file_name(), current.parent()) {
        current = paths::or_here(parent);
        folders.push(current.to_owned());
    }
    // `.` and `..` do not say what they are called, or what lies above them.
    folders.extend(paths::real(current).ancestors().skip(1).map(Path::to_owned));
    folders
}

pub(crate) fn is_same_place(one: &Path, other: &Path) -> bool {
    one == other || paths::real(one) == paths::real(other)
}
