//! The Source panel: the selected material's file, or any other text of the world.

use std::path::{Path, PathBuf};

use egui::{Frame, Ui};
use erdwerk_ocm::is_material_file;
use erdwerk_project::simulation::{is_definition, is_scene_file};

use super::message::{Message, Output};
use super::view::View;

use crate::shell::TextView;
use crate::widgets::Picker;

const MAP_TEXTS: [&str; 4] = ["Map.c", "Landscape.txt", "Scenario.txt", "ParameterDefs.txt"];

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output, text: &mut TextView) {
    let (origin, file) = (view.origin(), view.selection.text_file().to_owned());
    let own = view.document().map(|document| document.path());
    let (shown, frame) = (origin.shown(&file), Frame::new().inner_margin(6));
    let picker = Picker::new("Shown file", &shown);
    let chosen = frame.show(ui, |ui| picker.among(ui, || texts(view), |file| origin.shown(file)));
    if let Some(chosen) = chosen.inner {
        out.send(Message::ShowText((Some(chosen.as_path()) != own).then_some(chosen)));
    }
    // Files beyond the project would be written with it, and those may be the game's own.
    let is_projects = file.starts_with(&view.origin().root);
    ui.add_enabled_ui(is_projects, |ui| text.show(ui, view.session, &file, out));
}

/// The selected material's file, and the world's other texts.
fn texts(view: &View) -> Vec<PathBuf> {
    let own = view.document().map(|document| document.path());
    let others = view.set().files().filter(|file| is_definition(file) && !is_material_file(file));
    let scene = view.origin().world.as_deref().filter(|world| is_scene_file(world));
    let mut files: Vec<_> =
        own.into_iter().chain(others).chain(scene).map(Path::to_owned).collect();
    let in_scenario = |name| view.session.project.vfs().find(view.experiment.map.as_ref()?, name);
    for file in MAP_TEXTS.into_iter().filter_map(in_scenario) {
        if !files.contains(&file) {
            files.push(file);
        }
    }
    files
}
