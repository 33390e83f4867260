//! Values as TOML text, and back.

use serde_json::Value;

/// One value, on one line.
pub(crate) fn value(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(self::value).collect::<Vec<_>>().join(", "))
        }
        Value::Object(entries) if entries.is_empty() => "{}".into(),
        Value::Object(entries) => {
            let entries: Vec<_> = entries
                .iter()
                .map(|(name, entry)| format!("{} = {}", key(name), self::value(entry)))
                .collect();
            format!("{{ {} }}", entries.join(", "))
        }
        Value::Null => "nan".into(),
        // JSON's strings, numbers and flags are also TOML's, but for one control character.
        plain => plain.to_string().replace('\u{7f}', "\\u007f"),
    }
}

pub(crate) fn key(key: &str) -> String {
    let is_bare =
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare { key.into() } else { value(&key.into()) }
}

/// The lines that give `keys` this value. A table of tables gets a line for each, as `anim_mapping` is written.
pub(crate) fn lines(keys: &[String], entry: &Value) -> Vec<String> {
    let dotted = keys.iter().map(|name| key(name)).collect::<Vec<_>>().join(".");
    match entry {
        Value::Object(tables)
            if keys.len() == 1 && !tables.is_empty() && tables.values().all(Value::is_object) =>
        {
            tables
                .iter()
                .map(|(name, table)| format!("{dotted}.{} = {}", key(name), value(table)))
                .collect()
        }
        _ => vec![format!("{dotted} = {}", value(entry))],
    }
}

/// The lines of one `[[name]]` section.
pub(crate) fn section(name: &str, table: &Value) -> Vec<String> {
    let entries = table.as_object().into_iter().flatten();
    let body = entries.flat_map(|(name, entry)| lines(std::slice::from_ref(name), entry));
    [format!("[[{}]]", key(name))].into_iter().chain(body).collect()
}

/// Reads one TOML value.
pub(crate) fn parse(text: &str) -> Option<Value> {
    let root = super::tree::parse(&format!("value = {text}\n")).ok()?;
    match root.children.as_slice() {
        [(_, only)] => Some(only.value()),
        _ => None,
    }
}
