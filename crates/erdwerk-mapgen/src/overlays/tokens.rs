//! Cuts `Landscape.txt` into tokens.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    None,
    Percent,
    Pixels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number(i32, Unit),
    /// Any other single character.
    Sign,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The first token from `at` on. A `-` before a digit is that number's sign.
pub(super) fn token_at(text: &str, at: usize) -> Token<'_> {
    let rest = without_trivia(&text[at..]);
    let length_of = |from: usize, belongs: fn(char) -> bool| {
        rest.len() - rest[from..].trim_start_matches(belongs).len()
    };
    let (kind, length) = match rest.as_bytes() {
        [] => (Kind::End, 0),
        [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..] => {
            let digits = length_of(1, |c| c.is_ascii_digit());
            let (unit, suffix) = match rest.as_bytes()[digits..] {
                [b'%', ..] => (Unit::Percent, 1),
                [b'p', b'x', ..] => (Unit::Pixels, 2),
                [b'p', ..] => (Unit::Pixels, 1),
                _ => (Unit::None, 0),
            };
            (
                Kind::Number(rest[..digits].parse::<i64>().unwrap_or(-1) as i32, unit),
                digits + suffix,
            )
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            (Kind::Word, length_of(1, |c| c.is_ascii_alphanumeric() || c == '_'))
        }
        _ => (Kind::Sign, rest.ceil_char_boundary(1)),
    };
    Token { kind, text: &rest[..length], start: text.len() - rest.len() }
}

fn without_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c| c <= ' ' || c == '\u{feff}');
        text = if text.starts_with("//") {
            text.trim_start_matches(|c| c != '\n' && c != '\r')
        } else if let Some(comment) = text.strip_prefix("/*") {
            comment.split_once("*/").map_or("", |(_, after)| after)
        } else {
            return text;
        };
    }
}
