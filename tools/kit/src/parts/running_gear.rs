//! Wheels and tracks.

use crate::palette::*;
use crate::part::{Part, Surface, Vertex};
use crate::solid::*;
use glam::{Vec2, Vec3, vec2, vec3};

pub(crate) fn all() -> Vec<Part> {
    vec![wheel(), track(), road_wheels()]
}

/// Half a metre in radius, and the same from both sides.
fn wheel() -> Part {
    let solids = [
        lathe(RUBBER, 12, &[(0.38, -0.19), (0.48, -0.13), (0.48, 0.13), (0.38, 0.19)]),
        plate(RUBBER, [0.08, 0.3, 0.13]).at(0.46, 0.0, 0.0).around(12),
        lathe(ARMOUR, 12, &[(0.24, -0.205), (0.29, -0.18), (0.29, 0.18), (0.24, 0.205)]),
        lathe(STEEL, 6, &[(0.07, -0.25), (0.1, -0.2), (0.1, 0.2), (0.07, 0.25)]),
        plate(STEEL, [0.05, 0.43, 0.05]).at(0.17, 0.0, 0.0).around(5),
    ];
    Part::new("Wheel", [group(solids).roll(90.0)])
}

/// The belt's side view as `(z, y)`: over the top towards the front, then back along the ground.
const BELT: [(f32, f32); 10] = [
    (2.05, 0.98),
    (-2.1, 0.98),
    (-2.35, 0.86),
    (-2.42, 0.62),
    (-2.3, 0.4),
    (-1.6, 0.0),
    (1.6, 0.0),
    (2.25, 0.38),
    (2.37, 0.62),
    (2.3, 0.86),
];
const BELT_WIDTH: f32 = 0.62;
const BELT_THICKNESS: f32 = 0.11;

/// The belt alone, since a track node scrolls all of its texture: one repeat a metre, along V.
fn track() -> Part {
    let outline = BELT.map(|(z, y)| vec2(z, y));
    let length: f32 = edges(&outline).map(|(a, b)| a.distance(b)).sum();
    let centre = vec2(0.0, 0.49);
    let inner = |point: Vec2| centre + (point - centre) * (1.0 - BELT_THICKNESS / vec2(2.4, 0.49));
    // Around the belt's cross-section: which side, whether inside, and U.
    let section = [(-0.5, false, 0.05), (0.5, false, 0.95), (0.5, true, 0.8), (-0.5, true, 0.2)];

    let mut belt = Surface::new("Kit/Track");
    let mut v = 0.0;
    for (from, to) in edges(&outline) {
        let next_v = v + from.distance(to) * length.round() / length;
        for (a, b) in edges(&section) {
            let corners = [(a, from, v), (b, from, v), (b, to, next_v), (a, to, next_v)];
            let corners = corners.map(|((side, inside, u), point, v)| {
                let point = if inside { inner(point) } else { point };
                (vec3(side * BELT_WIDTH, point.y, point.x), vec2(u, v))
            });
            let normal: Vec3 = edges(&corners).map(|(a, b)| a.0.cross(b.0)).sum();
            let normal = normal.normalize();
            belt.polygon(corners.map(|(position, uv)| Vertex { position, normal, uv, bone: 0 }));
        }
        v = next_v;
    }
    Part::of_surfaces("Track", vec![belt])
}

/// What lies inside a track.
fn road_wheels() -> Part {
    let roller = |radius: f32| {
        group([
            axle(RUBBER, radius, 0.46),
            axle(ARMOUR, radius * 0.75, 0.52),
            axle(STEEL, 0.08, 0.6),
        ])
    };
    let solids = [
        roller(0.34).at(0.0, 0.43, -1.44).row(5, [0.0, 0.0, 0.72]),
        roller(0.24).at(0.0, 0.64, -2.04).row(2, [0.0, 0.0, 4.04]),
        plate(SHADE, [0.3, 0.5, 3.7]).at(0.0, 0.6, 0.0),
    ];
    Part::new("RoadWheels", solids)
}
