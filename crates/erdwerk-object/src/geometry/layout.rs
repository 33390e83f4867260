//! The node tree, assembled in the bind pose.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;

use crate::{Aabb, Assets, MeshFacts, Node, NodeTransform, Object};

/// Where each node of an object is. A missing parent, bone or mesh is passed over, and a cycle is cut.
#[derive(Clone, Debug)]
pub struct Layout {
    nodes: Vec<PlacedNode>,
    order: Vec<usize>,
}

/// One node's place, in the object's space.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedNode {
    /// The index of its parent.
    pub parent: Option<usize>,
    /// What the node's own position, orientation and scale are relative to: its parent or its bone.
    pub frame: NodeTransform,
    /// The node.
    pub world: NodeTransform,
    /// Its mesh: the node, shifted by the pivot.
    pub mesh_transform: NodeTransform,
    /// The box around what it shows.
    pub bounds: Option<Aabb>,
    mesh: Option<Arc<MeshFacts>>,
    submeshes: Option<Vec<u32>>,
}

impl Layout {
    /// Assembles the object.
    pub fn new(object: &Object, assets: &dyn Assets) -> Self {
        let (parents, order) = arrange(object);
        let mut placed = BTreeMap::<usize, PlacedNode>::new();
        for &index in &order {
            let parent = parents[index].map(|parent| (parent, &placed[&parent]));
            placed.insert(index, PlacedNode::new(&object.nodes[index], parent, assets));
        }
        Self { nodes: placed.into_values().collect(), order }
    }

    /// The nodes, in the order of the object's.
    pub fn nodes(&self) -> &[PlacedNode] {
        &self.nodes
    }

    /// The index of each node, parents before their children.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The box around all that is shown.
    pub fn bounds(&self) -> Option<Aabb> {
        Aabb::around(
            self.nodes
                .iter()
                .filter_map(|node| node.bounds)
                .flat_map(|bounds| [bounds.min, bounds.max]),
        )
    }

    /// Places a node that has been added to the object's end.
    pub(crate) fn push(&mut self, node: &Node, parent: Option<usize>, assets: &dyn Assets) {
        let placed =
            PlacedNode::new(node, parent.map(|parent| (parent, &self.nodes[parent])), assets);
        self.order.push(self.nodes.len());
        self.nodes.push(placed);
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = DVec3> {
        self.nodes.iter().flat_map(PlacedNode::points)
    }
}

impl PlacedNode {
    fn new(node: &Node, parent: Option<(usize, &Self)>, assets: &dyn Assets) -> Self {
        let frame = parent
            .map_or(NodeTransform::IDENTITY, |(_, parent)| parent.frame_for(node.bone.as_deref()));
        // Scales multiply down the tree, and a deep one can overflow.
        let is_finite = |world: &NodeTransform| {
            world.position.abs().max(world.scale.abs()).max_element() < 1e30
        };
        let world = Some(frame.then(&node.transform())).filter(is_finite).unwrap_or(frame);
        let mut placed = Self {
            parent: parent.map(|(index, _)| index),
            frame,
            world,
            mesh_transform: world.then(&NodeTransform::at(-node.pivot)),
            bounds: None,
            mesh: assets.mesh_of(node),
            submeshes: node.submeshes.clone(),
        };
        placed.bounds = Aabb::around(placed.points());
        placed
    }

    /// What a child of this node is relative to, when it follows `bone` or none.
    pub(crate) fn frame_for(&self, bone: Option<&str>) -> NodeTransform {
        let bone = bone.and_then(|name| self.mesh.as_ref()?.bone(name));
        bone.map_or(self.world, |bone| self.mesh_transform.then(&bone))
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = DVec3> {
        let is_shown = |index: usize| {
            self.submeshes.as_ref().is_none_or(|shown| shown.contains(&(index as u32)))
        };
        let submeshes = self.mesh.iter().flat_map(|mesh| mesh.submeshes.iter().enumerate());
        let points =
            submeshes.filter(move |(index, _)| is_shown(*index)).flat_map(|(_, points)| points);
        points.map(|point| self.mesh_transform.point(*point)).filter(|point| point.is_finite())
    }
}

/// Each node's parent, with cycles cut, and an order that has parents first.
fn arrange(object: &Object) -> (Vec<Option<usize>>, Vec<usize>) {
    let count = object.nodes.len();
    let mut parents = object.parents();
    let (mut order, mut is_seen) = (Vec::with_capacity(count), vec![false; count]);
    for start in 0..count {
        let (mut chain, mut next) = (Vec::new(), Some(start));
        while let Some(node) = next.filter(|node| !is_seen[*node]) {
            is_seen[node] = true;
            chain.push(node);
            next = parents[node];
        }
        if let Some(&top) = chain.last().filter(|_| next.is_some_and(|node| chain.contains(&node)))
        {
            parents[top] = None;
        }
        order.extend(chain.into_iter().rev());
    }
    (parents, order)
}
