//! A mesh with its skeleton, and posing it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Quat, Vec3};

use crate::space::{Bounds, Transform, unit_rotation, unscale};
use crate::{Faces, FileInfo, MeshData, MeshMaterial, NamedPart, SkeletonData};

/// A mesh that is ready to be posed and drawn.
#[derive(Clone, Debug)]
pub struct Model {
    file: FileInfo,
    mesh: MeshData,
    skeleton: Option<Arc<SkeletonData>>,
}

/// An animation at a moment and a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playing<'a> {
    /// The animation's name.
    pub name: &'a str,
    /// Seconds from its start.
    pub time: f32,
    /// 1 for its whole effect.
    pub weight: f32,
}

impl<'a> Playing<'a> {
    /// At full weight.
    pub fn new(name: &'a str, time: f32) -> Self {
        Self { name, time, weight: 1.0 }
    }

    /// At full weight, `time` seconds into a loop of `length` seconds. The very end of the first
    /// round still shows as the end.
    pub fn looped(name: &'a str, time: f32, length: f32) -> Self {
        Self::new(name, if time > length && length > 0.0 { time % length } else { time })
    }

    /// At another weight, as in a cross-fade.
    pub fn weighted(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    fn time_within(self, length: f32) -> f32 {
        self.time.max(0.0).min(length)
    }
}

/// The state of a model's bones and morph targets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    /// Each bone relative to its parent. Change one to override the animations.
    pub bones: Vec<Transform>,
    /// One for each of [`MeshData::morph_targets`].
    pub morph_weights: Vec<f32>,
}

impl Model {
    /// Joins a mesh and its skeleton. Weights for bones that the skeleton lacks are dropped.
    pub fn new(file: FileInfo, mut mesh: MeshData, skeleton: Option<Arc<SkeletonData>>) -> Self {
        let bones = skeleton.as_ref().map_or(0, |skeleton| skeleton.bones.len());
        for geometry in &mut mesh.geometries {
            if bones == 0 {
                geometry.skin = Vec::new();
            }
            geometry.skin.iter_mut().for_each(|vertex| vertex.keep_bones_below(bones));
        }
        Self { file, mesh, skeleton }
    }

    /// The mesh's file.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// Its skins name only bones of the skeleton, and are empty if there is none.
    pub fn mesh(&self) -> &MeshData {
        &self.mesh
    }

    /// `None` if the mesh names no skeleton, or one that cannot be loaded.
    pub fn skeleton(&self) -> Option<&SkeletonData> {
        self.skeleton.as_deref()
    }

    /// Where it was read from, and what was wrong there.
    pub fn file(&self) -> &FileInfo {
        &self.file
    }

    /// The material called `name`, if the file itself has it.
    pub fn own_material(&self, name: &str) -> Option<&Arc<MeshMaterial>> {
        self.file.materials.get(name)
    }

    /// The file's tree of parts. If it has none, submeshes of one name make a part.
    pub fn parts(&self) -> Vec<NamedPart> {
        if !self.file.parts.is_empty() {
            return self.file.parts.clone();
        }
        let (mut parts, mut places) = (Vec::<NamedPart>::new(), BTreeMap::new());
        for (number, submesh) in self.mesh.submeshes().iter().enumerate() {
            let name = submesh.name.as_deref().unwrap_or_default();
            let place = *places.entry(name).or_insert_with(|| {
                let (parent, origin, submeshes) = Default::default();
                parts.push(NamedPart { name: name.into(), parent, origin, submeshes });
                parts.len() - 1
            });
            parts[place].submeshes.push(number);
        }
        parts
    }

    /// The same model with [only](MeshData::only) these of its `faces`.
    pub fn only(&self, faces: &Faces) -> Self {
        Self {
            file: self.file.clone(),
            mesh: self.mesh.only(faces),
            skeleton: self.skeleton.clone(),
        }
    }

    /// The name and seconds of every skeletal, morph and pose animation, by name.
    pub fn animations(&self) -> Vec<(&str, f32)> {
        let mut by_name = BTreeMap::new();
        for (name, length) in self.all_animations() {
            by_name.entry(name).or_insert(length);
        }
        by_name.into_iter().collect()
    }

    /// The seconds of the animation called `name`.
    pub fn animation_length(&self, name: &str) -> Option<f32> {
        self.all_animations().find(|&(known, _)| known == name).map(|(_, length)| length)
    }

    fn all_animations(&self) -> impl Iterator<Item = (&str, f32)> {
        let skeletal = self.skeleton.iter().flat_map(|skeleton| &skeleton.animations);
        let vertex = self
            .mesh
            .animations
            .iter()
            .map(|animation| (animation.name.as_str(), animation.length));
        skeletal.map(|animation| (animation.name.as_str(), animation.length)).chain(vertex)
    }

