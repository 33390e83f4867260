//! Maps are read by their indices, and damaged ones are refused with the place.

use std::path::Path;

use erdwerk_paint::{IndexedPicture, RgbaImage};
use erdwerk_source::Diagnostic;
use image::{GrayImage, ImageFormat};
use proptest::prelude::*;

use crate::studio::encoded;

const INDICES: [u8; 6] = [1, 2, 3, 0, 200, 255];

fn sample(format: ImageFormat) -> Vec<u8> {
    encoded(GrayImage::from_raw(3, 2, INDICES.into()).unwrap(), format)
}

fn decode(bytes: &[u8]) -> Result<IndexedPicture, Diagnostic> {
    IndexedPicture::decode(Path::new("Map.bmp"), bytes)
}

#[test]
fn bmp_and_png_give_the_same_rows_from_the_top() {
    for format in [ImageFormat::Bmp, ImageFormat::Png] {
        let picture = decode(&sample(format)).unwrap();
        assert_eq!((picture.size(), picture.indices()), ([3, 2], &INDICES[..]));
    }
}

#[test]
fn a_negative_height_stores_the_top_row_first() {
    let mut bytes = sample(ImageFormat::Bmp);
    bytes[22..26].copy_from_slice(&(-2_i32).to_le_bytes());
    assert_eq!(decode(&bytes).unwrap().indices(), [0, 200, 255, 1, 2, 3]);
}

#[test]
fn a_png_with_a_small_palette_packs_several_pixels_into_a_byte() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 2);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Four);
    encoder.set_palette(vec![9; 48]);
    encoder.write_header().unwrap().write_image_data(&[0x12, 0x30, 0xF0, 0x70]).unwrap();
    assert_eq!(decode(&bytes).unwrap().indices(), [1, 2, 3, 15, 0, 7]);
}

#[test]
fn refusals_name_the_cause_and_the_offset() {
    let bmp = sample(ImageFormat::Bmp);
    let patched = |offset: usize, value: u32| {
        [&bmp[..offset], &value.to_le_bytes(), &bmp[offset + 4..]].concat()
    };
    for (bytes, offset, cause) in [
        (encoded(RgbaImage::new(2, 2), ImageFormat::Bmp), 28, "32 bits a pixel"),
        (encoded(RgbaImage::new(2, 2), ImageFormat::Png), 25, "colours, not indices"),
        (patched(30, 1), 30, "compressed"),
        (patched(18, 0), 18, "no pixels"),
        (patched(18, 1 << 20), 18, "1048576"),
        (bmp[..1080].to_vec(), 1080, "3x2 pixels need 1085 bytes"),
        (bmp[..20].to_vec(), 20, "inside its header"),
        (b"GIF89a".to_vec(), 0, "neither a BMP nor a PNG"),
    ] {
        let refusal = decode(&bytes).unwrap_err();
        assert!(refusal.message.contains(cause), "{}", refusal.message);
        assert_eq!(refusal.offset, Some(offset), "{cause}");
    }
}

proptest! {
    #![proptest_config(testkit::proptest_config(500))]

    #[test]
    fn a_damaged_header_gives_a_whole_picture_or_a_refusal(is_png: bool, at in 0..54_usize, byte: u8) {
        let mut bytes = sample(if is_png { ImageFormat::Png } else { ImageFormat::Bmp });
        bytes[at] = byte;
        match decode(&bytes) {
            Ok(picture) => prop_assert_eq!(picture.indices().len() as u32, picture.size().iter().product::<u32>()),
            Err(refusal) => prop_assert!(refusal.offset.is_some()),
        }
    }
}
