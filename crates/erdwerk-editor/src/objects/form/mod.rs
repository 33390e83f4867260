//! Forms that are generated from the field declarations.
//!
//! A form only collects [`Change`]s, which become an edit when it is finished.

mod collections;
mod origin;
mod slot;
mod tint;
mod values;

use egui::{Align, Ui};
use erdwerk_object::{Applies, Field, KeyPath, Kind, TomlDocument, from_json};
use erdwerk_source::Diagnostic;

pub(crate) use self::collections::control;
use self::origin::Origin;
pub(crate) use self::origin::VARIANT_GROUP;
use self::slot::Action;
pub(crate) use self::slot::{Change, Slot, append};
pub(crate) use self::values::{Controls, axes};
use super::message::{Message, Output};
use super::view::{View, edit_of};
use crate::shell::Request;
use crate::widgets::{Row, problem_line, section};

/// Something to draw with a field, in the form's own flow.
pub(crate) type Extra<'e> = &'e mut dyn FnMut(&mut Ui, &Field);

/// The rows and sections of one file's form, while it is drawn.
pub(crate) struct Form<'f> {
    pub controls: Controls<'f>,
    problems: Vec<(KeyPath, &'f Diagnostic)>,
    has_shown_highlight: bool,
}

impl<'f> Form<'f> {
    pub(crate) fn new(view: &'f View, document: &'f TomlDocument) -> Self {
        let problems = view.problems(document);
        Self { controls: Controls::new(view, document), problems, has_shown_highlight: false }
    }

    /// The table at `path`. `name` goes before the names of its controls.
    pub(crate) fn table(&self, path: KeyPath, name: &str, fields: &'static [Field]) -> Slot {
        let value = self.controls.document.get(&path).unwrap_or_default();
        let (name, kind) = (name.to_owned(), Kind::Record(fields));
        Slot { path, name, kind, unit: "", value, optional: false }
    }

    /// The fields for which `wanted` holds, under their group headings. `after` follows each field.
    pub(crate) fn sections(
        &mut self,
        ui: &mut Ui,
        table: &Slot,
        wanted: impl Fn(&Field) -> bool,
        after: Extra,
    ) {
        let Kind::Record(fields) = table.kind else { return };
        let shown: Vec<_> = fields
            .iter()
            .filter(|field| wanted(field) && self.is_shown(field, fields, table))
            .collect();
        let mut groups: Vec<_> = Vec::new();
        for field in &shown {
            if !groups.contains(&field.group) {
                groups.push(field.group);
            }
        }
        for group in groups {
            let members = || shown.iter().filter(|field| field.group == group);
            let unfold = members()
                .any(|field| self.highlight_at(&table.path.join(field.name)) == Some(true));
            section(ui, group, unfold, |ui| {
                for field in members() {
                    self.field(ui, table, field);
                    after(ui, field);
                }
            });
        }
    }

    /// All fields of a table, without headings.
    pub(crate) fn rows(&mut self, ui: &mut Ui, table: &Slot, wanted: impl Fn(&Field) -> bool) {
        let Kind::Record(fields) = table.kind else { return };
        for field in fields.iter().filter(|field| wanted(field)) {
            if self.is_shown(field, fields, table) {
                self.field(ui, table, field);
            }
        }
    }

    /// A field that does not act is shown only while it is written, so that it can be seen and removed.
    fn is_shown(&self, field: &Field, siblings: &[Field], table: &Slot) -> bool {
        acts(field, siblings, table) || self.is_written(&table.path.join(field.name))
    }

    fn is_written(&self, path: &KeyPath) -> bool {
        self.controls.document.get(path).is_some()
    }

