//! What the game's own reader makes of a line, so that the checker can say where it goes astray.

use erdwerk_fields::{Field, Kind, NameKind, Value};

use super::intended::leading_number;

const BLANKS: [char; 2] = [' ', '\t'];

/// The key that the engine sees in everything before an `=`. Blanks belong to it, tabs do not.
pub(crate) fn key_name(before_equals: &str) -> &str {
    let name = before_equals.trim_start_matches(BLANKS);
    match name.split_once('\t') {
        Some((name, rest)) if rest.trim_matches(BLANKS).is_empty() => name,
        _ => name,
    }
}

/// The value that the engine takes from everything after an `=`. Names are left to `read_name`.
pub(crate) fn read<N: NameKind>(
    field: &Field<N>,
    raw: &str,
    is_legacy: bool,
    read_name: impl Fn(N, &str) -> Option<Value>,
) -> Value {
    let text = raw.trim_start_matches(BLANKS);
    let value = match field.kind {
        Kind::Flag => boolean(raw).map(Value::Flag),
        Kind::Integers { .. } => list(field.default_value(), text, is_legacy),
        Kind::Name(names) => read_name(names, text),
        _ => number(text, is_legacy).map(|(number, _)| Value::Integer(number)),
    };
    value.unwrap_or_else(|| field.default_value())
}

/// The number that `text` starts with, cut to 32 bits, and the rest. Only LegacyClonk reads hex.
pub(crate) fn number(text: &str, is_legacy: bool) -> Option<(i64, &str)> {
    leading_number(text, is_legacy).map(|(number, rest)| ((number as i32).into(), rest))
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

fn list(defaults: Value, text: &str, is_legacy: bool) -> Option<Value> {
    let Value::List(mut numbers) = defaults else { return None };
    for (slot, item) in numbers.iter_mut().zip(text.split(',')) {
        let mut rest = item.trim_matches(BLANKS);
        if let Some((number, after)) = number(rest, is_legacy) {
            (*slot, rest) = (Value::Integer(number), after);
        }
        if !rest.is_empty() {
            break;
        }
    }
    Some(Value::List(numbers))
}
