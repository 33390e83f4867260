//! Promise: each crate uses only what ARCHITECTURE.md allows it, and a game that embeds the
//! libraries pulls in no GPU or UI crate.

#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;
use std::process::Command;

/// Everything that `package` needs at run time, directly or not, on this platform.
fn dependencies(package: &str) -> BTreeSet<String> {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--edges=normal", "--prefix=none", "--locked", "--package", package])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    tree.lines().skip(1).filter_map(|line| line.split(' ').next()).map(String::from).collect()
}

/// The rows of ARCHITECTURE.md's table: a crate, and those that its last column lets it use.
fn allowed() -> Vec<(String, BTreeSet<String>)> {
    let page = std::fs::read_to_string(testkit::root().join("ARCHITECTURE.md")).unwrap();
    let mut rows: Vec<(String, BTreeSet<String>)> = Vec::new();
    for line in page.lines().filter(|line| line.starts_with("| `erdwerk")) {
        let cells: Vec<_> = line.trim_matches('|').split('|').map(str::trim).collect();
        let uses = cells[cells.len() - 1];
        let is_used = |name: &str| {
            uses == "all above" || uses.split(", ").any(|used| name == format!("erdwerk-{used}"))
        };
        let direct = rows.iter().filter(|(name, _)| is_used(name));
        let reached =
            direct.flat_map(|(name, further)| further.iter().chain([name]).cloned()).collect();
        rows.push((cells[0].trim_matches('`').into(), reached));
    }
    rows
}

#[test]
fn each_crate_uses_only_what_the_architecture_allows() {
    let rows = allowed();
    for folder in std::fs::read_dir(testkit::root().join("crates")).unwrap() {
        let name = folder.unwrap().file_name().into_string().unwrap();
        let (_, allowed) = rows.iter().find(|row| row.0 == name).expect("a row for each crate");
        for used in dependencies(&name).iter().filter(|used| used.starts_with("erdwerk")) {
            assert!(allowed.contains(used), "{name} must not use {used}");
        }
    }
}

#[track_caller]
fn assert_free_of(package: &str, prefixes: &[&str]) {
    for used in dependencies(package) {
        assert!(
            !prefixes.iter().any(|prefix| used.starts_with(prefix)),
            "{package} pulls in {used}"
        );
    }
}

const UI: &[&str] = &["egui", "eframe", "winit", "rfd"];
const GPU: &[&str] = &["wgpu", "naga"];

#[test]
fn only_the_renderer_knows_the_gpu_and_only_the_editor_a_window() {
    for package in ["erdwerk-project", "erdwerk-export", "erdwerk-c", "erdwerk-web"] {
        assert_free_of(package, &[UI, GPU].concat());
    }
    assert_free_of("erdwerk-render", UI);
}

#[test]
fn game_logic_knows_no_mesh_texture_or_gpu() {
    assert_free_of("erdwerk-play", &[&["erdwerk-ogre", "image", "png"], UI, GPU].concat());
}

#[test]
fn the_landscape_knows_no_file_format() {
    assert_free_of(
        "erdwerk-landscape",
        &["erdwerk-source", "erdwerk-script", "image", "zip", "toml"],
    );
}
