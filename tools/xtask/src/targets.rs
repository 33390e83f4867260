//! Building for other targets than this machine.

use crate::install;
use crate::shell::{cargo, cargo_at, command, output, run};
use anyhow::Result;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) const WASM: &str = "wasm32-unknown-unknown";

/// Apart from the host's, since it may be another compiler's.
const TARGET_FOLDER: &str = "target/targets";
const BINDGEN: &str = "tools/bindgen/Cargo.toml";
const CONDA_RUST: [&str; 3] =
    ["rust=1.96", "rust-src=1.96", "rust-std-wasm32-unknown-unknown=1.96"];

/// A cargo subcommand for `target`: the user's cargo if it has that target, and else conda-forge's.
pub(crate) fn cargo_for(target: &str, subcommand: &str) -> Result<Command> {
    let mut cargo =
        if has_target(target) { cargo([subcommand]) } else { conda_cargo(target, subcommand)? };
    cargo.args(["--target", target, "--target-dir", TARGET_FOLDER]);
    Ok(cargo)
}

/// Where [`cargo_for`] puts what it builds.
pub(crate) fn built(target: &str, profile: &str) -> PathBuf {
    [TARGET_FOLDER, target, profile].iter().collect()
}

fn has_target(target: &str) -> bool {
    let libraries = output(command("rustc", ["--print", "target-libdir", "--target", target]));
    libraries.is_some_and(|folder| Path::new(folder.trim()).exists())
}

fn conda_cargo(target: &str, subcommand: &str) -> Result<Command> {
    install::into_cache("cross-rust", |folder| {
        run(command("micromamba", ["create", "-qy", "-c", "conda-forge", "-p"])
            .arg(folder)
            .args(CONDA_RUST))
    })?;
    let programs = testkit::cache().join("cross-rust/bin");
    let path = env::var_os("PATH").unwrap_or_default();
    let mut cargo = cargo_at(programs.join("cargo"), [subcommand]);
    cargo.env("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&path)))?);
    cargo.env_remove("CARGO");
    // It has the standard library of the others only as source.
    if target != WASM {
        cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std");
    }
    Ok(cargo)
}

/// Writes the JavaScript, the types and the wasm of a package called `name` into `folder`.
pub(crate) fn bind_to_javascript(wasm: &Path, folder: &Path, name: &str) -> Result<()> {
    run(bindgen("run").arg("--").args([wasm, folder]).arg(name))
}

pub(crate) fn lint_bindgen() -> Result<()> {
    run(cargo(["fmt", "--check", "--manifest-path", BINDGEN]))?;
    run(bindgen("clippy").args(["--", "--deny=warnings"]))
}

fn bindgen(subcommand: &str) -> Command {
    cargo([subcommand, "--manifest-path", BINDGEN, "--target-dir", "target/bindgen"])
}
