//! What units can be told, and when they refuse.

use erdwerk_object::{NodeRole, ObjectType, Seat};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::body::Body;
use crate::logic::Mark;
use crate::space::bearing;
use crate::world::require_position;
use crate::{EventKind, Refusal, UnitId, World};

/// What a unit is told to do.
///
/// It has one order for its legs (`Drive`, `Board`) and one for its guns (`Attack`, `Bombard`, `Repair`, `Guard`), so it can shoot on
/// the move. Orders for guns never move it, and also go for its turrets that have none of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// Go straight there, sliding round other units.
    Drive {
        /// The place. Its height is ignored.
        to: DVec3,
    },
    /// Walk to the entrance and take a seat.
    Board {
        /// The carrier.
        into: UnitId,
        /// The seat.
        seat: Seat,
    },
    /// Leave the seat, at the entrance.
    Leave,
    /// Fire whenever a gun reaches the target, until that is destroyed or disabled.
    Attack {
        /// The unit to hit.
        target: UnitId,
    },
    /// Fire at a point, until another order for its guns or `Stop`.
    Bombard {
        /// The point.
        at: DVec3,
    },
    /// Heal the target whenever it is hurt and within reach.
    Repair {
        /// The unit to heal.
        target: UnitId,
    },
    /// Fire at the nearest unit of another team in range. Repair devices heal the nearest of its own.
    Guard {
        /// Only units with one of these roles; with none, any.
        roles: Vec<String>,
    },
    /// Drop both orders.
    Stop,
}

impl World {
    /// Gives an order, or says why it can never be carried out.
    ///
    /// One that only has to wait, for a driver or for its target to come in range, is kept and reported as
    /// [`EventKind::OrderHeld`].
    pub fn order(&mut self, unit: UnitId, order: Order) -> Result<(), Refusal> {
        let hindrance = self.examine(unit, &order)?;
        let body = self.state.units.get_mut(unit).ok_or(Refusal::Gone)?;
        match order {
            Order::Drive { .. } | Order::Board { .. } => {
                (body.errand, body.motion.progress) = (Some(order), None)
            }
            Order::Attack { .. }
            | Order::Bombard { .. }
            | Order::Repair { .. }
            | Order::Guard { .. } => body.duty = Some(order),
            Order::Stop => (body.errand, body.duty) = (None, None),
            Order::Leave => drop(self.start_leaving(unit)),
        }
        self.pick_targets(unit);
        if let Some(reason) = hindrance {
            self.report(unit, EventKind::OrderHeld { reason });
        }
        Ok(())
    }

    /// What the order has to wait for, if it can be carried out at all.
    fn examine(&self, unit: UnitId, order: &Order) -> Result<Option<Refusal>, Refusal> {
        let body = self.intact(unit)?;
        let has = |repairs| {
            body.blueprint.weapons.iter().any(|weapon| weapon.gun.repair_device == repairs)
        };
        let has_slots = body.blueprint.object.num_turrets > 0;
        let hindrance = match *order {
            Order::Stop => return Ok(None),
            Order::Leave => return body.seat().map(|_| None).ok_or(Refusal::NotSeated),
            _ if body.seat().is_some() && !body.ride.is_some_and(|ride| ride.is_leaving) => {
                return Err(Refusal::Seated);
            }
            Order::Drive { to } => {
                require_position(to)?;
                ensure(body.blueprint.object.movable, Refusal::NotMovable)?;
                body.lacking_speed(to).or((!body.has_needed_driver()).then_some(Refusal::NoDriver))
            }
            Order::Board { into, seat } => self.may_board(unit, into, seat).map(|()| None)?,
            Order::Attack { target } => {
                ensure(has(false) || has_slots, Refusal::NoGun)?;
                let other = self.require_target(unit, target)?;
                let is_spared = other.team == body.team
                    && body.blueprint.weapons.iter().all(|weapon| weapon.gun.blast_radius == 0.0);
                (is_spared && !has_slots)
                    .then_some(Refusal::OwnTeam)
                    .or_else(|| self.out_of_reach(body, Mark::on(target, other), false))
            }
            Order::Bombard { at } => {
                ensure(has(false) || has_slots, Refusal::NoGun)?;
                require_position(at)?;
                self.out_of_reach(body, self.mark_at(at), false)
            }
            Order::Repair { target } => {
                ensure(has(true) || has_slots, Refusal::NoRepairDevice)?;
                let other = self.require_target(unit, target)?;
                ensure(other.blueprint.object.repairable, Refusal::NotRepairable)?;
                self.out_of_reach(body, Mark::on(target, other), true)
            }
            Order::Guard { .. } => {
                ensure(has(false) || has(true) || has_slots, Refusal::NoGun).map(|()| None)?
            }
        };
        Ok(if body.is_working() {
            hindrance.filter(|why| !self.will_pass(unit, body, why))
        } else {
            Some(Refusal::Disabled)
        })
    }

