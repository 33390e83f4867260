//! The example with rapier2d, which is a workspace of its own.

use crate::shell::{cargo, run};
use anyhow::Result;
use std::process::Command;

const MANIFEST: &str = "examples/rapier/Cargo.toml";

fn example(subcommand: &str) -> Command {
    cargo([subcommand, "--manifest-path", MANIFEST, "--target-dir", "target/examples"])
}

pub(crate) fn lint() -> Result<()> {
    run(cargo(["fmt", "--check", "--manifest-path", MANIFEST]))?;
    run(example("clippy").args(["--all-targets", "--", "--deny=warnings"]))
}

pub(crate) fn test() -> Result<()> {
    run(example("test"))
}

pub(crate) fn rewrite_picture() -> Result<()> {
    run(example("run").args(["--", "docs/pictures/crates.gif"]))
}
