//! The JSON Schemas and the reference page derive from the declarations.

use std::fmt::Write;

use erdwerk_fields::reference_table;
use erdwerk_object::{
    AnimPhases, BoundingShape, DefinitionKind, Field, Gun, GunRow, Node, Object, ObjectType,
    ProjectRules, Settings, TurretRow, urgency,
};
use erdwerk_toml::write_value;

#[test]
fn generated_schemas() {
    for (kind, name) in [
        (DefinitionKind::Object, "object"),
        (DefinitionKind::Gun, "gun"),
        (DefinitionKind::Settings, "erdwerk"),
    ] {
        testkit::assert_generated(
            &format!("schemas/{name}.schema.json"),
            format!("{:#}\n", kind.json_schema()),
        );
    }
}

#[test]
fn generated_reference() {
    let mut page = String::from(
        "# Object reference\n\n\
         Every key of `*.object.toml`, `*.gun.toml` and `erdwerk.toml`. [Objects](../objects.md) explains how they work together.\n\
         `cargo xtask codegen` writes this page from the declarations.\n\n\
         ## Types\n\n| Type | Field groups | States, most urgent first |\n|---|---|---|\n",
    );
    for kind in ObjectType::all() {
        let mut groups: Vec<_> = Object::FIELDS
            .iter()
            .filter(|field| {
                field.only_if.is_some_and(|condition| condition.holds(&kind.word().into()))
            })
            .map(|field| field.group)
            .collect();
        groups.dedup();
        let mut states = kind.states().to_vec();
        states.sort_by_key(|state| std::cmp::Reverse(urgency(state)));
        let mut object = Object::default();
        object.kind = kind;
        let timed = |state: &&str| {
            object
                .duration(state)
                .map_or(state.to_string(), |seconds| format!("{state} ({seconds} s)"))
        };
        let states: Vec<_> = states.iter().map(timed).collect();
        writeln!(page, "| `{kind}` | {} | {} |", groups.join(", "), states.join(", ")).unwrap();
    }
    page += &table("## Variants of objects and guns", &DefinitionKind::Object.fields()[..2]);
    page += "\n## Configuration\n";
    for group in Object::FIELDS.chunk_by(|a, b| a.group == b.group) {
        page += &table(&format!("### {}", group[0].group), group);
    }
    for (heading, fields) in [
        ("### `bounding_shape`", BoundingShape::FIELDS),
        ("### A row of `gun_mapping`", GunRow::FIELDS),
        ("### A row of `turret_mapping`", TurretRow::FIELDS),
        ("## Node", Node::FIELDS),
        ("### A state in `anim_mapping`", AnimPhases::FIELDS),
        ("## Gun", Gun::FIELDS),
        ("## erdwerk.toml", Settings::FIELDS),
        ("### `rules`", ProjectRules::FIELDS),
    ] {
        page += &table(heading, fields);
    }
    testkit::assert_generated("docs/reference/objects.md", page);
}

fn table(heading: &str, fields: &[Field]) -> String {
    format!("\n{heading}\n\n{}", reference_table(fields, write_value, |_| ""))
}
