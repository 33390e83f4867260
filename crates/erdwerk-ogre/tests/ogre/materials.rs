//! Material scripts mean what they mean to Ogre, and sloppy ones still load.

use crate::{assert_near, library};
use erdwerk_model::{
    Address, BlendFactor, CombineOp, Compare, Cull, EnvMap, MeshMaterial, Operand, Pass,
    TextureUnit,
};
use erdwerk_ogre::Script;
use glam::{Vec3, Vec4};
use std::path::Path;
use std::sync::Arc;

pub(crate) const INHERITING: &str = r#"
set $shine 20
abstract pass Lit { diffuse $tint
    specular 1 1 1 $shine
    set $tint "0 0 1" }
material Base { technique { pass : Lit {
    texture_unit Skin { texture base.png
        tex_address_mode clamp }
    texture_unit { texture_alias Dirt }
} } }
material Child : Base {
    set $tint "1 0 0 0.5"
    set_texture_alias Dirt dirt.png
    technique { pass { texture_unit Skin { texture child.png }
        lighting off } }
}
material Grandchild : Child { set_texture_alias Skin alias.png
    technique * { pass * { cull_hardware none } } }
material Numbered : Base { technique 0 { pass 0 { depth_write off } } }
"#;

fn material(script: impl AsRef<[u8]>, name: &str) -> Arc<MeshMaterial> {
    library(&["art"], &[("art/a.material", script.as_ref())]).material(name, None).unwrap()
}

fn pass(body: &str) -> Pass {
    let material = material(format!("material M {{ technique {{ pass {{\n{body}\n}} }} }}"), "M");
    assert!(
        material.notes.iter().all(|note| note.code == "not-drawn-as-written"),
        "{:?}",
        material.notes
    );
    material.passes[0].clone()
}

fn unit(body: &str) -> TextureUnit {
    pass(&format!("texture_unit {{\n{body}\n}}")).units.remove(0)
}

fn textures(material: &MeshMaterial) -> Vec<&str> {
    material.units().flat_map(|unit| unit.texture.names()).map(String::as_str).collect()
}

#[test]
fn parents_abstracts_variables_and_aliases_are_worked_in() {
    let [base, child, grandchild, numbered] =
        ["Base", "Child", "Grandchild", "Numbered"].map(|name| material(INHERITING, name));
    assert_eq!(
        (base.passes[0].diffuse, base.passes[0].shininess),
        (Vec4::new(0.0, 0.0, 1.0, 1.0), 20.0)
    );
    assert_eq!(
        (child.passes[0].diffuse, child.passes[0].lighting),
        (Vec4::new(1.0, 0.0, 0.0, 0.5), false)
    );
    assert_eq!(textures(&child), ["child.png", "dirt.png"]);
    assert_eq!(child.passes[0].units[0].address, [Address::Clamp; 2]);
    assert_eq!(textures(&grandchild), ["alias.png", "dirt.png"]);
    assert_eq!((grandchild.passes.len(), grandchild.passes[0].cull), (1, Cull::None));
    // A number is a name like any other, so this technique comes second and is not drawn.
    assert_eq!((textures(&numbered), numbered.passes[0].depth_write), (vec!["base.png"], true));
    assert_eq!(grandchild.notes, []);
}

#[test]
fn an_imported_parent_beats_a_nearer_one() {
    let library = library(
        &["art"],
        &[
            ("art/a/child.material", b"import * from \"bases.inc\"\nmaterial Child : Base { }"),
            ("art/a/decoy.material", b"material Base { receive_shadows on }"),
            ("art/b/bases.inc", b"abstract material Base { receive_shadows off }"),
        ],
    );
    assert!(!library.material("Child", None).unwrap().receives_shadows);
}

