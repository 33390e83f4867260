//! What scripts can learn about materials, worked out beforehand.

use std::collections::BTreeMap;

use erdwerk_material::{
    Game, GameRules, Kind as KeyKind, Material, MaterialId, MaterialTable, Origin, Shape, Support,
    Value as Setting,
};

use crate::memory::Memory;
use crate::value::Value;

/// The materials that scripts can ask about, numbered from 0. `()` has none.
pub trait Materials {
    /// How many there are.
    fn count(&self) -> usize;

    /// The value of a `[Material]` key such as `Name` or `Density`; `None` if there is no such key.
    fn value(&self, material: usize, key: &str) -> Option<KeyValue>;

    /// Keys that a script can ask for without spelling them out in its text.
    fn keys(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The game by whose rules the scripts run.
    fn game(&self) -> Game {
        Game::Erdwerk
    }
}

impl Materials for () {
    fn count(&self) -> usize {
        0
    }

    fn value(&self, _material: usize, _key: &str) -> Option<KeyValue> {
        None
    }
}

/// The value of a material's key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyValue {
    /// One number, or a list.
    Numbers(Vec<i32>),
    /// A name.
    Text(String),
    /// `true` or `false`.
    Truth(bool),
}

/// The older spelling of `Incendiary`, which both games answer to.
const INCINDIARY: &str = "Incindiary";

impl Materials for MaterialTable {
    fn count(&self) -> usize {
        self.len()
    }

    fn value(&self, material: usize, key: &str) -> Option<KeyValue> {
        let material = self.get(MaterialId::new(material.try_into().ok()?))?;
        let value = match self.game().rules().script_keys_as_read {
            true => value_as_read(material, key, self.game().rules())?,
            false => material.get(key)?,
        };
        let number = |value: &Setting| value.as_f64().map(|number| number as i32);
        Some(match value {
            Setting::Text(text) => KeyValue::Text(text),
            Setting::Flag(set) if self.game().rules().script_keys_as_read => KeyValue::Truth(set),
            Setting::Flag(set) => KeyValue::Numbers(vec![set.into()]),
            Setting::List(items) => KeyValue::Numbers(items.iter().filter_map(number).collect()),
            other => KeyValue::Numbers(vec![number(&other)?]),
        })
    }

    fn keys(&self) -> Vec<&str> {
        Material::FIELDS.iter().map(|key| key.name).chain([INCINDIARY]).collect()
    }

    fn game(&self) -> Game {
        Self::game(self)
    }
}

/// A key that the game reads, in its spelling. A shape and most flags are numbers there.
fn value_as_read(material: &Material, name: &str, rules: &GameRules) -> Option<Setting> {
    let is_legacy = rules.script_strict_levels;
    let name = match name {
        INCINDIARY => "Incendiary",
        "Incendiary" | "MinShapeOverlap" | "Light" if is_legacy => return None,
        name => name,
    };
    let key = Material::FIELDS.iter().find(|key| key.name == name)?;
    let is_read = match is_legacy {
        true => {
            key.extra.origin != Origin::Engine
                || matches!(name, "MinHeightCount" | "SplashRate" | "PXSGfxSize")
        }
        false => key.extra.in_openclonk != Support::Unknown,
    };
    Some(match material.get(name).filter(|_| is_read)? {
        Setting::Text(word) if name == "Shape" => Setting::Integer(Shape::from_word(&word)? as i64),
        Setting::Flag(set) if matches!(key.kind, KeyKind::NumericFlag) => {
            Setting::Integer(set.into())
        }
        // The game leaves out the last items of these lists if they have their defaults.
        Setting::List(mut items) if name != "PXSGfxRt" => {
            let default = Setting::Integer(if name == "LightSpot" { 16 } else { 0 });
            while items.pop_if(|item| *item == default).is_some() {}
            Setting::List(items)
        }
        value => value,
    })
}

/// The materials as a program sees them, and the rules of their game.
#[derive(Clone, Debug)]
pub(crate) struct Facts {
    pub rules: &'static GameRules,
    /// The name and density of each material.
    materials: Vec<(Value, i32)>,
    /// By lower-case name.
    numbers: BTreeMap<String, i32>,
    /// For each string that is known beforehand, the material of that name.
    named: Vec<Option<i32>>,
    /// For each string that names a key, that key's values by material.
    values: BTreeMap<usize, Vec<Vec<Value>>>,
}

impl Default for Facts {
    fn default() -> Self {
        Self::new(&(), Game::default(), &mut Memory::new(0))
    }
}

impl Facts {
    pub(crate) fn new(materials: &dyn Materials, game: Game, memory: &mut Memory) -> Self {
        let (mut all, mut numbers) = (Vec::new(), BTreeMap::new());
        for material in 0..materials.count() {
            let name = match materials.value(material, "Name") {
                Some(KeyValue::Text(name)) => name,
                _ => String::new(),
            };
            let density = match materials.value(material, "Density") {
                Some(KeyValue::Numbers(numbers)) => numbers.first().copied().unwrap_or(0),
                _ => 0,
            };
            numbers.insert(name.to_lowercase(), material as i32);
            all.push((memory.string(&name), density));
        }
        let (named, values) = Default::default();
        Self { rules: game.rules(), materials: all, numbers, named, values }
    }

    /// Looks up each string of `memory` as a key and as a material's name.
    pub(crate) fn learn(&mut self, materials: &dyn Materials, memory: &mut Memory) {
        for key in materials.keys() {
            memory.string(key);
        }
        for string in 0..memory.string_count() {
            let key = memory.text_at(string).to_owned();
            let values =
                (0..materials.count()).map_while(|material| materials.value(material, &key));
            let values: Vec<_> = values
                .map(|value| match value {
                    KeyValue::Numbers(numbers) => numbers.into_iter().map(Value::from).collect(),
                    KeyValue::Text(text) => vec![memory.string(&text)],
                    KeyValue::Truth(truth) => vec![truth.into()],
                })
                .collect();
            if !values.is_empty() {
                self.values.insert(string, values);
            }
        }
        self.named =
            (0..memory.string_count()).map(|string| self.find(memory.text_at(string))).collect();
    }

    pub(crate) fn find(&self, name: &str) -> Option<i32> {
        self.numbers.get(&name.to_lowercase()).copied()
    }

    pub(crate) fn material_named(&self, string: usize, memory: &Memory) -> Option<i32> {
        self.named.get(string).copied().unwrap_or_else(|| self.find(memory.text_at(string)))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = Value> {
        self.materials.iter().map(|&(name, _)| name)
    }

    /// The name and density of a material, if there is one with this number.
    pub(crate) fn material(&self, number: i32) -> Option<(Value, i32)> {
        self.materials.get(usize::try_from(number).ok()?).copied()
    }

    pub(crate) fn key_value(&self, key: usize, material: i32, item: i32) -> Option<Value> {
        let items = self.values.get(&key)?.get(usize::try_from(material).ok()?)?;
        items.get(usize::try_from(item).ok()?).copied()
    }
}
