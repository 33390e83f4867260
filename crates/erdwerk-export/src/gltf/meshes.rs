//! Submeshes as glTF primitives.

use std::collections::BTreeMap;
use std::path::PathBuf;

use erdwerk_ogre::{Geometry, Influences, Model, MorphOffset, MorphTarget, Topology};
use glam::Vec3;
use serde_json::{Value, json};

use super::document::{Document, F32, INDICES, U16, U32, VERTICES, float_bytes, set_range};
use super::materials::{Materials, linear};
use crate::figure::Part;

pub(super) struct Meshes<'a> {
    materials: Materials<'a>,
    /// What has been written, by mesh file, geometry or submesh, and kind, so that parts share it.
    arrays: BTreeMap<(PathBuf, usize, String), Value>,
}

pub(super) fn is_skinned(part: &Part, model: &Model) -> bool {
    part.shown.iter().any(|&submesh| {
        !model.mesh().geometries()[model.mesh().submeshes()[submesh].geometry].skin.is_empty()
    })
}

fn flat<const N: usize>(values: &[impl Copy + Into<[f32; N]>]) -> Vec<f32> {
    values.iter().flat_map(|&value| value.into()).collect()
}

impl<'a> Meshes<'a> {
    pub(crate) fn new(materials: Materials<'a>) -> Self {
        Self { materials, arrays: BTreeMap::new() }
    }

    /// `None` if the part shows nothing.
    pub(crate) fn add(
        &mut self,
        document: &mut Document,
        part: &Part,
        model: &Model,
    ) -> Option<usize> {
        let skinned = is_skinned(part, model);
        let primitives: Vec<Value> = part
            .shown
            .iter()
            .map(|&submesh| self.primitive(document, part, model, submesh, skinned))
            .collect();
        let name = model.path().file_name().unwrap_or_default().to_string_lossy();
        let mut mesh = json!({ "name": name, "primitives": primitives });
        if !model.mesh().morph_targets().is_empty() {
            mesh["extras"]["targetNames"] =
                model.mesh().morph_targets().iter().map(|target| target.name.as_str()).collect();
        }
        (!part.shown.is_empty()).then(|| document.intern("meshes", mesh))
    }

    fn primitive(
        &mut self,
        document: &mut Document,
        part: &Part,
        model: &Model,
        index: usize,
        skinned: bool,
    ) -> Value {
        let (mesh, submesh) = (model.mesh(), &model.mesh().submeshes()[index]);
        let (number, geometry) = (submesh.geometry, &mesh.geometries()[submesh.geometry]);
        let surface = self.materials.add(document, model, index, &part.maps);
        let mut shared = |owner: usize, kind: &str, write: &dyn Fn(&mut Document) -> Value| {
            self.arrays
                .entry((model.path().to_owned(), owner, kind.into()))
                .or_insert_with(|| write(document))
                .clone()
        };

        let mut attributes = json!({});
        let mut attribute = |kind: &str, write: &dyn Fn(&mut Document) -> usize| {
            attributes[kind] = shared(number, kind, &|document| write(document).into());
        };
        attribute("POSITION", &|document| {
            document.add_ranged(&flat::<3>(&geometry.positions), 3, VERTICES)
        });
        attribute("NORMAL", &|document| {
            document.add_floats(&flat::<3>(&mesh.normals(number)), 3, VERTICES)
        });
        if surface.needs_tangents {
            attribute("TANGENT", &|document| {
                document.add_floats(&flat::<4>(&mesh.tangents(number)), 4, VERTICES)
            });
        }
        for (set, uvs) in geometry.uv_sets.iter().enumerate() {
            attribute(&format!("TEXCOORD_{set}"), &|document| {
                document.add_floats(&flat::<2>(uvs), 2, VERTICES)
            });
        }
        if surface.needs_colours && !geometry.colours.is_empty() {
            let colour = |bytes: &[u8; 4]| linear(bytes.map(|byte| f32::from(byte) / 255.0).into());
            attribute("COLOR_0", &|document| {
                document.add_floats(
                    &geometry.colours.iter().flat_map(colour).collect::<Vec<_>>(),
                    4,
                    VERTICES,
                )
            });
        }
        if skinned {
            let still = model.skeleton().map_or(0, |skeleton| skeleton.bones().len() as u16);
            attribute("JOINTS_0", &|document| {
                add_skin_column(document, geometry, still, |(joint, _)| joint)
            });
            attribute("WEIGHTS_0", &|document| {
                let accessor = add_skin_column(document, geometry, still, |(_, weight)| weight);
                document.list("accessors")[accessor]["normalized"] = true.into();
                accessor
            });
        }

        let indices = shared(index, "indices", &|document| {
            // The greatest value of a type is reserved.
            let (component, size) =
                if geometry.positions.len() < usize::from(u16::MAX) { (U16, 2) } else { (U32, 4) };
            let bytes: Vec<u8> = submesh
                .indices
                .iter()
                .flat_map(|index| index.to_le_bytes().into_iter().take(size))
                .collect();
            document.add_accessor(&bytes, component, 1, INDICES).into()
        });
        let mode = match submesh.topology {
            Topology::Points => 0,
            Topology::Lines => 1,
            Topology::Triangles => 4,
        };
        let mut primitive = json!({
            "attributes": attributes,
            "indices": indices,
            "mode": mode,
            "material": surface.material,
        });
        if !mesh.morph_targets().is_empty() {
            primitive["targets"] = shared(number, "targets", &|document| {
                mesh.morph_targets()
                    .iter()
                    .map(|target| add_target(document, target, number, geometry))
                    .collect()
            });
        }
        primitive
    }
}

