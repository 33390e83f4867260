//! Edits that need to know where things are: placing meshes, moving pivots and splitting meshes.

use erdwerk_object::{Aabb, Draft, KeyPath, Layout, NodeRole, Object, Transform};
use erdwerk_ogre::Asset;
use erdwerk_source::Diagnostic;
use glam::{DQuat, DVec3};

use super::desk::{Desk, Open, point_value};
use super::node_commands::step_name;

/// A point on a node's mesh, or on the ground.
pub struct Surface {
    pub node: Option<usize>,
    pub point: DVec3,
    pub normal: DVec3,
}

fn laid_out(desk: &Desk) -> Option<(Open, Layout)> {
    let open = desk.open()?;
    let layout = Layout::new(&open.object, desk.catalogue.assets());
    Some((open, layout))
}

/// The box around some submeshes of a mesh, or all of them, once `transform` has moved them.
fn mesh_bounds(
    desk: &Desk,
    mesh: &str,
    submeshes: Option<&[u32]>,
    transform: &Transform,
) -> Option<Aabb> {
    let facts = desk.catalogue.assets().mesh(mesh)?;
    let shown = (0..)
        .zip(&facts.submeshes)
        .filter(|(index, _)| submeshes.is_none_or(|shown| shown.contains(index)));
    Aabb::around(shown.flat_map(|(_, points)| points).map(|point| transform.point(*point)))
}

/// Gives each selected node the place in the object that `moved` makes of its present one.
fn move_selected(
    desk: &mut Desk,
    verb: &str,
    moved: impl Fn(&Object, &Layout, usize) -> Transform,
) -> Option<()> {
    let (open, layout) = laid_out(desk)?;
    let roots = desk.selected_roots(&open.object);
    let names: Vec<_> = roots.iter().map(|&node| open.object.nodes[node].name.clone()).collect();
    desk.edit(step_name(verb, &names), |draft| {
        roots.iter().zip(&names).try_for_each(|(&node, name)| {
            draft.set_transform(
                name,
                &layout.nodes()[node].frame.local_of(&moved(&open.object, &layout, node)),
            )
        })
    })
}

/// Turns the selected nodes about an axis of the world.
pub fn turn(desk: &mut Desk, turn: DQuat) {
    move_selected(desk, "Turn", |_, layout, node| {
        let world = layout.nodes()[node].world;
        Transform { orientation: turn * world.orientation, ..world }
    });
}

/// Makes the selected nodes `factor` times as large as they are in `measured`.
pub fn resize(desk: &mut Desk, measured: &Object, factor: f64) {
    move_selected(desk, "Resize", |object, layout, index| {
        let node = &object.nodes[index];
        let scale = measured.node(&node.name).map_or(node.scale, |node| measured.nodes[node].scale);
        layout.nodes()[index].frame.then(&Transform { scale: scale * factor, ..node.transform() })
    });
}

/// Moves each selected node up or down until it, or what hangs below it, just touches the ground.
pub fn stand_on_the_ground(desk: &mut Desk) {
    move_selected(desk, "Put down", |object, layout, node| {
        let world = layout.nodes()[node].world;
        let branch = (0..object.nodes.len()).filter(|&other| object.is_within(other, node));
        let lowest =
            branch.filter_map(|other| Some(layout.nodes()[other].bounds?.min.y)).reduce(f64::min);
        Transform {
            position: world.position - DVec3::Y * lowest.unwrap_or(world.position.y),
            ..world
        }
    });
}

pub fn centre_pivot(desk: &mut Desk, node: usize) -> Option<()> {
    let open = desk.open()?;
    let part = &open.object.nodes[node];
    let bounds =
        mesh_bounds(desk, part.mesh.as_ref()?, part.submeshes.as_deref(), &Transform::IDENTITY)?;
    set_pivot(desk, node, bounds.centre())
}

