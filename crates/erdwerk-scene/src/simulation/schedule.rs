//! Which steps come next, so that a frame looks only at its own.

use std::collections::{BTreeMap, BTreeSet};

use crate::Step;

/// Knows steps by their positions in the scene.
#[derive(Clone, Default)]
pub(super) struct Schedule {
    /// Each step that is not over, after the frame of its next turn.
    turns: BTreeSet<(u64, usize)>,
    /// By a unit's name, the last step that was about it.
    last_about: BTreeMap<String, usize>,
}

impl Schedule {
    /// For `frame`, in which the steps before `next_step` have had their turn.
    pub(super) fn new(steps: &[Step], frame: u64, next_step: usize) -> Self {
        let (mut schedule, mut past) = (Self::default(), Vec::new());
        for (position, step) in steps.iter().enumerate() {
            let from = frame + u64::from(position < next_step);
            if from.max(step.frame) <= step.until {
                schedule.turns.insert((from.max(step.frame), position));
            }
            if step.frame < from {
                past.push((step.until.min(from - 1), position));
            }
        }
        past.sort_unstable();
        past.into_iter().for_each(|(_, position)| schedule.note(position, &steps[position]));
        schedule
    }

    /// The steps whose turn in `frame` is still to come.
    pub(super) fn due(&self, frame: u64) -> impl Iterator<Item = usize> {
        self.turns.range(..(frame + 1, 0)).map(|&(_, position)| position)
    }

    /// Gives the next step of `frame` its turn.
    pub(super) fn take_turn(&mut self, steps: &[Step], frame: u64) -> Option<usize> {
        let position = self.due(frame).next()?;
        self.turns.pop_first();
        if frame < steps[position].until {
            self.turns.insert((frame + 1, position));
        }
        self.note(position, &steps[position]);
        Some(position)
    }

    /// Whether a step from `first` on has a turn to come.
    pub(super) fn has_turns_from(&self, first: usize) -> bool {
        self.turns.iter().any(|&(_, position)| position >= first)
    }

    /// Takes in that a step runs.
    pub(super) fn note(&mut self, position: usize, step: &Step) {
        if let Some(unit) = step.action.unit().or(step.action.new_name()) {
            self.last_about.insert(unit.to_owned(), position);
        }
    }

    /// The step that last spawned a unit or told it something.
    pub(super) fn last_about(&self, unit: &str) -> Option<usize> {
        self.last_about.get(unit).copied()
    }
}
