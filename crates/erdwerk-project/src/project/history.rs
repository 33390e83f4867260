//! The undo stack. A step is the bytes of each file before and after, so undoing needs no
//! knowledge of any format.

use erdwerk_source::Bytes;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// A file's contents; `None` if it does not exist.
pub(super) type Contents = Option<Bytes>;

pub(super) struct Step {
    pub name: String,
    /// Before and after.
    pub files: BTreeMap<PathBuf, [Contents; 2]>,
}

#[derive(Default)]
pub(super) struct History {
    pub steps: Vec<Step>,
    /// How many steps are applied.
    pub position: usize,
    /// The gesture that may still add to the last step.
    pub open_gesture: Option<u64>,
}

impl History {
    pub(crate) fn push(&mut self, step: Step, gesture: Option<u64>) {
        self.steps.truncate(self.position);
        let continues = gesture.is_some() && gesture == self.open_gesture;
        let step = match self.steps.pop_if(|_| continues) {
            Some(earlier) => earlier.followed_by(step),
            None => step,
        };
        // A drag that ends where it began leaves no step.
        let changes = step.files.values().any(|[before, after]| before != after);
        self.open_gesture = gesture.filter(|_| changes);
        self.steps.extend(changes.then_some(step));
        self.position = self.steps.len();
    }

    /// Moves one step towards `target`, giving the contents that the files must then have.
    pub(crate) fn step_towards(&mut self, target: usize) -> Option<Vec<(PathBuf, Contents)>> {
        self.open_gesture = None;
        let forwards = target > self.position;
        let index = if forwards { self.position } else { self.position.checked_sub(1)? };
        let step = self.steps.get(index).filter(|_| target != self.position)?;
        let side = usize::from(forwards);
        self.position = index + side;
        Some(step.files.iter().map(|(path, sides)| (path.clone(), sides[side].clone())).collect())
    }
}

impl Step {
    fn followed_by(mut self, later: Step) -> Step {
        for (path, [before, after]) in later.files {
            self.files.entry(path).or_insert([before, None])[1] = after;
        }
        self
    }
}
