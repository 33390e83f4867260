//! Sections and lines that do not count.

use erdwerk_source::Diagnostic;
use erdwerk_source::wording::nearest;

use super::SourceFile;
use super::limits::surplus_reaction;
use crate::codes::{BLOCK_COMMENT, IGNORED_LINE, NO_MATERIAL, UNKNOWN_SECTION};
use crate::ini::Header;
use crate::ini::lines::Span;
use crate::{Document, Section};

/// Why `document` defines no material.
pub(crate) fn no_material(document: &Document) -> Diagnostic {
    let block = document.block(Section::Material);
    let cause = match block {
        Some(_) => "this material has no name",
        None if document.text().is_empty() => "this file is empty",
        None => "this file has no `[Material]` section",
    };
    let name = document.entry(Section::Material, "Name").map(|entry| entry.span());
    let stem = document.path().file_stem().unwrap_or_default().to_string_lossy();
    let problem = Diagnostic::new(&NO_MATERIAL, document.path(), cause)
        .at(document.text(), name.unwrap_or_else(|| document.header_span(Section::Material)))
        .remedy(format!("write `Name={stem}` under `[Material]`"));
    match document.set(Section::Material, "Name", &stem) {
        Ok(edit) => problem.suggest(edit),
        Err(_) => problem,
    }
}

pub(super) fn check(document: &Document) -> impl Iterator<Item = Diagnostic> {
    let blocks = document.blocks().flat_map(move |(section, block)| {
        let header = block.header.as_ref().filter(|_| section.is_none());
        let is_title = block.header.is_none() && section.is_none();
        let above = block.entries.iter().filter(move |entry| {
            is_title && Section::Material.key(document.key_text(entry)).is_some()
        });
        let above = above.map(|entry| {
            let cause =
                format!("`{}` stands above `[Material]` and is ignored", document.key_text(entry));
            document.at(&IGNORED_LINE, entry.span(), cause).remedy("move it under the header")
        });
        let strays =
            section.filter(|_| block.header.is_some()).into_iter().flat_map(move |section| {
                block.strays.iter().map(move |span| stray(document, section, span.clone()))
            });
        header
            .and_then(|header| unused_section(document, header))
            .into_iter()
            .chain(above)
            .chain(strays)
    });
    surplus_reaction(document)
        .into_iter()
        .chain(blocks)
        .chain(text_after_nul(document))
        .chain(in_block_comments(document))
}

fn in_block_comments(document: &Document) -> impl Iterator<Item = Diagnostic> {
    let (text, mut end) = (document.text(), 0);
    let comments: Vec<Span> = std::iter::from_fn(|| {
        let start = end + text[end..].find("/*")?;
        end = start + text[start..].find("*/")? + "*/".len();
        Some(start..end)
    })
    .collect();
    document.entries().filter_map(move |(_, key, entry)| {
        let at = entry.left.start;
        let next = comments.get(comments.partition_point(|comment| comment.end <= at))?;
        next.contains(&at).then(|| {
            let cause = format!("{} counts, although it stands between `/*` and `*/`", key.name);
            let problem = document.at(&BLOCK_COMMENT, entry.left.clone(), cause);
            problem.remedy("start each line with `#`").suggest(document.replacing(at..at, "#"))
        })
    })
}

fn unused_section(document: &Document, header: &Header) -> Option<Diagnostic> {
    let name = &document.text()[header.name.clone()];
    let at = |code, cause: String| document.at(code, header.name.clone(), cause);
    Some(match nearest(name, ["Material", "Reaction"]) {
        Some(intended) if !intended.eq_ignore_ascii_case(name) => document
            .offer(at(&UNKNOWN_SECTION, format!("there is no section `[{name}]`")), intended),
        Some("Material") => {
            at(&UNKNOWN_SECTION, "a second `[Material]` is ignored, with all its keys".into())
                .remedy("give each material a file of its own")
        }
        // A reaction beyond the limit, which is reported once for the file.
        Some(_) => return None,
        None => {
            at(&UNKNOWN_SECTION, format!("there is no section `[{name}]`, so its keys are ignored"))
                .remedy("write `[Material]` or `[Reaction]`")
        }
    })
}

fn stray(document: &Document, section: Section, span: Span) -> Diagnostic {
    let line = &document.text()[span.clone()];
    let problem = document.at(&IGNORED_LINE, span.clone(), "this line has no `=` and is ignored");
    let parts = line
        .split_once([':', ' ', '\t'])
        .and_then(|(name, value)| Some((section.key(name)?, value)));
    match parts {
        Some((key, value)) => document.offer(
            problem,
            &format!("{}={}", key.name, value.trim_start_matches([':', ' ', '\t'])),
        ),
        None => problem.remedy("write `Key=value`, or start a comment with `#`"),
    }
}

pub(super) fn text_after_nul(file: &impl SourceFile) -> Option<Diagnostic> {
    let (before, after) = file.source().1.split_once('\0')?;
    after.contains(char::is_alphabetic).then(|| {
        let nul = before.len()..before.len() + 1;
        file.at(&IGNORED_LINE, nul, "a NUL character ends the file here").remedy("remove it")
    })
}
