//! What the game's own reader makes of a line, so that the checker can say where it goes astray.

use super::meant::leading_number;
use crate::{Dialect, Key, Kind, Value};

const BLANKS: [char; 2] = [' ', '\t'];

/// The key that the engine sees in everything before an `=`. Blanks belong to it, tabs do not.
pub(crate) fn key_name(before_equals: &str) -> &str {
    let name = before_equals.trim_start_matches(BLANKS);
    match name.split_once('\t') {
        Some((name, rest)) if rest.trim_matches(BLANKS).is_empty() => name,
        _ => name,
    }
}

/// The value that the engine takes from everything after an `=`.
pub(crate) fn read(key: &Key, raw: &str, dialect: Dialect) -> Value {
    let text = raw.trim_start_matches(BLANKS);
    let is_legacy = dialect == Dialect::C4m;
    let number = || leading_number(text, is_legacy).map(|(number, _)| number as i32);
    let identifier =
        text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '-')).next();
    let identifier = identifier.unwrap_or_default();
    // LegacyClonk takes every name in a reaction up to the end of its line.
    let name = if is_legacy && key.topic == "Reaction" { text } else { identifier };

    let value = match key.kind {
        Kind::Integer { .. } | Kind::Flag | Kind::Mask => number().map(Value::Integer),
        Kind::Boolean => boolean(raw).map(Value::Boolean),
        Kind::List { .. } => list(key, text, is_legacy),
        Kind::Word(words) => {
            let numbered = number().filter(|_| key.has_numbered_words());
            let spelled = words
                .iter()
                .find(|word| **word == name && !(is_legacy && key.has_numbered_words()));
            let word =
                numbered.and_then(|number| words.get(usize::try_from(number).ok()?)).or(spelled);
            word.map(|word| Value::Text((*word).to_owned()))
        }
        Kind::Name | Kind::Target => Some(Value::Text(text.to_owned())),
        Kind::Object | Kind::Material | Kind::MaterialTexture | Kind::Texture | Kind::Function => {
            Some(Value::Text(name.to_owned()))
        }
    };
    value.unwrap_or_else(|| key.default_value())
}

fn boolean(raw: &str) -> Option<bool> {
    let is_digit = |digit| {
        raw.strip_prefix(digit).is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if is_digit('1') || raw.starts_with("true") {
        Some(true)
    } else {
        (is_digit('0') || raw.starts_with("false")).then_some(false)
    }
}

fn list(key: &Key, text: &str, allows_hex: bool) -> Option<Value> {
    let Value::List(mut numbers) = key.default_value() else { return None };
    for (slot, item) in numbers.iter_mut().zip(text.split(',')) {
        let item = item.trim_matches(BLANKS);
        let (number, rest) = leading_number(item, allows_hex).unwrap_or((i64::from(*slot), item));
        *slot = number as i32;
        if !rest.is_empty() {
            break;
        }
    }
    Some(Value::List(numbers))
}
