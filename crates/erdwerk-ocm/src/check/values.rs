//! Values of the wrong kind, out of range or too long.

use std::path::Path;

use erdwerk_material::{SKY, same_name};
use erdwerk_source::wording::{ask, nearest};
use erdwerk_source::{Code, Diagnostic, Severity};

use super::SourceFile;
use super::encoding::strays;
use crate::document::read_intended;
use crate::ini::lines::Assignment;
use crate::{Dialect, Document, Key, KeyNames, Kind, Value};

pub(crate) const WRONG_KIND: Code = Code::error(
    "wrong-kind",
    "The value is not of the kind that its key takes, such as a word where a number belongs. \
     The key keeps its default, in the game too, where nothing says so.",
);

pub(crate) const UNKNOWN_WORD: Code = Code::error(
    "unknown-word",
    "The key takes one of a few words, and this is none of them. An unknown `Shape` is flat. A \
     reaction of an unknown `Type` does nothing, yet takes the place of the default reaction, so \
     pixels fall through their target.",
);

pub(super) const PARTLY_READ: Code = Code::warning(
    "partly-read",
    "Only the start of the value counts: a number ends at its first character that is no digit, so \
     `50.9` is 50; a list ends after its last item; an empty value leaves the key at its default.",
);

pub(super) const OUT_OF_RANGE: Code = Code::warning(
    "value-out-of-range",
    "The number lies outside the range in which its key has a meaning. It is used as written, as \
     the game does: a chance above 100 is certain, and a temperature beyond 100 is never reached.",
);

pub(super) const NAME_TOO_LONG: Code = Code::error(
    "name-too-long",
    "A material's name has at most 15 characters. LegacyClonk cuts a longer one, and OpenClonk writes \
     past the end of its buffer. The format sets limits for other names too; the engines do not keep to \
     those, so they get a note only.",
);

pub(crate) const UNUSABLE_NAME: Code = Code::warning(
    "unusable-name",
    "Where the game reads a material's name in another key, it stops at the first character that is \
     not an ASCII letter, a digit or `_`, and a TexMap line takes what follows a dash for the texture. \
     `Sky` stands for no material. In a `.c4m`, an object's id has exactly four characters.",
);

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
