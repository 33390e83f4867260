//! The world, and the order of things in one step.

use std::sync::Arc;

use erdwerk_object::{Interval, NodeRole};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::body::Body;
use crate::logic::{Flame, Missile, Search};
use crate::order::ensure;
use crate::space::{Pose, Space};
use crate::units::Units;
use crate::{
    Blueprint, Blueprints, Event, EventKind, Ground, Projectile, Refusal, Trace, Unit, UnitId,
};

/// Units, their shots, and flames. A clone goes on exactly as the original would.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) blueprints: Arc<Blueprints>,
    pub(crate) state: State,
    /// Only speeds searches up: no result depends on its order.
    pub(crate) space: Space,
    events: Vec<Event>,
}

/// All that is saved and hashed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub seed: u64,
    pub frame: u64,
    /// Whether the ground last seen was a landscape.
    pub is_side_on: bool,
    pub gravity: f64,
    pub units: Units,
    pub missiles: Vec<Missile>,
    pub traces: Vec<Trace>,
    pub flames: Vec<Flame>,
    /// The latest searches for room, until units move or go.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub searches: Vec<Search>,
}

/// Where and for whom a unit appears.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spawn {
    position: DVec3,
    heading: f64,
    team: i32,
}

impl Spawn {
    /// At `position`, facing -Z, for team 0.
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), ..Self::default() }
    }

    /// Turned by so many degrees about Y: 90 faces -X. On a landscape a unit faces the nearer of left and right.
    #[must_use]
    pub fn heading(self, heading: f64) -> Self {
        Self { heading, ..self }
    }

    /// For this team.
    #[must_use]
    pub fn team(self, team: i32) -> Self {
        Self { team, ..self }
    }
}

impl World {
    /// An empty world at frame 0.
    pub fn new(blueprints: Arc<Blueprints>, seed: u64) -> Self {
        Self::of_state(State { seed, ..State::default() }, blueprints)
    }

    pub(crate) fn of_state(state: State, blueprints: Arc<Blueprints>) -> Self {
        Self {
            space: Space::new(&state.units, state.is_side_on),
            blueprints,
            state,
            events: Vec::new(),
        }
    }

    /// Plays one frame of [`FRAME_SECONDS`](crate::FRAME_SECONDS).
    pub fn step(&mut self, ground: &mut dyn Ground) {
        self.state.frame += 1;
        self.state.traces.clear();
        self.state.searches.clear();
        self.see(ground);
        self.for_each_unit(|world, unit| {
            world.age(unit)?;
            world.tend_seat(unit);
            world.settle(unit, ground);
            world.travel(unit, ground);
            world.fall(unit, ground);
            world.carry_riders(unit);
            world.suffer_ground(unit, ground)
        });
        self.for_each_unit(|world, unit| world.work_guns(unit, ground));
        self.fly_missiles(ground);
        self.feed_flames(ground);
        self.for_each_unit(|world, unit| world.settle(unit, ground));
        self.state.searches.clear();
    }

    /// Rules return None where the unit is gone or they do not apply to it.
    fn for_each_unit(&mut self, mut rule: impl FnMut(&mut Self, UnitId) -> Option<()>) {
        for index in 0..self.state.units.end() {
            if let Some((unit, _)) = self.state.units.at(index) {
                rule(self, unit);
            }
        }
    }

    fn see(&mut self, ground: &dyn Ground) {
        self.state.gravity = ground.gravity();
        if self.state.is_side_on != ground.cell_size().is_some() {
            self.state.is_side_on = !self.state.is_side_on;
            self.reindex_all();
        }
    }

    /// Adds a unit of any object. If its place is taken, it appears at the nearest free one.
    ///
    /// Fails if there is no such object, or if the position or heading is not a number up to 10⁹.
    pub fn spawn(
        &mut self,
        object: &str,
        spawn: Spawn,
        ground: &dyn Ground,
    ) -> Result<UnitId, Refusal> {
        let blueprint = self.blueprint(object)?;
        require_position(spawn.position)?;
        ensure(spawn.heading.abs() <= Interval::LARGEST, Refusal::BadNumber("the heading"))?;
        self.see(ground);
        let mut pose = Pose::new(spawn.position, spawn.heading);
        if self.state.is_side_on {
            let faces_left = pose.heading() > 0.0 && pose.heading() < 180.0;
            pose = Pose::new(spawn.position.with_z(0.0), if faces_left { 90.0 } else { -90.0 });
        }
        let unit = self.add(Body {
            is_unsettled: true,
            ..Body::new(blueprint, pose, spawn.team, self.state.frame)
        });
        self.settle(unit, ground);
        Ok(unit)
    }

