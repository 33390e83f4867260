//! Commands on the node tree.

use std::collections::{BTreeMap, BTreeSet};

use erdwerk_source::{Diagnostic, Text};
use serde_json::{Map, Value, json};

use crate::definitions::read_definition;
use crate::document::format;
use crate::{
    Assets, Draft, KeyPath, Layout, Node, NodeRole, NodeTransform, Object, Roles, TomlDocument,
};

impl TomlDocument {
    /// The named nodes and all below them as TOML, for a clipboard. [`Draft::paste_nodes`] takes it.
    pub fn nodes_as_text(&self, names: &[&str]) -> Result<String, Diagnostic> {
        let draft = self.draft()?;
        let sections = draft
            .branches(names)?
            .into_iter()
            .map(|node| format::section("node", &node).join("\n") + "\n");
        Ok(sections.collect::<Vec<_>>().join("\n"))
    }
}

impl Draft {
    /// Adds an empty node, and returns its name: `wanted`, or the nearest free one.
    pub fn add_node(&mut self, wanted: &str, parent: Option<&str>) -> Result<String, Diagnostic> {
        parent.map(|parent| self.node_index(parent)).transpose()?;
        let taken: BTreeSet<_> = self.object()?.nodes.into_iter().map(|node| node.name).collect();
        let name = free_name(wanted, |name| taken.contains(name));
        self.document.append("node", &[normalised(json!({ "name": name, "parent": parent }))])?;
        Ok(name)
    }

    /// Removes a node and all below it.
    pub fn remove_node(&mut self, name: &str) -> Result<(), Diagnostic> {
        let (object, top) = (self.object()?, self.node_index(name)?);
        let branch = object.branch(top).into_iter().collect();
        self.atomically(|draft| draft.document.remove_items(&KeyPath::new(["node"]), branch))
    }

    /// Renames a node, also where its children name it. Fails if `new` is blank or taken, or the node is inherited.
    pub fn rename_node(&mut self, old: &str, new: &str) -> Result<(), Diagnostic> {
        let (object, index) = (self.object()?, self.node_index(old)?);
        if new.trim().is_empty() {
            return Err(self.document.refuse("a node needs a name"));
        }
        if object.node(new).is_some_and(|other| other != index) {
            return Err(self
                .document
                .refuse(format!("there is a node `{new}` already"))
                .remedy("choose another name"));
        }
        let parents = object.parents();
        let children = (0..parents.len()).filter(|node| parents[*node] == Some(index));
        let mentions = children.map(|child| (child, "parent")).chain([(index, "name")]);
        let paths = mentions.map(|(node, key)| KeyPath::new(["node"]).item(node).join(key));
        self.atomically(|draft| draft.document.put_word(paths, new))?;
        self.renamed.push((object.nodes[index].name.clone(), new.into()));
        Ok(())
    }

    /// Sets a node's position, orientation and scale, writing only those that change.
    pub fn set_transform(
        &mut self,
        name: &str,
        transform: &NodeTransform,
    ) -> Result<(), Diagnostic> {
        let index = self.node_index(name)?;
        let old = written_transform(&self.object()?.nodes[index].transform());
        let mut changes =
            written_transform(transform).into_iter().filter(|(key, value)| old[key] != *value);
        self.atomically(|draft| {
            changes.try_for_each(|(key, value)| {
                draft.set(&KeyPath::new(["node"]).item(index).join(key), value)
            })
        })
    }

    /// Hangs a node below another, on one of its bones, or at the top, without moving it. Fails if that would make a cycle.
    pub fn reparent(
        &mut self,
        name: &str,
        parent: Option<&str>,
        bone: Option<&str>,
        assets: &dyn Assets,
    ) -> Result<(), Diagnostic> {
        let (object, index) = (self.object()?, self.node_index(name)?);
        let parent_index = parent.map(|parent| self.node_index(parent)).transpose()?;
        if parent_index.is_some_and(|parent| object.is_within(parent, index)) {
            return Err(self.document.refuse(format!("`{name}` cannot hang below itself")));
        }
        let layout = Layout::new(&object, assets);
        let frame = parent_index
            .map_or(NodeTransform::IDENTITY, |parent| layout.nodes()[parent].frame_for(bone));
        let (path, bone) = (KeyPath::new(["node"]).item(index), bone.filter(|_| parent.is_some()));
        self.atomically(|draft| {
            draft.set(&path.join("parent"), parent)?;
            draft.set(&path.join("bone"), bone)?;
            if bone.is_none() {
                draft.unset(&path.join("turns_bone"))?;
            }
            draft.set_transform(name, &frame.local_of(&layout.nodes()[index].world))
        })
    }

