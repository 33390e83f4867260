//! Places an object's nodes: on their parents and bones, aimed and rolled.

use super::Situation;
use super::cast::Figure;
use crate::Part;
use erdwerk_object::{Geometry, NodeRole};
use erdwerk_ogre::{Bounds, Transform};
use erdwerk_project::objects::Assembly;
use glam::{Affine3A, Quat, Vec2, Vec3};

/// How one node hangs on its parent and what moves it.
pub(super) struct Joint {
    parent: Option<usize>,
    /// The bone of the parent's mesh that it follows.
    bone: Option<usize>,
    turns_bone: bool,
    local: Transform,
    pivot: Vec3,
    motion: Motion,
}

/// Axes and lengths are in the object's space.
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
    pub(crate) fn new(
        assembly: &Assembly,
        geometry: &Geometry,
        index: usize,
        part: Option<&Part>,
    ) -> Self {
        let (node, placed) = (&assembly.object.nodes[index], &assembly.layout.nodes()[index]);
        let parent_model = placed.parent.and_then(|parent| assembly.models[parent].as_ref());
        let skeleton = parent_model.and_then(|model| model.skeleton());
        let rest = single_precision(&placed.world);
        let at_rest = part.map(|part| Part {
            transform: mesh_transform(rest, node.pivot.as_vec3()),
            ..part.clone()
        });
        let bounds = || at_rest.as_ref().and_then(Part::bounds);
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
                uv_per_metre: at_rest.as_ref().map_or(Vec2::ZERO, forward_uv_on_top),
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

/// Moves `parts`, which are posed already, to their places. Returns each node's place.
/// Both are by node and in the object's space.
pub(super) fn arrange(
    figure: &Figure,
    parts: &mut [Option<Part>],
    situation: &Situation,
) -> Vec<Transform> {
    let mut places = place_nodes(figure, parts, situation);
    for &index in figure.assembly.layout.order() {
        let joint = &figure.joints[index];
        if let (Some((owner, bone)), Some(turn)) = (joint.turned_bone(), joint.turn(situation))
            && let Some(part) = &mut parts[owner]
        {
            part.model.turn_bone(&mut part.pose, bone, seen_from(places[owner], turn));
            places = place_nodes(figure, parts, situation);
        }
    }
    for ((part, joint), &place) in parts.iter_mut().zip(&figure.joints).zip(&places) {
        let Some(part) = part else { continue };
        part.transform = mesh_transform(place, joint.pivot);
        if let Motion::Track { side, uv_per_metre } = joint.motion {
            part.scroll = -uv_per_metre * covered(situation, side);
        }
    }
    hide_guns(figure, parts, situation);
    places
}

fn place_nodes(figure: &Figure, parts: &[Option<Part>], situation: &Situation) -> Vec<Transform> {
    let mut places = vec![Transform::IDENTITY; figure.joints.len()];
    for &index in figure.assembly.layout.order() {
        let joint = &figure.joints[index];
        let frame = joint.parent.map_or(Transform::IDENTITY, |parent| {
            let bone = joint.bone.zip(parts[parent].as_ref());
            let bone = bone
                .and_then(|(bone, part)| part.model.bone_transforms(&part.pose).get(bone).copied());
            bone.map_or(places[parent], |bone| {
                let position = bone.position - figure.joints[parent].pivot;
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

fn hide_guns(figure: &Figure, parts: &mut [Option<Part>], situation: &Situation) {
    if situation.guns.iter().all(|gun| gun.visible) {
        return;
    }
    let mut hidden = vec![false; parts.len()];
    for &index in figure.assembly.layout.order() {
        let joint = &figure.joints[index];
        hidden[index] = joint.parent.is_some_and(|parent| hidden[parent])
            || matches!(joint.motion, Motion::Gun { slot, .. } if !situation.gun(slot).visible);
        if hidden[index] {
            parts[index] = None;
        }
    }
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

/// How the texture coordinates change along a track's top, for each metre forwards.
/// Measuring this lets any track mesh scroll the right way, however it was unwrapped.
fn forward_uv_on_top(track: &Part) -> Vec2 {
    let positions = track.world_positions();
    let facing = track.transform.matrix3.determinant().signum();
    let (mut change, mut area) = (Vec2::ZERO, 0.0);
    for (_, submesh, _) in track.shown() {
        let Some(uvs) = track.model.mesh().geometries()[submesh.geometry].uv_sets.first() else {
            continue;
        };
        for corners in submesh.triangles() {
            let [a, b, c] = corners.map(|corner| positions[submesh.geometry][corner]);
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

fn mesh_transform(place: Transform, pivot: Vec3) -> Affine3A {
    affine(place) * Affine3A::from_translation(-pivot)
}

pub(super) fn affine(place: Transform) -> Affine3A {
    Affine3A::from_scale_rotation_translation(place.scale, place.rotation, place.position)
}

pub(super) fn single_precision(place: &erdwerk_object::Transform) -> Transform {
    Transform {
        position: place.position.as_vec3(),
        rotation: place.orientation.as_quat(),
        scale: place.scale.as_vec3(),
    }
}
