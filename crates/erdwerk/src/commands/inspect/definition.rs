//! What `inspect` says about a material, an object or a gun.

use super::Description;
use crate::shared::Shared;
use erdwerk_object::{DefinitionKind, to_json};
use erdwerk_source::Diagnostic;
use serde_json::{Value, json};
use std::path::Path;

pub(super) fn material(file: &Path, shared: &Shared) -> Result<Description, Diagnostic> {
    let document = erdwerk_ocm::Document::read(&shared.vfs, file)?;
    let game = erdwerk_project::target_game(&shared.vfs, file, shared.game);
    let mut described =
        description("material", to_json(&document.effective_values()?), document.check());
    described.json.insert("game".into(), game.word().into());
    described.summary += &format!("\n  for {}", game.title());
    Ok(described)
}

pub(super) fn object(file: &Path, shared: &Shared) -> Result<Description, Diagnostic> {
    let catalogue = shared.catalogue(file);
    let json = catalogue.inspect(&*catalogue.assembly_of(file)?);
    Ok(description("object", json, catalogue.check_file(file)))
}

pub(super) fn gun(file: &Path, id: &str, shared: &Shared) -> Result<Description, Diagnostic> {
    let catalogue = shared.catalogue(file);
    let definitions = catalogue.definitions();
    definitions.require(DefinitionKind::Gun, id)?;
    let gun = definitions.guns().find(|gun| gun.id == id).map(|gun| gun.require()).transpose()?;
    Ok(description("gun", json!({ "gun": gun }), catalogue.check_file(file)))
}

fn description(kind: &str, json: Value, problems: Vec<Diagnostic>) -> Description {
    let mut lines = vec![kind.to_owned()];
    outline(json.get(kind).unwrap_or(&json), 1, &mut lines);
    for (index, reaction) in json["reactions"].as_array().into_iter().flatten().enumerate() {
        lines.push(format!("  reaction {index}"));
        outline(reaction, 2, &mut lines);
    }
    let json = json.as_object().cloned().unwrap_or_default();
    Description { json, summary: lines.join("\n"), problems }
}

/// A line for each key of a table that has a value.
fn outline(table: &Value, depth: usize, lines: &mut Vec<String>) {
    let entries = || table.as_object().into_iter().flatten();
    let width = entries().map(|(key, _)| key.len()).max().unwrap_or(0);
    for (key, value) in entries().map(|(key, value)| (key, plain(value))) {
        if !value.is_empty() {
            lines.push(format!("{}{key:width$}  {value}", "  ".repeat(depth)));
        }
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Value::Object(table) => {
            let shown = |(key, value): (&String, &Value)| match value {
                Value::Array(items) if items.len() > 4 => format!("{} {key}", items.len()),
                _ => format!("{key} {}", plain(value)),
            };
            table.iter().map(shown).collect::<Vec<_>>().join("; ")
        }
        Value::Number(number) => {
            ((number.as_f64().unwrap_or_default() * 1e4).round() / 1e4 + 0.0).to_string()
        }
        Value::Bool(flag) => flag.to_string(),
    }
}
