//! A glTF material, evaluated by glTF's rules, has the colours that Ogre draws.

use crate::glb::Glb;
use crate::{export_wreck, material};
use serde_json::{Value, json};

fn export(pass: &str) -> Glb {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("a.glb");
    let exported = export_wreck("", &[("a.material", &material("M", pass))], &out);
    assert_eq!(exported.warnings, [], "{pass}");
    Glb::read(&out)
}

/// The four stripes in sRGB, as `texture` times `factor`.
fn stripes(glb: &Glb, texture: &Value, factor: &Value) -> [[u8; 4]; 4] {
    let picture = texture["index"].as_u64().map(|index| {
        let source = glb.json["textures"][index as usize]["source"].as_u64().unwrap();
        image::load_from_memory(glb.view(&glb.json["images"][source as usize]["bufferView"]))
            .unwrap()
            .into_rgba8()
    });
    let level = |x: u32, channel: usize| {
        let texel =
            picture.as_ref().map_or(255, |picture| picture[(x * picture.width() / 4, 0)][channel]);
        let factor = factor[channel].as_f64().unwrap_or(1.0);
        (f64::from(texel) * if channel < 3 { factor.powf(1.0 / 2.2) } else { factor }).round() as u8
    };
    [0, 1, 2, 3].map(|x| [0, 1, 2, 3].map(|channel| level(x, channel)))
}

/// The colour of the last stripe, and how opaque each is drawn.
fn look(glb: &Glb) -> ([u8; 3], [u8; 4]) {
    let material = &glb.json["materials"][0];
    let surface = &material["pbrMetallicRoughness"];
    let stripes = stripes(glb, &surface["baseColorTexture"], &surface["baseColorFactor"]);
    let opacity = |texel: [u8; 4]| match material["alphaMode"].as_str() {
        Some("BLEND") => texel[3],
        Some("MASK") if f64::from(texel[3]) / 255.0 < material["alphaCutoff"].as_f64().unwrap() => {
            0
        }
        _ => 255,
    };
    (stripes[3][..3].try_into().unwrap(), stripes.map(opacity))
}

#[test]
fn colours_and_alpha_are_kept() {
    let (green, solid) = ([20, 100, 20], [255; 4]);
    for (pass, unit, expected) in [
        (
            "scene_blend alpha_blend",
            "alpha_op_ex source1 src_manual src_current 0.25",
            (green, [64; 4]),
        ),
        (
            "scene_blend alpha_blend",
            "alpha_op_ex modulate src_texture src_manual 0.2",
            (green, [0, 20, 40, 51]),
        ),
        ("diffuse 1 0 0", "colour_op replace", (green, solid)),
        ("", "colour_op_ex modulate_x2 src_texture src_current", ([40, 200, 40], solid)),
        (
            "diffuse 0.5 0.5 1",
            "colour_op_ex modulate_x4 src_texture src_diffuse",
            ([40, 200, 80], solid),
        ),
        ("scene_blend alpha_blend; alpha_rejection greater 128", "", (green, [0, 0, 200, 255])),
        ("scene_blend alpha_blend; alpha_rejection greater 200", "", (green, [0, 0, 0, 255])),
        ("alpha_rejection greater_equal 200", "", (green, [0, 0, 255, 255])),
        ("alpha_rejection less 150", "", (green, [255, 255, 0, 0])),
    ] {
        assert_eq!(
            look(&export(&format!("{pass}; texture_unit {{ texture stripes.png; {unit} }}"))),
            expected,
            "{pass} {unit}"
        );
    }
    let manual = "colour_op_ex source1 src_manual src_current 0 1 0; alpha_op_ex source1 src_manual src_current 0.2";
    assert_eq!(
        look(&export(&format!("scene_blend alpha_blend; texture_unit {{ {manual} }}"))),
        ([0, 255, 0], [51; 4])
    );
}

#[test]
fn a_texture_that_replaces_the_light_is_unlit_and_one_that_is_added_glows() {
    let replaced = export("texture_unit { texture stripes.png; colour_op replace }");
    assert!(replaced.json["materials"][0]["extensions"]["KHR_materials_unlit"].is_object());
    let stages =
        "rtshader_system { lighting_stage metal_roughness; texturing_stage late_add_blend }";
    for pass in ["", stages] {
        let glb = export(&format!(
            "diffuse 0 0 0; texture_unit {{ texture stripes.png; colour_op add }} {pass}"
        ));
        let material = &glb.json["materials"][0];
        assert_eq!(
            stripes(&glb, &material["emissiveTexture"], &material["emissiveFactor"])[0],
            [20, 100, 20, 255]
        );
        assert_eq!(look(&glb).0, [0; 3]);
    }
}

#[test]
fn hiding_front_faces_turns_the_triangles_round() {
    let glb = export("cull_hardware anticlockwise");
    let primitive = &glb.json["meshes"][0]["primitives"][0];
    assert_ne!(glb.json["materials"][0]["doubleSided"], true);
    assert_eq!(glb.numbers(&primitive["indices"]), [0.0, 2.0, 1.0]);
    assert_eq!(glb.numbers(&primitive["attributes"]["NORMAL"])[2], -1.0);
}

#[test]
fn metal_and_roughness_are_kept() {
    let surface = |map: &str| {
        let glb = export(&format!(
            "specular 0.5 0.25 0 0 0; rtshader_system {{ lighting_stage metal_roughness {map} }}"
        ));
        let surface = &glb.json["materials"][0]["pbrMetallicRoughness"];
        json!([
            surface["roughnessFactor"],
            surface["metallicFactor"],
            surface["metallicRoughnessTexture"]["index"]
        ])
    };
    assert_eq!(
        [surface(""), surface("texture a.png")],
        [json!([0.5, 0.25, null]), json!([1.0, 1.0, 0])]
    );
}
