//! Finds the material and key that a path or a problem leads to.

use erdwerk_ocm::Section;

use super::experiment::Experiment;
use super::layout::{MATERIAL, SOURCE};
use super::selection::{Highlight, Selection};
use crate::shell::Place;

/// Selects the key at `place`, or else its text, and returns the panel that shows it.
pub(crate) fn go_to(
    place: &Place,
    experiment: &Experiment,
    selection: &mut Selection,
) -> Option<&'static str> {
    let is_whole_world =
        place.span.is_none() && experiment.origin.world.as_ref() == Some(&place.path);
    if is_whole_world || !experiment.setup().vfs().is_file(&place.path) {
        return None;
    }
    let set = experiment.setup().edited();
    let document =
        set.table().ids().map(|id| set.document(id)).find(|document| document.path() == place.path);
    match document {
        Some(document) => selection.select(&document.material().name),
        None => selection.other_text = Some(place.path.clone()),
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
    selection.highlight = key.map(|(section, key)| Highlight { section, key, is_new: true });

    let is_in_form = key.is_some() || document.is_some() && place.span.is_none();
    Some(if is_in_form { MATERIAL } else { SOURCE })
}
