//! DDS files. `image_dds` decodes the blocks; the header and bit masks are read here, since old
//! files use layouts that it does not know and flags that it does not forgive.

use image_dds::{ImageFormat, Surface};

use super::{Decoded, check_size};

pub(super) const MAGIC: &[u8] = b"DDS ";

const HEADER_LEN: usize = 128;
const DX10_HEADER_LEN: usize = 20;
const PALETTE_LEN: usize = 1024;

// Offsets of the header's 32-bit words.
const HEIGHT: usize = 12;
const WIDTH: usize = 16;
const MIP_COUNT: usize = 28;
const PIXEL_FLAGS: usize = 80;
const FOUR_CC: usize = 84;
const BIT_COUNT: usize = 88;
const MASKS: usize = 92;
const CAPS_2: usize = 112;
const DXGI_FORMAT: usize = 128;
const DX10_FLAGS: usize = 136;

const ALPHA_BESIDE_COLOUR: u32 = 0x1;
const HAS_ALPHA: u32 = ALPHA_BESIDE_COLOUR | 0x2;
const HAS_PALETTE: u32 = 0x20;
const HAS_FOUR_CC: u32 = 0x4;
const CUBE_MAP: u32 = 0x200;
const DX10_CUBE_MAP: u32 = 0x4;

#[derive(Clone, Copy)]
enum Layout<'a> {
    /// A byte a texel, which picks one of 256 colours.
    Paletted(&'a [[u8; 4]]),
    /// Blocks of 4 by 4 texels, of so many bytes.
    Blocks(ImageFormat, usize),
    /// Texels of so many bytes.
    Texels(ImageFormat, usize),
    /// Texels of so many bytes, with a mask each for red, green, blue and alpha.
    Masked([u32; 4], usize),
}

/// The bits of a texel and its masks, in each uncompressed layout that Ogre has.
const OGRES_MASKS: [[u32; 5]; 20] = [
    [8, 0xff, 0, 0, 0],
    [8, 0, 0, 0, 0xff],
    [8, 0xe0, 0x1c, 0x3, 0],
    [16, 0xff, 0, 0, 0xff00],
    [16, 0xffff, 0, 0, 0],
    [16, 0xf800, 0x7e0, 0x1f, 0],
    [16, 0x1f, 0x7e0, 0xf800, 0],
    [16, 0x7c00, 0x3e0, 0x1f, 0x8000],
    [16, 0xf00, 0xf0, 0xf, 0xf000],
    [24, 0xff_0000, 0xff00, 0xff, 0],
    [24, 0xff, 0xff00, 0xff_0000, 0],
    [32, 0xff_0000, 0xff00, 0xff, 0],
    [32, 0xff, 0xff00, 0xff_0000, 0],
    [32, 0xff_0000, 0xff00, 0xff, 0xff00_0000],
    [32, 0xff, 0xff00, 0xff_0000, 0xff00_0000],
    [32, 0xff00, 0xff_0000, 0xff00_0000, 0xff],
    [32, 0xff00_0000, 0xff_0000, 0xff00, 0xff],
    [32, 0x3ff0_0000, 0xf_fc00, 0x3ff, 0xc000_0000],
    [32, 0x3ff, 0xf_fc00, 0x3ff0_0000, 0xc000_0000],
    [32, 0xffff, 0xffff_0000, 0, 0],
];

fn header_word(bytes: &[u8], offset: usize) -> Result<u32, &'static str> {
    let word = bytes.get(offset..).and_then(<[u8]>::first_chunk);
    Ok(u32::from_le_bytes(*word.ok_or("the file ends inside its DDS header")?))
}

