//! Takes typed values out of one TOML table, with a diagnostic for whatever does not fit.

use std::ops::{Range, RangeInclusive};
use std::path::Path;

use erdwerk_source::{Code, Diagnostic, wording};
use toml_edit::{Item, TableLike, Value};

use crate::codes::{BAD_KEY, BAD_VALUE};
use crate::scene::Place;

pub(super) type Result<T> = std::result::Result<T, Diagnostic>;

/// A kind of value: how it is described, and how it is read.
pub(super) struct Kind<T> {
    wanted: String,
    read: Reader<T>,
}

type Reader<T> = Box<dyn Fn(&Value) -> Option<T>>;

impl<T: 'static> Kind<T> {
    pub(crate) fn new(
        wanted: impl Into<String>,
        read: impl Fn(&Value) -> Option<T> + 'static,
    ) -> Self {
        Self { wanted: wanted.into(), read: Box::new(read) }
    }

    /// Only those values for which `holds` is true.
    pub(crate) fn with(self, holds: impl Fn(&T) -> bool + 'static) -> Self {
        Self::new(self.wanted, move |value| (self.read)(value).filter(&holds))
    }

    /// A list of any length.
    pub(crate) fn list(self, wanted: &str) -> Kind<Vec<T>> {
        Kind::new(wanted, move |value| value.as_array()?.iter().map(&self.read).collect())
    }

    /// A list of exactly `N`.
    pub(crate) fn array<const N: usize>(self, wanted: &str) -> Kind<[T; N]> {
        let list = self.list(wanted);
        Kind::new(wanted, move |value| (list.read)(value)?.try_into().ok())
    }
}

pub(super) fn integer<T: TryFrom<i64> + 'static>(range: RangeInclusive<i64>) -> Kind<T> {
    Kind::new(format!("a whole number from {} to {}", range.start(), range.end()), move |value| {
        value.as_integer().filter(|number| range.contains(number))?.try_into().ok()
    })
}

pub(super) fn number(range: RangeInclusive<f64>) -> Kind<f64> {
    Kind::new(format!("a number from {} to {}", range.start(), range.end()), move |value| {
        let number = value.as_float().or(value.as_integer().map(|number| number as f64));
        number.filter(|number| range.contains(number))
    })
}

pub(super) fn flag() -> Kind<bool> {
    Kind::new("`true` or `false`", Value::as_bool)
}

pub(super) fn text() -> Kind<String> {
    Kind::new("a name in quotes", |value| value.as_str().map(str::to_owned))
        .with(|text| !text.is_empty())
}

/// A table that is being read. It remembers which keys were asked for, to tell the others.
pub(super) struct Fields<'a> {
    file: &'a Path,
    text: &'a str,
    table: &'a dyn TableLike,
    span: Range<usize>,
    /// What messages call the table.
    pub title: String,
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub(crate) fn root(file: &'a Path, text: &'a str, table: &'a dyn TableLike) -> Self {
        Self { file, text, table, span: 0..0, title: "a scene".into(), known: Vec::new() }
    }

    fn child(&self, table: &'a dyn TableLike, span: Option<Range<usize>>, title: String) -> Self {
        Self { table, span: span.unwrap_or_default(), title, known: Vec::new(), ..*self }
    }

    fn item(&mut self, key: &'static str) -> Option<&'a Item> {
        self.known.push(key);
        self.table.get(key)
    }

    fn key_span(&self, key: &str) -> Range<usize> {
        self.table.key(key).and_then(|key| key.span()).unwrap_or(self.span.clone())
    }

    fn value_span(&self, key: &str) -> Range<usize> {
        let span = self.table.get(key).and_then(Item::as_value).and_then(Value::span);
        span.unwrap_or_else(|| self.key_span(key))
    }

    /// A diagnostic at the value of `key`, or at the table if it has no such key.
    pub(crate) fn problem(&self, code: &Code, key: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.file, message).at(self.text, self.value_span(key))
    }

    pub(crate) fn optional<T>(&mut self, key: &'static str, kind: Kind<T>) -> Result<Option<T>> {
        let Some(item) = self.item(key) else { return Ok(None) };
        item.as_value().and_then(kind.read).map(Some).ok_or_else(|| {
            let is_quoted = item.as_str().is_some_and(|text| text.parse::<f64>().is_ok());
            let fault = if is_quoted { "is a number in quotes" } else { "cannot have this value" };
            self.problem(&BAD_VALUE, key, format!("`{key}` {fault}"))
                .remedy(format!("it must be {}", kind.wanted))
        })
    }

    pub(crate) fn required<T>(&mut self, key: &'static str, kind: Kind<T>) -> Result<T> {
        let wanted = kind.wanted.clone();
        self.optional(key, kind)?.ok_or_else(|| match wording::nearest(key, self.unknown_keys()) {
            Some(misspelt) => self.unknown_key(misspelt),
            None => self
                .problem(&BAD_KEY, key, format!("{} needs `{key}`", self.title))
                .remedy(format!("add `{key} =` and {wanted}")),
        })
    }

    /// The table at `key`, inline or not.
    pub(crate) fn table(&mut self, key: &'static str) -> Result<Option<Self>> {
        let Some(item) = self.item(key) else { return Ok(None) };
        let table = item.as_table_like().ok_or_else(|| {
            self.problem(&BAD_VALUE, key, format!("`{key}` must be a table"))
                .remedy(format!("write `{key} = {{ name = value }}`"))
        })?;
        Ok(Some(self.child(table, item.span(), format!("`{key}`"))))
    }

    /// The tables of `[[key]]`, or of a list of inline tables.
    pub(crate) fn tables(&mut self, key: &'static str) -> Result<Vec<Self>> {
        let Some(item) = self.item(key) else { return Ok(Vec::new()) };
        let child = |table, span| self.child(table, span, format!("this `[[{key}]]`"));
        let tables = match item {
            Item::ArrayOfTables(tables) => {
                Some(tables.iter().map(|table| child(table, table.span())).collect())
            }
            _ => item.as_array().and_then(|list| {
                list.iter()
                    .map(|value| Some(child(value.as_inline_table()?, value.span())))
                    .collect()
            }),
        };
        tables.ok_or_else(|| {
            self.problem(&BAD_VALUE, key, format!("`{key}` must be a list of tables"))
                .remedy(format!("start each with the line `[[{key}]]`, in double brackets"))
        })
    }

    fn unknown_keys(&self) -> impl Iterator<Item = &str> {
        self.table.iter().map(|(key, _)| key).filter(|key| !self.known.contains(key))
    }

    fn unknown_key(&self, key: &str) -> Diagnostic {
        Diagnostic::new(&BAD_KEY, self.file, format!("{} has no key `{key}`", self.title))
            .at(self.text, self.key_span(key))
            .remedy(wording::choose(key, self.known.iter().copied()))
    }

    /// Fails if the table has a key that nobody asked for, and else says where its values stand.
    pub(crate) fn finish(&self) -> Result<Place> {
        if let Some(key) = self.unknown_keys().next() {
            return Err(self.unknown_key(key));
        }
        let written = self.known.iter().filter(|key| self.table.contains_key(key));
        Ok(Place(written.map(|&key| (key, self.value_span(key))).collect()))
    }
}
