//! Decodes, scales and encodes pictures, as RGBA with eight bits a channel.
//!
//! The `image` crate does the work. Its decoders and filters are generic, so each crate that
//! called them would compile them again. Here they are compiled once, and optimised.
//!
//! ```
//! use erdwerk_picture::{decode, encode_png, fit, generate, shrink};
//!
//! let ramp = generate([64, 16], &|u, _| [(u * 256.0) as u8, 0, 0, 255]);
//! assert_eq!(decode(&encode_png(&ramp)?, None)?, ramp);
//!
//! let small = shrink(&ramp, fit([64, 16], 2));
//! assert_eq!(small.as_raw(), &[64, 0, 0, 255, 192, 0, 0, 255]);
//! # Ok::<(), erdwerk_picture::ImageError>(())
//! ```

mod jpeg;

use std::io::Cursor;

use image::codecs::png::{self, PngEncoder};
use image::{DynamicImage, ImageReader, ImageResult, imageops};
pub use image::{ImageError, ImageFormat, Rgba, RgbaImage, guess_format, imageops::FilterType};

/// The picture in the bytes of a file. Without a `format`, the first bytes tell it.
pub fn decode(bytes: &[u8], format: Option<ImageFormat>) -> ImageResult<RgbaImage> {
    let picture = match format.map_or_else(|| guess_format(bytes), Ok)? {
        ImageFormat::Jpeg => jpeg::decode(bytes)?.into(),
        format => ImageReader::with_format(Cursor::new(bytes), format).decode()?,
    };
    Ok(match picture {
        DynamicImage::ImageRgba8(picture) => picture,
        other => other.to(),
    })
}

/// The width and height that [`decode`] would give, from the header alone.
pub fn size(bytes: &[u8], format: Option<ImageFormat>) -> ImageResult<[u32; 2]> {
    match format.map_or_else(|| guess_format(bytes), Ok)? {
        ImageFormat::Jpeg => jpeg::size(bytes),
        format => {
            Ok(ImageReader::with_format(Cursor::new(bytes), format).into_dimensions()?.into())
        }
    }
}

/// The bytes of a PNG file that holds `picture` without loss. Fails if it has no pixels.
pub fn encode_png(picture: &RgbaImage) -> ImageResult<Vec<u8>> {
    let (mut bytes, level) = (Vec::new(), png::CompressionType::Level(3));
    let encoder = PngEncoder::new_with_quality(&mut bytes, level, png::FilterType::Adaptive);
    picture.write_with_encoder(encoder).map(|()| bytes)
}

/// `picture` at another size.
pub fn resize(picture: &RgbaImage, [width, height]: [u32; 2], filter: FilterType) -> RgbaImage {
    imageops::resize(picture, width, height, filter)
}

/// `picture` at a smaller size, with each pixel the mean of those it covers.
pub fn shrink(picture: &RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    imageops::thumbnail(picture, width, height)
}

/// `size`, scaled down so that no side is longer than `longest` or shorter than 1.
pub fn fit(size: [u32; 2], longest: u32) -> [u32; 2] {
    let own = u64::from(size[0].max(size[1]).max(longest));
    size.map(|side| (u64::from(side) * u64::from(longest) / own).max(1) as u32)
}

/// The part of `picture` that starts at `[x, y]`, as far as it lies inside.
pub fn crop(picture: &RgbaImage, [x, y]: [u32; 2], [width, height]: [u32; 2]) -> RgbaImage {
    imageops::crop_imm(picture, x, y, width, height).to_image()
}

/// A picture with the colour that `colour` gives for the middle of each pixel. Its arguments go
/// from 0 to 1, from the left and from the top.
pub fn generate([width, height]: [u32; 2], colour: &dyn Fn(f32, f32) -> [u8; 4]) -> RgbaImage {
    let share = |at: u32, side: u32| (at as f32 + 0.5) / side as f32;
    RgbaImage::from_fn(width, height, |x, y| Rgba(colour(share(x, width), share(y, height))))
}
