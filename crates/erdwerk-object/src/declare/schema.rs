//! JSON Schemas, derived from the declarations.

use serde_json::{Map, Value, json};

use crate::{Bounds, DefinitionKind, Field, Kind, Names, Object, ObjectType, VectorKind};

const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// As people write it: most keys may be left out.
    Written,
    /// As the typed definitions serialise: every key is there, and null stands for none.
    Resolved,
}

/// The JSON Schema with which a text editor completes and checks this kind of file.
pub fn json_schema(kind: DefinitionKind) -> Value {
    let mut schema = json!({ "$schema": DRAFT, "title": format!("Erdwerk {kind}") });
    merge(&mut schema, of_record(kind.fields(), Form::Written));
    if kind == DefinitionKind::Object {
        schema["allOf"] = ObjectType::all().filter_map(exclusions).collect();
    }
    schema
}

/// The JSON Schema of a serialised [`Object`], [`Gun`](crate::Gun) or [`Settings`](crate::Settings).
pub fn resolved_schema(kind: DefinitionKind) -> Value {
    of_record(kind.fields(), Form::Resolved)
}

fn exclusions(kind: ObjectType) -> Option<Value> {
    let excluded = Object::FIELDS
        .iter()
        .filter(|field| !field.types.is_empty() && !field.types.contains(&kind));
    let properties: Map<_, _> = excluded.map(|field| (field.name.into(), false.into())).collect();
    let is_kind = json!({ "properties": { "type": { "const": kind } }, "required": ["type"] });
    (!properties.is_empty()).then(|| json!({ "if": is_kind, "then": { "properties": properties } }))
}

fn of_record(fields: &[Field], form: Form) -> Value {
    let properties: Map<_, _> =
        fields.iter().map(|field| (field.name.into(), of_field(field, form))).collect();
    let required = fields
        .iter()
        .filter(|field| field.required || form == Form::Resolved)
        .map(|field| field.name);
    json!({
        "type": "object",
        "properties": properties,
        "required": required.collect::<Vec<_>>(),
        // Later versions may add keys to what they export.
        "additionalProperties": form == Form::Resolved,
    })
}

fn of_field(field: &Field, form: Form) -> Value {
    let unit =
        if field.unit.is_empty() { String::new() } else { format!(" Unit: {}.", field.unit) };
    let mut schema = json!({ "description": format!("{}{unit}", field.help) });
    let (mut kind, default) = (of_kind(field.kind, form), field.default_value());
    match form {
        Form::Resolved if default.is_null() && !field.required => {
            kind = json!({ "anyOf": [kind, { "type": "null" }] })
        }
        Form::Written if !default.is_null() && !matches!(field.kind, Kind::Record(_)) => {
            kind["default"] = default
        }
        _ => {}
    }
    merge(&mut schema, kind);
    schema
}

fn of_kind(kind: Kind, form: Form) -> Value {
    let tuple = |count: u32, items: Value| json!({ "type": "array", "items": items, "minItems": count, "maxItems": count });
    match kind {
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Integer { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Kind::Index(_) => json!({ "type": "integer", "minimum": 0 }),
        Kind::Real(Bounds { min, max, above_min }) => {
            let lower = if above_min { "exclusiveMinimum" } else { "minimum" };
            json!({ "type": "number", lower: min, "maximum": max })
        }
        Kind::Vector(VectorKind::Point) => tuple(3, json!({ "type": "number" })),
        Kind::Vector(VectorKind::Scale) => {
            tuple(3, json!({ "type": "number", "not": { "const": 0 } }))
        }
        Kind::Vector(VectorKind::Size) => {
            tuple(3, json!({ "type": "number", "exclusiveMinimum": 0 }))
        }
        Kind::Quaternion => tuple(4, json!({ "type": "number" })),
        Kind::Name(names) => of_names(names),
        Kind::List(item) => json!({ "type": "array", "items": of_kind(*item, form) }),
        Kind::Map { key, value } => {
            json!({ "type": "object", "propertyNames": of_names(key), "additionalProperties": of_kind(*value, form) })
        }
        Kind::Record(fields) => of_record(fields, form),
    }
}

fn of_names(names: Names) -> Value {
    let matching = |pattern: &str| json!({ "type": "string", "pattern": pattern });
    match names {
        Names::OneOf(words) => json!({ "enum": words }),
        Names::Operator => matching("^(none|driver|passenger:[0-9]+)$"),
        Names::NodeRole => matching(
            "^(body|entrance|driver|hatch|(passenger|gun|mount|muzzle|turret|wheel|track):[0-9]+)$",
        ),
        _ => json!({ "type": "string", "minLength": 1 }),
    }
}

fn merge(into: &mut Value, from: Value) {
    if let (Value::Object(into), Value::Object(from)) = (into, from) {
        into.extend(from);
    }
}
