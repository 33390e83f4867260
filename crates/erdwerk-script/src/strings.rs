//! Every string that a program can see, with what the materials say about it worked out beforehand.

use std::collections::BTreeMap;

use crate::value::Value;

/// The materials that scripts can ask about, numbered from 0. `()` has none.
pub trait Materials {
    /// How many there are.
    fn count(&self) -> usize;

    /// The value of a `[Material]` key such as `Name` or `Density`; `None` if there is no such key.
    fn value(&self, material: usize, key: &str) -> Option<KeyValue>;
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
}

#[derive(Clone, Debug, Default)]
struct Entry {
    text: String,
    /// The material of this name.
    material: Option<i32>,
    /// If it names a key: that key's values, by material.
    values: Vec<Vec<Value>>,
}

/// Scripts cannot build strings, so all are known once a program is compiled.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strings {
    entries: Vec<Entry>,
    positions: BTreeMap<String, usize>,
    /// By lower-case name.
    numbers: BTreeMap<String, i32>,
    /// The name and density of each material.
    materials: Vec<(Value, i32)>,
}

impl Strings {
    pub(crate) fn new(materials: &dyn Materials) -> Self {
        let mut strings = Self::default();
        for material in 0..materials.count() {
            let name = match materials.value(material, "Name") {
                Some(KeyValue::Text(name)) => name,
                _ => String::new(),
            };
            let density = match materials.value(material, "Density") {
                Some(KeyValue::Numbers(numbers)) => numbers.first().copied().unwrap_or(0),
                _ => 0,
            };
            strings.numbers.insert(name.to_lowercase(), material as i32);
            let name = strings.intern(&name);
            strings.materials.push((name, density));
        }
        strings
    }

    pub(crate) fn intern(&mut self, text: &str) -> Value {
        let position = *self.positions.entry(text.to_owned()).or_insert(self.entries.len());
        if position == self.entries.len() {
            let material = self.numbers.get(&text.to_lowercase()).copied();
            self.entries.push(Entry { text: text.to_owned(), material, values: Vec::new() });
        }
        Value::string(position)
    }

    /// Looks up each string that names a key, for each material.
    pub(crate) fn learn_keys(&mut self, materials: &dyn Materials) {
        for position in 0..self.entries.len() {
            let key = self.entries[position].text.clone();
            let values =
                (0..materials.count()).map_while(|material| materials.value(material, &key));
            let values = values.map(|value| match value {
                KeyValue::Numbers(numbers) => numbers.into_iter().map(Value::from).collect(),
                KeyValue::Text(text) => vec![self.intern(&text)],
            });
            self.entries[position].values = values.collect();
        }
    }

    pub(crate) fn text(&self, string: usize) -> &str {
        &self.entries[string].text
    }

    pub(crate) fn material_named(&self, string: usize) -> Option<i32> {
        self.entries[string].material
    }

    pub(crate) fn material_names(&self) -> impl Iterator<Item = &str> {
        self.entries[..self.materials.len().min(self.entries.len())]
            .iter()
            .map(|entry| entry.text.as_str())
    }

    /// The name and density of a material, if there is one with this number.
    pub(crate) fn material(&self, number: i32) -> Option<(Value, i32)> {
        self.materials.get(usize::try_from(number).ok()?).copied()
    }

    pub(crate) fn key_value(&self, key: usize, material: i32, item: i32) -> Option<Value> {
        let items = self.entries[key].values.get(usize::try_from(material).ok()?)?;
        items.get(usize::try_from(item).ok()?).copied()
    }
}
