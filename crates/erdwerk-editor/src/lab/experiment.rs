//! The loaded world: the run on the edited materials, and one to compare it with.

use std::path::PathBuf;

use erdwerk_landscape::Landscape;
use erdwerk_paint::{Style, Textures};
use erdwerk_project::simulation::{Run, Setup};
use erdwerk_scene::{StepAction, Timeline};
use erdwerk_source::{Diagnostic, Vfs};

use super::comparison::Comparison;
use super::measured_run::MeasuredRun;
use super::origin::{Origin, map_of};
use crate::jobs::{Job, Latest};
use crate::shell::Session;

pub(crate) struct Experiment {
    pub origin: Origin,
    /// Why this blank world stands in for the one that the user asked for, if it does.
    pub stands_in: Option<Diagnostic>,
    /// Why this world was kept when it was to start anew, if it was.
    pub failed_restart: Option<Diagnostic>,
    /// The scenario or map file of the world that the user asked for.
    pub map: Option<PathBuf>,
    /// The hash of the landscape before the first frame.
    pub first_hash: Option<u64>,
    /// The revision of the project when it began to load.
    pub read_at: Option<u64>,
    pub edited: MeasuredRun,
    /// While comparing: the same input on other files or under other rules.
    pub compared: Option<MeasuredRun>,
    /// What is compared with, or is being prepared.
    pub comparison: Option<Comparison>,
    pub textures: Textures,
    pub style: Style,
    /// Counts the changes of definitions and textures.
    pub revision: u64,
    /// Counts those of the textures alone.
    pub texture_revision: u64,
    pub rewind_memory: usize,
    reloading: Option<Latest<(Textures, Vec<Diagnostic>)>>,
    /// The pictures that could not be read, until the user has been told.
    unreadable: Vec<Diagnostic>,
    preparing: Option<Job<Result<MeasuredRun, Vec<Diagnostic>>>>,
    /// The unsaved files at the time that `compared` got its definitions.
    unsaved: Vec<PathBuf>,
}

impl Experiment {
    /// This reads and paints the whole world, so it belongs in a job. Those of `textures` whose
    /// files have not changed are not decoded again.
    pub(crate) fn load(
        vfs: &Vfs,
        origin: Origin,
        mut textures: Textures,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut run = Run::start(origin.setup(vfs)?)?;
        let (style, mut unreadable) = run.setup().style();
        unreadable.extend(textures.load(run.setup().vfs(), &run.setup().materials));
        run.paint_with(textures.clone(), style.clone());
        run.keep_past(Timeline::DEFAULT_BUDGET);
        Ok(Self {
            map: map_of(&run.setup().scene),
            first_hash: run.simulation().landscape().map(Landscape::hash),
            origin,
            read_at: None,
            stands_in: None,
            failed_restart: None,
            edited: MeasuredRun::new(run),
            compared: None,
            comparison: None,
            textures,
            style,
            revision: 0,
            texture_revision: 0,
            rewind_memory: Timeline::DEFAULT_BUDGET,
            reloading: None,
            unreadable,
            preparing: None,
            unsaved: Vec::new(),
        })
    }

    pub(crate) fn setup(&self) -> &Setup {
        self.edited.run.setup()
    }

    /// Whether a generator has a part in its map.
    pub(crate) fn is_generated(&self) -> bool {
        self.setup()
            .chosen_scenario()
            .is_ok_and(|map| map.is_some_and(|map| map.generator().is_some()))
    }

    pub(crate) fn runs(&mut self) -> impl Iterator<Item = &mut Run> {
        [&mut self.edited].into_iter().chain(&mut self.compared).map(|measured| &mut measured.run)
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
        self.reload_compared(session);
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
            self.texture_revision += 1;
        }
        match Job::finished(&mut self.preparing) {
            Some(Ok(compared)) => {
                self.compared = Some(compared);
                self.set_rewind_memory(self.rewind_memory);
                self.reload_compared(session);
            }
            Some(Err(problems)) => {
                self.comparison = None;
                problems.last().iter().for_each(|problem| session.notices.report(problem));
            }
            None => {}
        }
        if self.compared.is_some() && self.unsaved != session.project.modified_files() {
            self.reload_compared(session);
        }
        for problem in self.unreadable.drain(..).chain(self.edited.run.take_problems()) {
            session.notices.report(&problem);
        }
    }

    fn reload_compared(&mut self, session: &Session) {
        if let Some((comparison, compared)) = self.comparison.zip(self.compared.as_mut()) {
            let setup = comparison.reloaded(self.edited.run.setup(), compared.run.setup(), session);
            compared.run.set_setup(setup);
            self.unsaved = session.project.modified_files();
        }
    }

    /// Starts both runs from the oldest kept frame, so that they differ only by what is compared.
    pub(crate) fn compare(&mut self, session: &Session, comparison: Option<Comparison>) {
        (self.compared, self.preparing, self.comparison) = (None, None, comparison);
        self.set_rewind_memory(self.rewind_memory);
        let Some(comparison) = comparison else { return };
        self.seek(0);
        self.edited.run.keep_past(self.rewind_memory);
        let prepare = comparison.prepare(&self.edited.run, &self.origin, session);
        let (textures, style, memory) =
            (self.textures.clone(), self.style.clone(), self.rewind_memory);
        self.preparing = Some(session.jobs.spawn("Preparing the comparison", move || {
            let mut run = prepare()?;
            run.keep_past(memory);
            run.paint_with(textures, style);
            Ok(MeasuredRun::new(run))
        }));
    }

    /// Two runs share these bytes.
    pub(crate) fn set_rewind_memory(&mut self, bytes: usize) {
        self.rewind_memory = bytes;
        let each = bytes / self.runs().count();
        self.runs().for_each(|run| run.set_budget(each));
    }

    pub(crate) fn step(&mut self) {
        if self.preparing.is_none() {
            self.edited.step();
            self.compared.iter_mut().for_each(MeasuredRun::step);
        }
    }

    pub(crate) fn seek(&mut self, frame: u64) {
        if self.preparing.is_none() {
            let frame = self.runs().map(|run| *run.past().start()).fold(frame, u64::max);
            self.runs().for_each(|run| run.seek(frame));
        }
    }

    /// Acts on both runs.
    pub(crate) fn act(&mut self, action: &StepAction) -> Result<(), Diagnostic> {
        if self.preparing.is_some() {
            return Ok(());
        }
        // The saved side may well lack a new material.
        self.compared.iter_mut().for_each(|compared| _ = compared.run.act(action.clone()));
        self.edited.run.act(action.clone())
    }
}
