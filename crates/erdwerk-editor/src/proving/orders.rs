//! What a right click tells the selected unit to do.

use erdwerk_play::UnitId;
use erdwerk_project::simulation::rounded;
use erdwerk_scene::Action;
use glam::DVec3;

use super::message::{Message, Output};
use super::trial::Trial;

/// What the pointer is on.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Unit(UnitId),
    Place(DVec3),
}

/// Attack a foe; board or repair a friend; go to a place, or with `fires` shoot at it.
pub(crate) fn order_for(trial: &Trial, target: Target, fires: bool) -> Option<Action> {
    let (simulation, own) = (trial.simulation(), trial.selected_unit()?);
    let unit = simulation.label(own.id());
    let other = match target {
        Target::Place(at) if fires => return Some(Action::Bombard { unit, at: rounded(at) }),
        Target::Place(to) => return Some(Action::Drive { unit, to: rounded(to) }),
        Target::Unit(id) => simulation.world().unit(id).filter(|_| id != own.id())?,
    };
    let target = simulation.label(other.id());
    Some(if fires || other.team() != own.team() {
        Action::Attack { unit, target }
    } else if let Some(seat) = other.seat_for(&own) {
        Action::Board { unit, into: target, seat }
    } else {
        Action::Repair { unit, target }
    })
}

/// What an order will do, for the hint at the foot of the field.
pub(crate) fn describe(order: &Action) -> String {
    match order {
        Action::Attack { target, .. } => format!("attack {target}"),
        Action::Board { into, .. } => format!("board {into}"),
        Action::Repair { target, .. } => format!("repair {target}"),
        Action::Bombard { .. } => "fire at this place".into(),
        _ => "go here".into(),
    }
}

/// A click on a unit, wherever it is shown: the left button selects it, the right one aims an order at it.
pub(crate) fn follow_clicks(
    response: &egui::Response,
    trial: &Trial,
    unit: UnitId,
    out: &mut Output,
) {
    if response.clicked() {
        out.send(Message::Select(unit));
    }
    let fires = response.ctx.input(|input| input.modifiers.command);
    if response.secondary_clicked()
        && let Some(order) = order_for(trial, Target::Unit(unit), fires)
    {
        out.send(Message::Act(order));
    }
}
