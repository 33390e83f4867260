//! Finding a free cell for a pixel that is shut in, without walking its lake again for each pixel.
//!
//! A search spreads through a body a word of cells at a time, at first evenly and then upwards, and stops at the first
//! lighter cell. It keeps its frontier, so the next pixel goes on from there, and a search that
//! runs into another one joins it. All searches together thus walk each body once at most.
//! They stay true while cells are only filled, and must be [forgotten](Searches::forget) before any other use.

use std::collections::VecDeque;

use super::pushing::Rims;
use crate::Revision;
use crate::grid::{Grid, runs_through};
use crate::physics::{Cell, CellRange};

/// For how many patches a search spreads evenly. Most pixels were buried just now, near to the air.
const NEARBY_PATCHES: usize = 24;

/// What a search goes through.
#[derive(Clone, Copy)]
pub(super) struct Medium<'a> {
    /// Cells before this one are lighter, and the others are passable up to `end`.
    pub weight: Cell,
    pub end: Cell,
    /// What is passable from `end` on.
    pub porous: &'a [CellRange],
}

impl Medium<'_> {
    #[inline(always)]
    pub(super) fn passable(self, grid: &Grid, word: usize, y: i32) -> u64 {
        let row = grid.row(y);
        let mut barred = row.heavy(word, self.end);
        if barred != 0 {
            barred =
                self.porous.iter().fold(barred, |barred, &range| barred & !row.within(word, range));
        }
        row.heavy(word, self.weight) & !barred & grid.inside(word, y)
    }

    /// Equal for the searches that may join.
    fn kind(self) -> (Cell, bool) {
        (self.weight, self.porous.is_empty())
    }
}

/// Some cells of one word.
#[derive(Clone, Copy)]
struct Patch {
    word: u32,
    y: i32,
    cells: u64,
}

impl Patch {
    /// The passable run that has a cell, which must lie inside.
    fn of_run(grid: &Grid, medium: Medium<'_>, [x, y]: [i32; 2]) -> Self {
        let (word, lane) = grid.locate(x);
        let passable = medium.passable(grid, word, y);
        Self { word: word as u32, y, cells: runs_through(passable, 1 << lane) }
    }

    /// The cells that touch it: beneath, on both sides and then above.
    #[inline(always)]
    fn neighbours(self, first_side: i32) -> [Self; 5] {
        let Self { word, y, cells } = self;
        let left = Self { word: word - 1, y, cells: cells << 63 };
        let right = Self { word: word + 1, y, cells: cells >> 63 };
        let [later, first] = if first_side < 0 { [right, left] } else { [left, right] };
        let beside = Self { cells: (cells << 1 | cells >> 1) & !cells, ..self };
        [Self { y: y + 1, ..self }, later, first, beside, Self { y: y - 1, ..self }]
    }

    /// The column of its first cell from `side`.
    #[inline(always)]
    fn column(self, grid: &Grid, side: i32) -> i32 {
        let lane =
            if side < 0 { self.cells.trailing_zeros() } else { 63 - self.cells.leading_zeros() };
        grid.x_of(self.word as usize, lane)
    }

    /// A lighter cell inside the landscape that touches it.
    #[inline(always)]
    fn exit(self, grid: &Grid, weight: Cell, side: i32) -> Option<[i32; 2]> {
        for Self { word, y, cells } in self.neighbours(side) {
            let free =
                if cells == 0 { 0 } else { cells & !grid.row(y).heavy(word as usize, weight) };
            if free != 0
                && let cells @ 1.. = free & grid.inside(word as usize, y)
            {
                return Some([Self { word, y, cells }.column(grid, side), y]);
            }
        }
        None
    }
}

/// Cells that a search has reached. The marks of one word form a list.
struct Mark {
    cells: u64,
    kind: (Cell, bool),
    search: u32,
    /// The number of the next mark plus one, or 0.
    next: u32,
}

struct Search {
    /// Its own number, until it has joined another.
    joined: u32,
    /// What it has reached and not yet left behind. The last is looked at first.
    frontier: VecDeque<Patch>,
}

#[derive(Default)]
pub(crate) struct Searches {
    /// For each word of the grid, the number of its first mark plus one. It is allocated on first use.
    first_marks: Vec<u32>,
    marked_words: Vec<u32>,
    marks: Vec<Mark>,
    searches: Vec<Search>,
    pub(super) rims: Rims,
    /// Since when the grid is unchanged, if no search has found anything.
    fruitless_since: Option<Revision>,
}

impl Searches {
    /// Forgets all that could give another result than a new search does.
    pub(crate) fn forget(&mut self, grid: &Grid) {
        if self.fruitless_since.replace(grid.tiles.revision()) != self.fruitless_since {
            self.marked_words.drain(..).for_each(|word| self.first_marks[word as usize] = 0);
            self.marks.clear();
            self.searches.clear();
        }
        self.rims.forget(grid);
    }

