//! Checks whatever lies under a path, each group in the set that it belongs to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use erdwerk_source::{Diagnostic, Vfs, paths};

use super::in_order;
use crate::set::group::{is_script, is_texmap};
use crate::set::search::{folders_above, owns_materials};
use crate::{MaterialSet, is_material_file};

/// What [`check_path`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MaterialReport {
    /// The number of material files.
    pub materials: usize,
    /// The problems, by file and line.
    pub diagnostics: Vec<Diagnostic>,
}

/// Checks a file, group, scenario, pack or whole game.
///
/// Each group is loaded as by [`MaterialSet::for_group`], and only problems under `path` are reported.
pub fn check_path(vfs: &Vfs, path: &Path, game: &[PathBuf]) -> MaterialReport {
    if let Err(problem) = vfs.require(path) {
        return MaterialReport { materials: 0, diagnostics: vec![problem] };
    }
    let is_file = vfs.is_file(path);
    let (mut files, mut diagnostics) =
        if is_file { (vec![path.to_owned()], Vec::new()) } else { vfs.walk(path) };
    files.retain(|file| {
        !file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
    });

    let holders = |wanted: &dyn Fn(&Path) -> bool| -> BTreeSet<PathBuf> {
        files.iter().filter(|file| wanted(file)).map(|file| folder_of(file)).collect()
    };
    // A lone script may belong to the materials beside it, or to a scenario.
    let groups =
        holders(&|file| is_material_file(file) || is_texmap(file) || is_file && is_script(file));
    let near_scripts =
        holders(&is_script).into_iter().flat_map(|folder| [folder_of(&folder), folder]);
    let scenarios: BTreeSet<_> =
        near_scripts.filter(|folder| owns_materials(vfs, folder)).collect();

    let root = paths::real(&if is_file { folder_of(path) } else { path.to_owned() });
    let is_under_path = |file: &Path| {
        if is_file {
            paths::real(&folder_of(file)) == root && file.file_name() == path.file_name()
        } else {
            paths::is_within(&folder_of(file), path) || paths::real(file) == root
        }
    };
    for group in groups {
        let (set, own) = (MaterialSet::for_group(vfs, &group, game), paths::real(&group));
        let is_own = |file: &Path| {
            is_script(file) || paths::real(&folder_of(file)) == own || paths::real(file) == own
        };
        diagnostics.extend(set.check_files(vfs, &|file| is_own(file) && is_under_path(file)));
    }
    for scenario in scenarios {
        let set = MaterialSet::for_scenario(vfs, &scenario, game);
        diagnostics.extend(set.check_files(vfs, &|file| is_script(file) && is_under_path(file)));
    }
    if is_file {
        // Its group would spell `Sand.ocm` as `./Sand.ocm`.
        diagnostics.iter_mut().for_each(|problem| path.clone_into(&mut problem.file));
    }
    MaterialReport {
        materials: files.iter().filter(|file| is_material_file(file)).count(),
        diagnostics: in_order(diagnostics),
    }
}

fn folder_of(file: &Path) -> PathBuf {
    match file.parent() {
        Some(parent) if file.file_name().is_some() && !parent.as_os_str().is_empty() => {
            parent.to_owned()
        }
        _ => folders_above(file).into_iter().next().unwrap_or_default(),
    }
}
