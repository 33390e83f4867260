//! A texture at one texel a landscape pixel, ready to be repeated.

use glam::Vec3;
use image::RgbaImage;

/// A larger tile is cut to this side, which bounds its memory. The largest texture fits at the usual zoom.
const MAX_SIDE: u32 = 2048;

/// So many texels make so many landscape pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Scale {
    pub texels: u32,
    pub pixels: u32,
}

impl Scale {
    pub(crate) fn tile_size(self, picture: &RgbaImage) -> [u32; 2] {
        [picture.width(), picture.height()]
            .map(|side| (side * self.pixels / self.texels).clamp(1, MAX_SIDE))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Texel {
    pub colour: [u8; 4],
    /// In 127ths, with y downwards.
    normal: [i8; 3],
}

impl Texel {
    pub(crate) fn normal(&self) -> Vec3 {
        Vec3::from(self.normal.map(f32::from)) / 127.0
    }
}

pub(crate) struct Tile {
    size: [u32; 2],
    texels: Vec<Texel>,
    /// The mean colour.
    pub colour: [u8; 4],
}

impl Tile {
    pub(super) fn from_fn(size: [u32; 2], colour: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        let texels: Vec<_> =
            places.map(|(x, y)| Texel { colour: colour(x, y), normal: [0, 0, 127] }).collect();
        Self { size, colour: average(texels.iter().map(|texel| texel.colour)), texels }
    }

    pub(super) fn flat(colour: [u8; 4]) -> Self {
        Self::from_fn([1, 1], |_, _| colour)
    }

    /// Each pixel is the mean of the texels under it.
    pub(super) fn resampled(picture: &RgbaImage, scale: Scale) -> Self {
        let under = |pixel: u32, side: u32| {
            let texel =
                |pixel: u32| u64::from(pixel) * u64::from(scale.texels) / u64::from(scale.pixels);
            let start = texel(pixel).min(u64::from(side) - 1);
            start as usize..texel(pixel + 1).clamp(start + 1, side.into()) as usize
        };
        let (texels, (width, height)) = (picture.as_chunks::<4>().0, picture.dimensions());
        Self::from_fn(scale.tile_size(picture), |x, y| {
            let columns = under(x, width);
            let rows = under(y, height).map(|row| &texels[row * width as usize..][columns.clone()]);
            average(rows.flatten().copied())
        })
    }

    pub(super) fn map(self, change: impl Fn([u8; 4]) -> [u8; 4]) -> Self {
        Self::from_fn(self.size, |x, y| change(self.texel(x, y).colour))
    }

    /// Takes normals from a normal map, whose green points up.
    pub(super) fn with_normals(mut self, normals: &Self) -> Self {
        for (at, texel) in (0..).zip(&mut self.texels) {
            let colour = normals.texel(at % self.size[0], at / self.size[0]).colour;
            let [x, y, z, _] = colour.map(|c| (i16::from(c) - 128).max(-127) as i8);
            texel.normal = [x, -y, z];
        }
        self
    }

    pub(crate) fn texel(&self, x: u32, y: u32) -> &Texel {
        &self.texels[(y % self.size[1] * self.size[0] + x % self.size[0]) as usize]
    }
}

/// The mean colour, to which transparent pixels add no hue.
pub(crate) fn average(colours: impl Iterator<Item = [u8; 4]>) -> [u8; 4] {
    let (mut sums, mut opacity, mut count) = ([0; 3], 0, 0);
    for colour in colours {
        let alpha = u64::from(colour[3]);
        for (sum, channel) in sums.iter_mut().zip(colour) {
            *sum += u64::from(channel) * alpha;
        }
        (opacity, count) = (opacity + alpha, count + 1);
    }
    let divide = |sum: u64, by: u64| ((sum + by / 2) / by.max(1)) as u8;
    let [red, green, blue] = sums.map(|sum| divide(sum, opacity));
    [red, green, blue, divide(opacity, count)]
}
