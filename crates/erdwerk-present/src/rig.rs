//! Places an object's nodes: on their parents and bones, aimed and rolled.

use erdwerk_model::{Bounds, Model, Pose, Submesh, Transform};
use erdwerk_object::{Geometry, NodeRole};
use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::{Assembly, Situation};

/// How one node hangs on its parent and what moves it.
#[derive(Debug)]
pub(crate) struct Joint {
    parent: Option<usize>,
    /// The bone of the parent's mesh that it follows.
    bone: Option<usize>,
    turns_bone: bool,
    local: Transform,
    pivot: Vec3,
    motion: Motion,
}

/// Axes and lengths are in the object's space.
#[derive(Debug)]
enum Motion {
    Fixed,
    Mount {
        slot: u32,
    },
    Gun {
        slot: u32,
        has_mount: bool,
        pitch_axis: Vec3,
    },
    /// `side` is how far right of the object's middle it runs.
    Wheel {
        side: f32,
        radius: f32,
    },
    Track {
        side: f32,
        uv_per_metre: Vec2,
    },
}

impl Joint {
    pub(crate) fn new(assembly: &Assembly, geometry: &Geometry, index: usize) -> Self {
        let (node, placed) = (&assembly.object.nodes[index], &assembly.layout.nodes()[index]);
        let parent_model = placed.parent.and_then(|parent| assembly.models[parent].as_ref());
        let skeleton = parent_model.and_then(|model| model.skeleton());
        let rest = single_precision(&placed.world);
        let at_rest = || {
            Some(RestingMesh::new(
                assembly.models[index].as_ref()?,
                node.submeshes.as_deref(),
                mesh_transform(rest, node.pivot.as_vec3()),
            ))
        };
        let bounds = || at_rest()?.bounds();
        let side = || bounds().map_or(rest.position, Bounds::centre).x;
        let motion = match node.role {
            Some(NodeRole::Mount(slot)) => Motion::Mount { slot },
            Some(NodeRole::Gun(slot)) => Motion::Gun {
                slot,
                has_mount: assembly.object.node_with_role(NodeRole::Mount(slot)).is_some(),
                pitch_axis: geometry
                    .gun(slot)
                    .direction
                    .as_vec3()
                    .cross(Vec3::Y)
                    .normalize_or(Vec3::X),
            },
            // A wheel with no mesh of its own turns a bone, and is taken to reach the ground.
            Some(NodeRole::Wheel(_)) => Motion::Wheel {
                side: side(),
                radius: bounds().map_or(rest.position.y, |all| all.size().y / 2.0).abs().max(0.01),
            },
            Some(NodeRole::Track(_)) => Motion::Track {
                side: side(),
                uv_per_metre: at_rest().map_or(Vec2::ZERO, |track| track.forward_uv_on_top()),
            },
            _ => Motion::Fixed,
        };
        Self {
            parent: placed.parent,
            bone: skeleton.zip(node.bone.as_ref()).and_then(|(skeleton, bone)| skeleton.bone(bone)),
            turns_bone: node.turns_bone,
            local: Transform {
                position: node.position.as_vec3(),
                rotation: node.orientation.as_quat(),
                scale: node.scale.as_vec3(),
            },
            pivot: node.pivot.as_vec3(),
            motion,
        }
    }

    /// Its turn about its own origin, in the object's space.
    fn turn(&self, situation: &Situation) -> Option<Quat> {
        let yaw = |slot| Quat::from_rotation_y(situation.gun(slot).yaw.to_radians());
        match self.motion {
            Motion::Fixed | Motion::Track { .. } => None,
            Motion::Mount { slot } => Some(yaw(slot)),
            Motion::Gun { slot, has_mount, pitch_axis } => {
                let pitch = situation.gun(slot).pitch.to_radians();
                let pitch = Quat::from_axis_angle(yaw(slot) * pitch_axis, pitch);
                Some(if has_mount { pitch } else { pitch * yaw(slot) })
            }
            Motion::Wheel { side, radius } => {
                Some(Quat::from_rotation_x(-covered(situation, side) / radius))
            }
        }
    }

    /// The bone it turns in place of itself, with the node whose mesh has that bone.
    fn turned_bone(&self) -> Option<(usize, usize)> {
        self.parent.zip(self.bone).filter(|_| self.turns_bone)
    }
}

/// Where a node is at one moment, and how its mesh is posed.
#[derive(Clone, Debug)]
pub(crate) struct PosedNode {
    /// In the object's space.
    pub place: Transform,
    pub pose: Pose,
    pub uv_offset: Vec2,
    pub visible: bool,
}

