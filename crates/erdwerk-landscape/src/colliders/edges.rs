//! The edges between ground and free cells, and the lines that they join into.
//!
//! An edge belongs to the tile of its ground cell. So each is in exactly one tile, and a line goes
//! on in the next tile from the very corner at which it ends in this one.

use xxhash_rust::xxh3::xxh3_64;

use crate::{Landscape, Layer, Rect, TILE_SIZE};

const SIZE: usize = TILE_SIZE as usize;

/// For the top, right, bottom and left side of a cell: where it starts, and which way it runs.
const STARTS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
const HEADINGS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

const FORWARDS: i32 = 1;
const BACKWARDS: i32 = -1;

/// One side of a cell of the tile.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Edge {
    cell: [i32; 2],
    side: usize,
}

impl Edge {
    /// The edges that could follow this one: around its own cell, straight on, and around an inner corner.
    fn sequels(self, direction: i32) -> [Self; 3] {
        let turned = |quarters: i32| (self.side as i32 + quarters).rem_euclid(4) as usize;
        let (heading, outwards) = (HEADINGS[self.side], HEADINGS[turned(-1)]);
        let ahead = [0, 1].map(|axis| self.cell[axis] + direction * heading[axis]);
        let diagonal = [0, 1].map(|axis| ahead[axis] + outwards[axis]);
        [
            Self { side: turned(direction), ..self },
            Self { cell: ahead, ..self },
            Self { cell: diagonal, side: turned(-direction) },
        ]
    }
}

/// The edges of one tile.
pub(super) struct Edges {
    tile: [i32; 2],
    /// By side and row, a bit for each column.
    bits: [[u64; SIZE]; 4],
}

impl Edges {
    /// `is_ground` goes by palette index. Nothing outside the landscape is ground.
    pub(super) fn find(landscape: &Landscape, tile: [i32; 2], is_ground: &[bool; 256]) -> Self {
        let [left, top] = tile.map(|coordinate| coordinate - 1);
        let with_margin = Rect::new(left, top, TILE_SIZE + 2, TILE_SIZE + 2);
        let (mut ground, mut indices) = ([0u128; SIZE + 2], [0; SIZE + 2]);
        for span in with_margin.intersection(landscape.bounds()).spans() {
            let indices = &mut indices[..=(span.right - span.left) as usize];
            landscape.read_row(Layer::Foreground, span.left, span.y, indices);
            let cells = indices.iter().rev().map(|&index| is_ground[usize::from(index)]);
            let row = cells.fold(0, |row, is_ground| row << 1 | u128::from(is_ground));
            ground[(span.y - top) as usize] = row << (span.left - left);
        }
        let mut bits = [[0; SIZE]; 4];
        for (y, &[above, row, beneath]) in ground.array_windows().enumerate() {
            for (side, neighbours) in bits.iter_mut().zip([above, row >> 1, beneath, row << 1]) {
                side[y] = ((row & !neighbours) >> 1) as u64;
            }
        }
        Self { tile, bits }
    }

    /// `None` if there are no edges.
    pub(super) fn digest(&self) -> Option<u64> {
        let bytes = self.bits.map(|rows| rows.map(u64::to_le_bytes));
        self.first().map(|_| xxh3_64(bytes.as_flattened().as_flattened()))
    }

    /// The corners of each line, with every step of the cells.
    pub(super) fn into_lines(self) -> impl Iterator<Item = Vec<[i32; 2]>> {
        let mut unused = Self { ..self };
        std::iter::from_fn(move || {
            let start = self.start_of_line(unused.first()?);
            let (mut corners, mut last) = (vec![self.corner(start, 0)], start);
            for edge in self.walk(start, FORWARDS) {
                unused.bits[edge.side][edge.cell[1] as usize] &= !(1 << edge.cell[0]);
                if edge.side != last.side {
                    corners.push(self.corner(edge, 0));
                }
                last = edge;
            }
            corners.push(self.corner(last, 1));
            Some(corners)
        })
    }

    fn first(&self) -> Option<Edge> {
        let words = self.bits.as_flattened();
        let number = words.iter().position(|&word| word != 0)?;
        let cell = [words[number].trailing_zeros() as i32, (number % SIZE) as i32];
        Some(Edge { cell, side: number / SIZE })
    }

    fn next(&self, edge: Edge, direction: i32) -> Option<Edge> {
        edge.sequels(direction).into_iter().find(|&Edge { cell: [x, y], side }| {
            let range = 0..TILE_SIZE;
            range.contains(&x) && range.contains(&y) && self.bits[side][y as usize] >> x & 1 != 0
        })
    }

    /// The edges from `start` on, until the line leaves the tile or closes.
    fn walk(&self, start: Edge, direction: i32) -> impl Iterator<Item = Edge> {
        let next = move |&edge: &Edge| self.next(edge, direction).filter(|&next| next != start);
        std::iter::successors(Some(start), next)
    }

    /// Where the line through `edge` enters the tile. A closed one starts at `edge`.
    fn start_of_line(&self, edge: Edge) -> Edge {
        let earliest = self.walk(edge, BACKWARDS).last().unwrap_or(edge);
        self.next(earliest, BACKWARDS).unwrap_or(earliest)
    }

    /// An edge's start for an `end` of 0, and its end for 1.
    fn corner(&self, edge: Edge, end: usize) -> [i32; 2] {
        let offset = STARTS[(edge.side + end) % 4];
        [0, 1].map(|axis| self.tile[axis] + edge.cell[axis] + offset[axis])
    }
}
