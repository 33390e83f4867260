//! Whatever an export leaves out is said in a warning.

use crate::{export_wreck, material};

const SMOKE: (&str, &str) = ("a.particle", "particle_system Smoke { emitter Point { } }");

fn warnings(ending: &str, keys: &str, pass: &str, files: &[(&str, &str)]) -> Vec<String> {
    let (folder, script) = (tempfile::tempdir().unwrap(), material("M", pass));
    let files = [&[("a.material", &*script)], files].concat();
    let exported = export_wreck(keys, &files, &folder.path().join("a").with_extension(ending));
    exported.warnings.iter().map(|warning| warning.message.clone()).collect()
}

#[test]
fn gltf_names_what_a_material_loses_and_a_scene_keeps() {
    let main = "texture_unit { texture a.png }";
    assert_eq!(
        warnings("glb", "", &format!("{main} texture_unit {{ texture b.png }}"), &[]),
        [""; 0]
    );
    for (more, lost) in [
        ("} pass { scene_blend add", "all passes but one"),
        ("texture_unit { texture b.png; env_map spherical }", "its environment map"),
        ("texture_unit { texture b.png; tex_coord_set 2 }", "in UV set"),
        ("texture_unit { texture b.png; scroll_anim 1 0 }", "the motion of its textures"),
        ("scene_blend alpha_blend; scene_blend_op min", "its kind of blending"),
        ("polygon_mode wireframe", "its `polygon_mode`"),
        ("depth_func greater", "its rules for depth"),
        ("scene_blend modulate", "its kind of blending"),
    ] {
        let pass = format!("{main}; {more}");
        let found = warnings("glb", "", &pass, &[]);
        assert!(matches!(&found[..], [only] if only.contains(lost)), "{found:?}");
        assert_eq!(warnings("scene", "", &pass, &[]), [""; 0]);
    }
}

#[test]
fn gltf_names_the_assets_of_a_node_that_it_has_no_place_for() {
    let keys = "environment_map = 'b.png'
        material_mapping = { burn = 'M' }
        particle_mapping = { burn = 'Smoke' }";
    assert_eq!(
        warnings("glb", keys, "diffuse 1 0 0", &[SMOKE]),
        [
            "particle systems are left out, and only named in the extras: Smoke",
            "materials of states are left out, and only named in the extras: M",
            "environment maps are left out, and only named in the extras: b.png",
        ]
    );
}

#[test]
fn a_damaged_texture_is_named_although_another_is_worked_in() {
    let pass = "texture_unit { texture a.png } texture_unit { texture cut.png }";
    let found = warnings("glb", "", pass, &[("cut.png", "x")]);
    assert!(matches!(&found[..], [only] if only.contains("cannot be decoded")), "{found:?}");
}

#[test]
fn a_scene_names_what_its_particles_lack() {
    let script =
        "particle_system Smoke { material Gone\n affector ColourImage { image gone.png } }";
    let keys = "particle_mapping = { burn = 'Smoke' }";
    let found = warnings("scene", keys, "diffuse 1 0 0", &[("a.particle", script)]);
    assert!(found[0].contains("\"gone.png\"") && found[1].contains("\"Gone\""), "{found:?}");
}

#[test]
fn both_formats_tell_of_levels_of_detail() {
    let mesh = "<mesh><submeshes><submesh material='M'><geometry><vertexbuffer>
        <vertex><position x='1'/></vertex><vertex><position y='1'/></vertex><vertex><position/></vertex>
        </vertexbuffer></geometry></submesh></submeshes>
        <levelofdetail><lodmanual value='9' meshname='far.mesh'/></levelofdetail></mesh>";
    for ending in ["glb", "scene"] {
        let found = warnings(ending, "", "diffuse 1 0 0", &[("a.mesh.xml", mesh)]);
        assert_eq!(found, ["its levels of detail are left out"]);
    }
}

#[test]
fn both_formats_tell_of_shaders_and_further_techniques() {
    for ending in ["glb", "scene"] {
        let found = warnings(ending, "", "vertex_program_ref V { } } } technique { pass {", &[]);
        assert!(
            found
                .iter()
                .any(|it| it.ends_with("loses its shader programs; all techniques but one")),
            "{found:?}"
        );
    }
}
