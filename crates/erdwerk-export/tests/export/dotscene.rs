//! The real Ogre loads each scene with the same world transforms, and all that it needs, without an
//! error.

use crate::{
    answers, assert_same_box, export_meshes, export_objects, export_wreck, material,
    try_export_wreck,
};
use erdwerk_model::{Affector, Bounds};
use erdwerk_ogre::{AssetKind, Library, Playing};
use erdwerk_source::Vfs;
use glam::{DQuat, DVec3};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) fn load_scenes<'a>(files: impl Iterator<Item = &'a PathBuf> + Clone) -> Vec<Value> {
    let mut scenes = answers(&mut Command::new(testkit::inspect_mesh()), files);
    for scene in &mut scenes {
        assert!(scene["log"].is_array(), "{scene}");
        // Only an application that starts Ogre's shader generator knows this block.
        scene["log"]
            .as_array_mut()
            .unwrap()
            .retain(|line| !line.as_str().unwrap().contains("rtshader_system"));
        assert_eq!(scene["log"], json!([]), "{}", scene["file"]);
    }
    scenes
}

fn parse<T: for<'de> serde::Deserialize<'de>>(value: &Value) -> T {
    T::deserialize(value).unwrap()
}

#[test]
#[ignore = "needs Ogre"]
fn every_starter_object_loads_from_one_folder_with_its_transforms_and_roles() {
    let folder = tempfile::tempdir().unwrap();
    let exported = export_objects(folder.path(), "scene");
    let scenes = load_scenes(exported.iter().map(|(file, _)| file));
    for ((file, assembly), scene) in exported.iter().zip(scenes) {
        for (node, placed) in assembly.object.nodes.iter().zip(assembly.layout.nodes()) {
            let full = |name: &str| format!("{}/{name}", assembly.id);
            let loaded = &scene["nodes"][full(&node.name)];
            let same = parse::<DVec3>(&loaded["position"]).abs_diff_eq(placed.world.position, 1e-4)
                && parse::<DVec3>(&loaded["scale"]).abs_diff_eq(placed.world.scale, 1e-4)
                && parse::<DQuat>(&loaded["orientation"]).dot(placed.world.orientation).abs()
                    > 1.0 - 1e-6;
            assert!(same, "{file:?}: {loaded} is not at {:?}", placed.world);
            assert_eq!(loaded["role"], json!(node.role));
            assert!(node.parent.as_ref().is_none_or(|parent| loaded["parent"] == full(parent)));

            let holder = scene["nodes"].get(full(&format!("{} mesh", node.name))).unwrap_or(loaded);
            assert!(
                parse::<DVec3>(&holder["position"])
                    .abs_diff_eq(placed.mesh_transform.position, 1e-4)
            );
            assert_eq!(
                holder["entities"][0]["casts_shadows"],
                json!(node.mesh.as_ref().map(|_| node.casts_shadow))
            );
        }
        if assembly.id == "Tank" {
            assert_eq!(
                scene["nodes"]["Tank/left track"]["entities"][0]["textures"],
                json!(["Tank.scene.track.png"])
            );
        }
    }
}

/// Exports a wreck that burns with an inherited particle system.
fn export_smoking_wreck(folder: &Path) -> PathBuf {
    let materials =
        material("M", "diffuse 1 0 0") + &material("Puff", "texture_unit { texture a.png }");
    let particles = "set $rate 7
        abstract particle_system Base { material Puff\n cull_each true\n emitter Box { emission_rate $rate } }
        particle_system Big Smoke : Base { quota 50\n affector ColourImage { image b.png } }";
    let files = [("a.material", &*materials), ("a.particle", particles)];
    let out = folder.join("Wreck.scene");
    let exported = export_wreck("particle_mapping = { burn = 'Big Smoke' }", &files, &out);
    assert_eq!(exported.warnings, []);
    out
}

#[test]
fn particle_systems_come_with_their_parents_materials_and_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let out = export_smoking_wreck(folder.path());
    assert!(std::fs::read_to_string(&out).unwrap().contains("Wreck/Big_Smoke"));

    let library = Library::new(Vfs::new(), [folder.path()]);
    let smoke = library.particle_system("Wreck/Big_Smoke", None).unwrap();
    assert_eq!((smoke.quota, smoke.emitters[0].rate, &smoke.notes[..]), (50, 7.0, &[][..]));
    assert!(std::fs::read_to_string(&smoke.file).unwrap().contains("cull_each true"));
    let [Affector::ColourImage { image, .. }] = &smoke.affectors[..] else { panic!("{smoke:?}") };
    let puff = library.material(&smoke.material, None).unwrap();
    let pictures = [&puff.passes[0].units[0].texture.names()[0], image];
    assert_eq!(pictures.map(|name| library.texture(name, None).unwrap().width()), [1, 2]);
}

