//! A scene while it is played.

mod check;
mod events;
mod live;
mod names;
mod perform;
mod schedule;
mod snapshot;
mod verdicts;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use erdwerk_landscape::{Landscape, Stopwatch};
use erdwerk_play::{UnitId, World};
use erdwerk_source::Diagnostic;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::codes::{BAD_VALUE, NO_LANDSCAPE};
use crate::ground::on_ground;
use crate::{Content, Counts, Problems, Scale, Scene, Start, StepAction, scripts};
use check::Checker;
use events::Events;
pub(crate) use live::Checkpoint;
use names::UnitNames;
use schedule::Schedule;
pub use verdicts::Verdict;
use verdicts::Verdicts;

/// A scene while it is played: its landscape, its units, and how far its steps have got.
///
/// The same scene, content and seed give the same [hash](Self::hash) at every frame, on any
/// machine. A clone goes on exactly as the original would.
#[derive(Clone)]
pub struct Simulation {
    scene: Scene,
    /// Steps from this position on were recorded by [`Self::act`].
    first_recorded: usize,
    /// Steps before this position have had their turn in the present frame.
    next_step: usize,
    schedule: Schedule,
    /// Recorded steps that have run again in this frame, after a rewind, and that no call of
    /// [`Self::act`] has repeated yet.
    replayed: Vec<usize>,
    verdicts: Verdicts,
    content: Content,
    /// The pairs of material and texture that a generated map has, and the content's TexMap lacks.
    map_textures: Vec<String>,
    landscape: Option<Landscape>,
    world: World,
    records: Records,
    /// Those of the last frame, and those since.
    events: Events,
    coming_events: Events,
    warnings: Vec<Diagnostic>,
    /// The causes that have had their warning.
    warned: BTreeSet<String>,
    /// How long the last call of [`Self::step`] took, with the scene's steps.
    step_time: Duration,
}

/// The state that is neither the landscape's nor the units'.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Records {
    names: UnitNames,
    yielded: Counts,
    /// See [`SceneRules::flames`](crate::Rules::flames). Only a stored snapshot can leave it unset.
    has_flames: Option<bool>,
}

impl Simulation {
    /// Frame 0 of a scene on flat ground or a blank landscape, or all that is wrong with it.
    pub fn new(scene: Scene, content: Content) -> Result<Self, Problems> {
        let content = with_textures_of(&scene, &[], content);
        let problem = |code, message| Problems::from(Diagnostic::new(code, &scene.file, message));
        let landscape = match scene.start {
            Start::Flat => None,
            Start::Blank { width, height } => Some(
                Landscape::new(content.materials.clone(), width, height)
                    .map_err(|cause| problem(&BAD_VALUE, cause.to_string()))?,
            ),
            Start::Map { .. } => {
                return Err(problem(&NO_LANDSCAPE, "the scene's map has not been loaded".into()));
            }
        };
        Self::start(scene, content, landscape)
    }

    /// Frame 0 of a scene on the given landscape, such as a [scenario's](crate::scenario), or all that
    /// is wrong with it. The scene's `start` is not read.
    pub fn on_landscape(
        scene: Scene,
        content: Content,
        mut landscape: Landscape,
    ) -> Result<Self, Problems> {
        let table = landscape.table();
        let pairs = table.palette().map(|(_, entry)| {
            format!("{}-{}", table[entry.material].name, entry.textures.join("-"))
        });
        let map_textures: Vec<_> =
            pairs.filter(|pair| content.materials.index_of(pair).is_none()).collect();
        let content = with_textures_of(&scene, &map_textures, content);
        landscape.set_table(content.materials.clone());
        Self::start(scene, content, Some(landscape))
            .map(|simulation| Self { map_textures, ..simulation })
    }

    fn start(
        scene: Scene,
        content: Content,
        mut landscape: Option<Landscape>,
    ) -> Result<Self, Problems> {
        let bounds = landscape.as_ref().map(Landscape::bounds);
        Problems::check(Checker { scene: &scene, content: &content, bounds }.problems())?;
        if let Some(landscape) = &mut landscape {
            landscape.set_seed(scene.effective_seed());
            scripts::register(landscape, &content);
        }
        let settings = [
            Some(StepAction::Rules(content.rules)),
            Some(StepAction::Rules(scene.rules)),
            scene.temperature.map(|value| StepAction::Temperature { value }),
            scene.wind.map(|value| StepAction::Wind { value }),
            scene.gravity.map(|value| StepAction::Gravity { value }),
        ];
        let mut simulation = Self {
            world: World::new(content.blueprints.clone(), scene.effective_seed()),
            first_recorded: scene.steps.len(),
            next_step: 0,
            schedule: Schedule::new(&scene.steps, 0, 0),
            replayed: Vec::new(),
            verdicts: Verdicts::new(&scene),
            scene,
            content,
            map_textures: Vec::new(),
            landscape,
            records: Records { has_flames: Some(true), ..Records::default() },
            events: Events::default(),
            coming_events: Events::default(),
            warnings: Vec::new(),
            warned: BTreeSet::new(),
            step_time: Duration::ZERO,
        };
        settings.iter().flatten().for_each(|setting| simulation.adjust(setting));
        simulation.judge();
        Ok(simulation)
    }

