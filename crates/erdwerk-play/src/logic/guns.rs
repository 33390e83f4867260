//! A gun's cycle: aim, shoot for `shot_duration`, wait for `shoot_delay`.

use erdwerk_object::{Flight, ObjectType};
use glam::DVec3;

use super::aim::Mark;
use crate::blueprint::Weapon;
use crate::body::{Activity, GunState};
use crate::{Blueprint, EventKind, FRAME_SECONDS, Ground, Trace, UnitId, World};

/// Degrees a frame at which a gun without a target returns to rest.
const RETURN_SPEED: f64 = 45.0 * FRAME_SECONDS;
/// Times this short are rounding errors.
const INSTANT: f64 = 1e-9;

/// What leaves a gun in one frame.
pub(super) struct Discharge<'a> {
    pub weapon: &'a Weapon,
    pub mark: Mark,
    pub team: i32,
    pub from: DVec3,
    pub direction: DVec3,
    /// False for a beam's later frames.
    pub begins: bool,
    /// Of one shot's damage.
    pub share: f64,
}

impl World {
    pub(crate) fn work_guns(&mut self, unit: UnitId, ground: &mut dyn Ground) -> Option<()> {
        self.review_duty(unit);
        let body = self.state.units.get(unit).filter(|body| !body.guns.is_empty())?;
        let is_being_built = body.is(ObjectType::Building) && self.state.frame < body.new_until;
        let stands_firm = body.ride.is_none_or(|ride| {
            ride.seat().is_none()
                && self.state.units.get(ride.carrier).is_some_and(|carrier| carrier.is_working())
        });
        let can_work = body.is_working() && stands_firm && !is_being_built;
        let blueprint = body.blueprint.clone();
        let marks = can_work.then(|| self.marks(unit)).flatten().unwrap_or_default();
        for slot in 0..blueprint.slots.len() {
            if let Some(discharge) = self.turn_gun(unit, &blueprint, slot, marks) {
                self.discharge(unit, slot as u32, discharge, ground);
            }
        }
        Some(())
    }

    /// Aims one gun and plays its cycle.
    fn turn_gun<'a>(
        &mut self,
        unit: UnitId,
        blueprint: &'a Blueprint,
        index: usize,
        marks: [Option<Mark>; 2],
    ) -> Option<Discharge<'a>> {
        let (body, slot) = (self.state.units.get(unit)?, &blueprint.slots[index]);
        let mut state = *body.guns.get(index)?;
        let engage = || {
            let weapon = blueprint.weapon(index, self.operator(body, slot).ok()?)?;
            let mark = marks[usize::from(weapon.gun.repair_device)]?;
            Some((weapon, mark, self.aim(body, slot, weapon, mark).ok()?))
        };
        let discharge = match marks.iter().any(Option::is_some).then(engage).flatten() {
            Some((weapon, mark, aim)) => {
                let gun = &weapon.gun;
                state.yaw = aim.yaw.clamp(-gun.max_turn_horizontal, gun.max_turn_horizontal);
                state.pitch = aim.pitch.clamp(-gun.max_turn_vertical, gun.max_turn_vertical);
                let (begins, share) = state.cycle(weapon);
                (share > 0.0).then(|| {
                    let (from, direction) = self.launch(body, slot, weapon, aim, mark.point);
                    Discharge { weapon, mark, team: body.team, from, direction, begins, share }
                })
            }
            None => {
                state.rest(body.is_working());
                None
            }
        };
        self.state.units.get_mut(unit)?.guns[index] = state;
        discharge
    }

    fn discharge(
        &mut self,
        unit: UnitId,
        slot: u32,
        discharge: Discharge,
        ground: &mut dyn Ground,
    ) {
        let Discharge { weapon, mark, team, from, .. } = discharge;
        if let Some(target) = mark.unit.filter(|_| weapon.gun.repair_device) {
            self.state.traces.push(Trace {
                flight: Flight::Beam,
                repairs: true,
                from,
                to: mark.point,
                team,
            });
            self.heal(target, weapon.gun.repair_speed * FRAME_SECONDS);
            return;
        }
        if discharge.begins {
            self.report(
                unit,
                EventKind::Fired { slot, flight: weapon.flight, from, target: mark.unit },
            );
        }
        self.shoot(unit, &discharge, ground);
    }
}

impl GunState {
    /// Plays a frame with a target. Returns whether a shot begins, and the share of a shot that leaves.
    fn cycle(&mut self, weapon: &Weapon) -> (bool, f64) {
        let gun = &weapon.gun;
        if gun.repair_device {
            self.activity = Activity::Repairing;
            return (false, 1.0);
        }
        let begins = self.wait <= INSTANT;
        if begins {
            // What is left of `wait` is carried over, so that the rate does not depend on the frame's length.
            self.wait = self.wait.max(-FRAME_SECONDS) + gun.shot_duration + gun.shoot_delay;
            self.shot_left = gun.shot_duration;
        }
        let is_shooting = begins || self.shot_left > INSTANT;
        self.activity = if is_shooting { Activity::Shooting } else { Activity::Aiming };
        let share = match weapon.flight {
            Flight::Beam if is_shooting && gun.shot_duration > INSTANT => {
                // The last frame before the next shot takes all that is left.
                let seconds = if self.wait - FRAME_SECONDS <= INSTANT {
                    self.shot_left
                } else {
                    self.shot_left.min(FRAME_SECONDS)
                };
                seconds / gun.shot_duration
            }
            _ => f64::from(u8::from(begins)),
        };
        self.wait -= FRAME_SECONDS;
        self.shot_left = (self.shot_left - FRAME_SECONDS).max(0.0);
        (begins, share)
    }

    /// Plays a frame without a target. The gun of a unit that is out of action stays as it is.
    fn rest(&mut self, is_working: bool) {
        self.activity = if is_working && self.shot_left > INSTANT {
            Activity::Shooting
        } else {
            Activity::Resting
        };
        if is_working && self.wait <= 0.0 {
            self.yaw -= self.yaw.clamp(-RETURN_SPEED, RETURN_SPEED);
            self.pitch -= self.pitch.clamp(-RETURN_SPEED, RETURN_SPEED);
        }
        self.wait = (self.wait - FRAME_SECONDS).max(0.0);
        self.shot_left = (self.shot_left - FRAME_SECONDS).max(0.0);
    }
}
