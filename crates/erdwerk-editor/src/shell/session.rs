//! One open project, and the services that panels use to work on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::{Context, Id};
use erdwerk_project::Project;
use erdwerk_project::objects::Catalogue;
use erdwerk_source::{Diagnostic, Edit};

use super::export::{Export, ExportResult};
use super::notices::Notices;
use super::problems::Problems;
use super::{Gpu, Job, Jobs, Place};

/// What a panel asks the shell to do once this frame's panels are drawn.
pub(super) enum Request {
    Reveal(Place),
    Raise(&'static str),
    Switch(&'static str),
    CopyOut(PathBuf),
    Export(Export),
}

/// One open project, and the services that panels use to work on it.
pub struct Session {
    /// Read it freely, but change it through [`Self::apply`].
    pub project: Project,
    /// Asset locations from the command line.
    pub assets: Vec<PathBuf>,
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
        }
        self.project.poll();
        self.take_in_changes();
        self.changed = std::mem::take(&mut self.changed_for_next_frame);
        for label in self.jobs.take_failed() {
            self.notices
                .warn(format!("“{label}” failed. This is a fault in Erdwerk; your work is safe."));
        }
    }

    /// Brings the catalogue up to date at once, so that a second edit in this frame builds on the first.
    pub(super) fn take_in_changes(&mut self) {
        let changed = self.project.take_changed();
        if changed.is_empty() {
            return;
        }
        if let Some(catalogue) = &mut self.catalogue {
            catalogue.refresh(self.project.vfs(), &changed);
        }
        let revision = self.project.revision();
        self.changed_at.extend(changed.iter().map(|file| (file.clone(), revision)));
        self.changed_for_next_frame.extend(changed);
        self.context.request_repaint();
    }

    /// The project's objects, guns and assets, always as edited. `None` while they are being read.
    pub fn catalogue(&self) -> Option<&Catalogue> {
        self.catalogue.as_ref()
    }

    /// The files that changed since the last frame: by an edit, by undo, or in another program.
    pub fn changed(&self) -> &[PathBuf] {
        &self.changed
    }

    /// Makes a change as one undo step, and returns whether it worked; if not, the user is told why.
    /// Edits of one name during one press of the mouse become a single step.
    pub fn apply(&mut self, edit: Edit) -> bool {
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
    pub fn apply_in(&mut self, gesture: Id, edit: Edit) -> bool {
        let result = self.project.apply_merged(edit, gesture.value());
        self.conclude(result)
    }

    /// Applies the edit, or tells the user why there is none.
    pub fn try_apply(&mut self, edit: Result<Edit, Diagnostic>) -> bool {
        match edit {
            Ok(edit) => self.apply(edit),
            Err(problem) => self.conclude(Err(problem)),
        }
    }

    /// Applies a published problem's fix, unless the text that it was made for has changed since.
    pub fn apply_fix(&mut self, problem: &Diagnostic) {
        match &problem.fix {
            Some(fix) if self.is_checked(&problem.file) => {
                self.apply(fix.edit.clone());
            }
            _ => self.notices.warn("The file is being checked again. Try once more in a moment."),
        }
    }

    /// Whether the spans and fixes of this file's problems still fit its text.
    pub fn is_checked(&self, file: &Path) -> bool {
        match (self.problems.found_at(file), self.changed_at.get(file)) {
            (Some(found), Some(&changed)) => found >= changed,
            _ => true,
        }
    }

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
    pub fn reveal(&mut self, place: Place) {
        self.request(Request::Reveal(place));
    }

    /// Brings a panel of the shown workspace to the front.
    pub fn raise(&mut self, panel: &'static str) {
        self.request(Request::Raise(panel));
    }

    /// Shows the workspace with this title.
    pub fn switch_to(&mut self, workspace: &'static str) {
        self.request(Request::Switch(workspace));
    }

    /// Offers to unpack the pack that `packed` lies in, and to go on working in the copy.
    pub fn offer_copy(&mut self, packed: &Path) {
        self.request(Request::CopyOut(packed.to_owned()));
    }

    /// Asks where to write `file_name`, runs `write` in the background, and reports how it went.
    /// On success, `write` returns its warnings.
    pub fn export(
        &mut self,
        title: impl Into<String>,
        file_name: &str,
        write: impl FnOnce(&Path) -> ExportResult + Send + 'static,
    ) {
        let export =
            Export::new(title.into(), &self.folder_outside().join(file_name), Box::new(write));
        self.request(Request::Export(export));
    }

    /// Exports an object, a mesh or a material group as `erdwerk export` does, with the unsaved edits.
    /// The ending of the chosen name decides the format; `as_folder` leaves a group unpacked.
    pub fn export_content(
        &mut self,
        title: impl Into<String>,
        source: &Path,
        file_name: &str,
        as_folder: bool,
    ) {
        let (vfs, source) = (self.project.vfs().frozen(), source.to_owned());
        let mut options = erdwerk_export::Options::default();
        options.root = Some(self.project.root().to_owned());
        options.lookup.assets.clone_from(&self.assets);
        options.folder = as_folder;
        self.export(title, file_name, move |out| {
            match erdwerk_export::export(&vfs, &source, out, &options) {
                Ok(exported) => Ok(exported.warnings),
                // The editor lists all the project's problems anyway, so the gravest is reason enough.
                Err(problems) => problems
                    .into_iter()
                    .min_by_key(|problem| problem.severity)
                    .map_or(Ok(Vec::new()), Err),
            }
        });
    }

    /// A real folder near the project, as the start of a suggested path.
    pub fn folder_outside(&self) -> PathBuf {
        let above = self.project.root().ancestors().skip(1).find(|folder| folder.is_dir());
        let above = above.filter(|folder| !self.project.needs_folder() && is_writable(folder));
        above.map(Path::to_owned).or_else(std::env::home_dir).unwrap_or_default()
    }

    fn request(&mut self, request: Request) {
        self.requests.push(request);
        self.context.request_repaint();
    }
}

fn is_writable(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).is_ok()
}
