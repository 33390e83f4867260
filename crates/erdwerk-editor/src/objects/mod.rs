//! The Objects workspace: building units from meshes, without a 3D program.

mod animations;
mod assets;
mod browser;
mod configuration;
mod desk;
mod exports;
mod form;
mod inspector;
mod meshes;
mod node_commands;
mod preview;
mod prompts;
mod required;
mod reshape;
mod tree;
mod viewport;

use erdwerk_object::{DefinitionKind, Definitions, Document};
use erdwerk_ogre::AssetKind;

use self::desk::{Desk, Mark, Subject, Work};
use crate::shell::{
    Commands, HISTORY_PANEL, Layout, PROBLEMS_PANEL, Place, Relocation, Session, TextView,
    Workspace, WorkspaceKind,
};
use crate::widgets::{Icon, empty_state};

const PROJECT: &str = "Project";
const NODES: &str = "Nodes";
const VIEWPORT: &str = "Viewport";
const ASSETS: &str = "Assets";
const ANIMATIONS: &str = "Animations";
const TEXT: &str = "Text";
const CONFIGURATION: &str = "Configuration";
const NODE: &str = "Node";
const PREVIEW: &str = "Preview";
const REQUIRED: &str = "Required nodes";

pub(crate) const WORKSPACE: WorkspaceKind = WorkspaceKind {
    title: "Objects",
    icon: Icon::Boxes,
    layout,
    open: |_| Box::<Objects>::default(),
};

fn layout() -> Layout {
    use Layout::{Column, Row, Tabs};
    let below = Tabs(&[ASSETS, ANIMATIONS, PROBLEMS_PANEL, HISTORY_PANEL]);
    Row(vec![
        (18.0, Column(vec![(48.0, Tabs(&[PROJECT])), (52.0, Tabs(&[NODES]))])),
        (54.0, Column(vec![(69.0, Tabs(&[VIEWPORT, TEXT])), (31.0, below)])),
        (
            28.0,
            Column(vec![(78.0, Tabs(&[CONFIGURATION, NODE, PREVIEW])), (22.0, Tabs(&[REQUIRED]))]),
        ),
    ])
}

#[derive(Default)]
struct Objects {
    work: Work,

    browser: browser::Browser,
    tree: tree::Tree,
    viewport: viewport::Viewport,
    assets: assets::Panel,
    text: TextView,
    clipboard: Option<node_commands::Copied>,
    /// Where to go once the project has been read.
    destination: Option<Place>,
}

impl Workspace for Objects {
    fn update(&mut self, session: &mut Session, shown: bool) {
        if !session.changed().is_empty() {
            self.viewport.mark_stale();
        }
        if session.changed().iter().any(|file| {
            !matches!(DefinitionKind::of(file), Some(DefinitionKind::Object | DefinitionKind::Gun))
        }) {
            self.work.index.mark_stale();
        }
        let Some(catalogue) = &session.catalogue().cloned() else { return };

        let mut desk = Desk { session, work: &mut self.work, catalogue };
        if let Some(place) = self.destination.take() {
            go_to(&place, &mut desk, &mut self.text);
        }
        follow_the_files(&mut desk);
        if shown {
            desk.work.index.update(desk.session, catalogue);
            self.viewport.update(&mut desk);
        }
    }

    fn commands(&mut self, commands: &mut Commands, session: &mut Session) {
        let Some(catalogue) = &session.catalogue().cloned() else { return };
        let desk = &mut Desk { session, work: &mut self.work, catalogue };
        browser::commands(commands, desk);
        node_commands::offer(commands, desk, &mut self.clipboard);
        self.viewport.commands(commands, desk);
        exports::offer(commands, desk);
    }

    fn panel(
        &mut self,
        title: &str,
        ui: &mut egui::Ui,
        session: &mut Session,
        commands: &mut Commands,
    ) {
        let Some(catalogue) = &session.catalogue().cloned() else {
            return empty_state(ui, Icon::Hourglass, "Reading the project…");
        };
        let desk = &mut Desk { session, work: &mut self.work, catalogue };
        match title {
            PROJECT => self.browser.show(ui, desk, commands),
            NODES => self.tree.show(ui, desk, commands),
            VIEWPORT => self.viewport.show(ui, desk, commands),
            ASSETS => self.assets.show(ui, desk, commands),
            ANIMATIONS => animations::show(ui, desk),
            CONFIGURATION => configuration::show(ui, desk, commands, self.viewport.assembly()),
            NODE => inspector::show(ui, desk, commands, self.viewport.assembly()),
            PREVIEW => preview::show(ui, desk),
            REQUIRED => required::show(ui, desk),
            _ => {
                let subject = desk.subject_document().map(|document| document.path().to_owned());
                match desk.work.other_text.clone().or(subject) {
                    Some(file) => self.text.show(ui, session, &file),
                    None => {
                        empty_state(ui, Icon::FileText, "Open an object or a gun to see its file.")
                    }
                }
            }
        }
    }

