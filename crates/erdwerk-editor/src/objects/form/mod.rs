//! Forms that are generated from the field declarations.
//!
//! A form only collects [`Change`]s; its owner turns them into an edit.

mod collections;
mod values;

use egui::{Align, Ui};
use erdwerk_object::{Applies, Document, Draft, Field, KeyPath, Kind, Node, Object};
use erdwerk_project::objects::Assembly;
use erdwerk_source::Diagnostic;
use serde_json::Value;

pub(crate) use self::values::axes;
use super::desk::Desk;
use crate::widgets::{Row, problem_line, section};

/// What the user did to one value.
pub(crate) struct Change {
    pub path: KeyPath,
    /// For the history.
    pub name: String,
    action: Action,
}

enum Action {
    Set(Value),
    Unset,
    Append { list: Option<Value>, item: Value },
}

impl Change {
    /// The new value, if one is set.
    pub(crate) fn value(&self) -> Option<&Value> {
        match &self.action {
            Action::Set(value) => Some(value),
            _ => None,
        }
    }

    /// Makes the change at `path`, which may be the same field of another node.
    pub(crate) fn make(&self, draft: &mut Draft, path: &KeyPath) -> Result<(), Diagnostic> {
        match &self.action {
            Action::Set(value) => draft.set(path, value.clone()),
            Action::Unset => draft.unset(path),
            Action::Append { list, item } => append(draft, path, list.clone(), item.clone()),
        }
    }
}

/// Adds an item to the `list` that is written at `path`.
pub(crate) fn append(
    draft: &mut Draft,
    path: &KeyPath,
    list: Option<Value>,
    item: Value,
) -> Result<(), Diagnostic> {
    match list {
        Some(Value::Array(items)) => draft.set(&path.join(items.len().to_string()), item),
        _ => draft.set(path, vec![item]),
    }
}

/// One value in a form.
#[derive(Clone)]
pub(crate) struct Slot {
    pub path: KeyPath,
    /// The control's accessible name.
    pub name: String,
    pub kind: Kind,
    pub unit: &'static str,
    /// As written, else the default; null for none.
    pub value: Value,
    /// Whether "nothing" can be chosen.
    pub optional: bool,
}

impl Slot {
    /// The value of kind `kind` under `key` in this one.
    pub(crate) fn child(&self, key: &str, label: &str, kind: Kind) -> Self {
        let value = match (&self.value, key.parse::<usize>()) {
            (Value::Array(items), Ok(index)) => items.get(index),
            (other, _) => other.get(key),
        };
        Self {
            path: self.path.join(key),
            name: format!("{} {label}", self.name).trim().to_owned(),
            kind,
            unit: self.unit,
            value: value.cloned().unwrap_or_default(),
            optional: false,
        }
    }

    /// A declared field of this table.
    pub(crate) fn field(&self, field: &Field) -> Self {
        let label = if self.name.is_empty() { field.label() } else { field.label().to_lowercase() };
        let slot = self.child(field.name, &label, field.kind);
        let default = field.default_value();
        let optional = !field.required && default.is_null();
        Self {
            unit: field.unit,
            optional,
            value: if slot.value.is_null() { default } else { slot.value },
            ..slot
        }
    }
}

/// Something to draw with a field, in the form's own flow.
pub(crate) type Extra<'e> = &'e mut dyn FnMut(&mut Ui, &mut Desk, &Field);

/// The state of a form while it is drawn.
pub(crate) struct Form<'f, 'd> {
    pub desk: &'f mut Desk<'d>,
    document: &'f Document,
    /// What pickers take their choices from.
    pub object: Option<&'f Object>,
    pub node: Option<&'f Node>,
    pub assembly: Option<&'f Assembly>,
    problems: Vec<(KeyPath, Diagnostic)>,
    changes: Vec<Change>,
}

