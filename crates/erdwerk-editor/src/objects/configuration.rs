//! The Configuration panel: the fields of the open object, gun or project.

use egui::{Align, Label, Layout, RichText, Ui, vec2};
use erdwerk_object::{DefinitionKind, Document, Field, Gun, KeyPath, Object, Settings};
use erdwerk_project::objects::Assembly;

use super::TEXT;
use super::browser::{ADD_ASSETS, TRY_IT};
use super::desk::{Desk, Subject};
use super::form::Form;
use super::prompts::Prompt;
use crate::shell::Commands;
use crate::theme::{Colours, ROW_HEIGHT};
use crate::widgets::{self, Icon, icon, symbols};

/// The version is not the user's to choose, and nodes have panels of their own.
fn is_configuration(field: &Field) -> bool {
    !matches!(field.name, "format" | "node")
}

pub(crate) fn show(
    ui: &mut Ui,
    desk: &mut Desk,
    commands: &mut Commands,
    assembly: Option<&Assembly>,
) {
    let subject = desk.work.subject.clone();
    let Some(document) = desk.subject_document() else {
        return match subject {
            Subject::Settings => offer_settings(ui, desk),
            _ => widgets::empty_state(
                ui,
                Icon::SlidersHorizontal,
                "Create an object to configure it here.",
            ),
        };
    };
    let open = desk.open();
    let id = desk.subject().map_or("Project settings".to_owned(), |(_, id)| id);
    ui.push_id(&id, |ui| {
        widgets::scroll(ui, |ui| {
            let (symbol, fields, object) = match (&subject, &open) {
                (Subject::Object, Some(open)) => {
                    (symbols::of_type(open.object.kind), Object::FIELDS, Some(&*open.object))
                }
                (Subject::Object, None) => (Icon::FileX, Object::FIELDS, None),
                (Subject::Gun(_), _) => (symbols::GUN, Gun::FIELDS, None),
                (Subject::Settings, _) => (Icon::Settings, Settings::FIELDS, None),
            };
            heading(ui, symbol, &id, |ui| {
                if object.is_some() && widgets::button(ui, Icon::Play, TRY_IT).clicked() {
                    commands.request(TRY_IT);
                }
            });
            if !file_state(ui, desk, document) {
                return;
            }
            let mut form = Form::new(desk, document);
            (form.object, form.assembly) = (object, assembly);
            let is_known =
                |key: &String| Field::find(fields, key).is_some_and(|field| field.name != "format");
            form.problems_where(ui, |path| !path.keys().first().is_some_and(is_known));
            let table = form.table(KeyPath::default(), "", fields);
            form.sections(ui, &table, is_configuration, &mut |ui, desk, field| match (
                field.name, object,
            ) {
                ("gun_mapping", Some(object)) if object.num_guns > 0 => {
                    guns_in_place(ui, desk, object)
                }
                ("assets", _) if widgets::button(ui, Icon::FolderPlus, ADD_ASSETS).clicked() => {
                    commands.request(ADD_ASSETS);
                }
                _ => {}
            });
            form.apply();
        });
    });
}

/// The title of an inspector, with `buttons` from the right.
pub(crate) fn heading(ui: &mut Ui, symbol: Icon, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let colours = Colours::of(ui);
    let size = vec2(ui.available_width(), ROW_HEIGHT + 4.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        buttons(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(icon(symbol).size(17.0).color(colours.accent));
            ui.add(Label::new(RichText::new(title).heading().color(colours.strong)).truncate());
        });
    });
}

/// Says so if the file is packed or cannot be edited as a form. Returns whether to show the form.
fn file_state(ui: &mut Ui, desk: &mut Desk, document: &Document) -> bool {
    if desk.session.project.vfs().is_packed(document.path()) {
        widgets::card(ui, |ui| {
            ui.add(Label::new("This lies inside a pack, and is read-only.").wrap());
            if widgets::button(ui, Icon::PackageOpen, "Copy out of the pack…").clicked() {
                desk.session.offer_copy(document.path());
            }
        });
    }
    let Err(problem) = document.draft() else { return true };
    widgets::card(ui, |ui| {
        widgets::problem_line(ui, &problem);
        if widgets::button(ui, Icon::FileText, "Edit the text").clicked() {
            desk.session.raise(TEXT);
        }
    });
    false
}

/// A folded form for each gun that the object carries.
fn guns_in_place(ui: &mut Ui, desk: &mut Desk, object: &Object) {
    let ids: std::collections::BTreeSet<_> =
        object.gun_mapping.iter().map(|row| &row.gun).collect();
    for id in ids {
        let Some(document) = desk.definitions().find(DefinitionKind::Gun, id) else { continue };
        widgets::card(ui, |ui| {
            let header = egui::CollapsingHeader::new(widgets::strong(format!("Edit {id}")));
            header.show_unindented(ui, |ui| {
                if file_state(ui, desk, document) {
                    let mut form = Form::new(desk, document);
                    form.object = Some(object);
                    let table = form.table(KeyPath::default(), id, Gun::FIELDS);
                    form.rows(ui, &table, is_configuration);
                    form.apply();
                }
            });
        });
    }
    if widgets::button(ui, symbols::GUN, "New gun for this object…").clicked() {
        desk.work.prompt = Some(Prompt::new_gun(desk, true));
    }
}

fn offer_settings(ui: &mut Ui, desk: &mut Desk) {
    let text = "This folder has no erdwerk.toml. \
                That file holds the game's vocabularies and further asset folders.";
    widgets::empty_state(ui, Icon::Settings, text);
    if ui.vertical_centered(|ui| widgets::primary_button(ui, "Create erdwerk.toml")).inner.clicked()
    {
        let (_, create) = desk.new_settings();
        desk.session.apply(create);
    }
}
