//! Hand-typed forms that Erdwerk understands and the game does not.

use std::path::Path;

use erdwerk_material::{HIMMEL, SKY};
use erdwerk_source::{Bytes, Change, Diagnostic, Edit, TextEdit, Vfs};

use super::SourceFile;
use super::encoding::byte_order_mark;
use crate::codes::{DIFFERS, MISREAD};
use crate::document::{FLAT_TOP, read_as_engine, read_intended};
use crate::ini::lines::{Assignment, indentation};
use crate::ini::{Block, Header};
use crate::{Dialect, Document, Key, Kind, Reaction, Section, Value};

pub(super) fn check(document: &Document) -> impl Iterator<Item = Diagnostic> {
    let headers = document.sections().filter_map(|(section, block)| match &block.header {
        Some(header) => misspelled_header(document, section, header),
        None => missing_header(document, block),
    });
    let entries =
        document.entries().filter_map(|(_, key, entry)| misread_entry(document, key, entry));
    let classes = document.reactions();
    let entries = entries.chain(
        classes.filter_map(|(section, reaction)| unknown_class(document, section, reaction)),
    );
    byte_order_mark(document, document.material().dialect)
        .into_iter()
        .chain(headers)
        .chain(nesting(document))
        .chain(entries)
}

/// The material file `name` with these `bytes`, rewritten until its engine reads what was meant.
pub(crate) fn rewritten_for_game(name: &str, bytes: Vec<u8>) -> Result<Bytes, Diagnostic> {
    let (vfs, path) = (Vfs::new(), Path::new(name));
    vfs.insert(path, bytes);
    // Each key of each section takes two fixes at most, and a few more concern the whole file.
    let document = Document::read(&vfs, path)?;
    for _ in 0..2 * (document.entries().count() + document.sections().count()) + 2 {
        let document = Document::read(&vfs, path)?;
        let mut fixes = check(&document).filter_map(|problem| Some(problem.fix.clone()?.edit));
        let Some(first) = fixes.next() else { break };
        let Some(rewrite) = replacement(&first) else {
            vfs.apply(&first)?;
            continue;
        };
        // Replacements that do not touch go in together; one round for each would be quadratic.
        let mut rewrites: Vec<_> =
            fixes.filter_map(|fix| replacement(&fix)).chain([rewrite]).collect();
        rewrites.sort_by_key(|rewrite| rewrite.range.start);
        rewrites.dedup_by(|next, kept| next.range.start <= kept.range.end);
        vfs.apply(&document.change("Fix", rewrites))?;
    }
    vfs.read(path)
}

/// The one text edit that `edit` consists of, if it is that simple.
fn replacement(edit: &Edit) -> Option<TextEdit> {
    let [Change::Text(_, edits)] = &edit.changes[..] else { return None };
    let [only] = &edits[..] else { return None };
    Some(only.clone())
}

fn engine_name(document: &Document) -> &'static str {
    document.material().dialect.engine()
}

/// A class that this engine knows under another name only.
fn unknown_class(document: &Document, section: Section, reaction: &Reaction) -> Option<Diagnostic> {
    let (code, known) = match reaction.target_spec.as_str() {
        spec if spec.eq_ignore_ascii_case(HIMMEL) => (&DIFFERS, SKY),
        spec => {
            let key =
                Section::Material.key(spec).filter(|key| key.name.eq_ignore_ascii_case(spec))?;
            (
                &MISREAD,
                Some(document.material().dialect.name_of(key)).filter(|&own| own != key.name)?,
            )
        }
    };
    let cause = format!("{} does not know `{}`", engine_name(document), reaction.target_spec);
    let problem =
        document.at_value(code, section, "TargetSpec", cause).remedy(format!("write `{known}`"));
    Some(problem.fix_for_game(document.set(section, "TargetSpec", known).ok()?))
}

fn missing_header(document: &Document, block: &Block) -> Option<Diagnostic> {
    let first = block.entries.first()?;
    let header =
        TextEdit::insert(first.line.span.start, format!("[Material]{}", document.text().newline()));
    let cause =
        format!("{} ignores these keys, because `[Material]` is missing", engine_name(document));
    let problem =
        document.at(&MISREAD, first.span(), cause).remedy("write `[Material]` above them");
    Some(problem.fix_for_game(document.change("Add [Material]", vec![header])))
}

fn misspelled_header(document: &Document, section: Section, header: &Header) -> Option<Diagnostic> {
    let text = document.text();
    let written = header.line.span.start + indentation(text, &header.line).len()..header.span.end;
    let right = format!("[{}]", section.header());
    (text[written.clone()] != right).then(|| {
        let cause =
            format!("{} does not know this header, and ignores the section", engine_name(document));
        let problem =
            document.at(&MISREAD, written.clone(), cause).remedy(format!("write `{right}`"));
        problem.fix_for_game(document.replacing(written, &right))
    })
}

