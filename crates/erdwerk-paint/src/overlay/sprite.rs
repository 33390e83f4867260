//! A piece of the atlas laid on the landscape.

use glam::{Mat2, Vec2, Vec4, vec2};
use image::RgbaImage;

/// A parallelogram filled with a part of [`Painter::atlas`](crate::Painter::atlas).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// In landscape pixels, where the part's top left, top right, bottom right and bottom left go.
    pub corners: [[f32; 2]; 4],
    /// The part's left, top, right and bottom in the atlas, from 0 to 1.
    pub uv: [f32; 4],
    /// Multiplies the atlas's colours. Neither has premultiplied alpha.
    pub tint: [u8; 4],
}

impl Sprite {
    pub(super) fn new(corner: Vec2, across: Vec2, down: Vec2, uv: [f32; 4], tint: [u8; 4]) -> Self {
        let corners = [corner, corner + across, corner + across + down, corner + down];
        Self { corners: corners.map(Vec2::into), uv, tint }
    }

    pub(super) fn upright(corner: Vec2, size: Vec2, uv: [f32; 4], tint: [u8; 4]) -> Self {
        Self::new(corner, size * Vec2::X, size * Vec2::Y, uv, tint)
    }

    /// Does on the CPU what a GPU would, with linear filtering.
    pub(crate) fn draw(&self, atlas: &RgbaImage, picture: &mut RgbaImage) {
        let [origin, right, far, down] = self.corners.map(Vec2::from);
        let axes = Mat2::from_cols(right - origin, down - origin);
        if axes.determinant().abs() < 1e-6 {
            return;
        }
        let (to_unit, size) = (axes.inverse(), vec2(atlas.width() as f32, atlas.height() as f32));
        let [from, to] = [0, 2].map(|at| vec2(self.uv[at], self.uv[at + 1]) * size);
        let (low, high) =
            (origin.min(right).min(far).min(down), origin.max(right).max(far).max(down).ceil());
        let tint = Vec4::from(self.tint.map(f32::from)) / 255.0;
        for y in low.y as u32..(high.y as u32).min(picture.height()) {
            for x in low.x as u32..(high.x as u32).min(picture.width()) {
                let unit = to_unit * (vec2(x as f32, y as f32) + 0.5 - origin);
                if unit.min_element() >= 0.0 && unit.max_element() < 1.0 {
                    let colour = sample(atlas, from + (to - from) * unit) * tint;
                    let pixel = picture.get_pixel_mut(x, y);
                    let mixed = Vec4::from(pixel.0.map(f32::from))
                        .lerp(colour.with_w(255.0), colour.w / 255.0);
                    pixel.0 = (mixed + 0.5).to_array().map(|channel| channel as u8);
                }
            }
        }
    }
}

fn sample(atlas: &RgbaImage, at: Vec2) -> Vec4 {
    let (corner, inside) = ((at - 0.5).floor(), (at - 0.5) - (at - 0.5).floor());
    let texel = |dx: u32, dy: u32| {
        let found = atlas.get_pixel_checked(corner.x as u32 + dx, corner.y as u32 + dy);
        found.map_or(Vec4::ZERO, |texel| texel.0.map(f32::from).into())
    };
    let row = |dy| texel(0, dy).lerp(texel(1, dy), inside.x);
    row(0).lerp(row(1), inside.y)
}
