//! The names of materials and objects in scene files.
//!
//! Scenes are taken as plain TOML, so that a mistake elsewhere in one does not leave it behind.

use std::ops::Range;

use erdwerk_source::TextEdit;
use toml_edit::{Document, Item, TableLike, Value};

use super::occurrences;

/// What to change, and the places that cannot be, with the reason.
type Found = (Vec<TextEdit>, (Vec<Range<usize>>, &'static str));

pub(super) fn rename_material(text: &str, old: &str, new: &str) -> Found {
    let renamed = |value: &Value| {
        // Textures may follow, as in `Earth-earth`.
        let (start, rest) = value.as_str()?.split_at_checked(old.len())?;
        let is_it = start.eq_ignore_ascii_case(old) && (rest.is_empty() || rest.starts_with('-'));
        replace(value, &format!("{new}{rest}")).filter(|_| is_it)
    };
    rename(text, old, &["landscape", "loose", "probes"], |scene| {
        let in_steps = tables(scene, "step").filter_map(|step| value(step, "material"));
        let in_paths = expectations(scene).filter_map(|(expect, path)| match path[..] {
            ["landscape" | "loose", _] => value(expect, "path")?.as_array()?.get(1),
            ["probes", _, _] => value(expect, "path")?.as_array()?.get(2),
            _ => None,
        });
        in_steps.chain(in_paths).filter_map(renamed).collect()
    })
}

pub(super) fn rename_object(text: &str, old: &str, new: &str) -> Found {
    rename(text, old, &["objects"], |scene| {
        let in_steps = tables(scene, "step")
            .filter_map(|step| value(step, "object").or(value(step, "turret")));
        let expected = expectations(scene).filter_map(|(expect, path)| match path[..] {
            ["units", _, "object"] => value(expect, "equals"),
            ["objects", _] => value(expect, "path")?.as_array()?.get(1),
            _ => None,
        });
        let uses = in_steps.chain(expected).filter(|value| value.as_str() == Some(old));
        uses.filter_map(|value| replace(value, new)).collect()
    })
}

/// `counts` are the parts of a sample that are counted by such names.
fn rename(
    text: &str,
    old: &str,
    counts: &[&str],
    edits: impl Fn(&dyn TableLike) -> Vec<TextEdit>,
) -> Found {
    let mut words = occurrences(text, old);
    // TOML lacks the lone CR of old Macs. Swapping it keeps every offset.
    let text = text.replace('\r', if text.contains('\n') { "\r" } else { "\n" });
    let Ok(scene) = Document::parse(text) else {
        return (Vec::new(), (words, "the scene is not valid TOML"));
    };
    let on_counts = expectations(scene.as_table())
        .filter(|(_, path)| path.first().is_some_and(|part| counts.contains(part)));
    let compared: Vec<_> = on_counts
        .flat_map(|(expect, _)| ["equals", "contains"].map(|key| value(expect, key)?.span()))
        .flatten()
        .collect();
    words.retain(|word| compared.iter().any(|value| value.contains(&word.start)));
    (edits(scene.as_table()), (words, "it is part of an expected value"))
}

/// Each `[[expect]]` with its `path`.
fn expectations(scene: &dyn TableLike) -> impl Iterator<Item = (&dyn TableLike, Vec<&str>)> {
    tables(scene, "expect").filter_map(|expect| {
        let path = value(expect, "path")?.as_array()?;
        Some((expect, path.iter().map(|part| part.as_str().unwrap_or_default()).collect()))
    })
}

/// Each `[[key]]`, or each table in `key = [...]`.
fn tables<'a>(
    scene: &'a dyn TableLike,
    key: &str,
) -> impl Iterator<Item = &'a dyn TableLike> + use<'a> {
    let list = scene.get(key);
    let sections = list.and_then(Item::as_array_of_tables).into_iter().flatten();
    let inline =
        list.and_then(Item::as_array).into_iter().flatten().filter_map(Value::as_inline_table);
    sections.map(|table| table as &dyn TableLike).chain(inline.map(|table| table as &dyn TableLike))
}

fn value<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Value> {
    table.get(key)?.as_value()
}

fn replace(value: &Value, word: &str) -> Option<TextEdit> {
    Some(TextEdit::replace(value.span()?, Value::from(word).to_string()))
}
