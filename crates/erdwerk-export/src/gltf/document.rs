//! The JSON and the binary chunk of a `.glb` file, as they grow.

use std::collections::{BTreeMap, BTreeSet};

use erdwerk_ogre::Transform;
use serde_json::{Map, Value, json};

use crate::names::Names;

// Component types and buffer targets have OpenGL's numbers.
pub(super) const U16: u32 = 5123;
pub(super) const U32: u32 = 5125;
pub(super) const F32: u32 = 5126;
pub(super) const VERTICES: Option<u32> = Some(34_962);
pub(super) const INDICES: Option<u32> = Some(34_963);

pub(super) struct Document {
    names: Names,
    lists: BTreeMap<&'static str, Vec<Value>>,
    extensions: BTreeSet<&'static str>,
    binary: Vec<u8>,
}

/// glTF allows no infinity and no NaN.
pub(super) fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

pub(super) fn float_bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|&value| finite(value).to_le_bytes()).collect()
}

/// Adds `min` and `max` over rows of `width` values to an accessor.
pub(super) fn set_range(accessor: &mut Value, values: &[f32], width: usize) {
    let extreme = |pick: fn(f32, f32) -> f32| -> Value {
        (0..width)
            .map(|column| {
                values.iter().skip(column).step_by(width).map(|&value| finite(value)).reduce(pick)
            })
            .collect()
    };
    (accessor["min"], accessor["max"]) = (extreme(f32::min), extreme(f32::max));
}

impl Document {
    pub(crate) fn new(names: Names) -> Self {
        Self { names, lists: BTreeMap::new(), extensions: BTreeSet::new(), binary: Vec::new() }
    }

    pub(crate) fn list(&mut self, name: &'static str) -> &mut Vec<Value> {
        self.lists.entry(name).or_default()
    }

    pub(crate) fn push(&mut self, list: &'static str, item: Value) -> usize {
        self.list(list).push(item);
        self.list(list).len() - 1
    }

    /// The index of an equal item, which is added if there is none.
    pub(crate) fn intern(&mut self, list: &'static str, item: Value) -> usize {
        self.list(list)
            .iter()
            .position(|known| *known == item)
            .unwrap_or_else(|| self.push(list, item))
    }

    pub(crate) fn extend(&mut self, item: &mut Value, extension: &'static str, settings: Value) {
        self.extensions.insert(extension);
        item["extensions"][extension] = settings;
    }

    /// Importers such as Assimp know nodes by name, so one that is taken gets a number.
    pub(crate) fn add_node(
        &mut self,
        parent: Option<usize>,
        name: &str,
        local: Transform,
    ) -> usize {
        let name = self.names.claim(name, "");
        self.add_part(parent, &name, local)
    }

    /// Adds a node whose name was set aside for it.
    pub(crate) fn add_part(
        &mut self,
        parent: Option<usize>,
        name: &str,
        local: Transform,
    ) -> usize {
        let mut node = json!({ "name": name });
        if local.position != Transform::IDENTITY.position {
            node["translation"] = json!(local.position.to_array().map(finite));
        }
        if local.rotation != Transform::IDENTITY.rotation {
            node["rotation"] = json!(local.rotation.to_array().map(|value| value.clamp(-1.0, 1.0)));
        }
        if local.scale != Transform::IDENTITY.scale {
            node["scale"] = json!(local.scale.to_array().map(finite));
        }
        let index = self.push("nodes", node);
        parent.into_iter().for_each(|parent| self.adopt(parent, index));
        index
    }

    pub(crate) fn adopt(&mut self, parent: usize, child: usize) {
        match &mut self.list("nodes")[parent]["children"] {
            Value::Array(children) => children.push(child.into()),
            none => *none = json!([child]),
        }
    }

    pub(crate) fn set_extras(&mut self, node: usize, extras: &Map<String, Value>) {
        if !extras.is_empty() {
            self.list("nodes")[node]["extras"] = extras.clone().into();
        }
    }

    pub(crate) fn add_view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view =
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.extend(bytes);
        pad(&mut self.binary, 0);
        self.push("bufferViews", view)
    }

    /// An accessor for rows of `width` components.
    pub(crate) fn add_accessor(
        &mut self,
        bytes: &[u8],
        component: u32,
        width: usize,
        target: Option<u32>,
    ) -> usize {
        let kind = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let count = bytes.len() / width / if component == U16 { 2 } else { 4 };
        let view = self.add_view(bytes, target);
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": component, "count": count, "type": kind }),
        )
    }

    pub(crate) fn add_floats(
        &mut self,
        values: &[f32],
        width: usize,
        target: Option<u32>,
    ) -> usize {
        self.add_accessor(&float_bytes(values), F32, width, target)
    }

    /// As [`Self::add_floats`], with the range that positions and times have to state.
    pub(crate) fn add_ranged(
        &mut self,
        values: &[f32],
        width: usize,
        target: Option<u32>,
    ) -> usize {
        let accessor = self.add_floats(values, width, target);
        set_range(&mut self.list("accessors")[accessor], values, width);
        accessor
    }

    pub(crate) fn finish(mut self, root: usize) -> Vec<u8> {
        let generator = concat!("Erdwerk ", env!("CARGO_PKG_VERSION"));
        let asset = json!({ "version": "2.0", "generator": generator });
        let mut json = json!({ "asset": asset, "scene": 0, "scenes": [{ "nodes": [root] }] });
        *self.list("extensionsUsed") = self.extensions.iter().map(|&name| name.into()).collect();
        if !self.binary.is_empty() {
            json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        }
        for (name, items) in self.lists.into_iter().filter(|(_, items)| !items.is_empty()) {
            json[name] = items.into();
        }
        let mut text = json.to_string().into_bytes();
        pad(&mut text, b' ');

        let mut file = [*b"glTF", 2_u32.to_le_bytes(), [0; 4]].concat();
        for (kind, data) in [(b"JSON", text), (b"BIN\0", self.binary)]
            .into_iter()
            .filter(|(_, data)| !data.is_empty())
        {
            file.extend((data.len() as u32).to_le_bytes());
            file.extend(kind);
            file.extend(data);
        }
        let length = file.len() as u32;
        file[8..12].copy_from_slice(&length.to_le_bytes());
        file
    }
}

fn pad(bytes: &mut Vec<u8>, filler: u8) {
    bytes.resize(bytes.len().next_multiple_of(4), filler);
}
