//! One object as it is seen over time.

use std::sync::Arc;

use erdwerk_model::{Model, Playing, Pose, Transform, playable_seconds};
use erdwerk_object::{Node, NodeRole, ObjectType};
use erdwerk_random::{Rng, mix};
use glam::{Affine3A, Vec2, Vec3};

use crate::animator::{Animator, Mapping, speed};
use crate::rig::{self, PosedNode};
use crate::{Assemblies, Assembly, Situation};

/// Follows one object: its animations, materials, particle systems, guns, wheels and crew.
#[derive(Clone, Debug)]
pub struct ObjectView {
    assembly: Arc<Assembly>,
    seed: u64,
    random: Rng,
    age: f32,
    placement: Affine3A,
    team_colour: Vec3,
    opacity: f32,
    /// By node.
    states: Vec<NodeState>,
    /// By node. Empty before the first step.
    posed: Vec<PosedNode>,
    crew: Vec<Seated>,
}

/// What one node shows now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NodeView<'a> {
    /// Tells it from the nodes of all views with other seeds, and stays the same from step to step.
    pub id: u64,
    /// What never changes in play: its name, mesh, submeshes, maps and shadow flags.
    pub definition: &'a Node,
    /// Its mesh; `None` if it only marks a place.
    pub model: Option<&'a Arc<Model>>,
    /// From the node to the world: animated, aimed and rolled.
    pub transform: Affine3A,
    /// From its mesh to the world, which takes in the node's `pivot`.
    pub mesh_transform: Affine3A,
    /// False for a hidden gun and the nodes below it.
    pub visible: bool,
    /// The name of a material that replaces all of the mesh's own.
    pub material: Option<&'a str>,
    /// The animations to blend, each with its time and weight.
    pub animations: Vec<Playing<'a>>,
    /// What the animations add up to, with the bones that aiming and rolling have turned.
    pub pose: &'a Pose,
    /// Added to the texture coordinates, so that a track runs.
    pub uv_offset: Vec2,
    /// From 0, unseen, to 1.
    pub opacity: f32,
    /// What its tint map shows.
    pub team_colour: Vec3,
    /// The id and name of the particle system that runs at `transform`.
    pub particles: Option<(u64, &'a str)>,
}

/// A change in the particle systems that run.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::exhaustive_enums, reason = "a system runs or does not")]
pub enum ParticleEvent {
    /// A system starts to emit. Until it stops, it follows the node whose view has its id.
    Start {
        /// Tells it from all others, and serves as its seed.
        id: u64,
        /// The name of its definition.
        system: String,
        /// Where it starts, in the world.
        transform: Affine3A,
    },
    /// The system with this id emits no more. Its particles should live out their lives.
    Stop(u64),
}

#[derive(Clone, Debug, Default)]
struct NodeState {
    animator: Animator,
    /// The animation that the situation asks for, with its time.
    forced: Option<(String, f32)>,
    material: Option<String>,
    particles: Option<RunningParticles>,
}

#[derive(Clone, Debug)]
struct RunningParticles {
    id: u64,
    state: String,
    system: String,
}

#[derive(Clone, Debug)]
struct Seated {
    role: NodeRole,
    node: usize,
    view: ObjectView,
}

impl NodeState {
    fn playing(&self) -> Vec<Playing<'_>> {
        match &self.forced {
            Some((name, time)) => vec![Playing::new(name, *time)],
            None => self.animator.playing(),
        }
    }

    fn stop_event(&self) -> Option<ParticleEvent> {
        self.particles.as_ref().map(|running| ParticleEvent::Stop(running.id))
    }
}

impl ObjectView {
    /// `seed` decides its picks among animations and the ids of its particle systems, so give each
    /// view its own. It has no nodes until it has advanced, if only by 0 seconds.
    pub fn new(assembly: Arc<Assembly>, seed: u64) -> Self {
        Self {
            states: vec![NodeState::default(); assembly.joints().len()],
            assembly,
            seed,
            random: Rng::new(seed),
            age: 0.0,
            placement: Affine3A::IDENTITY,
            team_colour: Vec3::ONE,
            opacity: 1.0,
            posed: Vec::new(),
            crew: Vec::new(),
        }
    }

    /// The object that it shows.
    pub fn assembly(&self) -> &Arc<Assembly> {
        &self.assembly
    }

    /// Lets `seconds` pass in `situation`, with the object standing at `placement`. Returns the
    /// particle systems that start and stop, those of the crew included.
    ///
    /// If `objects` has a newer version of the object, the view takes it on.
    pub fn advance(
        &mut self,
        objects: &dyn Assemblies,
        situation: &Situation,
        placement: Affine3A,
        seconds: f32,
    ) -> Vec<ParticleEvent> {
        let seconds = playable_seconds(seconds);
        let mut events = self.follow_edits(objects);
        self.age += seconds;
        (self.placement, self.team_colour, self.opacity) =
            (placement, situation.team_colour, self.opacity(situation));
        let poses =
            (0..self.states.len()).map(|node| self.animate(node, situation, seconds)).collect();
        self.posed = rig::arrange(&self.assembly, poses, situation);
        for node in 0..self.states.len() {
            self.switch_particles(node, situation, &mut events);
        }
        self.seat_crew(objects, situation, seconds, &mut events);
        events
    }