    /// Runs the scene's steps of this frame, then plays it: units first, then the landscape.
    ///
    /// Returns how long the playing took, without the scene's steps.
    pub fn step(&mut self) -> Duration {
        let mut stopwatch = Stopwatch::start();
        self.run_due_steps();
        let due_steps = stopwatch.lap();

        let (world, scale) = (&mut self.world, pixels_per_metre(&self.scene, &self.content));
        on_ground(self.landscape.as_mut(), scale, |ground| world.step(ground));
        if let Some(landscape) = &mut self.landscape {
            landscape.step();
        }
        self.handle_events(None);
        let stepped = stopwatch.lap();

        self.events = std::mem::take(&mut self.coming_events);
        self.next_step = 0;
        self.replayed.clear();
        self.judge();
        self.step_time = due_steps + stepped + stopwatch.lap();
        stepped
    }

    /// How many frames have been played.
    pub fn frame(&self) -> u64 {
        self.world.frame()
    }

    /// The scene, with all that [`act`](Self::act) has added to it.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What it is played with now.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The landscape; none on flat ground.
    pub fn landscape(&self) -> Option<&Landscape> {
        self.landscape.as_ref()
    }

    /// The landscape, to set its threads or register reactions. Changes made here are not recorded.
    ///
    /// A registered reaction stays, unless a script of the content defines its name.
    pub fn landscape_mut(&mut self) -> Option<&mut Landscape> {
        self.landscape.as_mut()
    }

    /// How the landscape's pixels lie among the units' metres; none on flat ground.
    pub fn scale(&self) -> Option<Scale> {
        Some(Scale::new(self.landscape()?, pixels_per_metre(&self.scene, &self.content)))
    }

    /// The units.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The unit that was given this name. It may be gone.
    pub fn unit(&self, name: &str) -> Option<UnitId> {
        self.records.names.by_name().get(name).copied()
    }

    /// Every name that was given, with its unit.
    pub fn named_units(&self) -> impl Iterator<Item = (&str, UnitId)> {
        self.records.names.by_name().iter().map(|(name, &id)| (name.as_str(), id))
    }

    /// What to call a unit in a log: its name, else its object.
    pub fn label(&self, unit: UnitId) -> String {
        let name = self.records.names.of(unit);
        let object = || Some(self.world.unit(unit)?.object());
        name.or_else(object).map_or_else(|| unit.to_string(), str::to_owned)
    }

    /// Whether ignitions make flames now.
    pub fn has_flames(&self) -> bool {
        self.records.has_flames == Some(true)
    }

    /// The pixels at which flames burn.
    pub fn flames(&self) -> impl Iterator<Item = [i32; 2]> {
        let scale = self.scale();
        self.world.flames().filter_map(move |flame| Some(scale?.pixel(flame)))
    }

    /// What digging and blasting have yielded so far, by object id.
    pub(crate) fn yielded(&self) -> &Counts {
        &self.records.yielded
    }

    /// A digest of the whole state.
    pub fn hash(&self) -> u64 {
        let parts =
            (self.landscape.as_ref().map(Landscape::hash), self.world.hash(), &self.records);
        xxh3_64(&serde_json::to_vec(&parts).expect("the records have only names as keys"))
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Simulation")
            .field("scene", &self.scene.file)
            .field("frame", &self.frame())
            .finish_non_exhaustive()
    }
}

fn pixels_per_metre(scene: &Scene, content: &Content) -> f64 {
    match scene.pixels_per_metre.unwrap_or(content.pixels_per_metre) {
        wanted if wanted.is_nan() => Scale::DEFAULT,
        wanted => wanted.clamp(*Scale::RANGE.start(), *Scale::RANGE.end()),
    }
}

/// Gives an index to each pair of material and texture that the map has or the scene draws, and the TexMap lacks.
fn with_textures_of(scene: &Scene, map_textures: &[String], mut content: Content) -> Content {
    let drawn = scene.steps.iter().filter_map(|step| match &step.action {
        StepAction::Fill { material, .. } | StepAction::Paint { material, .. } => Some(material),
        _ => None,
    });
    for pair in map_textures.iter().chain(drawn) {
        if content.materials.index_of(pair).is_none() {
            // What cannot be added is reported by the checker, or when the step runs.
            Arc::make_mut(&mut content.materials).add_index(pair).ok();
        }
    }
    content
}
