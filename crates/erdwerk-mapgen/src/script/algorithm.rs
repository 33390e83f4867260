//! The shapes that scripts draw, and which cells they cover.

use super::noise::{Checker, Turbulence};
use crate::divisor::Divisor;
use crate::grid::{Cell, Grid, Rect};
use crate::palette::Mask;

/// Sines of a rotation have this many parts.
pub(super) const ROTATION_UNIT: i32 = 1000;

#[derive(Debug)]
pub(super) struct Algorithm {
    pub form: Form,
    /// It covers nothing outside these.
    pub bounds: Rect,
    /// What asking about one cell costs.
    pub cost: u64,
    /// Whether it reads the layer that is being painted.
    pub reads_target: bool,
    /// Whether it is asked even outside its bounds, since a layer that misses clears the colour.
    pub needs_colour: bool,
}

#[derive(Debug)]
pub(super) enum Form {
    Layer(usize),
    /// All of its bounds.
    Rect,
    Ellipse {
        centre: [i32; 2],
        radii: [i32; 2],
    },
    Polygon(Polygon),
    /// Stripes across `direction`, as wide as it is long. Lengths along it are multiplied by its own.
    Lines {
        direction: [i32; 2],
        origin: [i32; 2],
        period: i64,
    },
    Checker(Checker),
    All(Vec<Algorithm>),
    Any(Vec<Algorithm>),
    Not(Box<Algorithm>),
    Either(Box<[Algorithm; 2]>),
    Moved(Transform, Box<Algorithm>),
    Border(Box<Border>),
    Filter(Mask, Box<Algorithm>),
}

/// Gives the cell of the operand that shows at a cell.
#[derive(Debug)]
pub(super) enum Transform {
    Offset([i32; 2]),
    Scale { centre: [i32; 2], percent: [Divisor; 2] },
    Rotate { centre: [i32; 2], sine: i32, cosine: i32 },
    Turbulence(Turbulence),
}

impl Algorithm {
    /// A layer within it also sets `colour`.
    #[inline]
    pub(super) fn covers(&mut self, layers: &[Grid], x: i32, y: i32, colour: &mut Cell) -> bool {
        match self.form {
            Form::Layer(layer) => {
                *colour = layers[layer].cell(x, y);
                *colour != [0, 0]
            }
            Form::Rect => self.bounds.contains(x, y),
            _ => {
                (self.needs_colour || self.bounds.contains(x, y))
                    && self.form.covers(layers, x, y, colour)
            }
        }
    }
}

impl Form {
    fn covers(&mut self, layers: &[Grid], x: i32, y: i32, colour: &mut Cell) -> bool {
        match self {
            Self::Layer(_) | Self::Rect => false,
            Self::Ellipse { centre, radii } => {
                let [width, height] = radii.map(|radius| u128::from(radius.unsigned_abs()));
                let (across, down) = (
                    u128::from(x.abs_diff(centre[0])) * height,
                    u128::from(y.abs_diff(centre[1])) * width,
                );
                across * across + down * down < (width * height).pow(2)
            }
            Self::Polygon(polygon) => polygon.covers(x, y),
            Self::Lines { direction, origin, period } => {
                let [right, down] = direction.map(i64::from);
                let along = i64::from(x.wrapping_sub(origin[0])) * right;
                let phase = along
                    .wrapping_add(i64::from(y.wrapping_sub(origin[1])) * down)
                    .wrapping_rem(*period);
                phase.wrapping_add(if phase < 0 { *period } else { 0 })
                    < (right * right).saturating_add(down * down)
            }
            Self::Checker(checker) => checker.covers(x, y),
            Self::All(parts) => {
                !parts.is_empty() && parts.iter_mut().all(|part| part.covers(layers, x, y, colour))
            }
            Self::Any(parts) => parts.iter_mut().any(|part| part.covers(layers, x, y, colour)),
            Self::Not(part) => !part.covers(layers, x, y, colour),
            Self::Either(parts) => {
                let mut colours = [*colour; 2];
                let hits = [0, 1].map(|side| parts[side].covers(layers, x, y, &mut colours[side]));
                if hits[0] != hits[1] {
                    *colour = colours[usize::from(hits[1])];
                }
                hits[0] != hits[1]
            }
            Self::Moved(transform, part) => {
                let [x, y] = transform.apply([x, y]);
                part.covers(layers, x, y, colour)
            }
            Self::Border(border) => border.covers(layers, x, y, colour),
            Self::Filter(mask, part) => {
                if !part.covers(layers, x, y, colour) {
                    *colour = [0, 0];
                }
                mask.matches(*colour)
            }
        }
    }
}

