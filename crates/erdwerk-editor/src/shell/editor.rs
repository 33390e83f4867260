//! The window: one frame of it, and going from one project to the next.

use std::path::{Path, PathBuf};
use std::time::Instant;

use egui::{CentralPanel, Color32, Frame, Id, Margin, Modal, Ui, ViewportCommand};
use erdwerk_project::Project;
use erdwerk_source::Diagnostic;

use super::checks::Checks;
use super::dialogs::{Dialog, Leaving};
use super::export::{self, Export};
use super::help::FrameTimes;
use super::preferences::Preferences;
use super::problems::ProblemsPanel;
use super::session::Request;
use super::{
    Commands, Gpu, HISTORY_PANEL, Job, PROBLEMS_PANEL, Place, Session, Workspace, history,
};
use crate::WORKSPACES;
use crate::theme::{self, Colours};
use crate::widgets::{TypingGuard, has_unanswered_prompt};

/// A project to work on.
pub(crate) struct Start {
    pub project: Project,
    /// What the user asked for, which may be a file inside the project.
    pub path: Option<PathBuf>,
    pub assets: Vec<PathBuf>,
}

/// The whole application.
pub(crate) struct Editor {
    pub session: Session,
    pub(super) commands: Commands,
    pub(super) preferences: Preferences,
    pub(super) dialog: Option<Dialog>,
    /// The index of the shown workspace, here and in [`WORKSPACES`].
    pub(super) shown: usize,
    /// Set once the user has agreed to close the window.
    pub(super) closing: bool,
    pub(super) render_state: Option<egui_wgpu::RenderState>,
    pub(super) frame_times: FrameTimes,
    pub(super) workspaces: Vec<Box<dyn Workspace>>,
    /// What the window system asked for. It waits a frame, in which a field hands over its text.
    leaving: Option<Leaving>,
    opening: Option<Job<Result<Start, Diagnostic>>>,
    checks: Checks,
    exports: Vec<Export>,
    problems_panel: ProblemsPanel,
    recovery: Option<PathBuf>,
    title: String,
}

impl Editor {
    /// Unsaved edits are kept in the folder `recovery`, to be offered again after a crash.
    pub(crate) fn new(
        creation: &eframe::CreationContext,
        mut start: Start,
        recovery: Option<PathBuf>,
    ) -> Self {
        let context = &creation.egui_ctx;
        theme::install(context);
        context.add_plugin(TypingGuard::default());
        let render_state = creation.wgpu_render_state.clone();
        let gpu = render_state.clone().map(Gpu::new);
        let preferences = Preferences::load(creation.storage);
        if let (None, Some(last), Some(folder)) =
            (&start.path, preferences.recent.first(), &recovery)
            && let Some(project) = left_unsaved(last, folder)
        {
            (start.project, start.path) = (project, Some(last.clone()));
        }
        let mut editor = Self {
            session: Session::new(start.project, start.assets, context, gpu),
            commands: Commands::new(context.clone()),
            preferences,
            dialog: None,
            shown: 0,
            leaving: None,
            opening: None,
            checks: Checks::default(),
            closing: false,
            workspaces: Vec::new(),
            exports: Vec::new(),
            problems_panel: ProblemsPanel::default(),
            render_state,
            frame_times: FrameTimes::default(),
            recovery,
            title: String::new(),
        };
        editor.enter_session(start.path);
        editor
    }

    fn enter_session(&mut self, path: Option<PathBuf>) {
        self.workspaces = WORKSPACES.iter().map(|kind| (kind.open)(&self.session)).collect();
        (self.frame_times, self.checks) = Default::default();
        if let Some(folder) = &self.recovery {
            self.session.project.keep_recovery_in(folder.clone());
        }
        self.dialog = Dialog::recover(&self.session);
        if let Some(path) = path {
            self.preferences.remember(&path);
            self.reveal(&Place::file(path));
        }
    }

    /// Goes on with the project that `open` gives. Unsaved edits to the present one are then lost.
    pub(crate) fn open_in_background(
        &mut self,
        open: impl FnOnce() -> Result<Start, Diagnostic> + Send + 'static,
    ) {
        self.opening = Some(self.session.jobs.spawn("Opening", open));
    }

    /// Unpacking takes a while, and what was edited meanwhile would be lost without a question.
    fn block_input_while_opening(&self) {
        if self.opening.is_some() {
            let cover = Modal::new(Id::unique("opening")).frame(Frame::NONE);
            cover.backdrop_color(Color32::TRANSPARENT).show(&self.session.context, |_| {});
        }
    }

    fn finish_opening(&mut self) {
        match Job::finished(&mut self.opening) {
            Some(Ok(start)) => {
                // The user has saved these edits, or agreed to lose them.
                self.session.project.abandon();
                let gpu = self.render_state.clone().map(Gpu::new);
                self.session =
                    Session::new(start.project, start.assets, &self.session.context.clone(), gpu);
                self.enter_session(start.path);
            }
            Some(Err(problem)) => self.session.notices.report(&problem),
            None => {}
        }
    }

