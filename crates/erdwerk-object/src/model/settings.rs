//! A project's `erdwerk.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use erdwerk_source::Text;

use super::{FORMAT, FORMAT_FIELD};
use crate::Kind::{Flag, List, Map, Name, Record};
use crate::declare::record;
use crate::{Document, Field, Flight, Kind, Names, ObjectType, SETTINGS_FILE};

const VOCABULARY: Field = Field::group("Vocabulary", &[]);
const WORLD: Field = Field::group("World", &[]);
const WORDS: Kind = List(&Name(Names::Free));

record! {
    /// A project's `erdwerk.toml`.
    pub struct Settings {
        /// The roles that objects may have. Left out, any word will do.
        roles: Option<Vec<String>> = None => VOCABULARY.of(WORDS),
        /// The damage types that guns and armour may name. Left out, any word will do.
        damage_types: Option<Vec<String>> = None => VOCABULARY.of(WORDS),
        /// Further projectile types, and how each flies.
        projectile_types: BTreeMap<String, Flight> = BTreeMap::new()
            => VOCABULARY.of(Map { key: Names::Free, value: &Name(Names::OneOf(Flight::NAMES)) }),
        /// Further animation states for each object type. They hold while the game or a scene sets them.
        anim_states: BTreeMap<ObjectType, Vec<String>> = BTreeMap::new()
            => VOCABULARY.of(Map { key: Names::OneOf(ObjectType::NAMES), value: &WORDS }),

        /// Folders, zips, packed groups or `resources.cfg` files that are searched after the project's folder.
        assets: Vec<String> = Vec::new() => Field::group("Assets", &[]).of(WORDS),

        /// The scale between objects and a landscape.
        pixels_per_metre: f64 = 10.0 => WORLD.of(Kind::above_zero(10_000.0)).unit("px/m"),
        /// Behaviour of materials that OpenClonk does not have.
        rules: Rules = Rules::default() => WORLD.of(Record(Rules::FIELDS)),

        /// The version of the file format.
        format: u32 = 1 => FORMAT_FIELD,
    }
}

record! {
    /// The `rules` of a project's landscapes.
    pub struct Rules {
        /// Whether a material's MaxAirSpeed limits its loose pixels.
        max_air_speed: bool = false => WORLD.of(Flag),
        /// Whether liquids level out through connected vessels.
        pressure: bool = false => WORLD.of(Flag),
    }
}

impl Settings {
    /// A new `erdwerk.toml` for the folder `root`, which sets nothing yet.
    pub fn blank_document(root: &Path) -> Document {
        Document::parse(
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
        let built_in = || {
            let mut names = Flight::NAMES.iter();
            names
                .position(|name| name.eq_ignore_ascii_case(projectile_type))
                .map(|i| Flight::ALL[i])
        };
        self.projectile_types.get(projectile_type).copied().or_else(built_in)
    }
}
