//! Slopes from `Placement`: a pixel leans towards the side where its neighbours lie lower.

use glam::{Vec2, vec2};

use super::{Area, Layers};

/// How many pixels to each side count.
pub(super) const REACH: usize = 7;
/// The height above the neighbours' mean at which a slope is steepest.
const STEEPEST: i32 = 40;
/// The pixels in the box on one side.
const BOX: i32 = (REACH * (2 * REACH + 1)) as i32;

/// A summed-area table of the placements in and around an area.
pub(super) struct Relief {
    origin: [usize; 2],
    stride: usize,
    sums: Vec<i32>,
}

impl Relief {
    /// Beyond the landscape's edge the nearest pixel repeats, so the edge itself is not bevelled.
    pub(crate) fn new(layers: &Layers, placements: &[u8; 256], area: &Area) -> Self {
        let [width, height] = layers.size;
        let stride = area.x.len() + 2 * REACH + 1;
        let mut sums = vec![0; stride * (area.y.len() + 2 * REACH + 1)];
        for (line, y) in (area.y.start..area.y.end + 2 * REACH).enumerate() {
            let [row, _] = layers.row(y.saturating_sub(REACH).min(height - 1));
            let (above, here) = sums[line * stride..][..2 * stride].split_at_mut(stride);
            let mut so_far = 0;
            for ((sum, above), x) in here[1..].iter_mut().zip(&above[1..]).zip(area.x.start..) {
                so_far +=
                    i32::from(placements[usize::from(row[x.saturating_sub(REACH).min(width - 1)])]);
                *sum = above + so_far;
            }
        }
        Self { origin: [area.x.start, area.y.start], stride, sums }
    }

    /// From -1 to 1 in each direction; positive where the pixel leans right or down.
    pub(crate) fn slope(&self, x: usize, y: usize, placement: u8) -> Vec2 {
        const ALL: usize = 2 * REACH + 1;
        let corner = &self.sums[(y - self.origin[1]) * self.stride + x - self.origin[0]..];
        let at = |x: usize, y: usize| corner[y * self.stride + x];
        let above = |left, top, right, bottom| {
            let sum = at(right, bottom) - at(left, bottom) - at(right, top) + at(left, top);
            (i32::from(placement) * BOX - sum).max(0)
        };
        let lean = |difference: i32| difference.clamp(-STEEPEST * BOX, STEEPEST * BOX) as f32;
        vec2(
            lean(above(REACH + 1, 0, ALL, ALL) - above(0, 0, REACH, ALL)),
            lean(above(0, REACH + 1, ALL, ALL) - above(0, 0, ALL, REACH)),
        ) * (1.0 / (STEEPEST * BOX) as f32)
    }
}
