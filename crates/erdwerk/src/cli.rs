//! The command line's shape.

use crate::commands;
use crate::output::Outcome;
use crate::shared::Shared;
use clap::{Parser, Subcommand};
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
pub(crate) struct Cli {
    /// The folder, file or pack to open in the editor [default: the starter project]
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    New(commands::new::Args),
    Check(commands::check::Args),
    Explain(commands::explain::Args),
    Inspect(commands::inspect::Args),
    Set(commands::set::Args),
    Simulate(commands::simulate::Args),
    Balance(commands::balance::Args),
    Play(commands::play::Args),
    Render(commands::render::Args),
    Export(commands::export::Args),
    Completions(commands::completions::Args),
}

impl Cli {
    pub(crate) fn run(self) -> Outcome {
        let shared = &self.shared;
        shared.require(&shared.assets)?;
        match self.command {
            None => commands::editor::run(self.path, shared),
            Some(Command::New(args)) => commands::new::run(args, shared),
            Some(Command::Check(args)) => commands::check::run(args, shared),
            Some(Command::Explain(args)) => commands::explain::run(args, shared),
            Some(Command::Inspect(args)) => commands::inspect::run(args, shared),
            Some(Command::Set(args)) => commands::set::run(args, shared),
            Some(Command::Simulate(args)) => commands::simulate::run(args, shared),
            Some(Command::Balance(args)) => commands::balance::run(args, shared),
            Some(Command::Play(args)) => commands::play::run(args, shared),
            Some(Command::Render(args)) => commands::render::run(args, shared),
            Some(Command::Export(args)) => commands::export::run(args, shared),
            Some(Command::Completions(args)) => commands::completions::run(args),
        }
    }
}
