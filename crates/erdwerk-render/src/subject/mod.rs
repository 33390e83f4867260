//! One thing to take pictures of, with the floor, the view and the moment that suit it.

mod framing;
mod timing;

pub use framing::Framing;

use crate::assets::built_in;
use crate::clock::preview_steps;
use crate::particles::Particles;
use crate::{
    Actor, Cast, LoadedMaterial, Part, ParticleEffect, RenderError, Renderer, Situation, Stage,
    Theme,
};
use erdwerk_model::Playing;
use erdwerk_object::ObjectType;
use erdwerk_picture::RgbaImage;
use glam::Affine3A;
use timing::Timing;

/// A mesh, material, particle system or object, to take a picture or a film of.
#[derive(Clone, Debug)]
pub struct Subject {
    kind: Kind,
    /// How far it has been played.
    clock: f32,
    /// When an object's states end, and how long its `end` animations take then.
    ending: Option<(f32, f32)>,
}

#[derive(Clone, Debug)]
enum Kind {
    Mesh { part: Part, animation: Option<String> },
    Material(Part),
    Particles { particles: Particles, effect: ParticleEffect },
    Object { actor: Box<Actor>, cast: Cast, situation: Situation },
}

impl Subject {
    /// A mesh that loops `animation`, or stays at rest.
    pub fn mesh(part: Part, animation: Option<&str>) -> Self {
        Self::new(Kind::Mesh { part, animation: animation.map(str::to_owned) })
    }

    /// A material on a ball.
    pub fn material(material: LoadedMaterial) -> Self {
        Self::new(Kind::Material(built_in::ball(material)))
    }

    /// A particle system from its start.
    pub fn particles(effect: ParticleEffect) -> Self {
        Self::new(Kind::Particles { particles: Particles::new(effect.clone(), 1), effect })
    }

    /// The object `id` in `situation`. In the state `move`, it runs on the spot at its speed.
    /// With no state, an effect is shown `active`. `None` if the object cannot be read.
    pub fn object(cast: &Cast, id: &str, mut situation: Situation) -> Option<Self> {
        let actor = Box::new(Actor::new(cast, id, 1)?);
        if situation.states.is_empty() && actor.art().object().kind == ObjectType::Effect {
            situation.states.push("active".into());
        }
        Some(Self::new(Kind::Object { actor, cast: cast.clone(), situation }))
    }

    fn new(kind: Kind) -> Self {
        Self { kind, clock: 0.0, ending: None }
    }

    /// Lets an object's states end once they have been shown, if it has `end` animations for them.
    pub fn with_ending(mut self) -> Self {
        let ending = self.timing().and_then(|timing| Some((timing.holding()?, timing.ending())));
        self.ending = ending.filter(|&(_, seconds)| seconds > 0.0);
        self
    }

    fn timing(&self) -> Option<Timing<'_>> {
        let Kind::Object { actor, situation, .. } = &self.kind else { return None };
        Some(Timing { art: actor.art(), situation })
    }

    /// How many seconds show all that it does, if it does anything.
    pub fn duration(&self) -> Option<f32> {
        let duration = match &self.kind {
            Kind::Mesh { part, animation } => part.model.animation_length(animation.as_ref()?),
            Kind::Material(_) => None,
            Kind::Particles { effect, .. } => Some(effect.showing_time()),
            Kind::Object { .. } => match self.ending {
                Some((at, seconds)) => Some(at + seconds),
                None => self.timing()?.holding(),
            },
        };
        duration.filter(|&seconds| seconds > 0.0)
    }

    /// The second that suits a single picture.
    pub fn best_moment(&self) -> f32 {
        let share = if matches!(self.kind, Kind::Mesh { .. }) { 0.0 } else { 0.4 };
        share * self.timing().map_or_else(|| self.duration(), |it| it.briefest()).unwrap_or(0.0)
    }

    /// Dark for what only glows or is plain white, else light.
    pub fn theme(&self) -> Theme {
        let glows = match &self.kind {
            Kind::Mesh { part, .. } | Kind::Material(part) => {
                part.shown().all(|(.., material)| material.is_pale())
            }
            Kind::Particles { .. } => true,
            Kind::Object { actor, .. } => actor.art().object().kind == ObjectType::Effect,
        };
        if glows { Theme::Dark } else { Theme::Light }
    }

    /// Plays on to `moment`, which must not lie before the last one, and shows the subject.
    pub fn stage_at(&mut self, moment: f32) -> Stage {
        if let Some((end, _)) = self.ending.filter(|&(end, _)| self.clock < end && end < moment) {
            self.stage_at(end);
        }
        let mut stage = Stage { time: moment, theme: self.theme(), ..Stage::default() };
        let steps = preview_steps(moment - self.clock);
        let has_ended = self.ending.is_some_and(|(at, _)| self.clock >= at);
        self.clock = moment;
        match &mut self.kind {
            Kind::Mesh { part, animation } => {
                if let Some(name) = animation {
                    let length = part.model.animation_length(name).unwrap_or(0.0);
                    part.pose = part.model.pose(&[Playing::looped(name, moment, length)]);
                }
                stage.parts.push(part.clone());
            }
            Kind::Material(ball) => stage.parts.push(ball.clone()),
            Kind::Particles { particles, .. } => {
                steps.for_each(|step| particles.advance(step));
                particles.show(&mut stage);
            }
            Kind::Object { actor, cast, situation } => {
                if has_ended {
                    situation.states.clear();
                }
                let moves = situation.states.iter().any(|state| state == "move");
                let speed = if moves { actor.art().object().move_speed as f32 } else { 0.0 };
                for step in steps {
                    situation.travelled += speed * step;
                    actor.advance(cast, situation, Affine3A::IDENTITY, step);
                }
                actor.show(&mut stage, 0);
            }
        }
        stage
    }
}

impl Renderer {
    /// A picture of `subject` from its best side, at its best moment. Fails as
    /// [`Renderer::picture`] does.
    pub fn thumbnail(
        &mut self,
        mut subject: Subject,
        size: [u32; 2],
        theme: Theme,
    ) -> Result<RgbaImage, RenderError> {
        let moment = subject.best_moment();
        let aspect = size[0] as f32 / size[1] as f32;
        let framing = subject.frame(subject.viewpoint(), &[moment], false, aspect);
        let mut stage = subject.stage_at(moment);
        stage.ground = framing.ground;
        if stage.theme == Theme::Light {
            stage.theme = theme;
        }
        self.picture(&stage, &framing.camera, size)
    }
}
