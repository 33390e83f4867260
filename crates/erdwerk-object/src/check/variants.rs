//! What a variant leaves out or changes exists in its parent.

use std::collections::BTreeSet;

use erdwerk_source::wording::{ask, nearest};
use serde_json::Value;

use super::{Finding, Repair, codes};
use crate::model::WITHOUT;
use crate::{KeyPath, TomlDocument};

pub(super) fn check(document: &TomlDocument) -> Vec<Finding> {
    let list = KeyPath::new([WITHOUT]);
    let Some(parent) = document.parent() else { return Vec::new() };
    let without = document.without();
    let stale = without
        .iter()
        .enumerate()
        .filter(|(_, path)| path.keys().is_empty() || parent.get(path).is_none());
    let stale = stale.map(|(index, path)| {
        let message = format!("`{}` has no `{path}` to leave out", parent.id());
        Finding::on_value(&codes::UNUSED_ENTRY, &list.item(index), message)
            .remedy("name a key such as hit_points or node.hull, or remove the entry")
            .suggest(Repair::Unset(list.item(index)))
    });
    stale.chain(stray_nodes(document, parent)).collect()
}

/// Tables that look like changes to a node, but have a name that the parent lacks.
fn stray_nodes(document: &TomlDocument, parent: &TomlDocument) -> Vec<Finding> {
    let list = KeyPath::new(["node"]);
    let (nodes, inherited) = (document.nodes(), parent.nodes());
    let words = |nodes: &[Value], key: &str| -> BTreeSet<String> {
        nodes.iter().filter_map(|node| node[key].as_str().map(String::from)).collect()
    };
    let (known, parents) = (words(&inherited, "name"), words(&nodes, "parent"));
    let stray = |(index, node): (usize, &Value)| {
        let name = node["name"]
            .as_str()
            .filter(|name| !known.contains(*name) && !parents.contains(*name))?;
        let has_purpose =
            ["role", "parent", "mesh", "particle_mapping"].iter().any(|key| !node[key].is_null());
        if has_purpose || node.as_object()?.len() == 1 {
            return None;
        }
        let message =
            format!("`{}` has no node `{name}` to change, so this adds an empty one", parent.id());
        let remedy =
            nearest(name, &known).map_or("give it a `parent`, a `mesh` or a `role`".into(), ask);
        Some(
            Finding::on_value(&codes::UNUSED_ENTRY, &list.item(index).join("name"), message)
                .remedy(remedy),
        )
    };
    nodes.iter().enumerate().filter_map(stray).collect()
}
