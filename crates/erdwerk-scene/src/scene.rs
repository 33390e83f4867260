//! A scene: where a run starts, what is done when, and what is measured.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_fields::record;
use erdwerk_ocm::Game;
use erdwerk_source::{Code, Diagnostic, Vfs};

use crate::file::keys::{FLAG, FRAME, RECT, SceneName, key, name};
use crate::scenario::{MapChoices, Scenario};
use crate::{Expect, Problems, StepAction};

/// What a scene file says. A value that is `None` is left to the map or the project.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// The file that messages name, and that the path of a map is written relative to.
    pub file: PathBuf,
    /// The game whose rules it is meant for.
    pub game: Option<Game>,
    /// The ground at frame 0.
    pub start: Start,
    /// From -100 to 100.
    pub temperature: Option<i32>,
    /// From -100 to 100.
    pub wind: Option<i32>,
    /// In percent.
    pub gravity: Option<i32>,
    /// What all chances derive from.
    pub seed: Option<u64>,
    /// The players and parameters for which a scenario generates its map.
    pub choices: MapChoices,
    /// Switches of the simulation.
    pub rules: SceneRules,
    /// The scale at which units stand on the landscape.
    pub pixels_per_metre: Option<f64>,
    /// What is done. Those of one frame run in this order.
    pub steps: Vec<Step>,
    /// Where samples count pixels.
    pub probes: Vec<Probe>,
    /// What samples must show.
    pub expects: Vec<Expect>,
    pub(crate) text: Arc<str>,
}

/// The ground at frame 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// An endless plane for units, and no landscape.
    #[default]
    Flat,
    /// All sky, closed but for the top.
    Blank {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// What [`Scenario::load`] reads.
    Map {
        /// A scenario, a BMP or an indexed PNG.
        path: PathBuf,
        /// Pixels for each cell of the map, in place of the map's own zoom.
        zoom: Option<u32>,
    },
}

record! {
    /// Switches of the simulation. One that is `None` stays as it is.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct SceneRules: SceneName {
        /// Whether `MaxAirSpeed` limits loose pixels. At the start it is as the project says, else off.
        pub max_air_speed: Option<bool> = None => FLAG,
        /// Whether connected liquids level. At the start it is as the project says, else off.
        pub pressure: Option<bool> = None => FLAG,
        /// Whether ignitions make flames, which eat `Inflammable` material. At the start it is on.
        pub flames: Option<bool> = None => FLAG,
    }
}

record! {
    /// An action, and the frames before which it runs.
    #[derive(Clone, Debug)]
    #[non_exhaustive]
    pub struct Step: SceneName {
        /// What is done. Each action has keys of its own.
        pub action as "do": StepAction => key(StepAction::KIND),
        /// The frame before which it is done.
        pub frame: u64 = 0 => FRAME,
        /// It is done again before each frame up to this one.
        pub until: u64 = 0 => FRAME,
    }
    other {
        pub(crate) place: Place,
    }
}

record! {
    /// A rectangle whose pixels each sample counts.
    #[derive(Clone, Debug)]
    #[non_exhaustive]
    pub struct Probe: SceneName {
        /// Its key among a sample's `probes`.
        pub name: String => name("a new name"),
        /// Where it counts.
        pub rect: [i32; 4] => RECT,
    }
    other {
        pub(crate) place: Place,
    }
}

/// Where the values of a table stand in the scene's text. Empty for what was made in code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place(pub Vec<(String, Range<usize>)>);

impl Place {
    pub(crate) fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(name, _)| name == key)
    }
}

impl Step {
    /// A step that runs once.
    pub fn at(frame: u64, action: StepAction) -> Self {
        Self { frame, until: frame, action, place: Place::default() }
    }
}

impl Probe {
    /// A probe on x, y, width and height.
    pub fn new(name: impl Into<String>, rect: [i32; 4]) -> Self {
        Self { name: name.into(), rect, place: Place::default() }
    }
}

impl Scene {
    /// How the names of scene files end in a project.
    pub const SUFFIX: &str = ".scene.toml";

    /// An empty scene on flat ground.
    pub fn flat() -> Self {
        Self { file: format!("untitled{}", Self::SUFFIX).into(), ..Self::default() }
    }

    /// An empty scene on a landscape of sky.
    pub fn blank(width: u32, height: u32) -> Self {
        Self { start: Start::Blank { width, height }, ..Self::flat() }
    }

    /// Reads a scene file. A scenario gives a scene that starts from it and has no steps.
    pub fn read(vfs: &Vfs, path: &Path) -> Result<Self, Problems> {
        if Scenario::is_scenario(vfs, path) || vfs.is_group(path) {
            let start = Start::Map { path: path.to_owned(), zoom: None };
            return Ok(Self { file: path.to_owned(), start, ..Self::default() });
        }
        Self::parse(path, &vfs.read_text(path)?)
    }

    /// The seed that a run uses.
    pub fn effective_seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    /// The ids of the objects that steps spawn or install, with repeats.
    pub fn objects(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|step| match &step.action {
            StepAction::Spawn { object, .. } | StepAction::Install { turret: object, .. } => {
                Some(object.as_str())
            }
            _ => None,
        })
    }

    /// A diagnostic at the value of `key`, or else at the first value of its table.
    pub(crate) fn problem(
        &self,
        code: &Code,
        place: &Place,
        key: &str,
        message: impl Into<String>,
    ) -> Diagnostic {
        let problem = Diagnostic::new(code, &self.file, message);
        match place.0.iter().find(|(name, _)| name == key).or(place.0.first()) {
            Some((_, span)) => problem.at(&self.text, span.clone()),
            None => problem,
        }
    }
}
