//! The shapes of overlays, and how turbulence, rotation and zoom move them.

use erdwerk_script::sine::{ONE, Sines, scaled};

use super::tree::{Overlay, Shape, UNZOOMED};
use crate::divisor::Divisor;

/// The degrees of a radian, with 16 binary places.
const RADIAN: i32 = 3_754_936;
/// The side of a checker's tile.
const TILE: i32 = 10 * UNZOOMED;
/// Splits a seed into the shifts of boxes and lines.
const SEED_SPLIT: i32 = 4738;

/// The product of two numbers with 16 binary places.
#[inline]
fn times(one: i32, other: i32) -> i32 {
    (i64::from(one) * i64::from(other) / i64::from(ONE)) as i32
}

impl Overlay {
    /// One for each digit of `turbulence` after the first.
    fn turbulence_levels(&self) -> i32 {
        self.fields.turbulence.checked_ilog10().unwrap_or(0) as i32
    }

    /// Whether its shape depends on where in its bounds a cell is.
    pub(super) fn needs_coordinates(&self) -> bool {
        self.fields.has_loose_bounds
            || !matches!(self.fields.shape, Shape::Solid | Shape::RandomAll)
    }

    /// What asking about one cell costs.
    pub(super) fn cost(&self) -> u64 {
        let shakes =
            3 * self.turbulence_levels() as u64 * (i64::from(self.fields.lambda) + 1).max(0) as u64;
        let own = match self.fields.shape {
            Shape::Mandelbrot => self.mandelbrot_rounds().into(),
            Shape::Polygon => self.placed.points.len() as u64,
            _ => 0,
        };
        1 + own + if self.needs_coordinates() { 2 * shakes } else { 0 }
    }

    /// Turns cells of the map into the coordinates that the shape is asked about.
    pub(super) fn transform(&self, places: &mut [[i32; 2]]) {
        let (fields, sines) = (&self.fields, Sines::default());
        if fields.turbulence == 0 && fields.rotation == 0 {
            places.iter_mut().for_each(|place| {
                *place = [0, 1].map(|axis| place[axis].wrapping_mul(fields.zoom[axis]))
            });
        } else {
            places.iter_mut().for_each(|place| *place = place.map(|at| at.wrapping_mul(ONE)));
            self.shake(places, sines);
            let angle = fields.rotation.wrapping_mul(ONE);
            let (sine, cosine) = (sines.sin(angle), sines.cos(angle));
            for [x, y] in places.iter_mut() {
                let turned = [
                    times(*x, cosine).wrapping_sub(times(*y, sine)),
                    times(*y, cosine).wrapping_add(times(*x, sine)),
                ];
                [*x, *y] = [scaled(turned[0], fields.zoom[0]), scaled(turned[1], fields.zoom[1])];
            }
        }
        let shift = [0, 1].map(|axis| self.placed.offset[axis].wrapping_mul(fields.zoom[axis]));
        places
            .iter_mut()
            .for_each(|place| *place = [0, 1].map(|axis| place[axis].wrapping_sub(shift[axis])));
    }

    /// Turbulence. Each level has longer and higher waves, and `lambda` repeats it with new phases.
    /// A shake moves x by a sine and then y by a cosine, each of a mix of both coordinates. One is
    /// done for all places before the next, since a single place would wait for each result.
    fn shake(&self, places: &mut [[i32; 2]], sines: Sines) {
        let seed = self.placed.seed;
        let levels = if places.is_empty() { 0 } else { self.turbulence_levels() };
        for level in 1..=levels {
            let wavelength = Divisor::new(3 * level);
            let phases = std::iter::successors(Some(seed), |phase| {
                Some(seed.wrapping_mul(phase << 3).wrapping_add(0x4465) & 0xffff)
            });
            for (phase, _) in phases.zip(0..=self.fields.lambda) {
                let start = self.fields.zoom.map(|zoom| phase.wrapping_mul(ONE) / zoom);
                for lead in [4, 7, 10].map(|halves| halves * ONE / 2) {
                    let angle = |own: i32, other: i32, start: i32, lead: i32| {
                        let mix = (own / 7).wrapping_add(start).wrapping_add(other);
                        times(wavelength.quotient(mix).wrapping_add(lead), RADIAN)
                    };
                    for [x, y] in places.iter_mut() {
                        *x = x.wrapping_add(
                            sines.sin(angle(*x, *y, start[0], lead)) * wavelength.number / 2,
                        );
                    }
                    for [x, y] in places.iter_mut() {
                        *y = y.wrapping_add(
                            sines.cos(angle(*y, *x, start[1], -lead)) * wavelength.number / 2,
                        );
                    }
                }
            }
        }
    }