/// Moves a node's origin to this point of its mesh. The mesh and the node's children stay where they are.
pub fn set_pivot(desk: &mut Desk, node: usize, pivot: DVec3) -> Option<()> {
    let open = desk.open()?;
    let part = &open.object.nodes[node];
    let shift = pivot - part.pivot;
    desk.edit(format!("Set the pivot of {}", part.name), |draft| {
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
fn shown_submeshes(desk: &Desk, object: &Object, node: usize) -> Option<Vec<u32>> {
    let node = &object.nodes[node];
    let count = desk.catalogue.assets().mesh(node.mesh.as_ref()?)?.submeshes.len();
    Some(node.submeshes.clone().unwrap_or_else(|| (0..).take(count).collect()))
}

/// Shows a submesh that the node leaves out, or leaves out one that it shows.
pub fn toggle_submesh(desk: &mut Desk, node: usize, submesh: u32) -> Option<()> {
    let open = desk.open()?;
    let mut shown = shown_submeshes(desk, &open.object, node)?;
    match shown.iter().position(|&other| other == submesh) {
        Some(index) => drop(shown.remove(index)),
        None => shown.push(submesh),
    }
    shown.sort_unstable();
    let name = &open.object.nodes[node].name;
    desk.edit(format!("Set submeshes of {name}"), |draft| {
        draft.set(&KeyPath::node(name).join("submeshes"), shown)
    })
}

/// Moves a submesh into a new child node, which looks the same but can turn about its own centre.
pub fn split_off(desk: &mut Desk, node: usize, submesh: u32) -> Option<()> {
    let open = desk.open()?;
    let whole = &open.object.nodes[node];
    let mut rest = shown_submeshes(desk, &open.object, node)?;
    rest.retain(|&other| other != submesh);
    if rest.is_empty() {
        desk.session.notices.warn(format!(
            "{} shows only one submesh, so there is nothing to split off.",
            whole.name
        ));
        return None;
    }
    let centre =
        mesh_bounds(desk, whole.mesh.as_ref()?, Some(&[submesh]), &Transform::IDENTITY)?.centre();
    let written = open.document.get(&KeyPath::node(&whole.name))?;
    let part = desk.edit(format!("Split a part off {}", whole.name), |draft| {
        draft.set(&KeyPath::node(&whole.name).join("submeshes"), rest)?;
        let name = draft.add_node("part", Some(&whole.name))?;
        let path = KeyPath::node(&name);
        let looks = erdwerk_object::Node::FIELDS
            .iter()
            .filter(|field| !matches!(field.group, "General" | "Place"));
        for field in looks.filter(|field| field.name != "particle_mapping") {
            draft.set(&path.join(field.name), written[field.name].clone())?;
        }
        draft.set(&path.join("submeshes"), vec![submesh])?;
        draft.set(&path.join("pivot"), point_value(centre))?;
        draft.set(&path.join("position"), point_value(centre - whole.pivot))?;
        Ok(name)
    })?;
    desk.select([part]);
    Some(())
}

/// Lets a node follow a bone of `parent`. A part stays where it is, and a marker goes to the bone.
pub fn follow_bone(desk: &mut Desk, node: usize, parent: usize, bone: &str) -> Option<()> {
    let (open, assets) = (desk.open()?, desk.catalogue.assets());
    let (node, parent) = (&open.object.nodes[node], &open.object.nodes[parent]);
    desk.edit(format!("Put {} on the bone {bone}", node.name), |draft| {
        draft.reparent(&node.name, Some(&parent.name), Some(bone), assets)?;
        if node.mesh.is_none() {
            draft.unset(&KeyPath::node(&node.name).join("position"))?;
        }
        Ok(())
    })
}

/// Gives a node a mesh. Where that would dwarf a body that was scaled down, it is scaled like the body,
/// since both probably come from one game.
pub fn give_mesh(
    desk: &Desk,
    name: &str,
    mesh: &str,
) -> impl FnOnce(&mut Draft) -> Result<(), Diagnostic> + use<> {
    let rescaled = laid_out(desk).and_then(|(open, layout)| {
        let (node, body) = (open.object.node(name)?, open.object.node_with_role(NodeRole::Body)?);
        let (placed, body_placed) = (&layout.nodes()[node], &layout.nodes()[body]);
        let size = mesh_bounds(desk, mesh, None, &placed.world)?.size().max_element();
        let factor =
            body_placed.world.scale.abs().max_element() / placed.world.scale.abs().max_element();
        let dwarfs =
            node != body && factor < 1.0 && size > 1.5 * body_placed.bounds?.size().max_element();
        let node = &open.object.nodes[node];
        let is_childless =
            !open.object.nodes.iter().any(|other| other.parent.as_deref() == Some(name));
        (dwarfs && node.mesh.is_none() && is_childless)
            .then(|| Transform { scale: node.scale * factor, ..node.transform() })
    });
    let (name, mesh) = (name.to_owned(), mesh.to_owned());
    move |draft| {
        draft.set(&KeyPath::node(&name).join("mesh"), mesh)?;
        rescaled.map_or(Ok(()), |transform| draft.set_transform(&name, &transform))
    }
}

/// Adds a mesh to the open object, resting on `surface`. The first mesh becomes the body.
pub fn place_mesh(desk: &mut Desk, mesh: &Asset, surface: Option<Surface>) -> Option<()> {
    let (open, layout) = laid_out(desk)?;
    let (object, assets) = (&open.object, desk.catalogue.assets());
    let step = format!("Place {}", mesh.name);
    let body = object.node_with_role(NodeRole::Body);
    let Some(body) = body.filter(|&body| object.nodes[body].mesh.is_some()) else {
        let body = desk.edit(step, |draft| {
            let body = draft.add_role(NodeRole::Body, assets)?;
            draft.set(&KeyPath::node(&body).join("mesh"), mesh.name.as_str()).map(|()| body)
        })?;
        desk.select([body]);
        return Some(());
    };
    // It is turned and scaled like what it is put on: meshes of one game agree in both.
    let parent = surface.as_ref().and_then(|surface| surface.node);
    let mut world =
        Transform { position: DVec3::ZERO, ..layout.nodes()[parent.unwrap_or(body)].world };
    if let (Some(surface), Some(bounds)) = (surface, mesh_bounds(desk, &mesh.name, None, &world)) {
        let depth =
            bounds.centre().dot(surface.normal) - (bounds.size() / 2.0).dot(surface.normal.abs());
        world.position = surface.point - surface.normal * depth;
    }
    let mut local = parent.map_or(world, |parent| layout.nodes()[parent].world.local_of(&world));
    local.position = (local.position * 1000.0).round() / 1000.0;
    let name = desk.edit(step, |draft| {
        let wish = super::assets::short_name(&mesh.name).to_lowercase();
        let name =
            draft.add_node(&wish, parent.map(|parent| object.nodes[parent].name.as_str()))?;
        draft.set(&KeyPath::node(&name).join("mesh"), mesh.name.as_str())?;
        draft.set_transform(&name, &local).map(|()| name)
    })?;
    desk.select([name]);
    Some(())
}
