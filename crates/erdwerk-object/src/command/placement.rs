//! A sensible place for each node that a configuration asks for.

use erdwerk_fields::FieldValue;
use erdwerk_source::Diagnostic;
use erdwerk_toml::{accept, from_json};
use glam::DVec3;
use serde_json::{Value, json};

use super::nodes::{free_name, normalised, written_transform};
use crate::geometry::barrel::{tip_in_body, tip_of_gun};
use crate::{
    Aabb, Assets, Draft, FittedShape, KeyPath, Layout, Node, NodeRole, NodeTransform, Object,
};

impl Draft {
    /// Fills a role, unless a node has it already, and returns that node's name.
    ///
    /// A new node hangs below the body, so that it follows when that is moved or resized.
    /// Wheels and tracks go in pairs beside the body and look like the others of their kind, seats and guns on top, the
    /// entrance behind, and a muzzle to the barrel's tip. `body` goes to a top node that has a mesh and no role, if any,
    /// and the role of a seat, an entrance, a hatch or a muzzle to a marker that is called like it.
    pub fn add_role(&mut self, role: NodeRole, assets: &dyn Assets) -> Result<String, Diagnostic> {
        self.atomically(|draft| {
            let is_new = draft.object()?.node_with_role(role).is_none();
            let name = draft.add_roles(&[role], assets)?.concat();
            if let NodeRole::Mount(slot) = role
                && is_new
            {
                let gun = draft.add_role(NodeRole::Gun(slot), assets)?;
                draft.reparent(&gun, Some(&name), None, assets)?;
            }
            Ok(name)
        })
    }

    /// Suits a gun to the mesh that it has just got. If its barrel points backwards, as that of a body that has been
    /// turned round did, it is turned like the body. Its muzzle goes to the tip.
    pub fn fit_gun(&mut self, slot: u32, assets: &dyn Assets) -> Result<(), Diagnostic> {
        self.atomically(|draft| {
            let adder = NodeAdder::new(draft, assets)?;
            let Some(gun) = adder.object.node_with_role(NodeRole::Gun(slot)) else { return Ok(()) };
            let (nodes, is_backwards) =
                (adder.layout.nodes(), |direction: DVec3| direction.z > 0.7);
            if let Some(orientation) = adder.body().map(|body| nodes[body].world.orientation)
                && is_backwards(orientation * DVec3::NEG_Z)
                && tip_of_gun(&nodes[gun], &adder.body)
                    .is_some_and(|(_, direction)| is_backwards(direction))
            {
                let turned = NodeTransform { orientation, ..nodes[gun].world };
                draft.set_transform(&adder.names[gun], &nodes[gun].frame.local_of(&turned))?;
            }

            let adder = NodeAdder::new(draft, assets)?;
            let Some(muzzle) = adder.object.node_with_role(NodeRole::Muzzle(slot)) else {
                return Ok(());
            };
            let placed = &adder.layout.nodes()[muzzle];
            let at_tip = NodeTransform { position: adder.tip(gun), ..placed.world };
            draft.set_transform(&adder.names[muzzle], &placed.frame.local_of(&at_tip))
        })
    }

    /// Fills roles and returns the nodes' names. The object is read and written once, however many they are.
    pub(crate) fn add_roles(
        &mut self,
        roles: &[NodeRole],
        assets: &dyn Assets,
    ) -> Result<Vec<String>, Diagnostic> {
        let object = self.object()?;
        for &role in roles.iter().filter(|&&role| object.node_with_role(role).is_none()) {
            if let Some(node) = spare_node(&object, role) {
                self.set(&KeyPath::new(["node"]).item(node).join("role"), role.to_string())?;
            }
        }
        let mut adder = NodeAdder::new(self, assets)?;
        let known = adder.written.len();
        let names = roles.iter().map(|role| adder.fill(*role)).collect();
        self.document.append("node", &adder.written[known..]).map(|()| names)
    }
}

