//! The editor's state: the open project, saving it, and going on to the next.

use std::path::{Path, PathBuf};

use egui::ViewportCommand;
use erdwerk_object::{SETTINGS_FILE, Settings};
use erdwerk_ocm::Game;
use erdwerk_project::{Project, copy_out};
use erdwerk_source::{Diagnostic, Vfs};

use super::checks::Checks;
use super::dialogs::{Choice, Dialog, Leaving};
use super::export::RunningExport;
use super::help::FrameTimes;
use super::preferences::Preferences;
use super::problems_panel::ProblemsPanel;
use super::workspaces::WORKSPACES;
use crate::jobs::Job;
use crate::shell::{Gpu, Place, Relocation, Request, Session, Workspace, describe};
use crate::theme;
use crate::widgets::TypingGuard;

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

    pub(super) preferences: Preferences,
    pub(super) dialog: Option<Dialog>,
    pub(super) workspaces: Vec<Box<dyn Workspace>>,
    /// The index of the shown workspace, here and in [`WORKSPACES`].
    pub(super) shown: usize,
    /// What the window system asked for. It waits a frame, in which a field hands over its text.
    pub(super) leaving: Option<Leaving>,
    /// Set once the user has agreed to close the window.
    pub(super) closing: bool,
    pub(super) opening: Option<Job<Result<Start, Diagnostic>>>,
    pub(super) checks: Checks,
    pub(super) exports: Vec<RunningExport>,
    pub(super) problems_panel: ProblemsPanel,
    pub(super) frame_times: FrameTimes,
    pub(super) title: String,
    pub(super) recovery: Option<PathBuf>,
}

impl Editor {
    /// Unsaved edits are kept in the folder `recovery`, to be offered again after a crash. A `game`
    /// takes the place of the one that the content implies.
    pub(crate) fn new(
        creation: &eframe::CreationContext,
        mut start: Start,
        recovery: Option<PathBuf>,
        game: Option<Game>,
    ) -> Self {
        let context = &creation.egui_ctx;
        theme::install(context);
        context.add_plugin(TypingGuard::default());
        let gpu = creation.wgpu_render_state.clone().map(Gpu::new);
        let preferences = Preferences::load(creation.storage);
        if let (None, Some(last), Some(folder)) =
            (&start.path, preferences.recent.first(), &recovery)
            && let Some(project) = left_unsaved(last, folder)
        {
            (start.project, start.path) = (project, Some(last.clone()));
        }
        let mut editor = Self {
            session: Session::new(start.project, start.assets, context, gpu),

            preferences,
            dialog: None,
            workspaces: Vec::new(),
            shown: 0,
            leaving: None,
            closing: false,
            opening: None,
            checks: Checks::default(),
            exports: Vec::new(),
            problems_panel: ProblemsPanel::default(),
            frame_times: FrameTimes::default(),
            title: String::new(),
            recovery,
        };
        editor.session.game = game;
        editor.enter_session(start.path);
        editor
    }

