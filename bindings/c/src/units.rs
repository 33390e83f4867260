//! What game logic knows of units.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use erdwerk_play as play;
use erdwerk_scene::Simulation;

use crate::handles::Handle;
use crate::loans::Loan;
use crate::run::Run;
use crate::status::{Error, Result, Status};
use crate::values::{Point, Text};

/// Names one unit of a run for good: its wreck keeps the id, and no later unit gets it.
pub type UnitId = u64;

/// The id of no unit.
pub const ERDWERK_NO_UNIT: UnitId = 0;

pub(crate) fn id_for_c(unit: impl Into<Option<play::UnitId>>) -> UnitId {
    unit.into().map_or(ERDWERK_NO_UNIT, |unit| unit.to_bits().wrapping_add(1))
}

pub(crate) fn find(simulation: &Simulation, id: UnitId) -> Result<play::Unit<'_>> {
    let unit =
        id.checked_sub(1).and_then(|id| simulation.world().unit(play::UnitId::from_bits(id)));
    unit.ok_or_else(|| Error(Status::BadIndex, format!("unit {id} is gone, or never existed")))
}

/// A unit, as game logic sees it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    /// Its id.
    pub id: UnitId,
    /// What the scene or the game calls it. Null for effects, decals and unnamed turrets.
    pub name: *const c_char,
    /// The id of its object; of a wreck, the wreckage's.
    pub object: *const c_char,
    /// Its object's `type`, such as `robot` or `vehicle`.
    pub kind: *const c_char,
    /// Its most urgent state, such as `move` or `idle`.
    pub state: *const c_char,
    /// Whose side it is on.
    pub team: i32,
    /// How many it has left.
    pub hit_points: f64,
    /// How many it has when whole.
    pub max_hit_points: f64,
    /// Where its origin is.
    pub position: Point,
    /// Degrees about Y: 0 faces -Z, and 90 faces -X.
    pub heading: f64,
    /// The least and the greatest corner of its bounding shape, in its own space.
    pub bounds: [Point; 2],
    /// The unit that it sits in or is installed on, if any.
    pub carrier: UnitId,
    /// Whom its guns are on, if anybody.
    pub target: UnitId,
    /// Whether it is in the open, and not in a seat.
    pub is_outside: bool,
}

impl Unit {
    fn of(unit: play::Unit, simulation: &Simulation, loan: &mut Loan) -> Self {
        let bounds = unit.blueprint().geometry.shape.bounds();
        Self {
            id: id_for_c(unit.id()),
            name: loan.text_or_null(simulation.name_of(unit.id())),
            object: loan.text(unit.object()),
            kind: loan.text(&unit.blueprint().object.kind.to_string()),
            state: loan.text(unit.states()[0]),
            team: unit.team(),
            hit_points: unit.hit_points(),
            max_hit_points: unit.max_hit_points(),
            position: unit.position().into(),
            heading: unit.heading(),
            bounds: [bounds.min.into(), bounds.max.into()],
            carrier: id_for_c(unit.carrier().map(|(carrier, _)| carrier)),
            target: id_for_c(unit.target()),
            is_outside: unit.is_outside(),
        }
    }
}

/// Every unit, with turrets, seated robots, wrecks, effects and decals.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_units(
    run: *mut Run,
    units: Option<&mut MaybeUninit<*const Unit>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Run::answer_list(run, units, count, |Run { run, loans, .. }| {
        let simulation = run.simulation();
        let of = |unit, loan: &mut _| Unit::of(unit, simulation, loan);
        Ok(loans.lend_list("units", simulation.world().units(), of))
    })
}

/// One unit.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_unit(
    run: *mut Run,
    id: UnitId,
    unit: Option<&mut MaybeUninit<Unit>>,
) -> Status {
    Run::answer(run, unit, |Run { run, loans, .. }| {
        let unit = find(run.simulation(), id)?;
        Ok(loans.lend("unit", |loan| Unit::of(unit, run.simulation(), loan)))
    })
}

/// The unit that was given this name, which may be gone; `ERDWERK_NO_UNIT` if none was.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_unit_named(
    run: *mut Run,
    name: Text,
    id: Option<&mut MaybeUninit<UnitId>>,
) -> Status {
    Run::answer(run, id, |run| Ok(id_for_c(run.simulation().unit(&name.read("name")?))))
}

/// The seat that a robot would take, for `erdwerk_board`. If none is left it is the first, whose
/// refusal says why. It is null if the one is no robot or the other has no seats.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_seat_for(
    run: *mut Run,
    robot: UnitId,
    carrier: UnitId,
    seat: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    Run::answer(run, seat, |Run { run, loans, .. }| {
        let seat = find(run.simulation(), carrier)?.seat_for(&find(run.simulation(), robot)?);
        let seat = seat.map(|seat| seat.to_string());
        Ok(loans.lend("seat_for", |loan| loan.text_or_null(seat.as_deref())))
    })
}