/// The node without a role that can take `role`.
fn spare_node(object: &Object, role: NodeRole) -> Option<usize> {
    let (word, slot) = role.parts();
    let is_called_so = |node: &Node| {
        let names = [word.to_owned(), format!("{word}_{}", slot.unwrap_or(0))];
        let names = &names[usize::from(slot > Some(0))..];
        node.mesh.is_none() && names.iter().any(|name| name.eq_ignore_ascii_case(&node.name))
    };
    let fits = |index: usize, node: &Node| match role {
        NodeRole::Body => node.parent.is_none() && node.mesh.is_some(),
        NodeRole::Muzzle(slot) => {
            let gun = object.node_with_role(NodeRole::Gun(slot));
            is_called_so(node) && gun.is_some_and(|gun| object.is_within(index, gun))
        }
        NodeRole::Driver | NodeRole::Passenger(_) | NodeRole::Entrance | NodeRole::Hatch => {
            is_called_so(node)
        }
        _ => false,
    };
    (0..object.nodes.len())
        .find(|&index| object.nodes[index].role.is_none() && fits(index, &object.nodes[index]))
}

/// An object that nodes are being added to.
struct NodeAdder<'a> {
    object: Object,
    /// Its nodes as the file has them, or will.
    written: Vec<Value>,
    names: Vec<String>,
    layout: Layout,
    /// The box around the body.
    body: Aabb,
    assets: &'a dyn Assets,
}

impl<'a> NodeAdder<'a> {
    fn new(draft: &Draft, assets: &'a dyn Assets) -> Result<Self, Diagnostic> {
        let object = draft.object()?;
        let layout = Layout::new(&object, assets);
        let body = object
            .node_with_role(NodeRole::Body)
            .and_then(|body| layout.nodes()[body].bounds)
            .unwrap_or_else(|| FittedShape::fit(&object.bounding_shape, &layout).bounds());
        let names = object.nodes.iter().map(|node| node.name.clone()).collect();
        Ok(Self { written: draft.written_nodes(), names, object, layout, body, assets })
    }

    /// Gives the name of the node that has `role`, which is added if there is none.
    fn fill(&mut self, role: NodeRole) -> String {
        if let NodeRole::Muzzle(slot) | NodeRole::Mount(slot) = role {
            self.fill(NodeRole::Gun(slot));
        }
        if let Some(node) = self.object.node_with_role(role) {
            return self.names[node].clone();
        }
        let (model, parent, world) = self.place(role);
        let written = self.node_for(role, model, parent, &world);
        // What is wrong in a copied node is reported where its model stands.
        let (accepted, _) = accept(Node::FIELDS, &from_json(&written));
        let node = Node::from_value(&accepted).unwrap_or_default();
        let name = node.name.clone();
        self.layout.push(&node, parent, self.assets);
        self.object.nodes.push(node);
        self.written.push(written);
        self.names.push(name.clone());
        name
    }

    fn gun_of(&self, role: NodeRole) -> Option<usize> {
        let (NodeRole::Muzzle(slot) | NodeRole::Mount(slot)) = role else { return None };
        self.object.node_with_role(NodeRole::Gun(slot))
    }

    fn node_for(
        &self,
        role: NodeRole,
        model: Option<usize>,
        parent: Option<usize>,
        world: &NodeTransform,
    ) -> Value {
        let mut node = model.map_or_else(|| json!({}), |model| self.written[model].clone());
        // A copy cannot share its model's bone, and a mount takes its gun's.
        let bone = self
            .gun_of(role)
            .filter(|gun| Some(*gun) != parent)
            .and_then(|gun| self.object.nodes[gun].bone.as_deref());
        (node["bone"], node["turns_bone"]) = (bone.into(), Value::Null);
        node["name"] =
            free_name(&role.to_string().replace(':', "_"), |name| self.names.contains(name)).into();
        node["role"] = json!(role);
        node["parent"] = json!(parent.map(|parent| &self.object.nodes[parent].name));
        let frame = parent
            .map_or(NodeTransform::IDENTITY, |parent| self.layout.nodes()[parent].frame_for(bone));
        let usual = written_transform(&NodeTransform::IDENTITY);
        for (key, value) in written_transform(&frame.local_of(world)) {
            node[&key] = if value == usual[&key] { Value::Null } else { value };
        }
        normalised(node)
    }

    /// The node to copy, the parent, and the place in the object.
    fn place(&self, role: NodeRole) -> (Option<usize>, Option<usize>, NodeTransform) {
        let nodes = self.layout.nodes();
        match (role, self.gun_of(role)) {
            (NodeRole::Body, _) => (None, None, NodeTransform::IDENTITY),
            (NodeRole::Muzzle(_), Some(gun)) => {
                (None, Some(gun), NodeTransform { position: self.tip(gun), ..nodes[gun].world })
            }
            (NodeRole::Mount(_), Some(gun)) => {
                (None, nodes[gun].parent, NodeTransform::at(nodes[gun].world.position))
            }
            (NodeRole::Wheel(slot), _) => {
                self.place_paired(NodeRole::Wheel, slot, self.object.num_wheels)
            }
            (NodeRole::Track(slot), _) => {
                self.place_paired(NodeRole::Track, slot, self.object.num_tank_tracks)
            }
            _ => (None, self.body(), NodeTransform::at(self.on_body(self.spot(role)))),
        }
    }

