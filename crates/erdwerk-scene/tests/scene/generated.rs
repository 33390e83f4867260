//! The JSON Schema and the reference page derive from the declarations.

use erdwerk_fields::{Field, reference_table};
use erdwerk_scene::{Expect, Probe, Scene, SceneName, SceneRules, Step, StepAction};
use erdwerk_toml::{json_schema, write_value};

#[test]
fn generated_schema() {
    let schema = json_schema("Erdwerk scene", Scene::FIELDS);
    testkit::assert_generated("schemas/scene.schema.json", format!("{schema:#}\n"));
}

#[test]
fn generated_reference() {
    let table = |fields: &[Field<SceneName>]| reference_table(fields, write_value, |_| "");
    let mut page = format!(
        "# Scene reference\n\n\
         Look up a key of a scene file here. [Scenes](../scenes.md) explains how they work together.\n\
         `cargo xtask codegen` writes this page from the declarations.\n\n{}",
        table(Scene::FIELDS)
    );
    for (heading, fields) in [
        ("rules", SceneRules::FIELDS),
        ("[[probe]]", Probe::FIELDS),
        ("[[expect]]", Expect::FIELDS),
        ("[[step]]", Step::FIELDS),
    ] {
        page += &format!("\n## `{heading}`\n\n{}", table(fields));
    }
    for action in StepAction::VARIANTS {
        page += &format!("\n### `{}`\n\n{}\n\n{}", action.word, action.help, table(action.fields));
    }
    testkit::assert_generated("docs/reference/scenes.md", page);
}
