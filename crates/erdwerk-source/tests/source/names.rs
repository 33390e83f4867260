//! Promise: a file's name means the same on every operating system.

use erdwerk_source::{has_extension, is_plain_name};
use std::path::Path;

#[test]
fn only_the_last_extension_counts_in_any_letter_case() {
    let is_material = |name| has_extension(Path::new(name), &["ocm", "c4m"]);
    for name in ["Sand.ocm", "Material.c4g/SAND.C4M"] {
        assert!(is_material(name), "{name}");
    }
    for name in ["ocm", "Sand.ocm.bak", "Sand.ocm/Sand"] {
        assert!(!is_material(name), "{name}");
    }
}

#[test]
fn a_plain_name_cannot_leave_its_folder() {
    assert!(is_plain_name("Grüner Sand.ocm"));
    for name in ["", "..", ". .", "a/b", "a\\b", "C:a", "a\0"] {
        assert!(!is_plain_name(name), "{name:?}");
    }
}
