//! Random patterns over the unit square that continue across its edges.

use glam::{IVec2, Vec2, ivec2, vec2};

/// A number in `0..1` that depends on nothing but its arguments.
pub(crate) fn random(seed: u32, point: IVec2) -> f32 {
    let mut bits = seed.wrapping_mul(0x9E37_79B9)
        ^ (point.x as u32).wrapping_mul(0x85EB_CA6B)
        ^ (point.y as u32).wrapping_add(1).wrapping_mul(0xC2B2_AE35);
    for factor in [0x7FEB_352D, 0x846C_A68B] {
        bits = (bits ^ bits >> 15).wrapping_mul(factor);
    }
    ((bits ^ bits >> 16) >> 8) as f32 / (1 << 24) as f32
}

/// A point in the square from -1 to 1.
fn random_vector(seed: u32, point: IVec2) -> Vec2 {
    vec2(random(seed, point), random(seed ^ 0x5555, point)) * 2.0 - 1.0
}

/// 0 up to `from`, 1 from `to` on, and smooth between. `from` may be the larger.
pub(crate) fn step(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Gradient noise of about -1 to 1, with `period` bumps across and down.
pub(crate) fn noise(seed: u32, at: Vec2, period: [i32; 2]) -> f32 {
    let period = IVec2::from(period);
    let scaled = at * period.as_vec2();
    let (corner, inside) = (scaled.floor().as_ivec2(), scaled - scaled.floor());
    let slope = |x, y| {
        let offset = ivec2(x, y);
        random_vector(seed, (corner + offset).rem_euclid(period)).dot(inside - offset.as_vec2())
    };
    let (across, down) = (step(0.0, 1.0, inside.x), step(0.0, 1.0, inside.y));
    let row = |y| slope(0, y) * (1.0 - across) + slope(1, y) * across;
    (row(0) * (1.0 - down) + row(1) * down) * 1.8
}

/// Layers of noise, each twice as fine and half as strong as the one before.
pub(crate) fn clouds(seed: u32, at: Vec2, period: [i32; 2], layers: u32) -> f32 {
    let layer = |n: u32| noise(seed + n * 101, at, period.map(|p| p << n)) / (1 << n) as f32;
    (0..layers).map(layer).sum::<f32>() * 0.8
}

/// Pushes a point about, so that straight lines drawn through it waver.
pub(crate) fn warp(seed: u32, at: Vec2, period: i32, strength: f32) -> Vec2 {
    at + vec2(clouds(seed, at, [period; 2], 2), clouds(seed + 7, at, [period; 2], 2)) * strength
}

/// Where a point lies in a Voronoi mosaic. Lengths are in cells.
pub(crate) struct Cell {
    seed: u32,
    /// The cell's column and row.
    pub id: IVec2,
    /// From the cell's centre to the point.
    pub offset: Vec2,
    /// The distance to the nearest border.
    pub edge: f32,
    /// Like `edge`, with the cell's corners worn off.
    pub rounded_edge: f32,
}

impl Cell {
    /// Finds the point in a mosaic of `count` columns and rows.
    pub(crate) fn at(seed: u32, at: Vec2, count: [i32; 2]) -> Self {
        let count = IVec2::from(count);
        let scaled = at * count.as_vec2();
        let mut sites: [(IVec2, Vec2); 9] = std::array::from_fn(|n| {
            let square = scaled.floor().as_ivec2() + ivec2(n as i32 % 3 - 1, n as i32 / 3 - 1);
            let id = square.rem_euclid(count);
            (id, scaled - (square.as_vec2() + 0.5 + random_vector(seed, id) * 0.42))
        });
        sites.sort_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()));
        let (id, offset) = sites[0];
        let (mut edge, mut closeness) = (f32::MAX, 0.0);
        for (_, other) in &sites[1..] {
            let distance = ((*other + offset) * 0.5).dot((*other - offset).normalize()).max(1e-4);
            edge = edge.min(distance);
            closeness += 1.0 / (distance * distance);
        }
        Self { seed, id, offset, edge, rounded_edge: 1.0 / f32::sqrt(closeness) }
    }

    /// A number in `0..1` that is the same all over the cell.
    pub(crate) fn random(&self, purpose: u32) -> f32 {
        random(self.seed + 31 * (purpose + 1), self.id)
    }

    /// The height of a randomly tilted plane through the centre.
    pub(crate) fn tilt(&self, purpose: u32) -> f32 {
        self.offset.dot(random_vector(self.seed + 57 * (purpose + 1), self.id))
    }

    /// The height, 0 to 1, of a dome of random size that a `share` of all cells have.
    pub(crate) fn dome(&self, share: f32, radius: f32) -> f32 {
        if self.random(8) >= share {
            return 0.0;
        }
        let radius = radius * (0.5 + 0.5 * self.random(9));
        let dome = (1.0 - self.offset.length_squared() / (radius * radius)).max(0.0).sqrt();
        dome * step(0.0, 0.1, self.edge)
    }
}
