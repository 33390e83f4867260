//! Finding the top of a body: climb, and hop along a row where the way up ends.

use crate::MaterialId;
use crate::geometry::Span;
use crate::grid::{Grid, Sight};
use crate::physics::Traits;

/// A climb that comes this near to the last one, within one run of a row, follows it from there.
const JOINING_DISTANCE: i32 = 32;

/// The column in which the body goes on one row higher.
#[inline(always)]
fn step_up(grid: &Grid, traits: Traits, x: i32, y: i32, first_side: i32) -> Option<i32> {
    if traits.cells.contains(grid.get(x, y - 1)) {
        return Some(x);
    }
    let (row, above) = (grid.row(y), grid.row(y - 1));
    grid.nearest(x, traits.slide, first_side, |word| {
        let body = row.within(word, traits.cells);
        Sight { goal: body & above.within(word, traits.cells), obstacle: !body }
    })
}

/// The top of the body that a cell belongs to.
pub(super) fn find(
    grid: &Grid,
    traits: Traits,
    [mut x, mut y]: [i32; 2],
    first_side: i32,
) -> [i32; 2] {
    while let Some(column) = step_up(grid, traits, x, y, first_side) {
        [x, y] = [column, y - 1];
    }
    [x, y]
}

/// The path of the last climb. Neighbours climb the same slope, so most need only a step or two of their own.
#[derive(Clone)]
pub(super) struct Trail {
    material: Option<MaterialId>,
    /// By row; valid from `top` to `bottom`.
    columns: Vec<i32>,
    top: i32,
    bottom: i32,
}

impl Trail {
    pub fn new(grid: &Grid) -> Self {
        Self { material: None, columns: vec![0; grid.height as usize], top: 0, bottom: 0 }
    }

    pub fn forget(&mut self) {
        self.material = None;
    }

    /// Like [`find`], by way of the last climb if it meets that.
    #[inline]
    pub fn summit(
        &mut self,
        grid: &Grid,
        traits: Traits,
        [mut x, mut y]: [i32; 2],
        first_side: i32,
    ) -> [i32; 2] {
        let (mut bottom, mut may_join) = (y, self.material == Some(traits.material));
        loop {
            if may_join && self.is_beside(grid, traits, x, y) {
                (bottom, may_join) = (bottom.max(self.bottom), false);
                // The last summits have been taken since, so the trail may end lower than it did.
                let is_left =
                    |&row: &i32| traits.cells.contains(grid.get(self.columns[row as usize], row));
                if let Some(row) = (self.top..y).find(is_left) {
                    [x, y] = [self.columns[row as usize], row];
                }
            }
            self.columns[y as usize] = x;
            let Some(column) = step_up(grid, traits, x, y, first_side) else { break };
            [x, y] = [column, y - 1];
        }
        (self.material, self.top, self.bottom) = (Some(traits.material), y, bottom);
        [x, y]
    }

    #[inline]
    fn is_beside(&self, grid: &Grid, traits: Traits, x: i32, y: i32) -> bool {
        let (column, row) = (self.columns[y as usize], grid.row(y));
        let between = Span { y, left: x.min(column), right: x.max(column) };
        (self.top..=self.bottom).contains(&y)
            && (x - column).abs() <= traits.slide.min(JOINING_DISTANCE)
            && (x == column
                || grid.leftmost(between, |word| !row.within(word, traits.cells)).is_none())
    }
}