    fn enter_session(&mut self, path: Option<PathBuf>) {
        self.workspaces = WORKSPACES.iter().map(|kind| (kind.open)()).collect();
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

    pub(super) fn finish_opening(&mut self) {
        match Job::finished(&mut self.opening) {
            Some(Ok(start)) => {
                // The user has saved these edits, or agreed to lose them.
                self.session.project.abandon();
                let gpu = self.session.gpu.as_ref().map(Gpu::emptied);
                self.session =
                    Session::new(start.project, start.assets, &self.session.context, gpu);
                self.enter_session(start.path);
            }
            Some(Err(problem)) => self.session.notices.report(&problem),
            None => {}
        }
    }

    /// Does `leaving`, after asking about unsaved changes.
    pub(super) fn leave(&mut self, leaving: Leaving) {
        if self.session.project.is_modified() {
            self.dialog = Some(Dialog::Unsaved(leaving));
        } else {
            self.leave_now(leaving);
        }
    }

    fn leave_now(&mut self, leaving: Leaving) {
        let session = &mut self.session;
        if matches!(leaving, Leaving::Quit) {
            session.project.abandon();
            self.closing = true;
            return session.context.send_viewport_cmd(ViewportCommand::Close);
        }
        let (vfs, root) = (session.project.saved_vfs(), session.project.root().to_owned());
        let assets = session.assets.clone();
        self.open_in_background(move || open_next(leaving, &vfs, root, assets));
    }

    pub(super) fn save_and_then(&mut self, then: Option<Leaving>) {
        if self.session.project.needs_folder() {
            self.dialog = Some(Dialog::save_as(&self.session, then));
            return;
        }
        match self.session.project.save() {
            Ok(()) => then.into_iter().for_each(|leaving| self.leave_now(leaving)),
            Err(problems) => {
                problems.iter().for_each(|problem| self.session.notices.report(problem))
            }
        }
    }

    fn save_as(&mut self, folder: &Path, then: Option<Leaving>) -> Result<(), String> {
        let from = self.session.project.root().to_owned();
        let saved = self.session.project.save_as(folder);
        saved.map_err(|problems| problems.first().map(describe).unwrap_or_default())?;
        self.session.load_catalogue();
        let relocation = Relocation { from: &from, to: folder };
        self.workspaces.iter_mut().for_each(|workspace| workspace.relocate(&relocation));
        self.preferences.remember(folder);
        self.session.notices.done(format!("Saved in {}", folder.display()));
        then.into_iter().for_each(|leaving| self.leave_now(leaving));
        Ok(())
    }

    /// Closes the open dialog, and carries out what was chosen in it.
    pub(super) fn follow(&mut self, choice: Choice) {
        let (dialog, session) = (self.dialog.take(), &mut self.session);
        match choice {
            Choice::Nothing => {}
            Choice::Leave(leaving) => self.leave(leaving),
            Choice::SaveAndLeave(leaving) => self.save_and_then(Some(leaving)),
            Choice::DiscardAndLeave(leaving) => self.leave_now(leaving),
            Choice::SaveAs(folder, then) => {
                if let (Err(reason), Some(Dialog::SaveAs(mut prompt, then))) =
                    (self.save_as(&folder, then), dialog)
                {
                    prompt.refuse(reason);
                    self.dialog = Some(Dialog::SaveAs(prompt, then));
                }
            }
            Choice::Restore => match session.project.recover() {
                Ok(()) => self.dialog = Dialog::recover(session),
                Err(problem) => session.notices.report(&problem),
            },
            Choice::DiscardRecovery => {
                session.project.discard_recovery();
                self.dialog = Dialog::recover(session);
            }
        }
    }

    pub(super) fn serve(&mut self, request: Request) {
        match request {
            Request::Reveal(place) => {
                if !self.reveal(&place) {
                    let text =
                        format!("No panel edits {}. Use another program.", place.path.display());
                    self.session.notices.warn(text);
                }
            }
            Request::Raise(panel) => self.preferences.dock(&WORKSPACES[self.shown]).raise(panel),
            Request::Switch(title) => {
                let index = WORKSPACES.iter().position(|kind| kind.title == title);
                self.shown = index.unwrap_or(self.shown);
            }
            Request::CopyOut(packed) => self.dialog = Dialog::copy_out(&self.session, packed),
            Request::Export(export) => self.exports.push(RunningExport::new(export, &self.session)),
            Request::Fix(problem) => self.session.apply_fix(&problem),
            Request::GoToStep(position) => self.session.go_to_step(position),
            Request::Confirm(text) => self.session.notices.done(text),
            Request::Warn(text) => self.session.notices.warn(text),
        }
    }

    /// Asks the shown workspace first, and returns whether any could show `place`.
    fn reveal(&mut self, place: &Place) -> bool {
        let shown = self.shown;
        let mut order =
            [shown].into_iter().chain((0..WORKSPACES.len()).filter(|&index| index != shown));
        let found = order.find(|&index| self.workspaces[index].reveal(place, &self.session));
        self.shown = found.unwrap_or(shown);
        self.session.context.request_repaint();
        found.is_some()
    }
}

/// The project at `path`, if a run that was killed left unsaved edits to it in `recovery`.
fn left_unsaved(path: &Path, recovery: &Path) -> Option<Project> {
    std::fs::read_dir(recovery).ok()?.next()?.ok()?;
    let mut project = Project::open(path).ok()?;
    project.keep_recovery_in(recovery.to_owned());
    (!project.recoverable().is_empty()).then_some(project)
}

/// Opens the project that follows the one at `root`, whose saved files are in `vfs`.
fn open_next(
    leaving: Leaving,
    vfs: &Vfs,
    root: PathBuf,
    mut assets: Vec<PathBuf>,
) -> Result<Start, Diagnostic> {
    let (project, path) = match leaving {
        Leaving::Quit | Leaving::Starter => (Project::starter(), None),
        Leaving::Open(path) => (Project::open(&path)?, Some(path)),
        Leaving::Create(folder) => {
            let settings = Settings::blank_document(&folder);
            let saved =
                Project::in_memory([(SETTINGS_FILE, settings.text().as_bytes())]).save_as(&folder);
            saved.or_else(|problems| problems.into_iter().next().map_or(Ok(()), Err))?;
            (Project::open(&folder)?, Some(folder))
        }
        Leaving::CopyOut { pack, folder, file } => {
            // Meshes that lay beside the pack are still needed.
            assets.push(root);
            let copy = copy_out(vfs, &pack, &folder)?;
            let inside = copy.join(file.strip_prefix(&pack).unwrap_or(Path::new("")));
            (Project::open(&copy)?, Some(inside))
        }
    };
    Ok(Start { project, path, assets })
}
