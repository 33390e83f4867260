//! A running scene: starting it, playing it, its hash, snapshots and rewinding.

use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};

use erdwerk_object::DefinitionKind;
use erdwerk_project::check::Lookup;
use erdwerk_project::simulation::{self, MaterialSearch, Setup};
use erdwerk_scene::{Scene, Simulation, StepAction};
use erdwerk_source::Diagnostic;

use crate::handles::Handle;
use crate::loans::Loans;
use crate::physics::GivenOutlines;
use crate::project::Project;
use crate::status::{Error, Result, Status, call};
use crate::values::{Problem, Text, list};

/// The length of a frame in seconds.
pub const ERDWERK_FRAME_SECONDS: f64 = 0.028;
const _: () = assert!(ERDWERK_FRAME_SECONDS == erdwerk_play::FRAME_SECONDS);

/// A scene while it is played.
#[derive(Debug)]
pub struct Run {
    pub(crate) run: simulation::Run,
    /// Those that the caller has not taken yet.
    pub(crate) problems: Vec<Diagnostic>,
    pub(crate) changes: Changes,
    pub(crate) outlines: Option<GivenOutlines>,
    is_watched: bool,
    pub(crate) loans: Loans,
}

/// How often each thing has happened that a view must answer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Changes {
    pub edits: u64,
    /// Edits of more than objects and guns.
    pub art_edits: u64,
    /// Rewinds and resumed snapshots.
    pub jumps: u64,
}

impl Handle for Run {
    const KIND: &str = "run";
}

impl Run {
    pub(crate) fn start(setup: Setup) -> Result<Self> {
        let run = simulation::Run::start(setup)?;
        let (changes, outlines, is_watched, loans) = Default::default();
        Ok(Self {
            problems: run.setup().problems.clone(),
            run,
            changes,
            outlines,
            is_watched,
            loans,
        })
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        self.run.simulation()
    }

    pub(crate) fn act(&mut self, action: StepAction) -> Result<()> {
        // The problem's file is the scene's, which is not at fault here.
        self.run.act(action).map_err(|problem| {
            let remedy = problem.remedy.iter().map(|remedy| format!("; {remedy}"));
            Error(Status::Refused, problem.message.clone() + &remedy.collect::<String>())
        })
    }

    /// Takes in the files that have `changed`, and has `project` watch all that it uses.
    pub(crate) fn follow(&mut self, project: &mut erdwerk_project::Project, changed: &[PathBuf]) {
        if !changed.is_empty() {
            let is_art = |file: &PathBuf| {
                DefinitionKind::of(file).is_none_or(|kind| kind == DefinitionKind::Settings)
            };
            self.problems.extend(self.run.reload(project.vfs(), changed));
            self.changes.edits += 1;
            self.changes.art_edits += u64::from(changed.iter().any(is_art));
            self.is_watched = false;
        }
        if !std::mem::replace(&mut self.is_watched, true) {
            let setup = self.run.setup();
            let assets = setup.catalogue.iter().flat_map(|catalogue| catalogue.places_to_watch());
            // The starter's files, which are not on disk, have relative paths.
            let places = assets.chain(setup.places_to_watch()).filter(|place| place.is_absolute());
            self.problems.extend(project.watch_also(places).err());
        }
    }
}

/// Starts a scene file or a scenario at frame 0. A relative path starts at the project's folder.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_start(
    project: *mut Project,
    scene: Text,
    run: Option<&mut MaybeUninit<*mut Run>>,
) -> Status {
    Project::answer(project, run, |project| {
        let file = project.project.root().join(scene.read("scene")?);
        project.start(Setup::load(project.project.vfs(), &file, &Lookup::default())?)
    })
}

