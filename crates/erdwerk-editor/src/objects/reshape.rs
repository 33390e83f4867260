//! Edits that need to know where things are: moving nodes and their pivots.

use erdwerk_object::{Aabb, Assets, KeyPath, Layout, Node, NodeRole, NodeTransform, Object};
use glam::{DQuat, DVec3};

use super::message::{Message, Output};
use super::state::roots_among;
use super::view::{Open, View, step_name};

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

/// The box around a whole mesh, once `transform` has moved it.
pub(crate) fn mesh_bounds(
    assets: &dyn Assets,
    mesh: &str,
    transform: &NodeTransform,
) -> Option<Aabb> {
    Aabb::around(assets.mesh(mesh)?.submeshes.iter().flatten().map(|point| transform.point(*point)))
}

/// The box around what a node shows, in its mesh's space.
pub(crate) fn shown_bounds(assets: &dyn Assets, node: &Node) -> Option<Aabb> {
    let facts = assets.mesh_of(node)?;
    let is_shown = |index: &u32| node.submeshes.as_ref().is_none_or(|shown| shown.contains(index));
    let shown = (0..).zip(&facts.submeshes).filter(|(index, _)| is_shown(index));
    Aabb::around(shown.flat_map(|(_, points)| points).copied())
}

/// A point as a field's value, rounded to a tenth of a millimetre so that the file stays readable.
pub(crate) fn point_value(point: DVec3) -> serde_json::Value {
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

/// Moves the selected nodes to the object's other side, as their mirror images.
pub(crate) fn flip(view: &View, out: &mut Output) {
    move_nodes(view, out, &view.state.selection, "Flip", |_, layout, node| {
        layout.nodes()[node].world.mirrored()
    });
}

/// Gives the active node this `position`, and moves the other selected nodes as far.
pub(crate) fn move_along(view: &View, out: &mut Output, active: usize, position: DVec3) {
    move_nodes(view, out, &view.state.selection, "Move", |_, layout, node| {
        let (led, world) = (&layout.nodes()[active], layout.nodes()[node].world);
        NodeTransform {
            position: world.position + led.frame.point(position) - led.world.position,
            ..world
        }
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

/// Lets the selected nodes rest on `surface`, as they are arranged; a marker goes to the very point.
pub(crate) fn move_to(view: &View, out: &mut Output, surface: &Surface) {
    move_nodes(view, out, &view.state.selection, "Place", |object, layout, node| {
        let all: Vec<_> =
            view.state.selected_roots(object).into_iter().map(|it| &layout.nodes()[it]).collect();
        let middle =
            all.iter().map(|placed| placed.world.position).sum::<DVec3>() / all.len() as f64;
        let depths = all.iter().filter_map(|placed| Some(surface.depth(&placed.bounds?)));
        let depth = depths.reduce(f64::min).map_or(0.0, |depth| depth - middle.dot(surface.normal));
        let world = layout.nodes()[node].world;
        NodeTransform {
            position: world.position - middle + surface.point - surface.normal * depth,
            ..world
        }
    });
}

pub(crate) fn centre_pivot(view: &View, out: &mut Output, node: usize) -> Option<()> {
    let open = view.open()?;
    let bounds = shown_bounds(view.catalogue.assets(), &open.object.nodes[node])?;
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
pub(crate) fn shown_submeshes(view: &View, node: &Node) -> Option<Vec<u32>> {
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
    let mut shown = shown_submeshes(view, &open.object.nodes[node])?;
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
