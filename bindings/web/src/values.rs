//! Results as plain objects, which JavaScript need not free.

use erdwerk_landscape::Event;
use erdwerk_source::Diagnostic;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("values.d.ts");

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(text: &str) -> JsValue;
}

pub(crate) fn array(items: impl IntoIterator<Item = Value>) -> JsValue {
    parse(&Value::from_iter(items).to_string())
}

pub(crate) fn diagnostics(problems: &[Diagnostic]) -> JsValue {
    array(problems.iter().map(|problem| {
        json!({
            "severity": problem.severity.to_string(),
            "code": problem.code,
            "message": problem.message,
            "file": problem.file.to_string_lossy(),
            "line": problem.line,
            "remedy": problem.remedy,
        })
    }))
}

/// `None` for a kind that the types do not have.
pub(crate) fn event(event: &Event) -> Option<Value> {
    Some(match event {
        Event::Smoke { x, y, size } => json!({ "kind": "smoke", "x": x, "y": y, "size": size }),
        Event::Sound { x, y, name } => json!({ "kind": "sound", "x": x, "y": y, "name": name }),
        Event::Particle { x, y, name } => {
            json!({ "kind": "particle", "x": x, "y": y, "name": name })
        }
        Event::Ignition { x, y } => json!({ "kind": "ignition", "x": x, "y": y }),
        Event::Yield { x, y, object, count, .. } => {
            json!({ "kind": "yield", "x": x, "y": y, "name": object, "count": count })
        }
        Event::CastRefused { count } => {
            json!({ "kind": "failure", "message": format!("a cast of {count} pixels is too large") })
        }
        Event::ReactionFailed { error, .. } => {
            json!({ "kind": "failure", "message": error.to_string() })
        }
        _ => return None,
    })
}
