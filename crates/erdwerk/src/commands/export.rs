//! `erdwerk export`

use crate::output::{Failure, Outcome, Status, report, say, say_json};
use crate::shared::{Force, Shared};
use erdwerk_export::{ExportError, Exporter};
use erdwerk_source::wording::count;
use serde_json::json;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  erdwerk export objects/Tank.object.toml --out Tank.glb
  erdwerk export objects/Tank.object.toml --out media/Tank.scene
  erdwerk export my-mod/Material.ocg --out release/Material.ocg";

/// Write an object or a mesh for another engine, or a material group for Clonk
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// *.object.toml, *.mesh, *.mesh.xml, or a material group
    file: PathBuf,
    /// X.glb (glTF), X.scene (Ogre DotScene), X.json (all resolved), or X.ocg or X.c4g (a group)
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// A material group that the exported one builds on, the base first (repeatable)
    #[arg(long, value_name = "PATH")]
    materials: Vec<PathBuf>,
    /// Write a material group as a folder, not as one packed file
    #[arg(long)]
    folder: bool,
    #[command(flatten)]
    force: Force,
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    shared.require(&args.materials)?;
    let mut exporter = Exporter::default();
    exporter.lookup = shared.lookup(&args.materials);
    exporter.folder = args.folder;
    exporter.overwrite = args.force.overwrite();
    let exported =
        exporter.export(&shared.vfs, &args.file, &args.out).map_err(|error| match error {
            ExportError::UnknownFormat(misnamed) => Failure::usage(misnamed),
            other => other.into_problems().into(),
        })?;

    report(&exported.warnings);
    let out = args.out.to_string_lossy();
    if shared.json {
        let files: Vec<_> = exported.files.iter().map(|file| file.to_string_lossy()).collect();
        let mut result = json!({ "out": out, "files": files });
        if let Some(game) = exported.game {
            result["game"] = game.word().into();
        }
        say_json(&result)?;
    } else {
        say(match (exported.game, &exported.files[..]) {
            (Some(game), [system, _]) => {
                format!(
                    "Wrote {out} for {game}, and its scripts to {}. Put both into the scenario.",
                    system.display()
                )
            }
            (Some(game), _) => format!("Wrote {out} for {game}"),
            (None, [] | [_]) => format!("Wrote {out}"),
            (None, files) => {
                format!("Wrote {out}, and {} beside it", count(files.len() - 1, "file"))
            }
        })?;
    }
    Ok(Status::Fine)
}