    fn field(&mut self, ui: &mut Ui, table: &Slot, field: &Field) {
        let Kind::Record(siblings) = table.kind else { return };
        let slot = table.field(field);
        let acts = acts(field, siblings, table);
        let document = self.controls.document;
        let origin = Origin::of(document, &slot.path, field);
        let (label, help) = (field.label(), help(field) + &origin.help());
        let is_resettable = match origin {
            Origin::Plain => !field.required && document.decides(&slot.path),
            Origin::Inherited(_) => false,
            Origin::Overridden(_) => true,
        };
        let is_table = matches!(field.kind, Kind::Record(_));
        let row = Row::new(&label)
            .help(&help)
            .resettable(is_resettable)
            .stacked(values::needs_full_width(&slot))
            .highlighted(self.highlight_at(&slot.path).is_some());
        let row = origin.show(ui, |ui| {
            row.show(ui, |ui| {
                ui.add_enabled_ui(acts, |ui| {
                    if is_table {
                        ui.indent(&slot.name, |ui| self.rows(ui, &slot, |_| true));
                    } else {
                        control(ui, &mut self.controls, &slot);
                    }
                })
            })
        });
        if row.reset {
            self.controls.change(
                &slot.path,
                format!("Reset {}", slot.name.to_lowercase()),
                Action::Revert,
            );
        }
        if self.highlight_at(&slot.path) == Some(true) {
            row.response.scroll_to_me(Some(Align::Center));
            self.has_shown_highlight = true;
        }
        // A table's own rows show the problems of their fields.
        self.problems_where(ui, |path| {
            if is_table { *path == slot.path } else { path.keys().starts_with(slot.path.keys()) }
        });
    }

    /// Lists the problems whose place `belongs` here.
    pub(crate) fn problems_where(&self, ui: &mut Ui, belongs: impl Fn(&KeyPath) -> bool) {
        for (_, problem) in self.problems.iter().filter(|(path, _)| belongs(path)) {
            problem_line(ui, problem);
        }
    }

    /// Whether the highlight is new, if it is at or below `path`.
    fn highlight_at(&self, path: &KeyPath) -> Option<bool> {
        let field = self.controls.view.state.highlight.as_ref()?;
        let is_here = field.file == self.controls.document.path()
            && field.path.keys().starts_with(path.keys());
        is_here.then_some(field.is_new)
    }

    /// Ends the form, and returns what the user changed in it for the caller to make an edit of.
    pub(crate) fn into_changes(self, out: &mut Output) -> Vec<Change> {
        let Controls { changes, warning, .. } = self.controls;
        if self.has_shown_highlight {
            out.send(Message::HighlightSeen);
        }
        warning.into_iter().for_each(|text| out.request(Request::Warn(text)));
        changes.iter().for_each(|change| out.send(Message::FieldChanged(change.path.clone())));
        changes
    }

    /// Takes the word out of the form's changes that the user has chosen for the top-level `key`.
    pub(crate) fn take_word(&mut self, key: &str) -> Option<String> {
        let changes = &mut self.controls.changes;
        let at = changes
            .iter()
            .position(|change| change.path.keys() == [key] && change.value().is_some())?;
        changes.remove(at).value()?.as_str().map(str::to_owned)
    }

    /// Ends the form, and makes its changes in its file.
    pub(crate) fn finish(mut self, out: &mut Output) {
        let (document, definitions) = (self.controls.document, self.controls.view.definitions());
        if let Some(parent) = self.take_word("extends") {
            out.edit(edit_of(document, "Set extends", |draft| {
                definitions.set_parent(draft, &parent)
            }));
        }
        let changes = self.into_changes(out);
        if let Some(first) = changes.first() {
            out.edit(edit_of(document, &first.name, |draft| {
                changes.iter().try_for_each(|change| change.make(draft, &change.path))
            }));
        }
    }
}

fn acts(field: &Field, siblings: &[Field], table: &Slot) -> bool {
    field.applies(siblings, &|key| from_json(&table.value[key])) == Applies::Yes
}

fn help(field: &Field) -> String {
    let help = field.help.replace('`', "");
    match field.kind {
        Kind::Integer { .. } | Kind::Real(_) => format!("{help}\n\n{}: {}", field.name, field.kind),
        _ => format!("{help}\n\n{}", field.name),
    }
}
