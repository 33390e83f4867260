//! Rock, ores and ice: mosaics of stones, some with a shape texture that keeps them whole.

use glam::{Vec2, Vec3, vec4};

use crate::canvas::{Picture, Surface, ramp, rgb};
use crate::noise::{Cell, clouds, noise, step, warp};

/// A bed of stones.
struct Mosaic {
    name: &'static str,
    seed: u32,
    /// Columns and rows. A shape texture holds at most 254 stones.
    count: [i32; 2],
    /// From the darkest stone to the lightest.
    colours: [u32; 3],
    joint: u32,
    /// 0 for split stone, 1 for cobbles.
    roundness: f32,
    /// The colours of the metal in it, and the share of it that is metal.
    flecks: Option<([u32; 3], f32)>,
}

const MOSAICS: [Mosaic; 6] = [
    Mosaic {
        name: "rock",
        seed: 100,
        count: [9, 11],
        colours: [0x6f6d70, 0x8a8683, 0xa59d92],
        joint: 0x45414a,
        roundness: 0.8,
        flecks: None,
    },
    Mosaic {
        name: "granite",
        seed: 110,
        count: [7, 7],
        colours: [0x3d4254, 0x4d5266, 0x62637a],
        joint: 0x262836,
        roundness: 0.2,
        flecks: None,
    },
    Mosaic {
        name: "coal",
        seed: 120,
        count: [12, 15],
        colours: [0x1c1c22, 0x292a32, 0x3b3d49],
        joint: 0x0f0f13,
        roundness: 0.0,
        flecks: None,
    },
    Mosaic {
        name: "ore",
        seed: 130,
        count: [11, 12],
        colours: [0x5c4448, 0x70504d, 0x836058],
        joint: 0x38292f,
        roundness: 0.5,
        flecks: Some(([0xa8502f, 0xcf7a4c, 0xd9c3b8], 0.33)),
    },
    Mosaic {
        name: "gold",
        seed: 140,
        count: [13, 14],
        colours: [0x8a5f24, 0xb8832a, 0xd9a534],
        joint: 0x54381c,
        roundness: 0.7,
        flecks: Some(([0xe6ab28, 0xffd54a, 0xfff2a8], 0.4)),
    },
    Mosaic {
        name: "crystal",
        seed: 150,
        count: [15, 9],
        colours: [0x6a3fc4, 0x9c63e6, 0xcfa2f7],
        joint: 0xdcc4ff,
        roundness: 0.0,
        flecks: None,
    },
];

pub(crate) fn all() -> Vec<Picture> {
    let textures = MOSAICS.iter().map(|mosaic| Picture::lit(mosaic.name, |at| mosaic.surface(at)));
    // Crystal keeps the clean outline of its Octagon shape.
    let shapes = MOSAICS.iter().filter(|mosaic| mosaic.name != "crystal").map(Mosaic::shapes);
    let ice = Picture::lit("ice", |at| frozen(160, at, &[0x6fb2dd, 0x9ad3ee, 0xc9ecf9]));
    let glass = Picture::lit("glass", |at| frozen(170, at, &[0x3f9488, 0x6bbfa9, 0xa9e3cd]));
    textures.chain(shapes).chain([ice, glass]).collect()
}

impl Mosaic {
    fn stone(&self, at: Vec2) -> Cell {
        Cell::at(self.seed, warp(self.seed + 1, at, 6, 0.006 + 0.014 * self.roundness), self.count)
    }

    fn surface(&self, at: Vec2) -> Surface {
        let stone = self.stone(at);
        let size = 128.0 / self.count[0].max(self.count[1]) as f32;
        let edge = stone.edge + (stone.rounded_edge - stone.edge) * self.roundness;
        let split = (0..3).map(|face| 0.24 + 0.45 * stone.tilt(face)).fold(edge * 1.3, f32::min);
        let cobble = 0.26 * step(-0.2, 0.3, edge) + 0.15 * stone.tilt(3) * step(0.0, 0.15, edge);
        let grain = clouds(self.seed + 2, at, [24, 24], 3);
        let mut surface = Surface {
            colour: ramp(&self.colours, stone.random(0) * 0.8 + 0.1 + 0.16 * grain),
            height: size * (split.max(0.0) * (1.0 - self.roundness) + cobble * self.roundness)
                + 0.2 * grain,
        };
        if let Some((colours, share)) = self.flecks {
            let fleck = Cell::at(self.seed + 3, at, [30, 30]);
            let coverage = f32::from(fleck.random(0) < share) * step(0.03, 0.14, fleck.edge);
            surface = surface.with(coverage, ramp(&colours, fleck.random(1)), 0.4);
        }
        surface.with(0.85 * step(0.06, 0.015, edge), rgb(self.joint), 0.0)
    }

    /// One flat colour a stone, at one texel a landscape pixel.
    fn shapes(&self) -> Picture {
        Picture::new(&format!("{}_Shape.png", self.name), [128, 128], |at| {
            let stone = self.stone(at);
            vec4(stone.id.x as f32 / 16.0, stone.id.y as f32 / 16.0, stone.random(0), 1.0)
        })
    }
}

/// Clear plates with bright cracks between them.
fn frozen(seed: u32, at: Vec2, colours: &[u32]) -> Surface {
    let plate = Cell::at(seed, warp(seed + 1, at, 4, 0.01), [5, 7]);
    let streaks = noise(seed + 2, Vec2::new(at.x + at.y, at.y), [14, 1]);
    let tone = 0.3 + 0.3 * plate.random(0) + 0.35 * plate.tilt(0) + 0.18 * streaks;
    let crack = step(0.035, 0.0, plate.edge) * step(-0.4, 0.5, noise(seed + 3, at, [6, 6]));
    Surface { colour: ramp(colours, tone), height: 0.0 }.with(0.75 * crack, Vec3::ONE, -0.15)
}
