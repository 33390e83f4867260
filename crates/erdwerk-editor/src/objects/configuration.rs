//! The Configuration panel: the fields of the open object, gun or project.

use egui::{Align, Layout, RichText, Ui};
use erdwerk_object::{DefinitionKind, Field, KeyPath, Object, TomlDocument};
use erdwerk_project::objects::Assembly;
use erdwerk_source::wording::list;

use super::browser::{ADD_ASSETS, TRY_IT};
use super::form::{Form, VARIANT_GROUP};
use super::layout::TEXT;
use super::message::{Message, Output, Question};
use super::state::Subject;
use super::type_change;
use super::view::View;
use crate::shell::{Request, run_command};
use crate::theme::{Colours, ROW_HEIGHT};
use crate::widgets::{self, Icon, faint, icon, one_line, paragraph, row_from_right, symbols};

/// The version is not the user's to choose, nodes have panels of their own, and a parent is chosen last.
fn is_configuration(field: &Field) -> bool {
    !matches!(field.name, "format" | "node") && field.group != VARIANT_GROUP
}

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output, assembly: Option<&Assembly>) {
    let subject = view.state.subject.clone();
    let Some(document) = view.subject_document() else {
        return match subject {
            Subject::Settings => offer_settings(ui, view, out),
            _ => widgets::empty_state(
                ui,
                Icon::SlidersHorizontal,
                "Create an object to configure it here.",
            ),
        };
    };
    let open = view.open();
    let id = view.subject().map_or("Project settings".to_owned(), |(_, id)| id);
    ui.push_id(&id, |ui| {
        widgets::scroll(ui, |ui| {
            let (symbol, kind, object) = match (&subject, &open) {
                (Subject::Object, Some(open)) => (
                    symbols::of_type(open.object.kind),
                    DefinitionKind::Object,
                    Some(&*open.object),
                ),
                (Subject::Object, None) => (Icon::FileX, DefinitionKind::Object, None),
                (Subject::Gun(_), _) => (symbols::GUN, DefinitionKind::Gun, None),
                (Subject::Settings, _) => (Icon::Settings, DefinitionKind::Settings, None),
            };
            heading(ui, symbol, &id, |ui| {
                if object.is_some() && widgets::button(ui, Icon::Play, TRY_IT).clicked() {
                    run_command(ui, TRY_IT);
                }
            });
            if !file_state(ui, view, out, document) {
                return;
            }
            if let Some(parent) = document.parent() {
                parent_card(ui, out, kind, parent.id());
            }
            let (mut form, fields) = (Form::new(view, document), kind.fields());
            (form.controls.object, form.controls.assembly) = (object, assembly);
            let is_known =
                |key: &String| Field::find(fields, key).is_some_and(|field| field.name != "format");
            form.problems_where(ui, |path| !path.keys().first().is_some_and(is_known));
            let table = form.table(KeyPath::default(), "", fields);
            form.sections(
                ui,
                &table,
                // Without its parent, a variant's other fields would show wrong values.
                |field| {
                    is_configuration(field)
                        && document.parent_id().is_some() == document.parent().is_some()
                },
                &mut |ui, field| match (field.name, object) {
                    ("gun_mapping", Some(object)) if object.num_guns > 0 => {
                        guns_in_place(ui, view, out, object)
                    }
                    ("assets", _)
                        if widgets::button(ui, Icon::FolderPlus, ADD_ASSETS).clicked() =>
                    {
                        run_command(ui, ADD_ASSETS);
                    }
                    _ => {}
                },
            );
            form.sections(ui, &table, |field| field.group == VARIANT_GROUP, &mut |_, _| {});
            if let Some(word) = object.and_then(|_| form.take_word("type")) {
                type_change::request(view, out, &word);
            }
            form.finish(out);
        });
    });
}

/// The title of an inspector, with `buttons` from the right.
pub(crate) fn heading(ui: &mut Ui, symbol: Icon, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let colours = Colours::of(ui);
    row_from_right(ui, ROW_HEIGHT + 4.0, |ui| {
        buttons(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(icon(symbol).size(17.0).color(colours.accent));
            one_line(ui, RichText::new(title).heading().color(colours.strong));
        });
    });
}

fn parent_card(ui: &mut Ui, out: &mut Output, kind: DefinitionKind, parent: &str) {
    widgets::card(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label("A variant of");
            if ui.link(parent).accessible_name(format!("Open {parent}")).clicked() {
                out.send(Message::Open(kind, parent.to_owned()));
            }
        });
        paragraph(ui, faint("Grey fields are inherited, and marked ones overridden."));
    });
}

/// Says so if the file is packed or cannot be edited as a form. Returns whether to show the form.
fn file_state(ui: &mut Ui, view: &View, out: &mut Output, document: &TomlDocument) -> bool {
    if view.session.project.vfs().is_packed(document.path()) {
        widgets::card(ui, |ui| {
            paragraph(ui, "This lies inside a pack, and is read-only.");
            if widgets::button(ui, Icon::PackageOpen, "Copy out of the pack…").clicked() {
                out.request(Request::CopyOut(document.path().to_owned()));
            }
        });
    }
    let Err(problem) = document.draft() else { return true };
    widgets::card(ui, |ui| {
        widgets::problem_line(ui, &problem);
        if widgets::button(ui, Icon::FileText, "Edit the text").clicked() {
            out.request(Request::Raise(TEXT));
        }
    });
    false
}

/// A folded form for each gun that the object carries.
fn guns_in_place(ui: &mut Ui, view: &View, out: &mut Output, object: &Object) {
    let ids: std::collections::BTreeSet<_> =
        object.gun_mapping.iter().map(|row| &row.gun).collect();
    for id in ids {
        let Some(document) = view.definitions().find(DefinitionKind::Gun, id) else { continue };
        widgets::card(ui, |ui| {
            let header = egui::CollapsingHeader::new(widgets::strong(format!("Edit {id}")));
            header.show_unindented(ui, |ui| {
                shared_gun_note(ui, view, id);
                if file_state(ui, view, out, document) {
                    let mut form = Form::new(view, document);
                    form.controls.object = Some(object);
                    let table = form.table(KeyPath::default(), id, DefinitionKind::Gun.fields());
                    form.rows(ui, &table, is_configuration);
                    form.finish(out);
                }
            });
        });
    }
    if widgets::button(ui, symbols::GUN, "New gun for this object…").clicked() {
        out.send(Message::Ask(Question::NewGun { mount: true }));
    }
}

/// A variant carries its parent's gun, so a change that is meant for one would reach both.
fn shared_gun_note(ui: &mut Ui, view: &View, gun: &str) {
    let carries = |object: &Object| object.gun_mapping.iter().any(|row| row.gun == gun);
    let carriers =
        view.definitions().objects().filter(|file| file.value.as_deref().is_some_and(carries));
    let ids: Vec<_> = carriers.map(|file| &file.id).collect();
    if ids.len() > 1 {
        let text = format!(
            "Changes reach {}. To arm only one differently, make a variant of the gun.",
            list(ids)
        );
        paragraph(ui, faint(text));
    }
}

fn offer_settings(ui: &mut Ui, view: &View, out: &mut Output) {
    let text = "This folder has no erdwerk.toml. \
                That file holds the game's vocabularies and further asset folders.";
    widgets::empty_state(ui, Icon::Settings, text);
    if ui.vertical_centered(|ui| widgets::primary_button(ui, "Create erdwerk.toml")).inner.clicked()
    {
        out.edit(Ok(view.new_settings().1));
    }
}