    /// Takes other definitions while running. Hit points keep their share, and an id that has gone keeps its last one.
    pub fn set_blueprints(&mut self, blueprints: Arc<Blueprints>) {
        self.blueprints = blueprints;
        self.for_each_unit(|world, unit| {
            let body = world.state.units.get_mut(unit)?;
            let new = world.blueprints.get(&body.blueprint.id)?.clone();
            let old = std::mem::replace(&mut body.blueprint, new.clone());
            if new.object.hit_points != old.object.hit_points {
                // The share comes first, so that a whole unit is exactly whole again.
                let share = body.hit_points / f64::from(old.object.hit_points);
                body.hit_points = share * f64::from(new.object.hit_points);
            }
            if !new.object.vulnerable && body.dies_at.is_none() {
                body.hit_points = new.object.hit_points.into();
            }
            body.is_unsettled |=
                old.geometry.shape != new.geometry.shape || old.object.kind != new.object.kind;
            body.guns.resize(new.slots.len(), Default::default());
            let has_place = |role| match role {
                NodeRole::Turret(slot) => slot < new.object.num_turrets,
                _ => new.object.seats().any(|seat| seat.role() == role),
            };
            world.shed_riders(unit, |role| !has_place(role))
        });
        self.reindex_all();
    }

    /// The objects that can be spawned.
    pub fn blueprints(&self) -> &Arc<Blueprints> {
        &self.blueprints
    }

    /// How many frames have been played.
    pub fn frame(&self) -> u64 {
        self.state.frame
    }

    /// A unit, unless it has been removed.
    pub fn unit(&self, id: UnitId) -> Option<Unit<'_>> {
        self.state.units.get(id).map(|body| Unit { world: self, id, body })
    }

    /// Every unit, with turrets, seated robots, wrecks, effects and decals.
    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        self.state.units.iter().map(|(id, body)| Unit { world: self, id, body })
    }

    /// How many [`units`](Self::units) there are.
    pub fn unit_count(&self) -> usize {
        self.state.units.count()
    }

    /// The shells and rockets in flight.
    pub fn projectiles(&self) -> impl Iterator<Item = Projectile> {
        self.state.missiles.iter().map(|missile| missile.projectile)
    }

    /// The bullets, beams and repair beams of the last frame.
    pub fn traces(&self) -> &[Trace] {
        &self.state.traces
    }

    /// Where flames burn.
    pub fn flames(&self) -> impl Iterator<Item = DVec3> {
        self.state.flames.iter().map(|flame| flame.position)
    }

    /// What has happened since the last call. Events pile up until they are taken, and are not saved.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn report(&mut self, unit: UnitId, kind: EventKind) {
        self.events.push(Event { frame: self.state.frame, unit, kind });
    }

    pub(crate) fn blueprint(&self, object: &str) -> Result<Arc<Blueprint>, Refusal> {
        self.blueprints.get(object).cloned().ok_or_else(|| Refusal::UnknownObject(object.into()))
    }

    pub(crate) fn add(&mut self, body: Body) -> UnitId {
        let object = body.blueprint.id.clone();
        let unit = self.state.units.insert(body);
        self.reindex(unit);
        self.report(unit, EventKind::Spawned { object });
        unit
    }

    /// Takes a unit out of the world. Its crew gets out, and its turrets go with it.
    pub fn remove(&mut self, unit: UnitId) {
        if self.shed_riders(unit, |_| true).is_some() {
            self.detach(unit);
            self.state.units.remove(unit);
            self.state.searches.clear();
            self.reindex(unit);
            self.report(unit, EventKind::Removed);
        }
    }

    pub(crate) fn put(&mut self, unit: UnitId, pose: Pose) -> Option<()> {
        self.state.units.get_mut(unit)?.pose = pose;
        self.reindex(unit);
        Some(())
    }

    /// Must follow every change to where a unit is, what shape it has, or whether it is exposed.
    pub(crate) fn reindex(&mut self, unit: UnitId) {
        if self.space.has_room_for(unit.index()) {
            self.space.update(unit.index(), self.state.units.get(unit));
        } else {
            self.reindex_all();
        }
    }

    fn reindex_all(&mut self) {
        self.space = Space::new(&self.state.units, self.state.is_side_on);
    }
}

pub(crate) fn require_position(position: DVec3) -> Result<(), Refusal> {
    ensure(
        position.is_finite() && position.abs().max_element() <= Interval::LARGEST,
        Refusal::BadNumber("the position"),
    )
}
