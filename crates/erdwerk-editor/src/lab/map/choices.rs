//! What a generated map depends on: the seed, the number of players, and the scenario's parameters.

use egui::{Popup, PopupCloseBehavior, Ui};
use erdwerk_scene::scenario::{MapChoices, Parameter, Scenario};

use super::strip::play_seed;
use crate::lab::message::{Message, Output};
use crate::lab::origin::Origin;
use crate::lab::view::View;
use crate::widgets::{Icon, Number, button, strong};

pub(super) fn show(ui: &mut Ui, view: &View, out: &mut Output, scenario: &Scenario) {
    let scene = &view.setup().scene;
    let before = view.origin().choices.as_ref().unwrap_or(&scene.choices);
    let (seed, mut choices) =
        (view.origin().seed.unwrap_or(scene.effective_seed()), before.clone());
    if let Some(seed) = number(ui, "Seed", seed as f64, 0.0, i32::MAX.into()) {
        play_seed(view, out, seed as u64);
    }
    if let Some(players) =
        number(ui, "Players", choices.players.into(), 1.0, MapChoices::MOST_PLAYERS.into())
    {
        choices.players = players as u32;
    }
    if !scenario.parameters().is_empty() {
        let opener = button(ui, Icon::SlidersHorizontal, "Parameters");
        Popup::from_toggle_button_response(&opener)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                scenario.parameters().iter().for_each(|each| parameter(ui, each, &mut choices))
            });
    }
    if view.origin().choices.is_some() {
        // There would be no way to take back the value of a parameter that has been removed.
        choices.parameters.retain(|id, _| scenario.parameters().iter().any(|each| each.id == *id));
    }
    if choices != *before {
        out.send(Message::Load(Origin { choices: Some(choices), ..view.origin().clone() }));
    }
}

fn number(ui: &mut Ui, name: &str, value: f64, least: f64, most: f64) -> Option<f64> {
    ui.label(name);
    Number::new(name, value).integer().range(least..=most).speed(0.05).width(56.0).show(ui)
}

fn parameter(ui: &mut Ui, parameter: &Parameter, choices: &mut MapChoices) {
    let before = choices.parameters.get(&parameter.id).copied().unwrap_or(parameter.default);
    let mut value = before;
    ui.label(strong(&parameter.name));
    ui.horizontal_wrapped(|ui| {
        for (name, option) in &parameter.options {
            ui.selectable_value(&mut value, *option, name);
        }
        if parameter.options.is_empty() {
            let typed = Number::new(&parameter.name, value.into()).integer().show(ui);
            value = typed.map_or(value, |typed| typed as i32);
        }
    });
    if value != before {
        choices.parameters.insert(parameter.id.clone(), value);
    }
}
