//! Scene files: where a run is saved as one, and which workspace plays one.

use std::path::PathBuf;

use erdwerk_object::SETTINGS_FILE;
use erdwerk_project::Project;
use erdwerk_project::simulation::Run;
use erdwerk_scene::Scene;
use erdwerk_source::paths::relative;
use erdwerk_source::{Edit, Vfs, has_extension, is_plain_name};

use crate::shell::{Output, Place, Request};

/// Whether `place` is a whole scene file with units, which the proving ground shows and the lab does not.
pub(crate) fn is_battle(vfs: &Vfs, place: &Place) -> bool {
    place.span.is_none()
        && has_extension(&place.path, &["toml"])
        && Scene::read(vfs, &place.path).is_ok_and(|scene| scene.objects().next().is_some())
}

/// Adds a scene with all that was done in `run` to the project, or says why it needs another name.
pub(crate) fn add_scene<M>(
    project: &Project,
    run: &Run,
    name: &str,
    out: &mut Output<M>,
) -> Result<(), String> {
    let file = new_scene_file(project, name)?;
    let (shown, (scene, end)) = (relative(&file, project.root()), run.recording(&file));
    let (comment, notice) = match why_it_differs(run) {
        Some(reason) => (reason.to_owned(), Request::Warn(format!("Added {shown}. {reason}"))),
        None => {
            let (frame, hash) = (end.frame(), end.sample().hash);
            let promise = format!(
                "Frame {frame} has the hash {hash} while the definitions stay as they were."
            );
            (promise, Request::Confirm(format!("Added {shown}")))
        }
    };
    let text = format!("# Recorded in the editor. {comment}\n{}", scene.to_toml());
    out.edit(Ok(Edit::new(format!("Add {shown}")).create(file, text.into_bytes())));
    out.request(notice);
    Ok(())
}

/// Why a scene file would not play as `run` did.
fn why_it_differs(run: &Run) -> Option<&'static str> {
    let (setup, search) = (run.setup(), run.setup().search());
    if run.was_edited_midway() {
        Some("Definitions changed during the run, so it will play differently.")
    } else if !setup.held().is_empty() {
        Some("A broken file ran in its last good version, so it will play differently.")
    } else if search.game.is_some() || search.group.is_some() {
        Some("It ran on materials that it does not find by itself: name them with `--materials`.")
    } else {
        None
    }
}

fn new_scene_file(project: &Project, name: &str) -> Result<PathBuf, String> {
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
