//! The patches and wedges that give a material its `Shape`.

use erdwerk_material::Shape;
use erdwerk_random::Rng;

use super::Map;
use crate::random::Purpose;

type Point = [i32; 2];

/// How far the sides of a patch may bulge, in quarters of a cell.
#[derive(Clone, Copy)]
struct Roughness {
    top: i32,
    sides: i32,
    bottom: i32,
}

impl Roughness {
    fn of(shape: Shape) -> Option<Self> {
        let even = |quarters| Some(Self { top: quarters, sides: quarters, bottom: quarters });
        match shape {
            Shape::Rough => even(4),
            Shape::Smooth => even(2),
            Shape::Smoother => even(1),
            Shape::TopFlat => Some(Self { top: 0, sides: 2, bottom: 4 }),
            _ => None,
        }
    }
}

/// Paints the cells of one TexMap index.
#[derive(Clone, Copy)]
pub(super) struct Outliner<'a> {
    pub map: &'a Map,
    pub index: u8,
    pub shape: Shape,
    /// See [`GameRules::shapes_sag`](erdwerk_material::GameRules::shapes_sag).
    pub sags: bool,
    pub factor: i32,
    pub seed: u64,
}

impl Outliner<'_> {
    pub(crate) fn paint(&self, canvas: &mut Map) {
        let has_wedges = matches!(self.shape, Shape::Smooth | Shape::Smoother | Shape::Octagon);
        let roughness = Roughness::of(self.shape).map(|even| match self.sags {
            true => Roughness { top: even.top.min(2), bottom: 4, ..even },
            false => even,
        });
        // Those that lie on a floor come first.
        let corners = &[[-1, 1], [1, 1], [-1, -1], [1, -1]][..if self.sags { 2 } else { 4 }];
        for (x, y, background) in self.map.cells_of(self.index) {
            let cell = [self.index, background];
            match roughness {
                Some(roughness) => fill_polygon(canvas, self.patch(x, y, roughness), cell),
                None => (y * self.factor..(y + 1) * self.factor).for_each(|row| {
                    canvas.fill_row(row, x * self.factor..(x + 1) * self.factor, cell);
                }),
            }
            if has_wedges {
                for &[dx, dy] in corners {
                    if self.is_inner_corner(x - dx, y, dx, dy) {
                        fill_polygon(canvas, self.wedge(x - dx, y, dx, dy), cell);
                    }
                }
            }
        }
    }

    /// A cell's square, with its corners and the middles of its sides pushed outwards.
    fn patch(&self, x: i32, y: i32, Roughness { top, sides, bottom }: Roughness) -> [Point; 8] {
        let mut rng = self.rng(x, y);
        // Corners go half as far as middles.
        let mut push = |quarters: i32, is_corner: bool| {
            rng.below(self.factor * quarters / if is_corner { 8 } else { 4 })
        };
        let (left, upper) = (x * self.factor, y * self.factor);
        let (right, lower) = (left + self.factor, upper + self.factor);
        let (middle_x, middle_y) = (left + self.factor / 2, upper + self.factor / 2);
        [
            [left - push(sides, true), upper - push(top, true)],
            [middle_x, upper - push(top, false)],
            [right + push(sides, true), upper - push(top, true)],
            [right + push(sides, false), middle_y],
            [right + push(sides, true), lower + push(bottom, true)],
            [middle_x, lower + push(bottom, false)],
            [left - push(sides, true), lower + push(bottom, true)],
            [left - push(sides, false), middle_y],
        ]
    }

    /// Whether a foreign cell has ours beside it at `dx` and at `dy`. A one-cell hole stays open.
    fn is_inner_corner(&self, x: i32, y: i32, dx: i32, dy: i32) -> bool {
        let is_ours = |x, y| self.map.cell(x, y)[0] == self.index;
        let is_hole = is_ours(x - dx, y) && is_ours(x, y - dy);
        !is_ours(x, y) && is_ours(x + dx, y) && is_ours(x, y + dy) && !is_hole
    }

    /// The slope that fills such a corner: straight for Octagon, else a little convex.
    fn wedge(&self, x: i32, y: i32, dx: i32, dy: i32) -> [Point; 4] {
        let size = self.factor;
        let corner = [(x + dx.max(0)) * size, (y + dy.max(0)) * size];
        let from_corner = |across: i32, up: i32| [corner[0] - dx * across, corner[1] - dy * up];
        let (wall, crest) = match self.shape {
            Shape::Octagon => (size, size - size / 2),
            _ => (size + self.rng(x, y).below(size / 4), size - size / 3),
        };
        [corner, from_corner(0, wall), from_corner(size / 2, crest), from_corner(size, 0)]
    }

    /// Random numbers that depend only on the cell and the seed.
    fn rng(&self, x: i32, y: i32) -> Rng {
        Purpose::Zoom.rng(self.seed, 0, (x as u64) << 32 | u64::from(y as u32))
    }
}

/// Fills the pixels whose middles lie inside the polygon.
fn fill_polygon<const N: usize>(canvas: &mut Map, corners: [Point; N], cell: [u8; 2]) {
    let heights = corners.map(|[_, y]| y);
    let (Some(&top), Some(&bottom)) = (heights.iter().min(), heights.iter().max()) else { return };
    for y in top..bottom {
        let (mut crossings, mut count) = ([0; N], 0);
        for (at, &from) in corners.iter().enumerate() {
            let to = corners[(at + 1) % N];
            let ([x0, y0], [x1, y1]) = if from[1] < to[1] { (from, to) } else { (to, from) };
            if (y0..y1).contains(&y) {
                let (run, rise) = (i64::from(x1 - x0), i64::from(y1 - y0));
                let along = (run * i64::from(2 * (y - y0) + 1) + rise).div_euclid(2 * rise);
                crossings[count] = x0 + along as i32;
                count += 1;
            }
        }
        crossings[..count].sort_unstable();
        for [start, end] in crossings[..count].as_chunks().0 {
            canvas.fill_row(y, *start..*end, cell);
        }
    }
}
