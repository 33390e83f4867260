//! What a file's name says, whatever the operating system.

use std::path::Path;

/// Whether `path` ends in one of `extensions`, which have no dot. Letter case is ignored.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Whether `name` names something directly inside a folder, on every operating system.
///
/// Check each name that comes from content with this before joining it to an output folder.
pub fn is_plain_name(name: &str) -> bool {
    let only_dots = name.chars().all(|c| c == '.' || c == ' ');
    !only_dots && !name.contains(['/', '\\', ':', '\0'])
}
