//! Reads tokens for the parsers of statements and expressions, and words their problems.

use erdwerk_material::GameRules;
use erdwerk_source::Code;

use super::lexer::{Kind, Lexer, Token};
use crate::Source;
use crate::code::Place;
use crate::codes::{DIFFERS, SYNTAX, UNSUPPORTED};
use crate::problem::{Outcome, Problem};

/// How deep statements and expressions may nest, and how long a chain of operators may be.
pub(super) const MAX_NESTING: usize = 200;

/// Signs of LegacyClonk that are left out. `S` starts `S=`, and `in` follows the key of a map.
const LEGACY_ONLY: [&str; 8] = ["..", "..=", "**=", "??=", "::", "?", "S", "in"];

pub(super) struct Parser<'a> {
    source: usize,
    pub(super) rules: &'static GameRules,
    /// The level of `#strict`, in a game that has levels.
    pub(super) strict: Option<u8>,
    lexer: Lexer<'a>,
    pub(super) next: Token<'a>,
    /// Where the token before `next` ends.
    pub(super) previous_end: usize,
    depth: usize,
    pub(super) variables: Vec<&'a str>,
    pub(super) takes_more: bool,
    pub(super) notes: Vec<Problem>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(
        sources: &'a [Source],
        source: usize,
        at: usize,
        rules: &'static GameRules,
    ) -> Self {
        let mut lexer = Lexer::new(sources[source].text(), at);
        Self {
            source,
            rules,
            strict: rules.script_strict_levels.then(|| sources[source].outline().strict),
            next: lexer.token(),
            lexer,
            previous_end: at,
            depth: 0,
            variables: Vec::new(),
            takes_more: false,
            notes: Vec::new(),
        }
    }

    /// A parser at the same place, for looking ahead.
    pub(super) fn fork(&self) -> Self {
        Self {
            lexer: self.lexer.clone(),
            variables: Vec::new(),
            notes: self.notes.clone(),
            ..*self
        }
    }

    pub(super) fn is_below_strict(&self, level: u8) -> bool {
        self.strict.is_some_and(|own| own < level)
    }

    /// The token after `next`.
    pub(super) fn peek(&self) -> Token<'a> {
        self.lexer.clone().token()
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == MAX_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub(super) fn too_deep(&self) -> Problem {
        self.problem(
            &UNSUPPORTED,
            self.next,
            format!("this is nested more than {MAX_NESTING} deep"),
        )
        .remedy("split it up with variables or functions")
    }

    pub(super) fn advance(&mut self) -> Token<'a> {
        self.previous_end = self.next.span().end;
        std::mem::replace(&mut self.next, self.lexer.token())
    }

    pub(super) fn accept(&mut self, text: &str) -> Option<Token<'a>> {
        (self.next.text == text).then(|| self.advance())
    }

    pub(super) fn expect(&mut self, text: &str) -> Outcome<()> {
        self.accept(text).map(drop).ok_or_else(|| self.missing(text))
    }

    pub(super) fn word(&mut self, what: &str) -> Outcome<Token<'a>> {
        if self.next.kind == Kind::Word { Ok(self.advance()) } else { Err(self.unexpected(what)) }
    }

    /// Steps over `open` and all up to its `close`.
    pub(super) fn skip_brackets(&mut self, open: &str, close: &str) -> Outcome<()> {
        self.expect(open)?;
        let mut depth = 1;
        while depth > 0 {
            if self.next.kind == Kind::End {
                return Err(self.missing(close));
            }
            let text = self.advance().text;
            depth += i32::from(text == open) - i32::from(text == close);
        }
        Ok(())
    }

    /// Judges a form that LegacyClonk has and OpenClonk has not.
    pub(super) fn older_form(&mut self, at: Token, what: &str, remedy: &str) -> Outcome<()> {
        let message = format!("OpenClonk does not accept {what}");
        if !self.rules.script_older_forms {
            return Err(self.problem(&SYNTAX, at, message).remedy(remedy));
        }
        if self.rules.script_differences_noted
            && self.notes.iter().all(|note| note.0.message != message)
        {
            self.notes.push(self.problem(&DIFFERS, at, message).remedy(remedy));
        }
        Ok(())
    }

    /// Judges a form that LegacyClonk itself gave up with `#strict 2`.
    pub(super) fn oldest_form(&mut self, at: Token, what: &str, remedy: &str) -> Outcome<()> {
        if self.strict >= Some(2) {
            let message = format!("LegacyClonk does not accept {what} from `#strict 2` on");
            return Err(self.problem(&SYNTAX, at, message).remedy(remedy));
        }
        self.older_form(at, what, remedy)
    }

    /// Points at where `text` belongs, which may be lines above the token that gave it away.
    pub(super) fn missing(&self, text: &str) -> Problem {
        self.legacy_only().unwrap_or_else(|| {
            let place = Place { source: self.source, span: self.previous_end..self.previous_end };
            Problem::new(&SYNTAX, place, format!("`{text}` is missing here")).remedy("add it")
        })
    }

    pub(super) fn unexpected(&self, what: &str) -> Problem {
        self.legacy_only().unwrap_or_else(|| {
            let found = match self.next.kind {
                Kind::End => "the end of the file".into(),
                _ => format!("`{}`", self.next.text),
            };
            self.problem(&SYNTAX, self.next, format!("expected {what}, found {found}"))
        })
    }

    fn legacy_only(&self) -> Option<Problem> {
        (self.rules.script_strict_levels && LEGACY_ONLY.contains(&self.next.text))
            .then(|| self.unsupported(self.next, "this operator of LegacyClonk"))
    }

    pub(super) fn unsupported(&self, at: Token, what: &str) -> Problem {
        self.problem(&UNSUPPORTED, at, format!("the preview cannot run {what}"))
    }

    pub(super) fn problem(&self, code: &'static Code, at: Token, message: String) -> Problem {
        Problem::new(code, Place { source: self.source, span: at.span() }, message)
    }
}
