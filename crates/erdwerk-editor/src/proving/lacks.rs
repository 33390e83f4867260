//! What a unit lacks for an order, with a link to the field that would give it that.

use egui::Ui;
use erdwerk_object::{Definitions, Field, Object};
use erdwerk_project::objects::{Ability, Lack};
use erdwerk_scene::{Simulation, StepAction};

use super::message::Output;
use crate::shell::{Place, Request};
use crate::widgets::paragraph;

/// What the unit that gets `order`, or else its target, lacks for it.
pub(crate) fn for_order(
    definitions: &Definitions,
    simulation: &Simulation,
    order: &StepAction,
) -> Option<Lack> {
    let needs = match order {
        StepAction::Drive { unit, .. } => vec![(unit, Ability::Move)],
        StepAction::Attack { unit, target } => {
            vec![(unit, Ability::Shoot), (target, Ability::BeHurt)]
        }
        StepAction::Bombard { unit, .. } => vec![(unit, Ability::Shoot)],
        StepAction::Repair { unit, target } => {
            vec![(unit, Ability::Repair), (target, Ability::BeRepaired)]
        }
        StepAction::Board { unit, into, .. } => {
            vec![(into, Ability::BeBoarded), (unit, Ability::Move)]
        }
        StepAction::Damage { unit, .. } => vec![(unit, Ability::BeHurt)],
        _ => Vec::new(),
    };
    needs.into_iter().find_map(|(name, ability)| {
        ability.lack(definitions, simulation.world().unit(simulation.unit(name)?)?.object())
    })
}

/// What a unit of this object lacks for a fight. Not every building is meant to move or to shoot.
pub(crate) fn for_a_fight(definitions: &Definitions, id: &str) -> Vec<Lack> {
    let is_unit = definitions.object(id).is_some_and(|object| object.kind.leaves_wreck());
    let lacks = [Ability::Move, Ability::Shoot, Ability::BeHurt]
        .into_iter()
        .filter_map(|it| it.lack(definitions, id));
    lacks.filter(|lack| is_unit && lack.key.last() != "type").collect()
}

/// The lack in words, and the link.
pub(crate) fn show(ui: &mut Ui, lack: &Lack, out: &mut Output) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        paragraph(ui, &lack.message);
        link(ui, lack, out);
    });
}

pub(crate) fn link(ui: &mut Ui, lack: &Lack, out: &mut Output) {
    let label = Field::find(Object::FIELDS, lack.key.last()).map(Field::label).unwrap_or_default();
    if ui.link(format!("Go to {label}")).clicked() {
        out.request(Request::Reveal(Place::key(&lack.file, lack.key.clone())));
    }
}