    /// Whether orders already given will end the wait.
    fn will_pass(&self, unit: UnitId, body: &Body, hindrance: &Refusal) -> bool {
        let is_awaited = |seat| {
            self.state
                .units
                .iter()
                .any(|(_, other)| other.errand == Some(Order::Board { into: unit, seat }))
        };
        match hindrance {
            Refusal::NoDriver => is_awaited(Seat::Driver),
            Refusal::NoOperator(seat) => is_awaited(*seat),
            Refusal::NoSpeed(_) | Refusal::OwnTeam => false,
            _ => body.errand.is_some(),
        }
    }

    /// A unit that is neither dying nor a wreck.
    pub(crate) fn intact(&self, unit: UnitId) -> Result<&Body, Refusal> {
        let body = self.state.units.get(unit).ok_or(Refusal::Gone)?;
        ensure(body.dies_at.is_none() && !body.is(ObjectType::Wreckage), Refusal::Destroyed)
            .map(|()| body)
    }

    fn require_target(&self, unit: UnitId, target: UnitId) -> Result<&Body, Refusal> {
        ensure(unit != target, Refusal::OwnTarget)?;
        let target = self
            .state
            .units
            .get(target)
            .filter(|target| target.dies_at.is_none())
            .ok_or(Refusal::TargetGone)?;
        ensure(target.is_exposed(), Refusal::TargetHidden).map(|()| target)
    }

    pub(crate) fn may_board(&self, robot: UnitId, into: UnitId, seat: Seat) -> Result<(), Refusal> {
        let robot = &self.intact(robot)?;
        ensure(robot.is(ObjectType::Robot), Refusal::NotARobot)?;
        let carrier = self.intact(into).map_err(|_| Refusal::TargetGone)?;
        let (object, id) = (&carrier.blueprint.object, &robot.blueprint.id);
        ensure(object.seats().any(|other| other == seat), Refusal::NoSuchSeat(seat))?;
        ensure(object.has_entrance, Refusal::NoEntrance)?;
        if !object.allows(seat, id) {
            return Err(Refusal::NotAllowed(id.clone(), seat));
        }
        ensure(carrier.rider(seat.role()).is_none(), Refusal::SeatTaken(seat))?;
        ensure(
            robot.blueprint.object.movable || self.is_at_door(robot, carrier),
            Refusal::NotMovable,
        )
    }

    /// Sets or clears one of the project's own states, which must be in the object's `anim_states`.
    pub fn set_state(&mut self, unit: UnitId, state: &str, holds: bool) -> Result<(), Refusal> {
        let body = self.state.units.get_mut(unit).ok_or(Refusal::Gone)?;
        let object = &body.blueprint.object;
        let is_own = object.anim_states.iter().any(|own| own == state)
            && !object.kind.states().contains(&state);
        ensure(is_own, Refusal::NotOwnState(state.into()))?;
        body.own_states.retain(|other| other != state);
        body.own_states.extend(holds.then(|| state.into()));
        Ok(())
    }
}

impl Body {
    /// The field whose 0 keeps it from ever reaching `goal`.
    fn lacking_speed(&self, goal: DVec3) -> Option<Refusal> {
        let object = &self.blueprint.object;
        let must_turn = bearing(self.pose.local(goal)).abs() > 1e-6;
        let lacks = [
            ("move_speed", object.move_speed == 0.0),
            ("acceleration", object.acceleration == 0.0),
            ("turn_speed", object.turn_speed == 0.0 && must_turn),
        ];
        lacks.into_iter().find(|(_, is_lacking)| *is_lacking).map(|(key, _)| Refusal::NoSpeed(key))
    }

    pub(crate) fn has_needed_driver(&self) -> bool {
        !self.blueprint.object.has_driver || self.rider(NodeRole::Driver).is_some()
    }
}

pub(crate) fn ensure(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
