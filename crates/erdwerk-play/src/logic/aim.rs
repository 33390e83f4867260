//! Whether a gun can be brought to bear, and where its shot then leaves.

use erdwerk_object::{Flight, NodeRole, Seat};
use glam::DVec3;

use crate::blueprint::{Slot, Weapon};
use crate::body::Body;
use crate::order::ensure;
use crate::space::{Pose, bearing, elevation, level, lifted, wrap};
use crate::{Refusal, UnitId, World};

/// Degrees from the gun's rest.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub yaw: f64,
    pub pitch: f64,
    /// Which of a shell's two arcs: 0 for the low one.
    arc: usize,
}

/// So that a gun with a limit of 0 still fires straight ahead.
const SLACK: f64 = 0.5;

/// What a gun is aimed at.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub point: DVec3,
    pub unit: Option<UnitId>,
}

impl Mark {
    pub(crate) fn on(unit: UnitId, body: &Body) -> Self {
        Self { point: body.centre(), unit: Some(unit) }
    }
}

impl World {
    pub(crate) fn mark_at(&self, point: DVec3) -> Mark {
        Mark { point: if self.state.is_side_on { point.with_z(0.0) } else { point }, unit: None }
    }

    /// The robot that works a gun, if it needs one; or the seat that is empty.
    pub(super) fn operator(&self, body: &Body, slot: &Slot) -> Result<Option<&str>, Seat> {
        let robot = |seat: Seat| {
            Some(self.state.units.get(body.rider(seat.role())?)?.blueprint.id.as_str())
        };
        slot.seat.map(|seat| robot(seat).ok_or(seat)).transpose()
    }

    /// The gun that is in a slot now, and its controlling seat if that is empty.
    pub(crate) fn manning<'a>(
        &self,
        body: &'a Body,
        slot: usize,
    ) -> (Option<&'a Weapon>, Option<Seat>) {
        let operator = self.operator(body, &body.blueprint.slots[slot]);
        (body.blueprint.weapon(slot, operator.unwrap_or_default()), operator.err())
    }

    /// The guns that have whom they need, with their slots.
    pub(super) fn manned<'a>(
        &self,
        body: &'a Body,
        repairs: bool,
    ) -> impl Iterator<Item = (&'a Slot, &'a Weapon)> {
        body.blueprint.slots.iter().enumerate().filter_map(move |(index, slot)| {
            match self.manning(body, index) {
                (Some(weapon), None) if weapon.gun.repair_device == repairs => Some((slot, weapon)),
                _ => None,
            }
        })
    }

    pub(super) fn aim(
        &self,
        body: &Body,
        slot: &Slot,
        weapon: &Weapon,
        mark: Mark,
    ) -> Result<Aim, Refusal> {
        let (gun, centre) = (&weapon.gun, body.pose.local(mark.point));
        ensure(
            centre.distance_squared(slot.place.gun) <= gun.range * gun.range,
            Refusal::OutOfRange,
        )?;
        if let Some(target) =
            mark.unit.filter(|_| gun.repair_device).and_then(|unit| self.state.units.get(unit))
        {
            let gap = target.distance_to(body.pose.point(slot.place.gun));
            ensure(gap <= target.blueprint.object.repair_distance, Refusal::OutOfRange)?;
        }
        let yaw = wrap(bearing(centre - slot.place.mount) - slot.rest.0);
        ensure(yaw.abs() <= gun.max_turn_horizontal + SLACK, Refusal::OutOfArc)?;
        let way = (centre - slot.place.mount).with_y(centre.y - slot.place.gun.y);
        let directions = self.launch_directions(weapon, way).ok_or(Refusal::OutOfRange)?;
        let mut aims =
            (0..2).map(|arc| Aim { yaw, pitch: elevation(directions[arc]) - slot.rest.1, arc });
        aims.find(|aim| aim.pitch.abs() <= gun.max_turn_vertical + SLACK).ok_or(Refusal::OutOfArc)
    }

    /// The low and the high direction that cover `way`; the same twice for all but shells.
    fn launch_directions(&self, weapon: &Weapon, way: DVec3) -> Option<[DVec3; 2]> {
        let (gravity, distance) = (self.state.gravity, level(way).length());
        if weapon.flight != Flight::Shell
            || weapon.gun.repair_device
            || (gravity * distance).abs() < 1e-9
        {
            return Some([way; 2]);
        }
        let square = weapon.gun.projectile_speed * weapon.gun.projectile_speed;
        let spare =
            square * square - gravity * (gravity * distance * distance + 2.0 * way.y * square);
        (spare >= 0.0)
            .then(|| [-1.0, 1.0].map(|sign| way.with_y((square + sign * spare.sqrt()) / gravity)))
    }

    /// Where the shot leaves, and its direction.
    pub(super) fn launch(
        &self,
        body: &Body,
        slot: &Slot,
        weapon: &Weapon,
        aim: Aim,
        target: DVec3,
    ) -> (DVec3, DVec3) {
        let place = &slot.place;
        let barrel = if weapon.gun.exit_point { DVec3::ZERO } else { place.muzzle - place.gun };
        let forward = lifted(level(place.direction).normalize_or(glam::DVec2::NEG_Y));
        let (along, up) = (barrel.dot(forward), barrel.y);
        let (sin, cos) = libm::sincos(aim.pitch.to_radians());
        let raised = barrel
            + forward * (along * cos - up * sin - along)
            + DVec3::Y * (along * sin + up * cos - up);
        let from = body
            .pose
            .point(Pose::new(place.mount, aim.yaw).point(place.gun - place.mount + raised));
        let way = target - from;
        let direction = self
            .launch_directions(weapon, way)
            .map_or(way.with_y(level(way).length()), |both| both[aim.arc]);
        (from, direction.normalize_or(DVec3::NEG_Y))
    }

    /// Why none of a unit's guns and turrets can work on the target now.
    pub(crate) fn out_of_reach(&self, body: &Body, mark: Mark, repairs: bool) -> Option<Refusal> {
        let guns = self
            .manned(body, repairs)
            .map(|(slot, weapon)| self.aim(body, slot, weapon, mark).err());
        let turrets = body.riders.iter().filter(|(role, _)| matches!(role, NodeRole::Turret(_)));
        let turrets = turrets
            .filter_map(|(_, turret)| self.state.units.get(*turret))
            .map(|turret| self.out_of_reach(turret, mark, repairs));
        let reasons: Vec<_> = guns.chain(turrets).collect::<Option<_>>()?;
        let empty_seat = (0..body.guns.len())
            .find_map(|slot| self.manning(body, slot).1)
            .map(Refusal::NoOperator);
        let lack = if repairs { Refusal::NoRepairDevice } else { Refusal::NoGun };
        Some(reasons.into_iter().next().or(empty_seat).unwrap_or(lack))
    }
}
