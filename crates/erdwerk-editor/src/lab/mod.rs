//! The Material lab: changing materials while a world runs on them.

mod comparison;
mod experiment;
mod exports;
mod figures;
mod groups;
mod inspector;
mod landscape;
mod layout;
mod list;
mod loading;
mod map;
mod matrix;
mod measured_run;
mod message;
mod navigation;
mod origin;
mod previews;
mod prompts;
mod real_game;

mod selection;
mod source_panel;
mod view;
mod world_panel;
mod worlds;

use std::path::{Path, PathBuf};

use egui::Ui;
use erdwerk_project::simulation::is_definition;
use erdwerk_source::has_extension;

use self::experiment::Experiment;
use self::loading::Loader;
use self::message::{Message, Output, Question};
use self::origin::{Origin, holds_materials, world_of};
use self::prompts::Prompt;
use self::selection::Selection;
use self::view::View;
use crate::playing::is_battle;
use crate::shell::{
    Commands, Place, Relocation, Request, Session, TextView, Workspace, WorkspaceKind,
};
use crate::widgets::{Icon, empty_state};

pub(crate) const WORKSPACE: WorkspaceKind = WorkspaceKind {
    title: "Material lab",
    icon: Icon::FlaskConical,
    layout: layout::layout,
    open: || Box::<Lab>::default(),
};

#[derive(Default)]
struct Lab {
    loader: Loader,
    experiment: Option<Experiment>,
    selection: Selection,
    worlds: worlds::Worlds,
    previews: previews::Previews,
    landscape: landscape::LandscapePanel,
    map: map::MapPanel,
    prompt: Option<Prompt>,
    real_game: real_game::RealGame,
    matrix: matrix::Matrix,
    text: TextView,
    material_search: String,
    key_search: String,
    /// The files that changed and that the world has not taken in yet.
    changed: Vec<PathBuf>,
    /// Where to go once its world is loaded.
    destination: Option<Place>,
}

impl Workspace for Lab {
    fn update(&mut self, session: &mut Session, shown: bool) {
        session.game_materials = self.loader.origin.as_ref().and_then(|origin| origin.game.clone());
        session.game = self.loader.origin.as_ref().map_or(session.game, |origin| origin.target);
        self.real_game.update(session);
        for file in session.changed() {
            if !self.changed.contains(file) {
                self.changed.push(file.clone());
            }
        }
        session.is_awaiting_world = false;
        if !shown {
            return;
        }
        if !self.changed.iter().all(|file| is_definition(file)) {
            self.worlds.mark_stale();
        }
        self.worlds.update(session);
        let loaded = self.loader.update(session, &mut self.experiment, &mut self.changed);
        // The frame that first shows a world is not held up either.
        session.is_awaiting_world = loaded.is_some() || !self.loader.is_current();
        if let Some(experiment) = loaded {
            self.start(experiment, session);
        }
        let Some(experiment) = &mut self.experiment else { return };
        if !self.changed.is_empty() {
            let may_be_picture =
                |file: &PathBuf| !is_definition(file) && !has_extension(file, &["toml"]);
            experiment
                .refresh(session, std::mem::take(&mut self.changed).iter().any(may_be_picture));
        }
        experiment.update(session);
        self.previews.update(session, experiment);
        self.map.update(session, experiment);
        self.selection.follow(experiment.setup().edited());

        if let Some(place) = self.destination.take_if(|_| self.loader.is_current()) {
            place.span.iter().for_each(|span| self.text.jump_to(span.clone()));
            if let Some(panel) = navigation::go_to(&place, experiment, &mut self.selection) {
                session.request(Request::Raise(panel));
            }
        }
        self.landscape.play(&session.context, experiment, self.selection.name());
    }

    fn commands(&mut self, commands: &mut Commands, session: &mut Session) {
        let Some(experiment) = &self.experiment else { return };
        let view =
            &View { session, experiment, selection: &self.selection, previews: &self.previews };
        let mut out = Output::default();
        list::commands(commands, view, &mut out);
        self.landscape.commands(commands, view, &mut out);
        self.map.commands(commands, view, &mut out);
        world_panel::commands(commands, view, &mut out);
        self.real_game.commands(commands, view, &mut out);
        exports::commands(commands, view, &mut out, self.landscape.seen(view));
        self.carry_out(out, session);
    }

    fn panel(&mut self, title: &str, ui: &mut Ui, session: &mut Session) {
        let Some(experiment) = &mut self.experiment else {
            return match &self.loader.refusal {
                Some(reason) => empty_state(ui, Icon::FileX, reason),
                None => empty_state(ui, Icon::Hourglass, "Loading the world…"),
            };
        };
        if let (layout::LANDSCAPE | layout::MAP, Some(gpu)) = (title, &session.gpu) {
            self.landscape.upload(gpu, experiment);
        }
        let view =
            &View { session, experiment, selection: &self.selection, previews: &self.previews };
        let mut output = Output::default();
        let out = &mut output;
        match title {
            layout::MATERIALS => list::show(ui, view, out, &mut self.material_search),
            layout::WORLD => world_panel::show(ui, view, out, &self.worlds.paths),
            layout::LANDSCAPE => self.landscape.show(ui, view, out),
            layout::MAP => self.map.show(ui, view, out, &mut self.landscape),
            layout::SHARES => self.map.show_shares(ui, view, out),
            layout::REACTIONS => self.matrix.show(ui, view, out),
            layout::AMOUNTS => figures::amounts(ui, view),
            layout::LEDGER => figures::ledger(ui, view),
            layout::TIMERS => figures::timers(ui, view),
            layout::MATERIAL => inspector::show(ui, view, out, &mut self.key_search),
            _ => source_panel::show(ui, view, out, &mut self.text),
        }
        self.carry_out(output, session);
    }

