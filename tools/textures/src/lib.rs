//! Generates the starter's material textures and the showcase's map and sky.
//!
//! `cargo xtask codegen` rewrites them in the starter project. Only arithmetic that IEEE 754
//! fixes exactly is used (no `sin`, no `powf`), so every machine makes the same pictures.

mod built;
mod canvas;
mod ground;
mod liquid;
mod noise;
mod showcase;
mod sprites;
mod stone;

use canvas::Picture;
use image::ImageResult;

/// Every generated file: its path in the starter project, and its bytes.
pub fn files() -> ImageResult<Vec<(String, Vec<u8>)>> {
    let file = |folder: &str, picture: Picture| {
        Ok((format!("{folder}/{}", picture.file_name), picture.encode()?))
    };
    let textures = [ground::all, stone::all, liquid::all, built::all, sprites::all]
        .into_iter()
        .flat_map(|family| family())
        .map(|picture| file("Material.ocg", picture));
    let showcase = showcase::all().into_iter().map(|picture| file("scenes/Showcase.ocs", picture));
    textures.chain(showcase).collect()
}