    /// With `loosebounds`, the bounds move with the shape.
    pub(super) fn is_within_loose_bounds(&self, place: [i32; 2]) -> bool {
        (0..2).all(|axis| {
            let [near, size] = [self.placed.corner, self.placed.size]
                .map(|pair| pair[axis].wrapping_mul(self.fields.zoom[axis]));
            (near..near.wrapping_add(size)).contains(&place[axis])
        })
    }

    /// For the shapes that need nothing but the overlay itself.
    #[inline]
    pub(super) fn covers(&self, [x, y]: [i32; 2]) -> bool {
        let (seed, a) = (self.placed.seed, self.fields.parameters[0].of(100));
        match self.fields.shape {
            Shape::Solid => true,
            Shape::RandomAll => seed % 100 < a,
            Shape::Random => is_drawn(seed, [x, y], a),
            Shape::RandomChecker => is_drawn(seed, [x / TILE, y / TILE], a),
            Shape::Checker => x / TILE % 2 == y / TILE % 2,
            Shape::Bozo => {
                let from_middle = |own: i32, other: i32| {
                    (own / 10 + other / 80).wrapping_add(seed) % (2 * UNZOOMED) - UNZOOMED
                };
                (from_middle(x, y) * from_middle(y, x)).abs()
                    > a.wrapping_add(10).wrapping_mul(UNZOOMED * UNZOOMED) / 50
            }
            Shape::Sine => {
                y > scaled(Sines::default().sin((x / UNZOOMED * 10).wrapping_mul(ONE)) + ONE, TILE)
            }
            Shape::Lines => self.is_on_stripe(x.wrapping_add(seed % SEED_SPLIT)),
            Shape::Boxes => {
                self.is_on_stripe(x.wrapping_add(seed % SEED_SPLIT))
                    && self.is_on_stripe(y.wrapping_add(seed / SEED_SPLIT))
            }
            Shape::Gradient => {
                let dither = (i64::from(x ^ y.wrapping_mul(3)) * 2_531_011).abs()
                    % 214_013
                    % i64::from(UNZOOMED);
                x.checked_div(self.placed.size[0]).is_some_and(|percent| dither > percent.into())
            }
            Shape::Mandelbrot => self.is_in_mandelbrot_set([x, y]),
            Shape::Polygon => is_in_polygon(&self.placed.points, [x, y]),
            Shape::Border | Shape::Script => false,
        }
    }

    /// Stripes are `a` wide and `b` apart, and mirrored about 0.
    fn is_on_stripe(&self, at: i32) -> bool {
        let [width, period] = self
            .fields
            .parameters
            .map(|length| length.of(self.placed.size[0]).wrapping_mul(UNZOOMED).wrapping_add(1));
        at.wrapping_abs().checked_rem(period).is_some_and(|phase| phase < width)
    }

    fn mandelbrot_rounds(&self) -> u32 {
        Some(self.fields.parameters[0].of(100) as u32)
            .filter(|&rounds| rounds != 0)
            .unwrap_or(1000)
            .max(10)
    }

    fn is_in_mandelbrot_set(&self, place: [i32; 2]) -> bool {
        let [real, imaginary] = [0, 1].map(|axis| {
            let along =
                f64::from(place[axis]) / f64::from(UNZOOMED) / f64::from(self.placed.size[axis]);
            (along - 0.5 * (f64::from(self.fields.zoom[axis]) / f64::from(UNZOOMED))) * 4.0
        });
        let square_plus_start =
            |&(a, b): &(f64, f64)| Some((a * a - b * b + real, 2.0 * a * b + imaginary));
        let mut orbit = std::iter::successors(Some((real, imaginary)), square_plus_start)
            .skip(1)
            .take(self.mandelbrot_rounds() as usize);
        !orbit.any(|(a, b)| a * a + b * b > 4.0)
    }
}

/// One place in `a` + 2, by a hash of the place and the seed.
fn is_drawn(seed: i32, [x, y]: [i32; 2], a: i32) -> bool {
    let sum = ((seed >> 16) + 1).wrapping_add(x).wrapping_add(y << 2);
    ((seed ^ x << 2 ^ y << 5 ^ sum) / 17).checked_rem(a.wrapping_add(2)) == Some(0)
}

/// On the outline, or left of an odd number of edges.
fn is_in_polygon(points: &[[i32; 2]], place: [i32; 2]) -> bool {
    let ([x, y], mut is_inside) = (place.map(i128::from), false);
    for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
        let ([from_x, from_y], [to_x, to_y]) = (from.map(i128::from), to.map(i128::from));
        if from_y == y && (from_x == x || to_y == y && (from_x < x) == (x < to_x)) {
            return true;
        }
        if (from_y > y) != (to_y > y) {
            let crossing = from_x + (to_x - from_x) * (y - from_y) / (to_y - from_y);
            if crossing == x {
                return true;
            }
            is_inside ^= x < crossing;
        }
    }
    is_inside
}
