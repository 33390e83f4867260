//! The values of numbers and strings as they are written.

/// Colours are written as unsigned numbers, so those wrap. In the games all do.
pub(super) fn number(text: &str, always_wraps: bool) -> Option<i32> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    let (digits, radix) = hex.map_or((text, 10), |digits| (digits, 16));
    if always_wraps {
        return wrapped_number(digits, radix);
    }
    u32::from_str_radix(digits, radix).ok().map(u32::cast_signed)
}

/// The lowest 32 bits of a number of any length.
pub(crate) fn wrapped_number(digits: &str, radix: u32) -> Option<i32> {
    let append = |number: u32, digit: char| {
        Some(number.wrapping_mul(radix).wrapping_add(digit.to_digit(radix)?))
    };
    digits.chars().try_fold(0, append).filter(|_| !digits.is_empty()).map(u32::cast_signed)
}

/// `None` if the closing quote is missing. The games also read character codes, and keep a
/// backslash that escapes nothing.
pub(super) fn unescaped(quoted: &str, is_as_in_game: bool) -> Option<String> {
    let (mut text, mut rest) = (String::new(), &quoted[1..]);
    loop {
        let special = rest.find(['"', '\\'])?;
        text += &rest[..special];
        let Some(escape) = rest[special..].strip_prefix('\\') else { return Some(text) };
        let first = escape.chars().next()?;
        rest = &escape[first.len_utf8()..];
        let (code, radix) = if first == 'x' { (rest, 16) } else { (escape, 8) };
        let after_code = code.trim_start_matches(|digit: char| digit.is_digit(radix));
        match (first, wrapped_number(&code[..code.len() - after_code.len()], radix)) {
            ('n', _) => text.push('\n'),
            ('t', _) => text.push('\t'),
            _ if !is_as_in_game || matches!(first, '"' | '\\') => text.push(first),
            (_, Some(code)) => {
                text.push(char::from(code as u8));
                rest = after_code;
            }
            (_, None) => text.extend(['\\', first]),
        }
    }
}
