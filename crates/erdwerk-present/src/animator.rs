//! Chooses and cross-fades the animations of one node as its object's states come and go.

use erdwerk_model::{Model, Playing};
use erdwerk_object::{AnimPhases, Node, pick_weighted, urgency};
use erdwerk_random::Rng;

use crate::Situation;

const CROSS_FADE_SECONDS: f32 = 0.15;
/// Keeps animations that last next to no time from stalling a step.
const MAX_CLIPS_A_STEP: usize = 8;

/// A node's `anim_mapping`, with the mesh whose animations it names.
#[derive(Clone, Copy)]
pub(super) struct Mapping<'a> {
    pub node: &'a Node,
    pub model: &'a Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Start,
    Middle,
    End,
}

/// One animation as it plays. Times are in the seconds that the viewer sees.
#[derive(Clone, Debug)]
struct Clip {
    name: String,
    speed: f32,
    elapsed: f32,
    duration: f32,
}

impl Clip {
    fn playing(&self, weight: f32) -> Playing<'_> {
        Playing::new(&self.name, self.elapsed.min(self.duration) * self.speed).weighted(weight)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Animator {
    /// The state being played.
    state: Option<(String, Phase)>,
    /// States that have had their start, and still hold.
    started: Vec<String>,
    /// `None` is the rest pose.
    clip: Option<Clip>,
    /// What is being faded out, with its weight.
    fading: Vec<(Option<Clip>, f32)>,
    has_advanced: bool,
}

impl Animator {
    pub(crate) fn advance(
        &mut self,
        mapping: Mapping,
        situation: &Situation,
        seconds: f32,
        random: &mut Rng,
    ) {
        let wanted = situation.most_urgent(|state| {
            let phases = mapping.node.anim_mapping.get(state)?;
            let is_empty =
                phases.start.is_empty() && phases.middle.is_empty() && phases.end.is_empty();
            (!is_empty).then_some(())
        });
        let mut step = Step { mapping, situation, wanted: wanted.map(|(state, ())| state), random };
        self.started.retain(|state| situation.holds(state));
        self.react(&mut step);
        // The first pose is shown at once, without a fade from the rest pose.
        if !std::mem::replace(&mut self.has_advanced, true) {
            self.fading.clear();
        }
        self.pass_time(seconds);
        for _ in 0..MAX_CLIPS_A_STEP {
            if !self.follow_on(&mut step) {
                break;
            }
        }
    }

    /// The animations to blend. Weight that is left over belongs to the rest pose.
    pub(crate) fn playing(&self) -> Vec<Playing<'_>> {
        let old =
            self.fading.iter().filter_map(|(clip, weight)| Some(clip.as_ref()?.playing(*weight)));
        old.chain(self.clip.as_ref().map(|clip| clip.playing(1.0 - self.faded_weight()))).collect()
    }

    /// Answers a change of states at once, where that cannot wait for a clip to finish.
    fn react(&mut self, step: &mut Step) {
        let Some((state, phase)) = self.state.clone() else {
            return self.begin_wanted(step);
        };
        let lasts = self.started.contains(&state);
        let takes_over = step.wanted.is_some_and(|wanted| {
            if wanted == state { !lasts } else { lasts || urgency(wanted) >= urgency(&state) }
        });
        if takes_over {
            self.begin_wanted(step);
        } else if !lasts && phase == Phase::Middle {
            self.end(&state, step);
        }
    }

    /// Starts the next clip if the present one is over. Returns whether it did.
    fn follow_on(&mut self, step: &mut Step) -> bool {
        let (Some((state, phase)), Some(clip)) = (self.state.clone(), &self.clip) else {
            return false;
        };
        let overshoot = clip.elapsed - clip.duration;
        let is_held_pose = phase == Phase::Middle && clip.duration == 0.0;
        if overshoot < 0.0 || is_held_pose {
            return false;
        }
        if phase == Phase::End {
            self.begin_wanted(step);
        } else if !step.situation.holds(&state) {
            self.end(&state, step);
        } else if !self.play(&state, Phase::Middle, step) {
            // With nothing for the middle, the start's last pose holds.
            self.state = Some((state, Phase::Middle));
            return false;
        }
        if let Some(clip) = &mut self.clip {
            clip.elapsed = overshoot;
        }
        true
    }

    fn begin_wanted(&mut self, step: &mut Step) {
        let Some(state) = step.wanted else {
            self.state = None;
            return self.switch_to(None);
        };
        // A state that was only interrupted goes on without a second start.
        let is_new = !self.started.iter().any(|started| started == state);
        if is_new {
            self.started.push(state.to_owned());
        }
        if !(is_new && self.play(state, Phase::Start, step)
            || self.play(state, Phase::Middle, step))
        {
            self.state = Some((state.to_owned(), Phase::Middle));
            self.switch_to(None);
        }
    }

    fn end(&mut self, state: &str, step: &mut Step) {
        if !self.play(state, Phase::End, step) {
            self.begin_wanted(step);
        }
    }

    /// Returns whether the phase has anything to play.
    fn play(&mut self, state: &str, phase: Phase, step: &mut Step) -> bool {
        let Some(clip) = step.pick(state, phase) else {
            return false;
        };
        let next = Some((state.to_owned(), phase));
        let loops = phase == Phase::Middle
            && self.state == next
            && self.clip.as_ref().is_some_and(|old| old.name == clip.name);
        self.state = next;
        if loops {
            self.clip = Some(clip);
        } else {
            self.switch_to(Some(clip));
        }
        true
    }

    fn switch_to(&mut self, clip: Option<Clip>) {
        let weight = 1.0 - self.faded_weight();
        let is_change = clip.is_some() || self.clip.is_some();
        let old = std::mem::replace(&mut self.clip, clip);
        if is_change && weight > 0.0 {
            self.fading.push((old, weight));
        }
    }

    fn pass_time(&mut self, seconds: f32) {
        let before = self.faded_weight();
        let after = before - seconds / CROSS_FADE_SECONDS;
        self.fading.retain_mut(|(_, weight)| {
            *weight *= after / before;
            *weight > 1e-3
        });
        for clip in self.fading.iter_mut().map(|(clip, _)| clip).chain([&mut self.clip]).flatten() {
            clip.elapsed += seconds;
        }
    }

    fn faded_weight(&self) -> f32 {
        self.fading.iter().map(|(_, weight)| weight).sum()
    }
}

/// What the choices of one step depend on.
struct Step<'a> {
    mapping: Mapping<'a>,
    situation: &'a Situation,
    /// The most urgent state that the node maps.
    wanted: Option<&'a str>,
    random: &'a mut Rng,
}

impl Step<'_> {
    fn pick(&mut self, state: &str, phase: Phase) -> Option<Clip> {
        let AnimPhases { start, middle, end, .. } = self.mapping.node.anim_mapping.get(state)?;
        let weights = match phase {
            Phase::Start => start,
            Phase::Middle => middle,
            Phase::End => end,
        };
        let name = pick_weighted(weights, self.random.unit().into())?;
        let speed = speed(self.mapping.node, name);
        let duration = self.mapping.model.animation_length(name)? / speed;
        Some(Clip { name: name.to_owned(), speed, elapsed: 0.0, duration })
    }
}

/// How many times as fast as it was made the node plays an animation.
pub(crate) fn speed(node: &Node, animation: &str) -> f32 {
    node.anim_speed.get(animation).map_or(1.0, |&speed| (speed as f32).max(1e-6))
}
