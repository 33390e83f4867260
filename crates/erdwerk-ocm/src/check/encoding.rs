//! Files that the game cannot decode, and bytes that nobody can.

use std::path::Path;

use erdwerk_source::{Diagnostic, Encoding, Text, stray_bytes};

use super::SourceFile;
use crate::Dialect;
use crate::codes::MISREAD;
use crate::ini::lines::{Assignment, content, lines};

/// UTF-16, or a byte order mark before a line that counts.
pub(super) fn byte_order_mark(file: &impl SourceFile, dialect: Dialect) -> Option<Diagnostic> {
    let (path, text) = file.source();
    let first = content(text, lines(text).next()?.span);
    let cause = match text.encoding() {
        Encoding::Utf16Le | Encoding::Utf16Be => "cannot read UTF-16",
        _ if text.bom_len() > 0 && !first.is_empty() => {
            "skips this line, because the file starts with a byte order mark"
        }
        _ => return None,
    };
    let plain = Encoding::of(path);
    let problem = file
        .at(&MISREAD, first, format!("{} {cause}", dialect.engine()))
        .remedy(format!("save the file as {plain} without BOM"));
    Some(match recoded(text, plain, path) {
        Ok(bytes) => {
            problem.fix_for_game(file.edit(format!("Save as plain {plain}")).write(path, bytes))
        }
        Err(_) => problem,
    })
}

/// The bytes of `text` in `encoding`, without a byte order mark.
///
/// A comment that does not fit stays UTF-8, which does no harm. A value that does not fit fails.
pub(crate) fn recoded(text: &Text, encoding: Encoding, file: &Path) -> Result<Vec<u8>, Diagnostic> {
    if text.encoding() == encoding {
        return Ok(text.bytes()[text.bom_len()..].to_vec());
    }
    let mut bytes = Vec::new();
    for line in text.split_inclusive(['\n', '\r']) {
        let assignment =
            Some(content(line, 0..line.len())).filter(|at| line[at.clone()].contains('='));
        let (assignment, comment) = line.split_at(assignment.map_or(0, |at| at.end));
        bytes.extend_from_slice(&encoding.encode(assignment, file)?);
        bytes.extend_from_slice(
            &encoding.encode(comment, file).unwrap_or(comment.as_bytes().into()),
        );
    }
    Ok(bytes)
}

pub(super) fn strays(file: &impl SourceFile, entry: &Assignment) -> Option<Diagnostic> {
    let (path, text) = file.source();
    stray_bytes(path, text, entry.right.clone())
}
