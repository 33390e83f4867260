//! Which of a world's material groups can be written to.

use std::path::{Path, PathBuf};

use erdwerk_project::simulation::Setup;

use super::origin::own_group;

/// Whether `path` lies in the project, and in no pack.
pub(crate) fn is_writable(setup: &Setup, path: &Path) -> bool {
    // A pack does not count as packed itself, but all that is put into it does.
    let inside = if setup.vfs().is_group(path) { path.join("_") } else { path.to_owned() };
    path.starts_with(&setup.search().root) && !setup.vfs().is_packed(&inside)
}

/// Where a new material can go: the project's groups in use, the nearest first, then the scenario's own.
pub(crate) fn target_groups(setup: &Setup) -> Vec<PathBuf> {
    let in_use = setup.edited().groups().rev();
    let in_use = in_use.filter(|group| is_writable(setup, group) && setup.vfs().is_group(group));
    let mut groups: Vec<_> = in_use.map(Path::to_owned).collect();
    groups.extend(top_group(setup).filter(|top| !groups.contains(top)));
    groups
}

/// The group that overrides all others. It may not exist yet, or lie in a pack.
pub(crate) fn top_group(setup: &Setup) -> Option<PathBuf> {
    let (vfs, search) = (setup.vfs(), setup.search());
    let last =
        || setup.edited().groups().next_back().filter(|group| group.starts_with(&search.root));
    let new = || search.game.as_ref().map(|_| own_group(vfs, &search.root));
    let own = setup.scenario().map(|scenario| own_group(vfs, scenario));
    own.or_else(|| last().map(Path::to_owned)).or_else(new)
}
