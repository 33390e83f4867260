//! Proves that the program works far from its checkout, installed from git and from its crates.

use crate::shell::{cargo, command, run};
use anyhow::{Result, ensure};
use std::fmt::Write;
use std::fs;
use std::path::Path;

pub(crate) fn try_both_installs() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (sources, scratch) = (scratch.path().join("sources"), scratch.path());
    let checkout = sources.join("checkout");
    run(command("git", ["clone", "--quiet", "."]).arg(&checkout))?;

    // Both installs and later runs share the dependencies. Our own crates must not be reused.
    let target = testkit::root().join("target/installs");
    run(cargo(["clean", "--release", "--workspace", "--target-dir"]).arg(&target))?;
    let install = |name: &str| {
        let mut install = cargo(["install", "--root"]);
        install.arg(scratch.join(name)).arg("--target-dir").arg(&target);
        install
    };
    let url = format!("file://{}", checkout.display());
    run(install("from-git").args(["--locked", "--git", &url, "erdwerk"]))?;

    // A fresh target folder, or cargo could verify against crates of the same version from before.
    run(cargo(["package", "--workspace", "--target-dir", "target"]).current_dir(&checkout))?;
    let program = unpack(&checkout.join("target/package"), &sources)?;
    run(install("from-crates").arg("--path").arg(sources.join(program)))?;

    fs::remove_dir_all(&sources)?;
    ["from-git", "from-crates"].into_iter().try_for_each(|name| try_out(&scratch.join(name)))
}

/// Unpacks the crates into `folder`, to stand in for the registry. Gives the program's subfolder.
fn unpack(packages: &Path, folder: &Path) -> Result<String> {
    let suffix = concat!("-", env!("CARGO_PKG_VERSION"));
    let mut patches = String::from("[patch.crates-io]\n");
    for entry in fs::read_dir(packages)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let name = file.strip_suffix(".crate").and_then(|stem| stem.strip_suffix(suffix));
        let Some(name) = name.filter(|name| name.starts_with("erdwerk")) else { continue };
        run(command("tar", ["xf"]).arg(packages.join(&file)).current_dir(folder))?;
        if !matches!(name, "erdwerk" | "erdwerk-testkit") {
            writeln!(patches, "{name} = {{ path = \"{name}{suffix}\" }}")?;
        }
    }
    fs::create_dir_all(folder.join(".cargo"))?;
    fs::write(folder.join(".cargo/config.toml"), patches)?;
    Ok(format!("erdwerk{suffix}"))
}

fn try_out(root: &Path) -> Result<()> {
    let program = root.join("bin/erdwerk");
    for line in [
        "new game",
        "check game --deny-warnings",
        "simulate game/scenes/showcase.scene.toml --frames 50 --out showcase.png",
        "render game/objects/Tank.object.toml --out tank.png",
    ] {
        run(command(&program, line.split(' ')).current_dir(root))?;
    }
    let wait_for_window =
        r#""$0" game & timeout 60 xdotool search --sync --name Erdwerk && sleep 3 && kill $!"#;
    let mut editor = command("xvfb-run", ["--auto-servernum", "sh", "-c", wait_for_window]);
    run(editor.arg(&program).current_dir(root).env("XDG_DATA_HOME", root))?;
    ensure!(
        root.join("tank.png").exists() && root.join("showcase.png").exists(),
        "a picture is missing"
    );
    Ok(())
}
