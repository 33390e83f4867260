//! Skeletons and their animations.

use std::sync::Arc;

use glam::{Quat, Vec3};

use crate::keys::{self, Keyframe};
use crate::space::{Transform, nlerp, unit_rotation};

/// Bones, and the animations that move them.
#[derive(Clone, Debug)]
pub struct SkeletonData {
    pub(crate) bones: Vec<Bone>,
    pub(crate) animations: Vec<Animation>,

    pub(crate) cumulative: bool,
    /// Indices of the bones, with every parent before its children.
    order: Vec<usize>,
    bind_pose: Vec<Transform>,
}

/// A joint of a skeleton.
#[derive(Clone, Debug, PartialEq)]
pub struct Bone {
    /// May be empty.
    pub name: String,
    /// The parent's index.
    pub parent: Option<usize>,
    /// The bind pose, relative to the parent.
    pub local: Transform,
}

/// An animation of bones.
#[derive(Clone, Debug)]
pub struct Animation {
    /// What the mesh's maker called it.
    pub name: String,
    /// In seconds.
    pub length: f32,
    /// At most one for each bone.
    pub tracks: Arc<[Track]>,
    /// Scales its translations, and each scale's distance from 1. It is 1 unless the animation is
    /// borrowed from a skeleton of another size.
    pub link_scale: f32,
}

/// One bone's keys, each relative to the bind pose.
#[derive(Clone, Debug)]
pub struct Track {
    /// The bone's index.
    pub bone: usize,
    /// In order of time.
    pub keys: Vec<Keyframe<BoneChange>>,
}

/// How a key moves its bone. A [`Transform`] here would be half as large again, for its alignment.
#[derive(Clone, Copy, Debug)]
pub struct BoneChange {
    /// A quaternion, applied after the bind pose's.
    pub rotation: [f32; 4],
    /// Added to its position.
    pub translation: Vec3,
    /// Multiplies its scale.
    pub scale: Vec3,
}

impl Track {
    /// The change at `time`, if there is any key.
    pub fn at(&self, time: f32) -> Option<Transform> {
        let (before, after, share) = keys::around(&self.keys, time)?;
        Some(Transform {
            position: before.translation.lerp(after.translation, share),
            rotation: nlerp(
                Quat::from_array(before.rotation),
                Quat::from_array(after.rotation),
                share,
            ),
            scale: before.scale.lerp(after.scale, share),
        })
    }
}

impl Animation {
    /// Adds the animation at `time` to the local transforms in `bones`.
    pub(crate) fn apply(&self, time: f32, weight: f32, bones: &mut [Transform]) {
        for track in self.tracks.iter() {
            let (Some(bone), Some(change)) = (bones.get_mut(track.bone), track.at(time)) else {
                continue;
            };
            bone.position += change.position * weight * self.link_scale;
            bone.rotation =
                unit_rotation(bone.rotation * nlerp(Quat::IDENTITY, change.rotation, weight));
            bone.scale *= Vec3::ONE.lerp(change.scale, weight * self.link_scale);
        }
    }

    /// The times of all its keys, track by track.
    pub fn key_times(&self) -> impl Iterator<Item = f32> {
        self.tracks.iter().flat_map(|track| &track.keys).map(|key| key.time)
    }
}

impl SkeletonData {
    /// Every parent must be one of the `bones`, and no bone its own ancestor: a reader checks its
    /// file first. See [`Self::is_cumulative`] for the flag.
    pub fn new(bones: Vec<Bone>, animations: Vec<Animation>, cumulative: bool) -> Self {
        let mut order: Vec<usize> = (0..bones.len()).collect();
        order.sort_by_cached_key(|&index| {
            std::iter::successors(Some(index), |&bone| bones[bone].parent).take(bones.len()).count()
        });
        let mut skeleton = Self { bones, animations, cumulative, order, bind_pose: Vec::new() };
        skeleton.bind_pose = skeleton.derive(&[]);
        skeleton
    }

    /// Whether animations whose weights sum to more than 1 add up instead of being averaged.
    pub fn is_cumulative(&self) -> bool {
        self.cumulative
    }

    /// In the order that skins and tracks number them.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// Its own, followed by those that it has borrowed.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    /// The index of the bone called `name`.
    pub fn bone(&self, name: &str) -> Option<usize> {
        self.bones.iter().position(|bone| bone.name == name)
    }

    /// The animation called `name`.
    pub fn animation(&self, name: &str) -> Option<&Animation> {
        self.animations.iter().find(|animation| animation.name == name)
    }

    /// Each bone's bind pose in model space.
    pub fn bind_pose(&self) -> &[Transform] {
        &self.bind_pose
    }

    /// Model-space transforms from local ones. A bone that `local` leaves out is in its bind pose.
    pub(crate) fn derive(&self, local: &[Transform]) -> Vec<Transform> {
        let mut derived = vec![Transform::IDENTITY; self.bones.len()];
        for &index in &self.order {
            let bone = &self.bones[index];
            let own = local.get(index).copied().unwrap_or(bone.local);
            derived[index] = bone.parent.map_or(own, |parent| derived[parent].then(own));
        }
        derived
    }

    /// Takes on those animations of `linked` whose names are new.
    pub fn borrow_animations(&mut self, linked: &Self, link_scale: f32) {
        let known: std::collections::HashSet<String> =
            self.animations.iter().map(|own| own.name.clone()).collect();
        let new = linked.animations.iter().filter(|animation| !known.contains(&animation.name));
        self.animations.extend(new.map(|animation| Animation { link_scale, ..animation.clone() }));
    }
}
