//! The Material lab: changing materials while a world runs on them.

mod bench;
mod definitions;
mod desk;
mod exports;
mod figures;
mod inspector;
mod list;
mod matrix;
mod origin;
mod places;
mod previews;
mod prompts;
mod run;
mod source;

mod view;
mod world;
mod worlds;

use std::path::{Path, PathBuf};

use egui::Ui;
use erdwerk_scene::Start;
use erdwerk_source::{Diagnostic, Vfs, has_extension};

use self::bench::Bench;
use self::desk::{Desk, Focus};
use self::origin::{Origin, holds_materials, is_definition};
use crate::shell::{
    Commands, HISTORY_PANEL, Latest, Layout, PROBLEMS_PANEL, Place, Relocation, Session, TextView,
    Workspace, WorkspaceKind,
};
use crate::widgets::{Icon, empty_state};

const MATERIALS: &str = "Materials";
const WORLD: &str = "World";
const LANDSCAPE: &str = "Landscape";
const REACTIONS: &str = "Reactions";
const AMOUNTS: &str = "Amounts";
const LEDGER: &str = "Ledger";
const TIMERS: &str = "Timers";
const MATERIAL: &str = "Material";
const SOURCE: &str = "Source";

pub(crate) const WORKSPACE: WorkspaceKind = WorkspaceKind {
    title: "Material lab",
    icon: Icon::FlaskConical,
    layout,
    open: |_| Box::<Lab>::default(),
};

fn layout() -> Layout {
    use Layout::{Column, Row, Tabs};
    let below = Tabs(&[AMOUNTS, LEDGER, TIMERS, PROBLEMS_PANEL, HISTORY_PANEL]);
    Row(vec![
        (18.0, Column(vec![(65.0, Tabs(&[MATERIALS])), (35.0, Tabs(&[WORLD]))])),
        (53.0, Column(vec![(73.0, Tabs(&[LANDSCAPE, REACTIONS])), (27.0, below)])),
        (29.0, Tabs(&[MATERIAL, SOURCE])),
    ])
}

#[derive(Default)]
struct Lab {
    /// What is loaded or being loaded; nothing is until the lab is first shown.
    origin: Option<Origin>,
    loading: Latest<Loaded>,
    bench: Option<Bench>,
    focus: Focus,
    worlds: worlds::Worlds,
    previews: previews::Previews,
    view: view::View,
    matrix: matrix::Matrix,
    text: TextView,
    material_search: String,
    key_search: String,
    /// The files that changed and that the world has not taken in yet.
    changed: Vec<PathBuf>,
    /// Where to go once its world is loaded.
    destination: Option<Place>,
}

/// The outcome of loading `origin`.
struct Loaded {
    origin: Origin,
    /// The world or a blank stand-in for it; `None` lets the present one run on.
    bench: Option<Bench>,
    /// Why the world did not load.
    problems: Vec<Diagnostic>,
}

impl Loaded {
    fn new(vfs: &Vfs, origin: Origin, is_running: bool) -> Self {
        let (bench, problems) = match Bench::load(vfs, origin.clone()) {
            Ok(bench) => (Some(bench), Vec::new()),
            // A scene that is being typed in keeps running as it was.
            Err(_) if is_running => (None, Vec::new()),
            Err(problems) => (Bench::load(vfs, origin.without_map(vfs)).ok(), problems),
        };
        Self { origin, bench, problems }
    }
}

impl Workspace for Lab {
    fn update(&mut self, session: &mut Session, shown: bool) {
        session.game_materials = self.origin.as_ref().and_then(|origin| origin.game.clone());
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
        let Some(bench) = &mut self.bench else { return };
        if !self.changed.is_empty() {
            let may_be_picture =
                |file: &PathBuf| !is_definition(file) && !has_extension(file, &["toml"]);
            bench.refresh(session, std::mem::take(&mut self.changed).iter().any(may_be_picture));
        }
        bench.update(session);
        self.previews.update(session, bench);
        self.focus.follow(&bench.definitions.edited);

        let mut desk = Desk { session, bench, focus: &mut self.focus, previews: &self.previews };
        if let Some(place) = self.destination.take_if(|_| self.loading.is_current()) {
            places::go_to(&place, &mut desk, &mut self.text);
        }
        self.view.update(&mut desk);
    }

    fn commands(&mut self, commands: &mut Commands, session: &mut Session) {
        let Some(bench) = &mut self.bench else { return };
        let desk = &mut Desk { session, bench, focus: &mut self.focus, previews: &self.previews };
        list::commands(commands, desk);
        self.view.commands(commands, desk);
        let seen = self.view.seen(desk);
        exports::commands(commands, desk, seen);
    }

