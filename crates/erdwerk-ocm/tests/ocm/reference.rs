//! The reference page is made from the declarations.

use std::fmt::Write;

use erdwerk_fields::reference_table;
use erdwerk_ocm::{Key, Material, Origin, Reaction, Value};

const INTRODUCTION: &str = "# Material keys

<!-- Generated from the declarations in erdwerk-material. -->

Every key of `.ocm` and `.c4m` files. [Materials](../materials.md) explains how files are read, how groups
inherit and which reaction wins. A number outside its range is used as written, and draws a warning.

Keys marked † are read by OpenClonk but missing from its documentation. Keys marked ‡ act in `.c4m` files only.
";

fn mark(key: &Key) -> &'static str {
    match key.extra.origin {
        Origin::Engine => " †",
        Origin::Legacy => " ‡",
        _ => "",
    }
}

#[test]
fn generated_reference() {
    let mut page = INTRODUCTION.to_owned();
    for (section, keys) in [("Material", Material::FIELDS), ("Reaction", Reaction::FIELDS)] {
        writeln!(page, "\n## [{section}]").unwrap();
        for keys in keys.chunk_by(|one, next| one.group == next.group) {
            if keys[0].group != section {
                writeln!(page, "\n### {}", keys[0].group).unwrap();
            }
            write!(page, "\n{}", reference_table(keys, Value::to_string, mark)).unwrap();
        }
    }
    testkit::assert_generated("docs/reference/materials.md", page);
}