    /// Closes the window or opens a dropped file, once what was being typed is in the project.
    fn follow_window_system(&mut self, context: &egui::Context) {
        if let Some(leaving) = self.leaving.take() {
            self.leave(leaving);
        }
        let asked = context.input(|input| match input.raw.dropped_files.first() {
            Some(file) => Some(Leaving::Open(file.path().to_owned())),
            None => (input.viewport().close_requested() && !self.closing).then_some(Leaving::Quit),
        });
        if asked.is_some() && has_unanswered_prompt(context) {
            self.session.notices.warn("Confirm or cancel what you have typed first.");
            context.request_repaint();
        } else if asked.is_some() {
            self.leaving = asked;
            context.memory_mut(egui::Memory::stop_text_input);
            context.request_repaint();
        }
    }

    /// Asks the shown workspace first, and returns whether any could show `place`.
    fn reveal(&mut self, place: &Place) -> bool {
        let others = (0..self.workspaces.len()).filter(|&index| index != self.shown);
        let mut order = [self.shown].into_iter().chain(others).collect::<Vec<_>>().into_iter();
        let found = order.find(|&index| self.workspaces[index].reveal(place, &mut self.session));
        self.shown = found.unwrap_or(self.shown);
        found.is_some()
    }

    fn serve_requests(&mut self) {
        for request in std::mem::take(&mut self.session.requests) {
            match request {
                Request::Reveal(place) => {
                    if !self.reveal(&place) {
                        let text = format!(
                            "No panel edits {}. Use another program.",
                            place.path.display()
                        );
                        self.session.notices.warn(text);
                    }
                }
                Request::Raise(panel) => {
                    self.preferences.dock(&WORKSPACES[self.shown]).raise(panel)
                }
                Request::Switch(title) => {
                    let index = WORKSPACES.iter().position(|kind| kind.title == title);
                    self.shown = index.unwrap_or(self.shown);
                }
                Request::CopyOut(packed) => self.dialog = Dialog::copy_out(&self.session, packed),
                Request::Export(export) => self.exports.push(*export),
            }
        }
    }

    fn panels(&mut self, ui: &mut Ui) {
        let Self { session, commands, problems_panel, .. } = self;
        let workspace = &mut self.workspaces[self.shown];
        let colours = Colours::of(ui);
        let problems = session.problems.all();
        let count =
            problems.first().map(|gravest| (problems.len(), colours.severity(gravest.severity)));
        let counter = |panel: &str| count.filter(|_| panel == PROBLEMS_PANEL);
        let dock = self.preferences.dock(&WORKSPACES[self.shown]);
        let frame = Frame::new().inner_margin(Margin::symmetric(4, 0));
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            dock.show(ui, counter, |panel, ui| match panel {
                PROBLEMS_PANEL => problems_panel.show(ui, session),
                HISTORY_PANEL => history::show(ui, session),
                _ => workspace.panel(panel, ui, session, commands),
            });
        });
    }

    /// The project's name, for the title and the status bar.
    pub(super) fn project_name(&self) -> String {
        let project = &self.session.project;
        match project.root().file_name() {
            _ if project.needs_folder() => "Starter project".to_owned(),
            Some(name) => name.to_string_lossy().into_owned(),
            None => project.root().display().to_string(),
        }
    }

    fn update_title(&mut self) {
        let mark = if self.session.project.is_modified() { "*" } else { "" };
        let title = format!("{}{mark} - Erdwerk", self.project_name());
        if title != self.title {
            self.session.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// The project at `path`, if a run that was killed left unsaved edits to it in `recovery`.
fn left_unsaved(path: &Path, recovery: &Path) -> Option<Project> {
    std::fs::read_dir(recovery).ok()?.next()?.ok()?;
    let mut project = Project::open(path).ok()?;
    project.keep_recovery_in(recovery.to_owned());
    (!project.recoverable().is_empty()).then_some(project)
}

impl eframe::App for Editor {
    /// Also runs while the window is minimised, when a request to close must not lose work either.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        let asked_to_close = context.input(|input| input.viewport().close_requested());
        let is_in_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
        let may_lose_work =
            self.session.project.is_modified() || context.text_edit_focused() || is_in_dialog;
        if asked_to_close && !self.closing && may_lose_work {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let began = Instant::now();
        self.finish_opening();
        self.session.begin_frame();
        if !self.session.changed().is_empty() {
            self.session.problems.withdraw(export::PROBLEM_SOURCE);
        }
        self.checks.update(&mut self.session);
        for (index, workspace) in self.workspaces.iter_mut().enumerate() {
            workspace.update(&mut self.session, index == self.shown);
        }

        self.commands.begin_frame();
        self.offer_standard_commands();
        self.workspaces[self.shown].commands(&mut self.commands, &mut self.session);

        self.top_bar(ui);
        self.status_bar(ui);
        self.panels(ui);

        self.workspaces[self.shown].dialogs(ui.ctx(), &mut self.session);
        self.exports.retain_mut(|export| export.advance(&mut self.session));
        self.show_dialog();
        self.block_input_while_opening();
        self.session.notices.show(ui.ctx());
        self.serve_requests();
        self.update_title();
        if let Some(storage) = frame.storage_mut() {
            self.preferences.store_recent(storage);
        }
        self.follow_window_system(ui.ctx());
        self.frame_times.record(began.elapsed().as_secs_f32());
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.preferences.store(storage);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        Colours::of_visuals(visuals).window.to_normalized_gamma_f32()
    }
}
