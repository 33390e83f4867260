//! One object as it is seen over time.

use super::animator::{Animator, Repertoire, speed};
use super::cast::{Cast, Figure};
use super::{Situation, elapsed, looped, preview_steps, rig};
use crate::dice::Dice;
use crate::particles::Particles;
use crate::{Part, Stage, Tag};
use erdwerk_object::{NodeRole, ObjectType};
use erdwerk_ogre::{Playing, Transform};
use glam::{Affine3A, Vec3};
use std::fmt;
use std::sync::Arc;

/// One object on the stage: its animations, materials, particles, guns, wheels and crew.
#[derive(Clone)]
pub struct Actor {
    figure: Arc<Figure>,
    seed: u64,
    dice: Dice,
    age: f32,
    placement: Affine3A,
    /// By node.
    performers: Vec<Performer>,
    /// By node, in the object's space.
    places: Vec<Transform>,
    /// By node, in the object's space.
    parts: Vec<Option<Part>>,
    /// Particles that are no longer fed.
    embers: Vec<Particles>,
    crew: Vec<Seated>,
}

#[derive(Clone, Default)]
struct Performer {
    animator: Animator,
    /// With the state that they are for.
    particles: Option<(String, Particles)>,
}

#[derive(Clone)]
struct Seated {
    role: NodeRole,
    node: usize,
    actor: Actor,
}

impl Actor {
    /// The object `id`, if it can be read. `seed` decides its picks among animations, and its
    /// particles. It shows nothing before it has advanced, if only by 0 seconds.
    pub fn new(cast: &Cast, id: &str, seed: u64) -> Option<Self> {
        Some(Self::of(cast.figure(id)?, seed))
    }

    fn of(figure: Arc<Figure>, seed: u64) -> Self {
        Self {
            performers: vec![Performer::default(); figure.costumes.len()],
            figure,
            seed,
            dice: Dice::new(seed),
            age: 0.0,
            placement: Affine3A::IDENTITY,
            places: Vec::new(),
            parts: Vec::new(),
            embers: Vec::new(),
            crew: Vec::new(),
        }
    }

    /// The id of its object.
    pub fn object(&self) -> &str {
        &self.figure.assembly.id
    }

    /// Lets `seconds` pass in `situation`, with the object standing at `placement`.
    /// If `cast` is a newer one, the actor takes on its object's edits.
    pub fn advance(
        &mut self,
        cast: &Cast,
        situation: &Situation,
        placement: Affine3A,
        seconds: f32,
    ) {
        let seconds = elapsed(seconds);
        self.follow_edits(cast);
        self.age += seconds;
        self.placement = placement;
        self.parts =
            (0..self.performers.len()).map(|node| self.perform(node, situation, seconds)).collect();
        self.places = rig::arrange(&self.figure, &mut self.parts, situation);
        for node in 0..self.performers.len() {
            self.emit(node, situation, seconds);
        }
        self.seat(cast, situation, seconds);
        advance_embers(&mut self.embers, seconds);
    }

    /// Starts over, and plays `situation` for `seconds`. The same call gives the same picture.
    pub fn seek(&mut self, cast: &Cast, situation: &Situation, seconds: f32) {
        let placement = self.placement;
        *self = Self::of(self.figure.clone(), self.seed);
        for step in preview_steps(seconds) {
            self.advance(cast, situation, placement, step);
        }
    }

    /// Adds its parts and particles. Each part is tagged with `unit` and its node; the crew's
    /// with the node that they sit on.
    pub fn show(&self, stage: &mut Stage, unit: u32) {
        for (node, part) in (0..).zip(&self.parts) {
            stage.parts.extend(part.clone().map(|part| Part {
                transform: self.placement * part.transform,
                tag: Tag { unit, node },
                ..part
            }));
        }
        let fed = self.performers.iter().filter_map(|performer| performer.particles.as_ref());
        fed.map(|(_, particles)| particles).chain(&self.embers).for_each(|it| it.show(stage));
        for seated in &self.crew {
            let first = stage.parts.len();
            seated.actor.show(stage, unit);
            stage.parts[first..].iter_mut().for_each(|part| part.tag.node = seated.node as u32);
        }
    }

    /// Where a node is in the world: animated, aimed and rolled.
    pub fn node_transform(&self, node: usize) -> Option<Affine3A> {
        Some(self.placement * rig::affine(*self.places.get(node)?))
    }

