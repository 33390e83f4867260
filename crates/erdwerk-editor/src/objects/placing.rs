//! Giving an asset to a node, or adding a mesh as a new node, at a place and size that suit it.

use erdwerk_object::{
    Assets, Draft, KeyPath, Layout, Node, NodeRole, NodeTransform, Object, ObjectType,
};
use erdwerk_ogre::{Asset, AssetKind};
use erdwerk_source::Diagnostic;
use glam::DVec3;

use super::asset_index::short_name;
use super::message::{Message, Output};
use super::reshape::{Surface, laid_out, mesh_bounds};
use super::view::View;

/// An asset on its way from the Assets panel to a node.
pub(crate) struct Dragged {
    pub kind: AssetKind,
    pub asset: Asset,
}

/// Gives a node of `object` a mesh. A marker that gets its first one is also fitted to it: a body
/// stands on the ground, a part is scaled like the body, and a gun's muzzle goes to the tip.
pub(crate) fn give_mesh(
    draft: &mut Draft,
    object: &Object,
    name: &str,
    mesh: &str,
    assets: &dyn Assets,
) -> Result<(), Diagnostic> {
    draft.set(&KeyPath::node(name).join("mesh"), mesh)?;
    let node = object.node(name).map(|index| &object.nodes[index]);
    if node.is_some_and(|node| shows_a_piece_of_another(node, mesh, assets)) {
        for key in ["submeshes", "cuts", "pivot"] {
            draft.unset(&KeyPath::node(name).join(key))?;
        }
        if let Some(NodeRole::Gun(slot)) = node.and_then(|node| node.role) {
            draft.fit_gun(slot, assets)?;
        }
    }
    let Some(index) = object.node(name).filter(|&index| object.nodes[index].mesh.is_none()) else {
        return Ok(());
    };
    let node = &object.nodes[index];
    let muzzle = match node.role {
        Some(NodeRole::Gun(slot)) => object.node_with_role(NodeRole::Muzzle(slot)),
        _ => None,
    };
    let mut below =
        (0..object.nodes.len()).filter(|&other| other != index && object.is_within(other, index));
    if below.any(|other| Some(other) != muzzle || object.nodes[other].mesh.is_some()) {
        return Ok(());
    }
    if let Some(fitted) = fitted(object, index, mesh, assets) {
        draft.set_transform(name, &fitted)?;
    }
    match node.role {
        Some(NodeRole::Gun(slot)) => draft.fit_gun(slot, assets),
        _ => Ok(()),
    }
}

/// Whether the node's choice of submeshes or faces would mean nothing in `mesh`. It may in a file of the same
/// make, such as a kit's car in another colour.
fn shows_a_piece_of_another(node: &Node, mesh: &str, assets: &dyn Assets) -> bool {
    let sizes =
        |name: &str| Some(assets.mesh(name)?.submeshes.iter().map(Vec::len).collect::<Vec<_>>());
    let is_piece = node.submeshes.is_some() || !node.cuts.is_empty();
    is_piece && node.mesh.as_deref().and_then(sizes).is_some_and(|old| Some(old) != sizes(mesh))
}

/// The node's transform with `mesh` on it, if the present one does not suit that.
fn fitted(object: &Object, node: usize, mesh: &str, assets: &dyn Assets) -> Option<NodeTransform> {
    let layout = Layout::new(object, assets);
    let body = object.node_with_role(NodeRole::Body)?;
    let (placed, body_placed) = (&layout.nodes()[node], &layout.nodes()[body]);
    let bounds = mesh_bounds(assets, mesh, &placed.world)?;
    if node == body {
        let stands = !matches!(
            object.kind,
            ObjectType::Decal | ObjectType::Effect | ObjectType::Driver | ObjectType::Passenger
        );
        let position = placed.world.position - DVec3::Y * bounds.min.y;
        return (stands && bounds.min.y < 0.0)
            .then(|| placed.frame.local_of(&NodeTransform { position, ..placed.world }));
    }
    // A mesh that is far larger than a scaled-down body probably has the same units as the body's.
    let factor =
        body_placed.world.scale.abs().max_element() / placed.world.scale.abs().max_element();
    let is_far_too_large = factor < 1.0
        && bounds.size().max_element() > 1.5 * body_placed.bounds?.size().max_element();
    let local = object.nodes[node].transform();
    is_far_too_large.then(|| NodeTransform { scale: local.scale * factor, ..local })
}

/// Adds a mesh to the open object, resting on `surface`. The first mesh becomes the body.
pub(crate) fn place_mesh(
    view: &View,
    out: &mut Output,
    mesh: &Asset,
    surface: Option<Surface>,
) -> Option<()> {
    let (open, layout) = laid_out(view)?;
    let (object, assets) = (&open.object, view.catalogue.assets());
    let step = format!("Place {}", mesh.name);
    let body = object.node_with_role(NodeRole::Body);
    let Some(body) = body.filter(|&body| object.nodes[body].mesh.is_some()) else {
        return view.edit(out, step, |draft| {
            let body = draft.add_role(NodeRole::Body, assets)?;
            give_mesh(draft, object, &body, &mesh.name, assets)
        });
    };
    // It is turned and scaled like what it is put on: meshes of one game agree in both.
    let parent = surface.as_ref().and_then(|surface| surface.node);
    let mut world =
        NodeTransform { position: DVec3::ZERO, ..layout.nodes()[parent.unwrap_or(body)].world };
    if let (Some(surface), Some(bounds)) = (surface, mesh_bounds(assets, &mesh.name, &world)) {
        world.position = surface.point - surface.normal * surface.depth(&bounds);
    }
    let mut local = parent.map_or(world, |parent| layout.nodes()[parent].world.local_of(&world));
    local.position = (local.position * 1000.0).round() / 1000.0;
    let name = view.edit(out, step, |draft| {
        let wish = short_name(&mesh.name).to_lowercase();
        let name =
            draft.add_node(&wish, parent.map(|parent| object.nodes[parent].name.as_str()))?;
        draft.set(&KeyPath::node(&name).join("mesh"), mesh.name.as_str())?;
        draft.set_transform(&name, &local).map(|()| name)
    })?;
    out.send(Message::Select(vec![name]));
    Some(())
}

/// Puts an asset to its usual use on nodes: a material or particle system in the previewed state.
pub(crate) fn assign(
    view: &View,
    out: &mut Output,
    Dragged { kind, asset }: &Dragged,
    nodes: &[&str],
) {
    let Some(open) = view.open() else { return };
    let (assets, state) = (view.catalogue.assets(), view.state.preview.state().to_owned());
    let give = |draft: &mut Draft, node: &str| {
        let path = KeyPath::node(node);
        let path = match kind {
            AssetKind::Mesh => {
                return give_mesh(draft, &open.object, node, &asset.name, assets);
            }
            AssetKind::Texture => path.join("colour_alpha_map"),
            AssetKind::Material => path.join("material_mapping").join(&state),
            AssetKind::ParticleSystem => path.join("particle_mapping").join(&state),
            _ => return Ok(()),
        };
        draft.set(&path, asset.name.as_str())
    };
    let step = format!("Give {} {}", nodes.join(", "), asset.name);
    view.edit(out, step, |draft| nodes.iter().try_for_each(|node| give(draft, node)));
    out.send(Message::Select(nodes.iter().map(|&node| node.to_owned()).collect()));
    if *kind == AssetKind::ParticleSystem {
        out.send(Message::PlayState(state));
    }
}
