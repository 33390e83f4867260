//! Generates the starter's material textures and the showcase's map and sky.
//!
//! `cargo run -p textures` rewrites them in the starter project. Only arithmetic that IEEE 754
//! fixes exactly is used (no `sin`, no `powf`), so every machine makes the same pictures.

mod built;
mod canvas;
mod ground;
mod liquid;
mod noise;
mod showcase;
mod sprites;
mod stone;

use std::path::{Path, PathBuf};

use anyhow::Context;

use canvas::Picture;

/// Every generated file, by its path in the starter project.
fn pictures() -> impl Iterator<Item = (PathBuf, Picture)> {
    let content =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/erdwerk-starter/content");
    let textures = [ground::all, stone::all, liquid::all, built::all, sprites::all]
        .into_iter()
        .flat_map(|family| family())
        .map(|picture| ("Material.ocg", picture));
    let showcase = showcase::all().into_iter().map(|picture| ("scenes/Showcase.ocs", picture));
    textures
        .chain(showcase)
        .map(move |(folder, picture)| (content.join(folder).join(&picture.file_name), picture))
}

fn main() -> anyhow::Result<()> {
    for (path, picture) in pictures() {
        std::fs::write(&path, picture.encode()?).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_pictures_are_fresh_and_small() {
        let decode = |bytes: &[u8]| image::load_from_memory(bytes).unwrap();
        let mut total = 0;
        for (path, picture) in pictures() {
            let committed = std::fs::read(&path).unwrap();
            let is_fresh = decode(&committed) == decode(&picture.encode().unwrap());
            assert!(is_fresh, "{} is stale: run `cargo run -p textures`", path.display());
            total += committed.len();
        }
        assert!(total < 2_000_000, "the binary embeds all {total} bytes");
    }
}
