//! Finds where functions and constants are declared, without reading any of them.

use std::collections::BTreeMap;

use super::lexer::{Kind, Lexer, Token};
use crate::Source;
use crate::code::Place;

/// The name of a declared function, and whether `global` stands before its `func`.
#[derive(Clone, Debug)]
pub(super) struct Declaration {
    pub name: Place,
    /// From its access word, if it has one, to the start of `func`.
    pub access: std::ops::Range<usize>,
    pub is_global: bool,
}

#[derive(Debug, Default)]
pub(super) struct Index<'a> {
    /// In the order of the sources.
    functions: BTreeMap<&'a str, Vec<Declaration>>,
    /// The `=` before each constant's value.
    constants: BTreeMap<&'a str, Place>,
}

impl<'a> Index<'a> {
    /// Braces are not counted, so that a broken function cannot hide those after it.
    pub(super) fn new(sources: &'a [Source]) -> Self {
        let mut index = Self::default();
        for (source, file) in sources.iter().enumerate() {
            let mut lexer = Lexer::new(&file.text, 0);
            let mut recent = [Token { kind: Kind::End, text: "", start: 0 }; 4];
            let mut in_constants = false;
            loop {
                recent.rotate_left(1);
                recent[3] = lexer.token();
                let [first, keyword, name, last] = recent;
                match (keyword.text, name.kind, last.text) {
                    _ if last.kind == Kind::End => break,
                    ("func", Kind::Word, "(") => index.add_function(source, first, keyword, name),
                    ("const" | ",", Kind::Word, "=") if in_constants => {
                        index.constants.insert(name.text, Place { source, span: last.span() });
                    }
                    _ => {}
                }
                in_constants = (name.text, last.text) == ("static", "const")
                    || in_constants && last.text != ";";
            }
        }
        index
    }

    fn add_function(&mut self, source: usize, before: Token, keyword: Token, name: Token<'a>) {
        let has_access = matches!(before.text, "global" | "public" | "protected" | "private");
        let access = if has_access { before.start } else { keyword.start }..keyword.start;
        let declaration = Declaration {
            name: Place { source, span: name.span() },
            access,
            is_global: before.text == "global",
        };
        self.functions.entry(name.text).or_default().push(declaration);
    }

    /// The function that `name` means in the source `from`: one local to it, else the last global one.
    pub(super) fn function(&self, name: &str, from: usize) -> Option<&Declaration> {
        let all = self.functions.get(name)?;
        all.iter()
            .rfind(|found| !found.is_global && found.name.source == from)
            .or_else(|| all.iter().rfind(|found| found.is_global))
    }

    /// The function that a reaction means by `name`: the last global one, else the last of any.
    pub(super) fn entry(&self, name: &str) -> Option<&Declaration> {
        self.functions.get(name)?.iter().max_by_key(|found| found.is_global)
    }

    pub(super) fn constant(&self, name: &str) -> Option<&Place> {
        self.constants.get(name)
    }

    pub(super) fn function_names(&self) -> impl Iterator<Item = &'a str> {
        self.functions.keys().copied()
    }
}
