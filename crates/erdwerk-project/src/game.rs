//! Which game some content is meant for.

use std::path::Path;

use erdwerk_object::Settings;
use erdwerk_ocm::Game;
use erdwerk_scene::scenario::Scenario;
use erdwerk_scene::{Scene, Start};
use erdwerk_source::{Vfs, has_extension, paths};

use crate::project_root;
use crate::root::has_settings;

/// The game of the scene, scenario, group or file at `path`. The first of these decides:
///
/// 1. `given`, which is what the user chose.
/// 2. `game` in the scene, else in the project's `erdwerk.toml`.
/// 3. Anything else in a project with an `erdwerk.toml` is Erdwerk's.
/// 4. The ending of a scenario, for all that is in it and for a scene whose `map` it is.
/// 5. Any other scene file is Erdwerk's.
/// 6. The ending of a file, group or pack. A plain folder goes by what it holds.
pub fn target_game(vfs: &Vfs, path: &Path, given: Option<Game>) -> Game {
    let is_scene = has_extension(path, &["toml"]);
    let scene = is_scene.then(|| Scene::read(vfs, path).unwrap_or_default());
    infer(vfs, &project_root(vfs, path), scene.as_ref(), path, given)
}

/// [`target_game`] for what belongs to the project at `root`, and for a scene that is already read.
pub(crate) fn infer(
    vfs: &Vfs,
    root: &Path,
    scene: Option<&Scene>,
    path: &Path,
    given: Option<Game>,
) -> Game {
    let of_project =
        || has_settings(vfs, root).then(|| Settings::load(vfs, root).game.unwrap_or_default());
    let of_content = || match scene.map(|scene| &scene.start) {
        Some(Start::Map { path, .. }) if vfs.is_group(path) || Scenario::is_scenario(vfs, path) => {
            by_endings(vfs, path).or(Some(Game::OpenClonk))
        }
        Some(_) => None,
        None => by_endings(vfs, path)
            .or_else(|| Scenario::is_scenario(vfs, path).then_some(Game::OpenClonk)),
    };
    let stated = given.or_else(|| scene?.game);
    stated.or_else(of_project).or_else(of_content).unwrap_or_default()
}

fn by_endings(vfs: &Vfs, path: &Path) -> Option<Game> {
    let whole = paths::absolute(path);
    let scenario = whole.ancestors().find(|place| has_extension(place, &["ocs", "c4s"]));
    let inside = || {
        let folder = if vfs.is_group(path) { path } else { paths::or_here(path.parent()?) };
        vfs.list(folder).ok()?.iter().filter_map(|entry| Game::of(&entry.path)).min()
    };
    scenario.into_iter().chain(whole.ancestors()).find_map(Game::of).or_else(inside)
}