/// The first header that is indented further than one of its keys, or than a header above it.
fn nesting(document: &Document) -> Option<Diagnostic> {
    let depth = |line| indentation(document.text(), line).len();
    let headed = || {
        document
            .blocks()
            .filter_map(|(section, block)| Some((section, block.header.as_ref()?, block)))
    };
    let mut shallowest = usize::MAX;
    let (header, cause) = headed().find_map(|(section, header, block)| {
        let own = depth(&header.line);
        shallowest = shallowest.min(own);
        if section.is_some() && own > shallowest {
            Some((header, "this section, because it is indented further than one above it"))
        } else {
            let loses_keys =
                section.is_some() && block.entries.iter().any(|entry| depth(&entry.line) < own);
            loses_keys.then_some((header, "the keys that are indented less than this header"))
        }
    })?;
    let indented = headed().map(|(_, header, _)| &header.line).filter(|line| depth(line) > 0);
    let edits =
        indented.map(|line| TextEdit::delete(line.span.start..line.span.start + depth(line)));
    let problem = document.at(
        &MISREAD,
        header.span.clone(),
        format!("{} ignores {cause}", engine_name(document)),
    );
    Some(
        problem
            .remedy("do not indent headers")
            .fix_for_game(document.change("Unindent the headers", edits.collect())),
    )
}

fn misread_entry(document: &Document, key: &Key, entry: &Assignment) -> Option<Diagnostic> {
    let (text, dialect) = (document.text(), document.material().dialect);
    let (written, typed) = (document.key_text(entry), document.value_text(entry));
    let name =
        if dialect == Dialect::C4m { dialect.name_of(key) } else { key.spelling_of(written)? };
    let reading = read_intended(key, typed)?;
    let seen = read_as_engine(key, &text[entry.raw_right()], dialect);

    let (span, cause) = if document.engine_key_text(entry) != name {
        let reason = if written == name { "of the blank beside it" } else { "of its spelling" };
        (
            entry.line.span.start + indentation(text, &entry.line).len()..entry.equals,
            format!("ignores this key, because {reason}"),
        )
    } else if seen.to_string() != reading.value.to_string() {
        (
            entry.raw_right(),
            format!("reads this as {}, not as {}", quoted(&seen), quoted(&reading.value)),
        )
    } else {
        return None;
    };

    let is_from_reference =
        typed == FLAT_TOP || matches!(key.kind, Kind::Mask(_)) && typed.contains("MEE_");
    let code = if is_from_reference && span == entry.raw_right() { &DIFFERS } else { &MISREAD };
    let problem = document.at(code, span, format!("{} {cause}", dialect.engine()));
    let Some(Rewrite { assignment, moves_comment, text }) =
        rewrite(document, key, name, entry, &reading.value)
    else {
        return Some(problem.remedy("use only ASCII letters, digits, `_` and `-` in names"));
    };
    let comment = if moves_comment { ", with the comment on a line of its own" } else { "" };
    let problem = problem.remedy(format!("write `{assignment}`{comment}"));
    let edit = document.change(
        format!("Write {assignment}"),
        vec![TextEdit::replace(entry.line.span.clone(), text)],
    );
    // A key that the game ignores has its default there.
    let is_ignored = document.engine_key_text(entry) != name;
    Some(if !reading.is_complete {
        problem.suggest(edit)
    } else if is_ignored && reading.value.to_string() == key.default_value().to_string() {
        problem.fix(edit)
    } else {
        problem.fix_for_game(edit)
    })
}

fn quoted(value: &Value) -> String {
    Some(value.to_string())
        .filter(|text| !text.is_empty())
        .map_or("nothing".to_owned(), |text| format!("`{text}`"))
}

/// An entry's line in a form that the engine understands.
struct Rewrite {
    assignment: String,
    moves_comment: bool,
    text: String,
}

/// Keeps as much of the line as it can. `None` if the engine cannot be made to read it better.
fn rewrite(
    document: &Document,
    key: &Key,
    name: &str,
    entry: &Assignment,
    value: &Value,
) -> Option<Rewrite> {
    let (source, dialect) = (document.text(), document.material().dialect);
    let is_understood =
        |raw: &str| read_as_engine(key, raw, dialect).to_string() == value.to_string();
    let typed = document.value_text(entry);
    let value = if is_understood(typed) { typed.to_owned() } else { dialect.write(key, value) };
    let (assignment, indentation) = (format!("{name}={value}"), indentation(source, &entry.line));

    let (tail, comment) = (&source[entry.right.end..entry.line.span.end], entry.comment(source));
    let keeps_tail = is_understood(&format!("{value}{tail}")) || !is_understood(&value);
    let moves_comment = !keeps_tail && !comment.is_empty();
    let above = if moves_comment {
        format!("{indentation}{comment}{}", source.newline())
    } else {
        String::new()
    };
    let text = format!("{above}{indentation}{assignment}{}", if keeps_tail { tail } else { "" });
    (text != source[entry.line.span.clone()]).then_some(Rewrite { assignment, moves_comment, text })
}
