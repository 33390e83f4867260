//! Changes to a document's values that leave all other text alone. They know nothing of fields.

use erdwerk_source::{Diagnostic, TextEdit};
use erdwerk_toml::{Item, write_key};
use serde_json::Value;

use super::{TomlDocument, format, json, splice};
use crate::KeyPath;

pub(super) type Changed = Result<(), Diagnostic>;

impl TomlDocument {
    /// Gives `path` this value. Its parent must exist; in a list, a new key appends.
    pub(crate) fn put(&mut self, path: &KeyPath, value: &Value) -> Changed {
        if self.parent().is_some() {
            return self.put_override(path, value);
        }
        let before = self.clone();
        let trail = before.root()?.trail(path.keys());
        let Some(&item) = trail.get(path.keys().len()) else {
            return self.splice(splice::insert(
                self.text(),
                &trail,
                &path.keys()[..trail.len()],
                value,
            ));
        };
        match value {
            _ if is_same(&json(item), value) => Ok(()),
            Value::Object(entries) if item.is_table() => {
                for (key, entry) in entries {
                    self.put(&path.join(key), entry)?;
                }
                let mut gone = item.children.iter().filter(|(key, _)| !entries.contains_key(key));
                gone.try_for_each(|(key, _)| self.remove(&path.join(key)))
            }
            Value::Array(items) if item.is_list() => self.put_items(path, item, items),
            _ if item.is_one_piece() => {
                self.splice(vec![TextEdit::replace(item.span.clone(), format::value(value))])
            }
            _ => self.remove(path).and_then(|()| self.put(path, value)),
        }
    }

    fn put_items(&mut self, path: &KeyPath, list: &Item, items: &[Value]) -> Changed {
        // Surplus items go where the lists first differ, so that the others keep their comments.
        let kept =
            list.items().zip(items).take_while(|(old, new)| is_same(&json(old), new)).count();
        let surplus = list.children.len().saturating_sub(items.len());
        self.remove_items(path, (kept..kept + surplus).collect())?;
        items
            .iter()
            .enumerate()
            .skip(kept)
            .try_for_each(|(index, item)| self.put(&path.item(index), item))
    }

    /// Gives each of `paths` the value `word`. The file is parsed once for all that are words now.
    pub(crate) fn put_word(&mut self, paths: impl Iterator<Item = KeyPath>, word: &str) -> Changed {
        if self.parent().is_some() {
            return paths.into_iter().try_for_each(|path| self.put(&path, &word.into()));
        }
        let (root, word) = (self.root()?, Value::from(word));
        let (mut edits, mut others) = (Vec::new(), Vec::new());
        for path in paths {
            match root.find(path.keys()).filter(|item| item.is_one_piece()) {
                Some(item) if json(item) == word => {}
                Some(item) => {
                    edits.push(TextEdit::replace(item.span.clone(), format::value(&word)))
                }
                None => others.push(path),
            }
        }
        self.splice(edits)?;
        others.iter().try_for_each(|path| self.put(path, &word))
    }

    /// Removes the items at the rising positions `positions` from the list at `path`.
    pub(crate) fn remove_items(&mut self, path: &KeyPath, mut positions: Vec<usize>) -> Changed {
        if self.parent().is_some() && path.keys() == ["node"] {
            return self.remove_nodes(&positions);
        }
        // Neighbours share a comma, so each round takes every other one, and parses the file once.
        while !positions.is_empty() {
            let (root, mut edits, mut left) = (self.root()?, Vec::new(), Vec::new());
            for (rank, &position) in positions.iter().enumerate() {
                if (positions.len() - rank) % 2 == 1 {
                    edits.extend(splice::remove(
                        self.text(),
                        &root.trail(path.item(position).keys()),
                    ));
                } else {
                    left.push(position - (rank - left.len()));
                }
            }
            self.splice(edits)?;
            positions = left;
        }
        Ok(())
    }

    /// Adds items to the list at the top-level `key`, which is made if need be. The file is parsed once for all.
    pub(crate) fn append(&mut self, key: &str, items: &[Value]) -> Changed {
        let path = KeyPath::new([key]);
        match self.root()?.find(path.keys()) {
            _ if items.is_empty() => Ok(()),
            _ if self.parent().is_some() => self.append_override(key, items),
            Some(list) => self.splice(splice::append(self.text(), list, key, items)),
            None => self.put(&path, &items.into()),
        }
    }

    /// Removes `path`, if it is there.
    pub(crate) fn remove(&mut self, path: &KeyPath) -> Changed {
        if self.parent().is_some() {
            return self.remove_override(path);
        }
        loop {
            let trail = self.root()?.trail(path.keys());
            if trail.len() <= path.keys().len().max(1) {
                return Ok(());
            }
            let is_list_item = trail[trail.len() - 2].is_list();
            self.splice(splice::remove(self.text(), &trail))?;
            if is_list_item {
                return Ok(());
            }
        }
    }

    /// Gives the entry at `path` another key, which must be free.
    pub(crate) fn rename_key(&mut self, path: &KeyPath, key: &str) -> Changed {
        match self.values()?.find(path.keys()) {
            Some(_) if self.parent().is_some() && self.inherited_item(path).is_none() => {
                self.change_at(path, |own, at| own.rename_key(at, key))
            }
            Some(item) if item.is_one_piece() && self.parent().is_none() => {
                self.splice(vec![TextEdit::replace(item.key.clone(), write_key(key))])
            }
            Some(item) => {
                let value = json(item);
                self.put(&path.parent().join(key), &value).and_then(|()| self.remove(path))
            }
            None => Ok(()),
        }
    }

    fn splice(&mut self, edits: Vec<TextEdit>) -> Changed {
        if edits.is_empty() {
            return Ok(());
        }
        let changed = self.text().edited(&edits, self.path()).ok();
        let changed = changed.map(|text| self.with_text(text));
        match changed.filter(|changed| changed.root().is_ok()) {
            Some(changed) => *self = changed,
            None => {
                let refusal =
                    self.refuse("this change does not fit the way that the file is written");
                return Err(refusal.remedy("make it in a text editor"));
            }
        }
        Ok(())
    }
}

/// Equality to which 1 and 1.0 are the same.
pub(super) fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        _ => a == b,
    }
}
