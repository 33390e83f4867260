//! Writes a scene file.

use std::path::{Component, Path, PathBuf};

use erdwerk_source::paths;
use serde_json::{Value, json};

use crate::{Rules, Scene, Start, Step};

impl Scene {
    /// The text of a scene file that reads back as this scene, if it is saved as [`file`](Self::file).
    pub fn to_toml(&self) -> String {
        let mut text = lines(&match &self.start {
            Start::Flat => Value::Null,
            Start::Blank { width, height } => json!({ "size": [width, height] }),
            Start::Map { path, zoom } => {
                json!({ "map": seen_from(&self.file, path), "zoom": zoom })
            }
        });
        text += &lines(&json!({
            "temperature": self.temperature,
            "wind": self.wind,
            "gravity": self.gravity,
            "seed": self.seed.map(u64::cast_signed),
            "pixels_per_metre": self.pixels_per_metre,
            "rules": (self.rules != Rules::default()).then_some(self.rules),
        }));
        for step in &self.steps {
            text += &format!("\n[[step]]\n{}", step.to_toml());
        }
        for probe in &self.probes {
            text += "\n[[probe]]\n";
            text += &lines(&json!({ "name": probe.name, "rect": probe.rect }));
        }
        for expect in &self.expects {
            text += "\n[[expect]]\n";
            text += &lines(&json!(expect));
        }
        text.trim_start().to_owned()
    }
}

impl Step {
    fn to_toml(&self) -> String {
        let frames = json!({
            "frame": (self.frame > 0).then_some(self.frame),
            "until": (self.until != self.frame).then_some(self.until),
        });
        lines(&json!(self.action)) + &lines(&frames)
    }
}

/// A line for each entry of a table that has a value.
fn lines(table: &Value) -> String {
    let entries = table.as_object().into_iter().flatten();
    entries.filter_map(|(key, value)| Some(format!("{key} = {}\n", toml(value)?))).collect()
}

fn toml(value: &Value) -> Option<toml_edit::Value> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            number.as_i64().map(Into::into).or(number.as_f64().map(Into::into))?
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().filter_map(toml).collect(),
        Value::Object(entries) => {
            entries.iter().filter_map(|(key, value)| Some((key, toml(value)?))).collect()
        }
    })
}

/// The way from the folder of `file` to `target`; all of `target` if they share only the root.
fn seen_from(file: &Path, target: &Path) -> String {
    let [file, target] = [file, target].map(paths::absolute);
    let folder = file.parent().unwrap_or(&file);
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    let is_near = folder.components().take(shared).any(|part| matches!(part, Component::Normal(_)));
    let way: PathBuf = if is_near {
        let up = folder.components().skip(shared).map(|_| Component::ParentDir);
        up.chain(target.components().skip(shared)).collect()
    } else {
        target
    };
    if way.as_os_str().is_empty() { ".".into() } else { way.to_string_lossy().replace('\\', "/") }
}
