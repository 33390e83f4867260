//! No node, wreckage or turret leads back to itself.

use std::collections::{BTreeMap, VecDeque};

use super::{CheckedObject, Finding, codes};
use crate::{KeyPath, Object};

pub(super) fn check(checked: &CheckedObject, findings: &mut Vec<Finding>) {
    let mut report = |path: KeyPath, things: &str, cycle: Option<Vec<&str>>| {
        let message =
            cycle.map(|cycle| format!("these {things} form a cycle: {}", cycle.join(" → ")));
        findings.extend(message.map(|message| {
            Finding::on_value(&codes::CYCLE, &path, message).remedy("take one link out")
        }));
    };
    let object = checked.object;
    // Each link is taken out once it is followed, so a cycle is reported once.
    let mut unvisited: BTreeMap<_, _> = object
        .nodes
        .iter()
        .rev()
        .filter_map(|node| Some((node.name.as_str(), node.parent.as_deref()?)))
        .collect();
    for node in &object.nodes {
        let chain: Vec<_> =
            std::iter::successors(Some(node.name.as_str()), |name| unvisited.remove(name))
                .collect();
        let Some((last, earlier)) = chain.split_last() else { continue };
        if let Some((start, index)) =
            earlier.iter().position(|name| name == last).zip(object.node(last))
        {
            report(
                KeyPath::new(["node"]).item(index).join("parent"),
                "nodes",
                Some(chain[start..].into()),
            );
        }
    }
    let wreckages =
        cycle_through(checked, |object| object.wreckages.iter().map(String::as_str).collect());
    report(KeyPath::new(["wreckages"]), "wreckages", wreckages);
    let turrets = cycle_through(checked, |object| {
        object.turret_mapping.iter().map(|row| row.turret.as_str()).collect()
    });
    report(KeyPath::new(["turret_mapping"]), "turrets", turrets);
}

/// The shortest way along `links` from the checked object to itself.
fn cycle_through<'a>(
    checked: &CheckedObject<'a>,
    links: fn(&Object) -> Vec<&str>,
) -> Option<Vec<&'a str>> {
    let mut reached_from = BTreeMap::new();
    let mut queue = VecDeque::from([(checked.id, checked.object)]);
    while let Some((id, object)) = queue.pop_front() {
        for next in links(object) {
            if next == checked.id {
                let mut way: Vec<_> =
                    std::iter::successors(Some(id), |id| reached_from.get(id).copied()).collect();
                way.reverse();
                way.push(next);
                return Some(way);
            }
            if let Some(object) =
                checked.definitions.object(next).filter(|_| !reached_from.contains_key(next))
            {
                reached_from.insert(next, id);
                queue.push_back((next, object));
            }
        }
    }
    None
}
