//! The starter's files and exports fit their JSON Schemas.

use erdwerk_object::{DefinitionKind, KeyPath};
use erdwerk_project::Project;
use erdwerk_project::objects::{Catalogue, resolved_schema};
use serde_json::{Value, json};

/// Judges by the keywords that give a schema its structure. A key that the schema does not describe is a failure.
fn fits(value: &Value, schema: &Value, root: &Value) -> bool {
    let Value::Object(keywords) = schema else { return schema == true };
    let all = |list: &Value| list.as_array().cloned().unwrap_or(vec![list.clone()]);
    let fitting =
        |schemas: &Value| all(schemas).iter().filter(|schema| fits(value, schema, root)).count();
    let entries = || value.as_object().into_iter().flatten();
    keywords.iter().all(|(keyword, rule)| match keyword.as_str() {
        "$ref" => fits(value, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), root),
        "type" => all(rule).iter().any(|kind| has_type(value, kind.as_str().unwrap())),
        "enum" | "const" => all(rule).contains(value),
        "allOf" => fitting(rule) == all(rule).len(),
        "anyOf" | "oneOf" => fitting(rule) == 1,
        "if" => !fits(value, rule, root) || fits(value, &schema["then"], root),
        "required" => all(rule).iter().all(|key| value.get(key.as_str().unwrap()).is_some()),
        "items" if rule.is_array() => {
            all(value).iter().zip(all(rule)).all(|(item, rule)| fits(item, &rule, root))
        }
        "items" => all(value).iter().all(|item| fits(item, rule, root)),
        "properties" => {
            entries().all(|(key, entry)| rule.get(key).is_none_or(|rule| fits(entry, rule, root)))
        }
        "additionalProperties" => entries()
            .all(|(key, entry)| schema["properties"].get(key).is_some() || fits(entry, rule, root)),
        _ => true,
    })
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || name == "integer" && !number.is_f64(),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

fn starter() -> Catalogue {
    let project = Project::starter();
    Catalogue::load(project.vfs(), project.root(), &[])
}

#[test]
fn generated_resolved_schema() {
    testkit::assert_generated("schemas/resolved.schema.json", format!("{:#}\n", resolved_schema()));
}

#[test]
fn written_files_fit_and_a_field_of_another_type_does_not() {
    let catalogue = starter();
    for (kind, document) in catalogue.definitions().documents() {
        let schema = kind.json_schema();
        assert!(
            fits(&document.get(&KeyPath::default()).unwrap(), &schema, &schema),
            "{}",
            document.path().display()
        );
    }
    let schema = DefinitionKind::Object.json_schema();
    assert!(!fits(&json!({ "type": "decal", "movable": true }), &schema, &schema));
}

#[test]
fn exports_fit_and_hold_all_that_an_object_leads_to() {
    let (catalogue, schema) = (starter(), resolved_schema());
    let export = |id: &str| catalogue.resolved(&catalogue.assembly(id).unwrap()).unwrap();
    for file in catalogue.definitions().objects() {
        assert!(fits(&export(&file.id), &schema, &schema), "{}", file.id);
    }
    let mut tank = export("Tank");
    assert_eq!((&tank["num_wheels"], &tank["state_durations"]["hit"]), (&json!(0), &json!(0.3)));
    assert_eq!(tank["node"][0]["files"]["TankHull.mesh"], "art/TankHull.mesh");
    assert_eq!(tank["guns"]["Cannon"]["flight"], "shell");
    assert_eq!(
        tank["objects"][tank["guns"]["Cannon"]["hit_effect"].as_str().unwrap()]["type"],
        "effect"
    );
    assert_eq!(tank["objects"]["Scout"]["gun_mapping"][0]["gun"], "Rifle");
    assert!(tank["guns"]["Rifle"].is_object());
    tank["guns"]["Rifle"]["range"].take();
    assert!(!fits(&tank, &schema, &schema));
}
