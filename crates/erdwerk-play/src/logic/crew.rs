//! Boarding, sitting, looking out and leaving.

use std::sync::Arc;

use erdwerk_object::{NodeRole, Seat};
use glam::{DVec2, DVec3};

use crate::body::{Body, Motion, Ride};
use crate::random::Purpose;
use crate::space::{Pose, level};
use crate::{Blueprint, EventKind, FRAME_SECONDS, UnitId, World};

/// A robot enters within this many metres of the entrance.
const ENTRY_DISTANCE: f64 = 1.0;
/// Or within this many of the nearest place that it can stand on, if the entrance is inside the bounding shape.
const DOOR_DISTANCE: f64 = 0.3;

impl World {
    /// Where a robot stands to enter, or after leaving.
    fn door(&self, robot: &Body, carrier: &Body) -> Pose {
        let mut pose = robot.pose;
        pose.position = self.entrance(carrier);
        if self.state.is_side_on {
            pose.position.y += carrier.blueprint.foot() - robot.blueprint.foot();
        }
        self.pushed_out(robot, &pose, carrier)
    }

    /// At the height of the carrier's origin.
    fn entrance(&self, carrier: &Body) -> DVec3 {
        let entrance = carrier
            .pose
            .point(carrier.blueprint.geometry.place(NodeRole::Entrance).position.with_y(0.0));
        if self.state.is_side_on { entrance.with_z(0.0) } else { entrance }
    }

    pub(crate) fn is_at_door(&self, robot: &Body, carrier: &Body) -> bool {
        let (own, theirs) = (&robot.blueprint.footprint, &carrier.blueprint.footprint);
        let distance = |to: DVec3| level(to - robot.pose.position).length();
        let is_at_entrance = distance(self.entrance(carrier)) <= ENTRY_DISTANCE;
        if !self.state.is_side_on {
            return is_at_entrance || distance(self.door(robot, carrier).position) <= DOOR_DISTANCE;
        }
        // In the plane there is no way round, so either end will do.
        let gap = -own.contact_along(DVec2::X, &robot.pose, theirs, &carrier.pose).depth;
        let (own, theirs) = (own.heights(&robot.pose), theirs.heights(&carrier.pose));
        (is_at_entrance || gap <= DOOR_DISTANCE)
            && (own.start - theirs.end).max(theirs.start - own.end) <= ENTRY_DISTANCE
    }

    /// Takes the seat or gives up, or else returns where to walk.
    pub(super) fn approach(&mut self, unit: UnitId, into: UnitId, seat: Seat) -> Option<DVec3> {
        if let Err(reason) = self.may_board(unit, into, seat) {
            self.state.units.get_mut(unit)?.errand = None;
            self.report(unit, EventKind::OrderFailed { reason });
            return None;
        }
        let (robot, carrier) = (self.state.units.get(unit)?, self.state.units.get(into)?);
        if !robot.is_working() || !self.is_at_door(robot, carrier) {
            return Some(self.door(robot, carrier).position);
        }
        self.state.units.get_mut(into)?.riders.push((seat.role(), unit));
        let robot = self.state.units.get_mut(unit)?;
        robot.ride = Some(Ride::new(into, seat.role()));
        robot.motion = Motion { distance: robot.motion.distance, ..Motion::default() };
        (robot.errand, robot.alight_until) = (None, 0);
        self.start_passage(unit, "enter");
        self.reindex(unit);
        self.report(unit, EventKind::Boarded { into, seat });
        None
    }

    pub(crate) fn start_leaving(&mut self, unit: UnitId) -> Option<()> {
        let ride = self.state.units.get_mut(unit)?.ride.as_mut().filter(|ride| !ride.is_leaving)?;
        (ride.is_leaving, ride.look_out_until) = (true, 0);
        self.start_passage(unit, "leave")
    }

