//! The Preview panel: the state, team, aim and crew that the open object is shown with.

use egui::{Button, Color32, Slider, Ui};
use erdwerk_object::{NodeRole, Object, Seat};
use erdwerk_render::team_colour;
use glam::Vec3;

use super::message::{Message, Output};
use super::preview::{Preview, turn_limits};
use super::view::View;
use crate::theme::{Colours, ROW_HEIGHT};
use crate::widgets::{self, Icon, Picker, Row, faint, section};

const TEAMS: i32 = 6;

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output) {
    let Some(open) = view.open() else {
        return widgets::empty_state(
            ui,
            Icon::Play,
            "Open an object to see it move, aim and carry its crew.",
        );
    };
    let (object, mut preview) = (&*open.object, view.state.preview.clone());
    widgets::scroll(ui, |ui| {
        section(ui, "States", false, |ui| states(ui, &mut preview, object));
        section(ui, "Team colour", false, |ui| teams(ui, &mut preview));
        if object.num_guns > 0 {
            section(ui, "Aim", false, |ui| {
                for slot in 0..object.num_guns {
                    aim(ui, &mut preview, slot, turn_limits(view.definitions(), object, slot));
                }
            });
        }
        if object.seats().next().is_some() || object.num_turrets > 0 {
            section(ui, "Crew and turrets", false, |ui| guests(ui, &mut preview, object));
        }
    });
    if preview != view.state.preview {
        out.send(Message::Preview(preview));
    }
}

fn states(ui: &mut Ui, preview: &mut Preview, object: &Object) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        for state in &object.anim_states {
            let holds = preview.state() == state || preview.also.contains(state);
            if !ui
                .add(Button::new(state).selected(holds))
                .accessible_name(format!("Preview {state}"))
                .clicked()
            {
                continue;
            }
            if !ui.input(|input| input.modifiers.command) {
                preview.also.clear();
                preview.show_state(state);
            } else if !preview.also.remove(state) {
                preview.also.insert(state.clone());
            }
        }
    });
    ui.label(faint("Ctrl-click lets several hold at once."));
}

fn teams(ui: &mut Ui, preview: &mut Preview) {
    let current = preview.team_colour.unwrap_or(team_colour(0));
    let bytes = |colour: Vec3| colour.to_array().map(|part| (part * 255.0).round() as u8);
    ui.horizontal_wrapped(|ui| {
        for team in 0..TEAMS {
            let [red, green, blue] = bytes(team_colour(team));
            let outline = if team_colour(team) == current {
                Colours::of(ui).strong
            } else {
                Color32::TRANSPARENT
            };
            let swatch =
                Button::new("").fill(Color32::from_rgb(red, green, blue)).stroke((1.0, outline));
            let name = format!("Team {team}");
            if ui
                .add_sized([ROW_HEIGHT; 2], swatch)
                .accessible_name(&name)
                .on_hover_text(name)
                .clicked()
            {
                preview.team_colour = Some(team_colour(team));
            }
        }
        ui.add_space(8.0);
        ui.weak("Any");
        let mut any = bytes(current);
        if ui.color_edit_button_srgb(&mut any).accessible_name("Any team colour").changed() {
            preview.team_colour = Some(Vec3::from_array(any.map(|part| f32::from(part) / 255.0)));
        }
    });
}

fn aim(ui: &mut Ui, preview: &mut Preview, slot: u32, limits: [f32; 2]) {
    let angles = preview.aims.entry(slot).or_default();
    for ((angle, limit), direction) in
        angles.iter_mut().zip(limits).zip(["sideways", "up and down"])
    {
        let label = format!("gun:{slot} {direction}");
        let row = Row::new(&label).resettable(*angle != 0.0).show(ui, |ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 42.0;
            ui.add(Slider::new(angle, -limit..=limit).show_value(false).trailing_fill(false))
                .accessible_name(&label);
            ui.weak(format!("{angle:.0}°"));
        });
        if row.reset {
            *angle = 0.0;
        }
    }
}

fn guests(ui: &mut Ui, preview: &mut Preview, object: &Object) {
    let seats = object.seats().map(|seat| {
        let forms =
            if seat == Seat::Driver { &object.driver_mapping } else { &object.passenger_mapping };
        (
            seat.role(),
            forms.keys().cloned().collect::<Vec<_>>(),
            "Map a robot to this seat in the configuration first.",
        )
    });
    let turrets = (0..object.num_turrets).map(|slot| {
        let legal = object
            .turret_mapping
            .iter()
            .filter(|row| row.slot == slot)
            .map(|row| row.turret.clone());
        (
            NodeRole::Turret(slot),
            legal.collect(),
            "Allow a turret in this slot in the configuration first.",
        )
    });
    for (role, choices, if_empty) in seats.chain(turrets) {
        let (label, name) = (role.to_string(), format!("Occupant of {role}"));
        let current = preview.guests.get(&role).map_or("", String::as_str);
        let picker = Picker::new(&name, current).or_none("Empty").if_empty(if_empty);
        match Row::new(&label).show(ui, |ui| picker.show(ui, || choices)).inner {
            Some(guest) if guest.is_empty() => drop(preview.guests.remove(&role)),
            Some(guest) => drop(preview.guests.insert(role, guest)),
            None => {}
        }
    }
}
