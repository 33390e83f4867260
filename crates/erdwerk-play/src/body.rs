//! Everything that is remembered about one unit.

use std::sync::Arc;

use erdwerk_object::{NodeRole, ObjectType, Seat};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::space::Pose;
use crate::{Blueprint, Lean, Order, UnitId};

/// Fields called `…_until` hold the first frame in which their state is over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Body {
    #[serde(rename = "object", with = "by_id")]
    pub blueprint: Arc<Blueprint>,
    pub team: i32,
    pub pose: Pose,
    pub motion: Motion,
    /// Its shape or place was changed for it, so it may overlap another.
    pub is_unsettled: bool,

    pub hit_points: f64,
    /// The end of the blueprint's first state.
    pub new_until: u64,
    pub hit_until: u64,
    pub repair_until: u64,
    pub alight_until: u64,
    pub dies_at: Option<u64>,
    pub own_states: Vec<String>,

    /// `Drive` or `Board`.
    pub errand: Option<Order>,
    /// The order for its guns.
    pub duty: Option<Order>,
    /// Whom a guard has picked to shoot, and to repair.
    pub picked: [Option<UnitId>; 2],
    pub guns: Vec<GunState>,

    pub ride: Option<Ride>,
    /// Its crew and turrets.
    #[serde(rename = "guests")]
    pub riders: Vec<(NodeRole, UnitId)>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub speed: f64,
    pub fall_speed: f64,
    pub distance: f64,
    pub turned: f64,
    pub is_moving: bool,
    /// Its sign is the side on which it is going round an obstacle, and its size how long it will keep to that.
    pub detour: i8,
    /// The nearest that it has come to its goal, and for how many blocked frames it has come no nearer.
    pub progress: Option<(f64, u32)>,
    /// The goal of its last drive, if it has arrived there and stayed. Others gather round it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reached: Option<DVec2>,
    /// Worked out anew in each frame, and read by no rule.
    #[serde(skip)]
    pub lean: Lean,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GunState {
    pub yaw: f64,
    pub pitch: f64,
    /// Seconds until the present shot is over.
    pub shot_left: f64,
    /// Seconds until the next shot may begin.
    pub wait: f64,
    pub activity: Activity,
}

/// What a gun did in the last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Activity {
    #[default]
    Resting,
    Aiming,
    Shooting,
    Repairing,
}

/// A robot's seat, or a turret's slot.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ride {
    pub carrier: UnitId,
    pub role: NodeRole,
    pub is_leaving: bool,
    /// The end of `enter` or `leave`, on the robot and on its seat object.
    pub passage_until: [u64; 2],
    pub look_out_until: u64,
}

impl Ride {
    pub(crate) fn new(carrier: UnitId, role: NodeRole) -> Self {
        Self { carrier, role, is_leaving: false, passage_until: [0; 2], look_out_until: 0 }
    }

    pub(crate) fn seat(&self) -> Option<Seat> {
        match self.role {
            NodeRole::Driver => Some(Seat::Driver),
            NodeRole::Passenger(slot) => Some(Seat::Passenger(slot)),
            _ => None,
        }
    }
}

impl Body {
    pub(crate) fn new(blueprint: Arc<Blueprint>, pose: Pose, team: i32, frame: u64) -> Self {
        Self {
            team,
            pose,
            motion: Motion::default(),
            is_unsettled: false,
            hit_points: blueprint.object.hit_points.into(),
            new_until: frame + blueprint.first_state().map_or(0, |state| blueprint.frames(state)),
            hit_until: 0,
            repair_until: 0,
            alight_until: 0,
            dies_at: None,
            own_states: Vec::new(),
            errand: None,
            duty: None,
            picked: [None; 2],
            guns: vec![GunState::default(); blueprint.slots.len()],
            ride: None,
            riders: Vec::new(),
            blueprint,
        }
    }

    /// Neither dying nor disabled.
    pub(crate) fn is_working(&self) -> bool {
        self.hit_points > 0.0
    }

    pub(crate) fn is_hurt(&self) -> bool {
        self.hit_points < self.blueprint.object.hit_points.into()
    }

    pub(crate) fn is(&self, kind: ObjectType) -> bool {
        self.blueprint.object.kind == kind
    }

    pub(crate) fn seat(&self) -> Option<Seat> {
        self.ride?.seat()
    }

    pub(crate) fn rider(&self, role: NodeRole) -> Option<UnitId> {
        self.riders.iter().find(|(other, _)| *other == role).map(|(_, rider)| *rider)
    }

    /// Whether shots hit it.
    pub(crate) fn is_exposed(&self) -> bool {
        self.blueprint.is_tangible() && self.seat().is_none()
    }

    /// Whether other units keep out of it.
    pub(crate) fn is_obstacle(&self) -> bool {
        self.blueprint.is_tangible() && self.ride.is_none()
    }

    /// The point that guns aim at.
    pub(crate) fn centre(&self) -> DVec3 {
        self.pose.point(self.blueprint.centre)
    }

    /// How far a point is from its bounding shape.
    pub(crate) fn distance_to(&self, point: DVec3) -> f64 {
        self.blueprint.solid.distance(self.pose.local(point))
    }
}

mod by_id {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serializer};

    use crate::Blueprint;

    pub(crate) fn serialize<S: Serializer>(
        blueprint: &Arc<Blueprint>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&blueprint.id)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Arc<Blueprint>, D::Error> {
        Ok(Blueprint::stand_in(&String::deserialize(deserializer)?).into())
    }
}
