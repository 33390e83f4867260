//! The `erdwerk` program: argument parsing and output. The work happens in the libraries.

mod cli;
mod commands;
mod output;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    output::finish(cli::Cli::parse().run())
}
