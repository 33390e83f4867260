//! An evening sky with clouds and far mountain ranges.

use glam::{Vec2, Vec3, vec2};

use super::SIZE;
use crate::canvas::{Picture, ramp, rgb};
use crate::noise::{clouds, noise, step};

const SUN: Vec2 = vec2(0.6, 0.275);

pub(crate) fn picture() -> Picture {
    Picture::new("Sky.jpg", SIZE, |at| with_ranges(with_clouds(air(at), at), at).extend(1.0))
}

fn air(at: Vec2) -> Vec3 {
    let fade = ramp(&[0x24407e, 0x3f66a8, 0x7f93c2, 0xd9aeb0, 0xffd3a0], at.y / 0.42);
    let from_sun = ((at - SUN) * vec2(2.0, 1.0)).length();
    let halo = step(0.55, 0.0, from_sun);
    fade.lerp(rgb(0xffe2b0), 0.6 * halo * halo).lerp(rgb(0xfffaea), step(0.04, 0.033, from_sun))
}

fn with_clouds(behind: Vec3, at: Vec2) -> Vec3 {
    let density = |at: Vec2| clouds(503, at, [5, 14], 5) - 0.7 * step(0.14, 0.36, at.y);
    let lit_from_below = 0.45 + 1.6 * (density(at) - density(at + vec2(0.0, 0.012)));
    let colour = ramp(&[0x7f84b5, 0xdcb5bf, 0xffe4cc], lit_from_below);
    behind.lerp(colour, 0.75 * step(0.12, 0.6, density(at)))
}

fn with_ranges(mut colour: Vec3, at: Vec2) -> Vec3 {
    for (seed, foot, tint) in [(510, 0.41, 0xb49cb8), (520, 0.46, 0x8583ad), (530, 0.53, 0x56678f)]
    {
        let line = vec2(at.x, 0.37);
        let crest = foot - 0.1 * (1.0 - 1.6 * noise(seed, line, [7, 1]).abs())
            + 0.022 * clouds(seed + 1, line, [22, 1], 3);
        let hazy = rgb(tint).lerp(rgb(0xe8bdac), 0.4 * step(crest, foot + 0.08, at.y));
        colour = colour.lerp(hazy, step(crest - 0.002, crest + 0.002, at.y));
    }
    colour
}
