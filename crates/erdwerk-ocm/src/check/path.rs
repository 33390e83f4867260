//! Checks whatever lies under a path, each group in the set that it belongs to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use erdwerk_source::{Diagnostic, Severity, Vfs, paths};

use super::{in_order, unread};
use crate::codes::{MISSING_FUNCTION, MISSING_MATERIAL, MISSING_TEXTURE};
use crate::set::group::{is_script, is_texmap};
use crate::set::places::{
    GroupKind, find_group, folders_above, is_material_group, is_same_place, owns_materials,
    scenario_of_section,
};
use crate::{Game, MaterialSet, is_material_file};

/// What [`check_path`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MaterialReport {
    /// The number of material files.
    pub materials: usize,
    /// The problems, by file and line.
    pub diagnostics: Vec<Diagnostic>,
    /// The games that it judged by.
    pub games: BTreeSet<Game>,
}

/// Checks a file, group, scenario, pack or whole game, by the rules of [`Game::Erdwerk`].
///
/// Each group is loaded as by [`MaterialSet::for_group`], and only problems under `path` are reported.
pub fn check_path(vfs: &Vfs, path: &Path, base: &[PathBuf]) -> MaterialReport {
    check_path_for(vfs, path, base, &|_| Game::Erdwerk)
}

/// Like [`check_path`], by the rules of the game that `game_of` gives for each group and scenario.
pub fn check_path_for(
    vfs: &Vfs,
    path: &Path,
    base: &[PathBuf],
    game_of: &dyn Fn(&Path) -> Game,
) -> MaterialReport {
    if let Err(problem) = vfs.require(path) {
        return MaterialReport { diagnostics: vec![problem], ..MaterialReport::default() };
    }
    let is_file = vfs.is_file(path);
    let (mut files, mut diagnostics) =
        if is_file { (vec![path.to_owned()], Vec::new()) } else { vfs.walk(path) };
    files.retain(|file| {
        !file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
    });

    let root = paths::real(&if is_file { folder_of(path) } else { path.to_owned() });
    let is_under_path = |file: &Path| {
        if is_file {
            paths::real(&folder_of(file)) == root && file.file_name() == path.file_name()
        } else {
            paths::is_within(&folder_of(file), path) || paths::real(file) == root
        }
    };
    let holders = |wanted: &dyn Fn(&Path) -> bool| -> BTreeSet<PathBuf> {
        files.iter().filter(|file| wanted(file)).map(|file| folder_of(file)).collect()
    };
    let with_materials = holders(&is_material_file);
    let owners = owners(vfs, holders(&|_| true), path, is_file && is_script(path));
    // A lone script may belong to the materials beside it, or to a scenario.
    let mut groups = holders(&|file| is_texmap(file) || is_file && is_script(file));
    groups.extend(with_materials.iter().cloned());
    groups.extend(holders(&|_| !is_file).into_iter().filter(|folder| is_material_group(folder)));

    let mut games = BTreeSet::new();
    let mut loader = |place: &Path| {
        let game = game_of(place);
        games.insert(game);
        (MaterialSet::loader(game), game)
    };
    for group in groups {
        let (loader, game) = loader(&group);
        let owner = group.ancestors().find(|folder| !is_file && owners.contains(*folder));
        if let Some(owner) = owner.filter(|owner| !is_read(vfs, &group, owner, game)) {
            // The other engine's material group gets a message of its own.
            let is_named = is_material_group(&group) && group.parent() == Some(owner);
            let remark = || unread::stray_group(&group, with_materials.contains(&group));
            diagnostics.extend((!is_named).then(remark));
            continue;
        }
        let (set, own) = (loader.for_group(vfs, &group, base), paths::real(&group));
        let is_own = |file: &Path| {
            is_script(file) || paths::real(&folder_of(file)) == own || paths::real(file) == own
        };
        let mut found = set.check_files(vfs, &|file| is_own(file) && is_under_path(file));
        // What a folder's materials lack, its scenarios may bring. Each is checked below.
        let is_inside = |other: &PathBuf| owner.is_some_and(|owner| other.parent() == Some(owner));
        if set.stack.is_shared() && owners.iter().any(is_inside) {
            let lacks = found.iter_mut().filter(|problem| is_lack(problem));
            lacks.for_each(|lack| lack.severity = Severity::Warning);
        }
        diagnostics.extend(found);
    }
    for owner in &owners {
        let set = loader(owner).0.for_scenario(vfs, owner, base);
        let is_own = |file: &Path| is_script(file) || is_same_place(&folder_of(file), owner);
        diagnostics.extend(set.check_files(vfs, &|file| is_own(file) && is_under_path(file)));
        if set.stack.scenario().is_some() && set.stack.places.len() > 1 {
            let is_inherited = |file: &Path| {
                (is_material_file(file) || is_texmap(file))
                    && !file.starts_with(owner)
                    && set.stack.places.iter().any(|folder| file.starts_with(folder))
            };
            let found = set.check_files(vfs, &|file| is_inherited(file) && is_under_path(file));
            diagnostics.extend(found.into_iter().filter(is_lack));
        }
        let refusals = unread::in_place(vfs, &set).into_iter();
        diagnostics.extend(refusals.filter(|problem| is_under_path(&problem.file)));
    }
    let place = |found: &Diagnostic| (found.file.clone(), found.line, found.code);
    let errors: BTreeSet<_> =
        diagnostics.iter().filter(|found| is_lack(found)).map(place).collect();
    diagnostics.retain(|found| found.is_error() || !errors.contains(&place(found)));
    if is_file {
        // Its group would spell `Sand.ocm` as `./Sand.ocm`.
        diagnostics.iter_mut().for_each(|problem| path.clone_into(&mut problem.file));
    }
    MaterialReport {
        materials: files.iter().filter(|file| is_material_file(file)).count(),
        diagnostics: in_order(diagnostics),
        games,
    }
}

/// The scenarios and folders of scenarios that hold `folders`, up to `path` or else beyond it.
fn owners(
    vfs: &Vfs,
    folders: BTreeSet<PathBuf>,
    path: &Path,
    looks_beyond: bool,
) -> BTreeSet<PathBuf> {
    let around = folders.iter().flat_map(|folder| folder.ancestors());
    let mut around: BTreeSet<_> =
        around.filter(|folder| folder.starts_with(path)).map(Path::to_owned).collect();
    if vfs.is_file(path) {
        let mut above = folders_above(path).into_iter();
        around.extend(match looks_beyond {
            true => above.find(|folder| owns_materials(vfs, folder)),
            false => above.next(),
        });
    }
    around.retain(|folder| {
        !GroupKind::Definition.fits(folder, None)
            && owns_materials(vfs, folder)
            && scenario_of_section(vfs, folder).is_none()
    });
    around
}

/// Whether `problem` is the error that a material, texture or function is missing.
fn is_lack(problem: &Diagnostic) -> bool {
    let codes = [MISSING_MATERIAL.id, MISSING_TEXTURE.id, MISSING_FUNCTION.id];
    problem.is_error() && codes.contains(&problem.code)
}

fn is_read(vfs: &Vfs, group: &Path, owner: &Path, game: Game) -> bool {
    find_group(vfs, owner, "Material", game).is_some_and(|own| is_same_place(&own, group))
}

fn folder_of(file: &Path) -> PathBuf {
    match file.parent() {
        Some(parent) if file.file_name().is_some() && !parent.as_os_str().is_empty() => {
            parent.to_owned()
        }
        _ => folders_above(file).into_iter().next().unwrap_or_default(),
    }
}