    /// Copies a node and all below it, and returns the copy's name.
    ///
    /// Here and in all copying, a role that is taken becomes the next free one of its kind, or none.
    pub fn duplicate_node(&mut self, name: &str) -> Result<String, Diagnostic> {
        Ok(self.insert_nodes(self.branches(&[name])?)?.concat())
    }

    /// Adds the mirror image of a node and all below it, across its parent's x = 0, and returns its name.
    pub fn mirror_node(&mut self, name: &str) -> Result<String, Diagnostic> {
        let mut nodes = self.branches(&[name])?;
        let object = self.object()?;
        let is_marker = nodes.len() == 1 && nodes[0]["mesh"].is_null();
        let by_name = object.nodes_by_name();
        for node in &mut nodes {
            let Some(&index) = node["name"].as_str().and_then(|name| by_name.get(name)) else {
                continue;
            };
            let old = object.nodes[index].transform();
            let mut new = NodeTransform { orientation: old.mirrored().orientation, ..old };
            // Children inherit the top's negative scale, which mirrors their positions and meshes.
            if object.nodes[index].name == name {
                new = NodeTransform {
                    scale: if is_marker { old.scale } else { old.mirrored().scale },
                    ..old.mirrored()
                };
            }
            let old = written_transform(&old);
            for (key, value) in
                written_transform(&new).into_iter().filter(|(key, value)| old[key] != *value)
            {
                node[key] = value;
            }
        }
        Ok(self.insert_nodes(nodes)?.concat())
    }

    /// Adds the nodes of a TOML text below `parent`, and returns the names of the topmost. Fails if it has no named nodes.
    pub fn paste_nodes(
        &mut self,
        text: &str,
        parent: Option<&str>,
    ) -> Result<Vec<String>, Diagnostic> {
        parent.map(|parent| self.node_index(parent)).transpose()?;
        let pasted = TomlDocument::parse(self.document.path(), Text::from(text))
            .get(&KeyPath::new(["node"]));
        let mut nodes = match pasted {
            Some(Value::Array(nodes)) if nodes.iter().all(|node| node["name"].is_string()) => nodes,
            _ => return Err(self.document.refuse("the text has no [[node]] tables with names")),
        };
        let names: BTreeSet<_> = nodes.iter().map(|node| node["name"].to_string()).collect();
        for top in nodes.iter_mut().filter(|node| !names.contains(&node["parent"].to_string())) {
            if top["parent"].as_str() != parent || parent.is_none() {
                (top["bone"], top["turns_bone"]) = (Value::Null, Value::Null);
            }
            top["parent"] = parent.into();
        }
        self.insert_nodes(nodes)
    }

    /// The named nodes and all below them, as they are written.
    fn branches(&self, names: &[&str]) -> Result<Vec<Value>, Diagnostic> {
        let object = self.object()?;
        let tops = names.iter().map(|name| self.node_index(name)).collect::<Result<Vec<_>, _>>()?;
        let within = tops.into_iter().flat_map(|top| object.branch(top)).collect::<BTreeSet<_>>();
        Ok(within
            .into_iter()
            .filter_map(|node| self.document.get(&KeyPath::new(["node"]).item(node)))
            .collect())
    }

