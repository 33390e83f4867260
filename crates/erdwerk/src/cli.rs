//! The command line's shape.

use crate::commands;
use crate::output::{Outcome, require_paths};
use clap::{Parser, Subcommand};
use erdwerk_source::Vfs;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  erdwerk                                   Open the editor on the starter project
  erdwerk new my-game                       Write the starter project into a folder
  erdwerk check my-game                     List what is wrong in it
  erdwerk simulate my-game/scenes/showcase.scene.toml --frames 300 --out run.gif
  erdwerk render my-game/objects/Tank.object.toml --out tank.png

A path may lead into a zip or a packed group: Objects.ocd/Clonk.ocd/Graphics.mesh";

/// A workbench for Clonk materials and for game objects built from Ogre meshes
#[derive(Parser)]
#[command(name = "erdwerk", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    /// The folder, file or pack to open in the editor [default: the starter project]
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: Shared,
}

/// What every command takes.
#[derive(clap::Args)]
pub struct Shared {
    /// Print the result as JSON
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// A further folder, zip, packed group or resources.cfg with meshes and textures (repeatable)
    #[arg(long, global = true, value_name = "PATH", display_order = 100)]
    pub assets: Vec<PathBuf>,
    #[arg(skip)]
    pub vfs: Vfs,
}

#[derive(Subcommand)]
enum Command {
    New(commands::new::Args),
    Check(commands::check::Args),
    Explain(commands::explain::Args),
    Inspect(commands::inspect::Args),
    Set(commands::set::Args),
    Simulate(commands::simulate::Args),
    Render(commands::render::Args),
    Export(commands::export::Args),
    Completions(commands::completions::Args),
}

impl Cli {
    pub fn run(self) -> Outcome {
        let shared = &self.shared;
        require_paths(&shared.vfs, &shared.assets)?;
        match self.command {
            None => commands::editor::run(self.path, shared),
            Some(Command::New(args)) => commands::new::run(args, shared),
            Some(Command::Check(args)) => commands::check::run(args, shared),
            Some(Command::Explain(args)) => commands::explain::run(args, shared),
            Some(Command::Inspect(args)) => commands::inspect::run(args, shared),
            Some(Command::Set(args)) => commands::set::run(args, shared),
            Some(Command::Simulate(args)) => commands::simulate::run(args, shared),
            Some(Command::Render(args)) => commands::render::run(args, shared),
            Some(Command::Export(args)) => commands::export::run(args, shared),
            Some(Command::Completions(args)) => commands::completions::run(args),
        }
    }
}