#[test]
fn a_pass_has_colours_blending_and_depth_rules() {
    let pass = pass(
        "ambient vertexcolour\n diffuse 0.5f .25 1\n specular 1 0 0 0.5 12.5\n emissive 0 1 0 1\n scene_blend alpha_blend
        depth_write off\n depth_check false\n depth_bias 2 1\n cull_hardware anticlockwise\n alpha_rejection greater 51",
    );
    assert!(pass.vertex_colour.ambient && !pass.vertex_colour.diffuse && pass.is_transparent());
    assert_near(pass.diffuse, [0.5, 0.25, 1.0, 1.0]);
    assert_eq!(
        (pass.specular.w, pass.shininess, pass.emissive.y, pass.depth_bias),
        (0.5, 12.5, 1.0, 2.0)
    );
    assert_eq!(pass.blend, (BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha));
    assert_eq!((pass.depth_write, pass.depth_check, pass.cull), (false, false, Cull::Front));
    assert_eq!(pass.alpha_rejection, Some((Compare::Greater, 0.2)));
    assert!(
        !self::pass("scene_blend one zero").is_transparent()
            && self::pass("scene_blend dest_colour zero").is_transparent()
    );
}

#[test]
fn units_combine_with_manual_values() {
    let unit = unit(
        "colour_op_ex blend_manual src_manual src_manual 0.25 1 0 0 0 1 0\n alpha_op_ex source1 src_manual src_current 0.5",
    );
    assert_eq!(unit.colour.op, CombineOp::BlendManual(0.25));
    assert_eq!(
        unit.colour.sources,
        [Vec3::X, Vec3::Y].map(|colour| Operand::Manual(colour.extend(1.0)))
    );
    assert_eq!(unit.alpha.sources, [Operand::Manual(Vec4::splat(0.5)), Operand::Current]);
    assert_eq!(self::unit("colour_op alpha_blend").colour.op, CombineOp::BlendTextureAlpha);
}

#[test]
fn units_name_files_frames_and_cube_faces() {
    assert_eq!(unit("texture \"old wood.png\" 2d 5").texture.names(), ["old wood.png"]);
    let flames = unit("anim_texture flame.png 3 1.5");
    assert_eq!((flames.texture.names()[2].as_str(), flames.frame(2.1)), ("flame_2.png", 1));
    let sky = unit("cubic_texture sky.jpg combinedUVW\n env_map cubic_reflection");
    assert_eq!(
        (sky.texture.names()[0].as_str(), sky.env_map),
        ("sky.jpg", Some(EnvMap::CubicReflection))
    );
    assert_eq!(
        unit("cubic_texture f b l r u d separateUV").texture.names(),
        ["r", "l", "u", "d", "f", "b"]
    );
}

#[test]
fn coordinates_scale_about_the_centre_then_scroll_then_turn() {
    let moved = |body, seconds| unit(body).uv_matrix(seconds).transform_point2([1.0, 0.5].into());
    assert_near(moved("scale 0.5 1\n scroll 0.25 0", 9.0), [1.75, 0.5]);
    assert_near(moved("rotate 90", 0.0), [0.5, 1.0]);
    assert_near(moved("scroll_anim 0 0.25", 1.0), [1.0, 1.25]);
    assert_near(moved("rotate_anim 0.25", 1.0), [0.5, 0.0]);
    assert_near(moved("wave_xform scroll_x triangle 1 1 0 2", 0.25), [4.0, 0.5]);
    assert_near(moved("transform 2 0 0 1 0 1 0 3 0 0 1 0 0 0 0 1", 0.0), [3.0, 3.5]);
}

#[test]
fn a_technique_without_shaders_is_preferred() {
    let script = "material M { technique { pass { fragment_program_ref F { } } }
        technique { scheme GBuffer\n pass { diffuse 0 0 0 } } technique { pass { diffuse 0 1 0 } } }";
    let material = material(script, "M");
    assert_eq!((material.passes[0].diffuse.y, material.notes.len()), (1.0, 0));
}

#[test]
fn a_material_with_only_shaders_falls_back_to_its_colour_texture_with_a_note() {
    let script = "fragment_program F cg { source f.cg\n default_params { param_named x float 1 } }
        material M { technique { pass { diffuse 0 0 0 }
        pass { scene_blend add\n fragment_program_ref F { }
            texture_unit { content_type shadow } texture_unit { texture rock_n.dds }
            texture_unit { texture rock_spec.dds } texture_unit { texture rock.dds } } } }";
    let material = material(script, "M");
    let [pass] = &material.passes[..] else { panic!("{material:?}") };
    assert_eq!(textures(&material), ["rock.dds", "rock_n.dds"]);
    assert_eq!((pass.units.len(), pass.diffuse, pass.is_transparent()), (1, Vec4::ONE, false));
    assert_eq!((material.notes[0].code, material.notes[0].line), ("not-drawn-as-written", Some(3)));
}

