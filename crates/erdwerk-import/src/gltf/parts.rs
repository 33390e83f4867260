//! The nodes of a glTF file that its maker would call its parts.

use erdwerk_model::NamedPart;

use super::meshes::Meshes;
use super::rig::Rig;
use super::scene::Scene;

/// The nodes that show something, those that group them, and the named empty ones that mark a place.
pub(super) fn named(scene: &Scene, rig: &Rig, meshes: &Meshes) -> Vec<NamedPart> {
    let nodes = &scene.nodes;
    let children = |node: usize| nodes[node].json.children.as_ref().map_or(0, Vec::len);
    let mut own: Vec<Vec<usize>> =
        meshes.shown.iter().map(|shown| shown.submeshes.clone().collect()).collect();
    // How many submeshes each node has, with all below it.
    let mut below: Vec<usize> = own.iter().map(Vec::len).collect();
    for (place, node) in nodes.iter().enumerate().rev() {
        let Some(parent) = node.parent else { continue };
        below[parent] += below[place];
        // Exporters put a part's mesh into children such as `Wheel_Rubber_0`, or into an only child.
        let only_holds_mesh = nodes[parent].name().is_some_and(|whole| {
            children(parent) == 1 || node.name().is_none_or(|name| name.starts_with(&whole))
        });
        let is_empty = nodes[parent].json.mesh.is_none() && !rig.nodes[parent].is_joint;
        if children(place) == 0 && is_empty && only_holds_mesh {
            let held = std::mem::take(&mut own[place]);
            own[parent].extend(held);
        }
    }

    // The part that each node is, or else the nearest one above it.
    let (mut parts, mut nearest) = (Vec::new(), Vec::<Option<usize>>::new());
    for (place, (node, mut submeshes)) in nodes.iter().zip(own).enumerate() {
        let (parent, bound) = (node.parent.and_then(|parent| nearest[parent]), &rig.nodes[place]);
        let is_plain = node.name().is_some() && node.json.mesh.is_none() && bound.bone.is_none();
        let is_group = (1..meshes.submeshes.len()).contains(&below[place]);
        let is_marker =
            children(place) == 0 && node.json.camera.is_none() && node.json.extensions.is_none();
        if submeshes.is_empty() && !(is_plain && (is_group || is_marker)) {
            nearest.push(parent);
            continue;
        }
        submeshes.sort_unstable();
        nearest.push(Some(parts.len()));
        let (name, origin) = (node.name().unwrap_or_default(), bound.world.translation.as_vec3());
        parts.push(NamedPart { name, parent, origin: Some(origin), submeshes });
    }
    parts
}
