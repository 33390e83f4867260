//! Animations, sampled from Ogre's rules so that glTF's interpolation gives the same poses.

use std::collections::BTreeMap;

use erdwerk_model::{Model, Playing, Pose};
use erdwerk_source::Diagnostic;
use glam::Quat;
use gltf_json::accessor::Type;
use gltf_json::animation::{self, Interpolation, Property, Sampler, Target};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Animation, Index, Node};
use serde_json::json;

use super::document::{Document, extras};
use super::rig::Rig;
use crate::codes::EXPORT_TOO_LARGE;

/// glTF turns at an even rate between keys and Ogre does not. Over this many radians they differ by
/// 0.0002.
const MAX_TURN: f32 = 0.35;

/// Keys nearer than this many seconds are taken as one.
const MIN_STEP: f32 = 1e-4;

/// Bounds the size of one animation: a minute at 30 keys a second with 256 bones stays below it.
const MAX_BONE_SAMPLES: usize = 1 << 19;

pub(super) struct Clip<'a> {
    name: &'a str,
    rest: Pose,
    samples: Vec<(f32, Pose)>,
}

pub(super) fn sample(model: &Model) -> Result<Vec<Clip<'_>>, Diagnostic> {
    let clip = |(name, length)| {
        Clip::sample(model, name, length).ok_or_else(|| {
            let message =
                format!("the animation {name:?} is past the limit of {MAX_BONE_SAMPLES} values");
            Diagnostic::new(&EXPORT_TOO_LARGE, model.path(), message)
                .remedy("split it, or export a .scene")
        })
    };
    model.animations().into_iter().map(clip).collect()
}

fn key_times(model: &Model, name: &str, length: f32) -> Vec<f32> {
    let skeletal = model.skeleton().into_iter().filter_map(|skeleton| skeleton.animation(name));
    let vertex = model.mesh().animations().iter().filter(|animation| animation.name == name);
    let mut times: Vec<f32> = (skeletal.flat_map(|animation| animation.key_times()))
        .chain(vertex.flat_map(|animation| animation.key_times()))
        .collect();
    // Two keys at one time are a jump, which glTF can only make very quickly.
    let jumps = times.windows(2).filter(|pair| (pair[1] - pair[0]).abs() < MIN_STEP);
    times.extend(jumps.map(|pair| pair[1] + 2.0 * MIN_STEP).collect::<Vec<_>>());
    times.retain(|time| (MIN_STEP..length - MIN_STEP).contains(time));
    times.extend([0.0, length]);
    times.sort_by(f32::total_cmp);
    times.dedup_by(|later, earlier| *later - *earlier < MIN_STEP);
    times
}

impl<'a> Clip<'a> {
    /// `None` if it needs too many samples.
    fn sample(model: &Model, name: &'a str, length: f32) -> Option<Self> {
        let rest = model.rest_pose();
        let at = |time| (time, model.pose(&[Playing::new(name, time)]));
        let most = (MAX_BONE_SAMPLES / (rest.bones.len() + rest.morph_weights.len() + 1)).max(2);
        let mut pending = key_times(model, name, length);

        pending.reverse();

        let mut samples: Vec<(f32, Pose)> = Vec::new();
        while let Some((time, pose)) = pending.pop().map(at) {
            if samples.len() + pending.len() >= most {
                return None;
            }
            let halfway = samples.last().and_then(|(earlier, before)| {
                let mut turns = before
                    .bones
                    .iter()
                    .zip(&pose.bones)
                    .map(|(a, b)| a.rotation.angle_between(b.rotation));
                let middle = earlier.midpoint(time);
                (turns.any(|turn| turn > MAX_TURN)
                    && (middle - earlier).min(time - middle) > MIN_STEP)
                    .then_some(middle)
            });
            match halfway {
                Some(middle) => pending.extend([time, middle]),
                None => samples.push((time, pose)),
            }
        }
        Some(Self { name, rest, samples })
    }

    pub(crate) fn poses(&self) -> impl Iterator<Item = &Pose> {
        self.samples.iter().map(|(_, pose)| pose)
    }

