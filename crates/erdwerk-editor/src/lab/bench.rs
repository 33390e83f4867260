//! The loaded world: its definitions, the run on them, and the run on the saved ones beside it.

use std::path::PathBuf;

use erdwerk_paint::{Painter, Style, Textures};
use erdwerk_scene::scenario::Scenario;
use erdwerk_scene::{Action, Timeline};
use erdwerk_source::{Diagnostic, Vfs};

use super::definitions::Definitions;
use super::origin::Origin;
use super::run::Run;
use crate::shell::{Job, Latest, Session};

pub(crate) struct Bench {
    pub definitions: Definitions,
    pub run: Run,
    /// While comparing: the same input on the files as they are saved.
    pub saved: Option<Run>,
    pub textures: Textures,
    pub style: Style,
    /// Counts the changes of definitions and textures.
    pub revision: u64,
    /// Whether definitions changed during the run, so that it cannot be replayed with one version of them.
    pub was_edited_midway: bool,
    pub budget: usize,
    reloading: Option<Latest<(Textures, Vec<Diagnostic>)>>,
    /// The pictures that could not be read, until the user has been told.
    unreadable: Vec<Diagnostic>,
    joining: Option<Job<Run>>,
    /// The unsaved files at the time that `saved` got its definitions.
    unsaved: Vec<PathBuf>,
}

impl Bench {
    /// This reads and paints the whole world, so it belongs in a job.
    pub(crate) fn load(vfs: &Vfs, origin: Origin) -> Result<Self, Vec<Diagnostic>> {
        let mut setup = origin.setup(vfs)?;
        let simulation = setup.start()?;
        let definitions = Definitions::new(origin, setup);
        let setup = &definitions.running;
        let scenario = definitions.scenario().and_then(|path| Scenario::load(vfs, path).ok());
        let style = scenario.map(|scenario| {
            scenario.style(setup.vfs(), &setup.materials, setup.scene.effective_seed())
        });
        let ((style, mut unreadable), mut textures) =
            (style.unwrap_or_default(), Textures::default());

        unreadable.extend(textures.load(setup.vfs(), &setup.materials));
        Ok(Self {
            run: Run::new(simulation, Painter::new(textures.clone(), style.clone())),
            definitions,
            saved: None,
            textures,
            style,
            revision: 0,
            was_edited_midway: false,
            budget: Timeline::DEFAULT_BUDGET,
            reloading: None,
            unreadable,
            joining: None,
            unsaved: Vec::new(),
        })
    }

    fn runs(&mut self) -> impl Iterator<Item = &mut Run> {
        [&mut self.run].into_iter().chain(&mut self.saved)
    }

    pub(crate) fn frame(&self) -> u64 {
        self.run.simulation.frame()
    }

    /// Gives the running world the files as they are now. Changed `pictures` follow once they are decoded.
    pub(crate) fn refresh(&mut self, session: &Session, pictures: bool) {
        if self.definitions.refresh(session.project.vfs()) {
            self.run.simulation.set_content(self.definitions.running.content());
            self.run.version += 1;
            self.was_edited_midway |= self.frame() > 0;
        }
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
                    (self.textures.clone(), self.definitions.running.clone());
                move || {
                    let unreadable = textures.load(setup.vfs(), &setup.materials);
                    (textures, unreadable)
                }
            })
        });
        if let Some((textures, unreadable)) = reloaded {
            self.unreadable = unreadable;
            for run in self.runs() {
                run.painter.set_textures(textures.clone());
                run.version += 1;
            }
            (self.textures, self.revision) = (textures, self.revision + 1);
        }
        if let Some(saved) = Job::finished(&mut self.joining) {
            self.saved = Some(saved);
            self.set_budget(self.budget);
        }
        if self.saved.is_some() && self.unsaved != session.project.modified_files() {
            self.read_saved(session);
        }
        for problem in self.unreadable.drain(..).chain(self.run.simulation.take_warnings()) {
            session.notices.report(&problem);
        }
    }

    fn read_saved(&mut self, session: &Session) {
        if let Some(saved) = &mut self.saved {
            saved
                .simulation
                .set_content(self.definitions.read(&session.project.saved_vfs()).content());
            saved.version += 1;
            self.unsaved = session.project.modified_files();
        }
    }

    pub(crate) fn is_comparing(&self) -> bool {
        self.saved.is_some() || self.joining.is_some()
    }

    /// Starts both runs from the oldest kept frame, so that all that differs comes from the edits.
    pub(crate) fn set_comparing(&mut self, session: &Session, is_on: bool) {
        (self.saved, self.joining) = (None, None);
        self.set_budget(self.budget);
        if !is_on {
            return;
        }
        self.seek(0);
        self.run.timeline.record(&self.run.simulation);
        let mut simulation = self.run.simulation.clone();
        simulation.set_content(self.definitions.read(&session.project.saved_vfs()).content());
        self.unsaved = session.project.modified_files();
        let painter = Painter::new(self.textures.clone(), self.style.clone());
        self.joining = Some(
            session.jobs.spawn("Preparing the comparison", move || Run::new(simulation, painter)),
        );
    }

    /// The memory for rewinding, which two runs share.
    pub(crate) fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
        let each = bytes / self.runs().count();
        self.runs().for_each(|run| run.timeline.set_budget(each));
    }

    pub(crate) fn step(&mut self) {
        if self.joining.is_none() {
            self.runs().for_each(Run::step);
        }
    }

    pub(crate) fn seek(&mut self, frame: u64) {
        if self.joining.is_none() {
            let frame = self.runs().map(|run| *run.timeline.range().start()).fold(frame, u64::max);
            self.runs().for_each(|run| run.seek(frame));
            self.was_edited_midway &= frame > 0;
        }
    }

    /// Acts on both runs. After a rewind, what was done later is forgotten.
    pub(crate) fn act(&mut self, action: &Action) -> Result<(), Diagnostic> {
        if self.joining.is_some() {
            return Ok(());
        }
        let outcomes: Vec<_> = (self.runs())
            .map(|run| {
                run.simulation.forget_later_actions();
                run.version += 1;
                run.simulation.act(action.clone())
            })
            .collect();
        // The saved side may well lack a new material.
        outcomes.into_iter().next().unwrap_or(Ok(()))
    }
}
