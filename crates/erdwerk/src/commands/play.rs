//! `erdwerk play`

use crate::choices::ChoiceFlags;
use crate::output::{Outcome, Status, remark, report, say, say_json};
use crate::shared::{Force, Shared};
use erdwerk_project::simulation::MaterialSearch;
use erdwerk_project::simulation::openclonk::{Engine, GameScenario};
use erdwerk_scene::Scene;
use serde_json::json;
use std::ffi::OsString;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  erdwerk play scenes/showcase.scene.toml
  erdwerk play Cave.ocs --openclonk /usr/games/openclonk
  erdwerk play scenes/dam.scene.toml --out to-share       Write it, and start nothing
  erdwerk play Cave.ocs -- Me.ocp                         Join with your own player";

/// Play a scene or a scenario, with its materials, in the installed OpenClonk
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A scene file, or a scenario as a folder or pack
    scene: PathBuf,
    /// A material group or a folder of .ocm and .c files; each overlays those before it (repeatable)
    #[arg(long, value_name = "PATH")]
    materials: Vec<PathBuf>,
    /// The seed of the game's map [default: the scene's, else 1]
    #[arg(long, value_name = "S", conflicts_with = "out")]
    seed: Option<u64>,
    #[command(flatten)]
    choices: ChoiceFlags,
    /// The game's program or folder [default: what ERDWERK_OPENCLONK says, else `openclonk` on the PATH]
    #[arg(long, value_name = "PATH")]
    openclonk: Option<PathBuf>,
    /// Write the scenario into this folder, and do not start the game
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["openclonk", "arguments"])]
    out: Option<PathBuf>,
    /// Print the game's log, on standard error
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    force: Force,
    /// Further arguments for the game
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    shared.require([&args.scene].into_iter().chain(&args.materials))?;
    let (vfs, lookup) = (&shared.vfs, shared.lookup(&args.materials));
    let mut scene = Scene::read(vfs, &args.scene)?;
    scene.seed = args.seed.or(scene.seed);
    args.choices.apply(&mut scene.choices);
    let scenario =
        GameScenario::new(vfs, &scene, &MaterialSearch::for_path(vfs, &args.scene, &lookup))?;
    report(scenario.warnings());
    let (key, path, done) = match &args.out {
        Some(folder) => ("out", scenario.write(folder, args.force.overwrite())?, "Wrote"),
        None => {
            let engine = Engine::find(args.openclonk.as_deref())?;
            remark(format!("Starting {}", engine.program().display()));
            engine.play(&scenario, &args.arguments, |line| {
                if args.log {
                    remark(line);
                }
            })?;
            ("program", engine.program().to_owned(), "Played in")
        }
    };
    if shared.json {
        say_json(&json!({ "game": scenario.game().word(), key: path.to_string_lossy() }))?;
    } else {
        let game = scenario.game().title();
        say(format!("{done} {}, from content for {game}", path.display()))?;
    }
    Ok(Status::Fine)
}
