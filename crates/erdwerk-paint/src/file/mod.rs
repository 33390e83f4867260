//! Pictures to and from the bytes of files.

mod animation;
mod indexed;
mod indexed_output;
mod palette;

use std::path::Path;

use erdwerk_source::Diagnostic;
use image::RgbaImage;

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
    erdwerk_picture::encode_png(picture).map_err(PictureError::encoder)
}

/// The picture in the bytes of a PNG, JPEG or BMP file. `file` names it in the diagnostic.
pub fn decode_picture(file: &Path, bytes: &[u8]) -> Result<RgbaImage, Diagnostic> {
    picture_size(file, bytes)?;
    erdwerk_picture::decode(bytes, None).map_err(|cause| unreadable(file, cause))
}

/// The width and height that [`decode_picture`] would give, from the header alone.
pub fn picture_size(file: &Path, bytes: &[u8]) -> Result<[u32; 2], Diagnostic> {
    let [width, height] =
        erdwerk_picture::size(bytes, None).map_err(|cause| unreadable(file, cause))?;
    if width.max(height) > MAX_SIDE {
        return Err(unreadable(file, format!("{width} by {height} is past the limit")));
    }
    Ok([width, height])
}

fn unreadable(file: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    let cause = erdwerk_source::wording::without_dumps(cause);
    Diagnostic::new(&UNREADABLE_PICTURE, file, format!("the picture cannot be read: {cause}"))
        .remedy(format!("save it as PNG or JPEG, with at most {MAX_SIDE} pixels a side"))
}
