//! The owner of a running scene, which every front end drives.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use erdwerk_landscape::Landscape;
use erdwerk_object::DefinitionKind;
use erdwerk_paint::{Painter, Style, Textures};
use erdwerk_scene::{Scene, Simulation, StepAction, Timeline, Verdict};
use erdwerk_source::{Diagnostic, Overwrite, Problems, Vfs};

use super::Setup;

/// A scene of a project while it is played: with its files, and if wanted its past and its picture.
///
/// A copy goes on exactly as the original would. It has no painter until it is given one.
#[derive(Debug)]
pub struct Run {
    setup: Setup,
    simulation: Simulation,
    timeline: Option<Timeline>,
    painter: Option<Painter>,
    revision: u64,
    was_edited_midway: bool,
}

impl Clone for Run {
    fn clone(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            simulation: self.simulation.clone(),
            timeline: self.timeline.clone(),
            painter: None,
            ..*self
        }
    }
}

impl Run {
    /// Frame 0. If that cannot be had, the error holds the setup's [`problems`](Setup::problems)
    /// too, since they may be the cause.
    pub fn start(mut setup: Setup) -> Result<Self, Problems> {
        let simulation = match setup.start() {
            Ok(simulation) => simulation,
            Err(faults) => {
                setup.problems.retain(|problem| !faults.contains(problem));
                let all = setup.problems.into_iter().chain(faults.clone()).collect();
                return Err(Problems::check(all).err().unwrap_or(faults));
            }
        };
        let (timeline, painter) = (None, None);
        Ok(Self { setup, simulation, timeline, painter, revision: 0, was_edited_midway: false })
    }

    /// The same scene with another `setup`, played up to the present frame with all that the user did.
    pub fn replayed_with(&self, setup: Setup) -> Result<Self, Problems> {
        let mut run = Self::start(setup)?;
        run.simulation.take_over_actions(&self.simulation);
        (0..self.frame()).for_each(|_| _ = run.step());
        Ok(run)
    }

    /// What it is played with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The landscape, the units, and the verdicts on the scene's expectations.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// How many frames have been played.
    pub fn frame(&self) -> u64 {
        self.simulation.frame()
    }

    /// Rises with everything that may change the picture.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Sets how many threads the landscape uses, which changes no result.
    pub fn set_threads(&mut self, threads: usize) {
        if let Some(landscape) = self.simulation.landscape_mut() {
            landscape.set_threads(threads);
        }
    }

    /// Plays one frame, and returns how long that took without the scene's steps.
    pub fn step(&mut self) -> Duration {
        let took = self.simulation.step();
        if let Some(timeline) = &mut self.timeline {
            timeline.record(&self.simulation);
        }
        if let Some((painter, landscape)) = self.painter.as_mut().zip(self.simulation.landscape()) {
            painter.notice(landscape, self.simulation.landscape_events());
        }
        self.revision += 1;
        took
    }

    /// Carries out and records what the user does. After a rewind, what they did later is forgotten.
    pub fn act(&mut self, action: StepAction) -> Result<(), Diagnostic> {
        self.simulation.forget_later_actions();
        self.respond(action)
    }

    /// Carries out and records what follows from the run itself, such as an opponent's answer.
    /// After a rewind, the user's later actions still come.
    pub fn respond(&mut self, action: StepAction) -> Result<(), Diagnostic> {
        self.revision += 1;
        self.simulation.act(action)
    }

    /// Frees the recorded actions that no rewind can reach, and that only a
    /// [recording](Self::recording) would need. A game that runs for long calls this now and then.
    pub fn forget_old_actions(&mut self) {
        self.simulation.forget_actions_before(*self.past().start());
    }

    /// Takes the problems that have come up since the last call.
    pub fn take_problems(&mut self) -> Vec<Diagnostic> {
        self.simulation.take_warnings()
    }

    /// Goes on with other definitions, such as a [reloaded](Setup::reload) copy of its own.
    pub fn set_setup(&mut self, setup: Setup) {
        let content = setup.content();
        if !content.is_same_as(&self.setup.content()) {
            self.simulation.set_content(content);
            self.was_edited_midway |= self.frame() > 0;
            self.revision += 1;
        }
        self.setup = setup;
    }

