//! Small pictures and plain colours of materials, for lists, inspectors and maps.

use std::sync::Arc;

use erdwerk_landscape::{Landscape, Rect};
use erdwerk_ocm::{Material, MaterialId, MaterialTable};
use image::{Pixel, RgbaImage};

use crate::look::Looks;
use crate::overlay::sheet_cells;
use crate::{Painter, Palette, Style, Textures};

/// The sky around a swatch, which is cut off: it only serves to bevel the edges.
const MARGIN: u32 = 8;
const MAX_SWATCH_SIDE: u32 = 2048;
const SKY_COLOUR: [u8; 3] = [140, 185, 235];

/// The mean colour of each TexMap index, for showing a map cell by cell. Unused indices are sky.
pub fn palette_colours(table: &MaterialTable, textures: &Textures) -> Palette {
    let mut looks = Looks::default();
    looks.follow(table, textures, Style::default().material_zoom);
    std::array::from_fn(|index| {
        let colour = looks.get(index as u8).map(|look| look.tile(0, false).colour);
        colour.map_or(SKY_COLOUR, |[red, green, blue, _]| [red, green, blue])
    })
}

/// A block of the material by daylight, with its relief. Each side is from 1 to 2048 pixels.
///
/// It is transparent if the table lacks the material.
pub fn swatch(
    table: &Arc<MaterialTable>,
    textures: &Textures,
    material: MaterialId,
    size: [u32; 2],
) -> RgbaImage {
    let [width, height] = size.map(|side| side.clamp(1, MAX_SWATCH_SIDE));
    let landscape = Landscape::new(Arc::clone(table), width + 2 * MARGIN, height + 2 * MARGIN);
    let (Ok(mut landscape), Some(_)) = (landscape, table.get(material)) else {
        return RgbaImage::new(width, height);
    };
    let block = Rect::new(MARGIN as i32, MARGIN as i32, width as i32, height as i32);
    landscape.fill(block, table.default_index(material));
    let mut painter = Painter::new(textures.clone(), Style::default());
    painter.update(&landscape);
    erdwerk_picture::crop(painter.terrain(), [MARGIN; 2], [width, height])
}

/// A material's `PXSGfx` sheet, with the cells of `PXSGfxRt` on a chequerboard.
///
/// What lies in no cell stays on transparency. `None` if the material has no sheet.
pub fn loose_preview(material: &Material, textures: &Textures) -> Option<RgbaImage> {
    let sheet = textures.get(&material.pxs_gfx)?;
    let mut preview = sheet.clone();
    for [left, top, width, height] in sheet_cells(material, sheet) {
        let grey = if (left / width + top / height) % 2 == 0 { 56 } else { 88 };
        for (x, y) in (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y))) {
            let mut colour = image::Rgba([grey, grey, grey, 255]);
            colour.blend(sheet.get_pixel(x, y));
            preview.put_pixel(x, y, colour);
        }
    }
    Some(preview)
}
