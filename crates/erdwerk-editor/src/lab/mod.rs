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
use erdwerk_object::DefinitionKind;
use erdwerk_project::simulation::is_definition;
use erdwerk_scene::Start;
use erdwerk_source::{Diagnostic, Vfs, has_extension};

use self::experiment::Experiment;
use self::message::{Message, Output};
use self::origin::{Origin, holds_materials, world_of};
use self::prompts::Prompt;
use self::selection::Selection;
use self::view::View;
use crate::jobs::Latest;
use crate::playing::is_battle;
use crate::shell::{
    Commands, Place, Relocation, Request, Session, TextView, Workspace, WorkspaceKind, describe,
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
    /// What is loaded or being loaded; nothing is until the lab is first shown.
    origin: Option<Origin>,
    /// Gives the origin that was asked for, and its world or why there is none.
    loading: Latest<(Origin, Result<Experiment, Vec<Diagnostic>>)>,
    /// Why there is no world at all.
    refusal: Option<String>,
    experiment: Option<Experiment>,
    selection: Selection,
    worlds: worlds::Worlds,
    previews: previews::Previews,
    landscape: landscape::LandscapePanel,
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
        session.game_materials = self.origin.as_ref().and_then(|origin| origin.game.clone());
        session.game = self.origin.as_ref().map_or(session.game, |origin| origin.target);
        self.real_game.update(session);
        for file in session.changed() {
            if !self.changed.contains(file) {
                self.changed.push(file.clone());
            }
        }
        if !shown {
            return;
        }
        if !self.changed.iter().all(|file| is_definition(file)) {
            self.worlds.mark_stale();
        }
        self.worlds.update(session);
        self.load(session);
        let Some(experiment) = &mut self.experiment else { return };
        if !self.changed.is_empty() {
            let may_be_picture =
                |file: &PathBuf| !is_definition(file) && !has_extension(file, &["toml"]);
            experiment
                .refresh(session, std::mem::take(&mut self.changed).iter().any(may_be_picture));
        }
        experiment.update(session);
        self.previews.update(session, experiment);
        self.selection.follow(experiment.setup().edited());

        if let Some(place) = self.destination.take_if(|_| self.loading.is_current()) {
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
        world_panel::commands(commands, view, &mut out);
        self.real_game.commands(commands, view, &mut out);
        exports::commands(commands, view, &mut out, self.landscape.seen(view));
        self.carry_out(out, session);
    }

    fn panel(&mut self, title: &str, ui: &mut Ui, session: &mut Session, commands: &mut Commands) {
        let Some(experiment) = &mut self.experiment else {
            return match &self.refusal {
                Some(reason) => empty_state(ui, Icon::FileX, reason),
                None => empty_state(ui, Icon::Hourglass, "Loading the world…"),
            };
        };
        if let (layout::LANDSCAPE, Some(gpu)) = (title, &session.gpu) {
            self.landscape.upload(gpu, experiment);
        }
        let view =
            &View { session, experiment, selection: &self.selection, previews: &self.previews };
        let mut output = Output::default();
        let out = &mut output;
        match title {
            layout::MATERIALS => list::show(ui, view, out, commands, &mut self.material_search),
            layout::WORLD => world_panel::show(ui, view, out, commands, &self.worlds.paths),
            layout::LANDSCAPE => self.landscape.show(ui, view, out, commands),
            layout::REACTIONS => self.matrix.show(ui, view, out),
            layout::AMOUNTS => figures::amounts(ui, view),
            layout::LEDGER => figures::ledger(ui, view),
            layout::TIMERS => figures::timers(ui, view),
            layout::MATERIAL => inspector::show(ui, view, out, commands, &mut self.key_search),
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
        let origin = self.origin.clone().unwrap_or_else(|| Origin::first(session));
        let is_in_use = |experiment: &Experiment| {
            // A script may be too new for the set to have it.
            let is_ours = |place: &Path| path.starts_with(place);
            experiment.setup().edited().groups().chain(experiment.setup().scenario()).any(is_ours)
        };
        let wanted = match (world, group) {
            (Some(world), _) => Origin { world: Some(world), group: None, ..origin },
            (None, Some(group)) if !self.experiment.as_ref().is_some_and(is_in_use) => {
                origin.around(vfs, group)
            }
            _ => origin,
        };
        if self.origin.as_ref() != Some(&wanted) {
            self.start_loading(wanted);
        }
        self.destination = Some(place.clone());
        true
    }

    fn relocate(&mut self, relocation: &Relocation) {
        self.origin.iter_mut().for_each(|origin| origin.relocate(relocation));
        self.selection.other_text.iter_mut().for_each(|file| relocation.carry(file));
        self.experiment = None;
        self.loading.mark_stale();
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
                Message::Load(origin) => self.start_loading(origin),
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
                    self.prompt = Some(Prompt::new(question, &view));
                }
            }
        }
    }

    fn start_loading(&mut self, origin: Origin) {
        self.origin = Some(origin);
        self.loading.mark_stale();
    }

    /// Loads the world when another is wanted or its own files change, and takes the result.
    fn load(&mut self, session: &mut Session) {
        let vfs = session.project.vfs();
        let origin = self.origin.get_or_insert_with(|| Origin::first(session)).clone();
        if self.changed.iter().any(|file| self.is_part_of_world(file)) {
            self.loading.mark_stale();
            self.changed.retain(|file| is_definition(file));
        }

        let is_running =
            self.experiment.as_ref().is_some_and(|experiment| experiment.origin == origin);
        let loaded = self.loading.update(&session.jobs, "Loading the world", || {
            let (vfs, origin) = (vfs.clone(), origin.clone());
            move || (origin.clone(), load_or_stand_in(&vfs, origin, is_running))
        });
        match loaded.filter(|(loaded, _)| *loaded == origin) {
            Some((_, Ok(mut experiment))) => {
                // Edits may have been made while it loaded.
                experiment.refresh(session, false);
                (self.experiment, self.previews) =
                    (Some(experiment), previews::Previews::default());
                self.landscape.reset();
            }
            // A scene that is being typed in keeps running as it was.
            Some((_, Err(_))) if is_running => {}
            Some((_, Err(problems))) => {
                (self.experiment, self.refusal) = (None, problems.last().map(describe))
            }
            None => {}
        }
    }

    /// Whether `file` decides how the world starts: its scene, its map, its rules or its units.
    fn is_part_of_world(&self, file: &Path) -> bool {
        let Some(experiment) = &self.experiment else { return true };
        let scene = &experiment.setup().scene;
        let map = match &scene.start {
            Start::Map { path, .. } => Some(path),
            _ => None,
        };
        let mut parts = self.origin.iter().flat_map(|origin| &origin.world).chain(map);
        let is_map_or_settings = has_extension(file, &["txt", "bmp", "png", "jpg"]);
        match DefinitionKind::of(file) {
            Some(kind) => kind == DefinitionKind::Settings || scene.objects().next().is_some(),
            None => parts.any(|part| {
                part.starts_with(file) || is_map_or_settings && file.parent() == Some(part)
            }),
        }
    }
}

/// Where the world does not load and `is_running` is false, a blank one with its materials stands in.
fn load_or_stand_in(
    vfs: &Vfs,
    origin: Origin,
    is_running: bool,
) -> Result<Experiment, Vec<Diagnostic>> {
    let blank = origin.without_map(vfs);
    match Experiment::load(vfs, origin) {
        Err(mut problems) if !is_running => {
            let mut experiment = Experiment::load(vfs, blank)?;
            experiment.stands_in = problems.pop();
            Ok(experiment)
        }
        loaded => loaded,
    }
}
