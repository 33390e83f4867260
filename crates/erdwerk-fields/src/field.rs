//! One field's declaration, and when it applies.

use std::fmt;

use crate::{FieldValue, Kind, NameKind, Value};

/// The declaration of one key. `N` says what the names in its file format refer to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Field<N: NameKind> {
    /// The key in the file.
    pub name: &'static str,
    /// An older spelling of the key.
    pub alias: Option<&'static str>,
    /// The heading that it stands under in forms and in the reference.
    pub group: &'static str,
    /// Its type and range.
    pub kind: Kind<N>,
    /// Its unit, or nothing.
    pub unit: &'static str,
    /// What it does, in Markdown.
    pub help: &'static str,
    /// What must hold in the same table for it to be allowed there.
    pub only_if: Option<Condition>,
    /// What must hold in the same table for it to act. Otherwise it is kept and ignored.
    pub needs: Option<Condition>,
    /// Whether leaving it out is an error.
    pub required: bool,
    /// What only its file format has to say about it.
    pub extra: N::Extra,
    default: fn() -> Value,
}

/// One word of a [`Kind::Variants`], and the fields that come with it.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_structs, reason = "`variants!` builds it in other crates")]
pub struct Variant<N: NameKind> {
    /// The word.
    pub word: &'static str,
    /// What it does, in Markdown.
    pub help: &'static str,
    /// The fields that its table then has too.
    pub fields: &'static [Field<N>],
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
    /// It is not allowed unless this holds.
    Excluded(Condition),
}

impl Condition {
    /// The field that this is about.
    pub fn key(self) -> &'static str {
        match self {
            Self::Flag(key) | Self::Counted(key) | Self::Given(key) | Self::Is(key, _) => key,
        }
    }

    /// Whether it holds if its field has this value.
    pub fn holds(self, value: &Value) -> bool {
        match self {
            Self::Flag(_) => *value == Value::Flag(true),
            Self::Counted(_) => value.as_f64().is_some_and(|count| count > 0.0),
            Self::Given(_) => *value != Value::None,
            Self::Is(_, words) => value
                .as_str()
                .is_some_and(|own| words.iter().any(|it| it.eq_ignore_ascii_case(own))),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(key) => write!(f, "`{key}` is true"),
            Self::Counted(key) => write!(f, "`{key}` is above 0"),
            Self::Given(key) => write!(f, "`{key}` is given"),
            Self::Is(key, words) => write!(f, "`{key}` is {}", words.join(" or ")),
        }
    }
}

