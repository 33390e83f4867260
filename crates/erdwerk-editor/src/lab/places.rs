//! Finds the world, material and key that a path or a problem leads to.

use std::path::{Path, PathBuf};

use erdwerk_ocm::Section;
use erdwerk_project::simulation::is_scene_file;
use erdwerk_scene::scenario::Scenario;
use erdwerk_source::Vfs;

use super::desk::{Desk, Mark};
use super::{MATERIAL, SOURCE};
use crate::shell::{Place, TextView};

/// The scene or scenario that `path` is, or is the settings of.
pub(crate) fn world_of(vfs: &Vfs, path: &Path) -> Option<PathBuf> {
    if !is_scene_file(path) && !Scenario::is_scenario(vfs, path) {
        return None;
    }
    let is_settings =
        path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Scenario.txt"));
    if is_settings { path.parent() } else { Some(path) }.map(Path::to_owned)
}

/// Shows the key at `place`, or else its text.
pub(crate) fn go_to(place: &Place, desk: &mut Desk, text: &mut TextView) {
    let is_whole_world = place.span.is_none() && desk.origin().world.as_ref() == Some(&place.path);
    if is_whole_world || !desk.bench.definitions.files.is_file(&place.path) {
        return;
    }
    let set = desk.set().clone();
    let document =
        set.table().ids().map(|id| set.document(id)).find(|document| document.path() == place.path);
    match document {
        Some(document) => desk.focus.select(&document.material().name),
        None => desk.focus.other_text = Some(place.path.clone()),
    }
    let key = document.zip(place.span.as_ref()).and_then(|(document, span)| {
        let reactions = (0..document.material().reactions.len()).map(Section::Reaction);
        let mut keys = [Section::Material]
            .into_iter()
            .chain(reactions)
            .flat_map(|section| section.keys().iter().map(move |key| (section, key.name)));
        keys.find(|&(section, key)| {
            key != "Name"
                && document.span_of(section, key).is_some_and(|value| value.contains(&span.start))
        })
    });
    desk.focus.mark = key.map(|(section, key)| Mark { section, key, fresh: true });
    place.span.iter().for_each(|span| text.jump_to(span.clone()));
    let is_in_form = key.is_some() || document.is_some() && place.span.is_none();
    desk.session.raise(if is_in_form { MATERIAL } else { SOURCE });
}