/// Why Ogre refuses a file that [`decode`] takes.
pub(super) fn flaw_for_ogre(bytes: &[u8]) -> Option<&'static str> {
    let word = |offset| header_word(bytes, offset).unwrap_or(0);
    let flags = word(PIXEL_FLAGS);
    let is_known = if flags & HAS_PALETTE != 0 {
        return Some("it is a DDS file with a palette");
    } else if flags & HAS_FOUR_CC == 0 {
        let alpha = if flags & ALPHA_BESIDE_COLOUR != 0 { word(MASKS + 12) } else { 0 };
        OGRES_MASKS.contains(&[
            word(BIT_COUNT),
            word(MASKS),
            word(MASKS + 4),
            word(MASKS + 8),
            alpha,
        ])
    } else if word(FOUR_CC).to_le_bytes() == *b"DX10" {
        !matches!(word(DXGI_FORMAT), 11 | 27 | 70..=79 | 82 | 90..=94 | 97 | 115)
    } else {
        word(FOUR_CC) != 36
    };
    (!is_known).then_some("its DDS pixel format is not one of Ogre's")
}

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    let word = |offset| header_word(bytes, offset);
    let four_cc = Some(word(FOUR_CC)?)
        .filter(|_| word(PIXEL_FLAGS).is_ok_and(|flags| flags & HAS_FOUR_CC != 0));
    let is_dx10 = four_cc == Some(u32::from_le_bytes(*b"DX10"));
    let layout = match four_cc {
        _ if is_dx10 => dxgi_layout(word(DXGI_FORMAT)?),
        Some(code) => four_cc_layout(code),
        None if word(PIXEL_FLAGS)? & HAS_PALETTE != 0 => {
            let palette = bytes.get(HEADER_LEN..HEADER_LEN + PALETTE_LEN);
            Some(Layout::Paletted(
                palette.ok_or("the file ends inside its DDS palette")?.as_chunks().0,
            ))
        }
        None => {
            let alpha = if word(PIXEL_FLAGS)? & HAS_ALPHA != 0 { word(MASKS + 12)? } else { 0 };
            let masks = [word(MASKS)?, word(MASKS + 4)?, word(MASKS + 8)?, alpha];
            Some(word(BIT_COUNT)? as usize / 8)
                .filter(|size| (1..=4).contains(size))
                .map(|size| Layout::Masked(masks, size))
        }
    };
    let layout = layout.ok_or("its DDS pixel format is not known")?;

    let (width, height) = (word(WIDTH)?, word(HEIGHT)?);
    let is_cube =
        word(CAPS_2)? & CUBE_MAP != 0 || (is_dx10 && word(DX10_FLAGS)? & DX10_CUBE_MAP != 0);
    let face_count = if is_cube { 6 } else { 1 };
    check_size(width, height, face_count as u64)?;

    // Each face is followed by its smaller levels. Of a volume or an array, the first slice is
    // taken.
    let level_len = |level: u32| layout.len((width >> level).max(1), (height >> level).max(1));
    let face_stride: usize = (0..word(MIP_COUNT)?.clamp(1, 16)).map(level_len).sum();
    let start = match layout {
        Layout::Paletted(_) => HEADER_LEN + PALETTE_LEN,
        _ => HEADER_LEN + if is_dx10 { DX10_HEADER_LEN } else { 0 },
    };
    let face = |index: usize| {
        let data =
            bytes.get(start + index * face_stride..).and_then(|rest| rest.get(..level_len(0)));
        layout.decode(
            data.ok_or_else(|| {
                format!("the file ends at byte {}, inside its texels", bytes.len())
            })?,
            width,
            height,
        )
    };
    Ok((width, height, (0..face_count).map(face).collect::<Result<_, _>>()?))
}

fn four_cc_layout(code: u32) -> Option<Layout<'static>> {
    // Each has its equal among the newer numbers. Formats without letters go by Direct3D 9's
    // numbers.
    dxgi_layout(match (&code.to_le_bytes(), code) {
        (b"DXT1", _) => 71,
        (b"DXT2" | b"DXT3", _) => 74,
        (b"DXT4" | b"DXT5", _) => 77,
        (b"ATI1" | b"BC4U", _) => 80,
        (b"BC4S", _) => 81,
        (b"ATI2" | b"BC5U", _) => 83,
        (b"BC5S", _) => 84,
        (_, 36) => 11,
        (_, 111) => 54,
        (_, 112) => 34,
        (_, 113) => 10,
        (_, 114) => 41,
        (_, 115) => 16,
        (_, 116) => 2,
        _ => return None,
    })
}