    /// Its nodes, in the order of its definition. Its [`crew`](Self::crew) has nodes of its own.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeView<'_>> {
        self.posed.iter().enumerate().map(|(index, posed)| {
            let (definition, state) = (&self.assembly.object.nodes[index], &self.states[index]);
            NodeView {
                id: mix(self.seed).wrapping_add(index as u64),
                definition,
                model: self.assembly.models[index].as_ref(),
                transform: self.placement * rig::affine(posed.place),
                mesh_transform: self.placement
                    * rig::mesh_transform(posed.place, definition.pivot.as_vec3()),
                visible: posed.visible,
                material: state.material.as_deref(),
                animations: state.playing(),
                pose: &posed.pose,
                uv_offset: posed.uv_offset,
                opacity: self.opacity,
                team_colour: self.team_colour,
                particles: state.particles.as_ref().map(|running| (running.id, &*running.system)),
            }
        })
    }

    /// The drivers, passengers and turrets on it, each with the index of the node that it stands on.
    pub fn crew(&self) -> impl Iterator<Item = (usize, &Self)> {
        self.crew.iter().map(|seated| (seated.node, &seated.view))
    }

    /// Itself, then its crew and theirs.
    pub fn with_crew(&self) -> Vec<&Self> {
        let crew = self.crew.iter().flat_map(|seated| seated.view.with_crew());
        [self].into_iter().chain(crew).collect()
    }

    /// What its tint maps show.
    pub fn team_colour(&self) -> Vec3 {
        self.team_colour
    }

    /// Ends the view, and stops its particle systems and those of its crew.
    pub fn finish(self) -> Vec<ParticleEvent> {
        let crew = self.crew.into_iter().flat_map(|seated| seated.view.finish());
        self.states.iter().filter_map(NodeState::stop_event).chain(crew).collect()
    }

    /// A node plays on through an edit unless that changes its name, mesh or animations.
    fn follow_edits(&mut self, objects: &dyn Assemblies) -> Vec<ParticleEvent> {
        let newer =
            objects.assembly(&self.assembly.id).filter(|new| !Arc::ptr_eq(new, &self.assembly));
        let Some(newer) = newer else { return Vec::new() };
        let mut before = std::mem::take(&mut self.states);
        let carried_over = newer.object.nodes.iter().map(|node| {
            let same = self.assembly.object.nodes.iter().position(|old| {
                (&old.name, &old.mesh, &old.anim_mapping)
                    == (&node.name, &node.mesh, &node.anim_mapping)
            });
            same.map(|same| std::mem::take(&mut before[same])).unwrap_or_default()
        });
        self.states = carried_over.collect();
        self.assembly = newer;
        before.iter().filter_map(NodeState::stop_event).collect()
    }

    /// Chooses a node's material and animations, and returns its mesh's pose.
    fn animate(&mut self, index: usize, situation: &Situation, seconds: f32) -> Pose {
        let (node, state) = (&self.assembly.object.nodes[index], &mut self.states[index]);
        let Some(model) = &self.assembly.models[index] else { return Pose::default() };
        state.material = situation
            .most_urgent(|state| node.material_mapping.get(state))
            .map(|(_, name)| name.clone());
        state.animator.advance(Mapping { node, model }, situation, seconds, &mut self.random);
        state.forced = situation.animation.as_ref().and_then(|name| {
            let playing =
                Playing::looped(name, self.age * speed(node, name), model.animation_length(name)?);
            Some((name.clone(), playing.time))
        });
        model.pose(&state.playing())
    }

    /// A decal stays whole for the first half of its life, then fades away.
    fn opacity(&self, situation: &Situation) -> f32 {
        let object = &self.assembly.object;
        let fades = object.kind == ObjectType::Decal && situation.holds("fade");
        let life = object.duration("fade").filter(|&life| fades && life > 0.0);
        life.map_or(1.0, |life| (2.0 - 2.0 * self.age / life as f32).clamp(0.0, 1.0))
    }

    fn switch_particles(
        &mut self,
        node: usize,
        situation: &Situation,
        events: &mut Vec<ParticleEvent>,
    ) {
        let mapping = &self.assembly.object.nodes[node].particle_mapping;
        let wanted = situation.most_urgent(|state| mapping.get(state));
        let running = self.states[node].particles.as_ref();
        if wanted == running.map(|running| (&*running.state, &running.system)) {
            return;
        }
        events.extend(self.states[node].stop_event());
        self.states[node].particles = wanted.map(|(state, system)| {
            let (id, transform) =
                (self.random.next_u64(), self.placement * rig::affine(self.posed[node].place));
            events.push(ParticleEvent::Start { id, system: system.clone(), transform });
            RunningParticles { id, state: state.into(), system: system.clone() }
        });
    }

    fn seat_crew(
        &mut self,
        objects: &dyn Assemblies,
        situation: &Situation,
        seconds: f32,
        events: &mut Vec<ParticleEvent>,
    ) {
        let mut before = std::mem::take(&mut self.crew);
        let object = &self.assembly.object;
        for member in &situation.crew {
            let looks_out = member.role == NodeRole::Driver && member.situation.holds("look_out");
            let hatch = object.node_with_role(NodeRole::Hatch).filter(|_| looks_out);
            let Some(node) = hatch.or_else(|| object.node_with_role(member.role)) else { continue };
            let stayed =
                |it: &Seated| it.role == member.role && it.view.assembly.id == member.object;
            let known = before.iter().position(stayed).map(|at| before.swap_remove(at).view);
            let newcomer = || {
                let seed = self.random.next_u64();
                Some(Self::new(objects.assembly(&member.object)?, seed))
            };
            let Some(mut view) = known.or_else(newcomer) else { continue };
            // The crew keeps its own size on a scaled node.
            let seat = rig::affine(Transform { scale: Vec3::ONE, ..self.posed[node].place });
            events.extend(view.advance(objects, &member.situation, self.placement * seat, seconds));
            self.crew.push(Seated { role: member.role, node, view });
        }
        events.extend(before.into_iter().flat_map(|gone| gone.view.finish()));
    }
}
