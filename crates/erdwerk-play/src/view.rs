//! What can be seen of a unit from outside.

use std::sync::Arc;

use erdwerk_object::{NodeRole, NodeTransform, ObjectType, Seat, urgency};
use glam::DVec3;

use crate::body::{Activity, Body};
use crate::{Blueprint, Order, UnitId, World};

/// One unit of a [`World`].
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub(crate) world: &'a World,
    pub(crate) id: UnitId,
    pub(crate) body: &'a Body,
}

/// One of a unit's gun slots.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GunView<'a> {
    /// The slot.
    pub slot: u32,
    /// The gun that is in it now.
    pub gun: Option<&'a str>,
    /// Degrees from rest about the object's Y, through the mount or else the gun.
    pub yaw: f64,
    /// Degrees from rest upwards, through the gun.
    pub pitch: f64,
    /// False while `visible_if_empty` hides it.
    pub visible: bool,
    /// Whether it is shooting or repairing.
    pub firing: bool,
}

/// How a vehicle or a wreck would rest on the slope under it. Its shape stays level, so this is only for showing it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lean {
    /// Degrees about the world's Z through its origin: positive where the ground rises to the right.
    pub tilt: f64,
    /// Metres by which its origin is lower.
    pub sink: f64,
}

impl<'a> Unit<'a> {
    /// Its id.
    pub fn id(&self) -> UnitId {
        self.id
    }

