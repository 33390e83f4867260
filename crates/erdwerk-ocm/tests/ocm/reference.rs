//! The reference page is made from the declarations.

use std::fmt::Write;

use erdwerk_ocm::{Key, Kind, Material, Origin, Reaction, Value};

const INTRODUCTION: &str = "# Material keys

<!-- Generated from the declarations in erdwerk-ocm. -->

Every key of `.ocm` and `.c4m` files. [Materials](../materials.md) explains how files are read, how groups
inherit and which reaction wins. A number outside its range is used as written, and draws a warning.

Keys marked † are read by OpenClonk but missing from its documentation. Keys marked ‡ act in `.c4m` files only.
";

fn row(key: &Key) -> String {
    let mark = match key.origin {
        Origin::Engine => " †",
        Origin::Legacy => " ‡",
        _ => "",
    };
    let values = match key.kind {
        Kind::Integer { min, max } => format!("{min} to {max}"),
        Kind::List { len, min, max } => format!("{len} numbers, {min} to {max}"),
        kind => kind.to_string(),
    };
    let unit = if key.unit.is_empty() { String::new() } else { format!(" ({})", key.unit) };
    let default = match key.default_value() {
        Value::List(numbers) => format!("all {}", numbers[0]),
        value => value.to_string(),
    };
    let only_for = key.only_for.map(|kind| format!("For {}. ", kind.word())).unwrap_or_default();
    format!("| `{}`{mark} | {values}{unit} | {default} | {only_for}{} |", key.name, key.help)
}

#[test]
fn generated_reference() {
    let mut page = INTRODUCTION.to_owned();
    for (section, keys) in [("Material", Material::KEYS), ("Reaction", Reaction::KEYS)] {
        writeln!(page, "\n## [{section}]").unwrap();
        for keys in keys.chunk_by(|one, next| one.topic == next.topic) {
            if keys[0].topic != section {
                writeln!(page, "\n### {}", keys[0].topic).unwrap();
            }
            writeln!(page, "\n| Key | Values | Default | Meaning |\n|---|---|---|---|").unwrap();
            keys.iter().for_each(|key| writeln!(page, "{}", row(key)).unwrap());
        }
    }
    testkit::assert_generated("docs/reference/materials.md", page);
}
