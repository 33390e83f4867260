//! Shows each keyword of a document in its proper letter case, however it is typed.

use erdwerk_fields::{NameKind, Value};
use erdwerk_toml::{Item, Notation};

use crate::{KeyPath, Kind, Names, ObjectType};

/// The keywords of one file, whose built-in states depend on its object's type.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Keywords {
    states: &'static [&'static str],
}

impl Keywords {
    /// `inherited` hold for a file that has no type of its own.
    pub(super) fn of(root: &Item, inherited: Self) -> Self {
        let written = root.find(&["type".into()]).map(Item::value).unwrap_or_default();
        let kind = written.as_str().and_then(ObjectType::from_word);
        kind.map_or(inherited, |kind| Self { states: kind.states() })
    }

    fn spell(self, names: Names, word: &mut String) {
        let is_state = matches!(names, Names::TypeState | Names::State | Names::TimedState);
        let names = if is_state { Names::OneOf(self.states) } else { names };
        if let Some(keyword) = names.form().accept(word) {
            *word = keyword;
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
        if let (Kind::Name(names), Notation::Plain(Value::Text(word))) = (kind, &mut item.notation)
        {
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

    pub(crate) fn in_path(self, kind: Kind, path: &KeyPath) -> KeyPath {
        let mut holder = Some(kind);
        KeyPath::new(path.keys().iter().map(|key| {
            let spelled = holder.map_or(key.clone(), |kind| self.spell_key(kind, key, |_| false));
            holder = holder.and_then(|kind| kind.child(key));
            spelled
        }))
    }
}
