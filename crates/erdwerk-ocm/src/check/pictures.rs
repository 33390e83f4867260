//! Textures that are no pictures, and sprites that do not fit their sheet.

use std::io::Cursor;
use std::path::Path;

use erdwerk_source::{Code, Diagnostic, Vfs};
use image::ImageReader;

use super::DocumentInSet;
use crate::Section;

pub(super) const BAD_SPRITE: Code = Code::error(
    "bad-sprite-rect",
    "`PXSGfxRt` is x, y, width, height, and the offset in x and y of the first sprite on the sheet that \
     `PXSGfx` names. It must have a size and lie on the sheet. The game divides the sheet's size by the \
     sprite's, and crashes when that is 0 or the sprite is the larger.",
);

pub(super) const NOT_A_PICTURE: Code = Code::error(
    "not-a-picture",
    "Each PNG, JPEG and BMP file in a material group is a texture, and this one does not start like a \
     picture. It is damaged, or is something else under a picture's name.",
);

/// The width and height that a picture's header gives.
pub(super) fn size(vfs: &Vfs, file: &Path) -> Result<(u32, u32), Diagnostic> {
    let bytes = vfs.read(file)?;
    let reader = ImageReader::new(Cursor::new(&*bytes)).with_guessed_format().map_err(Into::into);
    reader.and_then(ImageReader::into_dimensions).map_err(|error| {
        Diagnostic::new(&NOT_A_PICTURE, file, format!("this is not a readable picture: {error}"))
            .remedy("save it again as PNG")
    })
}

pub(super) fn check_sprite(
    vfs: &Vfs,
    DocumentInSet { document, set, .. }: DocumentInSet,
) -> Option<Diagnostic> {
    let material = document.material();
    if material.pxs_gfx.is_empty() {
        return None;
    }
    let [x, y, width, height, ..] = material.pxs_gfx_rt.map(i64::from);
    let sheet = set.texture(&material.pxs_gfx).and_then(|file| size(vfs, file).ok());
    let cause = match sheet {
        _ if width <= 0 || height <= 0 => {
            format!("the sprite is {width} by {height}, which is empty")
        }
        Some((across, down))
            if x < 0 || y < 0 || x + width > across.into() || y + height > down.into() =>
        {
            format!(
                "this sprite leaves its sheet `{}`, which is {across} by {down}",
                material.pxs_gfx
            )
        }
        _ => return None,
    };
    let (across, down) = sheet.unwrap_or((16, 16));
    let key =
        if document.entry(Section::Material, "PXSGfxRt").is_some() { "PXSGfxRt" } else { "PXSGfx" };
    let remedy = format!(
        "a sheet of one sprite has `PXSGfxRt=0,0,{across},{down},-{},-{}`",
        across / 2,
        down / 2
    );
    Some(document.at_value(&BAD_SPRITE, Section::Material, key, cause).remedy(remedy))
}
