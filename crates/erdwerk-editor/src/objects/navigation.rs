//! Changes what is open and selected: when a panel asks for it, and when files come and go.

use std::path::PathBuf;

use erdwerk_object::{DefinitionKind, KeyPath, Object};
use erdwerk_ogre::AssetKind;
use erdwerk_project::objects::Catalogue;
use erdwerk_source::paths::relative;

use super::animations;
use super::layout::{ANIMATIONS, CONFIGURATION, NODE, TEXT};
use super::state::{Highlight, State, Subject};
use super::view::definition_in;
use crate::shell::{Place, Request, Session};

pub(crate) fn open(state: &mut State, session: &mut Session, kind: DefinitionKind, id: &str) {
    (state.other_text, state.highlight) = (None, None);
    let (subject, object) = match kind {
        DefinitionKind::Object => (Subject::Object, Some(id.to_owned())),
        DefinitionKind::Gun => (Subject::Gun(id.to_owned()), carrier_of(session, id)),
        _ => (Subject::Settings, None),
    };
    (state.subject, session.object) = (subject, object.or(session.object.take()));
    state.follow_object(&session.object);
    session.request(Request::Raise(CONFIGURATION));
}

/// An object that carries the gun: the open one, if it does.
fn carrier_of(session: &Session, gun: &str) -> Option<String> {
    let carries = |object: &Object| object.gun_mapping.iter().any(|row| row.gun == gun);
    let objects = session.definitions()?.objects();
    let carriers = objects.filter(|object| object.value.as_deref().is_some_and(carries));
    carriers.map(|object| &object.id).min_by_key(|id| Some(*id) != session.object.as_ref()).cloned()
}

pub(crate) fn select(state: &mut State, session: &mut Session, nodes: Vec<String>) {
    (state.selection, state.highlight) = (nodes, None);
    if !state.selection.is_empty() {
        state.subject = Subject::Object;
        session.request(Request::Raise(NODE));
    }
}

pub(crate) fn highlight(state: &mut State, session: &mut Session, file: PathBuf, path: KeyPath) {
    if let [table, node, keys @ ..] = path.keys()
        && table == "node"
    {
        select(state, session, vec![node.clone()]);
        if let [field, rest @ ..] = keys
            && animations::edits(field)
        {
            session.request(Request::Raise(ANIMATIONS));
            if let Some(mapped) = rest.first().filter(|_| field != "anim_speed") {
                state.preview.show_state(mapped);
            }
        }
    }
    state.highlight = Some(Highlight { file, path, is_new: true });
}

/// Shows the mesh, field or node at `place`, or else its text.
pub(crate) fn go_to(state: &mut State, session: &mut Session, catalogue: &Catalogue, place: Place) {
    let (definitions, root) = (catalogue.definitions(), session.project.root());
    if AssetKind::of_file(&place.path) == Some(AssetKind::Mesh) {
        (state.mesh, session.object) = (Some((relative(&place.path, root), place.path)), None);
        return;
    }
    let is_settings = place.path == root.join(erdwerk_object::SETTINGS_FILE);
    let settings = is_settings.then(|| (DefinitionKind::Settings, String::new()));
    let found = definition_in(definitions, &place.path).or(settings);
    if let Some((kind, id)) = &found {
        open(state, session, *kind, id);
    }
    let document = found.and_then(|_| definitions.document(&place.path));
    let document = document.filter(|document| document.draft().is_ok());
    let at_span = || Some(document?.path_at(place.span.as_ref()?.start));
    match (document, place.key.clone().or_else(at_span)) {
        (Some(_), Some(key)) => highlight(state, session, place.path, key),
        (Some(_), None) => {}
        (None, _) => {
            state.other_text = Some(place.path);
            session.request(Request::Raise(TEXT));
        }
    }
}

/// Keeps the open object and the selection meaningful when undo or another program renames or removes things.
pub(crate) fn follow_files(state: &mut State, session: &mut Session, catalogue: &Catalogue) {
    let definitions = catalogue.definitions();
    let changed: Vec<_> =
        session.changed().iter().filter_map(|file| definition_in(definitions, file)).collect();
    let successor =
        |wanted| changed.iter().rev().find(|(kind, _)| *kind == wanted).map(|(_, id)| id.clone());
    if let Subject::Gun(id) = &state.subject
        && definitions.find(DefinitionKind::Gun, id).is_none()
    {
        state.subject = successor(DefinitionKind::Gun).map_or(Subject::Object, Subject::Gun);
    }
    let exists = |id: &String| definitions.find(DefinitionKind::Object, id).is_some();
    let shows_a_mesh = session.object.is_none() && state.mesh.is_some();
    if !session.object.as_ref().is_some_and(exists) && !shows_a_mesh {
        // The object with the most to show: in the starter project, the tank.
        let detail =
            |object: &Object| (object.num_guns > 0, object.num_tank_tracks, object.nodes.len());
        let most_detailed =
            definitions.objects().max_by_key(|object| object.value.as_deref().map(detail));
        session.object =
            successor(DefinitionKind::Object).or(most_detailed.map(|object| object.id.clone()));
    }
    state.follow_object(&session.object);
    if let Some(object) = session.object.as_ref().and_then(|id| definitions.object(id)) {
        state.selection.retain(|name| object.node(name).is_some());
    }
    if state.selection.is_empty() {
        state.picking.take_if(|picking| picking.needs_selection());
    }
}