/// Places every node, given the `poses` that their animations have put their meshes in.
pub(crate) fn arrange(
    assembly: &Assembly,
    mut poses: Vec<Pose>,
    situation: &Situation,
) -> Vec<PosedNode> {
    let joints = assembly.joints();
    let mut places = place_nodes(assembly, &poses, situation);
    let mut visible = vec![true; joints.len()];
    for &index in assembly.layout.order() {
        let joint = &joints[index];
        visible[index] = joint.parent.is_none_or(|parent| visible[parent])
            && !matches!(joint.motion, Motion::Gun { slot, .. } if !situation.gun(slot).visible);
        if let (Some((owner, bone)), Some(turn)) = (joint.turned_bone(), joint.turn(situation))
            && let Some(model) = &assembly.models[owner]
        {
            model.turn_bone(&mut poses[owner], bone, seen_from(places[owner], turn));
            places = place_nodes(assembly, &poses, situation);
        }
    }
    let posed = |(index, pose): (usize, Pose)| {
        let uv_offset = match joints[index].motion {
            Motion::Track { side, uv_per_metre } => -uv_per_metre * covered(situation, side),
            _ => Vec2::ZERO,
        };
        PosedNode { place: places[index], pose, uv_offset, visible: visible[index] }
    };
    poses.into_iter().enumerate().map(posed).collect()
}

fn place_nodes(assembly: &Assembly, poses: &[Pose], situation: &Situation) -> Vec<Transform> {
    let mut places = vec![Transform::IDENTITY; assembly.joints().len()];
    for &index in assembly.layout.order() {
        let joint = &assembly.joints()[index];
        let frame = joint.parent.map_or(Transform::IDENTITY, |parent| {
            let bone = joint.bone.zip(assembly.models[parent].as_ref());
            let bone = bone
                .and_then(|(bone, model)| model.bone_transforms(&poses[parent]).get(bone).copied());
            bone.map_or(places[parent], |bone| {
                let position = bone.position - assembly.joints()[parent].pivot;
                places[parent].then(Transform { position, ..bone })
            })
        });
        let mut place = frame.then(joint.local);
        if let (Some(turn), None) = (joint.turn(situation), joint.turned_bone()) {
            place.rotation = turn * place.rotation;
        }
        places[index] = place;
    }
    places
}

/// Metres that a wheel or track has covered, `side` metres right of the middle.
fn covered(situation: &Situation, side: f32) -> f32 {
    situation.travelled + side * situation.turned.to_radians()
}

/// A turn in the object's space, as the mesh at `place` sees it.
fn seen_from(place: Transform, turn: Quat) -> Quat {
    // A mirror reflects the axis and reverses the sense of the turn.
    let mirror = place.scale.signum();
    let axis = place.rotation.inverse() * turn.xyz() * mirror * mirror.element_product();
    Quat::from_vec4(axis.extend(turn.w))
}

/// The submeshes that a node shows, at rest in the object's space.
struct RestingMesh<'a> {
    model: &'a Model,
    submeshes: Vec<&'a Submesh>,
    /// By geometry.
    positions: Vec<Vec<Vec3>>,
    transform: Affine3A,
}

impl<'a> RestingMesh<'a> {
    fn new(model: &'a Model, shown: Option<&[u32]>, transform: Affine3A) -> Self {
        let all = (0..).zip(model.mesh().submeshes());
        let submeshes = all
            .filter(|(index, _)| shown.is_none_or(|shown| shown.contains(index)))
            .map(|(_, submesh)| submesh)
            .collect();
        Self {
            model,
            submeshes,
            positions: model.placed_positions(&model.rest_pose(), transform),
            transform,
        }
    }

    fn bounds(&self) -> Option<Bounds> {
        Bounds::of(self.submeshes.iter().flat_map(|submesh| {
            submesh.indices.iter().map(|&index| self.positions[submesh.geometry][index as usize])
        }))
    }

    /// How the texture coordinates change along a track's top, for each metre forwards.
    /// Measuring this lets any track mesh scroll the right way, however it was unwrapped.
    fn forward_uv_on_top(&self) -> Vec2 {
        let facing = self.transform.matrix3.determinant().signum();
        let (mut change, mut area) = (Vec2::ZERO, 0.0);
        for submesh in &self.submeshes {
            let Some(uvs) = self.model.mesh().geometries()[submesh.geometry].uv_sets.first() else {
                continue;
            };
            for corners in submesh.triangles() {
                let [a, b, c] = corners.map(|corner| self.positions[submesh.geometry][corner]);
                let [uv_a, uv_b, uv_c] = corners.map(|corner| uvs[corner]);
                let normal = (b - a).cross(c - a) * facing;
                if normal.y > 0.9 * normal.length() {
                    change += ((uv_b - uv_a) * (c - a).x - (uv_c - uv_a) * (b - a).x) * -facing;
                    area += normal.y;
                }
            }
        }
        if area > 0.0 { change / area } else { Vec2::ZERO }
    }
}

pub(crate) fn mesh_transform(place: Transform, pivot: Vec3) -> Affine3A {
    affine(place) * Affine3A::from_translation(-pivot)
}

pub(crate) fn affine(place: Transform) -> Affine3A {
    Affine3A::from_scale_rotation_translation(place.scale, place.rotation, place.position)
}

pub(crate) fn single_precision(place: &erdwerk_object::NodeTransform) -> Transform {
    Transform {
        position: place.position.as_vec3(),
        rotation: place.orientation.as_quat(),
        scale: place.scale.as_vec3(),
    }
}
