//! `erdwerk set`

use crate::output::{Failure, Outcome, Status, remark, report, say, say_json};
use crate::shared::Shared;
use erdwerk_object::DefinitionKind;
use erdwerk_project::check::check;
use erdwerk_project::{Project, set_values};
use erdwerk_source::paths::absolute;
use erdwerk_source::{Diagnostic, Severity};
use serde_json::json;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  erdwerk set Material.ocg/Sand.ocm Density=60 MaxSlide=2
  erdwerk set Material.ocg/Acid.ocm reaction.0.CorrosionRate=40
  erdwerk set objects/Tank.object.toml hit_points=500 node.hull.mesh=Hull.mesh";

/// How often the change is made anew when other programs save the file first.
const MOST_ATTEMPTS: usize = 100;

/// Change values of one definition, touching only their lines
///
/// Other files follow a material's new Name, and TexMap lines its new TextureOverlay.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A material, an object, a gun or erdwerk.toml
    file: PathBuf,
    /// If one of them is refused, none is applied
    #[arg(required = true, value_name = "KEY=VALUE", value_parser = assignment)]
    assignments: Vec<(String, String)>,
    /// Rename a material even if some of its uses cannot be changed
    #[arg(long)]
    force: bool,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().into(), value.trim().into()))
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    shared.require([&args.file])?;
    let file = args.file.display();
    if !erdwerk_ocm::is_material_file(&args.file) && DefinitionKind::of(&args.file).is_none() {
        let known = "*.ocm, *.c4m, *.object.toml, *.gun.toml and erdwerk.toml";
        return Err(Failure::usage(format!("{file} is no definition; `set` changes {known}")));
    }
    let known = problems(&args.file, shared);
    let mut attempts = std::iter::repeat_with(|| attempt(&args)).take(MOST_ATTEMPTS);
    let changed = attempts.find_map(Result::transpose).unwrap_or_else(|| {
        Err(Failure::usage(format!("other programs keep changing {file}; try again")))
    })?;
    // New problems do not stop the save: one of several steps may leave a file unfinished.
    let is_new = |problem: &&Diagnostic| known.iter().all(|old| old.message != problem.message);
    report(problems(&args.file, shared).iter().filter(is_new));

    let others = changed.iter().filter(|other| absolute(other) != absolute(&args.file));
    let others: Vec<_> = others.map(|other| other.to_string_lossy()).collect();
    if shared.json {
        let changed = !changed.is_empty();
        say_json(&json!({ "file": file.to_string(), "changed": changed, "also_changed": others }))?;
    } else if changed.is_empty() {
        say(format!("{file} has these values already."))?;
    } else {
        others.iter().try_for_each(|other| say(format!("Also changed {other}")))?;
    }
    Ok(Status::Fine)
}

/// Gives the files that it saved, or `None` if another program came first and none was saved.
fn attempt(args: &Args) -> Result<Option<Vec<PathBuf>>, Failure> {
    let mut project = Project::open(&args.file)?;
    let pairs: Vec<_> = args.assignments.iter().map(|(key, value)| (&**key, &**value)).collect();
    let applied = set_values(project.vfs(), &args.file, &pairs).and_then(|change| {
        project.apply(change.edit)?;
        Ok(change.unreachable)
    });
    let unreachable = match applied {
        Err(problem) if problem.code == "stale-edit" => return Ok(None),
        other => other?,
    };
    if !unreachable.is_empty() && !args.force {
        report(&unreachable);
        remark("Nothing was changed. With --force, all other uses are renamed.");
        return Err(Failure::Problems(Vec::new()));
    }
    let changed = project.modified_files();
    match project.save() {
        Err(_) if !project.clashes().is_empty() && project.modified_files() == changed => Ok(None),
        saved => {
            saved?;
            report(
                &unreachable
                    .into_iter()
                    .map(|left| left.severity(Severity::Warning))
                    .collect::<Vec<_>>(),
            );
            Ok(Some(changed))
        }
    }
}

fn problems(file: &Path, shared: &Shared) -> Vec<Diagnostic> {
    check(&shared.vfs, &[file.into()], &shared.lookup(&[])).diagnostics
}