impl<'f, 'd> Form<'f, 'd> {
    pub(crate) fn new(desk: &'f mut Desk<'d>, document: &'f Document) -> Self {
        let problems = (desk.session.problems.in_file(document.path()))
            .filter_map(|problem| {
                Some((document.path_at(problem.span.as_ref()?.start), problem.clone()))
            })
            .collect();
        Self {
            desk,
            document,
            object: None,
            node: None,
            assembly: None,
            problems,
            changes: Vec::new(),
        }
    }

    /// The table at `path`. `name` goes before the names of its controls.
    pub(crate) fn table(&self, path: KeyPath, name: &str, fields: &'static [Field]) -> Slot {
        let value = self.document.get(&path).unwrap_or_default();
        Slot {
            path,
            name: name.to_owned(),
            kind: Kind::Record(fields),
            unit: "",
            value,
            optional: false,
        }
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
            let unfold =
                members().any(|field| self.mark_at(&table.path.join(field.name)) == Some(true));
            section(ui, group, unfold, |ui| {
                for field in members() {
                    self.field(ui, table, field);
                    after(ui, self.desk, field);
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
        field.applies(siblings, &table.value) == Applies::Yes
            || self.is_written(&table.path.join(field.name))
    }

    fn is_written(&self, path: &KeyPath) -> bool {
        self.document.get(path).is_some()
    }

    fn field(&mut self, ui: &mut Ui, table: &Slot, field: &Field) {
        let Kind::Record(siblings) = table.kind else { return };
        let slot = table.field(field);
        let acts = field.applies(siblings, &table.value) == Applies::Yes;
        let (label, help) = (field.label(), help(field));
        let is_table = matches!(field.kind, Kind::Record(_));
        let row = Row::new(&label)
            .help(&help)
            .resettable(!field.required && self.is_written(&slot.path))
            .stacked(values::needs_full_width(&slot))
            .marked(self.mark_at(&slot.path).is_some())
            .show(ui, |ui| ui.add_enabled_ui(acts, |ui| self.control(ui, &slot)));
        if row.reset {
            self.change(&slot.path, format!("Reset {}", slot.name.to_lowercase()), Action::Unset);
        }
        if self.mark_at(&slot.path) == Some(true)
            && let Some(mark) = &mut self.desk.work.mark
        {
            row.response.scroll_to_me(Some(Align::Center));
            mark.fresh = false;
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

    /// Whether the mark is fresh, if it is at or below `path`.
    fn mark_at(&self, path: &KeyPath) -> Option<bool> {
        let mark = self.desk.work.mark.as_ref()?;
        (mark.file == self.document.path() && mark.path.keys().starts_with(path.keys()))
            .then_some(mark.fresh)
    }

    pub(crate) fn set(&mut self, slot: &Slot, value: impl Into<Value>) {
        self.change(&slot.path, format!("Set {}", lowered(&slot.name)), Action::Set(value.into()));
    }

    pub(crate) fn unset(&mut self, slot: &Slot) {
        self.change(&slot.path, format!("Remove {}", lowered(&slot.name)), Action::Unset);
    }

    fn append(&mut self, slot: &Slot, item: Value) {
        let list = self.document.get(&slot.path);
        self.change(
            &slot.path,
            format!("Add to {}", lowered(&slot.name)),
            Action::Append { list, item },
        );
    }

    fn change(&mut self, path: &KeyPath, name: String, action: Action) {
        self.desk.work.mark = None;
        self.desk.work.show_shape |= path.keys().first().is_some_and(|key| key == "bounding_shape");
        self.changes.push(Change { path: path.clone(), name, action });
    }

    pub(crate) fn into_changes(self) -> Vec<Change> {
        self.changes
    }

    /// Applies each change to the form's file.
    pub(crate) fn apply(self) {
        for change in self.changes {
            self.desk.edit_file(self.document.path(), &change.name, |draft| {
                change.make(draft, &change.path)
            });
        }
    }
}

fn help(field: &Field) -> String {
    let help = field.help.replace('`', "");
    match field.kind {
        Kind::Integer { .. } | Kind::Real(_) => format!("{help}\n\n{}: {}", field.name, field.kind),
        _ => format!("{help}\n\n{}", field.name),
    }
}

fn lowered(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
