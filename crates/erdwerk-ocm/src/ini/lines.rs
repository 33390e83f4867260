//! Lines and pieces of lines, as ranges of the text that they lie in.

use std::ops::Range;

/// A range of a decoded text, in bytes.
pub(crate) type Span = Range<usize>;

const COMMENT_MARKS: [&str; 4] = ["//", "/*", "#", ";"];

/// One line of a text.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// Without its ending.
    pub span: Span,
    /// Where the next line starts.
    pub end: usize,
}

impl Line {
    /// The line with its ending.
    pub(crate) fn whole(&self) -> Span {
        self.span.start..self.end
    }

    pub(crate) fn has_ending(&self) -> bool {
        self.end > self.span.end
    }
}

/// The lines of `text`, ended by LF, CRLF or CR. As in the engine, a NUL ends the text.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line> {
    let text = text.split('\0').next().unwrap_or_default();
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = rest.find(['\n', '\r']).unwrap_or(rest.len());
        let ending =
            if rest[length..].starts_with("\r\n") { 2 } else { usize::from(length < rest.len()) };
        let line = Line { span: start..start + length, end: start + length + ending };
        start = line.end;
        Some(line)
    })
}

/// The start of the empty line above the line at `start`, or `start` if that one is not empty.
pub(crate) fn with_gap_above(text: &str, start: usize) -> usize {
    let before = &text[..start];
    let above = before.strip_suffix("\r\n").or_else(|| before.strip_suffix(['\n', '\r']));
    above.filter(|above| above.is_empty() || above.ends_with(['\n', '\r'])).map_or(start, str::len)
}

/// The blanks and tabs that `line` starts with.
pub(crate) fn indentation<'a>(text: &'a str, line: &Line) -> &'a str {
    let line = &text[line.span.clone()];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// `span` without the blanks and invisible characters at its ends. A blank span shrinks to its start.
pub(crate) fn trim(text: &str, span: Span) -> Span {
    let invisible =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{200b}');
    let kept = text[span.clone()].trim_end_matches(invisible);
    let end = span.start + kept.len();
    end - kept.trim_start_matches(invisible).len()..end
}

/// `span` up to its comment, trimmed.
pub(crate) fn content(text: &str, span: Span) -> Span {
    let piece = &text[span.clone()];
    let length =
        COMMENT_MARKS.iter().filter_map(|mark| piece.find(mark)).min().unwrap_or(piece.len());
    trim(text, span.start..span.start + length)
}

/// `Earth - rough` as `Earth-rough`.
pub(crate) fn closed_at_dashes(spec: &str) -> String {
    spec.split('-').map(str::trim).collect::<Vec<_>>().join("-")
}

/// The two sides of `left=right`, and where the sign stands.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub line: Line,
    pub left: Span,
    pub equals: usize,
    /// Without a trailing comment.
    pub right: Span,
}

impl Assignment {
    pub(crate) fn parse(text: &str, line: &Line) -> Option<Self> {
        let content = content(text, line.span.clone());
        let equals = content.start + text[content.clone()].find('=')?;
        let (left, right) =
            (trim(text, content.start..equals), trim(text, equals + 1..content.end));
        Some(Self { line: line.clone(), left, equals, right })
    }

    /// From the left side's start to the right side's end.
    pub(crate) fn span(&self) -> Span {
        self.left.start..self.right.end
    }

    /// What follows the right side, trimmed.
    pub(crate) fn comment<'a>(&self, text: &'a str) -> &'a str {
        &text[trim(text, self.right.end..self.line.span.end)]
    }

    /// Everything after the sign.
    pub(crate) fn raw_right(&self) -> Span {
        self.equals + 1..self.line.span.end
    }
}