fn add_skin_column(
    document: &mut Document,
    geometry: &Geometry,
    still: u16,
    pick: fn((u16, u16)) -> u16,
) -> usize {
    let unmoved = [(still, u16::MAX), (0, 0), (0, 0), (0, 0)];
    let slots = (0..geometry.positions.len())
        .flat_map(|vertex| geometry.skin.get(vertex).map_or(unmoved, whole_weights));
    document.add_accessor(
        &slots.map(pick).flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        U16,
        4,
        VERTICES,
    )
}

/// Joints and weights as glTF wants them: no joint twice, no weight below zero, and an exact sum.
fn whole_weights(skin: &Influences) -> [(u16, u16); 4] {
    let mut slots = [(0, 0.0_f32); 4];
    for (index, (&bone, &weight)) in skin.bones.iter().zip(&skin.weights).enumerate() {
        let first = skin.bones.iter().position(|&other| other == bone).unwrap_or(index);
        slots[first] = (bone, slots[first].1 + weight.clamp(0.0, 1.0));
    }
    slots.sort_by(|a, b| b.1.total_cmp(&a.1));
    let sum: f32 = slots.iter().map(|&(_, weight)| weight).sum();
    let mut whole = slots.map(|(bone, weight)| (bone, (weight / sum * f32::from(u16::MAX)) as u16));
    whole[0].1 = whole[1..].iter().fold(u16::MAX, |left, &(_, weight)| left.saturating_sub(weight));
    whole.map(|(bone, weight)| if weight == 0 { (0, 0) } else { (bone, weight) })
}

/// Every primitive has every target of its mesh; that of another geometry moves nothing.
fn add_target(
    document: &mut Document,
    target: &MorphTarget,
    number: usize,
    geometry: &Geometry,
) -> Value {
    let offsets = if target.geometry == number { &target.offsets[..] } else { &[] };
    let vertices = geometry.positions.len();
    let mut add = |pick: fn(&MorphOffset) -> Vec3| {
        let mut values: Vec<f32> =
            offsets.iter().flat_map(|offset| pick(offset).to_array()).collect();
        let mut accessor = json!({ "componentType": F32, "count": vertices, "type": "VEC3" });
        if !offsets.is_empty() {
            let indices: Vec<u8> =
                offsets.iter().flat_map(|offset| offset.vertex.to_le_bytes()).collect();
            accessor["sparse"] = json!({
                "count": offsets.len(),
                "indices": { "bufferView": document.add_view(&indices, None), "componentType": U32 },
                "values": { "bufferView": document.add_view(&float_bytes(&values), None) },
            });
        }
        if offsets.len() < vertices {
            values.extend([0.0; 3]);
        }
        set_range(&mut accessor, &values, 3);
        document.push("accessors", accessor)
    };
    json!({ "POSITION": add(|offset| offset.position), "NORMAL": add(|offset| offset.normal) })
}
