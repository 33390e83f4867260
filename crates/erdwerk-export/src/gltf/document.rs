//! The JSON and the binary chunk of a `.glb` file, as they grow.

use std::any::type_name;
use std::collections::HashMap;

use erdwerk_model::Transform;
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Target, View};
use gltf_json::scene::UnitQuaternion;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Buffer, Extras, Index, Node, Root, Scene};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::names::Names;

pub(super) const VERTICES: Option<Target> = Some(Target::ArrayBuffer);

pub(super) struct Document {
    pub root: Root,
    names: Names,
    binary: Vec<u8>,
    interned: HashMap<(&'static str, String), u32>,
}

/// glTF allows no infinity and no NaN.
fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

pub(super) fn float_bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|&value| finite(value).to_le_bytes()).collect()
}

/// Adds `min` and `max` over rows of `width` values to an accessor.
pub(super) fn set_range(accessor: &mut Accessor, values: &[f32], width: usize) {
    let extreme = |pick: fn(f32, f32) -> f32| {
        let column = |first| values.iter().skip(first).step_by(width).map(|&value| finite(value));
        Some((0..width).map(|first| column(first).reduce(pick)).collect())
    };
    (accessor.min, accessor.max) = (extreme(f32::min), extreme(f32::max));
}

/// An accessor that has no data yet.
pub(super) fn accessor(count: usize, component: ComponentType, kind: Type) -> Accessor {
    Accessor {
        buffer_view: None,
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(kind),
        min: None,
        max: None,
        name: None,
        normalized: false,
        sparse: None,
        extensions: None,
        extras: None,
    }
}

pub(super) fn extras(value: &Value) -> Extras {
    let is_empty = value.as_object().is_some_and(Map::is_empty);
    serde_json::value::to_raw_value(value).ok().filter(|_| !is_empty)
}

impl Document {
    pub(crate) fn new(names: Names) -> Self {
        Self { root: Root::default(), names, binary: Vec::new(), interned: HashMap::new() }
    }

    pub(crate) fn node(&mut self, index: Index<Node>) -> &mut Node {
        &mut self.root.nodes[index.value()]
    }

    /// The index of an equal item, which is added if there is none. glTF's types cannot be compared,
    /// but their JSON can.
    pub(crate) fn intern<T: Serialize>(&mut self, item: T) -> Index<T>
    where
        Root: AsMut<Vec<T>>,
    {
        let key = (type_name::<T>(), serde_json::to_string(&item).unwrap_or_default());
        Index::new(*self.interned.entry(key).or_insert_with(|| self.root.push(item).value() as u32))
    }

    pub(crate) fn use_extension(&mut self, name: &str) {
        if !self.root.extensions_used.iter().any(|used| used == name) {
            self.root.extensions_used.push(name.into());
        }
    }

    /// Importers such as Assimp know nodes by name, so one that is taken gets a number.
    pub(crate) fn add_node(
        &mut self,
        parent: Option<Index<Node>>,
        name: &str,
        local: Transform,
    ) -> Index<Node> {
        let name = self.names.claim(name, "");
        self.add_named_node(parent, &name, local)
    }

    /// Adds a node whose name was set aside for it.
    pub(crate) fn add_named_node(
        &mut self,
        parent: Option<Index<Node>>,
        name: &str,
        local: Transform,
    ) -> Index<Node> {
        let Transform { position, rotation, scale } = local;
        let turn = UnitQuaternion(rotation.to_array().map(|value| value.clamp(-1.0, 1.0)));
        let index = self.root.push(Node {
            name: Some(name.into()),
            translation: (position != Transform::IDENTITY.position)
                .then(|| position.to_array().map(finite)),
            rotation: (rotation != Transform::IDENTITY.rotation).then_some(turn),
            scale: (scale != Transform::IDENTITY.scale).then(|| scale.to_array().map(finite)),
            ..Node::default()
        });
        parent.into_iter().for_each(|parent| self.adopt(parent, index));
        index
    }

    pub(crate) fn adopt(&mut self, parent: Index<Node>, child: Index<Node>) {
        self.node(parent).children.get_or_insert_default().push(child);
    }

    pub(crate) fn add_view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let view = View {
            buffer: Index::new(0),
            byte_offset: Some(self.binary.len().into()),
            byte_length: bytes.len().into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: None,
        };
        self.binary.extend(bytes);
        pad(&mut self.binary, 0);
        self.root.push(view)
    }

    pub(crate) fn add_accessor(
        &mut self,
        bytes: &[u8],
        component: ComponentType,
        kind: Type,
        target: Option<Target>,
    ) -> Index<Accessor> {
        let count = bytes.len() / kind.multiplicity() / component.size();
        let buffer_view = Some(self.add_view(bytes, target));
        self.root.push(Accessor { buffer_view, ..accessor(count, component, kind) })
    }

    pub(crate) fn add_floats(
        &mut self,
        values: &[f32],
        kind: Type,
        target: Option<Target>,
    ) -> Index<Accessor> {
        self.add_accessor(&float_bytes(values), ComponentType::F32, kind, target)
    }

    /// As [`Self::add_floats`], with the range that positions and times have to state.
    pub(crate) fn add_ranged(
        &mut self,
        values: &[f32],
        kind: Type,
        target: Option<Target>,
    ) -> Index<Accessor> {
        let index = self.add_floats(values, kind, target);
        set_range(&mut self.root.accessors[index.value()], values, kind.multiplicity());
        index
    }

    /// The file, unless it is too long for its 32-bit length.
    pub(crate) fn finish(mut self, top: Index<Node>) -> Option<Vec<u8>> {
        let root = &mut self.root;
        root.asset.generator = Some(concat!("Erdwerk ", env!("CARGO_PKG_VERSION")).into());
        root.scene =
            Some(root.push(Scene { nodes: vec![top], name: None, extensions: None, extras: None }));
        if !self.binary.is_empty() {
            root.push(Buffer {
                byte_length: self.binary.len().into(),
                name: None,
                uri: None,
                extensions: None,
                extras: None,
            });
        }
        let mut text = root.to_vec().ok()?;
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
        let length = u32::try_from(file.len()).ok()?;
        file[8..12].copy_from_slice(&length.to_le_bytes());
        Some(file)
    }
}

fn pad(bytes: &mut Vec<u8>, filler: u8) {
    bytes.resize(bytes.len().next_multiple_of(4), filler);
}
