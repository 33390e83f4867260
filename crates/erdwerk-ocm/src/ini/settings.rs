//! Reads declared fields out of a file of settings, such as `Scenario.txt`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use erdwerk_fields::{Field, Kind, NameKind, Value};
use erdwerk_source::{Code, Diagnostic, wording};

use super::lines::{Assignment, Span};
use super::{blocks, engine, intended};

/// Unread keys after this many are not examined for typos.
const MOST_EXAMINED: usize = 200;

/// What [`read_ini_settings`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IniSettings {
    /// A table with every field, at its default where the file has no value for it.
    pub values: Value,
    /// Where the value of each written field stands.
    pub spans: BTreeMap<&'static str, Range<usize>>,
    /// Lines that the game would skip or misread, and keys that seem misspelt or misplaced.
    pub warnings: Vec<Diagnostic>,
}

/// Reads `fields`, whose groups are the file's sections, as their author meant them.
///
/// `other_keys` are those that the game reads besides. One such as `Player/Material` counts only in the
/// sections that begin with its first part. Warnings get `code`.
pub fn read_ini_settings<N: NameKind>(
    file: &Path,
    text: &str,
    fields: &[Field<N>],
    other_keys: &[&str],
    code: &Code,
) -> IniSettings {
    let (mut values, mut spans, mut warnings) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    let mut warn = |span: &Span, message: String, remedy: String| {
        warnings.push(Diagnostic::new(code, file, message).at(text, span.clone()).remedy(remedy));
    };
    let (blocks, mut examined) = (blocks(text), 0..MOST_EXAMINED);
    for block in &blocks {
        let section = block.header.as_ref().map_or("", |header| &text[header.name.clone()]);
        let is_here = |field: &&Field<N>| field.group.eq_ignore_ascii_case(section);
        for entry in &block.entries {
            let key = &text[entry.left.clone()];
            let field = Field::position(fields, key).map(|at| &fields[at]);
            if let Some(field) =
                field.filter(|field| is_here(field) && !spans.contains_key(field.name))
            {
                let Field { name, group, .. } = *field;
                let seen = engine::key_name(&text[entry.line.span.start..entry.equals]);
                if (section, seen) != (group, name) {
                    let remedy = format!("write `{name}=` under `[{group}]`");
                    warn(&entry.left, "the game will skip this line".into(), remedy);
                }
                let (value, flaw) = read_value(field, text, entry);
                flaw.into_iter()
                    .for_each(|(cause, remedy)| warn(&entry.right, cause, remedy.into()));
                spans.insert(name, entry.right.clone());
                values.insert(name, value);
                continue;
            }
            let is_meant = |other: &&str| {
                let (place, name) = other.split_once('/').unwrap_or(("", other));
                section.starts_with(place) && name.eq_ignore_ascii_case(key)
            };
            if other_keys.iter().any(is_meant) || examined.next().is_none() {
                continue;
            }
            let siblings = fields.iter().filter(is_here).map(|field| field.name);
            let (cause, remedy) = match field {
                Some(field) if is_here(&field) => (
                    format!("`{}` is set twice, and the first counts", field.name),
                    Some("remove one".into()),
                ),
                Some(Field { name, group, .. }) => (
                    format!("`{name}` does nothing here"),
                    Some(format!("move it under `[{group}]`")),
                ),
                None => (format!("unknown key `{key}`"), wording::hint(key, siblings)),
            };
            if let Some(remedy) = remedy {
                warn(&entry.left, cause, remedy);
            }
        }
    }
    if blocks.iter().all(|block| block.entries.is_empty()) {
        let remedy = "write settings as `Key=value` under a `[Section]`".into();
        warn(&(0..0), "the file sets nothing, so all defaults apply".into(), remedy);
    }
    let value_of =
        |field: &Field<N>| values.remove(field.name).unwrap_or_else(|| field.default_value());
    IniSettings {
        values: Value::Table(Field::table(fields, fields.iter().map(value_of))),
        spans,
        warnings,
    }
}

/// The value, with the cause and remedy if it is not read as it is written.
fn read_value<N: NameKind>(
    field: &Field<N>,
    text: &str,
    entry: &Assignment,
) -> (Value, Option<(String, &'static str)>) {
    let raw = &text[entry.raw_right()];
    if let Kind::List(_) = field.kind {
        // Between names `;` separates, but after a blank it starts a comment.
        let end = ["//", "/*", "#", " ;"].into_iter().filter_map(|mark| raw.find(mark)).min();
        let names = raw[..end.unwrap_or(raw.len())].split([',', ';', ' ', '\t', '"']);
        return (names.filter(|name| !name.is_empty()).map(Value::from).collect(), None);
    }
    let reading = intended::read(field, &text[entry.right.clone()], |_, _| None);
    let is_complete = reading.as_ref().is_some_and(|reading| reading.is_complete);
    let value = reading.map_or_else(|| field.default_value(), |reading| reading.value);
    let seen = engine::read(field, raw, false, |_, _| None);
    let cause = if !is_complete {
        Some(format!("`{}` counts as {value}", field.name))
    } else {
        (seen != value).then(|| format!("the game reads this as {seen}, and Erdwerk as {value}"))
    };
    let remedy =
        if matches!(field.kind, Kind::Flag) { "write 1 or 0" } else { "write digits only" };
    (value, cause.map(|cause| (cause, remedy)))
}