    /// The mesh animations that a node blends now.
    pub fn playing(&self, node: usize) -> Vec<Playing<'_>> {
        self.performers.get(node).map_or_else(Vec::new, |performer| performer.animator.playing())
    }

    pub(crate) fn figure(&self) -> &Figure {
        &self.figure
    }

    /// Leaves the stage, but for the particles that are in the air.
    pub(super) fn retire(mut self) -> Vec<Particles> {
        let fed = self.performers.into_iter().filter_map(|performer| performer.particles);
        self.embers.extend(fed.map(|(_, particles)| particles));
        self.embers.extend(self.crew.into_iter().flat_map(|seated| seated.actor.retire()));
        self.embers.iter_mut().for_each(Particles::stop);
        self.embers
    }

    fn follow_edits(&mut self, cast: &Cast) {
        let Some(figure) = cast.figure(self.object()).filter(|new| !Arc::ptr_eq(new, &self.figure))
        else {
            return;
        };
        // Animations play on through an edit unless it concerns them; particles start again.
        let (old, new) = (&self.figure.object().nodes, &figure.object().nodes);
        let carried_over = new.iter().map(|node| {
            let same = old.iter().position(|old| {
                (&old.name, &old.mesh, &old.anim_mapping)
                    == (&node.name, &node.mesh, &node.anim_mapping)
            });
            let animator = same.map(|same| self.performers[same].animator.clone());
            Performer { animator: animator.unwrap_or_default(), particles: None }
        });
        self.performers = carried_over.collect();
        self.figure = figure;
    }

    /// A node's part in its present material and pose.
    fn perform(&mut self, index: usize, situation: &Situation, seconds: f32) -> Option<Part> {
        let (costume, node) = (&self.figure.costumes[index], &self.figure.object().nodes[index]);
        let restyled = situation.most_urgent(|state| costume.restyled.get(state));
        let mut part = restyled.map(|(_, part)| part).or(costume.part.as_ref())?.clone();
        part.team_colour = situation.team_colour;
        part.opacity = self.opacity(situation);

        let length = |name: &str| part.model.animation_length(name);
        let repertoire = Repertoire { node, length: &length };
        let animator = &mut self.performers[index].animator;
        animator.advance(repertoire, situation, seconds, &mut self.dice);
        let forced = situation.animation.as_deref().and_then(|name| {
            Some(vec![Playing::new(name, looped(self.age * speed(node, name), length(name)?))])
        });
        let playing = forced.unwrap_or_else(|| animator.playing());
        if !playing.is_empty() {
            part.pose = part.model.pose(&playing);
        }
        Some(part)
    }

    /// A decal stays whole for the first half of its life, then fades away.
    fn opacity(&self, situation: &Situation) -> f32 {
        let object = self.figure.object();
        let fades = object.kind == ObjectType::Decal && situation.holds("fade");
        let life = object.duration("fade").filter(|&life| fades && life > 0.0);
        life.map_or(1.0, |life| (2.0 - 2.0 * self.age / life as f32).clamp(0.0, 1.0))
    }

    fn emit(&mut self, node: usize, situation: &Situation, seconds: f32) {
        let place = self.placement * rig::affine(self.places[node]);
        let wanted = situation.most_urgent(|state| self.figure.costumes[node].effects.get(state));
        let running = &mut self.performers[node].particles;
        let is_outdated =
            |(state, _): &mut (String, _)| wanted.is_none_or(|(wanted, _)| wanted != state);
        if let Some((_, mut old)) = running.take_if(is_outdated) {
            old.stop();
            self.embers.push(old);
        }
        if let Some((state, effect)) = wanted {
            let start = || (state.to_owned(), Particles::new(effect.clone(), self.dice.seed()));
            let (_, particles) = running.get_or_insert_with(start);
            particles.move_to(place);
            particles.advance(seconds);
        }
    }

    fn seat(&mut self, cast: &Cast, situation: &Situation, seconds: f32) {
        let mut before = std::mem::take(&mut self.crew);
        let object = self.figure.object();
        for guest in &situation.crew {
            let looks_out = guest.role == NodeRole::Driver && guest.situation.holds("look_out");
            let hatch = object.node_with_role(NodeRole::Hatch).filter(|_| looks_out);
            let Some(node) = hatch.or_else(|| object.node_with_role(guest.role)) else { continue };
            let stayed = |it: &Seated| it.role == guest.role && it.actor.object() == guest.object;
            let actor = before.iter().position(stayed).map(|at| before.swap_remove(at).actor);
            let Some(mut actor) =
                actor.or_else(|| Self::new(cast, &guest.object, self.dice.seed()))
            else {
                continue;
            };
            // A guest keeps its own size on a scaled node.
            let seat = rig::affine(Transform { scale: Vec3::ONE, ..self.places[node] });
            actor.advance(cast, &guest.situation, self.placement * seat, seconds);
            self.crew.push(Seated { role: guest.role, node, actor });
        }
        self.embers.extend(before.into_iter().flat_map(|gone| gone.actor.retire()));
    }
}

impl fmt::Debug for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Actor")
            .field("object", &self.object())
            .field("age", &self.age)
            .finish_non_exhaustive()
    }
}

pub(super) fn advance_embers(embers: &mut Vec<Particles>, seconds: f32) {
    embers.retain_mut(|particles| {
        particles.advance(seconds);
        !particles.is_over()
    });
}
