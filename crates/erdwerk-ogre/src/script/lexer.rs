//! Splits a script into words, braces and line ends.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Quoted,
    Open,
    Close,
    LineEnd,
    /// A `/*` that is never closed; it runs to the end of the file.
    EndlessComment,
}

#[derive(Clone)]
pub(super) struct Token {
    pub kind: Kind,
    /// With the quotes, if it has any.
    pub span: Range<usize>,
}

impl Token {
    pub(crate) fn text<'a>(&self, source: &'a str) -> &'a str {
        let text = &source[self.span.clone()];
        if self.kind == Kind::Quoted { text.trim_matches('"') } else { text }
    }
}

pub(super) fn tokens(source: &str) -> impl Iterator<Item = Token> {
    let mut position = 0;
    std::iter::from_fn(move || {
        loop {
            let (kind, len) = next_piece(&source[position..])?;
            position += len;
            if let Some(kind) = kind {
                return Some(Token { kind, span: position - len..position });
            }
        }
    })
}

fn is_blank(character: char) -> bool {
    // Files that were joined have byte order marks in the middle.
    character.is_whitespace() || character.is_control() || character == '\u{feff}'
}

/// The kind and length of what `rest` starts with; blanks and comments have no kind.
fn next_piece(rest: &str) -> Option<(Option<Kind>, usize)> {
    let first = rest.chars().next()?;
    Some(match first {
        '\n' | '\r' => (Some(Kind::LineEnd), 1),
        '{' => (Some(Kind::Open), 1),
        '}' => (Some(Kind::Close), 1),
        '"' => {
            let end = rest[1..].find(['"', '\n', '\r']).map_or(rest.len(), |end| end + 1);
            (Some(Kind::Quoted), end + usize::from(rest[end..].starts_with('"')))
        }
        _ if is_blank(first) => (None, first.len_utf8()),
        _ if rest.starts_with("//") => (None, rest.find(['\n', '\r']).unwrap_or(rest.len())),
        _ if rest.starts_with("/*") => match rest[2..].find("*/") {
            Some(end) => (rest[2..end + 2].contains('\n').then_some(Kind::LineEnd), end + 4),
            None => (Some(Kind::EndlessComment), rest.len()),
        },
        _ => {
            let ends_word = |&(at, character): &(usize, char)| {
                is_blank(character)
                    || matches!(character, '{' | '}')
                    || rest[at..].starts_with("//")
            };
            (Some(Kind::Word), rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at))
        }
    })
}