    /// Adds nodes, given as their tables, under free names and roles, and returns the names of those whose parent is not among them.
    pub fn insert_nodes(&mut self, nodes: Vec<Value>) -> Result<Vec<String>, Diagnostic> {
        let object = self.object()?;
        let mut taken: BTreeSet<_> = object.nodes.iter().map(|node| node.name.clone()).collect();
        let (mut new_names, mut renamed) = (Vec::new(), BTreeMap::new());
        // A search for a free name goes on where the last one with that stem ended.
        let mut last_of_stem = BTreeMap::<_, String>::new();
        for old in nodes.iter().map(|node| node["name"].as_str().unwrap_or_default()) {
            let stem = numbered(old).0;
            let from = last_of_stem.get(stem).filter(|_| taken.contains(old));
            let from = from.map(String::as_str).filter(|from| numbered(from).1 > numbered(old).1);
            let new = free_name(from.unwrap_or(old), |name| taken.contains(name));
            last_of_stem.insert(stem, new.clone());
            renamed.entry(old).or_insert_with(|| new.clone());
            taken.insert(new.clone());
            new_names.push(new);
        }
        let mut free_roles: Vec<_> = Roles::new(&object, |_| None).unlocked().collect();
        free_roles.retain(|role| object.node_with_role(*role).is_none());
        let (mut tops, mut copies) = (Vec::new(), Vec::new());
        for (mut node, name) in nodes.iter().cloned().zip(new_names) {
            node["name"] = name.as_str().into();
            match node["parent"].as_str().and_then(|parent| renamed.get(parent)) {
                Some(parent) => node["parent"] = parent.as_str().into(),
                None => tops.push(name.clone()),
            }
            let role = node["role"]
                .as_str()
                .and_then(|role| take_role(role.parse().ok()?, &mut free_roles));
            node["role"] = json!(role);
            copies.push(normalised(node));
        }
        self.document.append("node", &copies).map(|()| tops)
    }

    pub(super) fn object(&self) -> Result<Object, Diagnostic> {
        let definition = read_definition::<Object>(self.document.clone(), Object::FIELDS);
        let has_bad_nodes = definition.accepted["node"].is_null()
            && self.document.get(&KeyPath::new(["node"])).is_some();
        match definition.value.filter(|_| !has_bad_nodes) {
            Some(object) => Ok(std::sync::Arc::unwrap_or_clone(object)),
            None => Err(self
                .document
                .refuse("this is not an object with a valid `type` and node list")
                .remedy("mend that first")),
        }
    }

    pub(super) fn written_nodes(&self) -> Vec<Value> {
        self.document.nodes()
    }

    pub(super) fn node_index(&self, name: &str) -> Result<usize, Diagnostic> {
        let nodes = self.written_nodes();
        let numbered = || KeyPath::position(name).filter(|index| *index < nodes.len());
        nodes
            .iter()
            .position(|node| node["name"] == name)
            .or_else(numbered)
            .ok_or_else(|| self.no_item(&KeyPath::new(["node"]), name, &nodes))
    }
}

/// The three keys, rounded so that the noise of arithmetic stays out of files.
pub(super) fn written_transform(transform: &NodeTransform) -> Map<String, Value> {
    // Adding zero turns -0.0 into 0.0.
    let decimals = |number: f64| (number * 1e6).round() / 1e6 + 0.0;
    let digits = |number: f64| format!("{number:.6e}").parse().unwrap_or(number);
    let q = transform.orientation;
    Map::from_iter([
        ("position".into(), json!(transform.position.to_array().map(decimals))),
        ("orientation".into(), json!([q.w, q.x, q.y, q.z].map(decimals))),
        ("scale".into(), json!(transform.scale.to_array().map(digits))),
    ])
}

/// A node without its nulls, and with its keys in their declared order.
pub(super) fn normalised(node: Value) -> Value {
    let Value::Object(entries) = node else { return node };
    let mut entries: Vec<_> = entries.into_iter().filter(|(_, value)| !value.is_null()).collect();
    entries.sort_by_key(|(key, _)| {
        Node::FIELDS.iter().position(|field| field.name == key).unwrap_or(usize::MAX)
    });
    Value::Object(entries.into_iter().collect())
}

/// `wheel`, else `wheel_2`, `wheel_3` and so on. A name that ends in a number counts on from it.
pub(super) fn free_name(wanted: &str, is_taken: impl Fn(&String) -> bool) -> String {
    let wanted = if wanted.trim().is_empty() { "node" } else { wanted };
    let (stem, number) = numbered(wanted);
    let mut names = [wanted.to_owned()]
        .into_iter()
        .chain((number + 1..).map(|number| format!("{stem}_{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// The stem and the number of `wheel_2`. A name without a number is the first.
fn numbered(name: &str) -> (&str, u64) {
    let parts = name.rsplit_once('_');
    parts
        .and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?.into())))
        .unwrap_or((name, 1))
}

fn take_role(wanted: NodeRole, free: &mut Vec<NodeRole>) -> Option<NodeRole> {
    let index = free
        .iter()
        .position(|role| *role == wanted)
        .or_else(|| free.iter().position(|role| role.is_like(wanted)))?;
    Some(free.remove(index))
}