impl Transform {
    #[inline]
    fn apply(&mut self, place: [i32; 2]) -> [i32; 2] {
        let from = |centre: &[i32; 2]| [0, 1].map(|axis| place[axis].wrapping_sub(centre[axis]));
        match self {
            Self::Offset(offset) => from(offset),
            // The middle of a cell is scaled, and half a cell taken off again.
            Self::Scale { centre, percent } => [0, 1].map(|axis| {
                let middle = from(centre)[axis].wrapping_mul(100).wrapping_add(50);
                percent[axis]
                    .quotient(middle.wrapping_sub(percent[axis].number / 2))
                    .wrapping_add(centre[axis])
            }),
            // Each of the four products is cut by itself.
            Self::Rotate { centre, sine, cosine } => {
                let part = |length: i32, factor: i32| length.wrapping_mul(factor) / ROTATION_UNIT;
                let [x, y] = from(centre);
                let turned = [part(x, *cosine) - part(y, *sine), part(x, *sine) + part(y, *cosine)];
                [0, 1].map(|axis| turned[axis].wrapping_add(centre[axis]))
            }
            Self::Turbulence(turbulence) => turbulence.displace(place),
        }
    }
}

#[derive(Debug)]
pub(super) struct Polygon {
    edges: Vec<Edge>,
    /// The square of how far the outline reaches to either side.
    reach_squared: i64,
    is_filled: bool,
}

#[derive(Debug)]
struct Edge {
    from: [i64; 2],
    step: [i64; 2],
    /// Its part of the outline lies within these, and so do the rows that it crosses.
    bounds: Rect,
    /// The last edge of an open polygon has only its first corner.
    is_drawn: bool,
}

impl Polygon {
    /// Corners and width are cut to this, so that no product overflows.
    const LARGEST: i32 = 1 << 20;

    /// The polygon and its bounds.
    pub(super) fn new(
        corners: &[[i32; 2]],
        reach: i32,
        is_filled: bool,
        is_closed: bool,
    ) -> (Self, Rect) {
        let cut = |number: i32| number.clamp(-Self::LARGEST, Self::LARGEST);
        let reach = cut(reach).abs();
        let edge = |at: usize| {
            let [from, to] = [at, (at + 1) % corners.len()].map(|at| corners[at].map(cut));
            let bounds = Rect::sized(from[0], from[1], 1, 1)
                .union(Rect::sized(to[0], to[1], 1, 1))
                .grown([reach; 2]);
            let step = [0, 1].map(|axis| i64::from(to[axis] - from[axis]));
            Edge {
                from: from.map(i64::from),
                step,
                bounds,
                is_drawn: is_closed || at + 1 < corners.len(),
            }
        };
        let edges: Vec<_> = (0..corners.len()).map(edge).collect();
        let bounds = edges.iter().fold(Rect::NOWHERE, |all, edge| all.union(edge.bounds));
        (Self { edges, reach_squared: i64::from(reach).pow(2), is_filled }, bounds)
    }

    /// On the outline, or right of an odd number of edges.
    fn covers(&self, x: i32, y: i32) -> bool {
        let mut is_inside = false;
        for edge in
            self.edges.iter().filter(|edge| (edge.bounds.top..edge.bounds.bottom).contains(&y))
        {
            let ([right, down], [run, rise]) =
                ([i64::from(x) - edge.from[0], i64::from(y) - edge.from[1]], edge.step);
            if edge.bounds.contains(x, y) {
                let (length_squared, aside) =
                    (run * run + rise * rise, i128::from(right * rise - down * run));
                let is_beside = (0..=length_squared).contains(&(right * run + down * rise))
                    && aside * aside < i128::from(self.reach_squared) * i128::from(length_squared);
                if edge.is_drawn && is_beside || right * right + down * down < self.reach_squared {
                    return true;
                }
            }
            if self.is_filled && (down >= 0) != (down >= rise) {
                is_inside ^= right > down * run / rise;
            }
        }
        is_inside
    }
}

/// The cells near which, straight up, down, left or right, the operand ends.
#[derive(Debug)]
pub(super) struct Border {
    pub operand: Algorithm,
    /// How far a cell outside the operand looks, and one inside: left, up, right, down.
    pub sight: [[i32; 4]; 2],
    /// For a costly operand: where its answers are kept, and the answers.
    pub known: Option<(Rect, Vec<Option<bool>>)>,
}

impl Border {
    fn covers(&mut self, layers: &[Grid], x: i32, y: i32, colour: &mut Cell) -> bool {
        let is_inside = match self.operand.needs_colour {
            true => self.operand.covers(layers, x, y, colour),
            false => self.ask(layers, x, y),
        };
        let directions =
            [[-1, 0], [0, -1], [1, 0], [0, 1]].into_iter().zip(self.sight[usize::from(is_inside)]);
        directions.into_iter().any(|([right, down], sight): ([i32; 2], i32)| {
            (1..=sight).any(|far| {
                self.ask(layers, x.wrapping_add(far * right), y.wrapping_add(far * down))
                    != is_inside
            })
        })
    }

    #[inline]
    fn ask(&mut self, layers: &[Grid], x: i32, y: i32) -> bool {
        let mut ask = || self.operand.covers(layers, x, y, &mut [0, 0]);
        match &mut self.known {
            Some((rect, answers)) if rect.contains(x, y) => {
                let at = (y - rect.top) as usize * (rect.right - rect.left) as usize
                    + (x - rect.left) as usize;
                *answers[at].get_or_insert_with(ask)
            }
            _ => ask(),
        }
    }
}
