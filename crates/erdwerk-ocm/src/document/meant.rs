//! What the author of a value meant. The `engine` module says what the game makes of it.

use crate::lines::closed_at_dashes;
use crate::set::PICTURE_EXTENSIONS;
use crate::{Key, Kind, Shape, Trigger, Value};

/// The reference's misspelling of `TopFlat`.
pub(crate) const FLAT_TOP: &str = "FlatTop";

/// A value, and whether it accounts for all of its text.
#[derive(Debug)]
pub(crate) struct Reading {
    pub value: Value,
    pub is_complete: bool,
}

/// `None` if `text` is not a value of the key's kind.
pub(crate) fn read(key: &Key, text: &str) -> Option<Reading> {
    let narrow: String = text.chars().map(narrowed).collect();
    let text = unquoted(&narrow);
    let complete = |value| Reading { value, is_complete: true };
    if text.is_empty() {
        return Some(complete(key.default_value()));
    }
    match key.kind {
        Kind::Integer { .. } => integer(text),
        Kind::Flag => {
            truth(text).map(|set| complete(Value::Integer(set.into()))).or_else(|| integer(text))
        }
        Kind::Boolean => truth(text).map(|set| complete(Value::Boolean(set))).or_else(|| {
            let reading = integer(text)?;
            Some(Reading { value: Value::Boolean(reading.value != Value::Integer(0)), ..reading })
        }),
        Kind::Mask => {
            mask(text).map(|mask| complete(Value::Integer(mask))).or_else(|| integer(text))
        }
        Kind::List { .. } => list(key, text),
        Kind::Word(words) => word(key, words, text),
        Kind::Name | Kind::Target => Some(complete(Value::Text(text.to_owned()))),
        Kind::Material => name(text, |c| c == ' '),
        Kind::MaterialTexture => name(&closed_at_dashes(text), |c| c == ' '),
        Kind::Texture => name(without_picture_extension(text), |c| c == ' '),
        Kind::Object | Kind::Function => name(text, |_| false),
    }
}

/// East Asian keyboards type full-width letters and digits, and word processors their own signs.
fn narrowed(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '−' | '–' => '-',
        '“' | '”' | '„' => '"',
        other => other,
    }
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).map_or(text, str::trim)
}

fn without_picture_extension(text: &str) -> &str {
    let is_picture =
        |extension: &str| PICTURE_EXTENSIONS.iter().any(|own| own.eq_ignore_ascii_case(extension));
    text.rsplit_once('.')
        .filter(|(_, extension)| is_picture(extension))
        .map_or(text, |(stem, _)| stem)
}

/// The number that `text` starts with, and the rest.
pub(super) fn leading_number(text: &str, allows_hex: bool) -> Option<(i64, &str)> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let hex = unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")).filter(|_| allows_hex);
    let (digits, radix) = hex.map_or((unsigned, 10), |digits| (digits, 16));
    let (digits, rest) =
        digits.split_at(digits.find(|c: char| !c.is_digit(radix)).unwrap_or(digits.len()));
    let number = i64::from_str_radix(digits, radix).ok()?;
    Some((if text.starts_with('-') { -number } else { number }, rest))
}

fn number(text: &str) -> Option<(i32, bool)> {
    let (number, rest) = leading_number(text, true)?;
    Some((i32::try_from(number).ok()?, rest.is_empty()))
}

fn integer(text: &str) -> Option<Reading> {
    number(text).map(|(number, is_complete)| Reading { value: Value::Integer(number), is_complete })
}

fn truth(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Numbers and event names, joined by `|`, `+`, commas or blanks.
fn mask(text: &str) -> Option<i32> {
    let bits = |part: &str| match Trigger::ALL
        .iter()
        .find(|trigger| trigger.name().eq_ignore_ascii_case(part))
    {
        Some(trigger) => Some(trigger.bit()),
        // The engine's mask is unsigned, so 4294967295 is -1.
        None => leading_number(part, true)
            .filter(|(_, rest)| rest.is_empty())
            .map(|(bits, _)| bits as i32),
    };
    text.split(['|', '+', ',', ' ', '\t'])
        .filter(|part| !part.is_empty())
        .map(bits)
        .reduce(|all, next| Some(all? | next?))?
}

fn list(key: &Key, text: &str) -> Option<Reading> {
    let Value::List(mut numbers) = key.default_value() else { return None };
    let items: Vec<&str> = if text.contains(',') {
        text.trim_end_matches(',').split(',').map(str::trim).collect()
    } else {
        text.split_whitespace().collect()
    };
    let mut is_complete = items.len() <= numbers.len();
    for (at, (slot, item)) in
        numbers.iter_mut().zip(items).enumerate().filter(|(_, (_, item))| !item.is_empty())
    {
        match number(item) {
            Some((number, whole)) => (*slot, is_complete) = (number, is_complete && whole),
            None if at == 0 => return None,
            None => is_complete = false,
        }
    }
    Some(Reading { value: Value::List(numbers), is_complete })
}

fn word(key: &Key, words: &[&str], text: &str) -> Option<Reading> {
    let first = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let spelled = if first.eq_ignore_ascii_case(FLAT_TOP) { Shape::TopFlat.word() } else { first };
    let numbered = || words.get(first.parse::<usize>().ok().filter(|_| key.has_numbered_words())?);
    let word = words.iter().find(|word| word.eq_ignore_ascii_case(spelled)).or_else(numbered)?;
    Some(Reading { value: Value::Text((*word).to_owned()), is_complete: first.len() == text.len() })
}

fn name(text: &str, also_allowed: fn(char) -> bool) -> Option<Reading> {
    let ends = |c: char| !(c.is_alphanumeric() || matches!(c, '_' | '-') || also_allowed(c));
    let name = text.split(ends).next().map(str::trim_end).filter(|name| !name.is_empty())?;
    Some(Reading { value: Value::Text(name.to_owned()), is_complete: name.len() == text.len() })
}
