//! `erdwerk completions`

use crate::cli::Cli;
use crate::output::{Outcome, Status, emit};
use clap::CommandFactory;

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  erdwerk completions bash > ~/.local/share/bash-completion/completions/erdwerk"
)]
pub(crate) struct Args {
    /// The shell that will load it
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: Args) -> Outcome {
    // Into memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "erdwerk", &mut script);
    emit(script)?;
    Ok(Status::Fine)
}
