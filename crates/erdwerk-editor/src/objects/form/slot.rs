//! A value in a form, and what the user did to it.

use erdwerk_object::{Draft, Field, KeyPath, Kind, to_json};
use erdwerk_source::Diagnostic;
use serde_json::Value;

/// What the user did to one value.
pub(crate) struct Change {
    pub path: KeyPath,
    /// For the history.
    pub name: String,
    pub(super) action: Action,
}

pub(super) enum Action {
    Set(Value),
    Unset,
    /// Back to the inherited value, or else the default.
    Revert,
    Append {
        list: Option<Value>,
        item: Value,
    },
}

impl Change {
    /// The new value, if one is set.
    pub(crate) fn value(&self) -> Option<&Value> {
        match &self.action {
            Action::Set(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn is_revert(&self) -> bool {
        matches!(self.action, Action::Revert)
    }

    /// Makes the change at `path`, which may be the same field of another node.
    pub(crate) fn make(&self, draft: &mut Draft, path: &KeyPath) -> Result<(), Diagnostic> {
        match &self.action {
            Action::Set(value) => draft.set(path, value.clone()),
            Action::Unset => draft.unset(path),
            Action::Revert => draft.revert(path),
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
        let default = to_json(&field.default_value());
        let optional = !field.required && default.is_null();
        Self {
            unit: field.unit,
            optional,
            value: if slot.value.is_null() { default } else { slot.value },
            ..slot
        }
    }
}
