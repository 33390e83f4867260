//! A skeleton as glTF nodes and a skin.

use erdwerk_model::{Model, Pose, SkeletonData, Transform};
use glam::{Mat4, Quat, Vec3};
use gltf_json::accessor::Type;
use gltf_json::{Index, Node, Skin};

use super::clips::Clip;
use super::document::Document;

/// Exporters write 1 as 0.99999.
const EVEN_TOLERANCE: f32 = 1e-4;

pub(super) fn is_even(scale: Vec3) -> bool {
    scale.max_element() - scale.min_element() <= scale.abs().max_element() * EVEN_TOLERANCE
}

pub(super) struct Rig<'a> {
    model: &'a Model,
    skeleton: &'a SkeletonData,
    /// Above all bones. It is also the last joint, for vertices that no bone moves.
    root: Index<Node>,
    /// Whether some bone is ever scaled unevenly. Then the bones' nodes carry no scale, and each
    /// has a leaf that does and is the joint.
    has_leaves: bool,
}

impl<'a> Rig<'a> {
    /// Adds the nodes below `parent`, if the model has bones.
    pub(crate) fn add(
        document: &mut Document,
        parent: Index<Node>,
        name: &str,
        model: &'a Model,
        clips: &[Clip],
    ) -> Option<Self> {
        let skeleton = model.skeleton().filter(|skeleton| !skeleton.bones().is_empty())?;
        let rest = model.rest_pose();
        let poses = clips.iter().flat_map(Clip::poses).chain([&rest]);
        let has_leaves = poses.flat_map(|pose| &pose.bones).any(|bone| !is_even(bone.scale));
        let root =
            document.add_node(Some(parent), &format!("{name} skeleton"), Transform::IDENTITY);
        let rig = Self { model, skeleton, root, has_leaves };

        let count = skeleton.bones().len();
        for (index, local) in rig.locals(&rest).into_iter().enumerate() {
            let bone = &skeleton.bones()[index % count];
            document.add_node(
                None,
                &if index < count { bone.name.clone() } else { format!("{} scaled", bone.name) },
                local,
            );
        }
        for (index, bone) in skeleton.bones().iter().enumerate() {
            document.adopt(bone.parent.map_or(root, |parent| rig.node(parent)), rig.node(index));
            if has_leaves {
                document.adopt(rig.node(index), rig.node(count + index));
            }
        }
        Some(rig)
    }

    /// The glTF node of an entry of [`Self::locals`].
    pub(crate) fn node(&self, index: usize) -> Index<Node> {
        Index::new((self.root.value() + 1 + index) as u32)
    }

    /// The transform of each bone's node, followed by that of each leaf.
    pub(crate) fn locals(&self, pose: &Pose) -> Vec<Transform> {
        if !self.has_leaves {
            return pose.bones.clone();
        }
        let derived = self.model.bone_transforms(pose);
        let bones = self.skeleton.bones().iter().zip(&pose.bones).map(|(bone, local)| {
            let stretch = bone.parent.map_or(Vec3::ONE, |parent| derived[parent].scale);
            Transform {
                position: local.position * stretch,
                rotation: local.rotation,
                scale: Vec3::ONE,
            }
        });
        // Ogre scales a vertex along the model's axes, not along the bone's.
        let leaves = derived.iter().zip(self.skeleton.bind_pose()).map(|(now, bind)| Transform {
            position: Vec3::ZERO,
            rotation: bind.rotation.inverse().normalize(),
            scale: bind.local_of(*now).scale,
        });
        bones.chain(leaves).collect()
    }

    /// Each bone's name, its node, and that node's place in the model at rest.
    pub(crate) fn bones(&self) -> impl DoubleEndedIterator<Item = (&str, Index<Node>, Transform)> {
        self.skeleton.bones().iter().zip(self.skeleton.bind_pose()).enumerate().map(
            |(index, (bone, &bind))| {
                (
                    bone.name.as_str(),
                    self.node(index),
                    if self.has_leaves { Transform { scale: Vec3::ONE, ..bind } } else { bind },
                )
            },
        )
    }

    pub(crate) fn add_skin(&self, document: &mut Document) -> Index<Skin> {
        let count = self.skeleton.bones().len();
        let first = if self.has_leaves { count } else { 0 };
        let joints =
            (first..first + count).map(|index| self.node(index)).chain([self.root]).collect();
        let inverse = |bind: &Transform| {
            let undo = if self.has_leaves {
                Transform::IDENTITY
            } else {
                bind.local_of(Transform::IDENTITY)
            };
            let turn = Transform { position: Vec3::ZERO, ..undo }.matrix();
            turn * Transform {
                position: -bind.position,
                rotation: Quat::IDENTITY,
                scale: Vec3::ONE,
            }
            .matrix()
        };
        let usable = |matrix: Mat4| if matrix.is_finite() { matrix } else { Mat4::IDENTITY };
        let matrices =
            self.skeleton.bind_pose().iter().map(inverse).map(usable).chain([Mat4::IDENTITY]);
        let matrices = document.add_floats(
            &matrices.flat_map(|matrix| matrix.to_cols_array()).collect::<Vec<_>>(),
            Type::Mat4,
            None,
        );
        document.root.push(Skin {
            joints,
            skeleton: Some(self.root),
            inverse_bind_matrices: Some(matrices),
            name: None,
            extensions: None,
            extras: None,
        })
    }
}
