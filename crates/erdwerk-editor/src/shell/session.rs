//! The open project, and the services around it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::{Context, Id};
use erdwerk_balance::Duel;
use erdwerk_object::{Definitions, SETTINGS_FILE};
use erdwerk_ocm::Game;
use erdwerk_project::Project;
use erdwerk_project::objects::Catalogue;
use erdwerk_project::simulation::Setup;
use erdwerk_source::{Diagnostic, Edit, has_extension};

use super::dock::PROBLEMS_PANEL;
use super::gpu::Gpu;
use super::notices::Notices;
use super::output::{Output, Request};
use super::problems::Problems;
use crate::jobs::{Job, Jobs};

/// One open project, which panels read and workspaces change.
pub(crate) struct Session {
    /// Read it freely, but change it through [`Self::serve`].
    pub project: Project,
    /// Asset locations from the command line.
    pub assets: Vec<PathBuf>,
    /// The game's material group, if the user has named one in the lab.
    pub game_materials: Option<PathBuf>,
    /// The game that the user has chosen, in place of the one that the content implies.
    pub game: Option<Game>,
    /// Whether the user waits for the lab's world to start. Checks would hold that up.
    pub is_awaiting_world: bool,
    pub jobs: Jobs,
    /// `None` in tests that do not draw.
    pub gpu: Option<Gpu>,
    pub notices: Notices,
    pub problems: Problems,
    /// The object that the workspaces are working on.
    pub object: Option<String>,
    /// A duel that the proving ground is to take up.
    pub duel: Option<Duel>,
    pub context: Context,
    pub requests: Vec<Request>,
    catalogue: Option<Catalogue>,
    loading: Option<Job<Catalogue>>,
    changed: Vec<PathBuf>,
    changed_for_next_frame: Vec<PathBuf>,
    /// The revision at which each file last changed.
    changed_at: BTreeMap<PathBuf, u64>,
    /// Counts the presses of mouse buttons, to tell one drag from the next.
    presses: u64,
}

impl Session {
    pub(crate) fn new(
        project: Project,
        assets: Vec<PathBuf>,
        context: &Context,
        gpu: Option<Gpu>,
    ) -> Self {
        let mut session = Self {
            project,
            assets,
            game_materials: None,
            game: None,
            is_awaiting_world: false,
            jobs: Jobs::new(context.clone()),
            gpu,
            notices: Notices::default(),
            problems: Problems::default(),
            object: None,
            duel: None,
            context: context.clone(),
            requests: Vec::new(),
            catalogue: None,
            loading: None,
            changed: Vec::new(),
            changed_for_next_frame: Vec::new(),
            changed_at: BTreeMap::new(),
            presses: 0,
        };
        session.load_catalogue();
        let context = context.clone();
        if let Err(problem) = session.project.watch(move || context.request_repaint()) {
            session.notices.report(&problem);
        }
        session
    }

    /// Starts reading the project's folder, which is another one after "Save as".
    pub(crate) fn load_catalogue(&mut self) {
        let (vfs, assets) = (self.project.vfs().clone(), self.assets.clone());
        let root = self.project.root().to_owned();
        self.catalogue = None;
        self.loading = Some(
            self.jobs.spawn("Reading the project", move || Catalogue::load(&vfs, &root, &assets)),
        );
    }

    pub(crate) fn begin_frame(&mut self) {
        self.presses += u64::from(self.context.input(|input| input.pointer.any_pressed()));
        if let Some(mut catalogue) = Job::finished(&mut self.loading) {
            let changed_meanwhile: Vec<_> = self.changed_at.keys().cloned().collect();
            catalogue.refresh(self.project.vfs(), &changed_meanwhile);
            self.catalogue = Some(catalogue);
            self.watch_assets();
        }
        self.project.poll().iter().for_each(|problem| self.notices.report(problem));
        self.take_in_changes();
        self.changed = std::mem::take(&mut self.changed_for_next_frame);
        for label in self.jobs.take_failed() {
            self.notices
                .warn(format!("“{label}” failed. This is a fault in Erdwerk; your work is safe."));
        }
    }

    /// Brings the catalogue up to date at once, so that a second edit in this frame builds on the first.
    fn take_in_changes(&mut self) {
        let changed = self.project.take_changed();
        if changed.is_empty() {
            return;
        }
        if let Some(catalogue) = &mut self.catalogue {
            catalogue.refresh(self.project.vfs(), &changed);
        }
        let may_list_assets = |path: &PathBuf| {
            path.ends_with(SETTINGS_FILE) || has_extension(path, &["cfg"]) || path.is_dir()
        };
        if changed.iter().any(may_list_assets) {
            self.watch_assets();
        }
        let revision = self.project.revision();
        self.changed_at.extend(changed.iter().map(|file| (file.clone(), revision)));
        self.changed_for_next_frame.extend(changed);
        self.context.request_repaint();
    }

    fn watch_assets(&mut self) {
        let Some(catalogue) = &self.catalogue else { return };
        self.watch(catalogue.places_to_watch());
    }

