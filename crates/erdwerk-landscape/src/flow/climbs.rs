//! What earlier climbs have found.
//!
//! Neighbours climb the same slope. So each climb marks where it hopped, and one that meets a mark
//! goes straight to where that climb ended. Marks hold within one step, and so need not be saved.

use crate::MaterialId;

const MARKS: usize = 2048;
/// Sets the marks of neighbouring stacks far apart in the table.
const STACK_STRIDE: usize = 787;

/// Where climbs have ended.
#[derive(Clone, Copy)]
pub(super) struct Summit {
    pub material: MaterialId,
    pub cell: [i32; 2],
    /// The cells of that word which are as good a top as `cell`.
    pub plateau: u64,
    pub last_step: usize,
}

/// A straight part of a climb.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub foot: [i32; 2],
    pub previous: usize,
}

pub(super) const NO_STEP: usize = usize::MAX;

/// Some cells of one word that a climb has passed.
#[derive(Clone, Copy, Default)]
struct Mark {
    cells: u64,
    place: Place,
    summit: u32,
}

/// The number of a word within its row, and the row.
pub(super) type Place = (u16, u16);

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

    /// The summit to which any of `cells` is known to lead, and its number.
    #[inline(always)]
    pub(super) fn recall(
        &self,
        place: Place,
        cells: u64,
        material: MaterialId,
    ) -> Option<(usize, Summit)> {
        let mark = self.marks.get(Self::slot(place))?;
        let number = mark.summit.wrapping_sub(self.first_number) as usize;
        let is_met =
            (mark.place == place) & (mark.cells & cells != 0) & (number < self.known.len());
        is_met
            .then(|| (number, self.known[number]))
            .filter(|(_, summit)| summit.material == material)
    }

    /// Notes cells that lead to the summit of the present climb.
    #[inline(always)]
    pub(super) fn pass(&mut self, place: Place, cells: u64) {
        self.path.push((place, cells));
    }

    /// Returns the step's number.
    #[inline(always)]
    pub(super) fn add_step(&mut self, step: Step) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// The steps of a climb, from `last` downwards.
    #[inline(always)]
    pub(super) fn steps_back(&self, last: usize) -> impl Iterator<Item = Step> {
        std::iter::successors(self.steps.get(last), |step| self.steps.get(step.previous)).copied()
    }

    /// Ends the present climb. If it has joined an earlier one, that now leads here too.
    #[inline(always)]
    pub(super) fn arrive(&mut self, summit: Summit, joined: Option<usize>) {
        let number = joined.unwrap_or(self.known.len());
        match self.known.get_mut(number) {
            Some(known) => *known = summit,
            None => self.known.push(summit),
        }
        if self.marks.is_empty() {
            self.marks.resize(MARKS, Mark::default());
        }
        let summit = self.first_number + number as u32;
        for (place, cells) in self.path.drain(..) {
            self.marks[Self::slot(place)] = Mark { cells, place, summit };
        }
    }
}
