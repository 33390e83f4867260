//! Promise: `explain` knows every code that a diagnostic can have.

use crate::Sandbox;
use erdwerk_source::Vfs;

#[test]
fn explain_suggests_a_near_code() {
    Sandbox::new().run("explain damaged-pak").exits(2).complains(&["`damaged-pack`"]);
}

#[test]
fn every_declared_code_is_listed() {
    let listed = Sandbox::new().run("explain").exits(0).stdout;
    let mut count = 0;
    let files = Vfs::new().walk(&testkit::root().join("crates")).0;
    for file in files.iter().filter(|file| file.ends_with("codes.rs")) {
        let source = std::fs::read_to_string(file).unwrap();
        for id in source.lines().filter_map(|line| line.strip_suffix("\":")?.rsplit('"').next()) {
            assert!(listed.split_whitespace().any(|word| word == id), "{}: {id}", file.display());
            count += 1;
        }
    }
    assert!(count > 150, "only {count} codes were found");
}
