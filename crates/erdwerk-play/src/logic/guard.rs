//! Whom a unit's guns work on.

use erdwerk_object::ObjectType;

use super::aim::Mark;
use crate::body::Body;
use crate::space::level;
use crate::{Order, UnitId, World};

/// A guard looks around every so many frames, and at once when it loses its target.
const LOOK_INTERVAL: u64 = 8;

impl World {
    /// The order for a unit's guns. A turret without one follows its carrier's.
    pub(crate) fn duty<'a>(&'a self, body: &'a Body) -> Option<&'a Order> {
        body.duty.as_ref().or_else(|| self.duty(self.state.units.get(body.ride?.carrier)?))
    }

    /// What to shoot, and whom to repair.
    pub(super) fn marks(&mut self, unit: UnitId) -> Option<[Option<Mark>; 2]> {
        let body = self.state.units.get(unit)?;
        let mark = |world: &Self, target: UnitId, repairs| {
            let other = world
                .state
                .units
                .get(target)
                .filter(|other| target != unit && is_fit(other, repairs));
            other.map(|other| Mark::on(target, other))
        };
        let picked = |world: &Self, body: &Body| {
            [false, true].map(|repairs| mark(world, body.picked[usize::from(repairs)]?, repairs))
        };
        match *self.duty(body)? {
            Order::Attack { target } => Some([mark(self, target, false), None]),
            Order::Bombard { at } => Some([Some(self.mark_at(at)), None]),
            Order::Repair { target } => Some([None, mark(self, target, true)]),
            _ => {
                let marks = picked(self, body);
                let is_lost = marks
                    .iter()
                    .zip(body.picked)
                    .any(|(mark, target)| mark.is_none() && target.is_some());
                if !is_lost
                    && !(self.state.frame + unit.index() as u64).is_multiple_of(LOOK_INTERVAL)
                {
                    return Some(marks);
                }
                self.pick_targets(unit);
                Some(picked(self, self.state.units.get(unit)?))
            }
        }
    }

    /// Ends an attack or a repair whose target is finished.
    pub(super) fn review_duty(&mut self, unit: UnitId) -> Option<()> {
        let (target, is_attack) = match self.state.units.get(unit)?.duty {
            Some(Order::Attack { target }) => (target, true),
            Some(Order::Repair { target }) => (target, false),
            _ => return None,
        };
        let is_finished =
            |other: &Body| other.dies_at.is_some() || is_attack && !other.is_working();
        if self.state.units.get(target).is_none_or(is_finished) {
            self.state.units.get_mut(unit)?.duty = None;
        }
        Some(())
    }

    pub(crate) fn pick_targets(&mut self, unit: UnitId) -> Option<()> {
        let body = self.state.units.get(unit)?;
        let picked = match self.duty(body) {
            Some(Order::Guard { roles }) => {
                [false, true].map(|repairs| self.nearest(unit, body, roles, repairs))
            }
            _ => [None; 2],
        };
        self.state.units.get_mut(unit)?.picked = picked;
        Some(())
    }

    /// The nearest unit that one of the guns can work on.
    fn nearest(
        &self,
        unit: UnitId,
        body: &Body,
        roles: &[String],
        repairs: bool,
    ) -> Option<UnitId> {
        let reach = self
            .manned(body, repairs)
            .map(|(slot, weapon)| weapon.gun.range + slot.place.gun.length())
            .reduce(f64::max)?;
        let origin = body.pose.position;
        let mut best: Option<(f64, UnitId)> = None;
        // In the thick of a battle a small circle is enough.
        for radius in [reach / 6.0, reach / 2.0, reach] {
            self.space.along(
                [level(origin); 2],
                radius,
                (!repairs).then_some(body.team),
                |index, spot| {
                    let is_too_far = |(least, _): (f64, _)| {
                        spot.centre.distance_squared(level(origin))
                            > (least + spot.reach) * (least + spot.reach)
                    };
                    if repairs && spot.team != body.team || best.is_some_and(is_too_far) {
                        return;
                    }
                    let Some((id, other)) = self.state.units.at(index) else { return };
                    let candidate = (other.centre().distance(origin), id);
                    let has_role = || {
                        roles.is_empty()
                            || other
                                .blueprint
                                .object
                                .role
                                .as_ref()
                                .is_some_and(|role| roles.contains(role))
                    };
                    let is_wanted = id != unit
                        && is_fit(other, repairs)
                        && !other.is(ObjectType::Wreckage)
                        && has_role();
                    let can_aim = || {
                        self.manned(body, repairs).any(|(slot, weapon)| {
                            self.aim(body, slot, weapon, Mark::on(id, other)).is_ok()
                        })
                    };
                    if is_wanted && best.is_none_or(|best| candidate < best) && can_aim() {
                        best = Some(candidate);
                    }
                },
            );
            if best.is_some_and(|(distance, _)| distance <= radius) {
                break;
            }
        }
        best.map(|(_, id)| id)
    }
}

/// Whether there is any point in shooting or repairing it.
fn is_fit(target: &Body, repairs: bool) -> bool {
    let has_need = if repairs {
        target.blueprint.object.repairable && target.is_hurt()
    } else {
        target.is_working()
    };
    has_need && target.is_exposed() && target.dies_at.is_none()
}
