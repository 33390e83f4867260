//! Finding line ends and comments, whatever the line endings are.

use std::ops::Range;

const BREAKS: [char; 2] = ['\r', '\n'];

pub(super) fn start(text: &str, at: usize) -> usize {
    text[..at].rfind(BREAKS).map_or(0, |end| end + 1)
}

/// The start of the line after the one that holds `at`.
pub(super) fn after(text: &str, at: usize) -> usize {
    let Some(end) = text[at..].find(BREAKS).map(|length| at + length) else { return text.len() };
    end + if text[end..].starts_with("\r\n") { 2 } else { 1 }
}

/// The whole lines that `span` touches.
pub(super) fn around(text: &str, span: &Range<usize>) -> Range<usize> {
    start(text, span.start)..after(text, span.end)
}

/// The blanks before `at`, if nothing else stands before it on its line.
pub(super) fn indent(text: &str, at: usize) -> Option<&str> {
    Some(&text[start(text, at)..at]).filter(|before| before.trim().is_empty())
}

pub(super) fn is_blank_or_comment(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('#')
}

/// The start of what introduces the header at `at`: a blank line, and the comments between it and the header.
pub(super) fn lead_in(text: &str, at: usize) -> usize {
    let header = start(text, at);
    let mut top = header;
    while top > 0 {
        let previous = start(text, top - if text[..top].ends_with("\r\n") { 2 } else { 1 });
        match text[previous..top].trim() {
            "" => return previous,
            line if line.starts_with('#') => top = previous,
            _ => break,
        }
    }
    header
}

/// The comma that follows `at`, past blanks and comments.
pub(super) fn comma_after(text: &str, mut at: usize) -> Option<usize> {
    loop {
        at = text.len() - text[at..].trim_start().len();
        match text[at..].chars().next()? {
            '#' => at = after(text, at),
            next => return (next == ',').then_some(at),
        }
    }
}
