//! One thing to take pictures of, with the floor, the view and the moment that suit it.

use crate::assets::built_in;
use crate::particles::Particles;
use crate::present::{looped, preview_steps};
use crate::stage::triangles;
use crate::{
    Actor, Camera, Cast, Effect, Ground, Look, Part, RenderError, Renderer, Situation, Stage, Theme,
};
use erdwerk_object::{Node, ObjectType};
use erdwerk_ogre::{Bounds, Playing};
use glam::{Affine3A, Vec3};
use image::RgbaImage;

/// The most moments of a film that are looked at to frame it.
const FRAMING_MOMENTS: usize = 10;

/// A mesh, material, particle system or object, ready to sit for a picture or a film.
#[derive(Clone)]
pub struct Subject {
    kind: Kind,
    /// How far it has been played, once it has started.
    clock: Option<f32>,
}

#[derive(Clone)]
enum Kind {
    Mesh { part: Part, animation: Option<String> },
    Material(Part),
    Particles { particles: Particles, effect: Effect },
    Object { actor: Box<Actor>, cast: Cast, situation: Situation },
}

/// A camera and a floor that hold a subject at all the moments that they were made for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Framing {
    /// Sees all of it.
    pub camera: Camera,
    /// Lies under its lowest point.
    pub ground: Option<Ground>,
}

impl Subject {
    /// A mesh that loops `animation`, or stays at rest.
    pub fn mesh(part: Part, animation: Option<&str>) -> Self {
        Self::new(Kind::Mesh { part, animation: animation.map(str::to_owned) })
    }

    /// A material on a ball.
    pub fn material(look: Look) -> Self {
        let mut ball = built_in::ball();
        ball.restyle(|_| look.clone());
        Self::new(Kind::Material(ball))
    }

    /// A particle system from its start.
    pub fn particles(effect: Effect) -> Self {
        Self::new(Kind::Particles { particles: Particles::new(effect.clone(), 1), effect })
    }

    /// The object `id` in `situation`. In the state `move`, it runs on the spot at its speed.
    /// With no state, an effect is shown `active`.
    pub fn object(cast: &Cast, id: &str, mut situation: Situation) -> Option<Self> {
        let actor = Box::new(Actor::new(cast, id, 1)?);
        if situation.states.is_empty() && actor.figure().object().kind == ObjectType::Effect {
            situation.states.push("active".into());
        }
        Some(Self::new(Kind::Object { actor, cast: cast.clone(), situation }))
    }

    fn new(kind: Kind) -> Self {
        Self { kind, clock: None }
    }

    /// How many seconds show all that it does, if it does anything.
    pub fn duration(&self) -> Option<f32> {
        let duration = match &self.kind {
            Kind::Mesh { part, animation } => part.model.animation_length(animation.as_ref()?),
            Kind::Material(_) => None,
            Kind::Particles { effect, .. } => Some(effect.showing_time()),
            Kind::Object { actor, situation, .. } => acting_time(actor, situation),
        };
        duration.filter(|&seconds| seconds > 0.0)
    }

    /// The second that suits a single picture.
    pub fn best_moment(&self) -> f32 {
        let share = if matches!(self.kind, Kind::Mesh { .. }) { 0.0 } else { 0.4 };
        share * self.duration().unwrap_or(0.0)
    }

    /// Dark for what only glows, else light.
    pub fn theme(&self) -> Theme {
        let glows = match &self.kind {
            Kind::Mesh { part, .. } | Kind::Material(part) => {
                part.shown().all(|(.., look)| look.glows())
            }
            Kind::Particles { .. } => true,
            Kind::Object { actor, .. } => actor.figure().object().kind == ObjectType::Effect,
        };
        if glows { Theme::Dark } else { Theme::Light }
    }

    /// A camera on its best side, yet to be framed.
    pub fn viewpoint(&self) -> Camera {
        match &self.kind {
            Kind::Mesh { part, .. } => best_side(part),
            Kind::Material(_) | Kind::Particles { .. } => Camera::from_angles(0.0, 15.0),
            Kind::Object { actor, .. } => {
                actor.figure().bare_mesh().map_or_else(Camera::default, best_side)
            }
        }
    }

    /// Moves `viewpoint` so that it holds the subject at each of `moments`, in rising order.
    /// With `all_round`, it does so from every side, for a turntable.
    pub fn frame(
        &self,
        viewpoint: Camera,
        moments: &[f32],
        all_round: bool,
        aspect: f32,
    ) -> Framing {
        let (mut solid, mut airy, mut subject) = (Vec::new(), Vec::new(), self.clone());
        for &moment in
            moments.iter().rev().step_by(moments.len().div_ceil(FRAMING_MOMENTS).max(1)).rev()
        {
            let stage = subject.stage_at(moment);
            solid.extend(stage.parts.iter().flat_map(Part::points));
            airy.extend(stage.sprite_points());
        }
        let body = Bounds::of(solid.iter().copied());
        // Stray particles would leave the rest tiny.
        let kept = match body {
            Some(body) if self.theme() == Theme::Light => {
                let reach = Vec3::splat(0.3 * body.size().max_element());
                Some(Bounds { min: body.min - reach.with_y(0.0), max: body.max + reach })
            }
            _ => bulk(&airy),
        };
        solid.extend(
            kept.iter().flat_map(|kept| airy.iter().map(|it| it.clamp(kept.min, kept.max))),
        );

        let mut camera = viewpoint;
        match Bounds::of(solid.iter().copied()) {
            Some(bounds) if all_round => {
                frame_all_round(&mut camera, &solid, bounds.centre(), aspect)
            }
            _ => camera.frame_points(solid, aspect),
        }
        let floor = body.filter(|_| camera.pitch > 0.0).map(|body| Ground::shadow(body.min.y));
        Framing { camera, ground: floor }
    }

