//! JSON Schemas, derived from the declarations.

use erdwerk_fields::{Condition, Field, Interval, Kind, NameForm, NameKind, VectorKind};
use serde_json::{Map, Value, json};

use crate::to_json;

/// What a schema describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SchemaForm {
    /// A table as people write it: most keys may be left out.
    Written,
    /// A table as it is exported: every key is there, and null stands for none.
    Resolved,
}

/// The JSON Schema with which a text editor completes and checks a file with these fields.
pub fn json_schema<N: NameKind>(title: &str, fields: &[Field<N>]) -> Value {
    let head = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": title });
    merged(head, record_schema(fields, SchemaForm::Written))
}

/// The schema of one table with these fields.
pub fn record_schema<N: NameKind>(fields: &[Field<N>], form: SchemaForm) -> Value {
    let tag = fields.iter().enumerate().find_map(|(at, field)| match field.kind {
        Kind::Variants(variants) => Some((at, field, variants)),
        _ => None,
    });
    if let Some((at, tag, variants)) = tag {
        let cases = variants.iter().map(|variant| {
            let fields = [&fields[..at], &[tag.of(Kind::Any)], variant.fields, &fields[at + 1..]];
            let mut schema = record_schema(&fields.concat(), form);
            schema["properties"][tag.name] =
                json!({ "description": variant.help, "const": variant.word });
            schema
        });
        return json!({ "oneOf": cases.collect::<Vec<_>>() });
    }

    let (mut properties, mut required, mut rules) = (Map::new(), Vec::new(), Vec::new());
    for field in fields {
        if let Kind::OneKeyOf(keys) = field.kind {
            properties.extend(keys.iter().map(|key| (key.name.into(), of_field(key, form))));
            let cases: Vec<_> = keys.iter().map(|key| json!({ "required": [key.name] })).collect();
            rules.push(json!({ "oneOf": cases }));
            continue;
        }
        properties.insert(field.name.into(), of_field(field, form));
        required.extend((field.required || form == SchemaForm::Resolved).then_some(field.name));
        if form == SchemaForm::Written {
            rules.extend(
                field.kind.words().into_iter().filter_map(|word| exclusions(fields, field, word)),
            );
        }
    }
    let schema = json!({
        "type": "object",
        "properties": properties,
        "required": required,
        // Later versions may add keys to what they export.
        "additionalProperties": form == SchemaForm::Resolved,
    });
    if rules.is_empty() { schema } else { merged(schema, json!({ "allOf": rules })) }
}

/// Forbids the fields that do not exist where `decider` is `word`.
fn exclusions<N: NameKind>(fields: &[Field<N>], decider: &Field<N>, word: &str) -> Option<Value> {
    let fails =
        |condition: Condition| condition.key() == decider.name && !condition.holds(&word.into());
    let excluded = fields.iter().filter(|field| field.only_if.is_some_and(fails));
    let properties: Map<_, _> = excluded.map(|field| (field.name.into(), false.into())).collect();
    let is_word =
        json!({ "properties": { decider.name: { "const": word } }, "required": [decider.name] });
    (!properties.is_empty()).then(|| json!({ "if": is_word, "then": { "properties": properties } }))
}

fn of_field<N: NameKind>(field: &Field<N>, form: SchemaForm) -> Value {
    let unit =
        if field.unit.is_empty() { String::new() } else { format!(" Unit: {}.", field.unit) };
    let (mut kind, default) = (of_kind(field.kind, form), to_json(&field.default_value()));
    match form {
        SchemaForm::Resolved if default.is_null() && !field.required => {
            kind = json!({ "anyOf": [kind, { "type": "null" }] })
        }
        SchemaForm::Written if !default.is_null() && !matches!(field.kind, Kind::Record(_)) => {
            kind["default"] = default
        }
        _ => {}
    }
    merged(json!({ "description": format!("{}{unit}", field.help) }), kind)
}

fn of_kind<N: NameKind>(kind: Kind<N>, form: SchemaForm) -> Value {
    let tuple = |count: usize, items: Value| json!({ "type": "array", "items": items, "minItems": count, "maxItems": count });
    match kind {
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Integer { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Kind::Index(_) => json!({ "type": "integer", "minimum": 0 }),
        Kind::Real(Interval { min, max, above_min, .. }) => {
            let lower = if above_min { "exclusiveMinimum" } else { "minimum" };
            json!({ "type": "number", lower: min, "maximum": max })
        }
        Kind::Vector(VectorKind::Scale) => {
            tuple(3, json!({ "type": "number", "not": { "const": 0 } }))
        }
        Kind::Vector(VectorKind::Size) => {
            tuple(3, json!({ "type": "number", "exclusiveMinimum": 0 }))
        }
        Kind::Vector(_) => tuple(3, json!({ "type": "number" })),
        Kind::Quaternion => tuple(4, json!({ "type": "number" })),
        Kind::Name(names) => match names.form() {
            NameForm::OneOf(words) => json!({ "enum": words }),
            NameForm::Pattern(pattern, _) => json!({ "type": "string", "pattern": pattern }),
            _ => json!({ "type": "string", "minLength": 1 }),
        },
        Kind::Tuple(parts) => {
            tuple(parts.len(), parts.iter().map(|(_, part)| of_kind(*part, form)).collect())
        }
        Kind::List(item) => json!({ "type": "array", "items": of_kind(*item, form) }),
        Kind::Map { key, value } => {
            let (keys, values) = (of_kind(Kind::Name(key), form), of_kind(*value, form));
            json!({ "type": "object", "propertyNames": keys, "additionalProperties": values })
        }
        Kind::Record(fields) => record_schema(fields, form),
        _ => json!({}),
    }
}

fn merged(mut schema: Value, more: Value) -> Value {
    if let (Value::Object(schema), Value::Object(more)) = (&mut schema, more) {
        schema.extend(more);
    }
    schema
}
