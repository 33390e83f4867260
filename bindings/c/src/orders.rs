//! What units are told, and what is done to them. Each call is a step of a scene.

use std::mem::MaybeUninit;

use erdwerk_scene::StepAction;

use crate::handles::Handle;
use crate::run::Run;
use crate::status::{Error, Result, Status};
use crate::units::{UnitId, find, id_for_c};
use crate::values::{Point, Text};

/// What steps call a unit.
fn name(run: &Run, id: UnitId) -> Result<String> {
    let unit = find(run.simulation(), id)?;
    run.simulation().name_of(unit.id()).map(str::to_owned).ok_or_else(|| {
        let message = format!("this {} has no name, which an order needs", unit.object());
        Error(Status::Refused, message)
    })
}

/// Carries out the action that `make` makes of the unit's name.
fn order(
    run: *mut Run,
    unit: UnitId,
    make: impl FnOnce(String, &Run) -> Result<StepAction>,
) -> Status {
    Run::call(run, |run| run.act(make(name(run, unit)?, run)?))
}

/// Adds a unit of any object, under a name that no other has had. If its place is taken, it appears
/// at the nearest free one.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_spawn(
    run: *mut Run,
    object: Text,
    name: Text,
    position: Point,
    heading: f64,
    team: i32,
    unit: Option<&mut MaybeUninit<UnitId>>,
) -> Status {
    Run::answer(run, unit, |run| {
        let (object, name) = (object.read("object")?, name.read("name")?);
        let position = position.into();
        run.act(StepAction::Spawn { object, name: name.clone(), position, heading, team })?;
        Ok(id_for_c(run.simulation().unit(&name)))
    })
}

/// Puts an object into a turret slot of `carrier`, as a unit of its own with a new name.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_install(
    run: *mut Run,
    carrier: UnitId,
    object: Text,
    slot: u32,
    name: Text,
    turret: Option<&mut MaybeUninit<UnitId>>,
) -> Status {
    Run::answer(run, turret, |run| {
        let (unit, turret) = (self::name(run, carrier)?, object.read("object")?);
        let name = name.read("name")?;
        run.act(StepAction::Install { unit, turret, slot, name: Some(name.clone()) })?;
        Ok(id_for_c(run.simulation().unit(&name)))
    })
}

/// Sends a unit straight to a place. Like every order, it is kept if it only has to wait.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_drive(run: *mut Run, unit: UnitId, to: Point) -> Status {
    order(run, unit, |unit, _| Ok(StepAction::Drive { unit, to: to.into() }))
}

/// Sends a robot into a seat, which is `driver` or `passenger:N`.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_board(run: *mut Run, robot: UnitId, into: UnitId, seat: Text) -> Status {
    order(run, robot, |unit, run| {
        let seat = seat.read("seat")?.parse();
        let seat = seat.map_err(|cause| Error(Status::Refused, format!("{cause}")))?;
        Ok(StepAction::Board { unit, into: name(run, into)?, seat })
    })
}

/// Gets a robot out of its seat.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_leave(run: *mut Run, robot: UnitId) -> Status {
    order(run, robot, |unit, _| Ok(StepAction::Leave { unit }))
}

/// Has a unit fire at another whenever that is in range.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_attack(run: *mut Run, unit: UnitId, target: UnitId) -> Status {
    order(run, unit, |unit, run| Ok(StepAction::Attack { unit, target: name(run, target)? }))
}

/// Has a unit fire at a place until its next order.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_bombard(run: *mut Run, unit: UnitId, at: Point) -> Status {
    order(run, unit, |unit, _| Ok(StepAction::Bombard { unit, at: at.into() }))
}

/// Has a unit heal another whenever that is in range.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_repair(run: *mut Run, unit: UnitId, target: UnitId) -> Status {
    order(run, unit, |unit, run| Ok(StepAction::Repair { unit, target: name(run, target)? }))
}

/// Has a unit fire at the nearest one of another team that has `role`; with null, of any role.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_guard(run: *mut Run, unit: UnitId, role: Text) -> Status {
    order(run, unit, |unit, _| {
        Ok(StepAction::Guard { unit, roles: Vec::from_iter(role.read_unless_null("role")?) })
    })
}

/// Takes a unit's orders back.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_stop(run: *mut Run, unit: UnitId) -> Status {
    order(run, unit, |unit, _| Ok(StepAction::Stop { unit }))
}

/// Takes hit points from a unit. Its armour against `damage_type` counts, unless that is null.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_damage(
    run: *mut Run,
    unit: UnitId,
    amount: f64,
    damage_type: Text,
) -> Status {
    order(run, unit, |unit, _| {
        let damage_type = damage_type.read_unless_null("damage_type")?;
        Ok(StepAction::Damage { unit, amount, damage_type })
    })
}

/// Sets or clears one of the project's own animation states.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_set_state(run: *mut Run, unit: UnitId, state: Text, on: bool) -> Status {
    order(run, unit, |unit, _| Ok(StepAction::State { unit, state: state.read("state")?, on }))
}

/// Takes a unit out of the world, leaving no wreck.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_remove(run: *mut Run, unit: UnitId) -> Status {
    order(run, unit, |unit, _| Ok(StepAction::Remove { unit }))
}
