//! Light that spreads from open sky and from materials with `Light`, on a coarse grid.

use glam::{Vec3A, Vec4, Vec4Swizzles};

use super::{Area, Layers};
use crate::look::Looks;

/// The side of a grid cell in pixels.
const CELL: usize = 8;
/// How many cells light spreads: about 50 pixels.
const REACH: usize = 6;
/// When this share of the surroundings is bright, it is full day.
const FULL_DAY: f32 = 0.25;
/// How strongly a material with `Light` tints its surroundings.
const GLOW: f32 = 2.2;

/// In each `Vec4`, the first three are the glow's colour and the last is how much light there is.
#[derive(Default)]
pub(crate) struct Ambient {
    grid: [usize; 2],
    /// What each cell gives. Empty before the first update.
    sources: Vec<Vec4>,
    /// What each cell gets.
    received: Vec<Vec4>,
}

/// The light at one pixel.
pub(crate) struct Light {
    /// The share of full ambient light.
    pub daylight: f32,
    glow: Vec3A,
}

impl Light {
    /// The factor on colours, where the lack of all light takes `darkness` away.
    pub(crate) fn brightness(&self, darkness: f32) -> f32 {
        1.0 - darkness * (1.0 - self.daylight)
    }

    /// The same, tinted by glowing materials nearby.
    pub(crate) fn tinted(&self, darkness: f32) -> Vec3A {
        self.brightness(darkness) + self.glow * GLOW
    }
}

impl Ambient {
    pub(super) fn new(size: [usize; 2]) -> Self {
        Self { grid: size.map(|side| side.div_ceil(CELL)), ..Self::default() }
    }

    /// Follows the `changes` of the landscape, and returns the areas whose light changed.
    pub(super) fn update(&mut self, layers: &Layers, looks: &Looks, changes: &[Area]) -> Vec<Area> {
        let [columns, rows] = self.grid;
        if self.sources.is_empty() {
            let cells = || (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
            self.sources = cells().map(|(x, y)| source(layers, looks, x, y)).collect();
            let kernel = kernel();
            self.received = cells().map(|(x, y)| self.gather(&kernel, x, y)).collect();
            return Vec::new();
        }
        let mut reached = Vec::new();
        for (x, y) in changes.iter().flat_map(|area| area.squares(CELL, self.grid)) {
            let fresh = source(layers, looks, x, y);
            if std::mem::replace(&mut self.sources[y * columns + x], fresh) != fresh {
                reached.push(Area::square(x, y, 1).grown(REACH));
            }
        }
        if reached.is_empty() {
            return Vec::new();
        }
        let (kernel, mut is_done, mut relit) = (kernel(), vec![false; columns * rows], Vec::new());
        for (x, y) in reached.iter().flat_map(|area| area.squares(1, self.grid)) {
            if !std::mem::replace(&mut is_done[y * columns + x], true) {
                let fresh = self.gather(&kernel, x, y);
                if std::mem::replace(&mut self.received[y * columns + x], fresh) != fresh {
                    relit.push(Area::square(x, y, CELL).grown(CELL / 2));
                }
            }
        }
        relit
    }

    /// The light at a pixel, blended from the four nearest cells.
    pub(crate) fn at(&self, x: usize, y: usize) -> Light {
        let between = |pixel: usize, count: usize| {
            let from_first_middle = pixel.saturating_sub(CELL / 2);
            let cell = (from_first_middle / CELL).min(count - 1);
            (cell, (cell + 1).min(count - 1), (from_first_middle % CELL) as f32 / CELL as f32)
        };
        let ((left, right, across), (top, bottom, down)) =
            (between(x, self.grid[0]), between(y, self.grid[1]));
        let row = |y: usize| {
            let cells = &self.received[y * self.grid[0]..];
            cells[left].lerp(cells[right], across)
        };
        let light = row(top).lerp(row(bottom), down);
        Light { daylight: light.w, glow: light.xyz().into() }
    }

    fn gather(&self, kernel: &[(usize, usize, f32)], x: usize, y: usize) -> Vec4 {
        let [columns, rows] = self.grid;
        let clamped = |shifted: usize, count: usize| shifted.saturating_sub(REACH).min(count - 1);
        let weighted = kernel.iter().map(|&(dx, dy, weight)| {
            self.sources[clamped(y + dy, rows) * columns + clamped(x + dx, columns)] * weight
        });
        let sum: Vec4 = weighted.sum();
        sum.with_w((sum.w / FULL_DAY).min(1.0))
    }
}

/// Offsets from the top left of the surroundings, with weights that fall with distance and sum to 1.
fn kernel() -> Vec<(usize, usize, f32)> {
    let side = 2 * REACH + 1;
    let weigh = |(dx, dy): (usize, usize)| {
        let distance = (dx.abs_diff(REACH) as f32).hypot(dy.abs_diff(REACH) as f32);
        let fade = (REACH as f32 + 0.5 - distance).min(2.0);
        (fade > 0.0).then(|| (dx, dy, fade / distance.max(1.0)))
    };
    let mut weights: Vec<_> =
        (0..side * side).map(|n| (n % side, n / side)).filter_map(weigh).collect();
    let total: f32 = weights.iter().map(|(_, _, weight)| weight).sum();
    weights.iter_mut().for_each(|(_, _, weight)| *weight /= total);
    weights
}

/// The light that a cell gives, judged by four of its pixels.
fn source(layers: &Layers, looks: &Looks, column: usize, row: usize) -> Vec4 {
    let sample = |[dx, dy]: [usize; 2]| {
        let x = (column * CELL + dx * CELL / 4).min(layers.size[0] - 1);
        let [foreground, background] =
            layers.row((row * CELL + dy * CELL / 4).min(layers.size[1] - 1));
        match looks.get(foreground[x]).filter(|look| look.gives_light()) {
            Some(look) => {
                (Vec4::from(look.tile(0, true).colour.map(f32::from)) / 255.0).with_w(1.0)
            }
            None if background[x] == 0 => Vec4::W,
            None => Vec4::ZERO,
        }
    };
    [[1, 1], [3, 1], [1, 3], [3, 3]].map(sample).iter().sum::<Vec4>() / 4.0
}