#[test]
#[ignore = "needs Ogre"]
fn a_scene_with_particle_systems_loads() {
    let folder = tempfile::tempdir().unwrap();
    load_scenes([&export_smoking_wreck(folder.path())].into_iter());
}

#[test]
fn scenes_whose_names_differ_only_in_odd_characters_keep_their_own_files() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["\u{6226}.scene", "\u{8eca}.scene"] {
        let script = material("M", "diffuse 1 0 0");
        export_wreck("", &[("a.material", &script)], &folder.path().join(name));
    }
    assert_eq!(Library::new(Vfs::new(), [folder.path()]).assets(AssetKind::Material).len(), 2);
}

#[test]
#[ignore = "needs Ogre, OpenClonk and Ogre's samples"]
fn real_meshes_come_out_as_files_that_ogre_plays_as_it_does_the_originals() {
    let (samples, game) = (testkit::ogre_samples(), testkit::openclonk());
    // Between them: poses, shared vertices, a sphere map, combined units with a player's colour,
    // and packs.
    let names = ["facial.mesh", "ogrehead.mesh", "Sinbad.mesh", "Clonk.ocd/Graphics.mesh"];
    for (root, count) in [(samples, 3), (game.join("Objects.ocd"), 1)] {
        let (vfs, folder) = (Vfs::new(), tempfile::tempdir().unwrap());
        let is_wanted = |file: &Path| names.iter().any(|name| file.ends_with(name));
        let exported = export_meshes(&vfs, &root, folder.path(), "scene", is_wanted);
        assert_eq!(exported.len(), count);
        let scenes = load_scenes(exported.iter().map(|(_, file)| file));

        let written = |((_, file), scene): (&(PathBuf, PathBuf), &Value)| {
            let entity = scene["nodes"]
                .as_object()
                .unwrap()
                .values()
                .find_map(|node| node["entities"].get(0))
                .unwrap();
            assert_ne!(entity["textures"], json!([]));
            file.with_file_name(entity["mesh"].as_str().unwrap())
        };
        let meshes: Vec<PathBuf> = exported.iter().zip(&scenes).map(written).collect();
        let played =
            answers(Command::new(testkit::inspect_mesh()).args(["--poses", "0.37"]), meshes.iter());
        for ((original, _), played) in exported.iter().zip(played) {
            let model = Library::new(vfs.clone(), [&root]).model_at(original).unwrap();
            assert!(played["bounds"].is_object(), "{played}");
            for (name, _) in model.animations() {
                let pose = &played["poses"][name];
                let found = Bounds {
                    min: parse(&pose["bounds"]["min"]),
                    max: parse(&pose["bounds"]["max"]),
                };
                assert_same_box(
                    Some(found),
                    model.bounds(&model.pose(&[Playing::new(name, parse(&pose["time"]))])),
                    (original, name),
                );
            }
        }
    }
}

