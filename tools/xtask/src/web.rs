//! Builds the package for the browser into its example page, and lints and tests both.

use crate::install;
use crate::shell::{command, run};
use crate::targets::{WASM, bind_to_javascript, built, cargo_for, lint_bindgen};
use anyhow::Result;
use serde_json::json;
use std::fs;
use std::path::Path;
use std::process::Command;

const PROJECT: &str = "bindings/web";
const PAGE: &str = "bindings/web/page";
const STARTER_GROUP: &str = "crates/erdwerk-starter/content/Material.ocg";

pub(crate) fn build() -> Result<()> {
    run(cargo_for(WASM, "build")?.args(["--package", "erdwerk-web", "--profile", "web"]))?;
    let package = Path::new(PAGE).join("erdwerk");
    bind_to_javascript(&built(WASM, "web").join("erdwerk_web.wasm"), &package, "erdwerk")?;
    let manifest = json!({
        "name": "erdwerk",
        "version": env!("CARGO_PKG_VERSION"),
        "license": env!("CARGO_PKG_LICENSE"),
        "type": "module",
        "main": "erdwerk.js",
        "types": "erdwerk.d.ts",
    });
    fs::write(package.join("package.json"), format!("{manifest:#}\n"))?;
    copy_starter_group()?;
    eprintln!("The page is in {PAGE}. To try it: python3 -m http.server -b localhost -d {PAGE}");
    Ok(())
}

/// With a list of its files, since a page cannot list a folder.
fn copy_starter_group() -> Result<()> {
    let (copy, mut names) = (Path::new(PAGE).join("Material.ocg"), Vec::new());
    fs::remove_dir_all(&copy).ok();
    fs::create_dir_all(&copy)?;
    for entry in fs::read_dir(STARTER_GROUP)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        fs::copy(Path::new(STARTER_GROUP).join(&name), copy.join(&name))?;
        names.push(name);
    }
    names.sort();
    Ok(fs::write(Path::new(PAGE).join("starter.json"), json!(names).to_string())?)
}

pub(crate) fn lint() -> Result<()> {
    lint_bindgen()?;
    let options = ["--package", "erdwerk-web", "--no-deps", "--", "--deny=warnings"];
    run(cargo_for(WASM, "clippy")?.args(options))?;
    run(script("lint")?)
}

pub(crate) fn test() -> Result<()> {
    run(script("test")?)
}

/// The tests take the manual's picture on their way.
pub(crate) fn rewrite_picture() -> Result<()> {
    run(script("test")?.env("ERDWERK_BLESS", "1"))
}

/// A script of `package.json`, with all that it needs in place.
fn script(name: &str) -> Result<Command> {
    install::packages(&["chromium"])?;
    run(command("npm", ["install", "--no-audit", "--no-fund", "--no-save"]).current_dir(PROJECT))?;
    build()?;
    Ok(command("npm", ["run", "--prefix", PROJECT, name]))
}
