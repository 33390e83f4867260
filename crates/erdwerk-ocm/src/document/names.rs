//! Reads a key's value, with the words and names that only material files have.

use crate::ini::intended::{self, Reading};
use crate::ini::{engine, lines::closed_at_dashes};
use crate::set::PICTURE_EXTENSIONS;
use crate::{Dialect, Key, KeyNames, Shape, Value};

/// The reference's misspelling of `TopFlat`.
pub(crate) const FLAT_TOP: &str = "FlatTop";

/// What the author meant. `None` if `text` is not a value of the key's kind.
pub(crate) fn read_intended(key: &Key, text: &str) -> Option<Reading> {
    intended::read(key, text, |names, text| match names {
        KeyNames::OneOf(words) => word(key, words, text),
        KeyNames::Own | KeyNames::Target => Some(Reading::complete(text.into())),
        KeyNames::Material => name(text, true),
        KeyNames::MaterialTexture => name(&closed_at_dashes(text), true),
        KeyNames::Texture => name(without_picture_extension(text), true),
        _ => name(text, false),
    })
}

/// The value that the engine of `dialect` takes from everything after an `=`.
pub(crate) fn read_as_engine(key: &Key, raw: &str, dialect: Dialect) -> Value {
    let (is_legacy, is_numbered) = (dialect == Dialect::C4m, key.extra.has_numbered_words);
    engine::read(key, raw, is_legacy, |names, text| {
        let ends = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '-');
        // LegacyClonk takes every name in a reaction up to the end of its line.
        let name =
            if is_legacy && key.group == "Reaction" { text } else { text.split(ends).next()? };
        match names {
            KeyNames::OneOf(words) => {
                let number = engine::number(text, is_legacy).filter(|_| is_numbered);
                let numbered =
                    number.and_then(|(number, _)| words.get(usize::try_from(number).ok()?));
                let spelled =
                    words.iter().find(|word| **word == name && !(is_legacy && is_numbered));
                numbered.or(spelled).map(|&word| word.into())
            }
            KeyNames::Own | KeyNames::Target => Some(text.into()),
            _ => Some(name.into()),
        }
    })
}

fn without_picture_extension(text: &str) -> &str {
    let is_picture =
        |extension: &str| PICTURE_EXTENSIONS.iter().any(|own| own.eq_ignore_ascii_case(extension));
    text.rsplit_once('.')
        .filter(|(_, extension)| is_picture(extension))
        .map_or(text, |(stem, _)| stem)
}

fn word(key: &Key, words: &[&str], text: &str) -> Option<Reading> {
    let first = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let spelled = if first.eq_ignore_ascii_case(FLAT_TOP) { Shape::TopFlat.word() } else { first };
    let numbered =
        || words.get(first.parse::<usize>().ok().filter(|_| key.extra.has_numbered_words)?);
    let word = words.iter().find(|word| word.eq_ignore_ascii_case(spelled)).or_else(numbered)?;
    Some(Reading { value: (*word).into(), is_complete: first.len() == text.len() })
}

fn name(text: &str, allows_blanks: bool) -> Option<Reading> {
    let ends =
        |c: char| !(c.is_alphanumeric() || matches!(c, '_' | '-') || allows_blanks && c == ' ');
    let name = text.split(ends).next().map(str::trim_end).filter(|name| !name.is_empty())?;
    Some(Reading { value: name.into(), is_complete: name.len() == text.len() })
}
