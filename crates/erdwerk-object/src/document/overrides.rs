//! Changes to a variant's values. Only what differs from its parent's goes into its file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use erdwerk_toml::Item;
use serde_json::{Map, Value, json};

use super::TomlDocument;
use super::change::{Changed, is_same};
use crate::model::{EXTENDS, WITHOUT};
use crate::{KeyPath, Settings};

impl TomlDocument {
    /// [`put`](Self::put) in a variant.
    pub(super) fn put_override(&mut self, path: &KeyPath, value: &Value) -> Changed {
        let named = self.named(path);
        match (path.keys(), self.get(path), value) {
            (_, Some(old), _) if is_same(&old, value) => Ok(()),
            _ if self.take_over_list(path)? => self.change_at(path, |own, at| own.put(at, value)),
            ([list], Some(Value::Array(old)), Value::Array(new)) if list == "node" => {
                self.put_nodes(&old, new)
            }
            ([list, _], None, _) if list == "node" => {
                self.append(list, std::slice::from_ref(value))
            }
            ([list, _, key], ..) if list == "node" && key == "name" => {
                match self.parent().filter(|_| self.inherits_node(&named.prefix(2))) {
                    Some(parent) => Err(self
                        .refuse(format!("the node `{}` is inherited", named.keys()[1]))
                        .remedy(format!("rename it in `{}`", parent.id()))),
                    None => self.change_at(path, |own, at| own.put(at, value)),
                }
            }
            (_, Some(Value::Object(old)), Value::Object(new)) => {
                new.iter().try_for_each(|(key, entry)| self.put(&path.join(key), entry))?;
                let mut gone = old.keys().filter(|key| !new.contains_key(*key));
                gone.try_for_each(|key| self.remove(&path.join(key)))
            }
            _ => {
                // A table that is left out stays so, or its inherited entries would come back.
                self.retain_without(|gone| *gone != named || value.is_object())?;
                self.write(path, value)
            }
        }
    }

    /// [`append`](Self::append) in a variant.
    pub(super) fn append_override(&mut self, key: &str, items: &[Value]) -> Changed {
        self.take_over_list(&KeyPath::new([key]).item(0))?;
        // A new node takes nothing from one of its name that went with a removed branch.
        for name in items.iter().filter_map(|node| node["name"].as_str()) {
            if key == "node" && self.inherits_node(&KeyPath::node(name)) {
                self.leave_out(&KeyPath::node(name))?;
            }
        }
        self.change_own(|own| own.append(key, items))
    }

    /// [`remove`](Self::remove) in a variant: the value is gone, even if the parent has one.
    pub(super) fn remove_override(&mut self, path: &KeyPath) -> Changed {
        match path.keys() {
            _ if self.item(path).is_none() => return Ok(()),
            [list, node] if list == "node" => {
                let position = self.item(&path.parent()).and_then(|nodes| nodes.position(node));
                return self.remove_nodes(position.as_slice());
            }
            [key] if key == EXTENDS => return self.rebase(None),
            [key, ..] if [WITHOUT, "format"].contains(&key.as_str()) => {
                return self.change_own(|own| own.remove(path));
            }
            _ if self.take_over_list(path)? => return self.change_at(path, Self::remove),
            _ => {}
        }
        let (named, is_inherited) = (self.named(path), self.inherited_item(path).is_some());
        self.revert(path)?;
        let is_left_out = self.without().iter().any(|gone| named.keys().starts_with(gone.keys()));
        if !is_inherited || is_left_out {
            return Ok(());
        }
        self.leave_out(&named)
    }

    /// Removes the nodes at these positions from a variant.
    pub(super) fn remove_nodes(&mut self, positions: &[usize]) -> Changed {
        let (list, nodes) = (KeyPath::new(["node"]), self.nodes());
        let names: BTreeSet<_> =
            positions.iter().filter_map(|at| nodes[*at]["name"].as_str()).collect();
        let own = positions
            .iter()
            .filter_map(|at| KeyPath::position(self.own_path(&list.item(*at))?.last()));
        let own: BTreeSet<_> = own.collect();
        self.change_own(|file| file.remove_items(&list, own.into_iter().collect()))?;
        self.retain_without(|gone| !matches!(gone.keys(), [list, node, _, ..] if list == "node" && names.contains(node.as_str())))?;

        // What is left of them is inherited. Children go with their parent, and need no entries of their own.
        let nodes = self.nodes();
        let left =
            nodes.iter().filter_map(|node| Some((node["name"].as_str()?, node["parent"].as_str())));
        let left: BTreeMap<_, _> = left.filter(|(name, _)| names.contains(name)).collect();
        let tops = left
            .iter()
            .filter(|(_, parent)| parent.is_none_or(|parent| !left.contains_key(parent)));
        let entries: Vec<_> =
            tops.map(|(name, _)| KeyPath::node(name).to_string().into()).collect();
        self.change_own(|file| file.append(WITHOUT, &entries))
    }

    /// Takes back all that this file [decides](Self::decides) at `path`.
    pub(crate) fn revert(&mut self, path: &KeyPath) -> Changed {
        let named = self.named(path);
        if let Some(mut at) = self.own_path(path).filter(|_| self.writes(path)) {
            // A table that would say nothing any more goes too.
            while at.keys().len() > 1 && self.is_spent_without(&at, &named) {
                at = at.parent();
            }
            self.change_own(|own| own.remove(&at))?;
        }
        self.retain_without(|gone| !gone.keys().starts_with(named.keys()))
    }

