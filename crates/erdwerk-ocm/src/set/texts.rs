//! Reads many texts up to a limit on all together, since a small pack can hold gigabytes of them.

use std::path::{Path, PathBuf};

use erdwerk_source::{Diagnostic, Text, Vfs};

use crate::codes::TOO_LARGE;
use crate::document::read_text;

const MAX_FILES: usize = 1_000;
const MAX_BYTES: usize = 8 << 20;

/// The texts of `files`, up to the limit. Why the others are missing goes to `problems`.
pub(super) fn read_all<'a>(
    vfs: &Vfs,
    files: &'a [PathBuf],
    problems: &mut Vec<Diagnostic>,
) -> Vec<(&'a Path, Text)> {
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for (count, file) in files.iter().enumerate() {
        if count == MAX_FILES || bytes > MAX_BYTES {
            let cause = format!(
                "there may be {MAX_FILES} such files with {} MiB; this is the first of {} too many",
                MAX_BYTES >> 20,
                files.len() - count
            );
            problems.push(Diagnostic::new(&TOO_LARGE, file, cause).remedy("remove some"));
            break;
        }
        match read_text(vfs, file) {
            Ok(text) => {
                bytes += text.len();
                texts.push((file.as_path(), text));
            }
            Err(problem) => problems.push(problem),
        }
    }
    texts
}