    fn body(&self) -> Option<usize> {
        self.object.node_with_role(NodeRole::Body)
    }

    /// A point of the body's box: -1 is left, bottom and front, 1 is right, top and back.
    fn on_body(&self, spot: DVec3) -> DVec3 {
        self.body.centre() + self.body.size() / 2.0 * spot
    }

    fn spot(&self, role: NodeRole) -> DVec3 {
        let object = &self.object;
        match role {
            NodeRole::Entrance => DVec3::new(0.0, -1.0, 1.2),
            NodeRole::Driver => DVec3::new(0.0, 0.5, -0.3),
            NodeRole::Hatch => DVec3::new(0.0, 1.0, -0.3),
            NodeRole::Passenger(slot) => {
                let (side, row) = in_pairs(slot, object.num_passengers);
                DVec3::new(side * 0.5, 0.5, 0.5 + row * 0.4)
            }
            NodeRole::Turret(slot) => {
                let (side, row) = in_pairs(slot, object.num_turrets);
                DVec3::new(side * 0.7, 1.0, row)
            }
            NodeRole::Gun(slot) => DVec3::new(spread(slot, object.num_guns), 1.0, 0.0),
            _ => DVec3::ZERO,
        }
    }

    fn place_paired(
        &self,
        role: fn(u32) -> NodeRole,
        slot: u32,
        count: u32,
    ) -> (Option<usize>, Option<usize>, NodeTransform) {
        let nodes = self.layout.nodes();
        let filled = |slot| self.object.node_with_role(role(slot));
        // A part of a one-piece mesh is no model for another.
        let is_whole = |node: &Node| node.submeshes.is_none() && node.cuts.is_empty();
        let model = |node: usize| Some(node).filter(|node| is_whole(&self.object.nodes[*node]));
        let across = |node: usize| NodeTransform {
            scale: nodes[node].world.scale,
            ..nodes[node].world.mirrored()
        };
        let is_aside = |node: &usize| nodes[*node].world.position.x.abs() > 1e-6;
        if let Some(partner) = filled(slot ^ 1).filter(is_aside) {
            return (model(partner), nodes[partner].parent, across(partner));
        }
        let (side, row) = in_pairs(slot, count);
        let position = self.on_body(DVec3::new(side * 1.1, -1.0, row * 1.3));
        let Some(other) = (0..count).filter_map(filled).find(is_aside) else {
            return (None, self.body(), NodeTransform::at(position));
        };
        let mut world = if nodes[other].world.position.x * side < 0.0 {
            across(other)
        } else {
            nodes[other].world
        };
        world.position = DVec3::new(world.position.x.abs() * side, world.position.y, position.z);
        (model(other), nodes[other].parent, world)
    }

    /// Where a gun's shots leave: at the tip of its mesh or of a barrel in the body's, and else ahead of it.
    fn tip(&self, gun: usize) -> DVec3 {
        let (nodes, ahead) = (self.layout.nodes(), DVec3::NEG_Z * self.body.size().z / 2.0);
        let in_body = || tip_in_body(&nodes[self.body().filter(|_| self.object.num_guns == 1)?]);
        let own = tip_of_gun(&nodes[gun], &self.body).map(|(tip, _)| tip);
        own.or_else(in_body)
            .unwrap_or(nodes[gun].world.position + nodes[gun].world.orientation * ahead)
    }
}

/// The middle of the `index`th of `count` equal parts between -1 and 1.
fn spread(index: u32, count: u32) -> f64 {
    let (index, count) = (f64::from(index), f64::from(count));
    (2.0 * index + 1.0) / count.max(index + 1.0) - 1.0
}

/// The side (-1, 1, or 0 for an odd one out) and the row, from front to back, of things that come in pairs.
fn in_pairs(slot: u32, count: u32) -> (f64, f64) {
    let side = match slot % 2 {
        0 if slot + 1 == count => 0.0,
        0 => -1.0,
        _ => 1.0,
    };
    (side, spread(slot / 2, count.div_ceil(2)))
}
