//! Reads the shape textures of a material set.

use std::path::Path;

use erdwerk_landscape::zoom::{Stones, Zoom};
use erdwerk_ocm::MaterialSet;
use erdwerk_paint::{decode_picture, picture_size};
use erdwerk_source::{Diagnostic, Vfs};

use super::codes::BAD_SHAPE_TEXTURE;

/// Shape textures assume this many texels a pixel, whatever `MaterialZoom` says.
const TEXELS_PER_PIXEL: u32 = 4;
/// OpenClonk's textures have 512.
const MAX_TEXTURE_SIDE: u32 = Stones::MAX_SIDE * TEXELS_PER_PIXEL;

/// Gives `zoom` the stones of each TexMap entry whose texture has a shape texture.
pub(super) fn add(
    mut zoom: Zoom,
    vfs: &Vfs,
    materials: &MaterialSet,
    warnings: &mut Vec<Diagnostic>,
) -> Zoom {
    for (index, entry) in materials.table().palette() {
        let files = entry.textures.first().and_then(|name| {
            materials.texture(name).zip(materials.texture(&format!("{name}_Shape")))
        });
        match files.map(|(texture, shapes)| read(vfs, texture, shapes)) {
            Some(Ok(stones)) => zoom = zoom.stones(index, stones),
            Some(Err(problem)) if !warnings.contains(&problem) => warnings.push(problem),
            _ => {}
        }
    }
    zoom
}

fn read(vfs: &Vfs, texture: &Path, file: &Path) -> Result<Stones, Diagnostic> {
    let texture = picture_size(texture, &vfs.read(texture)?)?;
    let [width, height] = texture.map(|side| (side / TEXELS_PER_PIXEL).max(1));
    let refuse = |cause: String| {
        Diagnostic::new(&BAD_SHAPE_TEXTURE, file, format!("the shape texture is not used: {cause}"))
    };
    if texture.iter().any(|&side| side > MAX_TEXTURE_SIDE) {
        return Err(refuse(format!("its texture has more than {MAX_TEXTURE_SIDE} pixels a side"))
            .remedy("make both smaller"));
    }
    let shapes = decode_picture(file, &vfs.read(file)?)?;
    let scale = shapes.width() / width;
    if shapes.dimensions() != (width * scale, height * scale) {
        return Err(refuse(format!("it has {}x{} pixels", shapes.width(), shapes.height()))
            .remedy(format!("make it {width}x{height}, or a whole multiple of that")));
    }
    let stones = Stones::from_fn(width, height, |x, y| {
        let [red, green, blue, alpha] = shapes.get_pixel(x * scale, y * scale).0;
        (alpha > 0).then_some([red, green, blue])
    });
    stones.map_err(|cause| {
        refuse(cause.to_string()).remedy("paint each stone in one flat colour, without smoothing")
    })
}
