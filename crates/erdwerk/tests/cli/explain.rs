//! Promise: `explain` knows every code that a diagnostic can have.

use crate::Sandbox;
use erdwerk_source::{Vfs, has_extension};

#[test]
fn explain_suggests_a_near_code() {
    Sandbox::new().run("explain damaged-pak").exits(2).complains(&["`damaged-pack`"]);
}

/// A code's id is the first string after its `const NAME: Code =`. The object crate's macro lists
/// its own.
fn declared_in(source: &str) -> impl Iterator<Item = &str> {
    source.split(": Code =").skip(1).filter_map(|declaration| declaration.split('"').nth(1))
}

#[test]
fn every_declared_code_is_listed() {
    let listed = Sandbox::new().run("explain").exits(0).stdout;
    let mut count = 0;
    for file in Vfs::new().walk(&testkit::root().join("crates")).0 {
        if !has_extension(&file, &["rs"]) || file.iter().any(|name| name == "tests") {
            continue;
        }
        let source = std::fs::read_to_string(&file).unwrap();
        let outside_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for id in declared_in(outside_tests) {
            assert!(listed.split_whitespace().any(|word| word == id), "{}: {id}", file.display());
            count += 1;
        }
    }
    assert!(count > 90, "only {count} codes were found");
}
