//! A project's `erdwerk.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use erdwerk_material::Game;
use erdwerk_source::{Text, Vfs};

use erdwerk_fields::record;

use super::{FORMAT, FORMAT_FIELD};
use crate::definitions::read_settings;
use crate::{Field, Flight, Kind, Names, ObjectType, SETTINGS_FILE, TomlDocument};
use erdwerk_fields::Kind::{Flag, List, Map, Name, Record};

const VOCABULARY: Field = Field::group("Vocabulary");
const WORLD: Field = Field::group("World");
const WORDS: Kind = List(&Name(Names::Free));

record! {
    /// A project's `erdwerk.toml`.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Settings: Names {
        /// The roles that objects may have. Left out, any word will do.
        pub roles: Option<Vec<String>> = None => VOCABULARY.of(WORDS),
        /// The damage types that guns and armour may name. Left out, any word will do.
        pub damage_types: Option<Vec<String>> = None => VOCABULARY.of(WORDS),
        /// Further projectile types, and how each flies.
        pub projectile_types: BTreeMap<String, Flight> = BTreeMap::new()
            => VOCABULARY.of(Map { key: Names::Free, value: &Name(Names::OneOf(Flight::WORDS)) }),
        /// Further animation states for each object type. They hold while the game or a scene sets them.
        pub anim_states: BTreeMap<ObjectType, Vec<String>> = BTreeMap::new()
            => VOCABULARY.of(Map { key: Names::OneOf(ObjectType::WORDS), value: &WORDS }),

        /// Folders, zips, packed groups or `resources.cfg` files that are searched after the project's folder.
        pub assets: Vec<String> = Vec::new() => Field::group("Assets").of(WORDS),

        /// The game that the materials are meant for. Left out, it is `erdwerk`.
        pub game: Option<Game> = None => WORLD.of(Name(Names::OneOf(Game::WORDS))),
        /// The scale between objects and a landscape.
        pub pixels_per_metre: f64 = 10.0 => WORLD.of(Kind::above_zero(10_000.0)).unit("px/m"),
        /// Behaviour of materials that OpenClonk does not have.
        pub rules: ProjectRules = ProjectRules::default() => WORLD.of(Record(ProjectRules::FIELDS)),

        /// The version of the file format.
        pub format: u32 = 1 => FORMAT_FIELD,
    }
}

record! {
    /// The `rules` of a project's landscapes.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct ProjectRules: Names {
        /// Whether a material's MaxAirSpeed limits its loose pixels.
        pub max_air_speed: bool = false => WORLD.of(Flag),
        /// Whether liquids level out through connected vessels.
        pub pressure: bool = false => WORLD.of(Flag),
    }
}

impl Settings {
    /// What the `erdwerk.toml` in `root` says, or the defaults.
    pub fn load(vfs: &Vfs, root: &Path) -> Self {
        read_settings(vfs, root).value.as_deref().cloned().unwrap_or_default()
    }

    /// A new `erdwerk.toml` for the folder `root`, which sets nothing yet.
    pub fn blank_document(root: &Path) -> TomlDocument {
        TomlDocument::parse(
            root.join(SETTINGS_FILE),
            Text::from(format!("format = {FORMAT}\n").as_str()),
        )
    }

    /// The states that objects of this type can have: the built-in ones, then the project's own.
    pub fn states(&self, kind: ObjectType) -> Vec<String> {
        let own = self.anim_states.get(&kind).into_iter().flatten().map(String::as_str);
        let own = own.filter(|state| !kind.states().contains(state));
        kind.states().iter().copied().chain(own).map(String::from).collect()
    }

    /// How a projectile type flies, if there is such a type.
    pub fn flight(&self, projectile_type: &str) -> Option<Flight> {
        let own = self.projectile_types.get(projectile_type).copied();
        own.or_else(|| Flight::from_word(projectile_type))
    }
}
