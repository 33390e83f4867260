//! Every texture format decodes to the same RGBA.

use crate::writer::Writer;
use erdwerk_ogre::Texture;
use image::{ImageFormat, RgbImage};
use std::path::Path;

const RED: [u8; 4] = [255, 0, 0, 255];

/// A 4 by 4 file with three levels. `masks` starts with the bits of a texel.
pub(crate) fn dds(four_cc: &[u8; 4], masks: [u32; 5], caps: u32, data: &[u8]) -> Vec<u8> {
    let flags = if *four_cc == [0; 4] { 0x41 } else { 0x4 };
    let start = Writer::default().u8s(b"DDS ").u32s(&[124, 0, 4, 4, 0, 0, 3]).u32s(&[0; 11]);
    start.u32s(&[32, flags]).u8s(four_cc).u32s(&masks).u32s(&[0, caps, 0, 0, 0]).u8s(data).bytes
}

/// A red square.
pub(crate) fn picture(format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let red = image::DynamicImage::from(RgbImage::from_pixel(4, 4, [255, 0, 0].into()));
    (if format == ImageFormat::Gif { red.into_rgba8().into() } else { red })
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

fn read(bytes: &[u8]) -> Result<Texture, erdwerk_source::Diagnostic> {
    Texture::read(bytes, Path::new("wrongly named.png"))
}

#[track_caller]
fn assert_filled(bytes: &[u8], expected: [u8; 4]) {
    let texture = read(bytes).unwrap();
    assert_eq!((texture.width(), texture.height(), texture.texels().len()), (4, 4, 64));
    let near = texture
        .texels()
        .iter()
        .zip(expected.repeat(16))
        .all(|(found, expected)| found.abs_diff(expected) <= 2);
    assert!(near, "{:?} is not {expected:?}", &texture.texels()[..4]);
    assert_eq!(texture.has_alpha(), expected[3] < 255);
}

#[test]
fn pictures_are_told_by_their_content() {
    for format in
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::Gif]
    {
        assert_filled(&picture(format), RED);
    }
}

#[test]
fn compressed_blocks() {
    let colour = [0x00, 0xf8, 0, 0, 0, 0, 0, 0];
    let level = |value| [value, 0, 0, 0, 0, 0, 0, 0];
    assert_filled(&dds(b"DXT1", [0; 5], 0, &colour), RED);
    assert_filled(&dds(b"DXT3", [0; 5], 0, &[[0x88; 8], colour].concat()), [255, 0, 0, 136]);
    assert_filled(&dds(b"DXT5", [0; 5], 0, &[level(40), colour].concat()), [255, 0, 0, 40]);
    assert_filled(&dds(b"ATI1", [0; 5], 0, &level(40)), [40, 40, 40, 255]);
    assert_filled(
        &dds(b"ATI2", [0; 5], 0, &[level(128), level(128)].concat()),
        [128, 128, 255, 255],
    );
    // BC7 in mode 6, with every bit of red and alpha set in the first end point.
    let block: u128 = 1 << 6 | 0x7f << 7 | 0x7f << 49 | 1 << 63;
    let header = Writer::default().u32s(&[98, 3, 0, 1, 0]).u8s(&block.to_le_bytes());
    assert_filled(&dds(b"DX10", [0; 5], 0, &header.bytes), RED);
}

#[test]
fn uncompressed_texels_follow_their_masks() {
    let masked = |masks, texel: &[u8]| dds(&[0; 4], masks, 0, &texel.repeat(16));
    assert_filled(
        &masked([32, 0xff_0000, 0xff00, 0xff, 0xff00_0000], &[10, 20, 30, 40]),
        [30, 20, 10, 40],
    );
    assert_filled(&masked([24, 0xff, 0xff00, 0xff_0000, 0], &[10, 20, 30]), [10, 20, 30, 255]);
    assert_filled(&masked([16, 0xf800, 0x7e0, 0x1f, 0], &[0x00, 0xf8]), RED);
    assert_filled(&masked([16, 0xff, 0, 0, 0xff00], &[90, 9]), [90, 90, 90, 9]);
    assert_filled(&masked([8, 0, 0, 0, 0xff], &[9]), [255, 255, 255, 9]);
}

#[test]
fn a_cube_maps_faces_lie_between_their_smaller_levels() {
    let data: Vec<u8> = (1..=6).flat_map(|face| [vec![face; 16], vec![0; 5]].concat()).collect();
    let cube = read(&dds(&[0; 4], [8, 0xff, 0, 0, 0], 0xfe00, &data)).unwrap();
    assert_eq!(cube.faces().map(|face| face[60]).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn cut_and_huge_textures_are_refused() {
    let mut huge = dds(b"DXT1", [0; 5], 0, &[0; 8]);
    huge[12..20].fill(0xff);
    let cut = dds(b"DXT1", [0; 5], 0, &[0; 7]);
    for (bytes, cause) in [
        (&huge[..], "past 16384"),
        (&cut, "ends at byte 135"),
        (&cut[..50], "header"),
        (b"text", "signature"),
    ] {
        let problem = read(bytes).unwrap_err();
        assert!(problem.message.contains(cause), "{problem}");
    }
}

#[test]
fn a_pngs_checksums_are_ignored() {
    let mut png = picture(ImageFormat::Png);
    // Those of the header, of the compressed stream and of its chunk.
    let end = png.len() - 12;
    [32, end - 5, end - 1].into_iter().for_each(|at| png[at] ^= 1);
    assert_filled(&png, RED);
}

#[test]
fn photoshop_files_give_their_merged_picture() {
    let psd = |channels: u8, bits: u8, packed: u8, data: &[u8]| {
        let header = [0, 1, 0, 0, 0, 0, 0, 0, 0, channels, 0, 0, 0, 4, 0, 0, 0, 4, 0, bits, 0, 3];
        [b"8BPS", &header[..], &[0; 13], &[packed], data].concat()
    };
    let planes =
        |levels: &[u8], len| levels.iter().flat_map(|&level| vec![level; len]).collect::<Vec<_>>();
    assert_filled(&psd(3, 8, 0, &planes(&[255, 0, 0], 16)), RED);
    assert_filled(&psd(3, 16, 0, &planes(&[255, 0, 0], 32)), RED);
    // Red at half its opacity, on white.
    let runs = [255, 127, 127, 128].map(|level| [253, level].repeat(4)).concat();
    let packed = psd(4, 8, 1, &[&[0; 32][..], &runs].concat());
    assert_filled(&packed, [255, 0, 0, 128]);
    assert!((0..packed.len()).all(|len| read(&packed[..len]).is_err()));
}

#[test]
fn netpbm_and_radiance_pictures_are_read() {
    assert_filled(&[&b"P6 4 4 255\n"[..], &[255, 0, 0].repeat(16)].concat(), RED);
    let header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 4\n";
    assert_filled(&[&header[..], &[128, 0, 0, 129].repeat(16)].concat(), RED);
}

#[test]
fn no_damage_shows_a_decoders_own_words() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif] {
        let whole = picture(format);
        for at in 0..whole.len().min(200) {
            let mut bytes = whole.clone();
            bytes[at] ^= 0x5a;
            let message =
                read(&bytes).err().map(|problem| problem.message.clone()).unwrap_or_default();
            assert!(!message.contains(['{', '(', '"', '[']), "{message}");
        }
    }
}