    /// The id of its object; of a wreck, the wreckage's.
    pub fn object(&self) -> &'a str {
        &self.body.blueprint.id
    }

    /// Its object's definition and geometry.
    pub fn blueprint(&self) -> &'a Arc<Blueprint> {
        &self.body.blueprint
    }

    /// Its object's `role`.
    pub fn role(&self) -> Option<&'a str> {
        self.body.blueprint.object.role.as_deref()
    }

    /// Its team.
    pub fn team(&self) -> i32 {
        self.body.team
    }

    /// The hit points that it has left.
    pub fn hit_points(&self) -> f64 {
        self.body.hit_points
    }

    /// The hit points that it has when whole.
    pub fn max_hit_points(&self) -> f64 {
        self.body.blueprint.object.hit_points.into()
    }

    /// Where its origin is. A seated robot is at its seat, or at the hatch while it looks out.
    pub fn position(&self) -> DVec3 {
        self.body.pose.position
    }

    /// Degrees about Y, above -180 and up to 180: 0 faces -Z, and 90 faces -X.
    pub fn heading(&self) -> f64 {
        self.body.pose.heading()
    }

    /// Its position and heading.
    pub fn transform(&self) -> NodeTransform {
        self.body.pose.transform()
    }

    /// How it rests on a landscape, as of the last step.
    pub fn lean(&self) -> Lean {
        self.body.motion.lean
    }

    /// The metres that it has covered, for wheels and tracks.
    pub fn distance(&self) -> f64 {
        self.body.motion.distance
    }

    /// The sum of its turns in degrees, for tracks.
    pub fn turned(&self) -> f64 {
        self.body.motion.turned
    }

    /// Whether the ground has set it alight.
    pub fn is_burning(&self) -> bool {
        self.holds(self.body.alight_until)
    }

    /// Whether it has no hit points and waits for repair.
    pub fn is_disabled(&self) -> bool {
        !self.body.is_working() && self.body.dies_at.is_none()
    }

    /// The order for its legs, or else that for its guns.
    pub fn order(&self) -> Option<Order> {
        self.body.errand.clone().or_else(|| self.body.duty.clone())
    }

    /// Whom its guns are on, also under `Guard`.
    pub fn target(&self) -> Option<UnitId> {
        match self.world.duty(self.body)? {
            Order::Attack { target } | Order::Repair { target } => Some(*target),
            _ => self.body.picked[0].or(self.body.picked[1]),
        }
    }

    /// The unit that it sits in or is installed on, and the role of its node there.
    pub fn carrier(&self) -> Option<(UnitId, NodeRole)> {
        self.body.ride.map(|ride| (ride.carrier, ride.role))
    }

    /// Whether it is to be seen as itself, at its [`transform`](Self::transform).
    /// A robot in a seat is so only while it enters or leaves, and its seat object is shown as well.
    pub fn is_outside(&self) -> bool {
        self.body.ride.is_none_or(|ride| ride.seat().is_none() || self.holds(ride.passage_until[0]))
    }

    /// The robot in a seat.
    pub fn occupant(&self, seat: Seat) -> Option<UnitId> {
        self.body.rider(seat.role())
    }

    /// The seat that `robot` would take. If none is left, the first: its refusal says why.
    pub fn seat_for(&self, robot: &Unit) -> Option<Seat> {
        let object = &self.body.blueprint.object;
        let is_open =
            |&seat: &Seat| self.occupant(seat).is_none() && object.allows(seat, robot.object());
        let seat = object.seats().find(is_open).or(object.seats().next());
        seat.filter(|_| robot.body.is(ObjectType::Robot))
    }

    /// The turret, or its wreck, in a slot.
    pub fn turret(&self, slot: u32) -> Option<UnitId> {
        self.body.rider(NodeRole::Turret(slot))
    }

    /// Its gun slots.
    pub fn guns(&self) -> Vec<GunView<'a>> {
        let view = |(slot, state): (usize, &crate::body::GunState)| {
            let (weapon, empty_seat) = self.world.manning(self.body, slot);
            GunView {
                slot: slot as u32,
                gun: weapon.map(|weapon| weapon.id.as_str()),
                yaw: state.yaw,
                pitch: state.pitch,
                visible: empty_seat.is_none()
                    || weapon.is_none_or(|weapon| weapon.gun.visible_if_empty),
                firing: matches!(state.activity, Activity::Shooting | Activity::Repairing),
            }
        };
        self.body.guns.iter().enumerate().map(view).collect()
    }

    /// The states that hold, most urgent first; `idle` if no other does. A seated robot also has its seat object's.
    pub fn states(&self) -> Vec<&'a str> {
        let (body, object) = (self.body, &self.body.blueprint.object);
        let has_gun = |activity| body.guns.iter().any(|gun| gun.activity == activity);
        let is_active = || {
            body.guns.iter().any(|gun| gun.activity != Activity::Resting)
                || object.seats().any(|seat| body.rider(seat.role()).is_some())
        };
        let built_in = [
            ("die", body.dies_at.is_some()),
            (body.blueprint.first_state().unwrap_or_default(), self.holds(body.new_until)),
            ("hit", self.holds(body.hit_until)),
            ("shoot", has_gun(Activity::Shooting)),
            ("repair", self.holds(body.repair_until) || has_gun(Activity::Repairing)),
            ("move", body.motion.is_moving),
            ("active", body.is(ObjectType::Building) && is_active()),
            ("damaged", body.hit_points < self.max_hit_points() / 2.0),
        ];
        let built_in = built_in
            .into_iter()
            .filter(|(state, holds)| *holds && object.kind.states().contains(state));
        let own = body.own_states.iter().map(String::as_str);
        by_urgency(built_in.map(|(state, _)| state).chain(own).chain(self.seat_states(0)))
    }

    /// The object that stands for it: in a seat its driver or passenger object, if it has one.
    pub fn shown_object(&self) -> &'a str {
        self.world.seat_object(self.body).map_or(self.object(), |shown| &shown.id)
    }

    /// The states of the [shown object](Self::shown_object), most urgent first.
    pub fn shown_states(&self) -> Vec<&'a str> {
        match self.world.seat_object(self.body) {
            Some(_) => by_urgency(
                self.seat_states(1)
                    .into_iter()
                    .chain(self.body.own_states.iter().map(String::as_str)),
            ),
            None => self.states(),
        }
    }

    /// The states that come from being in a seat, for the robot (0) or its seat object (1).
    fn seat_states(&self, whose: usize) -> Vec<&'static str> {
        let Some((ride, seat)) = self.body.ride.zip(self.body.seat()) else { return Vec::new() };
        let Some(carrier) = self.world.state.units.get(ride.carrier) else { return Vec::new() };
        let mut guns = carrier.blueprint.slots.iter().zip(&carrier.guns);
        let states = [
            (
                if ride.is_leaving { "leave" } else { "enter" },
                self.holds(ride.passage_until[whose]),
            ),
            (
                "shoot",
                guns.any(|(slot, gun)| {
                    slot.seat == Some(seat) && gun.activity == Activity::Shooting
                }),
            ),
            ("look_out", self.holds(ride.look_out_until)),
            ("move", seat == Seat::Driver && carrier.motion.is_moving),
        ];
        states.into_iter().filter(|(_, holds)| *holds).map(|(state, _)| state).collect()
    }

    fn holds(&self, until: u64) -> bool {
        self.world.state.frame < until
    }
}

fn by_urgency<'a>(states: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut states: Vec<_> = states.collect();
    states.sort_by_key(|state| std::cmp::Reverse(urgency(state)));
    states.dedup();
    if states.is_empty() { vec!["idle"] } else { states }
}

impl std::fmt::Debug for Unit<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {} at {} {:?}", self.object(), self.id, self.position(), self.states())
    }
}
