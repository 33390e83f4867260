//! `erdwerk new`

use crate::output::{Outcome, Status, say, say_json};
use crate::shared::Shared;
use erdwerk_project::Project;
use erdwerk_source::wording::count;
use serde_json::json;
use std::path::PathBuf;

/// Write the starter project: materials, a small army and scenes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  erdwerk new my-game")]
pub(crate) struct Args {
    /// The folder to write it into; no file in it is ever replaced
    dir: PathBuf,
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    let mut project = Project::starter();
    let files = project.vfs().walk(project.root()).0.len();
    project.save_as(&args.dir)?;

    let folder = args.dir.display();
    if shared.json {
        say_json(&json!({ "folder": folder.to_string(), "files": files }))?;
    } else {
        say(format!(
            "Wrote {} to {folder}. Open them with: erdwerk {folder}",
            count(files, "file")
        ))?;
    }
    Ok(Status::Fine)
}