    /// The bind pose.
    pub fn rest_pose(&self) -> Pose {
        Pose {
            bones: self
                .skeleton
                .iter()
                .flat_map(|skeleton| &skeleton.bones)
                .map(|bone| bone.local)
                .collect(),
            morph_weights: vec![0.0; self.mesh.morph_targets.len()],
        }
    }

    /// The pose that some animations give together. Unknown names are ignored and times are
    /// clamped. Skeletal weights that sum to more than 1 are averaged, unless the skeleton asks to
    /// add them.
    pub fn pose(&self, playing: &[Playing]) -> Pose {
        let mut pose = self.rest_pose();
        if let Some(skeleton) = &self.skeleton {
            let found = playing
                .iter()
                .filter_map(|playing| Some((playing, skeleton.animation(playing.name)?)));
            let total: f32 = found.clone().map(|(playing, _)| playing.weight).sum();
            let divisor = if skeleton.cumulative { 1.0 } else { total.max(1.0) };
            for (playing, animation) in found {
                animation.apply(
                    playing.time_within(animation.length),
                    playing.weight / divisor,
                    &mut pose.bones,
                );
            }
        }
        for playing in playing {
            if let Some(animation) =
                self.mesh.animations.iter().find(|animation| animation.name == playing.name)
            {
                animation.add_weights(
                    playing.time_within(animation.length),
                    playing.weight,
                    &mut pose.morph_weights,
                );
            }
        }
        pose
    }

    /// Turns a bone about its own place, and with it all below it. `turn` is in model space.
    pub fn turn_bone(&self, pose: &mut Pose, bone: usize, turn: Quat) {
        let parent = self.skeleton.as_ref().and_then(|skeleton| skeleton.bones.get(bone)?.parent);
        let frame =
            parent.map_or(Quat::IDENTITY, |parent| self.bone_transforms(pose)[parent].rotation);
        if let Some(local) = pose.bones.get_mut(bone) {
            local.rotation = unit_rotation(frame.inverse() * turn * frame * local.rotation);
        }
    }

    /// Each bone in model space.
    pub fn bone_transforms(&self, pose: &Pose) -> Vec<Transform> {
        self.skeleton.as_ref().map_or_else(Vec::new, |skeleton| skeleton.derive(&pose.bones))
    }

    /// For each bone, the matrix that takes a vertex from the bind pose to `pose`.
    pub fn skin_matrices(&self, pose: &Pose) -> Vec<Mat4> {
        let binds = self.skeleton.iter().flat_map(|skeleton| skeleton.bind_pose());
        let offset = |(now, bind): (Transform, &Transform)| {
            let (rotation, scale) =
                (now.rotation * bind.rotation.inverse(), unscale(now.scale, bind.scale));
            Transform {
                position: now.position - rotation * (scale * bind.position),
                rotation,
                scale,
            }
            .matrix()
        };
        self.bone_transforms(pose).into_iter().zip(binds).map(offset).collect()
    }

    /// The vertices of one of [`MeshData::geometries`], morphed and then skinned.
    ///
    /// # Panics
    ///
    /// If there is no such geometry.
    pub fn posed_positions(&self, geometry: usize, pose: &Pose) -> Vec<Vec3> {
        self.deform(geometry, pose, &self.skin_matrices(pose))
    }

    /// The vertices of every geometry in `pose`, moved by `transform`.
    pub fn placed_positions(&self, pose: &Pose, transform: Affine3A) -> Vec<Vec<Vec3>> {
        let matrices = self.skin_matrices(pose);
        let placed = |geometry| {
            self.deform(geometry, pose, &matrices)
                .into_iter()
                .map(|point| transform.transform_point3(point))
                .collect()
        };
        (0..self.mesh.geometries.len()).map(placed).collect()
    }

    /// The box around every vertex of the geometries in use, in `pose`.
    pub fn bounds(&self, pose: &Pose) -> Option<Bounds> {
        let matrices = self.skin_matrices(pose);
        Bounds::of(
            self.mesh.used_geometries().flat_map(|geometry| self.deform(geometry, pose, &matrices)),
        )
    }

    fn deform(&self, geometry: usize, pose: &Pose, matrices: &[Mat4]) -> Vec<Vec3> {
        let mut positions = self.mesh.morphed_positions(geometry, &pose.morph_weights);
        for (position, skin) in positions.iter_mut().zip(&self.mesh.geometries[geometry].skin) {
            let slots =
                skin.bones.into_iter().zip(skin.weights).filter(|&(_, weight)| weight != 0.0);
            *position = slots
                .map(|(bone, weight)| {
                    matrices[usize::from(bone)].transform_point3(*position) * weight
                })
                .sum();
        }
        positions
    }
}
