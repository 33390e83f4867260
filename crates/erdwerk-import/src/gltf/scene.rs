//! The nodes of the scene that a glTF file shows.

use std::collections::HashMap;

use erdwerk_source::Diagnostic;
use glam::{DAffine3, DMat4, DQuat, DVec3, Quat, Vec3};
use gltf::json::{Index, Node};

use super::file::File;
use crate::names;

const MAX_NODES: usize = 1 << 16;

pub(super) struct Scene<'a> {
    /// Parents come before their children.
    pub nodes: Vec<SceneNode<'a>>,
    /// The place in `nodes` for each number that the file gives a node.
    places: HashMap<usize, usize>,
}

pub(super) struct SceneNode<'a> {
    pub json: &'a Node,
    /// As the file counts.
    pub number: usize,
    pub parent: Option<usize>,
    /// Where it is in its parent when nothing is animated.
    pub local: Trs,
}

/// A scale, then a rotation, then a translation.
#[derive(Clone, Copy)]
pub(super) struct Trs {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Trs {
    fn of_node(node: &Node) -> Self {
        if let Some(matrix) = node.matrix {
            let matrix = DMat4::from_cols_array(&matrix.map(f64::from));
            return Self::of_matrix(DAffine3::from_mat4(matrix));
        }
        let rotation = node.rotation.map_or(Quat::IDENTITY, |it| Quat::from_array(it.0));
        Self {
            translation: node.translation.map_or(DVec3::ZERO, |it| Vec3::from(it).into()),
            rotation: unit(rotation.as_dquat()),
            scale: node.scale.map_or(DVec3::ONE, |it| Vec3::from(it).into()),
        }
    }

    pub(super) fn of_matrix(matrix: DAffine3) -> Self {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        Self { translation, rotation: unit(rotation), scale }
    }

    pub(super) fn matrix(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

/// At unit length; one that has no direction turns nothing.
pub(super) fn unit(rotation: DQuat) -> DQuat {
    glam::DVec4::from(rotation).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
}

impl SceneNode<'_> {
    pub(super) fn name(&self) -> Option<String> {
        names::given(self.json.name.as_deref())
    }
}

impl<'a> Scene<'a> {
    /// The file's default scene, or else its first, or else all its nodes.
    pub(super) fn new(file: &'a File) -> Result<Self, Diagnostic> {
        let root = &file.root;
        file.within(root.nodes.len(), MAX_NODES, "nodes")?;
        let chosen = root.scene.and_then(|scene| root.get(scene)).or(root.scenes.first());
        let tops = chosen.map_or_else(|| parentless(&root.nodes), |scene| scene.nodes.clone());

        let mut scene = Self { nodes: Vec::new(), places: HashMap::new() };
        let mut pending: Vec<_> = tops.into_iter().rev().map(|top| (top, None)).collect();
        while let Some((index, parent)) = pending.pop() {
            let (json, number, place) =
                (file.get(index, "node")?, index.value(), scene.nodes.len());
            if scene.places.insert(number, place).is_some() {
                return Err(file.damaged(format!("node {number} is in the scene twice")));
            }
            scene.nodes.push(SceneNode { json, number, parent, local: Trs::of_node(json) });
            pending.extend(json.children.iter().flatten().rev().map(|&child| (child, Some(place))));
        }
        Ok(scene)
    }

    /// The place of a node, if it is in the scene.
    pub(super) fn place(&self, node: Index<Node>) -> Option<usize> {
        self.places.get(&node.value()).copied()
    }
}

fn parentless(nodes: &[Node]) -> Vec<Index<Node>> {
    let children = nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children: std::collections::HashSet<usize> = children.map(Index::value).collect();
    let tops = (0..nodes.len()).filter(|node| !children.contains(node));
    tops.map(|node| Index::new(node as u32)).collect()
}
