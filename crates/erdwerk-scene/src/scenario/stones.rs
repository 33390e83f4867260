//! Reads the shape textures of a material set.

use std::collections::BTreeSet;
use std::path::Path;

use erdwerk_landscape::zoom::{Stones, Zoom};
use erdwerk_ocm::{MaterialSet, PaletteEntry};
use erdwerk_paint::{decode_picture, picture_size};
use erdwerk_source::{Diagnostic, Severity, Vfs};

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
        match files(materials, entry).map(|(texture, shapes)| read(vfs, materials, texture, shapes))
        {
            Some(Ok(stones)) => zoom = zoom.stones(index, stones),
            Some(Err(problem)) if !warnings.contains(&problem) => warnings.push(problem),
            _ => {}
        }
    }
    zoom
}

/// The shape textures of `scenario` itself that cannot be used.
pub(super) fn check(vfs: &Vfs, materials: &MaterialSet, scenario: &Path) -> Vec<Diagnostic> {
    let pairs: BTreeSet<_> =
        materials.table().palette().filter_map(|(_, entry)| files(materials, entry)).collect();
    let own = pairs
        .into_iter()
        .filter(|(texture, shapes)| texture.starts_with(scenario) || shapes.starts_with(scenario));
    own.filter_map(|(texture, shapes)| read(vfs, materials, texture, shapes).err()).collect()
}

/// An entry's texture and shape texture, if it has one that counts in this game.
fn files<'a>(materials: &'a MaterialSet, entry: &PaletteEntry) -> Option<(&'a Path, &'a Path)> {
    let name = entry.textures.first().filter(|_| materials.game().rules().shape_textures)?;
    materials.texture(name).zip(materials.texture(&format!("{name}_Shape")))
}

fn read(
    vfs: &Vfs,
    materials: &MaterialSet,
    texture: &Path,
    file: &Path,
) -> Result<Stones, Diagnostic> {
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
        let is_engine = materials.game().rules().dialect.is_some();
        return Err(refuse(format!("it has {}x{} pixels", shapes.width(), shapes.height()))
            .severity(if is_engine { Severity::Error } else { Severity::Warning })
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