#[test]
#[ignore = "needs Ogre"]
fn all_exports_of_a_project_load_into_one_scene() {
    let folder = tempfile::tempdir().unwrap();
    let exported = export_objects(folder.path(), "scene");
    let files: Vec<_> =
        exported.iter().map(|(file, _)| file.file_name().unwrap().to_str()).collect();
    let answer = &testkit::run_ogre([json!({ "locations": [folder.path()], "show": files })])[0];
    assert_eq!((&answer["error"], &answer["log"]), (&Value::Null, &json!([])));
    let meshes = exported.iter().flat_map(|(_, assembly)| assembly.models.iter().flatten());
    assert_eq!(answer["entities"].as_array().unwrap().len(), meshes.count());
    let tank = std::fs::read_to_string(folder.path().join("Tank.scene")).unwrap();
    assert!(
        tank.contains(r#"<node name="Tank/hull">"#)
            && tank.contains(r#"name="name" type="str" data="hull""#)
    );
}

#[test]
#[ignore = "needs Ogre"]
fn ogre_reads_every_attribute_of_a_pass_from_the_export_as_from_the_original() {
    let pass = "ambient vertexcolour; diffuse 0.5 0.25 1 0.5; specular vertexcolour 9; emissive 0 1 0
        separate_scene_blend add modulate; depth_bias 2 3; depth_func less; iteration_depth_bias 2
        alpha_rejection less 7; alpha_to_coverage on; light_scissor on; light_clip_planes on
        transparent_sorting force; illumination_stage decal; cull_hardware none; cull_software none
        shading flat; polygon_mode points; polygon_mode_overrideable false; colour_write off
        fog_override true exp 1 0 0 0.5 1 9; max_lights 3; start_light 1; light_mask 5
        iteration 2 per_light point; line_width 2; point_size 4; point_sprites on
        point_size_attenuation on 1 2 3; point_size_min 1; point_size_max 9
        texture_unit First { texture a.png 2d 3 gamma; tex_address_mode clamp mirror border
            filtering linear point none; max_anisotropy 4; mipmap_bias 2; colour_op add
            tex_coord_set 1; scale 2 4; scroll_anim 1 2 }
        texture_unit { texture b.png; sampler_ref S; colour_op_ex add_signed src_manual src_texture 1 0 0
            colour_op_multipass_fallback one dest_alpha; env_map planar }";
    let script =
        format!("sampler S {{ filtering anisotropic\ncompare_test on }}\n{}", material("M", pass));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.material"), &script).unwrap();
    let exported = export_wreck("", &[("a.material", &script)], &folder.path().join("W.scene"));
    assert_eq!(exported.warnings, []);
    let answer =
        &testkit::run_ogre([json!({ "locations": [folder.path()], "materials": ["M", "W/M"] })])[0];
    let [original, copy] = [0, 1].map(|at| answer["materials"][at].as_str().unwrap());
    assert!(original.contains("point_size_max 9") && answer["log"] == json!([]), "{answer}");
    assert_eq!(copy.replace("W/M", "M").replace("W.scene.", ""), original);
}

#[test]
fn a_states_material_has_the_nodes_maps() {
    let folder = tempfile::tempdir().unwrap();
    let script = material("M", "diffuse 1 0 0") + &material("Burnt", "diffuse 0.2 0.2 0.2");
    let keys = "material_mapping = { burn = 'Burnt' }
        colour_alpha_map = 'a.png'\nnormal_specular_map = 'b.png'\nenvironment_map = 'stripes.png'";
    export_wreck(keys, &[("a.material", &script)], &folder.path().join("W.scene"));
    let burnt = Library::new(Vfs::new(), [folder.path()]).material("W/Burnt", None).unwrap();
    let textures: Vec<_> = burnt.units().flat_map(|unit| unit.texture.names()).collect();
    // The specular map comes twice, since it also sets the reflection's strength.
    assert_eq!(
        textures,
        ["W.scene.a.png", "W.scene.b.png", "W.scene.stripes.png", "W.scene.b.png"]
    );
}

#[test]
fn what_ogre_could_not_load_is_repaired_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("W.scene");
    let bones: String = (0..257).map(|id| format!("<bone id='{id}' name='b{id}'/>")).collect();
    let skeleton = format!("<skeleton><bones>{bones}</bones></skeleton>");
    let mesh = "<mesh><submeshes><submesh material='BaseWhite'><geometry><vertexbuffer>
        <vertex><position x='1'/></vertex><vertex><position y='1'/></vertex><vertex><position/></vertex>
        </vertexbuffer></geometry></submesh></submeshes><skeletonlink name='a.skeleton'/></mesh>";
    let refusal =
        try_export_wreck("", &[("a.mesh.xml", mesh), ("a.skeleton.xml", &skeleton)], &out);
    assert_eq!(refusal.unwrap_err().into_problems()[0].code, "not-for-ogre");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    // Ogre throws on a mesh that has a skeleton and no weights.
    let one_bone = "<skeleton><bones><bone id='0' name='root'/></bones></skeleton>";
    export_wreck("", &[("a.mesh.xml", mesh), ("a.skeleton.xml", one_bone)], &out);
    let model = Library::new(Vfs::new(), [folder.path()]).model("W.scene.a.mesh").unwrap();
    assert_eq!(model.mesh().geometries()[0].skin[0].bones[0], 1);

    let exported = export_wreck(
        "",
        &[("a.material", &material("M", "texture_unit { texture png.dds }"))],
        &out,
    );
    assert!(exported.files.contains(&folder.path().join("W.scene.png.png")), "{exported:?}");
}
