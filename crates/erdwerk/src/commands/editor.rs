//! `erdwerk` without a command.

use crate::cli::Shared;
use crate::output::{Failure, Outcome, require_paths};
use std::path::PathBuf;

pub fn run(path: Option<PathBuf>, shared: &Shared) -> Outcome {
    require_paths(&shared.vfs, &path)?;
    Err(Failure::usage("this build has no editor; `erdwerk --help` lists what it can do"))
}
