//! One part of an object.

use std::collections::BTreeMap;

use glam::{DQuat, DVec3};

use erdwerk_fields::record;

use super::GENERAL;
use crate::{
    Condition, Cut, Field, Kind, Names, NodeAssetKind, NodeRole, NodeTransform, VectorKind,
};
use erdwerk_fields::Kind::{Flag, Index, List, Map, Name, Quaternion, Record, Tuple, Vector};

const PLACE: Field = Field::group("Place");
const MESH: Field = Field::group("Mesh");
const TEXTURE: Field = Field::group("Textures").of(Name(Names::Asset(NodeAssetKind::Texture)));
const STATES: Field = Field::group("States");
const SHARE: Kind = Kind::between(0.0, 1.0);
const WEIGHTS: Field = GENERAL.of(Map { key: Names::Animation, value: &Kind::NOT_NEGATIVE });

record! {
    /// A `[[node]]` table. With no role it is decoration, and with no mesh a marker.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Node: Names {
        /// Its name, unique in the object.
        pub name: String = String::new() => GENERAL.of(Name(Names::Free)).required(),
        /// Its function, by which game logic knows it.
        pub role: Option<NodeRole> = None => GENERAL.of(Name(Names::NodeRole)),
        /// The node whose position, orientation and scale it inherits.
        pub parent: Option<String> = None => GENERAL.of(Name(Names::Node)),
        /// A bone of the parent's mesh that it follows.
        pub bone: Option<String> = None => GENERAL.of(Name(Names::Bone)),
        /// Whether aiming or rolling the node turns its bone, and so that part of the parent's mesh.
        pub turns_bone: bool = false => GENERAL.of(Flag).needs(Condition::Given("bone")),

        /// Its place relative to its parent or bone. Y is up and -Z is forward.
        pub position: DVec3 = DVec3::ZERO => PLACE.of(Vector(VectorKind::Point)).unit("m"),
        /// Its rotation, as a quaternion.
        pub orientation: DQuat = DQuat::IDENTITY => PLACE.of(Quaternion),
        /// Its size along each of its axes. A negative factor mirrors it.
        pub scale: DVec3 = DVec3::ONE => PLACE.of(Vector(VectorKind::Scale)),

        /// The Ogre, glTF or OBJ mesh that it shows, by its name or the end of its path.
        pub mesh: Option<String> = None => MESH.of(Name(Names::Asset(NodeAssetKind::Mesh))),
        /// The parts of the mesh that it shows. Left out, all.
        pub submeshes: Option<Vec<u32>> = None => MESH.of(List(&Index(Names::Submesh))),
        /// Which faces of the mesh it shows, where it was split. Each cut takes some away.
        pub cuts: Vec<Cut> = Vec::new() => MESH.of(List(&Record(Cut::FIELDS))),
        /// The point of the mesh that sits at the node's origin, and that it turns about.
        pub pivot: DVec3 = DVec3::ZERO => MESH.of(Vector(VectorKind::Point)),
        /// Whether it casts a shadow.
        pub casts_shadow: bool = true => MESH.of(Flag),
        /// Whether shadows fall on it.
        pub receives_shadow: bool = true => MESH.of(Flag),

        /// What its colours are multiplied by. A grey darkens it, and white changes nothing.
        pub tint: [f64; 3] = [1.0; 3] => TEXTURE.of(Tuple(&[("red", SHARE), ("green", SHARE), ("blue", SHARE)])),
        /// Colour, with opacity in alpha. It overrides the colour of the mesh's own material.
        pub colour_alpha_map: Option<String> = None => TEXTURE,
        /// A tangent-space normal, with specular strength in alpha.
        pub normal_specular_map: Option<String> = None => TEXTURE,
        /// How much of the team colour each texel takes.
        pub tint_map: Option<String> = None => TEXTURE,
        /// A cube or sphere map, reflected by specular strength.
        pub environment_map: Option<String> = None => TEXTURE,

        /// The mesh's animations that each state plays.
        pub anim_mapping: BTreeMap<String, AnimPhases> = BTreeMap::new()
            => STATES.of(Map { key: Names::State, value: &Record(AnimPhases::FIELDS) }),
        /// How fast each animation plays; 1 without an entry.
        pub anim_speed: BTreeMap<String, f64> = BTreeMap::new()
            => STATES.of(Map { key: Names::Animation, value: &Kind::POSITIVE }),
        /// The Ogre material that replaces the mesh's own in each state.
        pub material_mapping: BTreeMap<String, String> = BTreeMap::new()
            => STATES.of(Map { key: Names::State, value: &Name(Names::Asset(NodeAssetKind::Material)) }),
        /// The Ogre particle system that plays at the node in each state.
        pub particle_mapping: BTreeMap<String, String> = BTreeMap::new()
            => STATES.of(Map { key: Names::State, value: &Name(Names::Asset(NodeAssetKind::ParticleSystem)) }),
    }
}

record! {
    /// The animations of one state, each with a relative weight.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct AnimPhases: Names {
        /// One of these plays when the state begins.
        pub start: BTreeMap<String, f64> = BTreeMap::new() => WEIGHTS,
        /// These play for as long as the state lasts, picked afresh each time.
        pub middle: BTreeMap<String, f64> = BTreeMap::new() => WEIGHTS,
        /// One of these plays when the state ends.
        pub end: BTreeMap<String, f64> = BTreeMap::new() => WEIGHTS,
    }
}

impl Node {
    /// Its place relative to its parent or bone.
    pub fn transform(&self) -> NodeTransform {
        NodeTransform { position: self.position, orientation: self.orientation, scale: self.scale }
    }
}
