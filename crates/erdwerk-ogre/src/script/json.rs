//! Ogre-Next's `.material.json`, brought into the form of its `hlms` script blocks.

use std::sync::Arc;

use erdwerk_source::Diagnostic;
use serde_json::{Map, Value};

use super::{File, Node, Tree};
use crate::codes;

pub(super) fn parse(file: &Arc<File>) -> Tree {
    let root: Value = match serde_json::from_str(&file.text) {
        Ok(root) => root,
        Err(error) => {
            let line_start = file
                .text
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1))
                .map(str::len)
                .sum::<usize>();
            let at = line_start + error.column().saturating_sub(1);
            let problem = Diagnostic::new(
                &codes::SCRIPT_MISTAKE,
                &file.path,
                format!("this is not JSON: {error}"),
            );
            return Tree {
                nodes: Vec::new(),
                problems: vec![problem.at(&file.text, at..at + 1).remedy("correct it")],
            };
        }
    };
    let mut nodes = Vec::new();
    for kind in ["pbs", "unlit"] {
        for (name, material) in root[kind].as_object().into_iter().flat_map(Map::iter) {
            let properties = properties(material, &root)
                .into_iter()
                .map(|(keyword, words)| Node::new(keyword, words, file, 0..0));
            let block = Some(properties.collect());
            nodes.push(Node {
                block,
                ..Node::new("hlms", vec![format!("{name} {kind}")], file, 0..0)
            });
        }
    }
    Tree { nodes, problems: Vec::new() }
}

/// The script keyword and the words of each setting that the material has.
fn properties(material: &Value, root: &Value) -> Vec<(&'static str, Vec<String>)> {
    let shared = |table: &str, key: &str| {
        let name = if material[key].is_array() { &material[key][0] } else { &material[key] };
        &root[table][name.as_str().unwrap_or_default()]
    };
    let (raster, blend) =
        (shared("macroblocks", "macroblock"), shared("blendblocks", "blendblock"));
    let diffuse = &material["diffuse"];
    let plain = [
        ("diffuse", if diffuse.is_array() { diffuse } else { &diffuse["value"] }),
        ("diffuse_map", &diffuse["texture"]),
        ("diffuse_map", &material["diffuse_map0"]["texture"]),
        ("normal_map", &material["normal"]["texture"]),
        ("specular", &material["specular"]["value"]),
        ("emissive", &material["emissive"]["value"]),
        ("emissive_map", &material["emissive"]["texture"]),
        ("roughness", &material["roughness"]["value"]),
        ("transparency", &material["transparency"]["value"]),
        ("two_sided", &material["two_sided"]),
        ("alpha_test", &material["alpha_test"]),
        ("cull_mode", &raster["cull_mode"]),
        ("depth_check", &raster["depth_check"]),
        ("depth_write", &raster["depth_write"]),
        ("depth_func", &raster["depth_function"]),
        ("polygon_mode", &raster["polygon_mode"]),
        ("scene_blend_op", &blend["blend_operation"]),
    ];
    // These are not drawn, but have to exist.
    let parts = material.as_object().into_iter().flat_map(Map::values);
    let maps = parts.map(|part| ("other_map", &part["texture"]));
    let given = plain.into_iter().chain(maps).filter(|(_, value)| !value.is_null());
    let mut lines: Vec<_> = given.map(|(keyword, value)| (keyword, words(value))).collect();
    if blend.is_object() {
        let factor =
            |key: &str, usual| blend[key].as_str().unwrap_or(usual).replace("dst_", "dest_");
        let factors = vec![factor("src_blend_factor", "one"), factor("dst_blend_factor", "zero")];
        lines.push(("scene_blend", factors));
    }
    lines
}

fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(word) => vec![word.clone()],
        Value::Array(items) => items.iter().flat_map(words).collect(),
        other => vec![other.to_string()],
    }
}
