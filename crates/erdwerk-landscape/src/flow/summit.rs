//! Finding the top of a body: climb, and hop along a row where the way up ends.

use fearless_simd::Level;

use super::climbs::{NO_STEP, Step, Summit, Summits};
use crate::geometry::Span;
use crate::grid::{Grid, WordMasks, run_at};
use crate::physics::Properties;

/// From this `MaxSlide` on, all cells of a run within one word count as having the same way up.
const LONG_SLIDE: i32 = 256;

/// How an earlier climb helps.
enum Shortcut {
    /// The climb ends at a cell, with its plateau and its last step.
    Top([i32; 2], u64, usize),
    /// The earlier top has been taken, so the climb goes on from the highest step that is left.
    Resume(Step),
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
            if previous == NO_STEP && run == 1 << lane && !touches_next_word(run) {
                return [x, y];
            }
            let (place, has_long_slide) =
                ((word as u16, y as u16), self.properties.slide >= LONG_SLIDE);
            let cells = if has_long_slide { run } else { 1 << lane };
            if let Some((number, known)) = summits.recall(place, cells, material) {
                if has_long_slide && known.cell[1] == y && grid.reaches(known.cell[0]) {
                    break self.borne_part(cells, [x, y]);
                } else if let Some(shortcut) = self.shortcut(summits, known, y) {
                    joined = joined.or(Some(number));
                    match shortcut {
                        Shortcut::Top(cell, plateau, last_step) => {
                            ([x, y], previous) = (cell, last_step);
                            break plateau;
                        }
                        Shortcut::Resume(step) => ([x, y], previous) = (step.foot, step.previous),
                    }
                    continue;
                }
            }
            summits.pass(place, cells);
            previous = summits.add_step(Step { foot, previous });
            let Some(column) = self.hop(x, y) else {
                if has_long_slide && touches_next_word(run) {
                    self.pass_whole_row(summits, [x, y]);
                }
                break self.borne_part(cells, [x, y]);
            };
            [x, y] = [column, y - 1];
        };
        summits.arrive(Summit { material, cell: [x, y], plateau, last_step: previous }, joined);
        [x, y]
    }

    /// What is left of an earlier climb above row `y`.
    #[inline(always)]
    fn shortcut(&self, summits: &Summits, known: Summit, y: i32) -> Option<Shortcut> {
        let Summit { cell: [top_x, top_y], plateau, last_step, .. } = known;
        if !self.grid.reaches(top_x) {
            return Some(Shortcut::Top(known.cell, 0, last_step));
        } else if top_y >= y {
            return None;
        } else if let Some(x) = self.rest_of_plateau(known.cell, plateau) {
            return Some(Shortcut::Top([x, top_y], plateau, last_step));
        }
        let mut higher = summits.steps_back(last_step).take_while(|step| step.foot[1] < y);
        higher.find(|step| self.is_body(step.foot[0], step.foot[1])).map(Shortcut::Resume)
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
    fn pass_whole_row(&self, summits: &mut Summits, [x, y]: [i32; 2]) {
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
        for (word, cells) in self.grid.words(Span { y, left, right }) {
            summits.pass((word as u16, y as u16), cells);
        }
    }
}

#[inline(always)]
fn touches_next_word(run: u64) -> bool {
    run & (1 | 1 << 63) != 0
}
