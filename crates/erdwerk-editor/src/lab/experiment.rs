//! The loaded world: the run on the edited materials, and the run on the saved ones beside it.

use std::path::PathBuf;

use erdwerk_paint::{Style, Textures};
use erdwerk_project::simulation::{Run, Setup};
use erdwerk_scene::{Action, Timeline};
use erdwerk_source::{Diagnostic, Vfs};

use super::measured_run::MeasuredRun;
use super::origin::Origin;
use crate::jobs::{Job, Latest};
use crate::shell::Session;

pub(crate) struct Experiment {
    pub origin: Origin,
    /// Why this blank world stands in for the one that the user asked for, if it does.
    pub stands_in: Option<Diagnostic>,
    pub edited: MeasuredRun,
    /// While comparing: the same input on the files as they are saved.
    pub saved: Option<MeasuredRun>,
    pub textures: Textures,
    pub style: Style,
    /// Counts the changes of definitions and textures.
    pub revision: u64,
    pub rewind_memory: usize,
    reloading: Option<Latest<(Textures, Vec<Diagnostic>)>>,
    /// The pictures that could not be read, until the user has been told.
    unreadable: Vec<Diagnostic>,
    preparing_saved: Option<Job<MeasuredRun>>,
    /// The unsaved files at the time that `saved` got its definitions.
    unsaved: Vec<PathBuf>,
}

impl Experiment {
    /// This reads and paints the whole world, so it belongs in a job.
    pub(crate) fn load(vfs: &Vfs, origin: Origin) -> Result<Self, Vec<Diagnostic>> {
        let mut run = Run::start(origin.setup(vfs)?)?;
        let (textures, style, unreadable) = run.setup().look();
        run.paint_with(textures.clone(), style.clone());
        run.keep_past(Timeline::DEFAULT_BUDGET);
        Ok(Self {
            origin,
            stands_in: None,
            edited: MeasuredRun::new(run),
            saved: None,
            textures,
            style,
            revision: 0,
            rewind_memory: Timeline::DEFAULT_BUDGET,
            reloading: None,
            unreadable,
            preparing_saved: None,
            unsaved: Vec::new(),
        })
    }

    pub(crate) fn setup(&self) -> &Setup {
        self.edited.run.setup()
    }

    pub(crate) fn runs(&mut self) -> impl Iterator<Item = &mut Run> {
        [&mut self.edited].into_iter().chain(&mut self.saved).map(|measured| &mut measured.run)
    }

    /// Gives the running world the files as they are now. Changed `pictures` follow once they are decoded.
    pub(crate) fn refresh(&mut self, session: &mut Session, pictures: bool) {
        let mut setup = self.setup().clone();
        setup.reload(session.project.vfs());
        session.watch_files_of(&setup);
        self.edited.run.set_setup(setup);
        if pictures {
            self.reloading.get_or_insert_default().mark_stale();
        }
        self.revision += 1;
        self.read_saved(session);
    }

    /// Collects background work, and notices saving.
    pub(crate) fn update(&mut self, session: &mut Session) {
        let reloaded = self.reloading.as_mut().and_then(|reloading| {
            reloading.update(&session.jobs, "Reading textures", || {
                let (mut textures, setup) =
                    (self.textures.clone(), self.edited.run.setup().clone());
                move || {
                    let unreadable = textures.load(setup.vfs(), &setup.materials);
                    (textures, unreadable)
                }
            })
        });
        if let Some((textures, unreadable)) = reloaded {
            self.runs().for_each(|run| run.set_textures(textures.clone()));
            (self.textures, self.unreadable, self.revision) =
                (textures, unreadable, self.revision + 1);
        }
        if let Some(saved) = Job::finished(&mut self.preparing_saved) {
            self.saved = Some(saved);
            self.set_rewind_memory(self.rewind_memory);
        }
        if self.saved.is_some() && self.unsaved != session.project.modified_files() {
            self.read_saved(session);
        }
        for problem in self.unreadable.drain(..).chain(self.edited.run.take_problems()) {
            session.notices.report(&problem);
        }
    }

    fn read_saved(&mut self, session: &Session) {
        if let Some(saved) = &mut self.saved {
            saved.run.set_setup(self.edited.run.setup().as_in(&session.project.saved_vfs()));
            self.unsaved = session.project.modified_files();
        }
    }

    pub(crate) fn is_comparing(&self) -> bool {
        self.saved.is_some() || self.preparing_saved.is_some()
    }

    /// Starts both runs from the oldest kept frame, so that all that differs comes from the edits.
    pub(crate) fn set_comparing(&mut self, session: &Session, is_on: bool) {
        (self.saved, self.preparing_saved) = (None, None);
        self.set_rewind_memory(self.rewind_memory);
        if !is_on {
            return;
        }
        self.seek(0);
        self.edited.run.keep_past(self.rewind_memory);
        let mut saved = self.edited.run.clone();
        saved.set_setup(self.setup().as_in(&session.project.saved_vfs()));
        saved.keep_past(self.rewind_memory);
        saved.paint_with(self.textures.clone(), self.style.clone());
        self.unsaved = session.project.modified_files();
        self.preparing_saved =
            Some(session.jobs.spawn("Preparing the comparison", move || MeasuredRun::new(saved)));
    }

    /// Two runs share these bytes.
    pub(crate) fn set_rewind_memory(&mut self, bytes: usize) {
        self.rewind_memory = bytes;
        let each = bytes / self.runs().count();
        self.runs().for_each(|run| run.set_budget(each));
    }

    pub(crate) fn step(&mut self) {
        if self.preparing_saved.is_none() {
            self.edited.step();
            self.saved.iter_mut().for_each(MeasuredRun::step);
        }
    }

    pub(crate) fn seek(&mut self, frame: u64) {
        if self.preparing_saved.is_none() {
            let frame = self.runs().map(|run| *run.past().start()).fold(frame, u64::max);
            self.runs().for_each(|run| run.seek(frame));
        }
    }

    /// Acts on both runs.
    pub(crate) fn act(&mut self, action: &Action) -> Result<(), Diagnostic> {
        if self.preparing_saved.is_some() {
            return Ok(());
        }
        // The saved side may well lack a new material.
        self.saved.iter_mut().for_each(|saved| _ = saved.run.act(action.clone()));
        self.edited.run.act(action.clone())
    }
}
