//! A whole world of units as it is seen over time.

use std::collections::BTreeMap;

use erdwerk_model::playable_seconds;
use erdwerk_object::NodeRole;
use erdwerk_play::{Order, Unit, UnitId, World};

use crate::correction::PoseCorrection;
use crate::gunfire::Gunfire;
use crate::{
    Assemblies, CrewMember, GunPose, ObjectView, ParticleEvent, Situation, Spray, Streak,
    team_colour,
};

/// Follows a [`World`], with an [`ObjectView`] for each unit. It only reads, so it cannot change how
/// a battle ends. Make a new one after a rewind.
#[derive(Clone, Debug, Default)]
pub struct WorldView {
    /// The units that are not shown as part of a carrier.
    views: BTreeMap<UnitId, ObjectView>,
    /// How each of them is turned and tilted.
    corrections: BTreeMap<UnitId, PoseCorrection>,
    /// Where each unit's guns are seen to point.
    guns: BTreeMap<UnitId, Vec<GunPose>>,
    gunfire: Gunfire,
}

impl WorldView {
    /// Catches up with `world`, in which `seconds` have passed. Call it after every step.
    /// Returns the particle systems that start and stop.
    pub fn advance(
        &mut self,
        objects: &dyn Assemblies,
        world: &World,
        seconds: f32,
    ) -> Vec<ParticleEvent> {
        let seconds = playable_seconds(seconds);
        let correction = |unit: Unit| {
            let old = self.corrections.get(&unit.id());
            (
                unit.id(),
                old.map_or_else(|| PoseCorrection::new(&unit), |old| old.following(&unit, seconds)),
            )
        };
        self.corrections = world.units().filter(stands_alone).map(correction).collect();
        self.aim_guns(world, seconds);
        self.gunfire.advance(world, seconds);
        let mut carried = Carried::new();
        for unit in world.units() {
            if let Some((carrier, role)) = unit.carrier() {
                carried.entry(carrier).or_default().push((role, unit));
            }
        }
        let (mut before, mut events) = (std::mem::take(&mut self.views), Vec::new());
        for unit in world.units().filter(stands_alone) {
            let (id, object) = (unit.id(), unit.object());
            // A wreck keeps its unit's id, but needs a view of its own.
            let is_known = before.get(&id).is_some_and(|view| view.assembly().id == object);
            let newcomer = || {
                Some(ObjectView::new(
                    objects.assembly(object)?,
                    world.frame() << 32 | id.index() as u64,
                ))
            };
            if let Some(mut view) = if is_known { before.remove(&id) } else { newcomer() } {
                let placement = self.corrections[&id].placement(&unit);
                let situation = self.situation(&unit, unit.states(), &carried);
                events.extend(view.advance(objects, &situation, placement, seconds));
                self.views.insert(id, view);
            }
        }
        events.extend(before.into_values().flat_map(ObjectView::finish));
        events
    }

    /// Every unit that stands in the world. Those inside or on top of one are its crew.
    pub fn units(&self) -> impl Iterator<Item = (UnitId, &ObjectView)> {
        self.views.iter().map(|(&id, view)| (id, view))
    }

    /// The tracers, beams, shells and rockets in the air, from back to front.
    pub fn streaks(&self) -> impl Iterator<Item = Streak> {
        self.gunfire.streaks()
    }

    /// Where rockets smoke and units burn.
    pub fn sprays(&self) -> &[Spray] {
        &self.gunfire.sprays
    }

    /// Game logic aims at once. The gun that is seen follows smoothly, and faster while it fires.
    fn aim_guns(&mut self, world: &World, seconds: f32) {
        self.guns.retain(|&id, _| world.unit(id).is_some());
        for unit in world.units().filter(|unit| unit.blueprint().object.num_guns > 0) {
            let is_aiming =
                unit.target().is_some() || matches!(unit.order(), Some(Order::Bombard { .. }));
            let base = unit.carrier().map_or(unit.id(), |(carrier, _)| carrier);
            let correction = self.corrections.get(&base);
            let shown = self.guns.entry(unit.id()).or_default();
            let eased = unit.guns().into_iter().enumerate().map(|(slot, gun)| {
                let mut pose =
                    GunPose { yaw: gun.yaw as f32, pitch: gun.pitch as f32, visible: gun.visible };
                if let Some(correction) = correction.filter(|_| is_aiming || gun.firing) {
                    pose = correction.gun_on_target(pose, unit.heading());
                }
                if let Some(old) = shown.get(slot) {
                    let lag = (-seconds / if gun.firing { 0.04 } else { 0.2 }).exp();
                    pose.yaw += ((old.yaw - pose.yaw + 180.0).rem_euclid(360.0) - 180.0) * lag;
                    pose.pitch += (old.pitch - pose.pitch) * lag;
                }
                pose
            });
            *shown = eased.collect();
        }
    }

    fn situation(&self, unit: &Unit, states: Vec<&str>, carried: &Carried) -> Situation {
        let crew = carried.get(&unit.id()).into_iter().flatten().map(|(role, member)| {
            CrewMember::new(
                *role,
                member.shown_object(),
                self.situation(member, member.shown_states(), carried),
            )
        });
        Situation {
            states: states.into_iter().map(str::to_owned).collect(),
            team_colour: team_colour(unit.team()),
            travelled: unit.distance() as f32,
            turned: unit.turned() as f32,
            guns: self.guns.get(&unit.id()).cloned().unwrap_or_default(),
            crew: crew.collect(),
            animation: None,
        }
    }
}

/// The units on each carrier, with their nodes' roles.
type Carried<'a> = BTreeMap<UnitId, Vec<(NodeRole, Unit<'a>)>>;

/// A robot that is climbing in or out is seen both at the door and in its seat.
fn stands_alone(unit: &Unit) -> bool {
    unit.is_outside() && !matches!(unit.carrier(), Some((_, NodeRole::Turret(_))))
}
