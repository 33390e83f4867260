//! Values of the wrong kind, out of range or too long.

use std::path::Path;

use erdwerk_material::{SKY, same_name};
use erdwerk_source::wording::{ask, nearest};
use erdwerk_source::{Diagnostic, Severity};

use super::SourceFile;
use super::encoding::strays;
use crate::codes::{
    NAME_TOO_LONG, OUT_OF_RANGE, PARTLY_READ, UNKNOWN_WORD, UNUSABLE_NAME, WRONG_KIND,
};
use crate::document::read_intended;
use crate::ini::lines::Assignment;
use crate::{Dialect, Document, Key, KeyNames, Kind, Value};

/// Why `text` is no value for `key`, and the word that was probably meant.
pub(crate) fn bad_value(file: &Path, key: &Key, text: &str) -> (Diagnostic, Option<&'static str>) {
    let name = key.name;
    let words = match key.kind {
        Kind::Mask(bits) => bits.to_vec(),
        kind => kind.words(),
    };
    let problem = match key.kind {
        Kind::Name(KeyNames::OneOf(_)) => {
            Diagnostic::new(&UNKNOWN_WORD, file, format!("`{text}` is no {name}"))
        }
        _ => Diagnostic::new(&WRONG_KIND, file, format!("`{text}` is no value for {name}")),
    };
    let intended = nearest(text, words);
    let remedy = intended.map_or_else(|| format!("write {}", key.kind), ask);
    (problem.remedy(remedy), intended)
}

pub(super) fn check(document: &Document) -> impl Iterator<Item = Diagnostic> {
    document.entries().filter_map(|(_, key, entry)| {
        let text = document.value_text(entry);
        if let Some(problem) = strays(document, entry) {
            return Some(problem);
        }
        let Some(reading) = read_intended(key, text) else {
            let (problem, intended) = bad_value(document.path(), key, text);
            return Some(document.locate(problem, entry.right.clone(), intended));
        };
        let value = reading.value;
        if !reading.is_complete {
            let cause = format!("only `{value}` of this counts");
            let problem = document.at(&PARTLY_READ, entry.right.clone(), cause);
            let edit = document.replacing(entry.right.clone(), &value.to_string());
            return Some(problem.remedy(format!("write {}", key.kind)).suggest(edit));
        }
        match &value {
            Value::Text(name) if name.is_empty() => None,
            _ if text.is_empty() => {
                let cause = format!("{} has no value, so it is {value}", key.name);
                Some(
                    document
                        .at(&PARTLY_READ, entry.span(), cause)
                        .remedy(format!("write {}", key.kind)),
                )
            }
            Value::Text(name) => too_long(document.path(), key, name)
                .map(|problem| document.locate(problem, entry.right.clone(), None))
                .or_else(|| unusable(document, key, entry, name)),
            Value::List(numbers) => out_of_range(document, key, entry, numbers),
            number => out_of_range(document, key, entry, std::slice::from_ref(number)),
        }
    })
}

fn out_of_range(
    document: &Document,
    key: &Key,
    entry: &Assignment,
    numbers: &[Value],
) -> Option<Diagnostic> {
    let range = match key.kind {
        Kind::Integer { min, max } | Kind::Integers { min, max, .. } => min..=max,
        Kind::NumericFlag => 0..=1,
        Kind::Mask(bits) => -1..=(1 << bits.len()) - 1,
        _ => return None,
    };
    let outside =
        numbers.iter().filter_map(Value::as_i64).find(|number| !range.contains(number))?;
    let cause = format!("{outside} is out of range for {}", key.name);
    Some(
        document
            .at(&OUT_OF_RANGE, entry.right.clone(), cause)
            .remedy(format!("write {}", key.kind)),
    )
}

pub(crate) fn too_long(file: &Path, key: &Key, name: &str) -> Option<Diagnostic> {
    let is_pair = matches!(key.kind, Kind::Name(KeyNames::MaterialTexture));
    let name = name.split(|c| is_pair && c == '-').max_by_key(|part| part.chars().count())?;
    let (length, limit) = (name.chars().count(), key.extra.longest?);
    (length > limit).then(|| {
        let cause = format!("`{name}` has {length} characters, and {} takes {limit}", key.name);
        let severity = if matches!(key.kind, Kind::Name(KeyNames::Own)) {
            Severity::Error
        } else {
            Severity::Note
        };
        Diagnostic::new(&NAME_TOO_LONG, file, cause)
            .severity(severity)
            .remedy("choose a shorter name")
    })
}

fn unusable(document: &Document, key: &Key, entry: &Assignment, name: &str) -> Option<Diagnostic> {
    let (cause, remedy) = match key.kind {
        Kind::Name(KeyNames::Own) => name_flaw(name).map(|cause| (cause, "choose another name"))?,
        Kind::Name(KeyNames::Object)
            if document.material().dialect == Dialect::C4m && name.len() != 4 =>
        {
            (
                format!("`{name}` is no id for LegacyClonk"),
                "write four capitals or digits, such as ROCK",
            )
        }
        _ => return None,
    };
    Some(document.at(&UNUSABLE_NAME, entry.right.clone(), cause).remedy(remedy))
}

/// Why other files could not refer to a material of this name.
pub(crate) fn name_flaw(name: &str) -> Option<String> {
    if same_name(name, SKY) {
        return Some(format!("`{name}` stands for no material"));
    }
    let odd = name.chars().find(|&c| !c.is_ascii_alphanumeric() && c != '_')?;
    Some(format!("in the game, other files cannot refer to a name with `{odd}` in it"))
}
