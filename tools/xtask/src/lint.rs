//! Format and lint, for Rust, its documentation, Python and JavaScript.

use crate::shell::{cargo, command, run};
use crate::{install, rapier, web};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub(crate) fn everything() -> Result<()> {
    run(cargo(["fmt", "--all", "--check"]))?;
    python()?;
    crate::c_api::lint()?;
    let everywhere = ["--workspace", "--all-features"];
    run(cargo(["clippy", "--all-targets"]).args(everywhere).args(["--", "--deny=warnings"]))?;
    run(cargo(["doc", "--no-deps"]).args(everywhere).env("RUSTDOCFLAGS", "--deny=warnings"))?;
    rapier::lint()?;
    web::lint()
}

fn python() -> Result<()> {
    install::python_linters()?;
    let tools = testkit::cache().join("python-lint/bin");
    let mut scripts = Vec::new();
    find_python(Path::new("tools"), &mut scripts)?;
    find_python(Path::new("crates"), &mut scripts)?;
    run(command(tools.join("ruff"), ["check", "--no-cache"]).args(&scripts))?;
    let options = ["--disallow-untyped-defs", "--ignore-missing-imports", "--scripts-are-modules"];
    run(command(tools.join("mypy"), options).args(["--cache-dir", "target/mypy"]).args(&scripts))
}

fn find_python(path: &Path, scripts: &mut Vec<PathBuf>) -> Result<()> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| find_python(&entry?.path(), scripts));
    }
    let is_python = match path.extension() {
        Some(extension) => extension == "py",
        None => fs::read(path)?.starts_with(b"#!/usr/bin/env python"),
    };
    scripts.extend(is_python.then(|| path.to_owned()));
    Ok(())
}
