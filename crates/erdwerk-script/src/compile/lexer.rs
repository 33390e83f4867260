//! Cuts any text into tokens. It never fails, so that unrelated code can be stepped over.

use std::ops::Range;

/// The longer ones first.
const SIGNS: [&str; 30] = [
    "<<=", ">>=", "...", "->~", "**=", "??=", "..=", "**", "++", "--", "<<", ">>", "<=", ">=",
    "==", "!=", "&&", "||", "??", "*=", "/=", "%=", "+=", "-=", "&=", "|=", "^=", "->", "::", "..",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    /// With its quotes; the last is missing if the line ended first.
    String,
    Sign,
    /// A line such as `#include Rock`.
    Directive,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    /// The next token that is no directive.
    pub(crate) fn token(&mut self) -> Token<'a> {
        loop {
            let token = self.token_or_directive();
            if token.kind != Kind::Directive {
                return token;
            }
        }
    }

    pub(crate) fn token_or_directive(&mut self) -> Token<'a> {
        self.skip_trivia();
        let rest = &self.text[self.at..];
        let word = || rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let (kind, length) = match rest.chars().next() {
            None => (Kind::End, 0),
            Some('0'..='9') => (Kind::Number, word()),
            Some(first) if first.is_alphabetic() || first == '_' => (Kind::Word, word()),
            Some('"') => (Kind::String, string_length(rest)),
            Some('#') => (Kind::Directive, rest.find(['\n', '\r']).unwrap_or(rest.len())),
            Some('(' | ')' | ',' | ';' | '{' | '}' | '[' | ']') => (Kind::Sign, 1),
            Some(first) => {
                let long = SIGNS.iter().find(|sign| rest.starts_with(**sign));
                (Kind::Sign, long.map_or(first.len_utf8(), |sign| sign.len()))
            }
        };
        self.at += length;
        Token { kind, text: &rest[..length], start: self.at - length }
    }

    /// Blanks and comments.
    fn skip_trivia(&mut self) {
        loop {
            let rest = self.text[self.at..].trim_start_matches(|c: char| {
                c.is_whitespace() || c.is_control() || c == '\u{feff}'
            });
            let comment = if rest.starts_with("//") {
                rest.find(['\n', '\r']).unwrap_or(rest.len())
            } else if let Some(inside) = rest.strip_prefix("/*") {
                inside.find("*/").map_or(rest.len(), |end| end + "/**/".len())
            } else {
                0
            };
            self.at = self.text.len() - rest.len() + comment;
            if comment == 0 {
                return;
            }
        }
    }
}

fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        match c {
            '\n' | '\r' => return at,
            '"' if !is_escaped => return at + 1,
            _ => is_escaped = c == '\\' && !is_escaped,
        }
    }
    text.len()
}