    fn dialogs(&mut self, session: &mut Session) {
        let Some(experiment) = &self.experiment else { return };
        let view =
            &View { session, experiment, selection: &self.selection, previews: &self.previews };
        let mut out = Output::default();
        self.prompt.take_if(|prompt| prompt.show(view, &mut out).is_some());
        self.carry_out(out, session);
    }

    fn reveal(&mut self, place: &Place, session: &Session) -> bool {
        let (vfs, path) = (session.project.vfs(), &place.path);
        let group = if is_definition(path) {
            path.parent()
        } else {
            holds_materials(vfs, path).then_some(path.as_path())
        };
        let world = world_of(vfs, path).filter(|_| !is_battle(vfs, place));
        if group.is_none() && world.is_none() {
            return false;
        }
        let origin = self.loader.origin.clone().unwrap_or_else(|| Origin::first(session));
        let is_in_use = |experiment: &Experiment| {
            // A script may be too new for the set to have it.
            let is_ours = |place: &Path| path.starts_with(place);
            experiment.setup().edited().groups().chain(experiment.setup().scenario()).any(is_ours)
        };
        let wanted = match (world, group) {
            (Some(world), _) => origin.with_world(Some(world)),
            (None, Some(group)) if !self.experiment.as_ref().is_some_and(is_in_use) => {
                origin.around(vfs, group)
            }
            _ => origin,
        };
        if self.loader.origin.as_ref() != Some(&wanted) {
            self.loader.load(wanted);
        }
        self.destination = Some(place.clone());
        true
    }

    fn take_dropped(&mut self, file: &Path, session: &mut Session) -> bool {
        let is_picture = has_extension(file, &["png", "jpg", "jpeg", "bmp", "gif", "tga"]);
        if is_picture {
            let mut out = Output::default();
            out.send(Message::Ask(Question::Texture(file.to_owned())));
            self.carry_out(out, session);
        }
        is_picture
    }

    fn relocate(&mut self, relocation: &Relocation) {
        self.loader.origin.iter_mut().for_each(|origin| origin.relocate(relocation));
        self.selection.other_text.iter_mut().for_each(|file| relocation.carry(file));
        self.experiment = None;
        self.loader.reload();
    }
}

impl Lab {
    fn carry_out(&mut self, output: Output, session: &mut Session) {
        for message in session.serve(output) {
            let Some(experiment) = &mut self.experiment else { return };
            match message {
                Message::Select(name) => self.selection.select(&name),
                Message::ShowText(file) => self.selection.other_text = file,
                Message::HighlightSeen => {
                    self.selection.highlight.iter_mut().for_each(|key| key.is_new = false)
                }
                Message::Load(origin) => self.loader.load(origin),
                Message::Act(action) => experiment
                    .act(&action)
                    .unwrap_or_else(|problem| session.notices.report(&problem)),
                Message::Seek(frame) => experiment.seek(frame),
                Message::Compare(comparison) => {
                    experiment.compare(session, comparison);
                    self.landscape.reset_compared();
                }
                Message::PlayInGame(engine) => self.real_game.start(engine, experiment, session),
                Message::RewindMemory(bytes) => experiment.set_rewind_memory(bytes),
                Message::Ask(question) => {
                    let view = View {
                        session,
                        experiment,
                        selection: &self.selection,
                        previews: &self.previews,
                    };
                    match Prompt::new(question, &view) {
                        Ok(prompt) => self.prompt = Some(prompt),
                        Err(problem) => session.notices.report(&problem),
                    }
                }
            }
        }
    }

    /// Takes a world that has been loaded in place of the last one.
    fn start(&mut self, mut experiment: Experiment, session: &mut Session) {
        let last = self.experiment.take();
        let last = last.filter(|last| last.origin.is_same_world(&experiment.origin));
        match &last {
            Some(last) => {
                (experiment.revision, experiment.texture_revision) =
                    (last.revision, last.texture_revision + 1);
                experiment.set_rewind_memory(last.rewind_memory);
            }
            None => self.previews = previews::Previews::default(),
        }
        if experiment.read_at == Some(session.project.revision()) {
            session.watch_files_of(experiment.setup());
            experiment.revision += 1;
        } else {
            experiment.refresh(session, false);
        }
        session.context.request_repaint();
        self.experiment = Some(experiment);
        self.landscape.reset();
        self.map.reset(last.is_some());
    }
}