#[test]
fn the_shader_generators_normal_map_is_found_in_both_spellings() {
    for body in [
        "rtshader_system { lighting_stage normal_map n.png tangent_space }",
        "texture_unit { texture n.png\n rtshader_system { normal_map tangent_space } }",
    ] {
        let pass = pass(body);
        assert!(pass.units.is_empty() && pass.normal_map.unwrap().texture.names() == ["n.png"]);
    }
}

#[test]
fn ogre_next_materials_give_their_maps() {
    let json = br#"{"pbs": {"Rust": {"diffuse": {"value": [1, 0.5, 0], "texture": "d.png"}, "normal": {"texture": "n.png"}}}}"#;
    let from_json =
        library(&["art"], &[("art/a.material.json", json)]).material("Rust", None).unwrap();
    let from_block = material(
        "hlms Rust pbs {\n diffuse 1 0.5 0\n diffuse_map d.png\n normal_map n.png\n }",
        "Rust",
    );
    assert_eq!(
        (textures(&from_json), from_json.passes[0].diffuse.y),
        (vec!["d.png", "n.png"], 0.5)
    );
    assert_eq!(from_json.passes, from_block.passes);
}

#[test]
fn names_may_hold_blanks_colons_and_any_bytes() {
    let script = b"/* old\r\n*/material \"A : B\"\r\n{\r\n}material 1 - Default // max\r\n{}\r\nmaterial K\xc3\xa4se{}\rmaterial X:1 {}";
    for name in ["A : B", "1 - Default", "Käse"] {
        assert_eq!(material(script, name).name, name);
    }
    assert_eq!(material(script, "X:1").passes.len(), 1);
}

#[test]
fn mistakes_are_reported_and_the_rest_still_loads() {
    let script = "material A {\n technique { pass {\n diffuse red\n ambient $unset\n future_keyword 1\n lighting off } }
        material A2 : A { } }\n material B : Gone { }";
    let script = Script::read(script.as_bytes(), Path::new("a.material"));
    let lines = |problems: &[erdwerk_source::Diagnostic]| {
        problems.iter().map(|problem| problem.line.unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(lines(&script.problems), [1, 7]);
    let [a, _, b] = &script.materials[..] else { panic!("{script:?}") };
    assert_eq!((lines(&a.notes), a.passes[0].lighting), (vec![4, 5, 3], false));
    assert!(b.notes[0].message.contains("\"Gone\""));
}

#[test]
fn a_sampler_replaces_the_lines_before_it() {
    let script = "sampler Base { filtering none } sampler S : Base { tex_address_mode clamp }
        material M { technique { pass { texture_unit { tex_border_colour 1 0 0\n sampler_ref S } } } }";
    let unit = &material(script, "M").passes[0].units[0];
    assert_eq!(
        (unit.address, unit.filtered, unit.border_colour),
        ([Address::Clamp; 2], false, Vec4::W)
    );
}

#[test]
fn ogre_next_drops_a_texel_where_the_threshold_compares_with_its_alpha() {
    let kept = |test: &str| {
        let json = format!(r#"{{"pbs": {{"M": {{"alpha_test": {test}}}}}}}"#);
        library(&["art"], &[("art/a.material.json", json.as_bytes())])
            .material("M", None)
            .unwrap()
            .passes[0]
            .alpha_rejection
    };
    assert_eq!(kept(r#"["greater", 0.25]"#), Some((Compare::GreaterEqual, 0.25)));
    assert_eq!(kept(r#"["less", 0.5, false]"#), Some((Compare::LessEqual, 0.5)));
    assert_eq!([kept(r#"["greater", 0.5, true]"#), kept(r#"["disabled", 0.5]"#)], [None; 2]);
}

#[test]
fn the_highlight_of_a_metal_and_roughness_pass_holds_those_two() {
    let pass = pass(
        "specular 0.9 0.25 0 0 0\n rtshader_system { lighting_stage metal_roughness texture m.png }",
    );
    let surface = pass.metal_roughness.unwrap();
    assert_eq!((surface.roughness, surface.metalness), (0.9, 0.25));
    assert_eq!(surface.map.unwrap().texture.names(), ["m.png"]);
}
