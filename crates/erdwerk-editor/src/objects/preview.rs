//! What the open object is shown doing, and the Preview panel that chooses it. Nothing here is saved.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Button, Color32, Slider, Ui};
use erdwerk_object::{NodeRole, Object, Seat};
use erdwerk_render::{Guest, GunPose, Situation, team_colour};
use glam::Vec3;

use super::desk::Desk;
use crate::theme::{Colours, ROW_HEIGHT};
use crate::widgets::{self, Icon, Picker, Row, section};

const IDLE: &str = "idle";
const TEAMS: i32 = 6;

/// Whether the preview's clock runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Playback {
    #[default]
    Paused,
    /// To the end of the state, so that an editor that is left alone comes to rest.
    Once,
    Looping,
}

#[derive(Default)]
pub(crate) struct Preview {
    pub playback: Playback,
    /// Seconds since the state began.
    pub time: f32,
    /// `None` is `idle`.
    state: Option<String>,
    /// States that hold at the same time.
    also: BTreeSet<String>,
    team_colour: Option<Vec3>,
    /// Yaw and pitch by slot.
    aims: BTreeMap<u32, [f32; 2]>,
    /// The robot in each seat, and the turret in each slot.
    guests: BTreeMap<NodeRole, String>,
}

impl Preview {
    /// Forgets what only fitted the last object.
    pub(crate) fn reset(&mut self) {
        *self = Self { team_colour: self.team_colour, ..Self::default() };
    }

    pub(crate) fn state(&self) -> &str {
        self.state.as_deref().unwrap_or(IDLE)
    }

    pub(crate) fn show_state(&mut self, state: &str) {
        self.state = Some(state.to_owned());
        self.play_once();
    }

    pub(crate) fn play_once(&mut self) {
        self.time = 0.0;
        if self.playback == Playback::Paused {
            self.playback = Playback::Once;
        }
    }

    /// What the renderer is to show while the state holds.
    pub(crate) fn situation(&self, object: &Object, desk: &Desk) -> Situation {
        let mut situation = Situation::in_state(self.state());
        situation.states.extend(self.also.iter().cloned());
        situation.team_colour = self.team_colour.unwrap_or(situation.team_colour);
        let guest_situation = situation.clone();
        let occupied = self.guests.iter().filter_map(|(&role, guest)| {
            let shown = match object.seats().find(|seat| seat.role() == role) {
                Some(seat) => object.seat_object(seat, guest)?,
                None => guest,
            };
            Some(Guest::new(role, shown, guest_situation.clone()))
        });
        situation.crew = occupied.collect();
        situation.guns = (0..object.num_guns)
            .map(|slot| {
                let [yaw, pitch] = self.aims.get(&slot).copied().unwrap_or_default();
                let limits = turn_limits(desk, object, slot);
                GunPose::aimed(yaw.clamp(-limits[0], limits[0]), pitch.clamp(-limits[1], limits[1]))
            })
            .collect();
        situation
    }
}

/// How far the gun in `slot` turns to either side and up or down, in degrees.
fn turn_limits(desk: &Desk, object: &Object, slot: u32) -> [f32; 2] {
    let gun = object.gun_in(slot, None).and_then(|id| desk.definitions().gun(id));
    gun.map_or([180.0, 90.0], |gun| {
        [gun.max_turn_horizontal.min(180.0) as f32, gun.max_turn_vertical as f32]
    })
}

pub(crate) fn show(ui: &mut Ui, desk: &mut Desk) {
    let Some(open) = desk.open() else {
        return widgets::empty_state(
            ui,
            Icon::Play,
            "Open an object to see it move, aim and carry its crew.",
        );
    };
    let object = &*open.object;
    widgets::scroll(ui, |ui| {
        section(ui, "States", false, |ui| states(ui, &mut desk.work.preview, object));
        section(ui, "Team colour", false, |ui| teams(ui, &mut desk.work.preview));
        if object.num_guns > 0 {
            section(ui, "Aim", false, |ui| {
                (0..object.num_guns).for_each(|slot| aim(ui, desk, object, slot))
            });
        }
        if object.seats().next().is_some() || object.num_turrets > 0 {
            section(ui, "Crew and turrets", false, |ui| guests(ui, &mut desk.work.preview, object));
        }
    });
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
    ui.label(egui::RichText::new("Ctrl-click lets several hold at once.").small().weak());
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

fn aim(ui: &mut Ui, desk: &mut Desk, object: &Object, slot: u32) {
    let limits = turn_limits(desk, object, slot);
    let angles = desk.work.preview.aims.entry(slot).or_default();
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
