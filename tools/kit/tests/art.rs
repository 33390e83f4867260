//! Promise: the starter's art is what this generator makes, and the real Ogre loads it.

#![allow(clippy::unwrap_used)]

use std::io::Cursor;
use std::process::Command;

const FOLDER: &str = "crates/erdwerk-starter/content/art";

#[test]
fn generated_art_is_fresh() {
    for (name, bytes) in kit::files() {
        testkit::assert_generated(&format!("{FOLDER}/{name}"), bytes);
    }
    for (name, picture) in kit::pictures() {
        // Another version of the encoder may pack the same pixels differently.
        let path = format!("{FOLDER}/{name}");
        if !image::open(testkit::root().join(&path)).is_ok_and(|old| old.to_rgba8() == picture) {
            let mut png = Cursor::new(Vec::new());
            picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
            testkit::assert_generated(&path, png.into_inner());
        }
    }
}

#[test]
#[ignore = "needs Ogre"]
fn the_real_ogre_loads_every_mesh_with_its_skeleton() {
    let inspect = testkit::inspect_mesh();
    let meshes: Vec<_> = kit::files()
        .into_iter()
        .map(|file| file.0)
        .filter(|name| name.ends_with(".mesh"))
        .collect();
    let output = Command::new(inspect)
        .args(&meshes)
        .current_dir(testkit::root().join(FOLDER))
        .output()
        .unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{lines}");
    assert_eq!(lines.lines().count(), meshes.len());
    for mesh in lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        assert!(mesh["submeshes"][0]["triangles"].as_u64() > Some(0), "{mesh}");
        assert!(mesh["skeleton_not_loaded"].is_null(), "{mesh}");
    }
    assert!(lines.contains("\"Walk\""));
}
