//! Liquids. Water and lava are animations whose last phase leads back to the first.

use glam::{Vec2, Vec4, vec2};

use crate::canvas::{Picture, ramp, rgb};
use crate::noise::{Cell, clouds, noise, step, warp};

const PHASES: u32 = 6;

pub(crate) fn all() -> Vec<Picture> {
    let mut pictures =
        vec![Picture::new("oil.jpg", [512; 2], oil), Picture::new("acid.png", [256; 2], acid)];
    for number in 1..=PHASES {
        let phase = number as f32 / PHASES as f32;
        pictures
            .push(Picture::new(&format!("water{number}.png"), [512, 256], |at| water(at, phase)));
        pictures.push(Picture::new(&format!("lava{number}.jpg"), [512; 2], |at| lava(at, phase)));
    }
    pictures
}

/// Rises from 0 to 1 and falls back, once for each whole `t`.
fn pulse(t: f32) -> f32 {
    step(0.5, 0.0, (t - t.floor() - 0.5).abs())
}

/// Few distinct colours keep a PNG small.
fn banded(value: f32) -> f32 {
    (value * 12.0).round() / 12.0
}

/// Only the glints move, which keeps recordings of a still lake small.
fn water(at: Vec2, phase: f32) -> Vec4 {
    let swell = banded(0.5 + 0.4 * noise(200, warp(201, at, 2, 0.04), [2, 5]));
    let glint = Cell::at(202, at, [6, 5]);
    let shape = glint.offset * vec2(1.0, 5.0);
    let strength = step(0.3, 0.05, shape.length()) * step(0.2, 1.0, pulse(phase + glint.random(0)));
    let colour = ramp(&[0x2574bf, 0x2b80c8, 0x328dd1], swell);
    colour.lerp(rgb(0x9fdcf5), 0.4 * banded(strength)).extend(0.86)
}

fn lava(at: Vec2, phase: f32) -> Vec4 {
    let raft = Cell::at(210, warp(211, at, 5, 0.03), [7, 10]);
    let crust = step(0.0, 0.3, raft.rounded_edge) * (0.55 + 0.45 * raft.random(0));
    let breath = 0.14 * pulse(phase + raft.random(1)) * step(0.02, 0.15, raft.rounded_edge);
    let heat = 0.8 - 0.85 * crust + breath + 0.16 * clouds(212, at, [6, 6], 3);
    ramp(&[0x9e1c0c, 0xdb3f0c, 0xf7740f, 0xffa922, 0xffdc6b], heat).extend(1.0)
}

fn oil(at: Vec2) -> Vec4 {
    let swirl = clouds(220, warp(221, at, 3, 0.09), [2, 6], 2);
    let sheen = ramp(&[0x8a4fc4, 0x2f9aa8, 0xa89a3c], 0.5 + noise(222, at, [3, 3]));
    let body = ramp(&[0x1b1430, 0x35284f], 0.5 + 0.5 * swirl);
    body.lerp(sheen, 0.55 * step(0.16, 0.0, swirl.abs())).extend(1.0)
}

fn acid(at: Vec2) -> Vec4 {
    let murk = banded(0.5 + 0.45 * clouds(230, at, [2, 4], 2));
    let dome = Cell::at(231, at, [7, 7]).dome(0.45, 0.26);
    let bubble = banded(step(0.0, 0.4, dome) * (1.0 - 0.6 * step(0.6, 0.95, dome)));
    ramp(&[0x5cb81c, 0x7fd625, 0xa0e836], murk).lerp(rgb(0xe6ff9e), 0.8 * bubble).extend(0.92)
}
