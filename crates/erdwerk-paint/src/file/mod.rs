//! Pictures to and from the bytes of files.

mod animation;
mod indexed;
mod indexed_output;
mod palette;

use std::io::Cursor;
use std::path::Path;

use erdwerk_source::Diagnostic;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageReader, ImageResult, Limits, RgbaImage};

use crate::codes::UNREADABLE_PICTURE;
pub use animation::Gif;
pub use indexed::IndexedPicture;
pub use indexed_output::{Palette, encode_indexed_bmp, replace_indices};

/// The longest side of a texture or sky.
const MAX_SIDE: u32 = 8192;

/// Why a picture could not be encoded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// A GIF cannot have this size.
    #[error("a GIF needs from 1 to 65535 pixels a side, not {}x{}", .0[0], .0[1])]
    GifSize([u32; 2]),
    /// The frames of an animation differ in size.
    #[error("a frame of {}x{} follows frames of {}x{}", found[0], found[1], first[0], first[1])]
    SizeChanged {
        /// Width and height of the first frame.
        first: [u32; 2],
        /// Width and height of the refused frame.
        found: [u32; 2],
    },
    /// An animation was finished without a frame.
    #[error("an animation needs at least one frame")]
    NoFrames,
    /// The encoder refused the picture.
    #[error("the picture cannot be encoded: {0}")]
    Encoder(String),
}

impl PictureError {
    fn encoder(cause: impl std::fmt::Display) -> Self {
        Self::Encoder(cause.to_string())
    }
}

/// The bytes of a PNG file that holds `picture` without loss. Fails if it has no pixels.
pub fn encode_png(picture: &RgbaImage) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(3), FilterType::Adaptive);
    picture.write_with_encoder(encoder).map_err(PictureError::encoder)?;
    Ok(bytes)
}

/// The picture in the bytes of a PNG, JPEG or BMP file. `file` names it in the diagnostic.
pub fn decode_picture(file: &Path, bytes: &[u8]) -> Result<RgbaImage, Diagnostic> {
    read(file, bytes, |reader| Ok(reader.decode()?.into_rgba8()))
}

/// The width and height that [`decode_picture`] would give, from the header alone.
pub fn picture_size(file: &Path, bytes: &[u8]) -> Result<[u32; 2], Diagnostic> {
    read(file, bytes, |reader| Ok(reader.into_dimensions()?.into()))
}

fn read<T>(
    file: &Path,
    bytes: &[u8],
    take: fn(ImageReader<Cursor<&[u8]>>) -> ImageResult<T>,
) -> Result<T, Diagnostic> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes));
    reader.limits(limits);
    reader.with_guessed_format().map_err(Into::into).and_then(take).map_err(|cause| {
        let cause = erdwerk_source::wording::without_dumps(cause);
        Diagnostic::new(&UNREADABLE_PICTURE, file, format!("the picture cannot be read: {cause}"))
            .remedy(format!("save it as PNG or JPEG, with at most {MAX_SIDE} pixels a side"))
    })
}
