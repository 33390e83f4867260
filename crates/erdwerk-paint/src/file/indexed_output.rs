//! Writes pictures whose pixels are numbers instead of colours, such as maps.

use image::ExtendedColorType;
use image::codecs::bmp::BmpEncoder;

use super::PictureError;

/// Red, green and blue for each index.
pub type Palette = [[u8; 3]; 256];

/// An 8-bit BMP file in the one form that both Clonk games read: uncompressed, from the bottom up,
/// and with all 256 colours.
///
/// `indices` go row by row from the top. Panics if their number does not fit `size`.
pub fn encode_indexed_bmp(
    [width, height]: [u32; 2],
    indices: &[u8],
    palette: &Palette,
) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    BmpEncoder::new(&mut bytes)
        .encode_with_palette(indices, width, height, ExtendedColorType::L8, Some(palette))
        .map_err(PictureError::encoder)?;
    Ok(bytes)
}

/// `file`, which [`IndexedPicture`](super::IndexedPicture) reads as `size`, with other `indices`.
///
/// A BMP keeps all its other bytes. A PNG is written anew, with `palette`.
pub fn replace_indices(
    file: &[u8],
    [width, height]: [u32; 2],
    indices: &[u8],
    palette: &Palette,
) -> Result<Vec<u8>, PictureError> {
    let field = |at: usize| Some(i32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let Some((start, signed_height)) = field(10).zip(field(22)).filter(|_| file.starts_with(b"BM"))
    else {
        return indexed_png([width, height], indices, palette).map_err(PictureError::encoder);
    };
    let (mut bytes, columns) = (file.to_vec(), width as usize);
    let mut rows: Vec<_> = indices.chunks(columns).collect();
    if signed_height > 0 {
        rows.reverse();
    }
    let stored = bytes.get_mut(start as usize..).unwrap_or_default();
    for (line, row) in stored.chunks_mut(columns.next_multiple_of(4)).zip(rows) {
        line.iter_mut().zip(row).for_each(|(old, new)| *old = *new);
    }
    Ok(bytes)
}

fn indexed_png(
    [width, height]: [u32; 2],
    indices: &[u8],
    palette: &Palette,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(indices)?;
    writer.finish()?;
    Ok(bytes)
}
