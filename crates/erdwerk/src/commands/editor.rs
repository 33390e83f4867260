//! `erdwerk` without a command.

use crate::cli::Shared;
use crate::output::{Failure, Outcome, require_paths};
use std::path::PathBuf;

pub fn run(path: Option<PathBuf>, shared: &Shared) -> Outcome {
    require_paths(&shared.vfs, &path)?;
    open(path, shared)
}

#[cfg(feature = "editor")]
fn open(path: Option<PathBuf>, shared: &Shared) -> Outcome {
    match erdwerk_editor::run(path, shared.assets.clone()) {
        Ok(()) => Ok(crate::output::Status::Fine),
        Err(erdwerk_editor::Error::Open(problem)) => Err(problem.into()),
        Err(other) => Err(Failure::usage(other)),
    }
}

#[cfg(not(feature = "editor"))]
fn open(_: Option<PathBuf>, _: &Shared) -> Outcome {
    Err(Failure::usage("this build has no editor; `erdwerk --help` lists what it can do"))
}
