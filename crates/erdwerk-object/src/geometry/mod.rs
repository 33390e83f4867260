//! Where an object's parts are, as plain numbers. Meshes are seen only through [`Assets`].
//!
//! All of it is in `f64` with the four basic operations and square roots, on which every CPU agrees.

mod assets;
pub(crate) mod barrel;
mod hull;
mod layout;
mod shape;
mod transform;

pub use assets::{Assets, MeshFacts, NoAssets, NodeAssetKind};
pub use hull::Hull;
pub use layout::{Layout, PlacedNode};
pub use shape::FittedShape;
pub use transform::{Aabb, NodeTransform};

use std::collections::BTreeMap;

use glam::DVec3;

use crate::{NodeRole, Object};

/// All that game logic knows of an object's looks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Geometry {
    /// The bounding shape.
    pub shape: FittedShape,
    /// The place of each role's node in the object, in the bind pose.
    pub places: BTreeMap<NodeRole, NodeTransform>,
}

/// A gun slot at rest, in the object's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GunPlace {
    /// The point that it turns about horizontally: its mount, else the gun itself.
    pub mount: DVec3,
    /// The gun's node, which it turns about vertically.
    pub gun: DVec3,
    /// The muzzle's node, else the gun's.
    pub muzzle: DVec3,
    /// Where it points: along the gun node's -Z, or along the axis towards the muzzle if that is not in front.
    pub direction: DVec3,
}

impl Geometry {
    /// Lays the object out and fits its shape.
    pub fn new(object: &Object, assets: &dyn Assets) -> Self {
        Self::of_layout(object, &Layout::new(object, assets))
    }

    /// The same, for an object that is laid out already.
    pub fn of_layout(object: &Object, layout: &Layout) -> Self {
        // Reversed, so that of two nodes with one role the first wins.
        let nodes = object.nodes.iter().zip(layout.nodes()).rev();
        let places = nodes.filter_map(|(node, placed)| Some((node.role?, placed.world))).collect();
        Self { shape: FittedShape::fit(&object.bounding_shape, layout), places }
    }

    /// The place of a role's node, or the object's origin if it has none.
    pub fn place(&self, role: NodeRole) -> NodeTransform {
        self.places.get(&role).copied().unwrap_or(NodeTransform::IDENTITY)
    }

    /// The gun in `slot`, at rest.
    pub fn gun(&self, slot: u32) -> GunPlace {
        let gun = self.place(NodeRole::Gun(slot));
        let at = |role| self.places.get(&role).map_or(gun.position, |place| place.position);
        let muzzle = at(NodeRole::Muzzle(slot));
        let along = |axis: &DVec3| axis.dot((muzzle - gun.position).normalize_or_zero());
        let forward = gun.orientation * DVec3::NEG_Z;
        // A barrel may be modelled along any axis. A muzzle straight above says nothing about that.
        let axes = DVec3::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .map(|axis| gun.orientation * axis);
        let barrel = axes
            .filter(|axis| along(axis) > 0.7 && axis.y.abs() < 0.9)
            .max_by(|a, b| along(a).total_cmp(&along(b)));
        let direction = barrel.filter(|_| along(&forward) < 0.1).unwrap_or(forward);
        GunPlace { mount: at(NodeRole::Mount(slot)), gun: gun.position, muzzle, direction }
    }
}
