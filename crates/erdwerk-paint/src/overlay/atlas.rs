//! One picture with all that sprites show: a few shapes of our own, and the cells of `PXSGfx`.

use std::sync::Arc;

use erdwerk_ocm::{Material, MaterialId, MaterialTable};
use erdwerk_random::Rng;
use glam::{Vec2, vec2};
use image::{GenericImageView, RgbaImage};

use super::{Sprite, fire, smoke};
use crate::Textures;
use crate::look::average;

/// The largest side of a piece.
const PIECE: u32 = 32;
/// A piece and the rim that repeats its edge, so that filtering does not reach its neighbours.
const SLOT: u32 = PIECE + 2;
/// The sheets share this many cells, which keeps the atlas within the 8192 pixels a side of any GPU.
const MAX_CELLS: usize = 1 << 14;
/// `PXSGfxSize` counts up to this.
const MAX_WIDTH: i32 = 128;

/// The left, top, right and bottom of a piece, from 0 to 1.
type Uv = [f32; 4];

#[derive(Default)]
pub(crate) struct Atlas {
    pub picture: Arc<RgbaImage>,
    /// Solid white, a halo, a flame and a puff.
    own: [Uv; 4],
    /// By material number.
    sheets: Vec<Option<Sheet>>,
}

/// The sprites of one material's loose pixels.
pub(super) struct Sheet {
    cells: Vec<Uv>,
    /// Of a sprite of average size, in landscape pixels.
    size: Vec2,
    offset: Vec2,
}

impl Atlas {
    pub(crate) fn new(table: &MaterialTable, textures: &Textures) -> Self {
        let own = [|_| [255; 4], fire::halo, fire::tongue, smoke::puff].map(draw_piece);
        let sheets = table.iter().filter(|(_, material)| !material.pxs_gfx.is_empty()).count();
        let share = MAX_CELLS / sheets.max(1);
        let cells: Vec<_> =
            table.iter().map(|(_, material)| shrunken_cells(material, textures, share)).collect();
        let count = (own.len() + cells.iter().map(Vec::len).sum::<usize>()) as u32;
        let columns = count.isqrt() + 1;
        let mut picture = RgbaImage::new(columns * SLOT, count.div_ceil(columns) * SLOT);
        let mut slots = (0..).map(|slot| [slot % columns * SLOT, slot / columns * SLOT]);
        let mut add =
            |piece: &RgbaImage| place(&mut picture, slots.next().unwrap_or_default(), piece);

        let own = own.each_ref().map(&mut add);
        let sheet = |((_, material), cells): ((_, &Material), &Vec<RgbaImage>)| {
            let [_, _, width, height, x, y] = material.pxs_gfx_rt.map(|value| value as f32);
            let size = sprite_width(material) as f32;
            (!cells.is_empty()).then(|| Sheet {
                cells: cells.iter().map(&mut add).collect(),
                size: vec2(size, (size * height / width).min(MAX_WIDTH as f32)),
                offset: vec2(x / width, y / height) * size,
            })
        };
        let sheets = table.iter().zip(&cells).map(sheet).collect();
        Self { picture: Arc::new(picture), own, sheets }
    }

    pub(super) fn solid(&self) -> Uv {
        self.own[0]
    }

    pub(super) fn halo(&self) -> Uv {
        self.own[1]
    }

    pub(super) fn tongue(&self) -> Uv {
        self.own[2]
    }

    pub(super) fn puff(&self) -> Uv {
        self.own[3]
    }

    pub(super) fn sheet(&self, material: MaterialId) -> Option<&Sheet> {
        self.sheets.get(material.index())?.as_ref()
    }
}

impl Sheet {
    /// A loose pixel keeps its cell and its size for as long as it lives.
    pub(crate) fn sprite(&self, id: u32, position: Vec2, tint: [u8; 4]) -> Sprite {
        let scale = Rng::new(id.into()).between([0.625, 1.375]);
        let cell = self.cells[id as usize % self.cells.len()];
        Sprite::upright(position + self.offset * scale, self.size * scale, cell, tint)
    }
}

/// The x, y, width and height of each cell that `PXSGfxRt` cuts from a sheet.
pub(crate) fn sheet_cells(
    material: &Material,
    sheet: &RgbaImage,
) -> impl Iterator<Item = [u32; 4]> {
    let [_, _, width, height, ..] = material.pxs_gfx_rt.map(|value| value.max(0) as u32);
    let [columns, rows] = [sheet.width().checked_div(width), sheet.height().checked_div(height)]
        .map(Option::unwrap_or_default);
    (0..rows).flat_map(move |y| (0..columns).map(move |x| [x * width, y * height, width, height]))
}

fn sprite_width(material: &Material) -> u32 {
    material.pxs_gfx_size.clamp(1, MAX_WIDTH) as u32
}

/// The cells at about the size that they are drawn in, since sprites have no mipmaps.
fn shrunken_cells(material: &Material, textures: &Textures, most: usize) -> Vec<RgbaImage> {
    let Some(sheet) = textures.get(&material.pxs_gfx) else { return Vec::new() };
    let shrink = |[left, top, width, height]: [u32; 4]| {
        let [columns, rows] =
            [width, height].map(|side| side.min(PIECE).min(2 * sprite_width(material)));
        RgbaImage::from_fn(columns, rows, |x, y| {
            let (x, y) = (left + x * width / columns, top + y * height / rows);
            let under = sheet.view(x, y, width / columns, height / rows);
            average(under.pixels().map(|(_, _, texel)| texel.0)).into()
        })
    };
    sheet_cells(material, sheet).take(most).map(shrink).collect()
}

/// Samples a shape whose points run from -1 to 1.
fn draw_piece(shape: fn(Vec2) -> [u8; 4]) -> RgbaImage {
    let point = |x: u32, y: u32| (vec2(x as f32, y as f32) + 0.5) / (PIECE / 2) as f32 - 1.0;
    RgbaImage::from_fn(PIECE, PIECE, |x, y| shape(point(x, y)).into())
}

fn place(atlas: &mut RgbaImage, [left, top]: [u32; 2], piece: &RgbaImage) -> Uv {
    let (width, height) = piece.dimensions();
    // Filtering mixes in the colour of transparent texels too, which must not be black.
    let [red, green, blue, _] = average(piece.pixels().map(|texel| texel.0));
    for (x, y) in (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| (x, y))) {
        let texel = *piece.get_pixel(x.clamp(1, width) - 1, y.clamp(1, height) - 1);
        atlas.put_pixel(
            left + x,
            top + y,
            if texel[3] == 0 { [red, green, blue, 0].into() } else { texel },
        );
    }
    let (u, v) =
        (|x: u32| x as f32 / atlas.width() as f32, |y: u32| y as f32 / atlas.height() as f32);
    [u(left + 1), v(top + 1), u(left + 1 + width), v(top + 1 + height)]
}
