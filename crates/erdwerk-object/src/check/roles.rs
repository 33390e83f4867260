//! The nodes fill the roles that the configuration asks for: each once, and no others.

use erdwerk_source::wording::{ask, count, list, plural};

use super::{CheckedObject, Finding, Repair, codes};
use crate::{KeyPath, NodeRole, Object, Roles};

pub(super) fn check(checked: &CheckedObject, findings: &mut Vec<Finding>) {
    let object = checked.object;
    let roles = checked.definitions.roles(object);
    let mut missing = roles.missing.clone();
    missing.sort();
    findings
        .extend(missing.chunk_by(|a, b| a.is_like(*b)).map(|alike| missing_roles(alike, &roles)));
    for (index, node) in object.nodes.iter().enumerate() {
        let Some(role) = node.role else { continue };
        let path = KeyPath::new(["node"]).item(index).join("role");
        let take_away = Repair::Unset(path.clone());
        if !roles.unlocked().any(|unlocked| unlocked == role) {
            let finding = Finding::on_value(
                &codes::LOCKED_ROLE,
                &path,
                format!("the configuration does not unlock the role `{role}`"),
            );
            findings.push(
                finding
                    .remedy(format!("{}, or remove the role", how_to_unlock(role)))
                    .suggest(take_away),
            );
        } else if let Some(first) = object.node_with_role(role).filter(|first| *first != index) {
            let message =
                format!("the role `{role}` is already filled by `{}`", object.nodes[first].name);
            let free = roles.missing.iter().find(|free| free.is_like(role));
            let (remedy, repair) = match free {
                Some(free) => (ask(free), Repair::Set(path.clone(), free.to_string().into())),
                None => ("remove it from one of them".into(), take_away),
            };
            findings.push(
                Finding::on_value(&codes::DUPLICATE_ROLE, &path, message)
                    .remedy(remedy)
                    .suggest(repair),
            );
        }
    }
    for slot in 0..object.num_guns {
        findings.extend(misplaced(object, NodeRole::Muzzle(slot), NodeRole::Gun(slot)));
        findings.extend(misplaced(object, NodeRole::Gun(slot), NodeRole::Mount(slot)));
    }
}

fn missing_roles(alike: &[NodeRole], roles: &Roles) -> Finding {
    let first = alike[0];
    let configured = roles.required.iter().filter(|role| role.is_like(first)).count();
    let lack = format!("no node has the {} {}", plural(alike.len(), "role"), list(alike));
    let message = match first.parts() {
        ("muzzle", _) => format!("{lack}, which a gun needs unless its `exit_point` is true"),
        (word, Some(_)) => {
            format!(
                "{} configured, {} placed: {lack}",
                count(configured, word),
                configured - alike.len()
            )
        }
        _ => lack,
    };
    let finding =
        Finding::on_key(&codes::MISSING_ROLE, &KeyPath::new([first.unlocked_by()]), message);
    finding
        .remedy(format!("add a [[node]] with role = \"{first}\""))
        .fix(Repair::AddRoles(alike.into()))
}

fn how_to_unlock(role: NodeRole) -> String {
    let key = role.unlocked_by();
    match (role, role.parts().1) {
        (NodeRole::Muzzle(slot), _) => {
            format!("map a gun with `exit_point = false` to slot {slot}")
        }
        (NodeRole::Wheel(slot) | NodeRole::Track(slot), _) => {
            format!("set `movable` and raise `{key}` above {slot}")
        }
        (_, Some(slot)) => format!("raise `{key}` above {slot}"),
        (_, None) => format!("set `{key}`"),
    }
}

fn misplaced(object: &Object, lower_role: NodeRole, upper_role: NodeRole) -> Option<Finding> {
    let (lower, upper) = (object.node_with_role(lower_role)?, object.node_with_role(upper_role)?);
    let (node, parent) = (object.nodes[lower].name.clone(), object.nodes[upper].name.clone());
    let message = format!("`{lower_role}` must hang below `{upper_role}`, to turn with it");
    let finding = Finding::on_value(
        &codes::MISPLACED_NODE,
        &KeyPath::new(["node"]).item(lower).join("role"),
        message,
    );
    let finding = finding
        .remedy(format!("give `{node}` the parent `{parent}`"))
        .suggest(Repair::Reparent { node, parent });
    (!object.is_within(lower, upper)).then_some(finding)
}
