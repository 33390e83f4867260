//! The Source panel: the selected material's file, or any other text of the world.

use egui::{Frame, Ui};
use erdwerk_ocm::is_material_file;
use erdwerk_project::simulation::is_scene_file;

use super::desk::Desk;
use super::origin::is_definition;
use crate::shell::TextView;
use crate::widgets::Picker;

pub(crate) fn show(ui: &mut Ui, desk: &mut Desk, text: &mut TextView) {
    let (origin, file) = (desk.origin(), desk.focus.text_file().to_owned());
    let own = desk.document().map(|document| document.path());
    let others = desk.set().files().filter(|file| is_definition(file) && !is_material_file(file));
    let files: Vec<_> = own
        .into_iter()
        .chain(others)
        .chain(origin.world.as_deref().filter(|world| is_scene_file(world)))
        .collect();
    let choices = || files.iter().map(|file| origin.shown(file)).collect();
    let choice = Frame::new()
        .inner_margin(6)
        .show(ui, |ui| Picker::new("Shown file", &origin.shown(&file)).show(ui, choices))
        .inner;
    if let Some(chosen) =
        choice.and_then(|choice| files.iter().find(|file| origin.shown(file) == choice))
    {
        desk.focus.other_text = (Some(*chosen) != own).then(|| chosen.to_path_buf());
    }
    // Files beyond the project would be written with it, and those may be the game's own.
    let is_projects = file.starts_with(&desk.origin().root);
    ui.add_enabled_ui(is_projects, |ui| text.show(ui, desk.session, &file));
}
