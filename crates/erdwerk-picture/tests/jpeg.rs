//! A JPEG gives the pixels that the `image` crate gives, and a bad one an error.

#![allow(clippy::unwrap_used)]

use std::io::Cursor;

use erdwerk_picture::{ImageError, ImageFormat, decode, generate, size};
use image::DynamicImage;

fn colour_and_grey() -> [Vec<u8>; 2] {
    let ramp = generate([37, 21], &|u, v| [(u * 255.0) as u8, (v * 255.0) as u8, 40, 255]);
    let ramp = DynamicImage::from(ramp);
    [DynamicImage::from(ramp.to_rgb8()), ramp.to_luma8().into()].map(|picture| {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, ImageFormat::Jpeg).unwrap();
        bytes.into_inner()
    })
}

#[test]
fn colour_and_grey_decode_as_in_the_image_crate() {
    for bytes in colour_and_grey() {
        assert_eq!(size(&bytes, None).unwrap(), [37, 21]);
        let expected = image::load_from_memory(&bytes).unwrap().into_rgba8();
        assert_eq!(decode(&bytes, None).unwrap(), expected);
    }
}

#[test]
fn a_header_that_is_cut_short_or_asks_for_gigabytes_is_refused() {
    let [mut bytes, _] = colour_and_grey();
    assert!(matches!(decode(&bytes[..30], None), Err(ImageError::Decoding(_))));

    let frame = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    bytes[frame + 5..frame + 9].fill(0xf0);
    assert_eq!(size(&bytes, None).unwrap(), [0xf0f0; 2]);
    assert!(matches!(decode(&bytes, None), Err(ImageError::Limits(_))));
}
