//! Finding the top of a body: climb, and hop along a row where the way up ends.

use crate::MaterialId;
use crate::geometry::Span;
use crate::grid::{Grid, Sight};
use crate::physics::Traits;

/// A climb that comes this near to an earlier one, within one run of a row, follows it from there.
const JOINING_DISTANCE: i32 = 64;
/// A straight climb looks for earlier ones after this many rows. Shorter climbs are not remembered.
const STRETCH: usize = 16;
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

impl Trail {
    #[inline(always)]
    fn is_beside(&self, grid: &Grid, traits: Traits, x: i32, y: i32) -> bool {
        if self.material != Some(traits.material) || y < self.top || y > self.bottom {
            return false;
        }
        let (column, row) = (self.columns[y as usize], grid.row(y));
        let between = Span { y, left: x.min(column), right: x.max(column) };
        x == column
            || ((x - column).abs() <= traits.slide.min(JOINING_DISTANCE)
                && grid.leftmost(between, |word| !row.within(word, traits.cells)).is_none())
    }

    /// Its highest cell above row `y`. Summits have been taken since, so it may end lower than it did.
    #[inline(always)]
    fn end_above(&self, grid: &Grid, traits: Traits, y: i32) -> Option<[i32; 2]> {
        let mut cells = (self.top..y).map(|y| [self.columns[y as usize], y]);
        cells.find(|&[x, y]| traits.cells.contains(grid.get(x, y)))
    }
}

/// The last few climbs. Neighbours climb the same slope, so most need only a step or two of their own.
#[derive(Clone)]
pub(crate) struct Trails {
    /// The first is a spare, on which each climb starts. The others follow, the newest first.
    trails: [Trail; TRAILS],
    is_remembering: bool,
}

impl Trails {
    pub fn new(grid: &Grid) -> Self {
        let trail = Trail { columns: vec![0; grid.height as usize], ..Trail::default() };
        Self { trails: std::array::from_fn(|_| trail.clone()), is_remembering: false }
    }

    /// Climbs are remembered within a step only, so that they need not be saved.
    pub fn remember(&mut self, is_remembering: bool) {
        self.is_remembering = is_remembering;
        self.trails.iter_mut().for_each(|trail| trail.material = None);
    }

    /// The top of the body that a cell belongs to.
    pub fn summit(
        &mut self,
        grid: &Grid,
        traits: Traits,
        [mut x, mut y]: [i32; 2],
        first_side: i32,
    ) -> [i32; 2] {
        let [spare, known @ ..] = &mut self.trails;
        let start = y;
        loop {
            if let Some(trail) = known.iter_mut().find(|trail| trail.is_beside(grid, traits, x, y))
            {
                if y < start {
                    let own = y as usize + 1..start as usize + 1;
                    trail.columns[own.clone()].copy_from_slice(&spare.columns[own]);
                    trail.bottom = trail.bottom.max(start);
                }
                [x, y] = trail.end_above(grid, traits, y).unwrap_or([x, y]);
                while let Some(higher) =
                    advance(grid, traits, &mut trail.columns, [x, y], first_side)
                {
                    [x, y] = higher;
                }
                trail.top = y;
                return [x, y];
            }
            let Some(higher) = advance(grid, traits, &mut spare.columns, [x, y], first_side) else {
                break;
            };
            [x, y] = higher;
        }
        if self.is_remembering && start - y >= STRETCH as i32 {
            (spare.material, spare.top, spare.bottom) = (Some(traits.material), y, start);
            self.trails.rotate_right(1);
        }
        [x, y]
    }
}

/// Climbs a stretch or makes one hop, noting the rows that it leaves. `None` at the top.
#[inline(always)]
fn advance(
    grid: &Grid,
    traits: Traits,
    columns: &mut [i32],
    [x, y]: [i32; 2],
    first_side: i32,
) -> Option<[i32; 2]> {
    columns[y as usize] = x;
    if traits.cells.contains(grid.get(x, y - 1)) {
        let above = grid.triples_above(x, y).take(STRETCH);
        let rows = above.take_while(|&[_, cell, _]| traits.cells.contains(cell)).count();
        columns[y as usize - rows..y as usize].fill(x);
        return Some([x, y - rows as i32]);
    }
    let (row, above) = (grid.row(y), grid.row(y - 1));
    let column = grid.nearest(
        x,
        traits.slide,
        first_side,
        #[inline(always)]
        |word| {
            let body = row.within(word, traits.cells);
            Sight { goal: body & above.within(word, traits.cells), obstacle: !body }
        },
    )?;
    Some([column, y - 1])
}
