//! Changes to a running simulation: actions, other content, and going back.

use std::sync::Arc;
use std::time::Duration;

use erdwerk_fields::{FieldValue, Kind, Value};
use erdwerk_landscape::{Landscape, Snapshot};
use erdwerk_play::World;
use erdwerk_source::Diagnostic;
use erdwerk_toml::{KeyPath, accept_at};

use super::check::Checker;
use super::{Events, Records, Schedule, Simulation, with_textures_of};
use crate::codes::BAD_VALUE;
use crate::{Content, SceneRules, Step, StepAction, scripts};

/// About what a unit holds, with its guns, orders and place in the search grid.
const BYTES_A_UNIT: usize = 1024;

/// The state at the start of a frame, and the content that it was played on with.
#[derive(Clone)]
pub(crate) struct Checkpoint {
    content: Content,
    landscape: Option<Snapshot>,
    world: World,
    records: Records,
}

impl Checkpoint {
    pub(crate) fn frame(&self) -> u64 {
        self.world.frame()
    }

    pub(crate) fn content(&self) -> &Content {
        &self.content
    }

    /// About how many bytes it holds that `other` does not share.
    pub(crate) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let other = other.and_then(|other| other.landscape.as_ref());
        size_of::<Self>()
            + self.landscape.as_ref().map_or(0, |landscape| landscape.bytes_beyond(other))
            + self.world.unit_count() * BYTES_A_UNIT
    }
}

impl Simulation {
    /// Carries out an action now, after the scene's own steps of this frame, and adds it to
    /// [`scene`](Self::scene). With the same content, that scene replays to the same hash.
    ///
    /// An action that cannot be carried out changes nothing and is not recorded. After a rewind,
    /// one that was already recorded for this frame is carried out and recorded only once.
    pub fn act(&mut self, action: StepAction) -> Result<(), Diagnostic> {
        let (frame, step) = (self.frame(), Step::at(self.frame(), action));
        if self.replays(&step.action) {
            return Ok(());
        }
        self.check_recordable(&step)?;
        self.run_due_steps();
        self.perform(&step.action)
            .map_err(|(code, cause)| Diagnostic::new(code, &self.scene.file, cause))?;
        match self.scene.steps[self.first_recorded..].last_mut() {
            // A tool that is held still makes one step.
            Some(last) if last.until + 1 == frame && last.action == step.action => {
                last.until = frame
            }
            _ => self.scene.steps.push(step),
        }
        self.next_step = self.scene.steps.len();
        let position = self.next_step - 1;
        self.schedule.note(position, &self.scene.steps[position]);
        self.handle_events(Some(position));
        Ok(())
    }

    /// Runs this frame's steps if `action` is among the recorded ones, and says whether it is.
    fn replays(&mut self, action: &StepAction) -> bool {
        let is_it = |number: usize| {
            number >= self.first_recorded && self.scene.steps[number].action == *action
        };
        if self.schedule.due(self.frame()).any(is_it) {
            self.run_due_steps();
        }
        let steps = &self.scene.steps;
        let found = self.replayed.iter().position(|&number| steps[number].action == *action);
        found.map(|position| self.replayed.remove(position)).is_some()
    }

    /// Fails where a scene file with this step would.
    fn check_recordable(&self, step: &Step) -> Result<(), Diagnostic> {
        let kind = Kind::Record(Step::FIELDS);
        if let Some(found) = accept_at(kind, &written(step), &KeyPath::default()).1.pop() {
            let mut problem = Diagnostic::new(&BAD_VALUE, &self.scene.file, found.message);
            problem.remedy = found.remedy;
            return Err(problem);
        }
        let has_new_name = step.action.new_name().is_none_or(|name| self.is_name_free(name));
        let bounds = self.landscape.as_ref().map(Landscape::bounds);
        Checker { scene: &self.scene, content: &self.content, bounds }.step(step, has_new_name)
    }

    /// Whether no unit has this name, and no step will give it.
    pub fn is_name_free(&self, name: &str) -> bool {
        self.unit(name).is_none()
            && self.scene.steps.iter().all(|step| step.action.new_name() != Some(name))
    }

    /// Records what was done to `other`, as if it had been done here and been rewound.
    pub fn take_over_actions(&mut self, other: &Self) {
        self.scene.steps.truncate(self.first_recorded);
        self.scene.steps.extend_from_slice(&other.scene.steps[other.first_recorded..]);
        self.reschedule();
    }

