//! The two algorithms that depend on a seed.

use crate::divisor::Divisor;

const SCRAMBLE: i32 = 214_013;

/// A number from 0 to the range for each point of a lattice.
#[inline]
fn noise(seed: i32, [x, y]: [i32; 2], range: Divisor) -> i32 {
    let column = (seed ^ x.wrapping_mul(SCRAMBLE)).wrapping_mul(SCRAMBLE);
    range.tile(column ^ y.wrapping_mul(SCRAMBLE)).1
}

/// Tiles, of which some percent are set.
#[derive(Debug)]
pub(super) struct Checker {
    seed: i32,
    tile: [Divisor; 2],
    shift: [i32; 2],
    percent: i32,
    hundred: Divisor,
}

impl Checker {
    pub(super) fn new(
        seed: i32,
        [width, height]: [i32; 2],
        percent: i32,
        is_aligned: bool,
    ) -> Self {
        let shift = if is_aligned {
            [0, 0]
        } else {
            [seed.wrapping_rem(width), seed.wrapping_mul(SCRAMBLE).wrapping_rem(height)]
        };
        Self {
            seed,
            tile: [width, height].map(Divisor::new),
            shift,
            percent,
            hundred: Divisor::new(100),
        }
    }

    #[inline]
    pub(super) fn covers(&self, x: i32, y: i32) -> bool {
        let tile = [
            self.tile[0].tile(x.wrapping_add(self.shift[0])).0,
            self.tile[1].tile(y.wrapping_add(self.shift[1])).0,
        ];
        noise(self.seed, tile, self.hundred) < self.percent
    }
}

/// Moves each cell several times, ever less far, by a blend of the moves at its tile's corners.
#[derive(Debug)]
pub(super) struct Turbulence {
    seed: i32,
    tile: [Divisor; 2],
    tile_area: Divisor,
    rounds: Vec<Round>,
}

#[derive(Debug)]
struct Round {
    /// For each axis; `None` where this round moves nothing.
    amplitude: [Option<Divisor>; 2],
    /// The last tile that was asked for, which the next cell is most likely in as well.
    tile: Option<[i32; 2]>,
    /// Its moves along each axis: top left, top right, bottom left, bottom right.
    corners: [[i32; 4]; 2],
}

impl Turbulence {
    /// The rounds that move anything.
    pub(super) fn rounds(amplitude: [i32; 2], asked: i32) -> u32 {
        (asked.max(0) as u32).min(amplitude[0].unsigned_abs().max(amplitude[1].unsigned_abs()))
    }

    pub(super) fn new(seed: i32, amplitude: [i32; 2], tile: [i32; 2], rounds: u32) -> Self {
        let round = |number: u32| {
            let amplitude = amplitude.map(|whole| {
                Some(whole / number as i32).filter(|&part| part != 0).map(Divisor::new)
            });
            Round { amplitude, tile: None, corners: [[0; 4]; 2] }
        };
        let tile_area = Divisor::new(tile[0].wrapping_mul(tile[1]));
        Self {
            seed,
            tile: tile.map(Divisor::new),
            tile_area,
            rounds: (1..=rounds).map(round).collect(),
        }
    }

    /// How far a cell can move along each axis; `None` if the numbers are odd or large enough to wrap.
    pub(super) fn reach(&self) -> Option<[i32; 2]> {
        let mut reach = [0_i32; 2];
        for round in &self.rounds {
            for (reach, amplitude) in reach.iter_mut().zip(round.amplitude) {
                let amplitude = amplitude.map_or(0, |amplitude| amplitude.number);
                let sides = self.tile.map(|side| side.number);
                if amplitude < 0 || sides.iter().any(|&side| side < 0) {
                    return None;
                }
                amplitude.checked_mul(sides[0])?.checked_mul(sides[1])?;
                *reach = reach.checked_add(amplitude / 2 + 1)?;
            }
        }
        Some(reach)
    }

    #[inline]
    pub(super) fn displace(&mut self, mut place: [i32; 2]) -> [i32; 2] {
        for round in &mut self.rounds {
            let ((column, right), (row, down)) =
                (self.tile[0].tile(place[0]), self.tile[1].tile(place[1]));
            if round.tile != Some([column, row]) {
                round.enter(self.seed, [column, row]);
            }
            let (left, up) =
                (self.tile[0].number.wrapping_sub(right), self.tile[1].number.wrapping_sub(down));
            let blend = |one: i32, other: i32, weights: [i32; 2]| {
                one.wrapping_mul(weights[0]).wrapping_add(other.wrapping_mul(weights[1]))
            };
            for (coordinate, moves) in place.iter_mut().zip(round.corners) {
                let (top, bottom) = (
                    blend(moves[0], moves[1], [left, right]),
                    blend(moves[2], moves[3], [left, right]),
                );
                *coordinate = coordinate.wrapping_add(self.tile_area.quotient(blend(
                    top,
                    bottom,
                    [up, down],
                )));
            }
        }
        place
    }
}

impl Round {
    #[inline]
    fn enter(&mut self, seed: i32, [column, row]: [i32; 2]) {
        self.tile = Some([column, row]);
        for (axis, amplitude) in self.amplitude.into_iter().enumerate() {
            let Some(amplitude) = amplitude else { continue };
            for (corner, moved) in (0..).zip(&mut self.corners[axis]) {
                let point = [column.wrapping_add(corner & 1), row.wrapping_add(corner >> 1)];
                *moved = noise(seed.wrapping_add(axis as i32), point, amplitude)
                    .wrapping_sub(amplitude.number / 2);
            }
        }
    }
}
