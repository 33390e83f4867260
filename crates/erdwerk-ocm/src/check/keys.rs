//! Keys that are unknown or written twice.

use std::path::Path;

use erdwerk_source::Diagnostic;
use erdwerk_source::wording::{ask, nearest};

use super::SourceFile;
use crate::codes::{DUPLICATE_KEY, UNKNOWN_KEY};
use crate::ini::lines::Assignment;
use crate::{Document, Section};

/// The problem, and the key that was probably meant.
pub(crate) fn unknown_key(
    file: &Path,
    section: Section,
    name: &str,
) -> (Diagnostic, Option<&'static str>) {
    let other = if section == Section::Material { Section::Reaction(0) } else { Section::Material };
    let problem = Diagnostic::new(
        &UNKNOWN_KEY,
        file,
        format!("`[{}]` has no key `{name}`", section.header()),
    );
    if other.key(name).is_some() {
        return (problem.remedy(format!("it belongs under `[{}]`", other.header())), None);
    }
    match nearest(name, section.keys().iter().map(|key| key.name)) {
        Some(intended) => (problem.remedy(ask(intended)), Some(intended)),
        None => (problem.remedy("remove it, or make it a comment with `#`"), None),
    }
}

pub(super) fn check(document: &Document) -> impl Iterator<Item = Diagnostic> {
    document.sections().flat_map(move |(section, block)| {
        block.entries.iter().filter_map(move |entry| {
            let name = document.key_text(entry);
            let Some(winner) = document.entry(section, name) else {
                let (problem, intended) = unknown_key(document.path(), section, name);
                return Some(document.locate(problem, entry.left.clone(), intended));
            };
            (winner.equals != entry.equals).then(|| duplicate(document, entry, winner))
        })
    })
}

fn duplicate(document: &Document, entry: &Assignment, winner: &Assignment) -> Diagnostic {
    let (name, value) = (document.key_text(winner), document.value_text(winner));
    let cause = format!(
        "this line is ignored, because line {} sets {name} to `{value}`",
        document.line_at(winner.equals)
    );
    let problem = document.at(&DUPLICATE_KEY, entry.span(), cause).remedy("remove one of the two");
    let removal = document.replacing(entry.line.whole(), "");
    let is_mere_copy =
        document.value_text(entry) == value && entry.comment(document.text()).is_empty();
    if is_mere_copy { problem.fix(removal) } else { problem.suggest(removal) }
}
