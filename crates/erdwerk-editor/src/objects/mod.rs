//! The Objects workspace: building units from meshes, without a 3D program.

mod animations;
mod asset_index;
mod assets;
mod browser;
mod configuration;
mod exports;
mod form;
mod inspector;
mod layout;
mod message;
mod navigation;
mod node_commands;
mod particles;
mod parts;
mod picking;
mod placing;
mod preview;
mod preview_panel;
mod prompts;
mod required;
mod reshape;
mod splitting;
mod state;
mod thumbnails;
mod tree;
mod type_change;
mod view;
mod viewport;

use erdwerk_object::DefinitionKind;
use erdwerk_ogre::AssetKind;

use self::asset_index::AssetIndex;
use self::message::{Message, Output};
use self::prompts::Prompt;
use self::state::State;
use self::view::View;
use crate::shell::{
    Commands, Place, Relocation, Request, Session, TextView, Workspace, WorkspaceKind,
};
use crate::widgets::{Icon, empty_state};

pub(crate) const WORKSPACE: WorkspaceKind = WorkspaceKind {
    title: "Objects",
    icon: Icon::Boxes,
    layout: layout::layout,
    open: || Box::<Objects>::default(),
};

#[derive(Default)]
struct Objects {
    state: State,
    index: AssetIndex,
    prompt: Option<Prompt>,
    browser: browser::Browser,
    tree: tree::Tree,
    viewport: viewport::Viewport,
    assets: assets::Panel,
    particles: particles::Panel,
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
        let is_object_or_gun = |file: &std::path::PathBuf| {
            matches!(DefinitionKind::of(file), Some(DefinitionKind::Object | DefinitionKind::Gun))
        };
        if !session.changed().iter().all(is_object_or_gun) {
            self.index.mark_stale();
            self.particles.mark_stale();
        }
        let Some(catalogue) = &session.catalogue().cloned() else { return };
        if let Some(place) = self.destination.take() {
            place.span.iter().for_each(|span| self.text.jump_to(span.clone()));
            navigation::go_to(&mut self.state, session, catalogue, place);
        }
        navigation::follow_files(&mut self.state, session, catalogue);
        if shown {
            self.index.update(&session.jobs, catalogue);
            let (state, index) = (&self.state, &self.index);
            self.viewport.update(&View { session, catalogue, state, index });
        }
    }

    fn commands(&mut self, commands: &mut Commands, session: &mut Session) {
        let Some(view) = &View::new(session, &self.state, &self.index) else { return };
        let mut out = Output::default();
        browser::commands(commands, view, &mut out);
        particles::offer(commands, &mut out);
        node_commands::offer(commands, view, &mut out, &mut self.clipboard);
        self.viewport.commands(commands, view, &mut out);
        exports::offer(commands, view, &mut out);
        self.carry_out(out, session);
    }

    fn panel(&mut self, title: &str, ui: &mut egui::Ui, session: &mut Session) {
        let Some(view) = &View::new(session, &self.state, &self.index) else {
            return empty_state(ui, Icon::Hourglass, "Reading the project…");
        };
        let mut output = Output::default();
        let out = &mut output;
        match title {
            layout::PROJECT => self.browser.show(ui, view, out),
            layout::NODES => self.tree.show(ui, view, out),
            layout::VIEWPORT => self.viewport.show(ui, view, out),
            layout::ASSETS => self.assets.show(ui, view, out),
            layout::ANIMATIONS => animations::show(ui, view, out),
            layout::CONFIGURATION => configuration::show(ui, view, out, self.viewport.assembly()),
            layout::NODE => inspector::show(ui, view, out, self.viewport.assembly()),
            layout::PREVIEW => preview_panel::show(ui, view, out),
            layout::PARTICLES => self.particles.show(ui, view, out),
            layout::REQUIRED => required::show(ui, view, out),
            _ => match view
                .state
                .other_text
                .as_deref()
                .or(view.subject_document().map(|document| document.path()))
            {
                Some(file) => self.text.show(ui, session, file, out),
                None => empty_state(ui, Icon::FileText, "Open an object or a gun to see its file."),
            },
        }
        self.index.make_thumbnails(ui, session);
        self.carry_out(output, session);
    }

    fn dialogs(&mut self, session: &mut Session) {
        let Some(view) = &View::new(session, &self.state, &self.index) else { return };
        let mut out = Output::default();
        self.prompt.take_if(|prompt| prompt.show(view, &mut out).is_some());
        self.carry_out(out, session);
    }

    fn reveal(&mut self, place: &Place, _: &Session) -> bool {
        let is_shown_here = |kind| {
            matches!(kind, AssetKind::Mesh | AssetKind::Material | AssetKind::ParticleSystem)
        };
        let is_mine = DefinitionKind::of(&place.path).is_some()
            || AssetKind::of_file(&place.path).is_some_and(is_shown_here);
        if is_mine {
            self.destination = Some(place.clone());
        }
        is_mine
    }

    fn relocate(&mut self, relocation: &Relocation) {
        let mesh = self.state.mesh.as_mut().map(|(_, file)| file);
        self.state.other_text.iter_mut().chain(mesh).for_each(|file| relocation.carry(file));
    }
}

impl Objects {
    fn carry_out(&mut self, output: Output, session: &mut Session) {
        let state = &mut self.state;
        for message in session.serve(output) {
            match message {
                Message::Open(kind, id) => navigation::open(state, session, kind, &id),
                Message::ShowMesh(name, file) => state.mesh = Some((name, file)),
                Message::Select(nodes) => navigation::select(state, session, nodes),
                Message::Hide(nodes) => state.hidden = nodes,
                Message::Highlight(file, path) => navigation::highlight(state, session, file, path),
                Message::HighlightSeen => {
                    state.highlight.iter_mut().for_each(|field| field.is_new = false)
                }
                Message::FieldChanged(path) => {
                    state.highlight = None;
                    if path.keys().first().is_some_and(|key| key == "bounding_shape") {
                        self.viewport.show_bounding_shape();
                    }
                }
                Message::Pick(picking) => state.picking = picking,
                Message::Preview(preview) => state.preview = preview,
                Message::PlayState(played) => state.preview.show_state(&played),
                Message::TuneParticles(name) => {
                    state.particles = Some(name);
                    session.request(Request::Raise(layout::PARTICLES));
                }
                Message::Reframe => self.viewport.reframe(),
                Message::Ask(question) => {
                    self.prompt = View::new(session, state, &self.index)
                        .map(|view| Prompt::new(question, &view));
                }
            }
        }
    }
}
