//! `erdwerk check`

use crate::output::{Outcome, Status, report, say, say_json};
use crate::shared::Shared;
use erdwerk_project::Project;
use erdwerk_project::check::{Report, check, fix};
use erdwerk_source::wording::count;
use erdwerk_source::{Diagnostic, Severity};
use serde_json::{Value, json};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  erdwerk check my-game
  erdwerk check MyMod/Material.ocg --materials OpenClonk/Material.ocg --fix";

/// Find what is wrong in materials, objects, guns, scenes and meshes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Files, folders or packs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Apply the remedies that are safe, and change nothing else
    #[arg(long)]
    fix: bool,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// A material group that the checked ones build on (repeatable) [default: the nearest above]
    #[arg(long, value_name = "PATH")]
    materials: Vec<PathBuf>,
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    shared.require(args.paths.iter().chain(&args.materials))?;
    let lookup = shared.lookup(&args.materials);

    let (fixed, found) = if args.fix {
        let mut project = Project::open(&args.paths[0])?;
        let outcome = fix(&mut project, &args.paths, &lookup);
        project.save()?;
        outcome
    } else {
        (0, check(&shared.vfs, &args.paths, &lookup))
    };

    if shared.json {
        let diagnostics: Vec<_> = found.diagnostics.iter().map(to_json).collect();
        say_json(&json!({ "counts": found.counts, "diagnostics": diagnostics, "fixed": fixed }))?;
    } else {
        report(&found.diagnostics);
        say(summary(&found, fixed, shared))?;
    }
    let denied = if args.deny_warnings { found.count(Severity::Warning) } else { 0 };
    Ok(Status::faulty_if(found.count(Severity::Error) + denied > 0))
}

fn is_fixable(found: &Diagnostic) -> bool {
    found.fix.as_ref().is_some_and(|fix| fix.safe)
}

fn to_json(found: &Diagnostic) -> Value {
    json!({
        "severity": found.severity.to_string(),
        "code": found.code,
        "message": found.message,
        "file": found.file.to_string_lossy(),
        "line": found.line,
        "offset": found.offset,
        "remedy": found.remedy,
        "fixable": is_fixable(found),
    })
}

fn summary(found: &Report, fixed: usize, shared: &Shared) -> String {
    let severities = [Severity::Error, Severity::Warning, Severity::Note];
    let mut text = format!(
        "Checked {}, {} and {}: {}.",
        count(found.counts.materials, "material"),
        count(found.counts.objects, "object"),
        count(found.counts.guns, "gun"),
        severities.map(|severity| count(found.count(severity), severity)).join(", "),
    );
    if fixed > 0 {
        text += &format!(" Fixed {}.", count(fixed, "problem"));
    }
    let can_change = |found: &&Diagnostic| is_fixable(found) && !shared.vfs.is_packed(&found.file);
    match found.diagnostics.iter().filter(can_change).count() {
        0 => text,
        fixable => format!("{text}\n`--fix` mends {fixable} of them."),
    }
}
