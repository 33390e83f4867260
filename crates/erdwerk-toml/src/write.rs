//! Values as TOML text.

use erdwerk_fields::{Field, Kind, NameKind, Value};

use crate::to_json;

/// One value, on one line.
pub fn write_value(value: &Value) -> String {
    match value {
        Value::List(items) => {
            format!("[{}]", items.iter().map(write_value).collect::<Vec<_>>().join(", "))
        }
        Value::Table(entries) if entries.is_empty() => "{}".into(),
        Value::Table(entries) => {
            format!("{{ {} }}", entries.iter().map(assignment).collect::<Vec<_>>().join(", "))
        }
        Value::None => "nan".into(),
        // JSON's strings, numbers and flags are also TOML's, but for one control character.
        plain => to_json(plain).to_string().replace('\u{7f}', "\\u007f"),
    }
}

/// One key, in quotes if it needs them.
pub fn write_key(key: &str) -> String {
    let is_bare =
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare { key.into() } else { write_value(&key.into()) }
}

/// A whole file for a `table` with these fields. Keys at their default are left out, and lists of
/// tables become `[[sections]]`.
pub fn write_file<N: NameKind>(fields: &[Field<N>], table: &Value) -> String {
    let (mut top, mut sections) = (String::new(), String::new());
    let lines = |entries: &[_]| entries.iter().map(|it| assignment(it) + "\n").collect::<String>();
    for entry in without_defaults(fields, table) {
        match entry.1.as_list().and_then(|items| items.iter().map(Value::as_table).collect()) {
            Some::<Vec<_>>(tables) if !tables.is_empty() => {
                let header = write_key(&entry.0);
                sections
                    .extend(tables.iter().map(|table| format!("\n[[{header}]]\n{}", lines(table))));
            }
            _ => top += &lines(&[entry]),
        }
    }
    (top + &sections).trim_start().to_owned()
}

fn assignment((key, value): &(String, Value)) -> String {
    format!("{} = {}", write_key(key), write_value(value))
}

fn without_defaults<N: NameKind>(fields: &[Field<N>], table: &Value) -> Vec<(String, Value)> {
    let fields = Field::expand(fields, table);
    let shorten = |(key, value): &(String, Value)| {
        let field = Field::find(&fields, key);
        let shortened = match field.map(|field| field.kind) {
            Some(Kind::Record(fields)) => Value::Table(without_defaults(fields, value)),
            Some(Kind::List(Kind::Record(fields))) => value
                .as_list()?
                .iter()
                .map(|it| Value::Table(without_defaults(fields, it)))
                .collect(),
            _ => value.clone(),
        };
        (*value != field.map(Field::default_value).unwrap_or_default())
            .then(|| (key.clone(), shortened))
    };
    table.as_table().unwrap_or_default().iter().filter_map(shorten).collect()
}
