//! Why an order cannot be carried out.

use erdwerk_object::Seat;

/// Why something cannot be done. In its text, "it" is the unit that was told to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// No blueprint has this id.
    #[error("there is no object `{0}`")]
    UnknownObject(String),
    /// A position or amount is NaN, infinite, huge, or negative where that makes no sense.
    #[error("{0} is out of range")]
    BadNumber(&'static str),
    /// The unit has been removed.
    #[error("it no longer exists")]
    Gone,
    /// The unit is dying or a wreck.
    #[error("it is destroyed")]
    Destroyed,
    /// The unit has no hit points left.
    #[error("it is disabled until it is repaired")]
    Disabled,
    /// The other unit has been removed or destroyed.
    #[error("its target is destroyed or gone")]
    TargetGone,
    /// The unit was named as its own target.
    #[error("it cannot be its own target")]
    OwnTarget,
    /// The target is of the unit's own team, so only a blast can hurt it.
    #[error("its target is of its own team, and shots pass through that")]
    OwnTeam,
    /// The target is seated, or is an effect or a decal.
    #[error("its target is not out in the open")]
    TargetHidden,
    /// The object lacks `movable`.
    #[error("it is not movable")]
    NotMovable,
    /// This field of the object is 0, and the way needs more.
    #[error("its `{0}` is 0")]
    NoSpeed(&'static str),
    /// Nobody is in the driver's seat.
    #[error("it has no driver")]
    NoDriver,
    /// Other units or the ground are in the way.
    #[error("its way is blocked")]
    Blocked,
    /// The unit is in a seat.
    #[error("it is seated, and must leave first")]
    Seated,
    /// The unit is not in a seat.
    #[error("it is not in a seat")]
    NotSeated,
    /// Only robots board.
    #[error("only robots can board")]
    NotARobot,
    /// The carrier lacks `has_entrance`.
    #[error("there is no entrance")]
    NoEntrance,
    /// The carrier has no such seat.
    #[error("there is no seat `{0}`")]
    NoSuchSeat(Seat),
    /// Another robot is in the seat.
    #[error("the seat `{0}` is taken")]
    SeatTaken(Seat),
    /// The robot's object is not among the allowed drivers or passengers.
    #[error("`{0}` is not allowed in the seat `{1}`")]
    NotAllowed(String, Seat),
    /// The object has neither guns nor turret slots.
    #[error("it has no gun")]
    NoGun,
    /// None of its guns is a repair device.
    #[error("it has no repair device")]
    NoRepairDevice,
    /// The target lacks `repairable`.
    #[error("its target is not repairable")]
    NotRepairable,
    /// The seat that controls the gun is empty.
    #[error("nobody is in the seat `{0}`, which controls its gun")]
    NoOperator(Seat),
    /// The target is beyond `range`, `repair_distance` or what a shell can fly.
    #[error("its target is out of range")]
    OutOfRange,
    /// The target is beyond the gun's turn limits.
    #[error("its gun cannot turn that far")]
    OutOfArc,
    /// The slot is not below `num_turrets`.
    #[error("it has no turret slot {0}")]
    NoSuchSlot(u32),
    /// The slot holds a turret.
    #[error("its turret slot {0} is taken")]
    SlotTaken(u32),
    /// `turret_mapping` has no such row, or the object is no turret.
    #[error("`{0}` may not be installed in its slot {1}")]
    WrongTurret(String, u32),
    /// The state is built in, or not in the object's `anim_states`.
    #[error("`{0}` is not one of the project's own states for it")]
    NotOwnState(String),
}
