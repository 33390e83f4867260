//! Finds what a file declares, without reading any function or value.

use std::ops::Range;

use super::lexer::{Kind, Lexer, Token};

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub name: Range<usize>,
    /// From its access word, if it has one, to the start of `func`.
    pub access: Range<usize>,
    pub is_global: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    Constant,
    Static,
    Local,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: Range<usize>,
    pub storage: Storage,
    /// Where its value starts, after the `=`.
    pub value: Option<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    /// The names after `#include`.
    pub includes: Vec<Range<usize>>,
    /// The names after `#appendto`; `*` is every definition.
    pub appends_to: Vec<Range<usize>>,
    /// The level of LegacyClonk's `#strict`.
    pub strict: u8,
}

impl Outline {
    /// Braces are counted only within one declaration of variables, so that a broken function
    /// cannot hide what follows it.
    pub(crate) fn of(text: &str) -> Self {
        let (mut outline, mut lexer) = (Self::default(), Lexer::new(text, 0));
        let mut recent = [Token { kind: Kind::End, text: "", start: 0 }; 4];
        // The declaration that is open, and how many brackets are open in it.
        let mut open: Option<(Storage, usize)> = None;
        loop {
            let token = lexer.token_or_directive();
            match token.kind {
                Kind::End => return outline,
                Kind::Directive => {
                    outline.add_directive(token);
                    continue;
                }
                _ => recent = [recent[1], recent[2], recent[3], token],
            }
            let [first, keyword, name, last] = recent;
            if name.kind == Kind::Word {
                let storage = match (first.text, keyword.text, last.text) {
                    (_, "func", "(") | ("func", "&", "(") | (_, "global", ":") => {
                        outline.add_function(first, keyword, name);
                        open = None;
                        continue;
                    }
                    ("static", "const", "=") => Some(Storage::Constant),
                    (_, "static", "=" | "," | ";") => Some(Storage::Static),
                    (_, "local", "=" | "," | ";") => Some(Storage::Local),
                    (_, ",", "=" | "," | ";") => open.filter(|open| open.1 == 0).map(|open| open.0),
                    _ => None,
                };
                if let Some(storage) = storage {
                    let value = (last.text == "=").then(|| last.span().end);
                    outline.variables.push(Variable { name: name.span(), storage, value });
                    open = Some((storage, 0));
                }
            }
            open = open.and_then(|(storage, depth)| match last.text {
                "(" | "[" | "{" => Some((storage, depth + 1)),
                ")" | "]" | "}" => Some((storage, depth.checked_sub(1)?)),
                ";" if depth == 0 => None,
                _ => Some((storage, depth)),
            });
        }
    }

    fn add_function(&mut self, before: Token, keyword: Token, name: Token) {
        let has_access = matches!(before.text, "global" | "public" | "protected" | "private");
        let access = if has_access { before.start } else { keyword.start }..keyword.start;
        let is_global = before.text == "global" || keyword.text == "global";
        self.functions.push(Function { name: name.span(), access, is_global });
    }

    fn add_directive(&mut self, line: Token) {
        let mut words = Lexer::new(line.text, 1);
        let (directive, argument) = (words.token(), words.token());
        let span = line.start + argument.start..line.start + argument.span().end;
        match directive.text {
            "include" => self.includes.push(span),
            "appendto" => self.appends_to.push(span),
            "strict" => self.strict = argument.text.parse().unwrap_or(1),
            _ => {}
        }
    }
}
