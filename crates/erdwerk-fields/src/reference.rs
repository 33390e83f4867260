//! The tables of the manual's reference pages.

use crate::{Field, Kind, NameKind, Value};

/// A Markdown table with a row for each field.
///
/// `write` spells a default as the format does, and `mark` gives what follows a key.
pub fn reference_table<N: NameKind>(
    fields: &[Field<N>],
    write: fn(&Value) -> String,
    mark: fn(&Field<N>) -> &'static str,
) -> String {
    let row = |field: &Field<N>, required: &str| {
        let default = match field.default_value() {
            _ if field.required => required.to_owned(),
            Value::None | Value::Table(_) => String::new(),
            value if value.to_string().is_empty() => String::new(),
            value => format!("`{}`", write(&value)),
        };
        let unit = if field.unit.is_empty() { String::new() } else { format!(" ({})", field.unit) };
        let needs =
            field.needs.map_or(String::new(), |condition| format!(" Acts when {condition}."));
        let Field { name, kind, help, .. } = field;
        format!("| `{name}`{} | {kind}{unit} | {default} | {help}{needs} |\n", mark(field))
    };
    let rows = fields.iter().map(|field| match field.kind {
        Kind::OneKeyOf(keys) => keys.iter().map(|key| row(key, &field.kind.to_string())).collect(),
        _ => row(field, "required"),
    });
    format!("| Key | Value | Default | Meaning |\n|---|---|---|---|\n{}", rows.collect::<String>())
}