    /// Makes it a variant of `parent`, or of nothing, and writes whatever keeps its values as they are.
    pub(crate) fn rebase(&mut self, parent: Option<(&Self, &Arc<Settings>)>) -> Changed {
        let Some(Value::Object(mut values)) = self.get(&KeyPath::default()) else { return Ok(()) };
        values.retain(|key, _| key != EXTENDS && key != WITHOUT);
        if let Some(Value::Array(nodes)) = values.get_mut("node") {
            // The tables that the file has stay where they are, with their comments.
            let place = |node: &Value| self.own_path(&KeyPath::node(node["name"].as_str()?));
            nodes.sort_by_cached_key(|node| {
                place(node).and_then(|at| KeyPath::position(at.last())).unwrap_or(usize::MAX)
            });
        }
        *self = self.own();
        self.remove(&KeyPath::new([WITHOUT]))?;
        let Some((parent, settings)) = parent else {
            return self.put(&KeyPath::default(), &values.into());
        };
        self.put(&KeyPath::new([EXTENDS]), &parent.id().into())?;
        *self = self.inheriting(parent, settings);
        // First the flags and counts, which decide what else is inherited.
        let (plain, rest): (Vec<_>, _) =
            values.iter().partition(|(_, value)| !value.is_array() && !value.is_object());
        plain
            .into_iter()
            .chain(rest)
            .try_for_each(|(key, value)| self.put(&KeyPath::new([key]), value))?;
        let keys: Vec<_> = self.values()?.children.iter().map(|(key, _)| key.clone()).collect();
        let is_surplus =
            |key: &&String| !values.contains_key(*key) && *key != EXTENDS && *key != WITHOUT;
        keys.iter().filter(is_surplus).try_for_each(|key| self.remove(&KeyPath::new([key])))
    }

    /// Whether the parent has this node, and the variant does not leave it out by name.
    pub(crate) fn inherits_node(&self, node: &KeyPath) -> bool {
        self.inherited_item(node).is_some() && !self.without().contains(node)
    }

    /// Whether the table that holds the file's value `at` has nothing else, or only the name of an inherited node.
    fn is_spent_without(&self, at: &KeyPath, named: &KeyPath) -> bool {
        let table = self.root().ok().and_then(|root| root.find(at.parent().keys()));
        let others = table.filter(|table| table.is_table()).map(|table| table.children.len() - 1);
        match at.keys() {
            [list, _, _] if list == "node" => {
                others == Some(1) && self.inherits_node(&named.prefix(2))
            }
            _ => others == Some(0),
        }
    }

    fn put_nodes(&mut self, old: &[Value], new: &[Value]) -> Changed {
        let path = |node: &Value| KeyPath::node(node["name"].as_str().unwrap_or_default());
        for node in new {
            self.put(&path(node), node)?;
        }
        let mut gone =
            old.iter().filter(|node| new.iter().all(|other| other["name"] != node["name"]));
        gone.try_for_each(|node| self.remove(&path(node)))
    }

    /// The list that `path` leads into, unless that is the list of nodes.
    pub(crate) fn list_around(&self, path: &KeyPath) -> Option<KeyPath> {
        let mut holders = (1..path.keys().len()).map(|length| path.prefix(length));
        holders.find(|at| at.keys() != ["node"] && self.item(at).is_some_and(Item::is_list))
    }

    /// Such a list is inherited whole, so the file gets a copy to change. Returns whether there is one.
    fn take_over_list(&mut self, path: &KeyPath) -> Result<bool, erdwerk_source::Diagnostic> {
        let list = self.list_around(path);
        if let Some(list) = list.as_ref().filter(|list| !self.writes(list)) {
            self.write(list, &self.get(list).unwrap_or_default())?;
        }
        Ok(list.is_some())
    }

    /// Writes a value into the file, with the tables that lead to it.
    fn write(&mut self, path: &KeyPath, value: &Value) -> Changed {
        if self.own_path(path).is_none() {
            let table = json!({ "name": self.named(path).keys()[1] });
            self.change_own(|own| own.append("node", &[table]))?;
        }
        self.change_at(path, |own, at| {
            let missing = (own.depth(at) + 1).min(at.keys().len());
            let wrap = |value, key: &String| Map::from_iter([(key.clone(), value)]).into();
            own.put(&at.prefix(missing), &at.keys()[missing..].iter().rfold(value.clone(), wrap))
        })
    }

    fn leave_out(&mut self, path: &KeyPath) -> Changed {
        self.change_own(|own| own.append(WITHOUT, &[path.to_string().into()]))
    }

    /// Removes entries of `without`, and with the last one the key.
    pub(crate) fn retain_without(&mut self, keep: impl Fn(&KeyPath) -> bool) -> Changed {
        let (list, entries) = (KeyPath::new([WITHOUT]), self.without());
        let gone: Vec<_> = (0..entries.len()).filter(|at| !keep(&entries[*at])).collect();
        match gone.len() {
            0 => Ok(()),
            all if all == entries.len() => self.change_own(|own| own.remove(&list)),
            _ => self.change_own(|own| own.remove_items(&list, gone)),
        }
    }

    pub(super) fn change_at(
        &mut self,
        path: &KeyPath,
        step: impl FnOnce(&mut Self, &KeyPath) -> Changed,
    ) -> Changed {
        let at = self.own_path(path).ok_or_else(|| self.refuse(format!("there is no `{path}`")))?;
        self.change_own(|own| step(own, &at))
    }

    /// Changes the file alone, which then inherits anew, unless it names another parent now.
    fn change_own(&mut self, step: impl FnOnce(&mut Self) -> Changed) -> Changed {
        let mut own = self.own();
        step(&mut own)?;
        *self = match self.inheritance().filter(|_| own.parent_id() == self.parent_id()) {
            Some(inheritance) => own.inheriting(&inheritance.parent, &inheritance.settings),
            None => own,
        };
        Ok(())
    }
}
