//! Bad TexMap lines.

use erdwerk_material::{INDICES, LAST_LEGACY_INDEX};
use erdwerk_source::wording::nearest;
use erdwerk_source::{Diagnostic, Severity, TextEdit};

use super::SourceFile;
use super::encoding::{byte_order_mark, strays};
use super::references::Mention;
use super::sections::text_after_nul;
use crate::codes::{BAD_LINE, DUPLICATE_INDEX, MISREAD};
use crate::ini::lines::{Assignment, Line, Span, closed_at_dashes, lines};
use crate::texmap::{FLAGS, TexMap, has_phases};
use crate::{Dialect, MaterialSet};

/// Its entries are checked only if `gives_palette`: a TexMap further down gives only its flags.
pub(super) fn check<'a>(
    texmap: &'a TexMap,
    set: &'a MaterialSet,
    gives_palette: bool,
) -> impl Iterator<Item = Diagnostic> {
    let dialect = texmap.engine.unwrap_or_else(|| set.dialect());
    let words = texmap.words.iter().filter_map(move |(line, word)| {
        match FLAGS.iter().find(|flag| flag.eq_ignore_ascii_case(&texmap.text[word.clone()])) {
            Some(flag) => misread(
                texmap,
                dialect,
                line,
                word.end,
                flag,
                texmap.text[line.span.clone()] == **flag,
            ),
            None => gives_palette.then(|| unknown_word(texmap, word.clone())),
        }
    });

    let mut first_with = [None; 256];
    let entries = texmap.entries.iter().filter(move |_| gives_palette).flat_map(move |entry| {
        let index = texmap.index(entry);
        let earlier = index.and_then(|index| first_with[usize::from(index)].replace(entry));
        let mention = Mention { file: texmap, set, span: entry.right.clone() };
        let fault = malformed(texmap, entry, dialect)
            .or_else(|| strays(texmap, entry))
            .or_else(|| dropped_by_engine(texmap, entry, set))
            .or_else(|| mention.material_and_textures());
        let form = index.and_then(|index| {
            let spec = closed_at_dashes(texmap.spec(entry));
            let is_plain = entry.left.end == entry.equals && texmap.text[entry.raw_right()] == spec;
            misread(
                texmap,
                dialect,
                &entry.line,
                entry.right.end,
                &format!("{index}={spec}"),
                is_plain,
            )
        });
        [fault, earlier.map(|earlier| duplicate(texmap, entry, earlier)), form]
            .into_iter()
            .flatten()
    });
    byte_order_mark(texmap, dialect)
        .into_iter()
        .chain(lone_returns(texmap, dialect))
        .chain(text_after_nul(texmap))
        .chain(words)
        .chain(entries)
}

fn unknown_word(texmap: &TexMap, word: Span) -> Diagnostic {
    let problem = texmap.at(
        &BAD_LINE,
        word.clone(),
        "this line is neither `index=Material-texture` nor a comment",
    );
    let text = &texmap.text[word.clone()];
    match nearest(text, FLAGS) {
        Some(flag) => texmap.offer(problem, flag),
        None if text.starts_with(|c: char| c.is_ascii_digit()) => {
            problem.remedy("write `=` after the index")
        }
        None => problem.severity(Severity::Warning).remedy("start a comment with `#`"),
    }
}

fn malformed(texmap: &TexMap, entry: &Assignment, dialect: Dialect) -> Option<Diagnostic> {
    let last = if dialect == Dialect::C4m { LAST_LEGACY_INDEX } else { *INDICES.end() };
    if texmap.index(entry).is_none_or(|index| index > last) {
        let cause = format!("`{}` is no index", &texmap.text[entry.left.clone()]);
        return Some(
            texmap
                .at(&BAD_LINE, entry.left.clone(), cause)
                .remedy(format!("write a number from 1 to {last}")),
        );
    }
    let is_whole = texmap
        .spec(entry)
        .split_once('-')
        .is_some_and(|(material, texture)| !material.is_empty() && !texture.is_empty());
    (!is_whole).then(|| {
        let cause = format!(
            "{} drops a line that does not name both a material and a texture",
            dialect.engine()
        );
        texmap.at(&BAD_LINE, entry.span(), cause).remedy("write `index=Material-texture`")
    })
}

/// A line that Erdwerk could read, and the group's engine cannot.
fn dropped_by_engine(texmap: &TexMap, entry: &Assignment, set: &MaterialSet) -> Option<Diagnostic> {
    let (engine, spec) = (texmap.engine?, texmap.spec(entry));
    let (id, name, texture) = set.table().spelled_split(spec)?;
    let is_legacy = engine == Dialect::C4m;
    let (reason, remedy) = if name.contains('-') {
        ("a material's name ends at the first dash".to_owned(), "rename the material".to_owned())
    } else if is_legacy && has_phases(spec) {
        let first = texture.split('-').next()?.trim();
        ("it knows no lists of phases".to_owned(), format!("write `{name}-{first}`"))
    } else if is_legacy
        && set.table()[id].is_liquid()
        && texture.eq_ignore_ascii_case("Smooth")
        && set.texture("Liquid").is_none()
        && !set.stack.lacks_game
    {
        ("for a liquid `Smooth` means `Liquid`".to_owned(), "add `Liquid.png`".to_owned())
    } else {
        return None;
    };
    let cause = format!("{} drops this line, because {reason}", engine.engine());
    Some(texmap.at(&BAD_LINE, entry.right.clone(), cause).remedy(remedy))
}

fn duplicate(texmap: &TexMap, entry: &Assignment, earlier: &Assignment) -> Diagnostic {
    let cause = format!(
        "this takes the index that line {} gives to `{}`",
        texmap.line_at(earlier.equals),
        texmap.spec(earlier)
    );
    texmap.at(&DUPLICATE_INDEX, entry.left.clone(), cause).remedy("give one of them a free index")
}

/// Unless `is_plain`, the engine drops `line`. It would take `plain`; a comment may follow `end`.
fn misread(
    texmap: &TexMap,
    dialect: Dialect,
    line: &Line,
    end: usize,
    plain: &str,
    is_plain: bool,
) -> Option<Diagnostic> {
    (!is_plain).then(|| {
        let comment = texmap.text[end..line.span.end].trim_start_matches('"').trim();
        let text = if comment.is_empty() {
            plain.to_owned()
        } else {
            format!("{comment}{}{plain}", texmap.text.newline())
        };
        let cause = format!(
            "{} drops this line, because blanks, quotes, comments and letter case count in it",
            dialect.engine()
        );
        let problem =
            texmap.at(&MISREAD, line.span.clone(), cause).remedy(format!("write just `{plain}`"));
        let rewrite = vec![TextEdit::replace(line.span.clone(), text)];
        problem.fix_for_game(texmap.change(format!("Write {plain}"), rewrite))
    })
}

fn lone_returns(texmap: &TexMap, dialect: Dialect) -> Option<Diagnostic> {
    let ends_in_return = |line: &Line| &texmap.text[line.span.end..line.end] == "\r";
    let lines: Vec<_> = lines(&texmap.text).filter(ends_in_return).collect();
    let cause = format!(
        "{} does not take a lone carriage return for the end of a line here",
        dialect.engine()
    );
    let problem = texmap
        .at(&MISREAD, lines.first()?.span.clone(), cause)
        .remedy("save the file with LF or CRLF");
    let edits = lines.iter().map(|line| TextEdit::insert(line.end, "\n")).collect();
    Some(problem.fix_for_game(texmap.change("End lines with CRLF", edits)))
}
