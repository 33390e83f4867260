//! A gun's cycle: aim, shoot for `shot_duration`, wait for `shoot_delay`.

use erdwerk_object::{Flight, ObjectType};
use glam::DVec3;

use super::shots::Shot;
use crate::blueprint::Weapon;
use crate::body::{Activity, GunState};
use crate::{Blueprint, EventKind, FRAME_SECONDS, Ground, Trace, UnitId, World};

/// Degrees a frame at which a gun without a target returns to rest.
const RETURN_SPEED: f64 = 45.0 * FRAME_SECONDS;
/// Times this short are rounding errors.
const INSTANT: f64 = 1e-9;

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
        let targets = can_work.then(|| self.targets(unit)).flatten().unwrap_or_default();
        for slot in 0..blueprint.slots.len() {
            self.work_gun(unit, &blueprint, slot, targets, ground);
        }
        Some(())
    }

    fn work_gun(
        &mut self,
        unit: UnitId,
        blueprint: &Blueprint,
        index: usize,
        targets: [Option<UnitId>; 2],
        ground: &mut dyn Ground,
    ) -> Option<()> {
        let (body, slot) = (self.state.units.get(unit)?, &blueprint.slots[index]);
        let (mut state, team) = (*body.guns.get(index)?, body.team);
        let engage = || {
            let robot = match slot.seat {
                Some(seat) => {
                    Some(self.state.units.get(body.guest(seat.role())?)?.blueprint.id.as_str())
                }
                None => None,
            };
            let weapon = blueprint.weapon(index, robot)?;
            let id = targets[usize::from(weapon.gun.repair_device)]?;
            let target = self.state.units.get(id).filter(|target| target.dies_at.is_none())?;
            Some((weapon, id, target, self.aim(body, slot, weapon, target).ok()?))
        };
        let Some((weapon, target, other, aim)) = (targets != [None; 2]).then(engage).flatten()
        else {
            state.rest(body.is_working());
            self.state.units.get_mut(unit)?.guns[index] = state;
            return None;
        };
        let gun = &weapon.gun;
        state.yaw = aim.yaw.clamp(-gun.max_turn_horizontal, gun.max_turn_horizontal);
        state.pitch = aim.pitch.clamp(-gun.max_turn_vertical, gun.max_turn_vertical);
        let (begins, share) = state.cycle(weapon);
        let launch =
            (share > 0.0).then(|| (self.launch(body, slot, weapon, aim, other), other.centre()));
        self.state.units.get_mut(unit)?.guns[index] = state;
        let ((from, direction), centre) = launch?;
        if gun.repair_device {
            return self.beam_repair(target, weapon, team, from, centre);
        }
        if begins {
            self.report(
                unit,
                EventKind::Fired { slot: index as u32, flight: weapon.flight, from, target },
            );
        }
        let reach = gun.range.max(from.distance(centre));
        self.shoot(
            Shot::new(unit, team, weapon, share, begins),
            weapon,
            from,
            direction,
            reach,
            ground,
        );
        Some(())
    }

    fn beam_repair(
        &mut self,
        target: UnitId,
        weapon: &Weapon,
        team: i32,
        from: DVec3,
        to: DVec3,
    ) -> Option<()> {
        self.state.traces.push(Trace { flight: Flight::Beam, repairs: true, from, to, team });
        self.heal(target, weapon.gun.repair_speed * FRAME_SECONDS)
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
