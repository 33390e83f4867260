//! A keyword in another letter case reads as the keyword.

use serde_json::Value;

use super::tree::{Form, Item};
use crate::{KeyPath, Kind, Names, NodeRole, ObjectType, Operator};

/// The keywords of one file, whose built-in states depend on its object's type.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keywords {
    states: &'static [&'static str],
}

impl Keywords {
    pub(super) fn of(root: &Item) -> Self {
        let written = root.find(&["type".into()]).map(Item::value).unwrap_or_default();
        let kind = written.as_str().and_then(|word| word.to_lowercase().parse::<ObjectType>().ok());
        Self { states: kind.map_or(&[], ObjectType::states) }
    }

    fn spell(self, names: Names, word: &mut String) {
        let lower = word.to_ascii_lowercase();
        let is_keyword = match names {
            Names::OneOf(words) => words.contains(&&*lower),
            Names::NodeRole => lower.parse::<NodeRole>().is_ok(),
            Names::Operator => lower.parse::<Operator>().is_ok(),
            Names::TypeState | Names::State | Names::TimedState => self.states.contains(&&*lower),
            _ => false,
        };
        if is_keyword {
            *word = lower;
        }
    }

    /// A key of a map, unless the map has that keyword already.
    fn spell_key(self, kind: Kind, key: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let mut spelled = key.to_owned();
        if let Kind::Map { key: names, .. } = kind {
            self.spell(names, &mut spelled);
        }
        if spelled != key && is_taken(&spelled) { key.to_owned() } else { spelled }
    }

    pub(super) fn in_item(self, kind: Kind, item: &mut Item) {
        if let (Kind::Name(names), Form::Plain(Value::String(word))) = (kind, &mut item.form) {
            self.spell(names, word);
        }
        for at in 0..item.children.len() {
            let key =
                self.spell_key(kind, &item.children[at].0, |key| item.position(key).is_some());
            if let Some(kind) = kind.child(&key) {
                self.in_item(kind, &mut item.children[at].1);
            }
            item.children[at].0 = key;
        }
    }

    pub(crate) fn in_value(self, kind: Kind, value: Value) -> Value {
        match (kind, value) {
            (Kind::Name(names), Value::String(mut word)) => {
                self.spell(names, &mut word);
                word.into()
            }
            (Kind::List(item), Value::Array(items)) => {
                items.into_iter().map(|value| self.in_value(*item, value)).collect()
            }
            (_, Value::Object(entries)) => {
                let entry = |(key, value): (&String, &Value)| {
                    let key = self.spell_key(kind, key, |key| entries.contains_key(key));
                    let value = value.clone();
                    (
                        key.clone(),
                        kind.child(&key).map_or(value.clone(), |kind| self.in_value(kind, value)),
                    )
                };
                entries.iter().map(entry).collect()
            }
            (_, other) => other,
        }
    }

    pub(crate) fn in_path(self, kind: Kind, path: &KeyPath) -> KeyPath {
        let mut holder = Some(kind);
        KeyPath::new(path.keys().iter().map(|key| {
            let spelled = holder.map_or(key.clone(), |kind| self.spell_key(kind, key, |_| false));
            holder = holder.and_then(|kind| kind.child(key));
            spelled
        }))
    }
}