    /// Adds a channel for each value that leaves its rest. `morphed` is the node whose mesh has the
    /// targets.
    pub(crate) fn add(
        &self,
        document: &mut Document,
        part: &str,
        rig: Option<&Rig>,
        morphed: Option<Index<Node>>,
    ) {
        let mut all = Vec::new();
        if let Some(rig) = rig {
            let frames: Vec<_> =
                [&self.rest].into_iter().chain(self.poses()).map(|pose| rig.locals(pose)).collect();
            for index in 0..frames[0].len() {
                let (node, locals) = (rig.node(index), frames.iter().map(|frame| frame[index]));
                let short_way = |last: &mut Quat, next: Quat| {
                    *last = if last.dot(next) < 0.0 { -next } else { next };
                    Some(last.to_array())
                };
                let rotations =
                    locals.clone().map(|local| local.rotation).scan(Quat::IDENTITY, short_way);
                all.push(Channel {
                    node,
                    path: Property::Rotation,
                    width: 4,
                    rows: rotations.flatten().collect(),
                });
                all.push(Channel {
                    node,
                    path: Property::Translation,
                    width: 3,
                    rows: locals.clone().flat_map(|local| local.position.to_array()).collect(),
                });
                all.push(Channel {
                    node,
                    path: Property::Scale,
                    width: 3,
                    rows: locals.flat_map(|local| local.scale.to_array()).collect(),
                });
            }
        }
        all.extend(morphed.map(|node| {
            let rows = [&self.rest]
                .into_iter()
                .chain(self.poses())
                .flat_map(|pose| pose.morph_weights.clone())
                .collect();
            Channel {
                node,
                path: Property::MorphTargetWeights,
                width: self.rest.morph_weights.len(),
                rows,
            }
        }));

        // An animation in which nothing moves still needs a channel.
        let mut moving: Vec<&Channel> =
            all.iter().filter(|channel| channel.leaves_rest()).collect();
        moving.extend(all.first().filter(|_| moving.is_empty()));
        let times: Vec<f32> = self.samples.iter().map(|&(time, _)| time).collect();
        let mut inputs = BTreeMap::new();
        let samplers: Vec<_> = moving
            .iter()
            .map(|channel| channel.add_sampler(document, &times, &mut inputs))
            .collect();
        let channels = (0..)
            .zip(moving)
            .map(|(index, channel)| animation::Channel {
                sampler: Index::new(index),
                target: Target {
                    node: channel.node,
                    path: Valid(channel.path),
                    extensions: None,
                    extras: None,
                },
                extensions: None,
                extras: None,
            })
            .collect();
        if !samplers.is_empty() {
            let extras = extras(&json!({ "node": part, "animation": self.name }));
            document.root.push(Animation {
                name: Some(self.name.into()),
                samplers,
                channels,
                extras,
                extensions: None,
            });
        }
    }
}

/// One property of a node.
struct Channel {
    node: Index<Node>,
    path: Property,
    width: usize,
    /// The value at rest, then that at each sample.
    rows: Vec<f32>,
}

impl Channel {
    fn row(&self, index: usize) -> &[f32] {
        &self.rows[index * self.width..][..self.width]
    }

    fn differ(&self, a: usize, b: usize) -> bool {
        self.row(a).iter().zip(self.row(b)).any(|(a, b)| (a - b).abs() > 1e-6 * a.abs().max(1.0))
    }

    fn leaves_rest(&self) -> bool {
        (1..self.rows.len() / self.width).any(|row| self.differ(0, row))
    }

    /// Leaves out the samples inside a stretch where nothing changes. `inputs` has the
    /// accessor for each choice of samples so far.
    fn add_sampler(
        &self,
        document: &mut Document,
        times: &[f32],
        inputs: &mut BTreeMap<Vec<usize>, Index<Accessor>>,
    ) -> Sampler {
        let matters = |&row: &usize| {
            row == 1 || row == times.len() || self.differ(row - 1, row) || self.differ(row, row + 1)
        };
        let kept: Vec<usize> = (1..=times.len()).filter(matters).collect();
        let input = *inputs.entry(kept.clone()).or_insert_with(|| {
            document.add_ranged(
                &kept.iter().map(|row| times[row - 1]).collect::<Vec<_>>(),
                Type::Scalar,
                None,
            )
        });
        let values: Vec<f32> = kept.iter().flat_map(|&row| self.row(row)).copied().collect();
        let kind = match self.path {
            Property::Rotation => Type::Vec4,
            Property::MorphTargetWeights => Type::Scalar,
            _ => Type::Vec3,
        };
        let output = document.add_floats(&values, kind, None);
        Sampler {
            input,
            output,
            interpolation: Valid(Interpolation::Linear),
            extensions: None,
            extras: None,
        }
    }
}
