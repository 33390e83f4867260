//! Installs the real engines, their content and the linters. None of it is ever committed.

use crate::shell::{command, is_root, output, run};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;

const DEBIAN_PACKAGES: &[&str] = &[
    // The real engines and their content.
    "openclonk",
    "openclonk-data",
    "libgl1-mesa-dri",
    "ogre-1.12-tools",
    "libegl1",
    "libgomp1",
    "libsdl2-2.0-0",
    // Drawing without a GPU, and a window without a screen.
    "mesa-vulkan-drivers",
    "libvulkan1",
    "libxkbcommon-x11-0",
    "libxcursor1",
    "libxi6",
    "libx11-xcb1",
    "xvfb",
    "xauth",
    "xdotool",
];

/// Packages that are needed only where their program is not on the path by other means.
const PROGRAM_PACKAGES: [(&str, &str); 2] = [("python3", "python3-venv"), ("npm", "npm")];

/// Only their meshes are wanted, so they are unpacked instead of installed.
const MESH_PACKAGES: [&str; 3] = ["rviz", "libsight", "assimp-testmodels"];

pub(crate) fn everything() -> Result<()> {
    packages(DEBIAN_PACKAGES).context("cannot install Debian's packages")?;
    into_cache("debian-meshes", debian_meshes)?;
    into_cache("ogre-samples", |folder| {
        let options = ["create", "-qy", "-c", "conda-forge", "--no-deps", "ogre=1.10.12.1", "-p"];
        run(command("micromamba", options).arg(folder))
    })?;
    into_cache("real-ogre", |folder| {
        // The script installs Ogre when it is first given a file.
        run(command(
            "python3",
            ["tools/reference/inspect-mesh", "crates/erdwerk-starter/content/art/Wheel.mesh"],
        ))?;
        Ok(fs::create_dir_all(folder)?)
    })?;
    into_cache("gltf-validator", |folder| {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("package.json"), "{}")?;
        run(command("npm", ["install", "--no-audit", "gltf-validator"]).current_dir(folder))
    })?;
    python_linters()
}

pub(crate) fn python_linters() -> Result<()> {
    into_cache("python-lint", |folder| {
        run(command("python3", ["-m", "venv"]).arg(folder))?;
        run(command(folder.join("bin/pip"), ["install", "--quiet", "ruff==0.17.8", "mypy==2.5.0"]))
    })
}

/// Fills a folder of the cache once. One that was left half filled is begun anew.
pub(crate) fn into_cache(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let folder = testkit::cache().join(name);
    let done = folder.with_extension("done");
    if done.exists() && folder.exists() {
        return Ok(());
    }
    fs::create_dir_all(testkit::cache())?;
    fs::remove_dir_all(&folder).ok();
    let result = fill(&folder).and_then(|()| Ok(fs::write(&done, "")?));
    if result.is_err() {
        fs::remove_dir_all(&folder).ok();
    }
    result.with_context(|| format!("cannot install {name}"))
}

/// Installs those of Debian's packages that are missing.
pub(crate) fn packages(wanted: &[&str]) -> Result<()> {
    ensure!(
        testkit::on_path("apt-get"),
        "this system has no apt-get; `cargo test` runs the tests that need nothing installed"
    );
    let is_missing = |package: &&str| {
        let status = output(command("dpkg-query", ["-W", "-f=${db:Status-Status}", package]));
        status.as_deref() != Some("installed")
    };
    let mut missing: Vec<_> = wanted.iter().copied().filter(is_missing).collect();
    let absent = PROGRAM_PACKAGES.into_iter().filter(|(program, _)| !testkit::on_path(program));
    missing.extend(absent.map(|(_, package)| package));
    if missing.is_empty() {
        return Ok(());
    }

    let script = format!(
        "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends {}",
        missing.join(" ")
    );
    if is_root() {
        return run(command("sh", ["-c", &script]));
    }
    eprintln!("The tests need some packages. This installs them:\n\n    sudo sh -c '{script}'\n");
    ensure!(io::stdin().is_terminal(), "there is no terminal to ask on");
    eprint!("Run it now? [y/N] ");
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    ensure!(answer.trim().to_lowercase().starts_with('y'), "you declined");
    run(command("sudo", ["sh", "-c", &script]))
}

fn debian_meshes(folder: &Path) -> Result<()> {
    let downloads = folder.join("downloads");
    fs::create_dir_all(&downloads)?;
    if is_root() {
        run(command("apt-get", ["update"]))?;
    }
    run(command("apt-get", ["download"]).args(MESH_PACKAGES).current_dir(&downloads))?;
    for package in fs::read_dir(&downloads)? {
        run(command("dpkg", ["-x"]).arg(package?.path()).arg(folder))?;
    }
    Ok(fs::remove_dir_all(downloads)?)
}
