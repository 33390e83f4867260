//! What a right click tells the selected unit to do.

use erdwerk_play::UnitId;
use erdwerk_project::simulation::rounded;
use erdwerk_scene::StepAction;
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
pub(crate) fn order_for(trial: &Trial, target: Target, fires: bool) -> Option<StepAction> {
    let (simulation, own) = (trial.simulation(), trial.selected_unit()?);
    let unit = simulation.label(own.id());
    let other = match target {
        Target::Place(at) if fires => return Some(StepAction::Bombard { unit, at: rounded(at) }),
        Target::Place(to) => return Some(StepAction::Drive { unit, to: rounded(to) }),
        Target::Unit(id) => simulation.world().unit(id).filter(|_| id != own.id())?,
    };
    let target = simulation.label(other.id());
    Some(if fires || other.team() != own.team() {
        StepAction::Attack { unit, target }
    } else if let Some(seat) = other.seat_for(&own) {
        StepAction::Board { unit, into: target, seat }
    } else {
        StepAction::Repair { unit, target }
    })
}

/// What an order will do, for the hint at the foot of the field.
pub(crate) fn describe(order: &StepAction) -> String {
    match order {
        StepAction::Attack { target, .. } => format!("attack {target}"),
        StepAction::Board { into, .. } => format!("board {into}"),
        StepAction::Repair { target, .. } => format!("repair {target}"),
        StepAction::Bombard { .. } => "fire at this place".into(),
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
