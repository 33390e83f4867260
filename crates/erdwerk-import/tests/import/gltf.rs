//! Small glTF files whose right result can be worked out on paper.

use std::f32::consts::FRAC_1_SQRT_2;

use erdwerk_model::{Model, Playing};
use erdwerk_source::Diagnostic;
use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use crate::{areas, read};

/// A file whose mesh 0 is one triangle that faces +Z, with corners at the origin, +X and +Y.
struct File {
    json: Value,
    buffer: Vec<u8>,
}

impl File {
    fn with_nodes(nodes: Value) -> Self {
        let json = json!({ "asset": { "version": "2.0" }, "nodes": nodes, "accessors": [], "bufferViews": [] });
        let mut file = Self { json, buffer: Vec::new() };
        let positions = file.accessor("VEC3", &[0., 0., 0., 1., 0., 0., 0., 1., 0.]);
        file.json["meshes"] =
            json!([{ "primitives": [{ "attributes": { "POSITION": positions } }] }]);
        file
    }

    fn accessor(&mut self, kind: &str, numbers: &[f32]) -> usize {
        let width = [("VEC3", 3), ("VEC4", 4), ("MAT4", 16)].into_iter().find(|it| it.0 == kind);
        let (start, count) = (self.buffer.len(), numbers.len() / width.map_or(1, |it| it.1));
        self.buffer.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        let number = views.len();
        views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": 4 * numbers.len() }));
        let accessor =
            json!({ "bufferView": number, "componentType": 5126, "count": count, "type": kind });
        self.json["accessors"].as_array_mut().unwrap().push(accessor);
        number
    }

    /// Adds the animation `Go`, with keys at 0 and 1 s.
    fn animate(&mut self, node: usize, path: &str, interpolation: &str, values: &[f32]) {
        let kind =
            [("rotation", "VEC4"), ("weights", "SCALAR")].into_iter().find(|it| it.0 == path);
        let input = self.accessor("SCALAR", &[0.0, 1.0]);
        let output = self.accessor(kind.map_or("VEC3", |it| it.1), values);
        self.json["animations"] = json!([{
            "name": "Go",
            "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
            "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
        }]);
    }

    fn read(&self) -> Result<Model, Diagnostic> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "uri": "a%20b.bin", "byteLength": self.buffer.len() }]);
        read(&[("a.gltf", json.to_string().as_bytes()), ("a b.bin", &self.buffer)])
    }

    /// Where the corner at +X is, so many seconds into `Go`.
    #[track_caller]
    fn assert_tip(&self, time: f32, expected: [f32; 3]) {
        let model = self.read().unwrap();
        let tip = model.posed_positions(0, &model.pose(&[Playing::new("Go", time)]))[1];
        assert!(tip.abs_diff_eq(expected.into(), 2e-3), "at {time} s: {tip}");
    }
}

#[test]
fn nodes_are_worked_into_the_vertices_and_a_mirrored_one_still_faces_outwards() {
    let nodes =
        json!([{ "translation": [0, 0, 5], "children": [1] }, { "mesh": 0, "scale": [-2, 1, 1] }]);
    let model = File::with_nodes(nodes).read().unwrap();
    assert_eq!(model.mesh().bounds().unwrap().min, Vec3::new(-2.0, 0.0, 5.0));
    assert_eq!(areas(&model), [Vec3::Z]);
}

#[test]
fn each_kind_of_interpolation_moves_a_node_as_the_specification_says() {
    let node = || File::with_nodes(json!([{ "mesh": 0, "translation": [0, 0, 9] }]));
    let (mut stepped, mut curved, mut turned) = (node(), node(), node());
    stepped.animate(0, "translation", "STEP", &[0., 0., 0., 0., 4., 0.]);
    stepped.assert_tip(0.99, [1.0, 0.0, 0.0]);
    stepped.assert_tip(1.0, [1.0, 4.0, 0.0]);
    // It leaves 0 at 4 m/s and comes to rest at 2.
    let heights = [0., 0., 4., 0., 2., 0.].map(|height| [0.0, height, 0.0]);
    curved.animate(0, "translation", "CUBICSPLINE", heights.as_flattened());
    curved.assert_tip(0.5, [1.0, 1.5, 0.0]);
    turned.animate(0, "rotation", "LINEAR", &[0., 0., 0., 1., 0., 0., 0.996_194_7, 0.087_155_7]);
    let angle = (0.3 * 170.0_f32).to_radians();
    turned.assert_tip(0.3, [angle.cos(), angle.sin(), 9.0]);
}

