//! Scenes as TOML text.

pub(crate) mod keys;
mod read;
mod write;

use std::collections::BTreeMap;

use erdwerk_fields::{Field, Kind, record};
use erdwerk_ocm::Game;

use crate::scenario::MapChoices;
use crate::{Expect, Probe, Scale, Scene, SceneRules, Step};
use keys::{FAR, GRAVITY, SceneName, WEATHER, key, name};

/// A reader stops at this many problems, which is more than anyone mends in one go.
pub(crate) const MAX_PROBLEMS: usize = 50;
const FORMAT: i64 = 1;
const SIDE: Kind<SceneName> = Kind::integer(100, FAR);
const PARAMETERS: Kind<SceneName> = Kind::Map {
    key: SceneName::Of("a parameter"),
    value: &Kind::integer(i32::MIN as i64, i32::MAX as i64),
};

record! {
    /// The top of a scene file.
    struct SceneFile: SceneName {
        /// The version of the file's format. A later one is refused.
        format: i64 = FORMAT => key(Kind::integer(1, FAR)),
        /// The game whose rules it plays by. If it is left out, it is the project's, else that of a scenario as `map`, else `erdwerk`.
        game: Option<Game> = None => key(Kind::Name(SceneName::Game)),
        /// Starts with a landscape of sky, closed but for the top. Without this and `map`, the ground is flat and only for units.
        size: Option<[u32; 2]> = None => key(Kind::Tuple(&[("width", SIDE), ("height", SIDE)])).unit("px"),
        /// Starts with a scenario, a bitmap or an indexed PNG, named from the scene's folder.
        map: Option<String> = None => name("a path"),
        /// Pixels for each cell of the `map`, in place of its own zoom.
        zoom: Option<u32> = None => key(Kind::integer(1, 100)),
        /// How many players the `map` is generated for. If it is left out, it is 1.
        players: Option<u32> = None => key(Kind::integer(1, MapChoices::MOST_PLAYERS as i64)),
        /// Values for the parameters of the scenario that is the `map`, by their `ID`.
        parameters: BTreeMap<String, i32> = BTreeMap::new() => key(PARAMETERS),
        /// The temperature until a step changes it. If it is left out, it is the map's, else 20.
        temperature: Option<i32> = None => WEATHER,
        /// The wind until a step changes it. If it is left out, it is the map's, else 0.
        wind: Option<i32> = None => WEATHER,
        /// The gravity. If it is left out, it is the map's, else 100.
        gravity: Option<i32> = None => GRAVITY,
        /// What all chances derive from. If it is left out, it is 1.
        seed: Option<u64> = None => key(Kind::integer(i64::MIN, i64::MAX)),
        /// The scale of units on the landscape. If it is left out, it is the project's, else 10.
        pixels_per_metre: Option<f64> = None => key(Kind::between(*Scale::RANGE.start(), *Scale::RANGE.end())),
        /// Switches of the simulation.
        rules: SceneRules = SceneRules::default() => key(Kind::Record(SceneRules::FIELDS)),
        /// What is done. The steps of one frame run in the order of the file.
        steps as "step": Vec<Step> = Vec::new() => key(Kind::List(&Kind::Record(Step::FIELDS))),
        /// Where samples count pixels.
        probes as "probe": Vec<Probe> = Vec::new() => key(Kind::List(&Kind::Record(Probe::FIELDS))),
        /// What samples must show.
        expects as "expect": Vec<Expect> = Vec::new() => key(Kind::List(&Kind::Record(Expect::FIELDS))),
    }
}

impl Scene {
    /// The declarations of a scene file's keys.
    pub const FIELDS: &'static [Field<SceneName>] = SceneFile::FIELDS;
}
