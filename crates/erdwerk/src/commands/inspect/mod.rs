//! `erdwerk inspect`

mod definition;
mod mesh;

use crate::codes::UNKNOWN_FILE;
use crate::output::{Failure, Outcome, Status, blames_path, report, say, say_json};
use crate::shared::Shared;
use erdwerk_object::DefinitionKind;
use erdwerk_source::{Diagnostic, printable};
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  erdwerk inspect Material.ocg/Water.ocm objects/Tank.object.toml
  erdwerk inspect Objects.ocd/Clonk.ocd/Graphics.mesh --animation Walk --time 0.5 --json";

/// Show what a material, a mesh or an object holds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// *.ocm, *.c4m, *.mesh, *.mesh.xml, *.gltf, *.glb, *.obj, *.object.toml or *.gun.toml
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Give a mesh's bounds in a pose of this animation
    #[arg(long, value_name = "NAME")]
    animation: Option<String>,
    /// The time of that pose [default: 0]
    #[arg(long, value_name = "SECONDS", requires = "animation", allow_negative_numbers = true, value_parser = finite)]
    time: Option<f32>,
}

/// A file, for programs and for people.
struct Description {
    json: Map<String, Value>,
    summary: String,
    problems: Vec<Diagnostic>,
}

fn finite(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|seconds: &f32| seconds.is_finite()).ok_or("give a number of seconds")
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    let (mut failures, mut has_errors) = (Vec::new(), false);
    for file in &args.files {
        let mut line = Map::from_iter([("file".into(), file.to_string_lossy().into())]);
        match describe(file, &args, shared) {
            Ok(description) => {
                report(&description.problems);
                has_errors |= description.problems.iter().any(Diagnostic::is_error);
                line.extend(description.json);
                if !shared.json {
                    say(format!(
                        "{}: {}",
                        printable(&file.to_string_lossy()),
                        description.summary
                    ))?;
                }
            }
            Err(problem) => {
                line.insert("error".into(), problem.to_string().into());
                failures.push(problem);
            }
        }
        if shared.json {
            say_json(&Value::Object(line))?;
        }
    }
    if failures.iter().any(blames_path) {
        return Err(Failure::Problems(failures));
    }
    report(&failures);
    Ok(Status::faulty_if(has_errors || !failures.is_empty()))
}

fn describe(file: &Path, args: &Args, shared: &Shared) -> Result<Description, Diagnostic> {
    shared.vfs.require(file)?;
    if erdwerk_ocm::is_material_file(file) {
        return definition::material(file, shared);
    }
    match DefinitionKind::identify(file) {
        Some((DefinitionKind::Object, _)) => definition::object(file, shared),
        Some((DefinitionKind::Gun, id)) => definition::gun(file, id, shared),
        _ if erdwerk_ogre::AssetKind::of_file(file) == Some(erdwerk_ogre::AssetKind::Mesh) => {
            let moment = args.animation.as_deref().map(|name| (name, args.time.unwrap_or(0.0)));
            mesh::describe(&shared.library(file), file, moment)
        }
        _ => Err(Diagnostic::new(&UNKNOWN_FILE, file, "this is no material, mesh, object or gun")
            .remedy("name a *.ocm, *.c4m, *.mesh, *.mesh.xml, *.object.toml or *.gun.toml")),
    }
}
