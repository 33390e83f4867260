//! One field's declaration, and when it applies.

use serde_json::Value;

use crate::{Kind, ObjectType};

/// The declaration of one key.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Field {
    /// The key in the file.
    pub name: &'static str,
    /// The heading that it stands under in forms and in the reference.
    pub group: &'static str,
    /// Its type and range.
    pub kind: Kind,
    /// Its unit, or nothing.
    pub unit: &'static str,
    /// What it does.
    pub help: &'static str,
    /// The object types that have it; empty for all.
    pub types: &'static [ObjectType],
    /// What must hold in the same table for it to act.
    pub needs: Option<Condition>,
    /// Whether leaving it out is an error.
    pub required: bool,
    record_defaults: fn() -> Value,
}

/// A demand on another field of the same table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// This flag is on.
    Flag(&'static str),
    /// This count is above 0.
    Counted(&'static str),
    /// This field is given.
    Given(&'static str),
    /// This field is one of these words.
    Is(&'static str, &'static [&'static str]),
}

/// Whether a field acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Applies {
    /// It does.
    Yes,
    /// It is kept but ignored until this holds.
    Off(Condition),
    /// The object's type does not have it.
    Excluded,
}

impl Condition {
    /// The field that this is about.
    pub fn key(self) -> &'static str {
        match self {
            Self::Flag(key) | Self::Counted(key) | Self::Given(key) | Self::Is(key, _) => key,
        }
    }

    fn holds(self, record: &Value) -> bool {
        let value = &record[self.key()];
        match self {
            Self::Flag(_) => value == true,
            Self::Counted(_) => value.as_f64().is_some_and(|count| count > 0.0),
            Self::Given(_) => !value.is_null(),
            Self::Is(_, words) => words.iter().any(|word| value == word),
        }
    }
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Flag(key) => write!(f, "`{key}` is true"),
            Self::Counted(key) => write!(f, "`{key}` is above 0"),
            Self::Given(key) => write!(f, "`{key}` is given"),
            Self::Is(key, words) => write!(f, "`{key}` is {}", words.join(" or ")),
        }
    }
}

impl Field {
    /// The field called `name` among `fields`.
    pub fn find<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
        fields.iter().find(|field| field.name == name)
    }

    /// The name as a form shows it: "Hit points", "Wheels".
    pub fn label(&self) -> String {
        let mut label = self.name.strip_prefix("num_").unwrap_or(self.name).replace('_', " ");
        label[..1].make_ascii_uppercase();
        label
    }

    /// The value that holds when the key is left out; null for none.
    pub fn default_value(&self) -> Value {
        if self.required { Value::Null } else { (self.record_defaults)()[self.name].take() }
    }

    /// Whether the field acts, given what is written in its table, whose fields are `siblings`.
    pub fn applies(&self, siblings: &[Field], record: &Value) -> Applies {
        let kind = record["type"].as_str().and_then(|name| name.parse().ok());
        if kind.is_some_and(|kind| !self.types.is_empty() && !self.types.contains(&kind)) {
            return Applies::Excluded;
        }
        let Some(condition) = self.needs else { return Applies::Yes };
        let inherited =
            Self::find(siblings, condition.key()).map(|flag| flag.applies(siblings, record));
        match inherited {
            Some(Applies::Yes) | None if condition.holds(record) => Applies::Yes,
            Some(Applies::Yes) | None => Applies::Off(condition),
            Some(other) => other,
        }
    }

    /// Starts a group's declarations: [`Field::of`] makes each of its fields.
    pub(crate) const fn group(group: &'static str, types: &'static [ObjectType]) -> Self {
        Self {
            name: "",
            group,
            kind: Kind::Flag,
            unit: "",
            help: "",
            types,
            needs: None,
            required: false,
            record_defaults: Value::default,
        }
    }

    pub(crate) const fn of(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) const fn needs(self, condition: Condition) -> Self {
        Self { needs: Some(condition), ..self }
    }

    pub(crate) const fn with_flag(self, flag: &'static str) -> Self {
        self.needs(Condition::Flag(flag))
    }

    pub(crate) const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub(crate) const fn declared(
        self,
        name: &'static str,
        help: &'static str,
        record_defaults: fn() -> Value,
    ) -> Self {
        Self { name, help: help.trim_ascii(), record_defaults, ..self }
    }
}
