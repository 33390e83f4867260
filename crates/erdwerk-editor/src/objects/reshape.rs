//! Edits that need to know where things are: moving nodes and pivots, and splitting meshes.

use erdwerk_object::{Aabb, Assets, KeyPath, Layout, Node, NodeRole, NodeTransform, Object};
use glam::{DQuat, DVec3};

use super::message::{Message, Output};
use super::state::roots_among;
use super::view::{Open, View, step_name};
use crate::shell::Request;

/// A point on a node's mesh, or on the ground.
pub(crate) struct Surface {
    pub node: Option<usize>,
    pub point: DVec3,
    pub normal: DVec3,
}

impl Surface {
    /// How far along the normal the box begins.
    pub(crate) fn depth(&self, bounds: &Aabb) -> f64 {
        bounds.centre().dot(self.normal) - (bounds.size() / 2.0).dot(self.normal.abs())
    }
}

pub(crate) fn laid_out(view: &View) -> Option<(Open, Layout)> {
    let open = view.open()?;
    let layout = Layout::new(&open.object, view.catalogue.assets());
    Some((open, layout))
}

/// The box around some submeshes of a mesh, or all of them, once `transform` has moved them.
pub(crate) fn mesh_bounds(
    assets: &dyn Assets,
    mesh: &str,
    submeshes: Option<&[u32]>,
    transform: &NodeTransform,
) -> Option<Aabb> {
    let facts = assets.mesh(mesh)?;
    let shown = (0..)
        .zip(&facts.submeshes)
        .filter(|(index, _)| submeshes.is_none_or(|shown| shown.contains(index)));
    Aabb::around(shown.flat_map(|(_, points)| points).map(|point| transform.point(*point)))
}

/// A point as a field's value, rounded to a tenth of a millimetre so that the file stays readable.
fn point_value(point: DVec3) -> serde_json::Value {
    // Adding zero turns -0 into 0.
    ((point * 1e4).round() / 1e4 + 0.0).to_array().to_vec().into()
}

/// Gives each of `nodes` the place in the object that `moved` makes of its present one.
fn move_nodes(
    view: &View,
    out: &mut Output,
    nodes: &[String],
    verb: &str,
    moved: impl Fn(&Object, &Layout, usize) -> NodeTransform,
) -> Option<()> {
    let (open, layout) = laid_out(view)?;
    let roots = roots_among(&open.object, nodes);
    let names: Vec<_> = roots.iter().map(|&node| open.object.nodes[node].name.clone()).collect();
    view.edit(out, step_name(verb, &names), |draft| {
        roots.iter().zip(&names).try_for_each(|(&node, name)| {
            draft.set_transform(
                name,
                &layout.nodes()[node].frame.local_of(&moved(&open.object, &layout, node)),
            )
        })
    })
}

/// Turns the selected nodes about an axis of the world.
pub(crate) fn turn(view: &View, out: &mut Output, turn: DQuat) {
    move_nodes(view, out, &view.state.selection, "Turn", |_, layout, node| {
        let world = layout.nodes()[node].world;
        NodeTransform { orientation: turn * world.orientation, ..world }
    });
}

/// Makes `nodes` `factor` times as large as they are in `measured`.
pub(crate) fn resize(
    view: &View,
    out: &mut Output,
    nodes: &[String],
    measured: &Object,
    factor: f64,
) {
    move_nodes(view, out, nodes, "Resize", |object, layout, index| {
        let node = &object.nodes[index];
        let mut local =
            measured.node(&node.name).map_or(node, |node| &measured.nodes[node]).transform();
        local.scale *= factor;
        // A body that stands on the ground stays on it.
        if node.role == Some(NodeRole::Body) {
            local.position *= factor;
        }
        layout.nodes()[index].frame.then(&local)
    });
}

/// Moves the selected nodes up or down until they, or what hangs below them, just touch the ground.
pub(crate) fn stand_on_the_ground(view: &View, out: &mut Output) {
    let selection = &view.state.selection;
    move_nodes(view, out, &view.state.selection, "Put down", |object, layout, node| {
        let is_moved = |other| {
            selection
                .iter()
                .filter_map(|name| object.node(name))
                .any(|top| object.is_within(other, top))
        };
        let moved = (0..object.nodes.len()).filter(|&other| is_moved(other));
        let lowest =
            moved.filter_map(|other| Some(layout.nodes()[other].bounds?.min.y)).reduce(f64::min);
        let world = layout.nodes()[node].world;
        NodeTransform {
            position: world.position - DVec3::Y * lowest.unwrap_or(world.position.y),
            ..world
        }
    });
    out.send(Message::Reframe);
}

/// Lets the selected nodes rest on `surface`; a marker goes to the very point.
pub(crate) fn move_to(view: &View, out: &mut Output, surface: &Surface) {
    move_nodes(view, out, &view.state.selection, "Place", |_, layout, node| {
        let placed = &layout.nodes()[node];
        let depth = placed.bounds.map_or(0.0, |bounds| {
            surface.depth(&bounds) - placed.world.position.dot(surface.normal)
        });
        NodeTransform { position: surface.point - surface.normal * depth, ..placed.world }
    });
}

