//! The Particles panel: a particle system's settings, below a picture of it as it plays.

mod prompt;
mod show;

use egui::{Frame, Ui};
use erdwerk_model::ParticleSystem;
use erdwerk_ogre::{AssetKind, ParticleSetting};

pub(crate) use self::prompt::NewParticles;
use self::show::Show;
use super::form::axes;
use super::message::{Message, Output, Question};
use super::view::View;
use crate::shell::{Command, Commands, Place, Request, command_buttons, run_command};
use crate::widgets::{self, Icon, Number, Picker, Row};

pub(crate) const NEW_PARTICLES: &str = "New particle system…";

pub(crate) fn offer(commands: &mut Commands, out: &mut Output) {
    commands.menu("File");
    if commands.offer(Command::new(NEW_PARTICLES).icon(Icon::Sparkles)) {
        out.send(Message::Ask(Question::NewParticles));
    }
}

#[derive(Default)]
pub(crate) struct Panel {
    show: Show,
}

impl Panel {
    pub(crate) fn mark_stale(&mut self) {
        self.show.mark_stale();
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, view: &View, out: &mut Output) {
        let name = view.state.particles.as_deref();
        Frame::new().inner_margin(8).show(ui, |ui| {
            ui.horizontal(|ui| {
                let picker = Picker::new("Particle system", name.unwrap_or_default())
                    .width(ui.available_width() - 30.0);
                if let Some(chosen) =
                    view.index.pick(ui, picker, AssetKind::ParticleSystem, |_| true)
                {
                    out.send(Message::TuneParticles(chosen));
                }
                command_buttons(ui, &[NEW_PARTICLES]);
            });
        });
        let Some(name) = name else {
            widgets::empty_state(
                ui,
                Icon::Sparkles,
                "Choose a particle system, or make one from a preset.",
            );
            if ui.vertical_centered(|ui| ui.button(NEW_PARTICLES)).inner.clicked() {
                run_command(ui, NEW_PARTICLES);
            }
            return;
        };
        if let Some(system) = self.show.picture(ui, view, name) {
            widgets::scroll(ui, |ui| settings(ui, view, out, &system));
        }
    }
}

fn settings(ui: &mut Ui, view: &View, out: &mut Output, system: &ParticleSystem) {
    for group in ParticleSetting::all(system).chunk_by(|a, b| a.group == b.group) {
        widgets::section(ui, &group[0].group, false, |ui| {
            for (index, setting) in group.iter().enumerate() {
                let row =
                    Row::new(&setting.label).help(setting.help).stacked(setting.numbers.len() == 3);
                let changed = ui.push_id(index, |ui| row.show(ui, |ui| control(ui, setting)).inner);
                if let Some(numbers) = changed.inner {
                    out.edit(setting.change(view.session.project.vfs(), system, &numbers));
                }
            }
        });
    }
    if widgets::button(ui, Icon::FileText, "Edit its script").clicked() {
        out.request(Request::Reveal(Place::file(&system.file)));
    }
}

/// Returns the new numbers if the user changed one.
fn control(ui: &mut Ui, setting: &ParticleSetting) -> Option<Vec<f32>> {
    let name = format!("{} {}", setting.group, setting.label.to_lowercase());
    let (unit, [least, greatest]) = (setting.unit, setting.range.map(f64::from));
    let mut numbers = setting.numbers.clone();
    match numbers[..] {
        [red, green, blue, alpha] => {
            let mut colour = [red, green, blue].map(|share| (share * 255.0).round() as u8);
            ui.spacing_mut().interact_size.x =
                (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
            if ui.color_edit_button_srgb(&mut colour).accessible_name(&name).changed() {
                numbers[..3].copy_from_slice(&colour.map(|byte| f32::from(byte) / 255.0));
            }
            let name = format!("{name} opacity");
            let opacity = Number::new(&name, f64::from(alpha) * 100.0).unit("% opaque").integer();
            numbers[3] = opacity
                .range(0.0..=100.0)
                .speed(0.5)
                .show(ui)
                .map_or(alpha, |it| it as f32 / 100.0);
            (numbers != setting.numbers).then_some(numbers)
        }
        [x, y, z] => {
            let old = [x, y, z].map(f64::from);
            let new = axes(ui, &name, old, |number| number.unit(unit).range(least..=greatest))?;
            Some(new.map(|number| number as f32).into())
        }
        _ => {
            let count = numbers.len() as f32;
            let width =
                (ui.available_width() - (count - 1.0) * ui.spacing().item_spacing.x) / count;
            for (place, number) in numbers.iter_mut().enumerate() {
                let name = if count > 1.0 { format!("{name} {}", place + 1) } else { name.clone() };
                let field = Number::new(&name, (*number).into()).unit(unit).range(least..=greatest);
                *number = field.width(width.floor()).show(ui).map_or(*number, |new| new as f32);
            }
            (numbers != setting.numbers).then_some(numbers)
        }
    }
}
