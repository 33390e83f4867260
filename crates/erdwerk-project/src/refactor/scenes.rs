//! The names of materials and objects in scene files.
//!
//! Scenes are taken as plain TOML, so that a mistake elsewhere in one does not leave it behind.

use erdwerk_source::TextEdit;
use erdwerk_toml::{Item, parse, write_value};

use super::{File, Unreached, occurrences};
use crate::codes::USE_NOT_REACHED;

pub(super) fn rename_material(file: &File, old: &str, new: &str) -> (Vec<TextEdit>, Unreached) {
    let renamed = |word: &str| {
        // Textures may follow, as in `Earth-earth`.
        let (start, rest) = word.split_at_checked(old.len())?;
        let is_it = start.eq_ignore_ascii_case(old) && (rest.is_empty() || rest.starts_with('-'));
        is_it.then(|| format!("{new}{rest}"))
    };
    let place_in = |path: &[&str]| match path {
        ["landscape" | "loose", _] => Some(&["path", "1"][..]),
        ["probes", _, _] => Some(&["path", "2"][..]),
        _ => None,
    };
    rename(file, old, &["material"], &["landscape", "loose", "probes"], place_in, renamed)
}

pub(super) fn rename_object(file: &File, old: &str, new: &str) -> (Vec<TextEdit>, Unreached) {
    let place_in = |path: &[&str]| match path {
        ["units", _, "object"] => Some(&["equals"][..]),
        ["objects", _] => Some(&["path", "1"][..]),
        _ => None,
    };
    let renamed = |word: &str| (word == old).then(|| new.to_owned());
    rename(file, old, &["object", "turret"], &["objects"], place_in, renamed)
}

/// Steps have such names under `step_keys`, and samples count by them under `counts`. `place_in`
/// says where an expectation with a given `path` has one.
fn rename(
    File { path, text }: &File,
    old: &str,
    step_keys: &[&str],
    counts: &[&str],
    place_in: fn(&[&str]) -> Option<&'static [&'static str]>,
    renamed: impl Fn(&str) -> Option<String>,
) -> (Vec<TextEdit>, Unreached) {
    let mut words = occurrences(text, old);
    let Ok(scene) = parse(path, text, &USE_NOT_REACHED) else {
        return (Vec::new(), (words, "the scene is not valid TOML"));
    };
    let tables = |key| at(&scene, &[key]).into_iter().flat_map(Item::items);
    let in_step = |step| step_keys.iter().filter_map(move |key| at(step, &[key]));
    let mut names: Vec<_> = tables("step").flat_map(in_step).collect();
    let mut compared = Vec::new();
    for expect in tables("expect") {
        let path = at(expect, &["path"]).map(Item::value).unwrap_or_default();
        let parts = path.as_list().unwrap_or_default().iter();
        let parts: Vec<_> = parts.map(|part| part.as_str().unwrap_or_default()).collect();
        names.extend(place_in(&parts).and_then(|keys| at(expect, keys)));
        if parts.first().is_some_and(|part| counts.contains(part)) {
            compared.extend(["equals", "contains"].iter().filter_map(|key| at(expect, &[key])));
        }
    }
    words.retain(|word| compared.iter().any(|value| value.span.contains(&word.start)));
    let edit = |name: &Item| {
        let new = renamed(name.value().as_str()?)?;
        Some(TextEdit::replace(name.span.clone(), write_value(&new.as_str().into())))
    };
    (names.into_iter().filter_map(edit).collect(), (words, "it is part of an expected value"))
}

fn at<'a>(item: &'a Item, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(item, |item, key| Some(&item.children[item.position(key)?].1))
}