#[test]
fn a_skin_moves_rightly_although_its_joints_are_saved_in_another_pose() {
    let quarter = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];
    let mut file = File::with_nodes(json!([
        { "mesh": 0, "skin": 0, "translation": [7, 7, 7] },
        { "name": "hip", "children": [2] },
        { "name": "knee", "rotation": quarter },
    ]));
    let matrices = file.accessor("MAT4", &Mat4::IDENTITY.to_cols_array().repeat(2));
    file.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": matrices }]);
    for (name, numbers) in [("JOINTS_0", [0., 1., 0., 0.]), ("WEIGHTS_0", [0.5, 0.5, 0., 0.])] {
        let accessor = file.accessor("VEC4", &numbers.repeat(3));
        file.json["meshes"][0]["primitives"][0]["attributes"][name] = accessor.into();
    }
    let mut unkeyed = File { json: file.json.clone(), buffer: file.buffer.clone() };
    file.animate(2, "rotation", "LINEAR", [[0., 0., 0., 1.], quarter].as_flattened());
    file.assert_tip(0.0, [1.0, 0.0, 0.0]);
    file.assert_tip(1.0, [0.5, 0.5, 0.0]);
    unkeyed.animate(1, "translation", "LINEAR", &[0., 0., 0., 0., 0., 2.]);
    unkeyed.assert_tip(0.5, [0.5, 0.5, 1.0]);
}

#[test]
fn morph_targets_start_at_their_default_weights() {
    let mut file = File::with_nodes(json!([{ "mesh": 0, "scale": [2, 2, 2], "weights": [0.5] }]));
    let offsets = file.accessor("VEC3", &[0., 0., 1.].repeat(3));
    file.json["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": offsets }]);
    file.assert_tip(0.0, [2.0, 0.0, 1.0]);
    file.animate(0, "weights", "LINEAR", &[0.0, 1.0]);
    file.assert_tip(0.75, [2.0, 0.0, 1.5]);
}

#[test]
fn colours_become_srgb_and_glass_becomes_clear() {
    let mut file = File::with_nodes(json!([{ "mesh": 0 }]));
    file.json["meshes"][0]["primitives"][0]["material"] = 0.into();
    file.json["materials"] = json!([{
        "name": "Glass",
        "pbrMetallicRoughness": { "baseColorFactor": [0.214_04, 0, 1, 1], "roughnessFactor": 0.25 },
        "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 } },
    }]);
    let model = file.read().unwrap();
    let pass = &model.own_material("Glass").unwrap().passes[0];
    assert!(pass.diffuse.abs_diff_eq([0.5, 0.0, 1.0, 0.3].into(), 1e-3) && pass.is_transparent());
    assert_eq!(pass.metal_roughness.as_ref().unwrap().roughness, 0.25);
}

#[test]
fn parts_are_named_as_their_maker_did_without_the_exporters_wrappers() {
    let nodes = json!([
        { "name": "RootNode", "children": [1, 3, 6] },
        { "name": "body", "mesh": 0, "children": [2] },
        { "name": "seat", "translation": [0, 1, 0] },
        { "name": "Wheel", "translation": [3, 0, 0], "children": [4, 5] },
        { "name": "Wheel_Rubber_0", "mesh": 0 },
        { "name": "Wheel_Steel_0", "mesh": 0 },
        { "name": "Camera", "camera": 0 },
    ]);
    let parts = File::with_nodes(nodes).read().unwrap().parts();
    let found: Vec<_> = parts.iter().map(|it| (&*it.name, it.parent, &it.submeshes[..])).collect();
    assert_eq!(found, [("body", None, &[0][..]), ("seat", Some(0), &[]), ("Wheel", None, &[1, 2])]);
    assert_eq!(parts[2].origin, Some(Vec3::X * 3.0));
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let cases = [
        ("/nodes/0", json!({ "children": [0] }), "in the scene twice"),
        ("/nodes/0/mesh", json!(4), "no mesh 4"),
        ("/accessors/0/count", json!(4), "accessor 0 ends past"),
        (
            "/accessors/0",
            json!({ "componentType": 5126, "count": u64::MAX, "type": "VEC3" }),
            "limit",
        ),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "buffer view 0 ends past"),
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "compressed"),
        ("/meshes", json!({ "old": {} }), "glTF 1.0"),
    ];
    for (pointer, value, cause) in cases {
        let mut file = File::with_nodes(json!([{ "mesh": 0 }]));
        (file.json["extensionsRequired"], file.json["scenes"]) =
            (json!([]), json!([{ "nodes": [0] }]));
        *file.json.pointer_mut(pointer).unwrap() = value;
        let problem = file.read().unwrap_err();
        assert!(problem.message.contains(cause) && problem.remedy.is_some(), "{problem}");
    }
    assert_eq!(read(&[("a.gltf", b"{\n\"asset\": nothing }")]).unwrap_err().line, Some(2));
    let thief =
        br#"{ "asset": { "version": "2.0" }, "buffers": [{ "uri": "../key", "byteLength": 1 }] }"#;
    let refusal = read(&[("a.gltf", thief), ("../key", b"secret")]).unwrap_err();
    assert!(refusal.message.contains("outside its folder"), "{refusal}");
    assert!(read(&[("a.glb", b"glTF\x02\0\0\0\0\0\0\0")]).is_err());
}
