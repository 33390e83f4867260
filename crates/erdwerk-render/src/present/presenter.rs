//! Shows a whole world of units.

use super::actor::advance_embers;
use super::bearing::Bearing;
use super::gunfire::Gunfire;
use super::{Actor, Cast, Guest, GunPose, Situation, elapsed};
use crate::particles::Particles;
use crate::{Camera, Line, Stage, team_colour};
use erdwerk_object::NodeRole;
use erdwerk_play::{Order, Unit, UnitId, World};
use glam::{Vec3, Vec4};
use std::collections::BTreeMap;
use std::fmt;

/// Follows a [`World`] and shows it. It only reads, so it cannot change how a battle ends.
#[derive(Clone)]
pub struct Presenter {
    cast: Cast,
    /// The units that are not shown as part of a carrier.
    actors: BTreeMap<UnitId, Actor>,
    /// How each of them is turned and tilted.
    bearings: BTreeMap<UnitId, Bearing>,
    /// Where each unit's guns are seen to point.
    guns: BTreeMap<UnitId, Vec<GunPose>>,
    /// Particles whose units have gone.
    embers: Vec<Particles>,
    gunfire: Gunfire,
}

impl Presenter {
    /// A presenter that has seen nothing yet. Make a new one after a rewind.
    pub fn new(cast: Cast) -> Self {
        let (actors, bearings, guns, embers) = Default::default();
        Self { cast, actors, bearings, guns, embers, gunfire: Gunfire::new() }
    }

    /// Takes on edits from the next step on.
    pub fn set_cast(&mut self, cast: Cast) {
        self.cast = cast;
    }

    /// Catches up with `world`, in which `seconds` have passed. Call it after every step.
    pub fn advance(&mut self, world: &World, seconds: f32) {
        let seconds = elapsed(seconds);
        let bearing = |unit: Unit| {
            let old = self.bearings.get(&unit.id());
            (
                unit.id(),
                old.map_or_else(|| Bearing::new(&unit), |old| old.following(&unit, seconds)),
            )
        };
        self.bearings = world.units().filter(stands_alone).map(bearing).collect();
        self.swivel(world, seconds);
        let mut carried = Carried::new();
        for unit in world.units() {
            if let Some((carrier, role)) = unit.carrier() {
                carried.entry(carrier).or_default().push((role, unit));
            }
        }
        let mut before = std::mem::take(&mut self.actors);
        for unit in world.units().filter(stands_alone) {
            let (id, object) = (unit.id(), unit.object());
            // A wreck keeps its unit's id, but needs an actor of its own.
            let is_known = before.get(&id).is_some_and(|actor| actor.object() == object);
            let newcomer =
                || Actor::new(&self.cast, object, world.frame() << 32 | id.index() as u64);
            if let Some(mut actor) = if is_known { before.remove(&id) } else { newcomer() } {
                let placement = self.bearings[&id].placement(&unit);
                let situation = self.situation(&unit, unit.states(), &carried);
                actor.advance(&self.cast, &situation, placement, seconds);
                self.actors.insert(id, actor);
            }
        }
        self.embers.extend(before.into_values().flat_map(Actor::retire));
        advance_embers(&mut self.embers, seconds);
        self.gunfire.advance(world, seconds);
    }

    /// Adds every unit and shot. Parts are tagged with the index of their unit's id, or of its
    /// carrier's.
    pub fn show(&self, stage: &mut Stage) {
        self.actors.iter().for_each(|(&id, actor)| actor.show(stage, id.index() as u32));
        self.embers.iter().for_each(|particles| particles.show(stage));
        self.gunfire.show(stage);
    }

    /// Adds a bar of hit points over each unit that is hurt but not destroyed.
    pub fn show_health(&self, stage: &mut Stage, world: &World, camera: &Camera) {
        let half_bar = camera.rotation() * Vec3::X * camera.visible_height() * 0.035;
        for unit in world.units().filter(|unit| unit.is_outside()) {
            let share = (unit.hit_points() / unit.max_hit_points()) as f32;
            if share > 0.0 && share < 1.0 {
                let height = unit.blueprint().geometry.shape.bounds().max.y as f32;
                let middle = unit.position().as_vec3() + Vec3::Y * (height + half_bar.length());
                let (left, right) = (middle - half_bar, middle + half_bar);
                let colour =
                    Vec3::new(2.0 - 2.0 * share, 1.7 * share + 0.1, 0.2).min(Vec3::splat(0.9));
                stage.lines.extend([
                    Line::new(left, right, Vec4::new(0.1, 0.1, 0.12, 0.8)).width(5.0).on_top(),
                    Line::new(left, left.lerp(right, share), colour.extend(1.0))
                        .width(3.0)
                        .on_top(),
                ]);
            }
        }
    }

    /// Game logic aims at once. What is seen swings after it, and hurries when the gun fires.
    fn swivel(&mut self, world: &World, seconds: f32) {
        self.guns.retain(|&id, _| world.unit(id).is_some());
        for unit in world.units().filter(|unit| unit.blueprint().object.num_guns > 0) {
            let is_aiming =
                unit.target().is_some() || matches!(unit.order(), Some(Order::Bombard { .. }));
            let base = unit.carrier().map_or(unit.id(), |(carrier, _)| carrier);
            let bearing = self.bearings.get(&base);
            let shown = self.guns.entry(unit.id()).or_default();
            let eased = unit.guns().into_iter().enumerate().map(|(slot, gun)| {
                let mut pose =
                    GunPose { yaw: gun.yaw as f32, pitch: gun.pitch as f32, visible: gun.visible };
                if let Some(bearing) = bearing.filter(|_| is_aiming || gun.firing) {
                    pose = bearing.steadied(pose, unit.heading());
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
        let crew = carried.get(&unit.id()).into_iter().flatten().map(|(role, guest)| {
            Guest::new(
                *role,
                guest.shown_object(),
                self.situation(guest, guest.shown_states(), carried),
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

impl fmt::Debug for Presenter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Presenter").field("actors", &self.actors).finish_non_exhaustive()
    }
}

/// The units on each carrier, with their nodes' roles.
type Carried<'a> = BTreeMap<UnitId, Vec<(NodeRole, Unit<'a>)>>;

/// A robot that is climbing in or out is seen both at the door and in its seat.
fn stands_alone(unit: &Unit) -> bool {
    unit.is_outside() && !matches!(unit.carrier(), Some((_, NodeRole::Turret(_))))
}