    /// Plays on to `moment`, which must not lie before the last one, and shows the subject.
    pub fn stage_at(&mut self, moment: f32) -> Stage {
        let mut stage = Stage { time: moment, theme: self.theme(), ..Stage::default() };
        let steps = preview_steps(moment - self.clock.replace(moment).unwrap_or(0.0));
        match &mut self.kind {
            Kind::Mesh { part, animation } => {
                if let Some(name) = animation {
                    let length = part.model.animation_length(name).unwrap_or(0.0);
                    part.pose = part.model.pose(&[Playing::new(name, looped(moment, length))]);
                }
                stage.parts.push(part.clone());
            }
            Kind::Material(ball) => stage.parts.push(ball.clone()),
            Kind::Particles { particles, .. } => {
                steps.for_each(|step| particles.advance(step));
                particles.show(&mut stage);
            }
            Kind::Object { actor, cast, situation } => {
                let moves = situation.states.iter().any(|state| state == "move");
                let speed = if moves { actor.figure().object().move_speed as f32 } else { 0.0 };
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
    /// A picture of `subject` from its best side, at its best moment.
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

/// How long an object's states or forced animation take to show.
fn acting_time(actor: &Actor, situation: &Situation) -> Option<f32> {
    let figure = actor.figure();
    let nodes = || figure.object().nodes.iter().zip(&figure.assembly.models);
    let seconds = |node: &Node, model: &Option<std::sync::Arc<erdwerk_ogre::Model>>, name: &str| {
        let speed = node.anim_speed.get(name).copied().unwrap_or(1.0) as f32;
        Some(model.as_ref()?.animation_length(name)? / speed)
    };
    if let Some(name) = &situation.animation {
        return nodes().filter_map(|(node, model)| seconds(node, model, name)).reduce(f32::max);
    }
    let state_time = |state: &String| {
        let animated = nodes().filter_map(|(node, model)| {
            let phases = node.anim_mapping.get(state)?;
            let longest = [&phases.start, &phases.middle].map(|phase| {
                phase.keys().filter_map(|name| seconds(node, model, name)).fold(0.0, f32::max)
            });
            Some(longest[0] + 2.0 * longest[1])
        });
        let given = figure.object().duration(state).map(|seconds| seconds as f32);
        given.or(animated.reduce(f32::max).map(|seconds| seconds.max(1.0))).unwrap_or(2.0)
    };
    situation.states.iter().map(state_time).reduce(f32::max)
}

/// Most meshes face +Z or +X. One that shows little from there, such as a sheet that is seen
/// from behind, is looked at from elsewhere.
fn best_side(part: &Part) -> Camera {
    let sides =
        [(38.0, 18.0), (142.0, 18.0), (-38.0, 18.0), (-142.0, 18.0), (38.0, 50.0), (38.0, -40.0)]
            .map(|(yaw, pitch)| Camera::from_angles(yaw, pitch));
    let towards = sides.map(|camera| camera.rotation() * Vec3::Z);
    let positions = part.world_positions();
    let mut seen = [0.0; 6];
    for (_, submesh, _) in part.shown() {
        for corners in triangles(submesh) {
            let [a, b, c] = corners.map(|corner| positions[submesh.geometry][corner]);
            let normal = (b - a).cross(c - a);
            seen.iter_mut().zip(towards).for_each(|(area, eye)| *area += normal.dot(eye).max(0.0));
        }
    }
    let most = seen.into_iter().fold(0.0, f32::max);
    sides[seen.iter().position(|&area| area >= 0.55 * most).unwrap_or(0)]
}

/// The box around all but the outermost of `points`.
fn bulk(points: &[Vec3]) -> Option<Bounds> {
    let mut bounds = Bounds::of(points.iter().copied())?;
    for axis in 0..3 {
        let mut values: Vec<_> =
            points.iter().map(|it| it[axis]).filter(|it| it.is_finite()).collect();
        values.sort_by(f32::total_cmp);
        let strays = values.len() / 50;
        (bounds.min[axis], bounds.max[axis]) = (values[strays], values[values.len() - 1 - strays]);
    }
    Some(bounds)
}

/// Frames what `points` sweep as they turn about `centre`, with the target on that axis.
fn frame_all_round(camera: &mut Camera, points: &[Vec3], centre: Vec3, aspect: f32) {
    const TURNS: u8 = 12;
    let turns = (0..TURNS).map(|turn| {
        glam::Quat::from_rotation_y(f32::from(turn) * std::f32::consts::TAU / f32::from(TURNS))
    });
    camera.frame_points(
        turns.flat_map(|turn| points.iter().map(move |point| centre + turn * (point - centre))),
        aspect,
    );
    // Sliding the target along the line of sight changes nothing in the picture.
    let back = camera.rotation() * Vec3::Z;
    let slide = (centre - camera.target).with_y(0.0).dot(back)
        / back.with_y(0.0).length_squared().max(0.05);
    camera.target += back * slide;
    camera.distance -= slide;
}
