//! JPEG, straight from the decoder that `image` would call.
//!
//! Through `image`, its inner loops would be compiled in that crate, which is not optimised. They
//! are generic, but marked as never inlined, so no other crate gets a copy for the same reader.

use std::io::Cursor;

use image::error::{DecodingError, UnsupportedError, UnsupportedErrorKind};
use image::{ColorType, ImageError, ImageFormat, ImageResult, Limits, RgbImage};
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};
use zune_jpeg::{JpegDecoder, errors::DecodeErrors};

pub(crate) fn size(bytes: &[u8]) -> ImageResult<[u32; 2]> {
    Ok(open(bytes)?.1)
}

pub(crate) fn decode(bytes: &[u8]) -> ImageResult<RgbImage> {
    let (mut decoder, [width, height]) = open(bytes)?;
    Limits::default().reserve_buffer(width, height, ColorType::Rgb8)?;
    let mut picture = RgbImage::new(width, height);
    decoder.decode_into(&mut picture).map(|()| picture).map_err(refusal)
}

type Decoder<'a> = JpegDecoder<Cursor<&'a [u8]>>;

/// A decoder that has read the header, and the size that this gives.
fn open(bytes: &[u8]) -> ImageResult<(Decoder<'_>, [u32; 2])> {
    let options = DecoderOptions::default().set_strict_mode(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(refusal)?;
    let header = decoder.info().unwrap_or_default();
    Ok((decoder, [header.width, header.height].map(u32::from)))
}

fn refusal(cause: DecodeErrors) -> ImageError {
    let format = ImageFormat::Jpeg.into();
    match cause {
        DecodeErrors::Unsupported(coding) => {
            let kind = UnsupportedErrorKind::GenericFeature(format!("{coding:?}"));
            ImageError::Unsupported(UnsupportedError::from_format_and_kind(format, kind))
        }
        _ => ImageError::Decoding(DecodingError::new(format, cause)),
    }
}