fn dxgi_layout(number: u32) -> Option<Layout<'static>> {
    use Layout::{Blocks, Masked, Texels};
    Some(match number {
        2 => Texels(ImageFormat::Rgba32Float, 16),
        6 => Texels(ImageFormat::Rgb32Float, 12),
        10 => Texels(ImageFormat::Rgba16Float, 8),
        11 => Texels(ImageFormat::Rgba16Unorm, 8),
        16 => Texels(ImageFormat::Rg32Float, 8),
        24 => Masked([0x3ff, 0xf_fc00, 0x3ff0_0000, 0xc000_0000], 4),
        27..=29 => Masked([0xff, 0xff00, 0xff_0000, 0xff00_0000], 4),
        34 => Texels(ImageFormat::Rg16Float, 4),
        35 => Masked([0xffff, 0xffff_0000, 0, 0], 4),
        41 => Texels(ImageFormat::R32Float, 4),
        49 => Masked([0xff, 0xff00, 0, 0], 2),
        54 => Texels(ImageFormat::R16Float, 2),
        56 => Masked([0xffff, 0, 0, 0], 2),
        61 => Masked([0xff, 0, 0, 0], 1),
        65 => Masked([0, 0, 0, 0xff], 1),
        70..=72 => Blocks(ImageFormat::BC1RgbaUnorm, 8),
        73..=75 => Blocks(ImageFormat::BC2RgbaUnorm, 16),
        76..=78 => Blocks(ImageFormat::BC3RgbaUnorm, 16),
        79 | 80 => Blocks(ImageFormat::BC4RUnorm, 8),
        81 => Blocks(ImageFormat::BC4RSnorm, 8),
        82 | 83 => Blocks(ImageFormat::BC5RgUnorm, 16),
        84 => Blocks(ImageFormat::BC5RgSnorm, 16),
        85 => Masked([0xf800, 0x7e0, 0x1f, 0], 2),
        86 => Masked([0x7c00, 0x3e0, 0x1f, 0x8000], 2),
        87 | 90 | 91 => Masked([0xff_0000, 0xff00, 0xff, 0xff00_0000], 4),
        88 | 92 | 93 => Masked([0xff_0000, 0xff00, 0xff, 0], 4),
        94 | 95 => Blocks(ImageFormat::BC6hRgbUfloat, 16),
        96 => Blocks(ImageFormat::BC6hRgbSfloat, 16),
        97..=99 => Blocks(ImageFormat::BC7RgbaUnorm, 16),
        115 => Masked([0xf00, 0xf0, 0xf, 0xf000], 2),
        _ => return None,
    })
}

impl Layout<'_> {
    fn len(self, width: u32, height: u32) -> usize {
        match self {
            Self::Paletted(_) => (width * height) as usize,
            Self::Blocks(_, size) => (width.div_ceil(4) * height.div_ceil(4)) as usize * size,
            Self::Texels(_, size) | Self::Masked(_, size) => (width * height) as usize * size,
        }
    }

    fn decode(self, data: &[u8], width: u32, height: u32) -> Result<Vec<u8>, String> {
        let image_format = match self {
            Self::Paletted(colours) => {
                // The fourth byte is often left at zero.
                let spare = if colours.iter().all(|colour| colour[3] == 0) { u8::MAX } else { 0 };
                let texels = data.iter().map(|&index| colours[usize::from(index)]);
                return Ok(texels
                    .flat_map(|[red, green, blue, alpha]| [red, green, blue, alpha | spare])
                    .collect());
            }
            Self::Masked(masks, size) => {
                return Ok(data
                    .chunks_exact(size)
                    .flat_map(|texel| unmask(texel, masks))
                    .collect());
            }
            Self::Blocks(format, _) | Self::Texels(format, _) => format,
        };
        let surface =
            Surface { width, height, depth: 1, layers: 1, mipmaps: 1, image_format, data };
        let mut texels = surface.decode_rgba8().map_err(|_| "its DDS data is damaged")?.data;
        if matches!(image_format, ImageFormat::BC5RgUnorm | ImageFormat::BC5RgSnorm) {
            texels.as_chunks_mut().0.iter_mut().for_each(complete_normal);
        }
        Ok(texels)
    }
}

fn unmask(texel: &[u8], masks: [u32; 4]) -> [u8; 4] {
    let bits = texel.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
    let channel = |mask: u32| {
        (u64::from(bits & mask) * 255 + u64::from(mask) / 2)
            .checked_div(mask.into())
            .map(|value| value as u8)
    };
    match masks.map(channel) {
        [grey, None, None, alpha] => {
            [grey, grey, grey, alpha].map(|value| value.unwrap_or(u8::MAX))
        }
        [red, green, blue, alpha] => {
            [red.unwrap_or(0), green.unwrap_or(0), blue.unwrap_or(0), alpha.unwrap_or(u8::MAX)]
        }
    }
}

/// BC5 is for normal maps, and leaves out the z that x and y imply.
fn complete_normal(texel: &mut [u8; 4]) {
    let [x, y] = [texel[0], texel[1]].map(|value| f32::from(value) / 127.5 - 1.0);
    texel[2] = ((1.0 - x * x - y * y).max(0.0).sqrt() * 127.5 + 128.0) as u8;
}
