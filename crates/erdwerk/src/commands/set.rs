//! `erdwerk set`

use crate::output::{Failure, Outcome, Status, report, say, say_json};
use crate::shared::Shared;
use erdwerk_object::{DefinitionKind, Document};
use erdwerk_project::Project;
use erdwerk_project::check::check;
use erdwerk_source::{Diagnostic, Edit};
use serde_json::json;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  erdwerk set Material.ocg/Sand.ocm Density=60 MaxSlide=2
  erdwerk set Material.ocg/Acid.ocm reaction.0.CorrosionRate=40
  erdwerk set objects/Tank.object.toml hit_points=500 node.hull.mesh=Hull.mesh";

/// Change values of one definition, touching only their lines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A material, an object, a gun or erdwerk.toml
    file: PathBuf,
    /// If one of them is refused, none is applied
    #[arg(required = true, value_name = "KEY=VALUE", value_parser = assignment)]
    assignments: Vec<(String, String)>,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().into(), value.trim().into()))
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    let mut project = Project::open(&args.file)?;
    project.apply(edit(&project, &args.file, &args.assignments)?)?;
    let changed = project.is_modified();
    let known = problems(&args.file, shared);
    project.save()?;
    // New problems do not stop the save: one of several steps may leave a file unfinished.
    let is_new = |problem: &&Diagnostic| known.iter().all(|old| old.message != problem.message);
    report(problems(&args.file, shared).iter().filter(is_new));

    let file = args.file.display();
    if shared.json {
        say_json(&json!({ "file": file.to_string(), "changed": changed }))?;
    } else if !changed {
        say(format!("{file} has these values already."))?;
    }
    Ok(Status::Fine)
}

fn problems(file: &Path, shared: &Shared) -> Vec<Diagnostic> {
    check(&shared.vfs, &[file.into()], &shared.lookup(&[])).diagnostics
}

fn edit(project: &Project, file: &Path, assignments: &[(String, String)]) -> Result<Edit, Failure> {
    if erdwerk_ocm::is_material_file(file) {
        let pairs: Vec<_> = assignments.iter().map(|(key, value)| (&**key, &**value)).collect();
        return Ok(erdwerk_ocm::Document::read(project.vfs(), file)?.set_all(&pairs)?);
    }
    if DefinitionKind::of(file).is_none() {
        let known = "*.ocm, *.c4m, *.object.toml, *.gun.toml and erdwerk.toml";
        let file = file.display();
        return Err(Failure::usage(format!("{file} is no definition; `set` changes {known}")));
    }
    let document = Document::parse(file, project.vfs().read_text(file)?);
    let mut draft = document.draft()?;
    for (key, value) in assignments {
        draft.assign(&format!("{key}={value}"))?;
    }
    Ok(draft.finish("Set"))
}
