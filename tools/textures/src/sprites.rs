//! Sheets for PXSGfx: two by two cells of 32 texels.

use glam::{Vec2, Vec4};

use crate::canvas::{Picture, ramp};
use crate::noise::{noise, step};

pub(crate) fn all() -> Vec<Picture> {
    vec![Picture::new("flakes.png", [64; 2], flake), Picture::new("embers.png", [64; 2], ember)]
}

/// The distance from the middle of the cell, 1 at its edge, made uneven by `roughness`.
fn radius(at: Vec2, roughness: f32) -> f32 {
    let offset = ((at * 2.0).fract() - 0.5) * 2.0;
    offset.length() * (1.0 + roughness * (1.0 + noise(400, at, [7, 7])))
}

fn flake(at: Vec2) -> Vec4 {
    let radius = radius(at, 0.2);
    ramp(&[0xffffff, 0xffffff, 0xdde9fb], radius).extend(step(1.0, 0.6, radius))
}

fn ember(at: Vec2) -> Vec4 {
    let radius = radius(at, 0.15);
    ramp(&[0xfff3b0, 0xffc233, 0xf7740f, 0xdb3f0c], radius).extend(step(1.0, 0.5, radius))
}
