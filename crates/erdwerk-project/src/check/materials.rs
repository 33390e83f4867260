//! The materials and scenarios under a path, each by the rules of its game.

use std::collections::BTreeSet;
use std::path::Path;

use erdwerk_ocm::{MaterialReport, MaterialSet, check_path_for};
use erdwerk_scene::scenario::Scenario;
use erdwerk_source::{Vfs, has_extension, paths};
use rayon::prelude::*;

use super::Lookup;
use crate::target_game;

/// The part of [`check`](super::check) that concerns material groups, their scripts, and scenarios.
pub fn check_materials(vfs: &Vfs, path: &Path, lookup: &Lookup) -> MaterialReport {
    let game_of = |place: &Path| target_game(vfs, place, lookup.game);
    let mut report = check_path_for(vfs, path, &lookup.materials, &game_of);

    let files = vfs.walk(path).0;
    let mut folders: BTreeSet<_> = files.iter().flat_map(|file| file.ancestors().skip(1)).collect();
    folders.retain(|folder| folder.starts_with(path) && !is_definition(folder));
    folders.extend(scenario_of(vfs, path));
    folders.retain(|folder| Scenario::is_scenario(vfs, folder));
    // Each may generate a map, which is most of the work.
    let check = |folder: &Path| {
        let game = game_of(folder);
        let problems = match Scenario::load(vfs, folder) {
            Ok(scenario) => {
                let loader = MaterialSet::loader(game);
                scenario.check(vfs, &loader.for_scenario(vfs, folder, &lookup.materials))
            }
            Err(fault) => vec![fault],
        };
        (game, problems)
    };
    for (game, mut problems) in folders.into_par_iter().map(check).collect::<Vec<_>>() {
        if has_extension(path, &["bmp"]) {
            problems.retain(|problem| problem.file.file_name() == path.file_name());
        }
        report.games.insert(game);
        report.diagnostics.extend(problems);
    }
    report
}

/// The scenario whose map or settings `file` is part of.
pub(super) fn scenario_of<'a>(vfs: &Vfs, file: &'a Path) -> Option<&'a Path> {
    let name = file.file_name()?;
    let is_part = has_extension(file, &["bmp"])
        || ["Scenario.txt", "MatMap.txt", "Map.c", "Landscape.txt", "ParameterDefs.txt"]
            .iter()
            .any(|own| name.eq_ignore_ascii_case(own));
    let folder = paths::or_here(file.parent()?);
    (is_part && vfs.is_file(file) && Scenario::is_scenario(vfs, folder)).then_some(folder)
}

fn is_definition(folder: &Path) -> bool {
    has_extension(folder, &["ocd", "c4d"])
}
