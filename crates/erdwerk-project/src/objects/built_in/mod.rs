//! The art of shots and fires, which no project has to bring.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use erdwerk_ogre::Library;
use erdwerk_present::glam::Vec2;
use erdwerk_source::Vfs;

/// The material of a [`Streak`](erdwerk_present::Streak), and the particle systems that a
/// [`Spray`](erdwerk_present::Spray) names.
pub fn built_in_art() -> &'static Arc<Library> {
    static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
        let (vfs, folder) = (Vfs::new(), Path::new("erdwerk-built-in"));
        vfs.insert(folder.join("built_in.material"), include_str!("built_in.material"));
        vfs.insert(folder.join("built_in.particle"), include_str!("built_in.particle"));
        vfs.insert(folder.join("dot.tga"), dot());
        Library::new(vfs, [folder]).into()
    });
    &LIBRARY
}

fn dot() -> Vec<u8> {
    const SIDE: u8 = 32;
    // Uncompressed true colour, with 32 bits a pixel of which 8 are alpha.
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, SIDE, 0, SIDE, 0, 32, 8];
    let pixels = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| Vec2::new(x.into(), y.into())));
    let pixels = pixels.flat_map(|pixel| {
        let reach = (pixel / f32::from(SIDE - 1) * 2.0 - 1.0).length();
        [255, 255, 255, ((1.0 - reach).clamp(0.0, 0.6) / 0.6 * 255.0) as u8]
    });
    header.into_iter().chain(pixels).collect()
}
