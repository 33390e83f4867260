//! The Source panel: the selected material's file, or any other text of the world.

use egui::{Frame, Ui};
use erdwerk_ocm::is_material_file;
use erdwerk_project::simulation::{is_definition, is_scene_file};

use super::message::{Message, Output};
use super::view::View;

use crate::shell::TextView;
use crate::widgets::Picker;

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output, text: &mut TextView) {
    let (origin, file) = (view.origin(), view.selection.text_file().to_owned());
    let own = view.document().map(|document| document.path());
    let others = view.set().files().filter(|file| is_definition(file) && !is_material_file(file));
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
        out.send(Message::ShowText((Some(*chosen) != own).then(|| chosen.to_path_buf())));
    }
    // Files beyond the project would be written with it, and those may be the game's own.
    let is_projects = file.starts_with(&view.origin().root);
    ui.add_enabled_ui(is_projects, |ui| text.show(ui, view.session, &file, out));
}
