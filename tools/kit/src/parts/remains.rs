//! What a battle leaves behind.

use crate::palette::*;
use crate::part::{Part, Surface, Vertex};
use crate::solid::*;
use glam::{Vec3, vec2, vec3};

pub(crate) fn all() -> Vec<Part> {
    vec![debris(), rubble(), scorch()]
}

/// Three pieces in a row, 1.5 m apart, as submeshes for a node to choose from.
fn debris() -> Part {
    let sheet = group([
        block(TEAM_DARK, [0.8, 0.07, 0.6]),
        block(ARMOUR, [0.4, 0.07, 0.6]).roll(35.0).at(0.52, 0.11, 0.0),
    ]);
    let cog = group([
        post(STEEL, 0.28, 0.12),
        plate(STEEL, [0.14, 0.1, 0.12]).at(0.31, 0.06, 0.0).around(8),
        post(METAL, 0.1, 0.18),
    ]);
    let pipe = group([tube(METAL, 0.08, 0.6), tube(STEEL, 0.11, 0.35).yaw(140.0)]);
    let pieces = [sheet.at(-1.5, 0.04, 0.0), cog, pipe.at(1.5, 0.1, 0.0)];
    Part::of_surfaces("Debris", pieces.iter().map(Surface::painted).collect())
}

fn rubble() -> Part {
    let stump = |height: f32| {
        group([
            lathe(STONE, 8, &[(1.9, 0.0), (1.75, 0.8)]),
            lathe(CONCRETE, 8, &[(1.6, 0.6), (1.5, height), (1.2, height), (1.1, 0.9)]).roll(7.0),
        ])
    };
    let chunks = (0..14_u8).map(|index| {
        let n = f32::from(index);
        let size = 0.7 + n * 0.37 % 0.9;
        let paint = [CONCRETE, STONE, CONCRETE, TEAM_DARK][usize::from(index % 4)];
        block(paint, [size * 1.5, size * 0.6, size])
            .pitch(n * 23.0 % 50.0)
            .at(0.6 + n * 0.2, 0.75, 0.0)
            .yaw(n * 137.5)
    });
    let solids = [
        block(STONE, [7.8, 0.6, 7.0]).at(0.0, 0.3, 0.0),
        stump(2.0).at(3.3, 0.0, -2.7),
        stump(1.3).at(-3.3, 0.0, -2.7),
        hull(CONCRETE, 0.6, &[(-1.0, 0.5), (1.8, 2.5), (3.2, 2.1), (3.2, 0.5)]).at(-3.3, 0.0, 0.0),
        hull(CONCRETE, 0.6, &[(-3.2, 0.5), (-3.2, 2.1), (-1.0, 1.7), (1.5, 0.5)])
            .yaw(90.0)
            .at(0.0, 0.0, 3.0),
        group(chunks),
    ];
    Part::new("Rubble", solids)
}

fn scorch() -> Part {
    let mut mark = Surface::new("Kit/Scorch");
    mark.polygon([(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)].map(|(u, v)| Vertex {
        position: vec3(2.0 * u - 1.0, 0.02, 2.0 * v - 1.0),
        normal: Vec3::Y,
        uv: vec2(u, v),
        bone: 0,
    }));
    Part::of_surfaces("Scorch", vec![mark])
}
