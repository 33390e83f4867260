//! What the author of a value meant. The `engine` module says what the game makes of it.

use erdwerk_fields::{Field, Kind, NameKind, Value};

/// A value, and whether it accounts for all of its text.
#[derive(Debug)]
pub(crate) struct Reading {
    pub value: Value,
    pub is_complete: bool,
}

impl Reading {
    pub(crate) fn complete(value: Value) -> Self {
        Self { value, is_complete: true }
    }
}

/// `None` if `text` is not a value of the field's kind. Names are left to `read_name`.
pub(crate) fn read<N: NameKind>(
    field: &Field<N>,
    text: &str,
    read_name: impl Fn(N, &str) -> Option<Reading>,
) -> Option<Reading> {
    let ascii: String = text.chars().map(ascii_lookalike).collect();
    let text = unquoted(&ascii);
    if text.is_empty() {
        return Some(Reading::complete(field.default_value()));
    }
    let or_integer = |number: Option<i64>| {
        number.map(|number| Reading::complete(Value::Integer(number))).or_else(|| integer(text))
    };
    match field.kind {
        Kind::Integer { .. } => integer(text),
        Kind::NumericFlag => or_integer(truth(text)),
        Kind::Flag => or_integer(truth(text)).map(|reading| Reading {
            value: Value::Flag(reading.value != Value::Integer(0)),
            ..reading
        }),
        Kind::Mask(bits) => or_integer(mask(bits, text).map(i64::from)),
        Kind::Integers { .. } => list(field.default_value(), text),
        Kind::Name(names) => read_name(names, text),
        _ => None,
    }
}

/// East Asian keyboards type full-width letters and digits, and word processors their own signs.
fn ascii_lookalike(character: char) -> char {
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

fn integer(text: &str) -> Option<Reading> {
    let (number, rest) = leading_number(text, true)?;
    let value = Value::Integer(i32::try_from(number).ok()?.into());
    Some(Reading { value, is_complete: rest.is_empty() })
}

fn truth(text: &str) -> Option<i64> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(1),
        "false" | "no" | "off" => Some(0),
        _ => None,
    }
}

/// Numbers and the names of bits, joined by `|`, `+`, commas or blanks.
fn mask(names: &[&str], text: &str) -> Option<i32> {
    let bits = |part: &str| match names.iter().position(|name| name.eq_ignore_ascii_case(part)) {
        Some(bit) => Some(1 << bit),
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

fn list(defaults: Value, text: &str) -> Option<Reading> {
    let Value::List(mut numbers) = defaults else { return None };
    let items: Vec<&str> = if text.contains(',') {
        text.trim_end_matches(',').split(',').map(str::trim).collect()
    } else {
        text.split_whitespace().collect()
    };
    let mut is_complete = items.len() <= numbers.len();
    for (at, (slot, item)) in
        numbers.iter_mut().zip(items).enumerate().filter(|(_, (_, item))| !item.is_empty())
    {
        match integer(item) {
            Some(item) => (*slot, is_complete) = (item.value, is_complete && item.is_complete),
            None if at == 0 => return None,
            None => is_complete = false,
        }
    }
    Some(Reading { value: Value::List(numbers), is_complete })
}
