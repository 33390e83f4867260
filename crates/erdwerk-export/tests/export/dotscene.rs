//! The real Ogre loads each scene with the same world transforms, and all that it needs, without an
//! error.

use crate::{answers, assert_same_box, export_meshes, export_objects, export_wreck, material};
use erdwerk_model::{Affector, Bounds};
use erdwerk_ogre::{AssetKind, Library, Playing};
use erdwerk_source::Vfs;
use glam::{DQuat, DVec3};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;

fn load_scenes<'a>(files: impl Iterator<Item = &'a PathBuf> + Clone) -> Vec<Value> {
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
            let loaded = &scene["nodes"][&node.name];
            let same = parse::<DVec3>(&loaded["position"]).abs_diff_eq(placed.world.position, 1e-4)
                && parse::<DVec3>(&loaded["scale"]).abs_diff_eq(placed.world.scale, 1e-4)
                && parse::<DQuat>(&loaded["orientation"]).dot(placed.world.orientation).abs()
                    > 1.0 - 1e-6;
            assert!(same, "{file:?}: {loaded} is not at {:?}", placed.world);
            assert_eq!(loaded["role"], json!(node.role));
            assert!(node.parent.as_ref().is_none_or(|parent| loaded["parent"] == *parent));

            let holder = scene["nodes"].get(format!("{} mesh", node.name)).unwrap_or(loaded);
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
                scene["nodes"]["left track"]["entities"][0]["textures"],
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
