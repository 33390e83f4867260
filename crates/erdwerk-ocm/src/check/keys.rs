//! Keys that are unknown or written twice.

use std::path::Path;

use erdwerk_source::{Code, Diagnostic, Severity, did_you_mean};

use crate::Section;

pub(crate) const UNKNOWN_KEY: Code = Code {
    id: "unknown-material-key",
    severity: Severity::Warning,
    explanation: "The section has no key of this name, so the line does nothing. Most often the key is \
        misspelled, or a `[Reaction]` was put in the middle of the material's keys. OpenClonk mentions \
        it only in its debug log.",
};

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
    match did_you_mean(name, section.keys().iter().map(|key| key.name)) {
        Some(meant) => (problem.remedy(format!("did you mean `{meant}`?")), Some(meant)),
        None => (problem.remedy("remove it, or make it a comment with `#`"), None),
    }
}
