//! Names are unique, submeshes exist, and cuts and weights leave something.

use std::collections::BTreeSet;

use super::{CheckedObject, Finding, codes};
use crate::{KeyPath, Node};

pub(super) fn check(checked: &CheckedObject, findings: &mut Vec<Finding>) {
    let mut names = BTreeSet::new();
    for (index, node) in checked.object.nodes.iter().enumerate() {
        let path = KeyPath::new(["node"]).item(index);
        if !names.insert(&node.name) && !node.name.is_empty() {
            let message = format!("there is already a node `{}`", node.name);
            findings.push(
                Finding::on_value(&codes::DUPLICATE_NODE, &path.join("name"), message)
                    .remedy("rename one of them"),
            );
        }
        findings.extend(missing_submesh(checked, node, &path.join("submeshes")));
        findings.extend(cut_to_nothing(checked, node, &path.join("cuts")));
        for (state, phases) in &node.anim_mapping {
            for (phase, weights) in
                [("start", &phases.start), ("middle", &phases.middle), ("end", &phases.end)]
            {
                if !weights.is_empty() && weights.values().all(|weight| *weight == 0.0) {
                    let path = path.join("anim_mapping").join(state).join(phase);
                    let message =
                        format!("all weights of `{}` are 0, so nothing is played", path.label());
                    findings.push(
                        Finding::on_value(&codes::UNUSED_ENTRY, &path, message)
                            .remedy("raise one, or remove the list"),
                    );
                }
            }
        }
    }
}

fn missing_submesh(checked: &CheckedObject, node: &Node, path: &KeyPath) -> Option<Finding> {
    let shown = node.submeshes.as_ref()?;
    let Some(mesh) = &node.mesh else {
        let message = format!("the node `{}` has no mesh, and so no submeshes", node.name);
        return Some(
            Finding::on_key(&codes::NOT_IN_MESH, path, message).remedy("give it a `mesh`"),
        );
    };
    let count = checked.assets.mesh(mesh)?.submeshes.len();
    let index = shown.iter().position(|submesh| *submesh as usize >= count)?;
    let message = format!("`{mesh}` has no submesh {}", shown[index]);
    Some(
        Finding::on_value(&codes::NOT_IN_MESH, &path.item(index), message)
            .remedy(format!("it has {count}, counted from 0")),
    )
}

/// This happens when a mesh is exported again at another place or size.
fn cut_to_nothing(checked: &CheckedObject, node: &Node, path: &KeyPath) -> Option<Finding> {
    node.cuts.first()?;
    let is_empty = checked.assets.mesh_of(node)?.submeshes.iter().all(Vec::is_empty);
    let message = format!("the cuts of `{}` leave nothing of its mesh", node.name);
    let finding = Finding::on_key(&codes::NOT_IN_MESH, path, message);
    is_empty.then(|| finding.remedy("remove them, and split the mesh again"))
}
