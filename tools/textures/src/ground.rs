//! Soft ground, and the wall behind it.

use glam::Vec2;

use crate::canvas::{Picture, Surface, ramp, rgb};
use crate::noise::{Cell, clouds, noise, step, warp};

pub(crate) fn all() -> Vec<Picture> {
    vec![
        Picture::lit("earth", earth),
        Picture::lit("clay", clay),
        Picture::lit("turf", turf),
        Picture::lit("sand", sand),
        Picture::lit("snow", snow),
        Picture::lit("ash", |at| powder(50, at, &[0x45434a, 0x5f5c63, 0x7f7b80])),
        Picture::lit("chalk", |at| powder(55, at, &[0xc9bfa8, 0xe0d8c3, 0xf2eddd])),
        Picture::lit("seed", |at| powder(58, at, &[0x9aa83a, 0xd4cf5e, 0xf4e99a])),
        Picture::lit("tunnel", tunnel),
    ]
}

fn earth(at: Vec2) -> Surface {
    let clods = Cell::at(1, warp(2, at, 12, 0.012), [18, 22]);
    let tone = 0.5 + 0.26 * clouds(3, at, [3, 7], 4) + 0.14 * (clods.random(0) - 0.5);
    let soil = Surface {
        colour: ramp(&[0x5e3a26, 0x80522f, 0x9e6c3f], tone),
        height: 0.9 * clods.rounded_edge + 0.3 * clouds(4, at, [28, 28], 2),
    };
    with_pebbles(with_pebbles(soil, 5, at, 9, 0.3), 6, at, 21, 0.22)
}

fn with_pebbles(soil: Surface, seed: u32, at: Vec2, count: i32, share: f32) -> Surface {
    let cell = Cell::at(seed, warp(seed + 20, at, 24, 0.005), [count, count * 4 / 3]);
    let dome = cell.dome(share, 0.27);
    let colour = ramp(&[0x6b4a36, 0x99795a, 0xa89884], cell.random(1));
    soil.with(step(0.0, 0.4, dome), colour, dome * 14.0 / count as f32)
}

fn clay(at: Vec2) -> Surface {
    let layers = clouds(10, warp(11, at, 3, 0.025), [1, 12], 3);
    let soil = Surface {
        colour: ramp(&[0x74402b, 0x985836, 0xb5794a], 0.5 + 0.5 * layers),
        height: 0.7 * layers + 0.2 * clouds(12, at, [20, 36], 2),
    };
    with_pebbles(soil, 13, at, 15, 0.1)
}

fn turf(at: Vec2) -> Surface {
    let blades = clouds(20, warp(21, at, 16, 0.008), [56, 18], 2);
    let tone = 0.52 + 0.3 * blades + 0.25 * clouds(22, at, [5, 5], 2);
    Surface { colour: ramp(&[0x2f6b2c, 0x5a9c34, 0x9ccb4a], tone), height: 0.3 * blades }
}

fn sand(at: Vec2) -> Surface {
    let ripples = noise(30, warp(31, at, 4, 0.03), [3, 20]);
    let tone = 0.55 + 0.16 * ripples + 0.3 * noise(32, at, [96, 96]);
    Surface { colour: ramp(&[0xc49650, 0xe0b96e, 0xf3d894], tone), height: 0.45 * ripples }
}

fn snow(at: Vec2) -> Surface {
    let drifts = clouds(40, at, [5, 9], 3);
    let tone = 0.6 + 0.35 * drifts + 0.15 * noise(41, at, [80, 80]);
    Surface { colour: ramp(&[0xc6d6ee, 0xe2ecf9, 0xf8fbff], tone), height: 0.5 * drifts }
}

fn powder(seed: u32, at: Vec2, colours: &[u32]) -> Surface {
    let lumps = clouds(seed, at, [8, 12], 3);
    let tone = 0.5 + 0.3 * lumps + 0.3 * noise(seed + 1, at, [72, 72]);
    Surface { colour: ramp(colours, tone), height: 0.7 * lumps }
}

/// Dark and quiet, so that what lies before it stands out.
fn tunnel(at: Vec2) -> Surface {
    let slab = Cell::at(60, warp(61, at, 5, 0.025), [6, 8]);
    let tone = 0.3 + 0.25 * slab.random(0) + 0.2 * clouds(62, at, [4, 4], 4);
    let wall = Surface {
        colour: ramp(&[0x2a2026, 0x3d2e2f, 0x4f3d38], tone),
        height: 2.2 * step(0.0, 0.25, slab.rounded_edge)
            + 3.0 * slab.tilt(0) * step(0.0, 0.1, slab.edge),
    };
    wall.with(0.35 * step(0.05, 0.0, slab.edge), rgb(0x1d171d), 0.0)
}
