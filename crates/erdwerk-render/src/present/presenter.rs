//! Shows a whole world of units.

use super::actor::advance_embers;
use super::gunfire::Gunfire;
use super::{Actor, Cast, Guest, GunPose, Situation, rig};
use crate::particles::Particles;
use crate::{Camera, Line, Stage, team_colour};
use erdwerk_object::NodeRole;
use erdwerk_play::{Unit, UnitId, World};
use glam::{Vec3, Vec4};
use std::collections::BTreeMap;

/// Follows a [`World`] and shows it. It only reads, so it cannot change how a battle ends.
#[derive(Clone)]
pub struct Presenter {
    cast: Cast,
    /// The units that nothing carries.
    actors: BTreeMap<UnitId, Actor>,
    /// Particles whose units have gone.
    embers: Vec<Particles>,
    gunfire: Gunfire,
}

impl Presenter {
    /// A presenter that has seen nothing yet. Make a new one after a rewind.
    pub fn new(cast: Cast) -> Self {
        Self { cast, actors: BTreeMap::new(), embers: Vec::new(), gunfire: Gunfire::new() }
    }

    /// Takes on edits from the next step on.
    pub fn set_cast(&mut self, cast: Cast) {
        self.cast = cast;
    }

    /// Catches up with `world`, in which `seconds` have passed. Call it after every step.
    pub fn advance(&mut self, world: &World, seconds: f32) {
        let mut carried: BTreeMap<UnitId, Vec<(NodeRole, Unit)>> = BTreeMap::new();
        for unit in world.units() {
            if let Some((carrier, role)) = unit.carrier() {
                carried.entry(carrier).or_default().push((role, unit));
            }
        }
        let mut before = std::mem::take(&mut self.actors);
        for unit in world.units().filter(|unit| unit.carrier().is_none()) {
            let (id, object) = (unit.id(), unit.shown_object());
            // A wreck keeps its unit's id, but needs an actor of its own.
            let is_known = before.get(&id).is_some_and(|actor| actor.object() == object);
            let actor = if is_known {
                before.remove(&id)
            } else {
                Actor::new(&self.cast, object, number(id).into())
            };
            if let Some(mut actor) = actor {
                let placement = rig::affine(rig::single_precision(&unit.transform()));
                actor.advance(&self.cast, &situation(&unit, &carried), placement, seconds);
                self.actors.insert(id, actor);
            }
        }
        self.embers.extend(before.into_values().flat_map(Actor::retire));
        advance_embers(&mut self.embers, seconds);
        self.gunfire.advance(world, seconds);
    }

    /// Adds every unit and shot. Parts are tagged with the number of their unit's id, or of its
    /// carrier's.
    pub fn show(&self, stage: &mut Stage) {
        self.actors.iter().for_each(|(&id, actor)| actor.show(stage, number(id)));
        self.embers.iter().for_each(|particles| particles.show(stage));
        self.gunfire.show(stage);
    }

    /// Adds a bar of hit points over each unit that is hurt but not destroyed.
    pub fn show_health(&self, stage: &mut Stage, world: &World, camera: &Camera) {
        let half_bar = camera.rotation() * Vec3::X * camera.visible_height() * 0.035;
        for unit in world.units().filter(|unit| unit.shown_object() == unit.object()) {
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
}

fn number(id: UnitId) -> u32 {
    id.number()
}

fn situation(unit: &Unit, carried: &BTreeMap<UnitId, Vec<(NodeRole, Unit)>>) -> Situation {
    let guns = unit.guns().into_iter().map(|gun| GunPose {
        yaw: gun.yaw as f32,
        pitch: gun.pitch as f32,
        visible: gun.visible,
    });
    let crew = carried.get(&unit.id()).into_iter().flatten();
    let crew = crew
        .map(|(role, guest)| Guest::new(*role, guest.shown_object(), situation(guest, carried)));
    Situation {
        states: unit.shown_states().into_iter().map(str::to_owned).collect(),
        team_colour: team_colour(unit.team()),
        travelled: unit.distance() as f32,
        turned: unit.turned() as f32,
        guns: guns.collect(),
        crew: crew.collect(),
        animation: None,
    }
}
