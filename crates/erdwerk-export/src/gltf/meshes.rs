//! Submeshes as glTF primitives.

use std::collections::BTreeMap;

use erdwerk_model::{Influences, Model, MorphOffset, MorphTarget, Topology, Vertices};
use glam::Vec3;
use gltf_json::accessor::sparse::{Indices, Sparse, Values};
use gltf_json::accessor::{ComponentType, IndexComponentType, Type};
use gltf_json::buffer::Target;
use gltf_json::mesh::{self, Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Mesh};
use serde_json::json;

use super::document::{Document, VERTICES, accessor, extras, float_bytes, set_range};
use super::materials::{Materials, linear};
use crate::tree::TreeNode;

pub(super) struct Meshes<'a> {
    materials: Materials<'a>,
    /// What has been written, so that nodes share it: by geometry or submesh.
    attributes: BTreeMap<(Source, Semantic), Index<Accessor>>,
    indices: BTreeMap<Source, Index<Accessor>>,
    targets: BTreeMap<Source, Vec<mesh::MorphTarget>>,
}

/// A model's address, since one file may be cut in several ways; the number of a part in it, and whether that is turned inside out.
type Source = (*const Model, usize, bool);

pub(super) fn is_skinned(part: &TreeNode, model: &Model) -> bool {
    part.shown.iter().any(|&submesh| {
        !model.mesh().geometries()[model.mesh().submeshes()[submesh].geometry].skin.is_empty()
    })
}

fn flat<const N: usize>(values: &[impl Copy + Into<[f32; N]>]) -> Vec<f32> {
    values.iter().flat_map(|&value| value.into()).collect()
}

impl<'a> Meshes<'a> {
    pub(crate) fn new(materials: Materials<'a>) -> Self {
        let (attributes, indices, targets) = Default::default();
        Self { materials, attributes, indices, targets }
    }

    /// `None` if the node shows nothing.
    pub(crate) fn add(
        &mut self,
        document: &mut Document,
        part: &TreeNode,
        model: &Model,
    ) -> Option<Index<Mesh>> {
        let skinned = is_skinned(part, model);
        let primitives = part
            .shown
            .iter()
            .map(|&submesh| self.primitive(document, part, model, submesh, skinned))
            .collect();
        let name = model.path().file_name().unwrap_or_default().to_string_lossy();
        let targets: Vec<_> =
            model.mesh().morph_targets().iter().map(|target| &target.name).collect();
        let extras = extras(&json!({ "targetNames": targets })).filter(|_| !targets.is_empty());
        let mesh =
            Mesh { name: Some(name.into()), primitives, extras, weights: None, extensions: None };
        (!part.shown.is_empty()).then(|| document.intern(mesh))
    }

