//! A skeleton as its file states it, and the checks that both file formats share.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use erdwerk_model::{Animation, Bone, SkeletonData, Track, Transform, playable_seconds, sort_keys};
use erdwerk_source::Diagnostic;
use glam::{DVec4, Quat};

use super::{Skeleton, SkeletonLink};
use crate::chunk::BaseKey;
use crate::codes;

/// Sixteen times what Ogre allows.
const MAX_BONES: usize = 4096;

#[derive(Default)]
pub(super) struct Draft {
    /// By handle, with gaps where the file has no such bone.
    bones: Vec<Option<Bone>>,
    pub animations: Vec<StoredAnimation>,
    pub links: Vec<SkeletonLink>,
    pub cumulative: bool,
}

pub(super) struct StoredAnimation {
    pub name: String,
    pub length: f32,
    pub base: Option<BaseKey>,
    pub tracks: Vec<Track>,
}

pub(super) fn check_handle(handle: usize, file: &Path) -> Result<(), Diagnostic> {
    if handle < MAX_BONES {
        return Ok(());
    }
    let message = format!("bone number {handle} is past the limit of {MAX_BONES} bones");
    Err(Diagnostic::new(&codes::ASSET_TOO_LARGE, file, message).remedy("export it with fewer"))
}

impl Draft {
    pub(crate) fn has_bones(&self) -> bool {
        !self.bones.is_empty()
    }

    /// Fails with the cause. `handle` has passed [`check_handle`].
    pub(crate) fn add_bone(
        &mut self,
        handle: usize,
        name: String,
        local: Transform,
    ) -> Result<(), String> {
        self.bones.resize(self.bones.len().max(handle + 1), None);
        // Bones reach the hash, and CPUs round the vector code of an f32 quaternion differently.
        let unit = DVec4::from(local.rotation.as_dquat()).try_normalize().unwrap_or(DVec4::W);
        let local = Transform { rotation: Quat::from_vec4(unit.as_vec4()), ..local };
        match self.bones[handle].replace(Bone { name, parent: None, local }) {
            Some(_) => Err(format!("there are two bones with the number {handle}")),
            None => Ok(()),
        }
    }

    /// Fails with the cause.
    pub(crate) fn set_parent(&mut self, child: usize, parent: usize) -> Result<(), String> {
        let bone = |handle: usize| self.bones.get(handle).and_then(Option::as_ref);
        if let Some(missing) = [child, parent].into_iter().find(|&handle| bone(handle).is_none()) {
            return Err(format!("there is no bone {missing}"));
        }
        if bone(child).and_then(|child| child.parent).is_some_and(|earlier| earlier != parent) {
            return Err(format!("bone {child} has two parents"));
        }
        if std::iter::successors(Some(parent), |&handle| bone(handle)?.parent)
            .any(|ancestor| ancestor == child)
        {
            return Err(format!("bone {child} would be its own ancestor"));
        }
        self.bones[child].iter_mut().for_each(|bone| bone.parent = Some(parent));
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Skeleton {
        let gap = || Bone { name: String::new(), parent: None, local: Transform::IDENTITY };
        let bones: Vec<Bone> =
            self.bones.into_iter().map(|bone| bone.unwrap_or_else(gap)).collect();

        let mut names = HashSet::new();
        self.animations.retain(|animation| names.insert(animation.name.clone()));
        for animation in &mut self.animations {
            animation.tracks.retain(|track| track.bone < bones.len());
            animation.tracks.sort_by_key(|track| track.bone);
            animation.tracks.dedup_by_key(|track| track.bone);
            animation.tracks.iter_mut().for_each(|track| sort_keys(&mut track.keys));
        }
        apply_base_keys(&mut self.animations);
        let animations = (self.animations.into_iter())
            .map(|StoredAnimation { name, length, tracks, .. }| Animation {
                name,
                length: playable_seconds(length),
                tracks: tracks.into(),
                link_scale: 1.0,
            })
            .collect();

        Skeleton {
            data: SkeletonData::new(bones, animations, self.cumulative).into(),
            links: self.links,
        }
    }
}

/// Makes the keys of each animation with a base keyframe relative to it. Tracks are sorted by bone.
fn apply_base_keys(animations: &mut [StoredAnimation]) {
    if animations.iter().all(|animation| animation.base.is_none()) {
        return;
    }
    let by_name: HashMap<String, usize> =
        animations.iter().map(|animation| animation.name.clone()).zip(0..).collect();
    let bases_of = |(index, animation): (usize, &StoredAnimation)| -> Vec<Option<Transform>> {
        let Some(base) = &animation.base else { return Vec::new() };
        let source = &animations[by_name.get(&base.animation).copied().unwrap_or(index)].tracks;
        let at_base = |own: &Track| {
            source[source.binary_search_by_key(&own.bone, |track| track.bone).ok()?].at(base.time)
        };
        animation.tracks.iter().map(at_base).collect()
    };
    let bases: Vec<_> = animations.iter().enumerate().map(bases_of).collect();
    for (animation, bases) in animations.iter_mut().zip(bases) {
        for (track, base) in animation.tracks.iter_mut().zip(bases) {
            let Some(base) = base else { continue };
            for change in track.keys.iter_mut().map(|key| &mut key.value) {
                change.translation -= base.position;
                change.rotation =
                    (base.rotation.inverse() * Quat::from_array(change.rotation)).to_array();
                change.scale = base.local_of(Transform { scale: change.scale, ..base }).scale;
            }
        }
    }
}
