//! Finding the top of a body: climb, and hop along a row where the way up ends.
//!
//! Neighbours climb the same slope. So each climb marks where it hopped, and one that meets a mark
//! goes straight to where that climb ended. Marks hold within one step, and so need not be saved.

use fearless_simd::Level;

use crate::MaterialId;
use crate::geometry::Span;
use crate::grid::{Grid, WordMasks, run_at};
use crate::physics::Properties;

/// From this `MaxSlide` on, all cells of a run within one word count as having the same way up.
const LONG_SLIDE: i32 = 256;
const MARKS: usize = 2048;
/// Sets the marks of neighbouring stacks far apart in the table.
const STACK_STRIDE: usize = 787;

/// Where climbs have ended.
#[derive(Clone, Copy)]
struct Summit {
    material: MaterialId,
    cell: [i32; 2],
    /// The cells of that word which are as good a top as `cell`.
    plateau: u64,
    last_step: usize,
}

/// A straight part of a climb.
struct Step {
    foot: [i32; 2],
    previous: usize,
}

const NO_STEP: usize = usize::MAX;

/// Some cells of one word that a climb has passed.
#[derive(Clone, Copy, Default)]
struct Mark {
    cells: u64,
    place: Place,
    summit: u32,
}

/// The number of a word within its row, and the row.
type Place = (u16, u16);

#[derive(Default)]
pub(crate) struct Summits {
    /// By a hash of the place; a newer mark replaces an older one.
    marks: Vec<Mark>,
    /// Summits are numbered on from step to step, so that forgetting need not clear the marks.
    first_number: u32,
    known: Vec<Summit>,
    steps: Vec<Step>,
    /// The marks of the present climb, whose summit is not known yet.
    path: Vec<(Place, u64)>,
}

impl Clone for Summits {
    /// They are working memory, never state.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Summits {
    pub(crate) fn forget(&mut self) {
        self.first_number += self.known.len() as u32;
        self.known.clear();
        self.steps.clear();
        if self.first_number > u32::MAX / 2 {
            *self = Self::default();
        }
    }

    #[inline(always)]
    fn slot((word, y): Place) -> usize {
        (usize::from(word) * STACK_STRIDE + usize::from(y)) % MARKS
    }

    /// The summit to which any of `cells` is known to lead.
    #[inline(always)]
    fn recall(&self, place: Place, cells: u64, material: MaterialId) -> Option<usize> {
        let mark = self.marks.get(Self::slot(place))?;
        let number = mark.summit.wrapping_sub(self.first_number) as usize;
        let is_met =
            (mark.place == place) & (mark.cells & cells != 0) & (number < self.known.len());
        (is_met && self.known[number].material == material).then_some(number)
    }

    #[inline(always)]
    fn mark_path(&mut self, number: usize) {
        if self.marks.is_empty() {
            self.marks.resize(MARKS, Mark::default());
        }
        let summit = self.first_number + number as u32;
        for (place, cells) in self.path.drain(..) {
            self.marks[Self::slot(place)] = Mark { cells, place, summit };
        }
    }
}

/// Climbs in the bodies of one material.
pub(super) struct Climber<'a> {
    pub simd: Level,
    pub grid: &'a Grid,
    pub properties: Properties,
    pub first_side: i32,
}

