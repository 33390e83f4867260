//! Generates the starter army's art: a kit of low-poly parts that share one palette.
//!
//! Parts are in metres, with Y up and -Z forward. `cargo xtask codegen` writes them out.

mod ogre;
mod palette;
mod part;
mod parts;
mod rigs;
mod scripts;
mod solid;
mod textures;

use image::RgbaImage;

/// The meshes, skeletons and scripts, by file name.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let meshes =
        parts::all().into_iter().map(|part| (format!("{}.mesh", part.name), ogre::mesh(&part)));
    let skeletons = rigs::all().map(|rig| (format!("{}.skeleton", rig.name), ogre::skeleton(&rig)));
    let scripts = [("Kit.material", scripts::materials()), ("Kit.particle", scripts::particles())];
    meshes.chain(skeletons).chain(scripts.map(|(name, text)| (name.into(), text.into()))).collect()
}

/// The textures, by file name.
pub fn pictures() -> Vec<(&'static str, RgbaImage)> {
    textures::all()
}