impl<N: NameKind> Field<N> {
    /// The field with exactly this name among `fields`.
    pub fn find<'a>(fields: &'a [Self], name: &str) -> Option<&'a Self> {
        fields.iter().find(|field| field.name == name)
    }

    /// The position in `fields` of the one that `name` means, in any letter case or older spelling.
    pub fn position(fields: &[Self], name: &str) -> Option<usize> {
        fields.iter().position(|field| field.spelling_of(name).is_some())
    }

    /// Its name or alias, if `name` equals that but for letter case.
    pub fn spelling_of(&self, name: &str) -> Option<&'static str> {
        [self.name].into_iter().chain(self.alias).find(|own| own.eq_ignore_ascii_case(name))
    }

    /// The name as a form shows it: "Hit points", "Wheels".
    pub fn label(&self) -> String {
        let mut label = self.name.strip_prefix("num_").unwrap_or(self.name).replace('_', " ");
        label[..1].make_ascii_uppercase();
        label
    }

    /// The value that holds when the key is left out.
    pub fn default_value(&self) -> Value {
        if self.required { Value::None } else { (self.default)() }
    }

    /// Whether the field acts. `written` gives the values of its table, whose fields are `siblings`.
    pub fn applies(&self, siblings: &[Self], written: &dyn Fn(&str) -> Value) -> Applies {
        if let Some(condition) = self.only_if {
            // An invalid word is reported where it stands, and excludes nothing.
            let decider = Self::find(siblings, condition.key());
            let value = decider.and_then(|field| field.kind.accept(&written(field.name)));
            if value.is_some_and(|value| !condition.holds(&value)) {
                return Applies::Excluded(condition);
            }
        }
        let Some(condition) = self.needs else { return Applies::Yes };
        match Self::find(siblings, condition.key()).map(|flag| flag.applies(siblings, written)) {
            Some(Applies::Yes) | None if condition.holds(&written(condition.key())) => Applies::Yes,
            Some(Applies::Yes) | None => Applies::Off(condition),
            Some(other) => other,
        }
    }

    /// The variant that `table` chooses for this field, if it has [`Kind::Variants`].
    pub fn variant_in(&self, table: &Value) -> Option<&'static Variant<N>> {
        let (Kind::Variants(variants), word) = (self.kind, table[self.name].as_str()?) else {
            return None;
        };
        variants.iter().find(|variant| variant.word.eq_ignore_ascii_case(word))
    }

    /// `fields`, each followed by those that its variant brings into `table`.
    pub fn expand(fields: &[Self], table: &Value) -> Vec<Self> {
        let mut all = Vec::with_capacity(fields.len());
        for field in fields {
            all.push(*field);
            all.extend(
                field.variant_in(table).map_or(Vec::new(), |it| Self::expand(it.fields, table)),
            );
        }
        all
    }

    /// The typed value of this field in `table`, or `default` if it is left out.
    pub fn read<T: FieldValue<N>>(&self, table: &Value, default: fn() -> Option<T>) -> Option<T> {
        match &table[self.name] {
            _ if self.kind.shares_table() => T::from_value(table),
            Value::None => default(),
            value => T::from_value(value),
        }
    }

    /// The table in which `fields` have these `values`.
    pub fn table(fields: &[Self], values: impl IntoIterator<Item = Value>) -> Vec<(String, Value)> {
        let entries = |(field, value): (&Self, Value)| match value {
            Value::Table(entries) if field.kind.shares_table() => entries,
            value => vec![(field.name.to_owned(), value)],
        };
        fields.iter().zip(values).flat_map(entries).collect()
    }
}

/// Declaring a field. It starts from its group, as in `SHOT.of(Kind::POSITIVE).unit("m")`.
impl<N: NameKind> Field<N> {
    /// What the fields under one heading have in common.
    pub const fn group(group: &'static str) -> Self {
        Self {
            name: "",
            alias: None,
            group,
            kind: Kind::Flag,
            unit: "",
            help: "",
            only_if: None,
            needs: None,
            required: false,
            extra: N::NO_EXTRA,
            default: || Value::None,
        }
    }

    /// Sets [`kind`](Self::kind).
    pub const fn of(self, kind: Kind<N>) -> Self {
        Self { kind, ..self }
    }

    /// Sets the unit.
    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// Sets the older spelling.
    pub const fn alias(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    /// Allows the field only where `condition` holds.
    pub const fn only_if(self, condition: Condition) -> Self {
        Self { only_if: Some(condition), ..self }
    }

    /// Lets the field act only where `condition` holds.
    pub const fn needs(self, condition: Condition) -> Self {
        Self { needs: Some(condition), ..self }
    }

    /// Lets the field act only while the field `flag` is on.
    pub const fn with_flag(self, flag: &'static str) -> Self {
        self.needs(Condition::Flag(flag))
    }

    /// Requires the field in files, though it has a default in code.
    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    /// Sets what only its file format has to say about it.
    pub const fn extra(self, extra: N::Extra) -> Self {
        Self { extra, ..self }
    }

    /// Completes a declaration, as the macros do. A field without a default is required.
    pub const fn declared(
        self,
        name: &'static str,
        help: &'static str,
        default: Option<fn() -> Value>,
    ) -> Self {
        let help = help.trim_ascii();
        match default {
            Some(default) => Self { name, help, default, ..self },
            None => Self { name, help, required: true, ..self },
        }
    }
}