    fn start_passage(&mut self, unit: UnitId, state: &str) -> Option<()> {
        let robot = self.state.units.get(unit)?;
        let both = [&robot.blueprint, self.seat_object(robot).unwrap_or(&robot.blueprint)];
        let until = both.map(|blueprint| self.state.frame + blueprint.frames(state));
        self.state.units.get_mut(unit)?.ride.as_mut()?.passage_until = until;
        Some(())
    }

    /// What is shown in place of a seated robot.
    pub(crate) fn seat_object(&self, robot: &Body) -> Option<&Arc<Blueprint>> {
        let carrier = self.state.units.get(robot.ride?.carrier)?;
        self.blueprints
            .get(carrier.blueprint.object.seat_object(robot.seat()?, &robot.blueprint.id)?)
    }

    /// Ends a robot's leaving, and once a second lets a driver look out.
    pub(crate) fn tend_seat(&mut self, unit: UnitId) -> Option<()> {
        let (robot, frame) = (self.state.units.get(unit)?, self.state.frame);
        let ride = robot.ride?;
        if ride.passage_until.iter().any(|until| frame < *until) {
            return None;
        }
        if ride.is_leaving {
            return self.eject(unit);
        }
        let second = |frame: u64| (frame as f64 * FRAME_SECONDS) as u64;
        if ride.role != NodeRole::Driver || second(frame) == second(frame - 1) {
            return None;
        }
        let driver = self.seat_object(robot).unwrap_or(&robot.blueprint);
        let chance =
            self.state.units.get(ride.carrier)?.blueprint.object.look_out_chance(&driver.id);
        if self.roll(unit.index(), Purpose::LookOut) * 100.0 < chance {
            let until = frame + driver.frames("look_out");
            self.state.units.get_mut(unit)?.ride.as_mut()?.look_out_until = until;
            self.report(unit, EventKind::LookedOut);
        }
        Some(())
    }

    /// Puts a robot out at the entrance, at once.
    pub(super) fn eject(&mut self, unit: UnitId) -> Option<()> {
        let robot = self.state.units.get(unit)?;
        let from = robot.ride?.carrier;
        let door = self.door(robot, self.state.units.get(from)?);
        self.detach(unit);
        self.state.units.get_mut(unit)?.is_unsettled = true;
        self.report(unit, EventKind::Left { from });
        self.put(unit, door)
    }

    pub(crate) fn detach(&mut self, unit: UnitId) -> Option<()> {
        let ride = self.state.units.get_mut(unit)?.ride.take()?;
        self.state.units.get_mut(ride.carrier)?.riders.retain(|(_, rider)| *rider != unit);
        Some(())
    }

    /// Ejects the crew and removes the turrets in the places that `goes` picks.
    pub(crate) fn shed_riders(
        &mut self,
        unit: UnitId,
        goes: impl Fn(NodeRole) -> bool,
    ) -> Option<()> {
        for (role, rider) in self.state.units.get(unit)?.riders.clone() {
            match role {
                _ if !goes(role) => {}
                NodeRole::Turret(_) => self.remove(rider),
                _ => drop(self.eject(rider)),
            }
        }
        Some(())
    }

    /// Brings crew and turrets to where their carrier now is.
    pub(crate) fn carry_riders(&mut self, unit: UnitId) -> Option<()> {
        for index in 0..self.state.units.get(unit)?.riders.len() {
            let (carrier, frame) = (self.state.units.get(unit)?, self.state.frame);
            let (role, id) = carrier.riders[index];
            let (rider, places) = (self.state.units.get(id)?, &carrier.blueprint.geometry);
            let ride = rider.ride?;
            let is_at_hatch =
                frame < ride.look_out_until && places.places.contains_key(&NodeRole::Hatch);
            let pose = match frame < ride.passage_until[0] {
                true if ride.is_leaving => self.door(rider, carrier),
                true => rider.pose,
                false => carrier.pose.of_node(&places.place(if is_at_hatch {
                    NodeRole::Hatch
                } else {
                    role
                })),
            };
            if pose != rider.pose {
                self.put(id, pose);
                self.carry_riders(id);
            }
        }
        Some(())
    }
}
