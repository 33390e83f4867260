//! The nodes that skins follow or animations move, as the bones of one skeleton.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use erdwerk_model::{Bone, Transform};
use erdwerk_source::Diagnostic;
use glam::{DAffine3, DMat4, DVec3};
use gltf::json::animation::Property;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Skin};

use super::accessor::Accessor;
use super::file::File;
use super::scene::{Scene, Trs};
use crate::names::UniqueNames;

const MAX_BONES: usize = 4096;

pub(super) struct Rig {
    pub bones: Vec<Bone>,
    /// In the order of the scene's nodes.
    pub nodes: Vec<BoundNode>,
    /// By the file's number of each skin that is in use.
    skins: HashMap<usize, Vec<Joint>>,
}

/// A node in the bind pose.
pub(super) struct BoundNode {
    pub local: Trs,
    pub world: DAffine3,
    /// The bone that it is.
    pub bone: Option<u16>,
    /// That, or else the nearest one above it.
    pub moved_by: Option<u16>,
    pub is_joint: bool,
}

struct Joint {
    /// Its place in the scene.
    node: usize,
    inverse_bind: DAffine3,
}

impl Rig {
    pub(super) fn new(file: &File, scene: &Scene) -> Result<Self, Diagnostic> {
        let mut rig = Self { bones: Vec::new(), nodes: Vec::new(), skins: HashMap::new() };
        // For each node that is a joint: the first skin that has it, and its matrix there.
        let mut joints = vec![None; scene.nodes.len()];
        for skin in scene.nodes.iter().filter_map(|node| node.json.skin) {
            if let Entry::Vacant(place) = rig.skins.entry(skin.value()) {
                let own = read_joints(file, scene, skin)?;
                for joint in &own {
                    joints[joint.node].get_or_insert((skin.value(), joint.inverse_bind));
                }
                place.insert(own);
            }
        }
        let is_bone = bones_among(file, scene, joints.iter().map(Option::is_some).collect());
        file.within(is_bone.iter().filter(|&&it| it).count(), MAX_BONES, "bones")?;

        let (mut names, mut skin_spaces) = (UniqueNames::default(), HashMap::new());
        let is_animated = !file.root.animations.is_empty();
        for ((node, joint), is_bone) in scene.nodes.iter().zip(joints).zip(is_bone) {
            let parent = node.parent.map(|parent| &rig.nodes[parent]);
            let above = parent.map_or(DAffine3::IDENTITY, |parent| parent.world);
            let mut local = node.local;
            if is_bone {
                // Keys are factors of the bind pose's scale, and could not make a 0 grow.
                local.scale =
                    DVec3::select(local.scale.cmpeq(DVec3::ZERO), DVec3::ONE, local.scale);
            }
            // The nodes may be saved in any pose. Only from the one in which the skin was bound do
            // blended bones move it rightly.
            if let Some((skin, inverse_bind)) = joint.filter(|_| is_animated) {
                let space =
                    *skin_spaces.entry(skin).or_insert(above * local.matrix() * inverse_bind);
                let bound = above.inverse() * space * inverse_bind.inverse();
                if bound.is_finite() && !bound.abs_diff_eq(local.matrix(), 1e-5) {
                    local = Trs::of_matrix(bound);
                }
            }
            let (moves_parent, bone) =
                (parent.and_then(|it| it.moved_by), is_bone.then_some(rig.bones.len() as u16));
            if is_bone {
                rig.bones.push(Bone {
                    name: names.claim(&node.name().unwrap_or(format!("node {}", node.number))),
                    parent: moves_parent.map(usize::from),
                    local: Transform {
                        position: local.translation.as_vec3(),
                        rotation: local.rotation.as_quat(),
                        scale: local.scale.as_vec3(),
                    },
                });
            }
            rig.nodes.push(BoundNode {
                local,
                world: above * local.matrix(),
                bone,
                moved_by: bone.or(moves_parent),
                is_joint: joint.is_some(),
            });
        }
        Ok(rig)
    }

    /// For each joint of a skin: its bone, and what takes a stored vertex to the bind pose.
    pub(super) fn palette(&self, skin: Index<Skin>) -> Vec<(u16, DAffine3)> {
        let entry = |joint: &Joint| {
            let node = &self.nodes[joint.node];
            (node.bone.unwrap_or_default(), node.world * joint.inverse_bind)
        };
        self.skins.get(&skin.value()).into_iter().flatten().map(entry).collect()
    }
}

fn read_joints(file: &File, scene: &Scene, index: Index<Skin>) -> Result<Vec<Joint>, Diagnostic> {
    let skin = file.get(index, "skin")?;
    let matrices = skin.inverse_bind_matrices.map(|it| Accessor::open(file, it)).transpose()?;
    let joint = |(number, &node)| {
        let outside =
            || file.damaged(format!("joint {number} of skin {index} is not in the scene"));
        let matrix = matrices.as_ref().map(|all| DMat4::from_cols_array(&all.get(number)));
        Ok(Joint {
            node: scene.place(node).ok_or_else(outside)?,
            inverse_bind: matrix.map_or(DAffine3::IDENTITY, DAffine3::from_mat4),
        })
    };
    skin.joints.iter().enumerate().map(joint).collect()
}

/// Adds the animated nodes to the joints, and then all that lie above one of either.
fn bones_among(file: &File, scene: &Scene, mut is_bone: Vec<bool>) -> Vec<bool> {
    let channels = file.root.animations.iter().flat_map(|animation| &animation.channels);
    let moving =
        channels.filter(|it| !matches!(it.target.path, Valid(Property::MorphTargetWeights)));
    for node in moving.filter_map(|channel| scene.place(channel.target.node)) {
        is_bone[node] = true;
    }
    for (place, node) in scene.nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            is_bone[parent] |= is_bone[place];
        }
    }
    is_bone
}
