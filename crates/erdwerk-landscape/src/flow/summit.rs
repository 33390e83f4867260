//! Finding the top of a body: climb, and hop along a row where the way up ends.

use fearless_simd::Simd;

use crate::MaterialId;
use crate::geometry::Span;
use crate::grid::{Grid, Sight};
use crate::physics::Traits;

/// A climb that comes this near to an earlier one, within one run of a row, follows it from there.
const JOINING_DISTANCE: i32 = 64;
/// A straight climb looks for earlier ones after this many rows.
const STRETCH: usize = 32;
/// Shorter climbs are not worth remembering.
const MIN_TRAIL: i32 = 8;
const TRAILS: usize = 4;

/// The path of a climb.
#[derive(Clone, Default)]
struct Trail {
    material: Option<MaterialId>,
    /// By row; valid from `top` to `bottom`.
    columns: Vec<i32>,
    top: i32,
    bottom: i32,
}

/// The last few climbs. Neighbours climb the same slope, so most need only a step or two of their own.
#[derive(Clone)]
pub(crate) struct Trails {
    /// The first is a spare, on which each climb starts. The others follow, the newest first.
    trails: [Trail; TRAILS],
    is_remembering: bool,
}

impl Trails {
    pub(crate) fn new(grid: &Grid) -> Self {
        let trail = Trail { columns: vec![0; grid.height as usize], ..Trail::default() };
        Self { trails: std::array::from_fn(|_| trail.clone()), is_remembering: false }
    }

    /// Climbs are remembered within a step only, so that they need not be saved.
    pub(crate) fn remember(&mut self, is_remembering: bool) {
        self.is_remembering = is_remembering;
        self.trails.iter_mut().for_each(|trail| trail.material = None);
    }
}

/// Climbs in the bodies of one material.
pub(super) struct Climber<'a, S> {
    pub simd: S,
    pub grid: &'a Grid,
    pub traits: Traits,
    pub first_side: i32,
}

// All of it is inlined, so that it is compiled for the vector instructions of `S`.
impl<S: Simd> Climber<'_, S> {
    /// The top of the body that a cell belongs to.
    #[inline(always)]
    pub(crate) fn summit(&self, trails: &mut Trails, [mut x, mut y]: [i32; 2]) -> [i32; 2] {
        let ([spare, known @ ..], start) = (&mut trails.trails, y);
        loop {
            for trail in known.iter_mut() {
                if self.is_beside(trail, x, y) {
                    if y < start {
                        let own = y as usize + 1..start as usize + 1;
                        trail.columns[own.clone()].copy_from_slice(&spare.columns[own]);
                        trail.bottom = trail.bottom.max(start);
                    }
                    return self.follow(trail, x, y);
                }
            }
            let Some(higher) = self.advance(spare, x, y) else { break };
            [x, y] = higher;
        }
        if trails.is_remembering && start - y >= MIN_TRAIL {
            (spare.material, spare.top, spare.bottom) = (Some(self.traits.material), y, start);
            trails.trails.rotate_right(1);
        }
        [x, y]
    }

    #[inline(always)]
    fn is_body(&self, x: i32, y: i32) -> bool {
        self.traits.cells.contains(self.grid.get(x, y))
    }

    #[inline(always)]
    fn is_beside(&self, trail: &Trail, x: i32, y: i32) -> bool {
        if trail.material != Some(self.traits.material) || y < trail.top || y > trail.bottom {
            return false;
        }
        let (column, row) = (trail.columns[y as usize], self.grid.row(y));
        let between = Span { y, left: x.min(column), right: x.max(column) };
        (x - column).abs() <= self.traits.slide.min(JOINING_DISTANCE)
            && self
                .grid
                .leftmost(
                    between,
                    #[inline(always)]
                    |word| !row.within_by(self.simd, word, self.traits.cells),
                )
                .is_none()
    }

    /// Goes to the end of a trail, and on from there.
    #[inline(always)]
    fn follow(&self, trail: &mut Trail, mut x: i32, mut y: i32) -> [i32; 2] {
        // Its summit has been taken since, and maybe more.
        if let Some(row) =
            (trail.top..y).find(|&row| self.is_body(trail.columns[row as usize], row))
        {
            [x, y] = [trail.columns[row as usize], row];
        }
        while let Some(higher) = self.advance(trail, x, y) {
            [x, y] = higher;
        }
        trail.top = y;
        [x, y]
    }

    /// Climbs a stretch or makes one hop, and notes the way. `None` at the top.
    #[inline(always)]
    fn advance(&self, trail: &mut Trail, x: i32, y: i32) -> Option<[i32; 2]> {
        let (grid, cells) = (self.grid, self.traits.cells);
        trail.columns[y as usize] = x;
        if self.is_body(x, y - 1) {
            let mut top = y;
            for [_, cell, _] in grid.triples_above(x, y).take(STRETCH) {
                if !cells.contains(cell) {
                    break;
                }
                top -= 1;
                trail.columns[top as usize] = x;
            }
            return Some([x, top]);
        }
        let (row, above) = (grid.row(y), grid.row(y - 1));
        let column = grid.nearest(
            x,
            self.traits.slide,
            self.first_side,
            #[inline(always)]
            |word| {
                let body = row.within_by(self.simd, word, cells);
                Sight { goal: body & above.within_by(self.simd, word, cells), obstacle: !body }
            },
        )?;
        Some([column, y - 1])
    }
}