    fn dialogs(&mut self, context: &egui::Context, session: &mut Session) {
        let Some(catalogue) = &session.catalogue().cloned() else { return };
        prompts::show(context, &mut Desk { session, work: &mut self.work, catalogue });
    }

    fn reveal(&mut self, place: &Place, session: &mut Session) -> bool {
        let is_ogre_script = matches!(
            AssetKind::of_file(&place.path),
            Some(AssetKind::Material | AssetKind::ParticleSystem)
        );
        let is_mine = DefinitionKind::of(&place.path).is_some()
            || AssetKind::of_file(&place.path) == Some(AssetKind::Mesh)
            || is_ogre_script;
        if is_mine {
            self.destination = Some(place.clone());
            session.context.request_repaint();
        }
        is_mine
    }

    fn relocate(&mut self, relocation: &Relocation) {
        let mesh = self.work.mesh.as_mut().map(|(_, file)| file);
        self.work.other_text.iter_mut().chain(mesh).for_each(|file| relocation.carry(file));
    }
}

/// The kind and id of the definition in this file.
fn definition_in(
    definitions: &Definitions,
    file: &std::path::Path,
) -> Option<(DefinitionKind, String)> {
    let objects =
        definitions.objects().map(|object| (DefinitionKind::Object, &object.id, &object.document));
    let guns = definitions.guns().map(|gun| (DefinitionKind::Gun, &gun.id, &gun.document));
    let (kind, id, _) = objects.chain(guns).find(|(_, _, document)| document.path() == file)?;
    Some((kind, id.clone()))
}

/// Shows the field or node at `place`, or else its text.
fn go_to(place: &Place, desk: &mut Desk, text: &mut TextView) {
    if AssetKind::of_file(&place.path) == Some(AssetKind::Mesh) {
        return assets::show_mesh(desk, &place.path);
    }
    match definition_in(desk.definitions(), &place.path) {
        Some((kind, id)) => desk.show(kind, &id),
        None if place.path == desk.settings_file() => desk.show(DefinitionKind::Settings, ""),
        None => {}
    }
    let document = desk.subject_document().filter(|document| document.path() == place.path);
    if let Some(span) = &place.span {
        text.jump_to(span.clone());
    }
    match (document.filter(|document| document.draft().is_ok()), &place.span) {
        (Some(document), Some(span)) => mark(desk, document, document.path_at(span.start)),
        (Some(_), None) => {}
        (None, _) => {
            desk.work.other_text = Some(place.path.clone());
            desk.session.raise(TEXT);
        }
    }
}

/// Brings up the panel that has this field of the subject, and highlights the field.
fn mark(desk: &mut Desk, document: &Document, path: erdwerk_object::KeyPath) {
    if let [table, node, keys @ ..] = path.keys()
        && table == "node"
    {
        desk.select([node.clone()]);
        if let [field, rest @ ..] = keys
            && animations::edits(field)
        {
            desk.session.raise(ANIMATIONS);
            if let Some(state) = rest.first().filter(|_| field != "anim_speed") {
                desk.work.preview.show_state(state);
            }
        }
    }
    desk.work.mark = Some(Mark { file: document.path().to_owned(), path, fresh: true });
}

/// Keeps the open object and the selection meaningful when undo or another program renames or removes things.
fn follow_the_files(desk: &mut Desk) {
    let definitions = desk.definitions();
    let changed: Vec<_> =
        desk.session.changed().iter().filter_map(|file| definition_in(definitions, file)).collect();
    let successor =
        |wanted| changed.iter().rev().find(|(kind, _)| *kind == wanted).map(|(_, id)| id.clone());
    if let Subject::Gun(id) = &desk.work.subject
        && definitions.find(DefinitionKind::Gun, id).is_none()
    {
        desk.work.subject = successor(DefinitionKind::Gun).map_or(Subject::Object, Subject::Gun);
    }
    let exists = |id: &String| definitions.find(DefinitionKind::Object, id).is_some();
    let shows_a_mesh = desk.session.object.is_none() && desk.work.mesh.is_some();
    if !desk.session.object.as_ref().is_some_and(exists) && !shows_a_mesh {
        // The object with the most to show: in the starter project, the tank.
        let richness = |object: &erdwerk_object::Object| {
            (object.num_guns > 0, object.num_tank_tracks, object.nodes.len())
        };
        let richest =
            definitions.objects().max_by_key(|object| object.value.as_deref().map(richness));
        desk.session.object =
            successor(DefinitionKind::Object).or(richest.map(|object| object.id.clone()));
    }
    desk.follow_object();
    if let Some(open) = desk.open() {
        desk.work.selection.retain(|name| open.object.node(name).is_some());
    }
    if desk.work.selection.is_empty() {
        desk.work.picking.take_if(|picking| picking.needs_selection());
    }
}