    /// Takes in files that have `changed`, and returns the errors in them. Of a broken file, the
    /// last good version goes on playing.
    pub fn reload(&mut self, vfs: &Vfs, changed: &[PathBuf]) -> Vec<Diagnostic> {
        let (mut setup, mut problems) = (self.setup.clone(), Vec::new());
        let (definitions, others): (Vec<_>, Vec<_>) =
            changed.iter().partition(|file| DefinitionKind::of(file).is_some());
        if let Some(catalogue) = &mut setup.catalogue {
            catalogue.refresh(vfs, changed);
            let present = definitions.into_iter().filter(|file| vfs.is_file(file));
            problems.extend(present.flat_map(|file| catalogue.check_file(file)));
        }
        if !others.is_empty() {
            setup.reload(vfs);
            let errors = setup.edited().errors(vfs).into_iter();
            problems.extend(errors.filter(|error| changed.contains(&error.file)));
            if self.painter.is_some() {
                let mut textures = Textures::default();
                problems.extend(textures.load(setup.vfs(), &setup.materials));
                self.set_textures(textures);
            }
        }
        self.set_setup(setup);
        problems.retain(Diagnostic::is_error);
        problems
    }

    /// The last frame at which an expectation is still to be checked.
    pub fn last_pending_frame(&self) -> Option<u64> {
        let judged = self.simulation.scene().expects.iter().zip(self.simulation.verdicts());
        judged.filter(|(_, verdict)| **verdict == Verdict::Pending).map(|(due, _)| due.frame).max()
    }

    /// Keeps the frames from now on within `budget` bytes, so that [`seek`](Self::seek) can reach
    /// them. Those kept so far are dropped.
    pub fn keep_past(&mut self, budget: usize) {
        self.timeline.insert(Timeline::new(budget)).record(&self.simulation);
    }

    /// Changes how many bytes the kept frames may take.
    pub fn set_budget(&mut self, budget: usize) {
        self.timeline.iter_mut().for_each(|timeline| timeline.set_budget(budget));
    }

    /// The frames that [`seek`](Self::seek) can reach.
    pub fn past(&self) -> RangeInclusive<u64> {
        self.timeline.as_ref().map_or(self.frame()..=self.frame(), Timeline::range)
    }

    /// About how much memory the kept frames take.
    pub fn past_bytes(&self) -> usize {
        self.timeline.as_ref().map_or(0, Timeline::bytes)
    }

    /// Goes back, or forward again, to the nearest frame that is kept.
    pub fn seek(&mut self, frame: u64) {
        if let Some(timeline) = &mut self.timeline {
            timeline.seek(&mut self.simulation, frame);
            self.was_edited_midway &= self.simulation.frame() > 0;
            self.revision += 1;
        }
    }

    /// Paints the landscape from now on, with what [`Setup::look`] gives.
    pub fn paint_with(&mut self, textures: Textures, style: Style) {
        self.painter = Some(Painter::new(textures, style));
        self.revision += 1;
    }

    /// Paints with other textures.
    pub fn set_textures(&mut self, textures: Textures) {
        if let Some(painter) = &mut self.painter {
            painter.set_textures(textures);
            self.revision += 1;
        }
    }

    /// The painter and the landscape that it paints, if there are both.
    pub fn painter(&mut self) -> Option<(&mut Painter, &Landscape)> {
        let (painter, landscape) = self.painter.as_mut().zip(self.simulation.landscape())?;
        painter.set_flames(self.simulation.flames());
        Some((painter, landscape))
    }

    /// Whether definitions changed during the run, so that no one version of them replays it.
    pub fn was_edited_midway(&self) -> bool {
        self.was_edited_midway
    }

    /// All that was done so far, as a scene to be saved at `file`; and the run one frame on, which
    /// takes in what was done in the present one.
    pub fn recording(&self, file: &Path) -> (Scene, Simulation) {
        let mut simulation = self.simulation.clone();
        simulation.forget_later_actions();
        simulation.step();
        let mut scene = simulation.scene().clone();
        scene.file = file.to_owned();
        (scene, simulation)
    }

    /// Writes a snapshot.
    pub fn save(&self, file: &Path, overwrite: Overwrite) -> Result<(), Diagnostic> {
        overwrite.write(file, &self.simulation.save())
    }

    /// Goes on from a snapshot, and keeps no past until it is told to again; see [`Simulation::resume`].
    pub fn resume(&mut self, file: &Path) -> Result<(), Diagnostic> {
        let vfs = self.setup.vfs();
        // A snapshot may be larger than the file tree lets content be.
        let on_disk = vfs.is_file(file).then(|| std::fs::read(file).ok()).flatten();
        let bytes = on_disk.map_or_else(|| vfs.read(file), |bytes| Ok(bytes.into()))?;
        self.resume_from(file, &bytes)
    }

    /// The same from a snapshot's bytes; `file` is what messages call them.
    pub fn resume_from(&mut self, file: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.simulation.resume(file, bytes)?;
        // What the user did after the snapshot was saved is not to happen again.
        self.simulation.forget_later_actions();
        self.timeline = None;
        self.revision += 1;
        Ok(())
    }
}
