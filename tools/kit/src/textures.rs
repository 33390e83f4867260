//! The kit's textures, each a function of the place in it.

use crate::palette::{self, Paint};
use glam::{FloatExt, Vec2, Vec3, vec2, vec3};
use image::{Rgba, RgbaImage};

pub(crate) fn all() -> Vec<(&'static str, RgbaImage)> {
    let shaded = |paint: Paint, v: f32| {
        (Vec3::from(paint.colour.map(f32::from)) / 255.0 * (1.0 - 0.3 * v * v), 1.0)
    };
    vec![
        ("kit.png", swatches(shaded)),
        ("kit_tint.png", swatches(|paint, _| (Vec3::splat(f32::from(paint.tint) / 255.0), 1.0))),
        (
            "kit_gloss.png",
            swatches(|paint, _| (encode(Vec3::Z), f32::from(paint.specular) / 255.0)),
        ),
        (
            "kit_burnt.png",
            swatches(|paint, v| (vec3(0.17, 0.13, 0.11) + shaded(paint, v).0 * 0.2, 1.0)),
        ),
        (
            "track.png",
            picture([64; 2], |at| (vec3(0.14, 0.15, 0.17) + 0.2 * tread_height(at), 1.0)),
        ),
        ("track_normal.png", picture([64; 2], tread_normal)),
        ("sky.png", picture([64; 2], sky)),
        (
            "scorch.png",
            picture([128; 2], |at| (vec3(0.07, 0.06, 0.05), 0.85 * blot(at, 0.22, 0.5))),
        ),
        ("puff.png", picture([64; 2], |at| (Vec3::splat(1.0 - 0.3 * at.y), blot(at, 0.07, 0.45)))),
        ("glow.png", picture([32; 2], |at| (Vec3::ONE, blot(at, 0.0, 1.0)))),
    ]
}

/// `texel` gets a place from 0 to 1, and gives colour and alpha.
fn picture([width, height]: [u32; 2], texel: impl Fn(Vec2) -> (Vec3, f32)) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let (colour, alpha) =
            texel((vec2(x as f32, y as f32) + 0.5) / vec2(width as f32, height as f32));
        Rgba(colour.extend(alpha).to_array().map(|value| (value * 255.0).round() as u8))
    })
}

fn swatches(texel: impl Fn(Paint, f32) -> (Vec3, f32)) -> RgbaImage {
    picture([256, 64], |at| texel(palette::ALL[(at.x * palette::ALL.len() as f32) as usize], at.y))
}

fn encode(normal: Vec3) -> Vec3 {
    normal.normalize() * 0.5 + 0.5
}

/// Four chevron cleats a repeat.
fn tread_height(at: Vec2) -> f32 {
    let along = (at.y * 4.0 + (at.x - 0.5).abs() * 0.6).rem_euclid(1.0);
    ((0.36 - (along - 0.5).abs()) * 7.0).smoothstep(0.0, 1.0)
}

fn tread_normal(at: Vec2) -> (Vec3, f32) {
    let slope = |step: Vec2| tread_height(at - step / 128.0) - tread_height(at + step / 128.0);
    (encode(vec3(slope(Vec2::X), slope(Vec2::Y), 0.7)), 0.35 * tread_height(at))
}

/// A sphere map: blue above the horizon, sand below.
fn sky(at: Vec2) -> (Vec3, f32) {
    let air = vec3(0.4, 0.62, 0.95).lerp(vec3(0.95, 0.97, 1.0), at.y.smoothstep(0.0, 0.5));
    (air.lerp(vec3(0.45, 0.4, 0.32), ((at.y - 0.5) * 12.0).smoothstep(0.0, 1.0)), 1.0)
}

/// A disc's opacity, with a rim as ragged and as soft as asked.
fn blot(at: Vec2, ragged: f32, soft: f32) -> f32 {
    let from_centre = at * 2.0 - 1.0;
    let angle = from_centre.to_angle();
    let waves =
        (angle * 5.0).sin() * 0.5 + (angle * 9.0 + 1.0).sin() * 0.3 + (angle * 14.0).sin() * 0.2;
    (1.0 - ragged * (1.0 + waves) - from_centre.length()).smoothstep(0.0, soft)
}