// All of it is inlined, so that it is compiled for the vector instructions of its caller.
impl Climber<'_> {
    /// The top of the body that a cell belongs to. In a strip, it may be a column that is out of reach.
    #[inline(always)]
    pub(crate) fn summit(&self, summits: &mut Summits, [mut x, mut y]: [i32; 2]) -> [i32; 2] {
        let (grid, material) = (self.grid, self.properties.material);
        let (mut joined, mut previous) = (None, NO_STEP);
        let plateau = loop {
            if !grid.reaches(x) {
                break 0;
            }
            let foot = [x, y];
            y = grid.top_of_run(x, y, self.properties.cells);
            let (word, lane) = grid.locate(x);
            let run = run_at(self.body(word, y), lane);
            if run == 1 << lane && run << 1 >> 2 != 0 && previous == NO_STEP {
                return [x, y];
            }
            let cells = if self.properties.slide >= LONG_SLIDE { run } else { 1 << lane };
            let place = (word as u16, y as u16);
            if let Some(number) = summits.recall(place, cells, material) {
                let Summit { cell: [top_x, top_y], plateau, last_step, .. } = summits.known[number];
                if !grid.reaches(top_x) {
                    ([x, y], joined) = ([top_x, top_y], joined.or(Some(number)));
                    break 0;
                } else if top_y == y && self.properties.slide >= LONG_SLIDE {
                    break self.borne_part(cells, [x, y]);
                } else if top_y < y {
                    if let Some(left) = self.rest_of_plateau([top_x, top_y], plateau) {
                        ([x, y], joined, previous) =
                            ([left, top_y], joined.or(Some(number)), last_step);
                        break plateau;
                    }
                    // Its top has been taken since, so the climb goes on from the last step that is left.
                    let steps = std::iter::successors(summits.steps.get(last_step), |step| {
                        summits.steps.get(step.previous)
                    });
                    let mut higher = steps.take_while(|step| step.foot[1] < y);
                    if let Some(step) = higher.find(|step| self.is_body(step.foot[0], step.foot[1]))
                    {
                        ([x, y], joined, previous) =
                            (step.foot, joined.or(Some(number)), step.previous);
                        continue;
                    }
                }
            }
            summits.path.push((place, cells));
            summits.steps.push(Step { foot, previous });
            previous = summits.steps.len() - 1;
            match self.hop(x, y) {
                Some(column) => [x, y] = [column, y - 1],
                None => {
                    self.note_whole_row(summits, [x, y], run);
                    break self.borne_part(cells, [x, y]);
                }
            }
        };
        let summit = Summit { material, cell: [x, y], plateau, last_step: previous };
        let number = joined.unwrap_or(summits.known.len());
        match summits.known.get_mut(number) {
            Some(known) => *known = summit,
            None => summits.known.push(summit),
        }
        summits.mark_path(number);
        [x, y]
    }

    #[inline(always)]
    fn is_body(&self, x: i32, y: i32) -> bool {
        self.properties.cells.contains(self.grid.get(x, y))
    }

    #[inline(always)]
    fn body(&self, word: usize, y: i32) -> u64 {
        self.grid.row(y).within_by(self.simd, word, self.properties.cells)
    }

    /// Those of `cells` that lie on the same run as a cell does. The rest is cut off once that is taken.
    #[inline(always)]
    fn borne_part(&self, cells: u64, [x, y]: [i32; 2]) -> u64 {
        let (word, lane) = self.grid.locate(x);
        let beneath = self.body(word, y + 1);
        if beneath >> lane & 1 == 0 { 0 } else { cells & run_at(beneath, lane) }
    }

    /// The column of a plateau that is still there, and nearest to the last top.
    #[inline(always)]
    fn rest_of_plateau(&self, [x, y]: [i32; 2], plateau: u64) -> Option<i32> {
        let (word, lane) = self.grid.locate(x);
        let rest = self.body(word, y) & plateau;
        let (left, right) =
            ((rest << (63 - lane)).leading_zeros() as i32, (rest >> lane).trailing_zeros() as i32);
        let goes_left = (left < right) | ((left == right) & (self.first_side < 0));
        (rest != 0).then_some(x + std::hint::select_unpredictable(goes_left, -left, right))
    }

    /// The nearest column along a cell's row at which the body goes on upwards.
    #[inline(always)]
    fn hop(&self, x: i32, y: i32) -> Option<i32> {
        self.grid.nearest(
            x,
            self.properties.slide,
            self.first_side,
            #[inline(always)]
            |word| {
                let body = self.body(word, y);
                WordMasks { goal: body & self.body(word, y - 1), obstacle: !body }
            },
        )
    }

    /// Adds the rest of a top row to the path, so that a lake's surface is searched only once.
    #[inline(always)]
    fn note_whole_row(&self, summits: &mut Summits, [x, y]: [i32; 2], run: u64) {
        if self.properties.slide < LONG_SLIDE || run << 1 >> 2 << 1 == run {
            return;
        }
        let reach = self.properties.slide / 2;
        let (left, right) =
            (Span { y, left: x - reach, right: x }, Span { y, left: x, right: x + reach });
        let left = self
            .grid
            .rightmost(
                left,
                #[inline(always)]
                |word| !self.body(word, y),
            )
            .map_or(left.left, |end| end + 1);
        let right = self
            .grid
            .leftmost(
                right,
                #[inline(always)]
                |word| !self.body(word, y),
            )
            .map_or(right.right, |end| end - 1);
        let words = self.grid.words(Span { y, left, right });
        summits.path.extend(words.map(|(word, cells)| ((word as u16, y as u16), cells)));
    }
}