    fn panel(&mut self, title: &str, ui: &mut Ui, session: &mut Session, commands: &mut Commands) {
        let Some(bench) = &mut self.bench else {
            return empty_state(ui, Icon::Hourglass, "Loading the world…");
        };
        let desk = &mut Desk { session, bench, focus: &mut self.focus, previews: &self.previews };
        match title {
            MATERIALS => list::show(ui, desk, commands, &mut self.material_search),
            WORLD => world::show(ui, desk, commands, &self.worlds.paths),
            LANDSCAPE => self.view.show(ui, desk, commands),
            REACTIONS => self.matrix.show(ui, desk),
            AMOUNTS => figures::amounts(ui, desk),
            LEDGER => figures::ledger(ui, desk),
            TIMERS => figures::timers(ui, desk),
            MATERIAL => inspector::show(ui, desk, commands, &mut self.key_search),
            _ => source::show(ui, desk, &mut self.text),
        }
    }

    fn dialogs(&mut self, context: &egui::Context, session: &mut Session) {
        let Some(bench) = &mut self.bench else { return };
        prompts::show(
            context,
            &mut Desk { session, bench, focus: &mut self.focus, previews: &self.previews },
        );
        if self.focus.wanted.is_some() {
            context.request_repaint();
        }
    }

    fn reveal(&mut self, place: &Place, session: &mut Session) -> bool {
        let (vfs, path) = (session.project.vfs(), &place.path);
        let group = if is_definition(path) {
            path.parent()
        } else {
            holds_materials(vfs, path).then_some(path.as_path())
        };
        let world = places::world_of(vfs, path).filter(|_| !crate::proving::is_battle(vfs, place));
        if group.is_none() && world.is_none() {
            return false;
        }
        let origin = self
            .origin
            .clone()
            .unwrap_or_else(|| Origin::first(vfs, session.project.root(), &session.assets));
        let is_in_use = |bench: &Bench| {
            // A script may be too new for the set to have it.
            let is_ours = |place: &Path| path.starts_with(place);
            bench.definitions.edited.groups().chain(bench.definitions.scenario()).any(is_ours)
        };
        let wanted = match (world, group) {
            (Some(world), _) => Origin { world: Some(world), group: None, ..origin },
            (None, Some(group)) if !self.bench.as_ref().is_some_and(is_in_use) => {
                origin.around(vfs, group)
            }
            _ => origin,
        };
        self.focus.wanted = Some(wanted).filter(|wanted| Some(wanted) != self.origin.as_ref());
        self.destination = Some(place.clone());
        session.context.request_repaint();
        true
    }

    fn relocate(&mut self, relocation: &Relocation) {
        self.origin.iter_mut().for_each(|origin| origin.relocate(relocation));
        self.focus.other_text.iter_mut().for_each(|file| relocation.carry(file));
        self.bench = None;
        self.loading.mark_stale();
    }
}

impl Lab {
    /// Starts loading when another world is wanted or this one's own files change, and takes the result.
    fn load(&mut self, session: &mut Session) {
        let (vfs, root) = (session.project.vfs(), session.project.root());
        let first = self.origin.is_none().then(|| Origin::first(vfs, root, &session.assets));
        if let Some(origin) = self.focus.wanted.take().or(first) {
            self.origin = Some(origin);
            self.loading.mark_stale();
        }
        let Some(origin) = self.origin.clone() else { return };
        if self.changed.iter().any(|file| self.is_part_of_world(file)) {
            self.loading.mark_stale();
            self.changed.retain(|file| is_definition(file));
        }

        let is_running =
            self.bench.as_ref().is_some_and(|bench| bench.definitions.origin == origin);
        let loaded = self.loading.update(&session.jobs, "Loading the world", || {
            let (vfs, origin) = (vfs.clone(), origin.clone());
            move || Loaded::new(&vfs, origin, is_running)
        });
        let Some(loaded) = loaded.filter(|loaded| loaded.origin == origin) else { return };
        if let Some(problem) = loaded.problems.first() {
            session.notices.report(problem);
        }
        let Some(mut bench) = loaded.bench else { return };
        // Edits may have been made while it loaded.
        bench.refresh(session, false);
        session.watch(bench.definitions.edited.groups().map(Path::to_owned).collect());
        (self.bench, self.previews) = (Some(bench), previews::Previews::default());
        self.view.reset();
    }

    /// Whether `file` is the scene that is played, its map, or lies right in its scenario.
    fn is_part_of_world(&self, file: &Path) -> bool {
        let map =
            self.bench.as_ref().and_then(|bench| match &bench.definitions.running.scene.start {
                Start::Map { path, .. } => Some(path),
                _ => None,
            });
        let mut parts = self.origin.iter().flat_map(|origin| &origin.world).chain(map);
        let is_map_or_settings = has_extension(file, &["txt", "bmp", "png", "jpg"]);
        parts
            .any(|part| part.starts_with(file) || is_map_or_settings && file.parent() == Some(part))
    }
}