    fn primitive(
        &mut self,
        document: &mut Document,
        part: &TreeNode,
        model: &Model,
        index: usize,
        skinned: bool,
    ) -> Primitive {
        let (mesh, submesh) = (model.mesh(), &model.mesh().submeshes()[index]);
        let (number, geometry) = (submesh.geometry, &mesh.geometries()[submesh.geometry]);
        let surface = self.materials.add(document, model, index, &part.maps);
        let source = |part: usize| (std::ptr::from_ref(model), part, surface.is_inside_out);
        let outwards = if surface.is_inside_out { -1.0 } else { 1.0 };
        let mut attributes = BTreeMap::new();
        let mut attribute = |kind: Semantic, write: &dyn Fn(&mut Document) -> Index<Accessor>| {
            let known = self.attributes.entry((source(number), kind.clone()));
            attributes.insert(Valid(kind), *known.or_insert_with(|| write(document)));
        };
        attribute(Semantic::Positions, &|document| {
            document.add_ranged(&flat::<3>(&geometry.positions), Type::Vec3, VERTICES)
        });
        attribute(Semantic::Normals, &|document| {
            let normals: Vec<_> =
                mesh.normals(number).iter().map(|&normal| normal * outwards).collect();
            document.add_floats(&flat::<3>(&normals), Type::Vec3, VERTICES)
        });
        if surface.needs_tangents {
            attribute(Semantic::Tangents, &|document| {
                let tangents: Vec<_> =
                    mesh.tangents(number).iter().map(|it| it.with_w(it.w * outwards)).collect();
                document.add_floats(&flat::<4>(&tangents), Type::Vec4, VERTICES)
            });
        }
        for (set, uvs) in geometry.uv_sets.iter().enumerate() {
            attribute(Semantic::TexCoords(set as u32), &|document| {
                document.add_floats(&flat::<2>(uvs), Type::Vec2, VERTICES)
            });
        }
        if surface.needs_colours && !geometry.colours.is_empty() {
            let colour = |bytes: &[u8; 4]| linear(bytes.map(|byte| f32::from(byte) / 255.0).into());
            attribute(Semantic::Colors(0), &|document| {
                document.add_floats(
                    &geometry.colours.iter().flat_map(colour).collect::<Vec<_>>(),
                    Type::Vec4,
                    VERTICES,
                )
            });
        }
        if skinned {
            let still = model.skeleton().map_or(0, |skeleton| skeleton.bones().len() as u16);
            attribute(Semantic::Joints(0), &|document| {
                add_skin_column(document, geometry, still, |(joint, _)| joint)
            });
            attribute(Semantic::Weights(0), &|document| {
                let accessor = add_skin_column(document, geometry, still, |(_, weight)| weight);
                document.root.accessors[accessor.value()].normalized = true;
                accessor
            });
        }

        let indices = *self.indices.entry(source(index)).or_insert_with(|| {
            // The greatest value of a type is reserved.
            let component = if geometry.positions.len() < usize::from(u16::MAX) {
                ComponentType::U16
            } else {
                ComponentType::U32
            };
            let mut indices = submesh.indices.clone();
            if surface.is_inside_out && submesh.topology == Topology::Triangles {
                indices.as_chunks_mut::<3>().0.iter_mut().for_each(|corners| corners.swap(1, 2));
            }
            let bytes: Vec<u8> = indices
                .iter()
                .flat_map(|index| index.to_le_bytes().into_iter().take(component.size()))
                .collect();
            document.add_accessor(&bytes, component, Type::Scalar, Some(Target::ElementArrayBuffer))
        });
        let mode = match submesh.topology {
            Topology::Points => Mode::Points,
            Topology::Lines => Mode::Lines,
            Topology::Triangles => Mode::Triangles,
        };
        let targets = self.targets.entry(source(number)).or_insert_with(|| {
            mesh.morph_targets()
                .iter()
                .map(|target| add_target(document, target, number, geometry, outwards))
                .collect()
        });
        Primitive {
            attributes,
            indices: Some(indices),
            mode: Valid(mode),
            material: Some(surface.material),
            targets: (!targets.is_empty()).then(|| targets.clone()),
            extensions: None,
            extras: None,
        }
    }
}

fn add_skin_column(
    document: &mut Document,
    geometry: &Vertices,
    still: u16,
    pick: fn((u16, u16)) -> u16,
) -> Index<Accessor> {
    let unmoved = [(still, u16::MAX), (0, 0), (0, 0), (0, 0)];
    let slots = (0..geometry.positions.len())
        .flat_map(|vertex| geometry.skin.get(vertex).map_or(unmoved, whole_weights));
    document.add_accessor(
        &slots.map(pick).flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        ComponentType::U16,
        Type::Vec4,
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
    geometry: &Vertices,
    outwards: f32,
) -> mesh::MorphTarget {
    let offsets = if target.geometry == number { &target.offsets[..] } else { &[] };
    let vertices = geometry.positions.len();
    let mut add = |pick: &dyn Fn(&MorphOffset) -> Vec3| {
        let mut values: Vec<f32> =
            offsets.iter().flat_map(|offset| pick(offset).to_array()).collect();
        let mut accessor = accessor(vertices, ComponentType::F32, Type::Vec3);
        if !offsets.is_empty() {
            let indices: Vec<u8> =
                offsets.iter().flat_map(|offset| offset.vertex.to_le_bytes()).collect();
            let indices = Indices {
                buffer_view: document.add_view(&indices, None),
                byte_offset: 0_u64.into(),
                component_type: Valid(IndexComponentType(ComponentType::U32)),
                extensions: None,
                extras: None,
            };
            let values = Values {
                buffer_view: document.add_view(&float_bytes(&values), None),
                byte_offset: 0_u64.into(),
                extensions: None,
                extras: None,
            };
            accessor.sparse = Some(Sparse {
                count: offsets.len().into(),
                indices,
                values,
                extensions: None,
                extras: None,
            });
        }
        if offsets.len() < vertices {
            values.extend([0.0; 3]);
        }
        set_range(&mut accessor, &values, 3);
        Some(document.root.push(accessor))
    };
    mesh::MorphTarget {
        positions: add(&|offset| offset.position),
        normals: add(&|offset| offset.normal * outwards),
        tangents: None,
    }
}
