//! Finding the top of a body: climb, and hop along a row where the way up ends.

use fearless_simd::Simd;

use crate::MaterialId;
use crate::geometry::Span;
use crate::grid::{Grid, WordMasks};
use crate::physics::Properties;

/// A climb that comes this near to an earlier one, within one run of a row, follows it from there.
const JOINING_DISTANCE: i32 = 64;
/// A straight climb looks for earlier ones after this many rows.
const STRETCH: usize = 32;
/// Shorter climbs are not worth remembering.
const MIN_CACHED_ROWS: i32 = 8;
const CACHED_CLIMBS: usize = 4;

/// The path of a climb.
#[derive(Clone, Default)]
struct Climb {
    material: Option<MaterialId>,
    /// By row; valid from `top` to `bottom`.
    columns: Vec<i32>,
    top: i32,
    bottom: i32,
}

/// The last few climbs. Neighbours climb the same slope, so most need only a step or two of their own.
#[derive(Clone)]
pub(crate) struct ClimbCache {
    /// The first is a spare, on which each climb starts. The others follow, the newest first.
    climbs: [Climb; CACHED_CLIMBS],
    is_remembering: bool,
}

impl ClimbCache {
    pub(crate) fn new(grid: &Grid) -> Self {
        let climb = Climb { columns: vec![0; grid.height as usize], ..Climb::default() };
        Self { climbs: std::array::from_fn(|_| climb.clone()), is_remembering: false }
    }

    /// Climbs are remembered within a step only, so that they need not be saved.
    pub(crate) fn remember(&mut self, is_remembering: bool) {
        self.is_remembering = is_remembering;
        self.forget();
    }

    pub(super) fn forget(&mut self) {
        self.climbs.iter_mut().for_each(|climb| climb.material = None);
    }
}

/// Climbs in the bodies of one material.
pub(super) struct Climber<'a, S> {
    pub simd: S,
    pub grid: &'a Grid,
    pub properties: Properties,
    pub first_side: i32,
}

// All of it is inlined, so that it is compiled for the vector instructions of `S`.
impl<S: Simd> Climber<'_, S> {
    /// The top of the body that a cell belongs to.
    #[inline(always)]
    pub(crate) fn summit(&self, climbs: &mut ClimbCache, [mut x, mut y]: [i32; 2]) -> [i32; 2] {
        let ([spare, known @ ..], start) = (&mut climbs.climbs, y);
        loop {
            for climb in known.iter_mut() {
                if self.is_beside(climb, x, y) {
                    if y < start {
                        let own = y as usize + 1..start as usize + 1;
                        climb.columns[own.clone()].copy_from_slice(&spare.columns[own]);
                        climb.bottom = climb.bottom.max(start);
                    }
                    return self.follow(climb, x, y);
                }
            }
            let Some(higher) = self.advance(spare, x, y) else { break };
            [x, y] = higher;
        }
        if climbs.is_remembering && start - y >= MIN_CACHED_ROWS {
            (spare.material, spare.top, spare.bottom) = (Some(self.properties.material), y, start);
            climbs.climbs.rotate_right(1);
        }
        [x, y]
    }

    #[inline(always)]
    fn is_body(&self, x: i32, y: i32) -> bool {
        self.properties.cells.contains(self.grid.get(x, y))
    }

    #[inline(always)]
    fn is_beside(&self, climb: &Climb, x: i32, y: i32) -> bool {
        if climb.material != Some(self.properties.material) || y < climb.top || y > climb.bottom {
            return false;
        }
        let (column, row) = (climb.columns[y as usize], self.grid.row(y));
        let between = Span { y, left: x.min(column), right: x.max(column) };
        (x - column).abs() <= self.properties.slide.min(JOINING_DISTANCE)
            && self
                .grid
                .leftmost(
                    between,
                    #[inline(always)]
                    |word| !row.within_by(self.simd, word, self.properties.cells),
                )
                .is_none()
    }

    /// Goes to the end of an earlier climb, and on from there.
    #[inline(always)]
    fn follow(&self, climb: &mut Climb, mut x: i32, mut y: i32) -> [i32; 2] {
        // Its summit has been taken since, and maybe more.
        if let Some(row) =
            (climb.top..y).find(|&row| self.is_body(climb.columns[row as usize], row))
        {
            [x, y] = [climb.columns[row as usize], row];
        }
        while let Some(higher) = self.advance(climb, x, y) {
            [x, y] = higher;
        }
        climb.top = y;
        [x, y]
    }

    /// Climbs a stretch or makes one hop, and notes the way. `None` at the top.
    #[inline(always)]
    fn advance(&self, climb: &mut Climb, x: i32, y: i32) -> Option<[i32; 2]> {
        let (grid, cells) = (self.grid, self.properties.cells);
        climb.columns[y as usize] = x;
        if self.is_body(x, y - 1) {
            let mut top = y;
            for [_, cell, _] in grid.triples_above(x, y).take(STRETCH) {
                if !cells.contains(cell) {
                    break;
                }
                top -= 1;
                climb.columns[top as usize] = x;
            }
            return Some([x, top]);
        }
        let (row, above) = (grid.row(y), grid.row(y - 1));
        let column = grid.nearest(
            x,
            self.properties.slide,
            self.first_side,
            #[inline(always)]
            |word| {
                let body = row.within_by(self.simd, word, cells);
                WordMasks { goal: body & above.within_by(self.simd, word, cells), obstacle: !body }
            },
        )?;
        Some([column, y - 1])
    }
}
