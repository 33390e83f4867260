//! New lines for a definition.

use erdwerk_toml::{from_json, write_key, write_value};
use serde_json::Value;

/// One value, on one line.
pub(crate) fn value(value: &Value) -> String {
    write_value(&from_json(value))
}

/// The lines that give `keys` this value. A table of tables gets a line for each, as `anim_mapping` is written.
pub(crate) fn lines(keys: &[String], entry: &Value) -> Vec<String> {
    let dotted = keys.iter().map(|name| write_key(name)).collect::<Vec<_>>().join(".");
    match entry {
        Value::Object(tables)
            if keys.len() == 1 && !tables.is_empty() && tables.values().all(Value::is_object) =>
        {
            tables
                .iter()
                .map(|(name, table)| format!("{dotted}.{} = {}", write_key(name), value(table)))
                .collect()
        }
        _ => vec![format!("{dotted} = {}", value(entry))],
    }
}

/// The lines of one `[[name]]` section.
pub(crate) fn section(name: &str, table: &Value) -> Vec<String> {
    let entries = table.as_object().into_iter().flatten();
    let body = entries.flat_map(|(name, entry)| lines(std::slice::from_ref(name), entry));
    [format!("[[{}]]", write_key(name))].into_iter().chain(body).collect()
}
