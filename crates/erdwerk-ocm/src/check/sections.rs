//! Sections and lines that do not count.

use erdwerk_source::{Code, Diagnostic, Severity};

use crate::{Document, Section};

pub(crate) const NO_MATERIAL: Code = Code {
    id: "no-material",
    severity: Severity::Error,
    explanation: "A material file needs a `[Material]` section with a `Name`; the file's own name does not \
        count. Erdwerk leaves such a file out. OpenClonk makes a nameless material of it, and drops all \
        materials of a group that has a file of zero bytes.",
};

pub(crate) const UNKNOWN_SECTION: Code = Code {
    id: "unknown-section",
    severity: Severity::Warning,
    explanation: "A material file has one `[Material]` section and any number of `[Reaction]` sections. Any \
        other section, and a second `[Material]`, is ignored with all its keys. The game says nothing about it.",
};

/// Why `document` defines no material.
pub(crate) fn no_material(document: &Document) -> Diagnostic {
    let block = document.block(Section::Material);
    let cause = match block {
        Some(_) => "this material has no name",
        None if document.text().is_empty() => "this file is empty",
        None => "this file has no `[Material]` section",
    };
    let name = document.entry(Section::Material, "Name").map(|entry| entry.span());
    let header = block.and_then(|block| block.header.as_ref()).map(|header| header.span.clone());
    let stem = document.path().file_stem().unwrap_or_default().to_string_lossy();
    let problem = Diagnostic::new(&NO_MATERIAL, document.path(), cause)
        .at(document.text(), name.or(header).unwrap_or(0..0))
        .remedy(format!("write `Name={stem}` under `[Material]`"));
    match document.set(Section::Material, "Name", &stem) {
        Ok(edit) => problem.suggest(edit),
        Err(_) => problem,
    }
}
