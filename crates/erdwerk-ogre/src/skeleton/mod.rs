//! Skeletons and their animations.

mod binary;
mod draft;
mod xml;

use std::path::Path;
use std::sync::Arc;

use erdwerk_source::Diagnostic;
use glam::{Quat, Vec3};

use crate::chunk::ByteOrder;
use crate::keys::{self, Key};
use crate::space::{Transform, nlerp, unit};

/// Bones, and the animations that move them.
#[derive(Clone, Debug)]
pub struct Skeleton {
    pub(crate) bones: Vec<Bone>,
    pub(crate) animations: Vec<Animation>,
    pub(crate) links: Vec<SkeletonLink>,
    /// Whether weights that sum to more than 1 add up instead of being averaged.
    pub(crate) cumulative: bool,
    /// Handles, with every parent before its children.
    order: Vec<usize>,
    bind_pose: Vec<Transform>,
}

/// A joint of a skeleton.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// May be empty.
    pub name: String,
    /// The parent's handle.
    pub parent: Option<usize>,
    /// The bind pose, relative to the parent.
    pub local: Transform,
}

/// Another skeleton whose animations apply to this one by bone handle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkeletonLink {
    /// The file's name.
    pub name: String,
    /// Scales its translations, and each scale's distance from 1.
    pub scale: f32,
}

/// An animation of bones.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Animation {
    /// What the mesh's maker called it.
    pub name: String,
    /// In seconds.
    pub length: f32,
    tracks: Arc<[Track]>,
    /// The factor of the link that it came through.
    link_scale: f32,
}

/// One bone's keys, each relative to the bind pose.
#[derive(Clone, Debug)]
struct Track {
    bone: usize,
    keys: Vec<Key<Change>>,
}

/// A [`Transform`] without its alignment, which would make a key half as large again.
#[derive(Clone, Copy, Debug)]
struct Change {
    rotation: [f32; 4],
    translation: Vec3,
    scale: Vec3,
}

impl Track {
    fn at(&self, time: f32) -> Option<Transform> {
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
            bone.rotation = unit(bone.rotation * nlerp(Quat::IDENTITY, change.rotation, weight));
            bone.scale *= Vec3::ONE.lerp(change.scale, weight * self.link_scale);
        }
    }

    /// The times of all its keys, track by track.
    pub fn key_times(&self) -> impl Iterator<Item = f32> {
        self.tracks.iter().flat_map(|track| &track.keys).map(|key| key.time)
    }
}

impl Skeleton {
    /// Reads a binary or XML skeleton, without following its links. `file` is only for messages.
    /// Fails if it is no skeleton, or is damaged.
    pub fn read(bytes: &[u8], file: &Path) -> Result<Self, Diagnostic> {
        let draft = match ByteOrder::of_file(bytes) {
            Some(order) => binary::read(bytes, order, file)?,
            None => xml::read(bytes, file)?,
        };
        Ok(draft.finish())
    }

    /// By handle.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// Its own in file order; from a [`Library`](crate::Library), followed by those of linked
    /// skeletons.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    /// The files that lend it their animations.
    pub fn links(&self) -> &[SkeletonLink] {
        &self.links
    }

    /// The handle of the bone called `name`.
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
        for &handle in &self.order {
            let bone = &self.bones[handle];
            let own = local.get(handle).copied().unwrap_or(bone.local);
            derived[handle] = bone.parent.map_or(own, |parent| derived[parent].then(own));
        }
        derived
    }

    /// Takes on those animations of `linked` whose names are new.
    pub(crate) fn borrow_animations(&mut self, linked: &Self, link_scale: f32) {
        let known: std::collections::HashSet<String> =
            self.animations.iter().map(|own| own.name.clone()).collect();
        let new = linked.animations.iter().filter(|animation| !known.contains(&animation.name));
        self.animations.extend(new.map(|animation| Animation { link_scale, ..animation.clone() }));
    }
}
