//! What happened in the last frame, for sounds, logs and a game's own rules.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr;

use erdwerk_landscape as landscape;
use erdwerk_play as play;
use erdwerk_scene::Simulation;

use crate::handles::Handle;
use crate::loans::Loan;
use crate::run::Run;
use crate::status::Status;
use crate::units::{UnitId, id_for_c};
use crate::values::Point;

/// The kinds of event. Later versions may add others.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum EventKind {
    /// The unit appeared, as the object `name`.
    Spawned,
    /// It reached the place that it was sent to.
    Arrived,
    /// It took the seat `name` of `other`.
    Boarded,
    /// It is out of its seat in `other`.
    Left,
    /// The driver looks out.
    LookedOut,
    /// It got the turret `other`, in the slot `amount`.
    Installed,
    /// Its gun number `amount` fired from `position`, at `other` if at anybody.
    Fired,
    /// Its shot struck `other` or the ground at `position`, with the blast radius `amount`.
    Hit,
    /// It lost `amount` hit points.
    Damaged,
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
    /// It became the wreckage `name`.
    Wrecked,
    /// It no longer exists.
    Removed,
    /// It keeps an order, but cannot act on it yet.
    OrderHeld,
    /// It gave an order up.
    OrderFailed,
    /// The landscape gave off a puff of smoke, `amount` pixels in size.
    Smoke,
    /// The landscape made the sound `name`.
    Sound,
    /// A material's script made the particle `name`.
    Particle,
    /// A pixel caught fire.
    Ignition,
    /// Digging or blasting freed `amount` of the object `name`.
    Yield,
}

/// Something that happened. Fields that its kind does not mention are 0 or null.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// What it was.
    pub kind: EventKind,
    /// The unit that did it, or that it happened to; none for the landscape's events.
    pub unit: UnitId,
    /// See its kind.
    pub other: UnitId,
    /// See its kind. Otherwise it is where the unit is now, or the middle of the pixel.
    pub position: Point,
    /// See its kind.
    pub amount: f64,
    /// See its kind.
    pub name: *const c_char,
    /// A line for a log. Null for the landscape's events, and for effects that come and go.
    pub text: *const c_char,
}

impl Event {
    fn of_unit(event: &play::Event, simulation: &Simulation, loan: &mut Loan) -> Option<Self> {
        use play::EventKind as Play;
        let unit = simulation.world().unit(event.unit);
        let mut position = unit.map(|unit| unit.position()).unwrap_or_default();
        let (kind, other, amount, name) = match event.kind.clone() {
            Play::Spawned { object } => (EventKind::Spawned, None, 0.0, Some(object)),
            Play::Arrived => (EventKind::Arrived, None, 0.0, None),
            Play::Boarded { into, seat } => {
                (EventKind::Boarded, Some(into), 0.0, Some(seat.to_string()))
            }
            Play::Left { from } => (EventKind::Left, Some(from), 0.0, None),
            Play::LookedOut => (EventKind::LookedOut, None, 0.0, None),
            Play::Installed { turret, slot } => {
                (EventKind::Installed, Some(turret), slot.into(), None)
            }
            Play::Fired { slot, from, target, .. } => {
                position = from;
                (EventKind::Fired, target, slot.into(), None)
            }
            Play::Hit { at, victim, blast_radius } => {
                position = at;
                (EventKind::Hit, victim, blast_radius, None)
            }
            Play::Damaged { amount, .. } => (EventKind::Damaged, None, amount, None),
            Play::Repaired => (EventKind::Repaired, None, 0.0, None),
            Play::Ignited => (EventKind::Ignited, None, 0.0, None),
            Play::Quenched => (EventKind::Quenched, None, 0.0, None),
            Play::Disabled => (EventKind::Disabled, None, 0.0, None),
            Play::Destroyed => (EventKind::Destroyed, None, 0.0, None),
            Play::Wrecked { wreckage } => (EventKind::Wrecked, None, 0.0, Some(wreckage)),
            Play::Removed => (EventKind::Removed, None, 0.0, None),
            Play::OrderHeld { .. } => (EventKind::OrderHeld, None, 0.0, None),
            Play::OrderFailed { .. } => (EventKind::OrderFailed, None, 0.0, None),
            _ => return None,
        };
        Some(Self {
            kind,
            unit: id_for_c(event.unit),
            other: id_for_c(other),
            position: position.into(),
            amount,
            name: loan.text_or_null(name.as_deref()),
            text: loan.text_or_null(simulation.log_line(event).as_deref()),
        })
    }

    fn of_landscape(
        event: &landscape::Event,
        simulation: &Simulation,
        loan: &mut Loan,
    ) -> Option<Self> {
        use landscape::Event as Land;
        let (kind, pixel, amount, name) = match *event {
            Land::Smoke { x, y, size } => (EventKind::Smoke, [x, y], size.into(), None),
            Land::Sound { x, y, ref name } => (EventKind::Sound, [x, y], 0.0, Some(&**name)),
            Land::Particle { x, y, ref name } => (EventKind::Particle, [x, y], 0.0, Some(&**name)),
            Land::Ignition { x, y } => (EventKind::Ignition, [x, y], 0.0, None),
            Land::Yield { x, y, ref object, count, .. } => {
                (EventKind::Yield, [x, y], count.into(), Some(&**object))
            }
            _ => return None,
        };
        Some(Self {
            kind,
            unit: id_for_c(None),
            other: id_for_c(None),
            position: simulation.scale()?.point(pixel).into(),
            amount,
            name: loan.text_or_null(name),
            text: ptr::null(),
        })
    }
}

/// What happened in the last frame that was played, and through the calls just before it.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_events(
    run: *mut Run,
    events: Option<&mut MaybeUninit<*const Event>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Run::answer_list(run, events, count, |Run { run, loans, .. }| {
        let simulation = run.simulation();
        Ok(loans.lend("events", |loan| {
            let mut events = Vec::new();
            for event in simulation.unit_events() {
                events.extend(Event::of_unit(event, simulation, loan));
            }
            for event in simulation.landscape_events() {
                events.extend(Event::of_landscape(event, simulation, loan));
            }
            loan.list(events)
        }))
    })
}
