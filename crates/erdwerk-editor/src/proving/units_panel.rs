//! The list of units with their hit points and states, the selected unit's orders, and the log.

use egui::{Color32, Key, ProgressBar, RichText, ScrollArea, Ui};
use erdwerk_play::{FRAME_SECONDS, Unit};
use erdwerk_render::team_colour;
use erdwerk_scene::StepAction;

use super::lacks;
use super::message::{Message, Output};
use super::orders::follow_clicks;
use super::trial::Trial;
use crate::shell::{Command, Commands, command_buttons};
use crate::theme::Colours;
use crate::widgets::{self, Icon, ListRow, Row, one_line, symbols};

const GUARD: &str = "Guard";
const STOP: &str = "Stop";
const LEAVE: &str = "Leave the seat";
const HURT: &str = "Hurt by a quarter";
const REMOVE: &str = "Remove the unit";

pub(crate) fn colour_of(unit: &Unit) -> Color32 {
    let [red, green, blue] = team_colour(unit.team()).to_array().map(|share| (share * 255.0) as u8);
    Color32::from_rgb(red, green, blue)
}

/// The share of its hit points that a unit has, if it can lose any.
pub(crate) fn health(unit: &Unit) -> Option<f32> {
    unit.blueprint().object.vulnerable.then(|| (unit.hit_points() / unit.max_hit_points()) as f32)
}

pub(crate) fn health_colour(share: f32, colours: &Colours) -> Color32 {
    match share {
        0.5.. => colours.good,
        0.25.. => colours.warning,
        _ => colours.error,
    }
}

/// Such as `move, shoot, on fire`.
fn condition(unit: &Unit) -> String {
    let mut words = unit.states();
    words.extend(unit.is_burning().then_some("on fire"));
    words.extend(unit.is_disabled().then_some("disabled"));
    words.join(", ")
}

pub(crate) fn commands(commands: &mut Commands, trial: &Trial, out: &mut Output) {
    let selected = trial.selected_unit();
    let name = selected.map(|unit| trial.simulation().label(unit.id())).unwrap_or_default();
    let unit = || name.clone();
    let amount = selected.map_or(0.0, |unit| unit.max_hit_points() / 4.0);
    let is_seated = selected
        .is_some_and(|unit| unit.carrier().is_some() && !unit.blueprint().object.is_turret());
    let orders = [
        (GUARD, Icon::Shield, Key::G, true, StepAction::Guard { unit: unit(), roles: Vec::new() }),
        (STOP, Icon::Hand, Key::H, true, StepAction::Stop { unit: unit() }),
        (LEAVE, Icon::DoorOpen, Key::L, is_seated, StepAction::Leave { unit: unit() }),
        (
            HURT,
            Icon::HeartCrack,
            Key::Minus,
            true,
            StepAction::Damage { unit: unit(), amount, damage_type: None },
        ),
        (REMOVE, Icon::Trash2, Key::Delete, true, StepAction::Remove { unit: unit() }),
    ];
    let has_unit = selected.is_some();
    commands.menu("Trial");
    for (title, icon, key, applies, action) in orders {
        if commands.offer(Command::new(title).icon(icon).key(key).enabled(has_unit && applies)) {
            out.send(Message::Act(action));
        }
    }
}

pub(crate) fn show(ui: &mut Ui, trial: &Trial, out: &mut Output) {
    widgets::scroll(ui, |ui| {
        show_selected(ui, trial, out);
        ui.add_space(6.0);
        let mut units: Vec<_> = trial.units().collect();
        // Each crew follows its carrier.
        units.sort_by_key(|(_, unit)| {
            (
                unit.team(),
                unit.carrier().map_or(unit.id(), |(carrier, _)| carrier),
                unit.carrier().is_some(),
            )
        });
        for (name, unit) in units {
            follow_clicks(&row(ui, name, &unit, trial), trial, unit.id(), out);
        }
    });
}

fn row(ui: &mut Ui, name: &str, unit: &Unit, trial: &Trial) -> egui::Response {
    let state =
        unit.carrier().map_or_else(|| unit.states()[0].to_owned(), |(_, seat)| seat.to_string());
    let detail = match health(unit) {
        Some(_) => format!("{state} · {:.0}", unit.hit_points().ceil()),
        None => state,
    };
    ListRow::new(name)
        .name(&format!("Unit {name}"))
        .coloured_icon(symbols::of_type(unit.blueprint().object.kind), colour_of(unit))
        .badge(unit.is_burning().then(|| (Icon::Flame, Colours::of(ui).error)))
        .detail(&detail)
        .margins(if unit.carrier().is_some() { 16.0 } else { 0.0 }, 0.0)
        .selected(trial.selected == Some(unit.id()))
        .show(ui)
}

fn show_selected(ui: &mut Ui, trial: &Trial, out: &mut Output) {
    let Some(unit) = trial.selected_unit() else {
        ui.weak("Click a unit to give it orders.");
        return;
    };
    let (name, object) = (trial.simulation().label(unit.id()), &unit.blueprint().object);

    widgets::card(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(widgets::strong(&name));
            if !name.starts_with(unit.object()) {
                ui.weak(unit.object());
            }
        });
        if let Some(share) = health(&unit) {
            ui.add(
                ProgressBar::new(share)
                    .fill(health_colour(share, Colours::of(ui)))
                    .desired_height(5.0),
            )
            .accessible_name("Hit points left");
            ui.label(format!(
                "{:.0} of {:.0} hit points",
                unit.hit_points().ceil(),
                unit.max_hit_points()
            ));
        }
        one_line(ui, RichText::new(format!("States: {}", condition(&unit))).weak());
        for catalogue in trial.run.setup().catalogue.iter() {
            let lacking = lacks::for_a_fight(catalogue.definitions(), unit.object());
            lacking.iter().for_each(|lack| lacks::show(ui, lack, out));
        }
        for state in object
            .anim_states
            .iter()
            .filter(|state| !object.kind.states().contains(&state.as_str()))
        {
            let holds = unit.states().contains(&state.as_str());
            if let Some(on) = Row::new(state)
                .show(ui, |ui| widgets::flag(ui, &format!("State {state}"), holds))
                .inner
            {
                out.send(Message::Act(StepAction::State {
                    unit: name.clone(),
                    state: state.clone(),
                    on,
                }));
            }
        }
        ui.horizontal(|ui| command_buttons(ui, &[GUARD, STOP, LEAVE, HURT, REMOVE]));
    });
}

pub(crate) fn show_log(ui: &mut Ui, trial: &Trial, out: &mut Output) {
    let colours = Colours::of(ui);
    let height = ui.text_style_height(&egui::TextStyle::Body);
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, height);
    if trial.is_log_cut {
        ui.weak("  The oldest lines have been dropped.");
    }
    let area = ScrollArea::vertical().auto_shrink(false).content_margin(6).stick_to_bottom(true);
    area.show_rows(ui, height, trial.lines_so_far(), |ui, rows| {
        for line in trial.log.range(rows) {
            let text = format!("{:.1} s:  {}", line.frame as f64 * FRAME_SECONDS, line.text);
            let colour = if line.is_warning { colours.warning } else { colours.text };
            ui.horizontal(|ui| {
                one_line(ui, RichText::new(text).color(colour));
                line.lack.iter().for_each(|lack| lacks::link(ui, lack, out));
            });
        }
    });
}
