//! Diagnostics as a compiler prints them.

use crate::{Diagnostic, Severity};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::borrow::Cow;

/// `text` with control characters spelled out, so that a name in a file cannot steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}');
    if !text.contains(steers) {
        return text.into();
    }
    let spell = |c: char| if steers(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(spell).collect()
}

impl Diagnostic {
    /// The file with its line or offset.
    pub fn place(&self) -> String {
        let file = self.printable_file();
        match (self.line, self.offset) {
            (Some(line), _) => format!("{file}:{line}"),
            (None, Some(offset)) => format!("{file}, offset {offset}"),
            (None, None) => file,
        }
    }

    /// The report for a terminal: code, cause, excerpt, underline and remedy.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let title = level.primary_title(printable(&self.message)).id(self.code);
        let mut group = match (&self.excerpt, self.line) {
            (Some(excerpt), Some(line)) => title.element(
                Snippet::source(excerpt.text.replace(is_wide_control, "??"))
                    .line_start(line)
                    .path(self.printable_file())
                    .annotation(AnnotationKind::Primary.span(excerpt.underline.clone())),
            ),
            _ => Group::with_title(title).element(Origin::path(self.place())),
        };
        if let Some(remedy) = &self.remedy {
            group = group.element(Level::HELP.message(printable(remedy)));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }

    fn printable_file(&self) -> String {
        printable(&self.file.to_string_lossy()).into_owned()
    }
}

/// The renderer spells out ASCII's control characters only. The others have two bytes each.
fn is_wide_control(c: char) -> bool {
    c.is_control() && !c.is_ascii()
}