    /// After a rewind, drops the recorded actions that lie ahead. Otherwise they run again.
    ///
    /// A [`Timeline`](crate::Timeline) drops them with its next `record`.
    pub fn forget_later_actions(&mut self) {
        let (frame, mut kept) = (self.frame(), 0);
        self.replayed.clear();
        if !self.schedule.has_turns_from(self.first_recorded) {
            return;
        }
        let recorded = self.scene.steps.split_off(self.first_recorded);
        for (mut step, number) in recorded.into_iter().zip(self.first_recorded..) {
            let has_had_turn = number < self.next_step;
            let end = frame + u64::from(has_had_turn);
            if step.frame < end {
                step.until = step.until.min(end - 1);
                self.scene.steps.push(step);
                kept += usize::from(has_had_turn);
            }
        }
        self.next_step = self.next_step.min(self.first_recorded + kept);
        self.reschedule();
    }

    /// Frees the recorded actions that ended before both `frame` and the present one. Afterwards
    /// [`scene`](Self::scene) does not replay the run, and a rewind must not go further back.
    pub fn forget_actions_before(&mut self, frame: u64) {
        let (frame, steps) = (frame.min(self.frame()), std::mem::take(&mut self.scene.steps));
        let is_kept = |(at, step): &(usize, Step)| *at < self.first_recorded || step.until >= frame;
        let kept: Vec<usize>;
        (kept, self.scene.steps) = steps.into_iter().enumerate().filter(is_kept).unzip();
        for position in self.replayed.iter_mut().chain([&mut self.next_step]) {
            *position = kept.partition_point(|at| at < position);
        }
        self.reschedule();
    }

    fn reschedule(&mut self) {
        self.schedule = Schedule::new(&self.scene.steps, self.frame(), self.next_step);
    }

    /// Goes on with other definitions, and keeps the world. Materials are matched by name.
    pub fn set_content(&mut self, content: Content) {
        let content = with_textures_of(&self.scene, &self.map_textures, content);
        let old = std::mem::replace(&mut self.content, content);
        let new = &self.content;
        if let Some(landscape) = &mut self.landscape {
            let has_other_table = !Arc::ptr_eq(&old.materials, &new.materials);
            if has_other_table || !Arc::ptr_eq(&old.scripts, &new.scripts) {
                scripts::replace(landscape, &old, new);
                self.warned.clear();
            }
        }
        if !Arc::ptr_eq(&old.blueprints, &new.blueprints) {
            self.world.set_blueprints(new.blueprints.clone());
        }
        let changed = |rule: fn(SceneRules) -> Option<bool>| {
            rule(new.rules)
                .filter(|&is_on| rule(self.scene.rules).is_none() && rule(old.rules) != Some(is_on))
        };
        self.adjust(&StepAction::Rules(SceneRules {
            max_air_speed: changed(|rules| rules.max_air_speed),
            pressure: changed(|rules| rules.pressure),
            flames: changed(|rules| rules.flames),
        }));
        self.handle_events(None);
    }

    /// How long the last frame took with its steps, which is what playing it again costs.
    pub(crate) fn step_time(&self) -> Duration {
        self.step_time
    }

    /// Whether steps of the present frame have already run, as they do before an action.
    pub(crate) fn is_within_frame(&self) -> bool {
        self.next_step > 0
    }

    /// The present state, unless steps of this frame have already run.
    pub(crate) fn checkpoint(&self) -> Option<Checkpoint> {
        (!self.is_within_frame()).then(|| Checkpoint {
            content: self.content.clone(),
            landscape: self.landscape.as_ref().map(Landscape::snapshot),
            world: self.world.clone(),
            records: self.records.clone(),
        })
    }

    /// Shows `frame` as it was: plays on from `checkpoint` with the content of that time.
    pub(crate) fn replay(&mut self, checkpoint: &Checkpoint, frame: u64) {
        let present = self.content.clone();
        self.set_content(checkpoint.content.clone());
        if let Some((landscape, snapshot)) =
            self.landscape.as_mut().zip(checkpoint.landscape.as_ref())
        {
            landscape.restore(snapshot);
        }
        (self.world, self.records) = (checkpoint.world.clone(), checkpoint.records.clone());
        self.begin_frame_at(0);
        self.verdicts.forget_after(self.frame());
        while self.frame() < frame {
            self.step();
        }
        self.set_content(present);
    }

    /// Forgets what belonged to the frame that was left by a jump in time.
    pub(super) fn begin_frame_at(&mut self, next_step: usize) {
        self.next_step = next_step;
        self.reschedule();
        self.replayed.clear();
        (self.events, self.coming_events) = (Events::default(), Events::default());
    }
}

/// The keys that a file would have for `step`.
fn written(step: &Step) -> Value {
    let mut keys = step.to_value();
    if let Value::Table(entries) = &mut keys {
        entries.retain(|(_, value)| *value != Value::None);
    }
    keys
}