pub(crate) fn centre_pivot(view: &View, out: &mut Output, node: usize) -> Option<()> {
    let open = view.open()?;
    let part = &open.object.nodes[node];
    let bounds = mesh_bounds(
        view.catalogue.assets(),
        part.mesh.as_ref()?,
        part.submeshes.as_deref(),
        &NodeTransform::IDENTITY,
    )?;
    set_pivot(view, out, node, bounds.centre())
}

/// Moves a node's origin to this point of its mesh. The mesh and the node's children stay where they are.
pub(crate) fn set_pivot(view: &View, out: &mut Output, node: usize, pivot: DVec3) -> Option<()> {
    let open = view.open()?;
    let part = &open.object.nodes[node];
    let shift = pivot - part.pivot;
    view.edit(out, format!("Set the pivot of {}", part.name), |draft| {
        draft.set(&KeyPath::node(&part.name).join("pivot"), point_value(pivot))?;
        draft.set(
            &KeyPath::node(&part.name).join("position"),
            point_value(part.transform().point(shift)),
        )?;
        // A child on a bone goes by the mesh, which does not move.
        let mut children = open
            .object
            .nodes
            .iter()
            .filter(|child| child.parent.as_ref() == Some(&part.name) && child.bone.is_none());
        children.try_for_each(|child| {
            draft.set(
                &KeyPath::node(&child.name).join("position"),
                point_value(child.position - shift),
            )
        })
    })
}

/// The submeshes that a node shows.
fn shown_submeshes(view: &View, object: &Object, node: usize) -> Option<Vec<u32>> {
    let node = &object.nodes[node];
    let count = view.catalogue.assets().mesh(node.mesh.as_ref()?)?.submeshes.len();
    Some(node.submeshes.clone().unwrap_or_else(|| (0..).take(count).collect()))
}

/// Shows a submesh that the node leaves out, or leaves out one that it shows.
pub(crate) fn toggle_submesh(
    view: &View,
    out: &mut Output,
    node: usize,
    submesh: u32,
) -> Option<()> {
    let open = view.open()?;
    let mut shown = shown_submeshes(view, &open.object, node)?;
    match shown.iter().position(|&other| other == submesh) {
        Some(index) => drop(shown.remove(index)),
        None => shown.push(submesh),
    }
    shown.sort_unstable();
    let name = &open.object.nodes[node].name;
    view.edit(out, format!("Set submeshes of {name}"), |draft| {
        draft.set(&KeyPath::node(name).join("submeshes"), shown)
    })
}

/// Moves a submesh into a new child node, which looks the same but can turn about its own centre.
pub(crate) fn split_off(view: &View, out: &mut Output, node: usize, submesh: u32) -> Option<()> {
    let open = view.open()?;
    let whole = &open.object.nodes[node];
    let mut rest = shown_submeshes(view, &open.object, node)?;
    rest.retain(|&other| other != submesh);
    if rest.is_empty() {
        let text =
            format!("{} shows only one submesh, so there is nothing to split off.", whole.name);
        out.request(Request::Warn(text));
        return None;
    }
    let centre = mesh_bounds(
        view.catalogue.assets(),
        whole.mesh.as_ref()?,
        Some(&[submesh]),
        &NodeTransform::IDENTITY,
    )?
    .centre();
    let written = open.document.get(&KeyPath::node(&whole.name))?;
    let part = view.edit(out, format!("Split a part off {}", whole.name), |draft| {
        draft.set(&KeyPath::node(&whole.name).join("submeshes"), rest)?;
        let name = draft.add_node("part", Some(&whole.name))?;
        let path = KeyPath::node(&name);
        let looks = Node::FIELDS.iter().filter(|field| !matches!(field.group, "General" | "Place"));
        for field in looks.filter(|field| field.name != "particle_mapping") {
            draft.set(&path.join(field.name), written[field.name].clone())?;
        }
        draft.set(&path.join("submeshes"), vec![submesh])?;
        draft.set(&path.join("pivot"), point_value(centre))?;
        draft.set(&path.join("position"), point_value(centre - whole.pivot))?;
        Ok(name)
    })?;
    out.send(Message::Select(vec![part]));
    Some(())
}

/// Lets a node follow a bone of `parent`. A part stays where it is, and a marker goes to the bone.
pub(crate) fn follow_bone(
    view: &View,
    out: &mut Output,
    node: usize,
    parent: usize,
    bone: &str,
) -> Option<()> {
    let (open, assets) = (view.open()?, view.catalogue.assets());
    let (node, parent) = (&open.object.nodes[node], &open.object.nodes[parent]);
    view.edit(out, format!("Put {} on the bone {bone}", node.name), |draft| {
        draft.reparent(&node.name, Some(&parent.name), Some(bone), assets)?;
        if node.mesh.is_none() {
            draft.unset(&KeyPath::node(&node.name).join("position"))?;
        }
        Ok(())
    })
}
