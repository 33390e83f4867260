//! Maps side by side, each under its number.

use erdwerk_landscape::Layer;
use erdwerk_landscape::zoom::Map;
use image::{Rgba, RgbaImage, imageops};

use crate::Palette;

const GAP: u32 = 8;
/// The side of one dot of a digit.
const DOT: u32 = 2;
const LABEL_HEIGHT: u32 = 7 * DOT;
const PAPER: Rgba<u8> = Rgba([250, 250, 248, 255]);
const INK: Rgba<u8> = Rgba([70, 70, 75, 255]);
/// Five rows of three dots, from the top left.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

/// One layer of a map with a pixel for each cell. Cells are left out until no side is over `longest`.
///
/// The foreground shows faintly over the background, so that one can find one's way there.
pub fn map_picture(map: &Map, layer: Layer, colours: &Palette, longest: u32) -> RgbaImage {
    let step = map.width().max(map.height()).div_ceil(longest.max(1)).max(1);
    let of_front = if layer == Layer::Foreground { 100 } else { 15 };
    RgbaImage::from_fn(map.width().div_ceil(step), map.height().div_ceil(step), |x, y| {
        let cell = map.cell((x * step) as i32, (y * step) as i32);
        let [front, back] = cell.map(|index| colours[usize::from(index)].map(u16::from));
        let mixed = |channel: usize| {
            ((front[channel] * of_front + back[channel] * (100 - of_front)) / 100) as u8
        };
        Rgba([mixed(0), mixed(1), mixed(2), 255])
    })
}

/// Numbered pictures in rows, all at one scale, and as large as fits into `room`.
///
/// From twice their size on, pictures are enlarged by a whole factor, so that their cells stay square.
pub fn sheet(pictures: &[(u64, RgbaImage)], room: [u32; 2]) -> RgbaImage {
    let longest = |side: fn(&RgbaImage) -> u32| {
        pictures.iter().map(|(_, picture)| side(picture)).max().unwrap_or(0).max(1)
    };
    let (largest, count) =
        ([longest(RgbaImage::width), longest(RgbaImage::height)], pictures.len().max(1) as u32);
    let scale_with = |columns: u32| {
        let each = |axis: usize, many: u32, margin: u32| {
            (room[axis].saturating_sub(GAP) / many).saturating_sub(margin).max(1) as f32
                / largest[axis] as f32
        };
        let scale = each(0, columns, GAP).min(each(1, count.div_ceil(columns), GAP + LABEL_HEIGHT));
        if scale >= 2.0 { scale.floor() } else { scale }
    };
    // Of the layouts with the largest scale, the one with the fewest gaps and then the fewest rows.
    let rank =
        |&columns: &u32| (scale_with(columns).to_bits(), count.is_multiple_of(columns), columns);
    let columns = (1..=count).max_by_key(rank).unwrap_or(1);
    let scaled = |side: u32| ((side as f32 * scale_with(columns)) as u32).max(1);
    let step = [scaled(largest[0]) + GAP, scaled(largest[1]) + GAP + LABEL_HEIGHT];

    let mut sheet = RgbaImage::from_pixel(
        GAP + columns * step[0],
        GAP + count.div_ceil(columns) * step[1],
        PAPER,
    );
    for (at, (number, picture)) in (0..).zip(pictures) {
        let [x, y] = [GAP + at % columns * step[0], GAP + at / columns * step[1]];
        write_number(&mut sheet, *number, [x, y]);
        let size = [picture.width(), picture.height()].map(scaled);
        let tile = erdwerk_picture::resize(picture, size, imageops::Nearest);
        imageops::replace(&mut sheet, &tile, x.into(), (y + LABEL_HEIGHT).into());
    }
    sheet
}

fn write_number(sheet: &mut RgbaImage, number: u64, [left, top]: [u32; 2]) {
    for (place, digit) in (0..).zip(number.to_string().bytes()) {
        let dots = DIGITS[usize::from(digit - b'0')];
        for (x, y) in (0..3 * DOT).flat_map(|x| (0..5 * DOT).map(move |y| (x, y))) {
            let is_set = dots >> (14 - 3 * (y / DOT) - x / DOT) & 1 == 1;
            if let Some(pixel) =
                sheet.get_pixel_mut_checked(left + place * 4 * DOT + x, top + y).filter(|_| is_set)
            {
                *pixel = INK;
            }
        }
    }
}
