//! Passes events between landscape and units, and turns some into warnings.

use erdwerk_landscape::{Event, Landscape, ReactionError};
use erdwerk_play::{EventKind, Spawn};
use erdwerk_source::{Code, Diagnostic};

use super::Simulation;
use crate::codes::{LIMIT, REFUSED};
use crate::scene::Place;

/// No yield is spawned while this many units exist, since a blast can yield any number.
const MAX_UNITS_FOR_YIELDS: usize = 1000;
/// Later warnings name no line, since finding one takes a pass over the scene's text.
const MOST_WARNINGS_WITH_LINES: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Events {
    landscape: Vec<Event>,
    units: Vec<erdwerk_play::Event>,
}

impl Simulation {
    /// Smoke, sounds, ignitions and yields of the last frame and its steps.
    pub fn landscape_events(&self) -> &[Event] {
        &self.events.landscape
    }

    /// What happened to units in the last frame and its steps.
    pub fn unit_events(&self) -> &[erdwerk_play::Event] {
        &self.events.units
    }

    /// An event in words. None for the coming and going of effects and decals, which have no name.
    pub fn log_line(&self, event: &erdwerk_play::Event) -> Option<String> {
        let is_news = !matches!(event.kind, EventKind::Spawned { .. } | EventKind::Removed)
            || self.records.names.of(event.unit).is_some();
        is_news.then(|| event.describe(|unit| self.label(unit)))
    }

    /// Takes the problems since the last call, each once: warnings of refused orders, failed
    /// scripts and edits since a snapshot, and errors where a limit was reached.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    /// Acts on what has just happened, through the step at position `step` if one is given.
    pub(super) fn handle_events(&mut self, step: Option<usize>) {
        for event in self.landscape.as_mut().map(Landscape::take_events).unwrap_or_default() {
            match event {
                Event::Ignition { x, y } if self.has_flames() => self.ignite([x, y]),
                Event::Yield { x, y, ref object, count, .. } => {
                    self.take_yield(object, count, [x, y])
                }
                Event::ReactionFailed { function, error } => {
                    self.warn_of_reaction(&function, &error);
                    continue;
                }
                _ => {}
            }
            self.coming_events.landscape.push(event);
        }
        for event in self.world.take_events() {
            if let EventKind::OrderHeld { .. } | EventKind::OrderFailed { .. } = event.kind {
                let step = step.or_else(|| self.schedule.last_about(&self.label(event.unit)));
                self.report(
                    &REFUSED,
                    step,
                    event.describe(|unit| format!("`{}`", self.label(unit))),
                );
            }
            self.coming_events.units.push(event);
        }
    }

    fn ignite(&mut self, [x, y]: [i32; 2]) {
        let (Some(scale), Some(landscape)) = (self.scale(), &mut self.landscape) else { return };
        let before = self.world.flames().count();
        self.world.ignite(scale.point([x, y]));
        let is_fuel =
            landscape.material_at(x, y).is_some_and(|id| landscape.table()[id].inflammable);
        if landscape.table().game().rules().flames_cost_a_pixel
            && is_fuel
            && self.world.flames().count() > before
        {
            landscape.extract(x, y);
        }
    }

    fn take_yield(&mut self, object: &str, count: u32, pixel: [i32; 2]) {
        let total = self.records.yielded.entry(object.to_owned()).or_default();
        let before = std::mem::replace(total, total.saturating_add(count.into()));
        let numbers = before..*total;
        // Most games have no object for what their materials yield.
        let has_object = self.content.blueprints.get(object).is_some();
        let Some(scale) = self.scale().filter(|_| has_object) else { return };
        let room = MAX_UNITS_FOR_YIELDS.saturating_sub(self.world.unit_count());
        if count as usize > room {
            let cause = format!(
                "`{object}` is yielded and not spawned: yields stop at {MAX_UNITS_FOR_YIELDS} units"
            );
            self.report(&LIMIT, None, cause);
        }
        for number in numbers.take(room) {
            let Ok(unit) = self.spawn(object, Spawn::at(scale.point(pixel))) else { break };
            self.records.names.give(format!("{object}#{}", number + 1), unit);
        }
    }

    pub(super) fn report(&mut self, code: &Code, step: Option<usize>, cause: String) {
        if self.warned.insert(format!("{step:?} {cause}")) {
            let nowhere = Place::default();
            let step = step.filter(|_| self.warned.len() <= MOST_WARNINGS_WITH_LINES);
            let place = step.map_or(&nowhere, |number| &self.scene.steps[number].place);
            let message = format!("at frame {}, {cause}", self.frame());
            self.warnings.push(self.scene.problem(code, place, "do", message));
        }
    }

    fn warn_of_reaction(&mut self, function: &str, error: &ReactionError) {
        match error.downcast_ref::<Diagnostic>() {
            Some(problem) if self.warned.insert(problem.to_string()) => {
                self.warnings.push(problem.clone());
            }
            Some(_) => {}
            None => self.report(
                &LIMIT,
                None,
                format!("the reaction `{function}` is switched off: {error}"),
            ),
        }
    }
}
