//! Loads the lab's world in the background, and again when the files that it starts from change.

use std::path::{Path, PathBuf};

use erdwerk_object::DefinitionKind;
use erdwerk_paint::Textures;
use erdwerk_project::simulation::is_definition;
use erdwerk_source::{Diagnostic, Vfs, has_extension};

use super::experiment::Experiment;
use super::origin::Origin;
use crate::jobs::Latest;
use crate::shell::{Session, describe};

/// The name under which the reason that a world does not start is listed among the problems.
const PROBLEM_SOURCE: &str = "Loading the world";

#[derive(Default)]
pub(crate) struct Loader {
    /// What is loaded or being loaded; nothing is until the lab is first shown.
    pub origin: Option<Origin>,
    /// Why there is no world at all.
    pub refusal: Option<String>,
    loading: Latest<Loaded>,
    /// Whether the next world replaces the running one even if it starts alike.
    must_restart: bool,
}

struct Loaded {
    origin: Origin,
    /// That of the project when loading began.
    revision: u64,
    must_restart: bool,
    world: Result<Experiment, Vec<Diagnostic>>,
}

impl Loader {
    pub(crate) fn load(&mut self, origin: Origin) {
        self.origin = Some(origin);
        self.reload();
    }

    pub(crate) fn reload(&mut self) {
        self.must_restart = true;
        self.loading.mark_stale();
    }

    pub(crate) fn is_current(&self) -> bool {
        self.loading.is_current()
    }

    /// Returns a world that is to replace the `running` one. Takes out of `changed` what only
    /// matters to a world's start.
    pub(crate) fn update(
        &mut self,
        session: &mut Session,
        running: &mut Option<Experiment>,
        changed: &mut Vec<PathBuf>,
    ) -> Option<Experiment> {
        let origin = self.origin.get_or_insert_with(|| Origin::first(session)).clone();
        let any_changed = |test: &dyn Fn(&Experiment, &Path) -> bool| {
            changed.iter().any(|file| running.as_ref().is_none_or(|running| test(running, file)))
        };
        if any_changed(&|running, file| is_part_of_world(&origin, running, file)) {
            self.reload();
            changed.retain(|file| running.is_some() && is_definition(file));
        } else if any_changed(&may_change_map) {
            self.loading.mark_stale();
        }

        let textures = running.as_ref().map(|running| &running.textures);
        let is_running =
            running.as_ref().is_some_and(|running| running.origin.is_same_world(&origin));
        let loaded = self.loading.update(&session.jobs, PROBLEM_SOURCE, || {
            let (vfs, revision) = (session.project.vfs().clone(), session.project.revision());
            let (origin, textures) = (origin.clone(), textures.cloned().unwrap_or_default());
            let must_restart = std::mem::take(&mut self.must_restart);
            move || {
                let world = load_or_stand_in(&vfs, origin.clone(), textures, is_running);
                Loaded { origin, revision, must_restart, world }
            }
        });
        let Loaded { revision, must_restart, world, .. } =
            loaded.filter(|loaded| loaded.origin == origin)?;
        let failure = world
            .as_ref()
            .map_or_else(|problems| problems.last(), |world| world.stands_in.as_ref());
        let at_a_line = failure.filter(|problem| problem.span.is_some());
        session.problems.publish(PROBLEM_SOURCE, revision, Vec::from_iter(at_a_line.cloned()));
        match (world, running.as_mut().filter(|_| is_running)) {
            (Ok(world), Some(running))
                if !must_restart && world.first_hash == running.first_hash =>
            {
                running.failed_restart = None;
            }
            (Ok(mut world), _) => {
                world.read_at = Some(revision);
                return Some(world);
            }
            // A scene or a script that is being typed in keeps running as it was.
            (Err(mut problems), Some(running)) => {
                (running.origin, running.failed_restart) = (origin, problems.pop());
                self.must_restart |= must_restart;
            }
            (Err(problems), None) => {
                (*running, self.refusal) = (None, problems.last().map(describe))
            }
        }
        None
    }
}

/// Whether `file` decides how the world starts: its scene, its map, its rules or its units.
fn is_part_of_world(origin: &Origin, running: &Experiment, file: &Path) -> bool {
    let is_map_or_settings = has_extension(file, &["txt", "bmp", "png", "jpg"]);
    match DefinitionKind::of(file) {
        Some(kind) => {
            kind == DefinitionKind::Settings || running.setup().scene.objects().next().is_some()
        }
        None => (origin.world.iter().chain(&running.map)).any(|part| {
            part.starts_with(file) || is_map_or_settings && file.parent() == Some(part)
        }),
    }
}

/// Any script may have a part in a map, and a map that fails may lack a material or a texture.
fn may_change_map(running: &Experiment, file: &Path) -> bool {
    let has_failed = running.failed_restart.is_some() || running.stands_in.is_some();
    running.map.is_some() && (has_failed || has_extension(file, &["c"]) && running.is_generated())
}

/// Where the world does not load and `is_running` is false, a blank one with its materials stands in.
fn load_or_stand_in(
    vfs: &Vfs,
    origin: Origin,
    textures: Textures,
    is_running: bool,
) -> Result<Experiment, Vec<Diagnostic>> {
    match Experiment::load(vfs, origin.clone(), textures.clone()) {
        Err(mut problems) if !is_running => {
            let mut experiment = Experiment::load(vfs, origin.without_map(vfs), textures)?;
            (experiment.stands_in, experiment.map) = (problems.pop(), origin.map(vfs));
            Ok(experiment)
        }
        loaded => loaded,
    }
}
