//! `erdwerk` without a command.

use crate::output::{Failure, Outcome};
use crate::shared::Shared;
use std::path::PathBuf;

pub(crate) fn run(path: Option<PathBuf>, shared: &Shared) -> Outcome {
    shared.require(&path)?;
    open(path, shared)
}

#[cfg(feature = "editor")]
fn open(path: Option<PathBuf>, shared: &Shared) -> Outcome {
    let mut options = erdwerk_editor::Options::default();
    options.path = path;
    options.assets.clone_from(&shared.assets);
    options.game = shared.game;
    match erdwerk_editor::launch(options) {
        Ok(()) => Ok(crate::output::Status::Fine),
        Err(erdwerk_editor::Error::Open(problem)) => Err(problem.into()),
        Err(other) => Err(Failure::usage(other)),
    }
}

#[cfg(not(feature = "editor"))]
fn open(_: Option<PathBuf>, _: &Shared) -> Outcome {
    Err(Failure::usage("this build has no editor; `erdwerk --help` lists what it can do"))
}
