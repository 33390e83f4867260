//! The wavy circles that digs, shakes and blasts cut.

use erdwerk_random::Rng;

use crate::fixed::{self, TURN};
use crate::geometry::{Circle, Rect, Span};

/// A larger circle covers any landscape from any point in it.
const MAX_RADIUS: i32 = 1 << 20;
const MAX_CORNERS: i32 = 720;

/// How far an outline strays from its circle.
#[derive(Clone, Copy)]
pub(crate) struct Roughness {
    /// The radius divided by the height of the three-lobed wave. The five-lobed one is half as high.
    calm: i32,
    /// How far the waves are shifted at each corner, in tenths of a degree.
    jitter: i32,
}

impl Roughness {
    pub(crate) const DIG: Self = Self { calm: 28, jitter: 960 };
    pub(crate) const SHAKE: Self = Self { calm: 12, jitter: 1200 };
    pub(crate) const BLAST: Self = Self { calm: 4, jitter: 1360 };
}

/// A closed polygon whose corners lie on the corners of cells.
pub(crate) struct Outline(Vec<[i64; 2]>);

impl Outline {
    pub(crate) fn around(circle: Circle, roughness: Roughness, rng: &mut Rng) -> Self {
        if circle.radius < 0 {
            return Self(Vec::new());
        }
        let radius = circle.radius.clamp(1, MAX_RADIUS);
        let count = (6 + radius * 2 / 3).min(MAX_CORNERS);
        let waves = [(3, 1), (5, 2)].map(|(lobes, damping)| (lobes, damping, rng.below(TURN)));
        let corner = |number: i32| {
            let angle = TURN * number / count;
            let mut stretch = fixed::ONE;
            for (lobes, damping, phase) in waves {
                let wave = fixed::sine(angle * lobes + phase + rng.below(roughness.jitter));
                stretch += wave / (roughness.calm * damping);
            }
            let along =
                |unit| fixed::scale(fixed::scale(unit, stretch.into()) as i32, radius.into());
            let (x, y) = (i64::from(circle.x), i64::from(circle.y));
            [x + along(fixed::cosine(angle)), y + along(fixed::sine(angle))]
        };
        Self((0..count).map(corner).collect())
    }

    /// Half the mean of its width and height.
    pub(crate) fn radius(&self) -> i32 {
        let extent = |axis: usize| {
            let values = self.0.iter().map(|corner| corner[axis]);
            values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
        };
        ((extent(0) + extent(1)) / 4) as i32
    }

    /// The cells of `bounds` whose centres lie inside, from the top.
    pub(crate) fn spans(&self, bounds: Rect) -> Vec<Span> {
        let mut crossings = Vec::new();
        for (&from, &to) in self.0.iter().zip(self.0.iter().cycle().skip(1)) {
            let ([x, top], [end_x, bottom]) = if from[1] < to[1] { (from, to) } else { (to, from) };
            let height = bottom - top;
            for y in top.max(bounds.y.into())..bottom.min(bounds.bottom().into()) {
                let offset = ((end_x - x) * (2 * (y - top) + 1) + height).div_euclid(2 * height);
                crossings.push((y as i32, x + offset));
            }
        }
        crossings.sort_unstable();
        let pairs = crossings.as_chunks().0.iter();
        pairs.filter_map(|&[(y, left), (_, end)]| Span::cut(y, left, end - 1, bounds)).collect()
    }
}