    /// A lighter cell that `origin` is connected to through `medium`. `side` wins ties.
    pub(super) fn find(
        &mut self,
        grid: &Grid,
        medium: Medium<'_>,
        origin: [i32; 2],
        side: i32,
    ) -> Option<[i32; 2]> {
        let patch =
            grid.contains(origin[0], origin[1]).then(|| Patch::of_run(grid, medium, origin))?;
        if patch.cells == 0 {
            return None;
        } else if let Some(exit) = patch.exit(grid, medium.weight, side) {
            return Some(exit);
        }
        self.first_marks.resize(grid.word_count(), 0);
        let mut search = self.search_at(grid, medium, patch);
        let nearby = self.marks.len() + NEARBY_PATCHES;
        while let Some(&patch) = self.searches[search].frontier.back() {
            if let Some(exit) = patch.exit(grid, medium.weight, side) {
                self.fruitless_since = None;
                return Some(exit);
            }
            self.searches[search].frontier.pop_back();
            let before = search;
            for next in patch.neighbours(side) {
                if next.cells == 0
                    || next.cells & !self.newest_mark(grid, medium, next, search) == 0
                {
                    continue;
                }
                let cells =
                    runs_through(medium.passable(grid, next.word as usize, next.y), next.cells);
                if cells == 0 {
                    continue;
                }
                let Some(new) = self.claim(grid, medium, Patch { cells, ..next }, &mut search)
                else {
                    continue;
                };
                // The search that it has joined may know a way out already, and ways down come last.
                match search == before && self.marks.len() > nearby && next.y <= patch.y {
                    true => self.searches[search].frontier.push_back(new),
                    false => self.searches[search].frontier.push_front(new),
                }
            }
            // Going straight up takes one step, however far it is.
            let x = patch.column(grid, side);
            let has_risen =
                self.searches[search].frontier.back().is_some_and(|next| next.y < patch.y);
            let top = if has_risen { grid.unchanged_up_to([x], patch.y) } else { patch.y };
            if search == before
                && self.marks.len() > nearby
                && top < patch.y - 1
                && grid.get(x, patch.y) < medium.end
            {
                let top =
                    self.claim(grid, medium, Patch::of_run(grid, medium, [x, top]), &mut search);
                self.searches[search].frontier.extend(top);
            }
        }
        None
    }

    /// Some cells of a patch's word that `search` has reached. It spares most neighbours a closer look.
    #[inline(always)]
    fn newest_mark(&self, grid: &Grid, medium: Medium<'_>, patch: Patch, search: usize) -> u64 {
        let number = self.first_marks[grid.word_number(patch.word as usize, patch.y)] as usize;
        let is_own = |mark: &&Mark| mark.search as usize == search && mark.kind == medium.kind();
        self.marks.get(number.wrapping_sub(1)).filter(is_own).map_or(0, |mark| mark.cells)
    }

    /// The search that has reached a patch, or else a new one that starts there.
    fn search_at(&mut self, grid: &Grid, medium: Medium<'_>, patch: Patch) -> usize {
        let new = self.searches.len();
        self.searches.push(Search { joined: new as u32, frontier: VecDeque::new() });
        let mut search = new;
        match self.claim(grid, medium, patch, &mut search) {
            Some(patch) => self.searches[search].frontier.push_front(patch),
            None => _ = self.searches.pop(),
        }
        search
    }

    /// Marks and returns what is new of a patch. `search` joins those that have reached the rest.
    #[inline(always)]
    fn claim(
        &mut self,
        grid: &Grid,
        medium: Medium<'_>,
        mut patch: Patch,
        search: &mut usize,
    ) -> Option<Patch> {
        let (word, kind) = (grid.word_number(patch.word as usize, patch.y), medium.kind());
        let first = self.first_marks[word];
        let mut next = first;
        while let Some(mark) = self.marks.get((next as usize).wrapping_sub(1)) {
            next = mark.next;
            if mark.kind == kind && mark.cells & patch.cells != 0 {
                patch.cells &= !mark.cells;
                *search = self.join(*search, mark.search as usize);
            }
        }
        if patch.cells == 0 {
            return None;
        } else if first == 0 {
            self.marked_words.push(word as u32);
        }
        self.marks.push(Mark { cells: patch.cells, kind, search: *search as u32, next: first });
        self.first_marks[word] = self.marks.len() as u32;
        Some(patch)
    }

    /// Makes `search` a part of `other`, and returns what they have become.
    #[inline(always)]
    fn join(&mut self, search: usize, mut other: usize) -> usize {
        while let joined = self.searches[other].joined as usize
            && joined != other
        {
            self.searches[other].joined = self.searches[joined].joined;
            other = joined;
        }
        if other != search {
            let mut own = std::mem::take(&mut self.searches[search].frontier);
            let theirs = &mut self.searches[other].frontier;
            // Either way the other's patches come last, and the shorter list is the one that moves.
            if own.len() > theirs.len() {
                own.append(theirs);
                *theirs = own;
            } else {
                own.into_iter().rev().for_each(|patch| theirs.push_front(patch));
            }
            self.searches[search].joined = other as u32;
        }
        other
    }
}