    /// Reloads the map and the materials of a scene when they change, also outside the project.
    pub(crate) fn watch_files_of(&mut self, setup: &Setup) {
        self.watch(setup.places_to_watch());
    }

    fn watch(&mut self, mut places: Vec<PathBuf>) {
        // The starter's files, which are not on disk, have relative paths.
        places.retain(|place| place.is_absolute());
        if let Err(problem) = self.project.watch_also(places) {
            self.notices.report(&problem);
        }
    }

    /// The project's objects, guns and assets, always as edited. `None` while they are being read.
    pub(crate) fn catalogue(&self) -> Option<&Catalogue> {
        self.catalogue.as_ref()
    }

    pub(crate) fn definitions(&self) -> Option<&Definitions> {
        self.catalogue().map(Catalogue::definitions)
    }

    /// The files that changed since the last frame: by an edit, by undo, or in another program.
    pub(crate) fn changed(&self) -> &[PathBuf] {
        &self.changed
    }

    /// Carries out a panel's edit and queues its requests. Returns its messages for the workspace.
    pub(crate) fn serve<M>(&mut self, output: Output<M>) -> Vec<M> {
        let Output { edit, gesture, requests, messages } = output;
        if let Some(Err(problem)) = edit.map(|edit| self.apply(edit?, gesture)) {
            self.explain(&problem);
            return Vec::new();
        }
        requests.into_iter().for_each(|request| self.request(request));
        if !messages.is_empty() {
            self.context.request_repaint();
        }
        messages
    }

    /// Without a `gesture`, edits of one name during one press of the mouse become a single undo step.
    fn apply(&mut self, edit: Edit, gesture: Option<Id>) -> Result<(), Diagnostic> {
        let pressed =
            self.context.input(|input| input.pointer.any_down() || input.pointer.any_released());
        match gesture.or(pressed.then(|| Id::unique((self.presses, &edit.name)))) {
            Some(gesture) => self.project.apply_merged(edit, gesture.value())?,
            None => self.project.apply(edit)?,
        }
        self.take_in_changes();
        Ok(())
    }

    /// Tells the user why an edit was not made.
    fn explain(&mut self, problem: &Diagnostic) {
        if self.project.vfs().is_packed(&problem.file) {
            self.request(Request::CopyOut(problem.file.clone()));
        } else {
            self.notices.report(problem);
        }
    }

    /// Applies a published problem's fix, unless the text that it was made for has changed since.
    pub(crate) fn apply_fix(&mut self, problem: &Diagnostic) {
        match problem.fix.clone().filter(|_| self.is_checked(&problem.file)) {
            Some(fix) => {
                self.apply(fix.edit, None).unwrap_or_else(|problem| self.explain(&problem))
            }
            None => {
                self.notices.warn("The file is being checked again. Try once more in a moment.")
            }
        }
    }

    /// The problems of `file`, unless it has changed since they were found.
    pub(crate) fn current_problems<'a>(
        &'a self,
        file: &'a Path,
    ) -> impl Iterator<Item = &'a Diagnostic> {
        self.problems.in_file(file).filter(|_| self.is_checked(file))
    }

    /// Whether the spans and fixes of this file's problems still fit its text.
    fn is_checked(&self, file: &Path) -> bool {
        match (self.problems.found_at(file), self.changed_at.get(file)) {
            (Some(found), Some(&changed)) => found >= changed,
            _ => true,
        }
    }

    /// Undoes or redoes until `position` steps of the history are done.
    pub(crate) fn go_to_step(&mut self, position: usize) {
        self.project.go_to(position);
        self.take_in_changes();
    }

    /// The project's name, for the title and the status bar.
    pub(crate) fn project_name(&self) -> String {
        let root = self.project.root();
        match root.file_name() {
            _ if self.project.needs_folder() => "Starter project".to_owned(),
            Some(name) => name.to_string_lossy().into_owned(),
            None => root.display().to_string(),
        }
    }

    /// A real folder near the project, as the start of a suggested path.
    pub(crate) fn folder_outside(&self) -> PathBuf {
        let above = self.project.root().ancestors().skip(1).find(|folder| folder.is_dir());
        let above = above.filter(|folder| !self.project.needs_folder() && is_writable(folder));
        above.map(Path::to_owned).or_else(std::env::home_dir).unwrap_or_default()
    }

    /// Lists the problems of an export until a file changes, and shows the list.
    pub(crate) fn list_export_problems(&mut self, problems: Vec<Diagnostic>) {
        self.problems.publish(Problems::OF_EXPORT, self.project.revision(), problems);
        self.request(Request::Raise(PROBLEMS_PANEL));
    }

    /// Likewise for one that failed, with a notice of the gravest.
    pub(crate) fn report_failed_export(&mut self, problems: Vec<Diagnostic>) {
        let gravest = problems.iter().min_by_key(|problem| problem.severity);
        gravest.into_iter().for_each(|problem| self.notices.report(problem));
        self.list_export_problems(problems);
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.requests.push(request);
        self.context.request_repaint();
    }
}

fn is_writable(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).is_ok()
}
