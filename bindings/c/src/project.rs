//! A project: its objects, its problems, and the edits that other programs save in it.

use std::cell::OnceCell;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};
use std::ptr;

use erdwerk_project::check::{Lookup, check};
use erdwerk_project::objects::Catalogue;
use erdwerk_project::simulation::Setup;
use erdwerk_source::paths;

use crate::handles::Handle;
use crate::loans::Loans;
use crate::run::Run;
use crate::status::{Result, Status, answer, call};
use crate::values::{Problem, Text};

/// A folder with materials, objects and scenes.
#[derive(Debug)]
pub struct Project {
    pub(crate) project: erdwerk_project::Project,
    catalogue: OnceCell<Catalogue>,
    /// The handles of the runs that were started from it.
    runs: Vec<usize>,
    is_watched: bool,
    loans: Loans,
}

impl Handle for Project {
    const KIND: &str = "project";
}

impl Project {
    fn new(project: erdwerk_project::Project) -> Self {
        let (catalogue, runs, loans) = Default::default();
        Self { project, catalogue, runs, is_watched: false, loans }
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        self.catalogue.get_or_init(|| Catalogue::load(self.project.vfs(), self.project.root(), &[]))
    }

    pub(crate) fn start(&mut self, setup: Setup) -> Result<*mut Run> {
        let run = Run::start(setup)?.into_handle();
        self.runs.push(run.addr());
        Ok(run)
    }

    /// Passes what has changed to each run that is left.
    fn update_runs(&mut self, changed: &[PathBuf]) {
        let project = &mut self.project;
        let mut update = |run: &mut Run| {
            run.follow(project, changed);
            Ok(())
        };
        self.runs.retain(|&run| Run::with(ptr::without_provenance_mut(run), &mut update).is_ok());
    }
}

/// Opens the project that a folder, a file or a pack belongs to.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_project_open(
    path: Text,
    project: Option<&mut MaybeUninit<*mut Project>>,
) -> Status {
    answer(project, || {
        // A game may change its working folder later.
        let path = paths::absolute(Path::new(&path.read("path")?));
        Ok(Project::new(erdwerk_project::Project::open(&path)?).into_handle())
    })
}

/// Opens the starter project, which is built into the library.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_project_starter(
    project: Option<&mut MaybeUninit<*mut Project>>,
) -> Status {
    answer(project, || Ok(Project::new(erdwerk_project::Project::starter()).into_handle()))
}

/// Closes a project. Its runs go on, but take in no more edits.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_project_free(project: *mut Project) -> Status {
    call(|| Project::free(project))
}

/// All that `erdwerk check` finds in the project.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_project_check(
    project: *mut Project,
    problems: Option<&mut MaybeUninit<*const Problem>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Project::answer_list(project, problems, count, |Project { project, loans, .. }| {
        let report = check(project.vfs(), &[project.root().into()], &Lookup::default());
        Ok(loans.lend_list("check", report.diagnostics, Problem::of))
    })
}

/// The ids of the project's objects.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_project_objects(
    project: *mut Project,
    ids: Option<&mut MaybeUninit<*const *const c_char>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Project::answer_list(project, ids, count, |project| {
        let objects = project.catalogue().definitions().objects();
        let ids: Vec<_> = objects.map(|object| object.id.clone()).collect();
        Ok(project.loans.lend_list("objects", ids, |id, loan| loan.text(&id)))
    })
}

/// An object as `erdwerk export` writes it to JSON: with all that it inherits, every default, and
/// its guns.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_project_object_json(
    project: *mut Project,
    id: Text,
    json: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    Project::answer(project, json, |project| {
        let catalogue = project.catalogue();
        let object = catalogue.resolved(&*catalogue.assembly(&id.read("id")?)?)?;
        Ok(project.loans.lend("object_json", |loan| loan.text(&object.to_string())))
    })
}

/// Takes the files that were saved since the last call into the project's runs, and says how many
/// there were. The first call starts the watching. It does not wait, so call it every frame.
///
/// Of a broken file the last good version plays on, and `erdwerk_run_problems` gives the error.
/// This call fails only if the system refuses to watch, and then only once.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_project_reload(
    project: *mut Project,
    changed: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Project::answer(project, changed, |project| {
        if !std::mem::replace(&mut project.is_watched, true) {
            project.project.watch(|| ())?;
        }
        if let Some(failure) = project.project.poll().pop() {
            return Err(failure.into());
        }
        let changed = project.project.take_changed();
        if let Some(catalogue) = project.catalogue.get_mut() {
            catalogue.refresh(project.project.vfs(), &changed);
        }
        project.update_runs(&changed);
        Ok(changed.len())
    })
}