/// Starts with no units, on a landscape that is all sky. With a width and a height of 0 it has
/// flat ground instead.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_start_empty(
    project: *mut Project,
    width: u32,
    height: u32,
    seed: u64,
    run: Option<&mut MaybeUninit<*mut Run>>,
) -> Status {
    Project::answer(project, run, |project| {
        let (vfs, root) = (project.project.vfs(), project.project.root());
        let is_flat = (width, height) == (0, 0);
        let mut scene = if is_flat { Scene::flat() } else { Scene::blank(width, height) };
        (scene.file, scene.seed) = (root.join(&scene.file), Some(seed));
        let search = MaterialSearch::new(root);
        project.start(Setup::new(vfs, scene, search, Some(project.catalogue().clone()))?)
    })
}

/// Ends a run. Its views can then only be freed.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_free(run: *mut Run) -> Status {
    call(|| Run::free(run))
}

/// Plays one frame.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_step(run: *mut Run) -> Status {
    Run::call(run, |Run { run, .. }| {
        run.step();
        // Not in each frame, since it takes a pass over all orders that are kept.
        if run.frame().is_multiple_of(256) {
            run.forget_old_actions();
        }
        Ok(())
    })
}

/// How many frames have been played.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_frame(run: *mut Run, frame: Option<&mut MaybeUninit<u64>>) -> Status {
    Run::answer(run, frame, |run| Ok(run.run.frame()))
}

/// The hash of the whole state, which `erdwerk simulate` prints in hexadecimal.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_hash(run: *mut Run, hash: Option<&mut MaybeUninit<u64>>) -> Status {
    Run::answer(run, hash, |run| Ok(run.simulation().hash()))
}

/// Takes the problems that have come up since the last call, or since the start.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_problems(
    run: *mut Run,
    problems: Option<&mut MaybeUninit<*const Problem>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Run::answer_list(run, problems, count, |Run { run, problems, loans, .. }| {
        let all = problems.drain(..).chain(run.take_problems());
        Ok(loans.lend_list("problems", all, Problem::of))
    })
}

/// Sets how many threads the landscape may use; 0, the default, is one for each core. No result
/// depends on it.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_set_threads(run: *mut Run, threads: u8) -> Status {
    Run::call(run, |run| {
        run.run.set_threads(threads.into());
        Ok(())
    })
}

/// The state as a snapshot, in the format of `erdwerk simulate --save`.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_save(
    run: *mut Run,
    bytes: Option<&mut MaybeUninit<*const u8>>,
    size: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Run::answer_list(run, bytes, size, |Run { run, loans, .. }| {
        Ok(loans.lend("save", |loan| loan.list(run.simulation().save())))
    })
}

/// Goes on from a snapshot of the same scene, and keeps no past until it is told to again. One that
/// is damaged changes nothing.
///
/// # Safety
///
/// `bytes` points to `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn erdwerk_run_resume(
    run: *mut Run,
    bytes: *const u8,
    size: usize,
) -> Status {
    Run::call(run, |run| {
        // SAFETY: the caller has promised that many bytes, and they are only read during the call.
        let bytes = unsafe { list(bytes, size, "bytes") }?;
        run.run.resume_from(Path::new("snapshot"), bytes)?;
        run.changes.jumps += 1;
        Ok(())
    })
}

/// Keeps the frames from now on, within `budget` bytes, so that `erdwerk_run_seek` can reach them.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_keep_past(run: *mut Run, budget: usize) -> Status {
    Run::call(run, |run| {
        run.run.keep_past(budget);
        Ok(())
    })
}

/// Goes back, or forward again, to a frame that is kept. The orders that were given after it run
/// again, until a new one is given.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_run_seek(run: *mut Run, frame: u64) -> Status {
    Run::call(run, |run| {
        let (first, last) = run.run.past().into_inner();
        if !(first..=last).contains(&frame) {
            let message = format!("frame {frame} is not kept, but only {first} to {last}");
            return Err(Error(Status::BadIndex, message));
        }
        run.run.seek(frame);
        run.changes.jumps += 1;
        Ok(())
    })
}
