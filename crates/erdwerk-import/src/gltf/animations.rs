//! glTF's animations, as keys that are relative to the bind pose.

use std::collections::BTreeMap;

use erdwerk_model::{Animation, BoneChange, Keyframe, MorphWeights, Track, VertexAnimation};
use erdwerk_source::Diagnostic;
use gltf::json::animation::{self, Property};
use gltf::json::validation::Checked::Valid;

use super::file::File;
use super::meshes::{Meshes, Shown};
use super::rig::Rig;
use super::sampler::Sampler;
use super::scene::{Scene, Trs};
use crate::names::{self, UniqueNames};

/// What one animation changes of one node.
#[derive(Default)]
struct Channels {
    translation: Option<Sampler>,
    rotation: Option<Sampler>,
    scale: Option<Sampler>,
    weights: Option<Sampler>,
}

/// The animations of bones, and those of morph targets.
pub(super) fn read(
    file: &File,
    scene: &Scene,
    rig: &Rig,
    meshes: &Meshes,
) -> Result<(Vec<Animation>, Vec<VertexAnimation>), Diagnostic> {
    let (mut skeletal, mut morphing, mut names) = (Vec::new(), Vec::new(), UniqueNames::default());
    // A bone that is saved away from its bind pose stays there unless it is animated.
    let is_displaced =
        |&node: &usize| scene.nodes[node].local.matrix() != rig.nodes[node].local.matrix();
    let displaced: Vec<usize> = (0..scene.nodes.len()).filter(is_displaced).collect();
    for (number, animation) in file.root.animations.iter().enumerate() {
        let name = names::given(animation.name.as_deref());
        let name = names.claim(&name.unwrap_or(format!("animation {number}")));
        let (mut by_node, length) = channels(file, scene, animation, &name)?;
        for &node in &displaced {
            by_node.entry(node).or_default();
        }
        let (mut tracks, mut morphs) = (Vec::new(), Vec::new());
        for (node, channels) in by_node {
            if let Some(bone) = rig.nodes[node].bone {
                let keys = channels.keys(file, scene.nodes[node].local, rig.nodes[node].local)?;
                tracks.push(Track { bone: bone.into(), keys });
            }
            if let Some(weights) = &channels.weights {
                morphs.extend(morph_tracks(file, weights, &meshes.shown[node])?);
            }
        }
        if !morphs.is_empty() {
            morphing.push(VertexAnimation { name: name.clone(), length, tracks: morphs });
        }
        if !tracks.is_empty() {
            skeletal.push(Animation { name, length, tracks: tracks.into(), link_scale: 1.0 });
        }
    }
    Ok((skeletal, morphing))
}

/// The channels of each node in the scene, and the animation's length.
fn channels(
    file: &File,
    scene: &Scene,
    animation: &animation::Animation,
    name: &str,
) -> Result<(BTreeMap<usize, Channels>, f32), Diagnostic> {
    let (mut by_node, mut length) = (BTreeMap::<usize, Channels>::new(), 0.0_f32);
    for animation::Channel { sampler, target, .. } in &animation.channels {
        let (Some(node), Valid(property)) = (scene.place(target.node), target.path) else {
            continue;
        };
        let missing = || file.damaged(format!("the animation {name:?} has no sampler {sampler}"));
        let sampler = animation.samplers.get(sampler.value()).ok_or_else(missing)?;
        let (sampler, channels) = (Sampler::open(file, sampler)?, by_node.entry(node).or_default());
        length = length.max(sampler.end());
        *match property {
            Property::Translation => &mut channels.translation,
            Property::Rotation => &mut channels.rotation,
            Property::Scale => &mut channels.scale,
            Property::MorphTargetWeights => &mut channels.weights,
        } = Some(sampler);
    }
    Ok((by_node, length))
}

/// In order, each once, and with the start among them.
fn merged(mut times: Vec<f32>) -> Vec<f32> {
    times.retain(|&time| time > 0.0 && time.is_finite());
    times.push(0.0);
    times.sort_by(f32::total_cmp);
    times.dedup();
    times
}

impl Channels {
    /// The keys of a bone that is `saved` in one place and `bound` in another.
    fn keys(
        &self,
        file: &File,
        saved: Trs,
        bound: Trs,
    ) -> Result<Vec<Keyframe<BoneChange>>, Diagnostic> {
        let samplers = [(&self.translation, false), (&self.rotation, true), (&self.scale, false)];
        let times =
            samplers.into_iter().filter_map(|(it, turns)| Some(it.as_ref()?.key_times(turns)));
        let times = merged(times.flatten().collect());
        file.spend(times.len() * 3)?;
        let key = |time| {
            let vector = |sampler: &Option<Sampler>, otherwise| {
                sampler.as_ref().map_or(otherwise, |sampler| sampler.value(time, 0, 1).truncate())
            };
            let rotation = self.rotation.as_ref().map_or(saved.rotation, |it| it.rotation(time));
            let translation = vector(&self.translation, saved.translation) - bound.translation;
            let value = BoneChange {
                rotation: (bound.rotation.inverse() * rotation).as_quat().to_array(),
                translation: translation.as_vec3(),
                scale: (vector(&self.scale, saved.scale) / bound.scale).as_vec3(),
            };
            Keyframe { time, value }
        };
        Ok(times.into_iter().map(key).collect())
    }
}

/// A track for each submesh of a node.
fn morph_tracks(
    file: &File,
    weights: &Sampler,
    shown: &Shown,
) -> Result<Vec<Vec<Keyframe<MorphWeights>>>, Diagnostic> {
    let times = merged(weights.key_times(false));
    let track = |targets: &std::ops::Range<usize>| {
        file.spend(times.len().saturating_mul(targets.len()))?;
        let key = |&time: &f32| {
            let weight = |(place, target)| {
                let worked_in = shown.weights.get(place).copied().unwrap_or(0.0);
                (target, weights.value(time, place, targets.len()).x as f32 - worked_in)
            };
            let all = targets.clone().enumerate().map(weight);
            Keyframe { time, value: all.filter(|&(_, weight)| weight != 0.0).collect() }
        };
        Ok(times.iter().map(key).collect())
    };
    shown.targets.iter().map(track).collect()
}
