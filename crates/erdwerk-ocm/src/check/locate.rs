//! Builds diagnostics that point into a file, and their fixes.

use std::path::Path;

use erdwerk_source::wording::ask;
use erdwerk_source::{Code, Diagnostic, Edit, Text, TextEdit};

use crate::ini::lines::Span;
use crate::texmap::TexMap;
use crate::{Document, Section};

/// A text file that problems can point into.
pub(crate) trait SourceFile {
    fn source(&self) -> (&Path, &Text);

    fn at(&self, code: &Code, span: Span, message: impl Into<String>) -> Diagnostic {
        let (path, text) = self.source();
        Diagnostic::new(code, path, message).at(text, span)
    }

    fn replacing(&self, span: Span, text: &str) -> Edit {
        let name = if text.is_empty() { "Remove it".to_owned() } else { format!("Write {text}") };
        self.change(name, vec![TextEdit::replace(span, text)])
    }

    /// The start of an edit that applies only while the file is as it was read.
    fn edit(&self, name: impl Into<String>) -> Edit {
        Edit::new(name).based_on(self.source().0, self.source().1)
    }

    fn change(&self, name: impl Into<String>, edits: Vec<TextEdit>) -> Edit {
        self.edit(name).change(self.source().0, edits)
    }

    fn line_at(&self, offset: usize) -> usize {
        self.source().1.line_at(offset)
    }

    /// Points `problem` at `span`, and offers `meant` in its place.
    fn locate(&self, problem: Diagnostic, span: Span, intended: Option<&str>) -> Diagnostic {
        let problem = problem.at(self.source().1, span);
        match intended {
            Some(intended) => self.offer(problem, intended),
            None => problem,
        }
    }

    /// Offers `meant` in place of what `problem` points at.
    fn offer(&self, problem: Diagnostic, intended: &str) -> Diagnostic {
        let edit = self.replacing(problem.span.clone().unwrap_or_default(), intended);
        problem.remedy(ask(intended)).suggest(edit)
    }
}

impl SourceFile for Document {
    fn source(&self) -> (&Path, &Text) {
        (self.path(), self.text())
    }
}

impl SourceFile for TexMap {
    fn source(&self) -> (&Path, &Text) {
        (&self.path, &self.text)
    }
}

impl Document {
    /// Points at the value of `key`, or at its section's header if it is not written.
    pub(crate) fn at_value(
        &self,
        code: &Code,
        section: Section,
        key: &str,
        message: impl Into<String>,
    ) -> Diagnostic {
        let value = self
            .entry(section, key)
            .map(|entry| if entry.right.is_empty() { entry.span() } else { entry.right.clone() });
        self.at(code, value.unwrap_or_else(|| self.header_span(section)), message)
    }

    /// Where `key` or else its section stands, as a message about `other` would name it.
    pub(crate) fn cite(&self, section: Section, key: &str, other: &Document) -> String {
        let start =
            self.entry(section, key).map_or(self.header_span(section).start, |entry| entry.equals);
        let line = self.line_at(start);
        if self.path() == other.path() {
            return format!("line {line}");
        }
        format!("{}:{line}", self.path().file_name().unwrap_or_default().display())
    }

    pub(crate) fn header_span(&self, section: Section) -> Span {
        let header = self.block(section).and_then(|block| block.header.as_ref());
        header.map(|header| header.span.clone()).unwrap_or_default()
    }
}
