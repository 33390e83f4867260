//! Where a run is saved as a scene.

use std::path::PathBuf;

use erdwerk_object::SETTINGS_FILE;
use erdwerk_project::Project;
use erdwerk_scene::Scene;
use erdwerk_source::is_plain_name;

/// Where a new scene called `name` goes, or why it needs another name.
pub(crate) fn new_scene_file(project: &Project, name: &str) -> Result<PathBuf, String> {
    let (vfs, root) = (project.vfs(), project.root());
    let name = name.trim_end_matches(Scene::SUFFIX);
    if !is_plain_name(name) {
        return Err("A file cannot have this name. Choose another.".to_owned());
    }
    // Without project settings, a scene finds only the materials and objects that lie beside it.
    let has_settings = vfs.is_file(&root.join(SETTINGS_FILE));
    let folder = if has_settings { root.join("scenes") } else { root.to_owned() };
    let file = folder.join(format!("{name}{}", Scene::SUFFIX));
    if vfs.is_file(&file) {
        return Err("There is a scene of this name already. Choose another.".to_owned());
    }
    Ok(file)
}
