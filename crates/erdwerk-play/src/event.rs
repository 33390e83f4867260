//! What happened, for logs, sounds and pictures.

use erdwerk_object::{Flight, Seat};
use glam::DVec3;

use crate::{Refusal, UnitId};

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The frame that it happened in, or after.
    pub frame: u64,
    /// The unit that it happened to, or that did it.
    pub unit: UnitId,
    /// What it was.
    pub kind: EventKind,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// The unit appeared.
    Spawned {
        /// Its object.
        object: String,
    },
    /// It reached the place that it was sent to, or as near as there is room.
    Arrived,
    /// It took a seat.
    Boarded {
        /// The carrier.
        into: UnitId,
        /// The seat.
        seat: Seat,
    },
    /// It is out of its seat.
    Left {
        /// The carrier.
        from: UnitId,
    },
    /// The driver looks out.
    LookedOut,
    /// It got a turret.
    Installed {
        /// The new unit.
        turret: UnitId,
        /// Its slot.
        slot: u32,
    },
    /// A shot began.
    Fired {
        /// The gun's slot.
        slot: u32,
        /// How the shot flies.
        flight: Flight,
        /// Where it left.
        from: DVec3,
        /// Whom it was aimed at; none for a point.
        target: Option<UnitId>,
    },
    /// One of its shots struck.
    Hit {
        /// Where.
        at: DVec3,
        /// Whom; none for the ground.
        victim: Option<UnitId>,
        /// The gun's `blast_radius`.
        blast_radius: f64,
    },
    /// It lost hit points.
    Damaged {
        /// How many, after armour.
        amount: f64,
        /// How many are left.
        left: f64,
    },
    /// It has all of its hit points again.
    Repaired,
    /// It caught fire.
    Ignited,
    /// Its fire was put out.
    Quenched,
    /// It has no hit points left, and is not destructible.
    Disabled,
    /// It began to die.
    Destroyed,
    /// It became a wreck.
    Wrecked {
        /// The wreckage's object.
        wreckage: String,
    },
    /// It no longer exists.
    Removed,
    /// It keeps the order just given, but cannot act on it yet.
    OrderHeld {
        /// Why not.
        reason: Refusal,
    },
    /// It gave an order up.
    OrderFailed {
        /// Why.
        reason: Refusal,
    },
}

impl Event {
    /// One line for a log, with units called as `name` says.
    pub fn describe(&self, name: impl Fn(UnitId) -> String) -> String {
        let what = match &self.kind {
            EventKind::Spawned { object } => format!("appears as {object}"),
            EventKind::Arrived => "arrives".into(),
            EventKind::Boarded { into, seat } => format!("boards {} as {seat}", name(*into)),
            EventKind::Left { from } => format!("leaves {}", name(*from)),
            EventKind::LookedOut => "looks out".into(),
            EventKind::Installed { turret, slot } => {
                format!("gets {} in turret slot {slot}", name(*turret))
            }
            EventKind::Fired { slot, target, .. } => {
                format!("fires gun {slot} at {}", target.map_or("a point".into(), &name))
            }
            EventKind::Hit { victim, .. } => {
                format!("hits {}", victim.map_or("the ground".into(), &name))
            }
            EventKind::Damaged { amount, left } => {
                format!("loses {amount:.1} hit points and has {left:.1} left")
            }
            EventKind::Repaired => "is fully repaired".into(),
            EventKind::Ignited => "catches fire".into(),
            EventKind::Quenched => "is put out".into(),
            EventKind::Disabled => "is disabled".into(),
            EventKind::Destroyed => "is destroyed".into(),
            EventKind::Wrecked { wreckage } => format!("becomes {wreckage}"),
            EventKind::Removed => "is gone".into(),
            EventKind::OrderHeld { reason } => format!("waits: {reason}"),
            EventKind::OrderFailed { reason } => format!("gives up: {reason}"),
        };
        format!("{} {what}", name(self.unit))
    }
}
