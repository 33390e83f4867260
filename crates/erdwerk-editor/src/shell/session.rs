//! What every panel is given to work with.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::{Context, Id};
use erdwerk_object::SETTINGS_FILE;
use erdwerk_project::Project;
use erdwerk_project::objects::Catalogue;
use erdwerk_source::{Diagnostic, Edit, has_extension};

use super::export::Export;
use super::notices::Notices;
use super::problems::Problems;
use super::{Gpu, Job, Jobs, Place};

/// What a panel asks the shell to do once this frame's panels are drawn.
pub(super) enum Request {
    Reveal(Place),
    Raise(&'static str),
    Switch(&'static str),
    CopyOut(PathBuf),
    Export(Box<Export>),
}

/// One open project, and the services that panels use to work on it.
pub(crate) struct Session {
    /// Read it freely, but change it through [`Self::apply`].
    pub project: Project,
    /// Asset locations from the command line.
    pub assets: Vec<PathBuf>,
    /// The game's material group, if the user has named one in the lab.
    pub game_materials: Option<PathBuf>,
    pub jobs: Jobs,
    /// `None` in tests that do not draw.
    pub gpu: Option<Gpu>,
    pub notices: Notices,
    pub problems: Problems,
    /// The object that the workspaces are working on.
    pub object: Option<String>,
    pub context: Context,
    pub(super) requests: Vec<Request>,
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
    pub(super) fn new(
        project: Project,
        assets: Vec<PathBuf>,
        context: &Context,
        gpu: Option<Gpu>,
    ) -> Self {
        let mut session = Self {
            project,
            assets,
            game_materials: None,
            jobs: Jobs::new(context.clone()),
            gpu,
            notices: Notices::default(),
            problems: Problems::default(),
            object: None,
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
    pub(super) fn load_catalogue(&mut self) {
        let (vfs, assets) = (self.project.vfs().clone(), self.assets.clone());
        let root = self.project.root().to_owned();
        self.catalogue = None;
        self.loading = Some(
            self.jobs.spawn("Reading the project", move || Catalogue::load(&vfs, &root, &assets)),
        );
    }

    pub(super) fn begin_frame(&mut self) {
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
        // As written too, since the library leaves out an entry that does not exist yet.
        let written = catalogue.definitions().settings().assets.iter();
        let written = written.map(|entry| self.project.root().join(entry.replace('\\', "/")));
        self.watch(catalogue.library().locations().into_iter().chain(written).collect());
    }

    /// Reloads what changes in these places too, which may lie outside the project.
    pub(crate) fn watch(&mut self, mut places: Vec<PathBuf>) {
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

    /// The files that changed since the last frame: by an edit, by undo, or in another program.
    pub(crate) fn changed(&self) -> &[PathBuf] {
        &self.changed
    }

    /// Makes a change as one undo step, and returns whether it worked; if not, the user is told why.
    /// Edits of one name during one press of the mouse become a single step.
    pub(crate) fn apply(&mut self, edit: Edit) -> bool {
        let pressed =
            self.context.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if pressed {
            let gesture = Id::unique((self.presses, &edit.name));
            return self.apply_in(gesture, edit);
        }
        let result = self.project.apply(edit);
        self.conclude(result)
    }

    /// Like [`Self::apply`], but consecutive edits of one `gesture` become a single step.
    pub(crate) fn apply_in(&mut self, gesture: Id, edit: Edit) -> bool {
        let result = self.project.apply_merged(edit, gesture.value());
        self.conclude(result)
    }

    /// Applies the edit, or tells the user why there is none.
    pub(crate) fn try_apply(&mut self, edit: Result<Edit, Diagnostic>) -> bool {
        match edit {
            Ok(edit) => self.apply(edit),
            Err(problem) => self.conclude(Err(problem)),
        }
    }

    /// Applies a published problem's fix, unless the text that it was made for has changed since.
    pub(crate) fn apply_fix(&mut self, problem: &Diagnostic) {
        match &problem.fix {
            Some(fix) if self.is_checked(&problem.file) => {
                self.apply(fix.edit.clone());
            }
            _ => self.notices.warn("The file is being checked again. Try once more in a moment."),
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

    /// Takes in an edit that was applied, or tells the user why it was not.
    fn conclude(&mut self, result: Result<(), Diagnostic>) -> bool {
        match &result {
            Ok(()) => self.take_in_changes(),
            Err(problem) if self.project.vfs().is_packed(&problem.file) => {
                self.offer_copy(&problem.file)
            }
            Err(problem) => self.notices.report(problem),
        }
        result.is_ok()
    }

    /// Undoes or redoes until `position` steps of the history are done.
    pub(super) fn go_to_step(&mut self, position: usize) {
        self.project.go_to(position);
        self.take_in_changes();
    }

    /// Shows `place` in whichever workspace edits it.
    pub(crate) fn reveal(&mut self, place: Place) {
        self.request(Request::Reveal(place));
    }

    /// Brings a panel of the shown workspace to the front.
    pub(crate) fn raise(&mut self, panel: &'static str) {
        self.request(Request::Raise(panel));
    }

    /// Shows the workspace with this title.
    pub(crate) fn switch_to(&mut self, workspace: &'static str) {
        self.request(Request::Switch(workspace));
    }

    /// Offers to unpack the pack that `packed` lies in, and to go on working in the copy.
    pub(crate) fn offer_copy(&mut self, packed: &Path) {
        self.request(Request::CopyOut(packed.to_owned()));
    }

    /// A real folder near the project, as the start of a suggested path.
    pub(crate) fn folder_outside(&self) -> PathBuf {
        let above = self.project.root().ancestors().skip(1).find(|folder| folder.is_dir());
        let above = above.filter(|folder| !self.project.needs_folder() && is_writable(folder));
        above.map(Path::to_owned).or_else(std::env::home_dir).unwrap_or_default()
    }

    pub(super) fn request(&mut self, request: Request) {
        self.requests.push(request);
        self.context.request_repaint();
    }
}

fn is_writable(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).is_ok()
}
