//! Values as JSON, for exports and schemas.

use erdwerk_fields::Value;
use serde_json::Value as Json;

/// `value` as JSON, with null for what is left out.
pub fn to_json(value: &Value) -> Json {
    match value {
        Value::None => Json::Null,
        Value::Flag(on) => (*on).into(),
        Value::Integer(number) => (*number).into(),
        Value::Real(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Table(entries) => entries.iter().map(|(key, value)| (key, to_json(value))).collect(),
    }
}

/// The inverse of [`to_json`].
pub fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::None,
        Json::Bool(on) => Value::Flag(*on),
        Json::Number(number) => number
            .as_i64()
            .map(Value::Integer)
            .or(number.as_f64().map(Value::Real))
            .unwrap_or_default(),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => items.iter().map(from_json).collect(),
        Json::Object(entries) => Value::Table(
            entries.iter().map(|(key, value)| (key.clone(), from_json(value))).collect(),
        ),
    }
}
