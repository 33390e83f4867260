//! Khronos's validator finds no error, and by glTF's rules every vertex is where Ogre's put it.

use crate::glb::{Glb, Overrides, items};
use crate::{answers, assert_same_box, export_meshes, export_objects, export_wreck, material};
use erdwerk_model::{Bounds, Pose};
use erdwerk_ogre::{Library, Model, Playing};
use erdwerk_source::{Vfs, has_extension};
use std::path::{Path, PathBuf};
use std::process::Command;

fn assert_valid<'a>(files: impl Iterator<Item = &'a PathBuf> + Clone) {
    let mut validator = Command::new("node");
    validator
        .env("NODE_PATH", testkit::gltf_validator())
        .arg(testkit::root().join("tools/reference/validate-gltf.cjs"));
    for answer in answers(&mut validator, files) {
        assert!(items(&answer["errors"]).is_empty(), "{answer:#}");
    }
}

#[test]
fn every_starter_object_has_its_tree_and_roles() {
    let folder = tempfile::tempdir().unwrap();
    let exported = export_objects(folder.path(), "glb");
    for (file, assembly) in &exported {
        let glb = Glb::read(file);
        assert_eq!(glb.json["nodes"][0]["extras"]["type"], assembly.object.kind.word());
        let world = glb.world_matrices(&Overrides::new());
        for (node, placed) in assembly.object.nodes.iter().zip(assembly.layout.nodes()) {
            let number = glb.node(&node.name);
            assert!(
                world[number].abs_diff_eq(placed.world.matrix().as_mat4(), 1e-4),
                "{file:?}: {}",
                node.name
            );
            assert_eq!(glb.json["nodes"][number]["extras"]["role"], serde_json::json!(node.role));
        }
        let expected = assembly
            .layout
            .bounds()
            .map(|bounds| Bounds { min: bounds.min.as_vec3(), max: bounds.max.as_vec3() });
        assert_same_box(glb.bounds(&Overrides::new()), expected, file);
    }
}

#[test]
#[ignore = "needs the glTF validator"]
fn every_starter_object_is_valid() {
    let folder = tempfile::tempdir().unwrap();
    assert_valid(export_objects(folder.path(), "glb").iter().map(|(file, _)| file));
}

#[test]
fn the_tank_has_its_maps_and_its_turret_follows_the_hulls_bone() {
    let folder = tempfile::tempdir().unwrap();
    export_objects(folder.path(), "glb");
    let tank = Glb::read(&folder.path().join("Tank.glb"));
    assert_eq!(tank.json["nodes"][0]["extras"]["guns"]["Cannon"]["projectile_type"], "shell");
    assert_ne!(tank.node("Root"), tank.node("Root-2"));
    let hull = &tank.json["materials"][0];
    for texture in [
        &hull["pbrMetallicRoughness"]["baseColorTexture"],
        &hull["normalTexture"],
        &hull["extras"]["tint_map"],
    ] {
        assert!(texture["index"].is_u64(), "{hull:#}");
    }
    let lurch = items(&tank.json["animations"])
        .iter()
        .find(|animation| animation["name"] == "hull/Lurch")
        .unwrap();
    let [resting, lurching] = [Overrides::new(), tank.play(lurch, 0.2)]
        .map(|pose| tank.world_matrices(&pose)[tank.node("turret")]);
    assert!(!resting.abs_diff_eq(lurching, 1e-3));
}

#[test]
fn a_colour_map_replaces_a_plain_colour() {
    let folder = tempfile::tempdir().unwrap();
    let (out, script) = (folder.path().join("a.glb"), material("M", "diffuse 0 0 1"));
    export_wreck("colour_alpha_map = 'a.png'", &[("a.material", &script)], &out);
    let colour = &Glb::read(&out).json["materials"][0]["pbrMetallicRoughness"];
    assert!(colour["baseColorTexture"].is_object());
    assert!(items(&colour["baseColorFactor"]).iter().all(|factor| factor.as_f64() > Some(0.999)));
}

fn drawn_bounds(model: &Model, pose: &Pose) -> Option<Bounds> {
    Bounds::of(model.mesh().submeshes().iter().flat_map(|submesh| {
        let positions = model.posed_positions(submesh.geometry, pose);
        submesh.indices.iter().map(move |&index| positions[index as usize])
    }))
}

/// Exports every Ogre mesh below `root`, and gives the number of meshes and of animations.
fn assert_meshes_survive(vfs: &Vfs, root: &Path) -> (usize, usize) {
    let folder = tempfile::tempdir().unwrap();
    let is_ogres = |file: &Path| has_extension(file, &["mesh", "xml"]);
    let exported = export_meshes(vfs, root, folder.path(), "glb", is_ogres);
    assert_valid(exported.iter().map(|(_, file)| file));
    (exported.len(), assert_same_motion(vfs, root, &exported))
}

/// Plays each mesh beside its export, and gives the number of animations.
fn assert_same_motion(vfs: &Vfs, root: &Path, exported: &[(PathBuf, PathBuf)]) -> usize {
    let library = Library::new(vfs.clone(), [root]);
    let mut animations = 0;
    for (mesh, file) in exported {
        let (model, glb) = (library.model_at(mesh).unwrap(), Glb::read(file));
        assert_same_box(
            glb.bounds(&Overrides::new()),
            drawn_bounds(&model, &model.rest_pose()),
            mesh,
        );
        assert_eq!(items(&glb.json["animations"]).len(), model.animations().len(), "{mesh:?}");
        for (animation, (name, length)) in
            items(&glb.json["animations"]).iter().zip(model.animations())
        {
            let expected = drawn_bounds(&model, &model.pose(&[Playing::new(name, length * 0.37)]));
            assert_same_box(
                glb.bounds(&glb.play(animation, length * 0.37)),
                expected,
                (mesh, name),
            );
            animations += 1;
        }
    }
    animations
}

#[test]
#[ignore = "needs OpenClonk and the glTF validator"]
fn openclonks_meshes_are_valid_and_move_as_in_ogre() {
    let game = testkit::openclonk();
    let (meshes, animations) = assert_meshes_survive(&Vfs::new(), &game);
    assert!(meshes >= 150 && animations > 480);
}

#[test]
#[ignore = "needs Ogre's samples, Debian's meshes and the glTF validator"]
fn ogres_samples_and_debians_meshes_are_valid_and_move_as_in_ogre() {
    let (samples, debian) = (testkit::ogre_samples(), testkit::debian_meshes());
    let [samples, debian] = [samples, debian].map(|root| assert_meshes_survive(&Vfs::new(), &root));
    assert!(samples.0 >= 53 && samples.1 > 40 && debian.0 >= 6);
}

/// A mesh in the folder `art`, with uneven bone scales, wide turns and repeated weights.
fn awkward_rig() -> Vfs {
    let vertices = [(0, 0, 0), (2, 1, 0), (0, 4, 1)]
        .map(|(x, y, z)| format!("<vertex><position x='{x}' y='{y}' z='{z}'/></vertex>"));
    let weights = [(0, 0), (1, 1), (1, 1), (2, 1)].map(|(vertex, bone)| {
        format!("<vertexboneassignment vertexindex='{vertex}' boneindex='{bone}'/>")
    });
    let part = |weights: &str| {
        format!(
            "<submesh><geometry><vertexbuffer>{}</vertexbuffer></geometry><boneassignments>{weights}</boneassignments></submesh>",
            vertices.concat()
        )
    };
    let mesh = format!(
        "<mesh><submeshes>{}{}</submeshes><skeletonlink name='a.skeleton'/></mesh>",
        part(&weights.concat()),
        part("")
    );
    let skeleton = "<skeleton><bones>
        <bone id='0' name='a'><rotation angle='0.7'><axis x='1'/></rotation><scale y='2'/></bone>
        <bone id='1' name='b'><position y='1'/><rotation angle='0.9'><axis z='1'/></rotation></bone></bones>
        <bonehierarchy><boneparent bone='b' parent='a'/></bonehierarchy>
        <animations><animation name='Wide' length='1'><tracks><track bone='a'><keyframes><keyframe time='0'/>
        <keyframe time='1'><rotate angle='3'><axis y='1'/></rotate><scale x='3'/></keyframe>
        </keyframes></track></tracks></animation><animation name='Still' length='0'/></animations></skeleton>";
    let vfs = Vfs::new();
    vfs.insert("art/a.mesh.xml", mesh.into_bytes());
    vfs.insert("art/a.skeleton.xml", skeleton.as_bytes().to_vec());
    vfs
}

#[test]
fn an_awkward_rig_moves_as_in_ogre() {
    let (vfs, root, folder) = (awkward_rig(), Path::new("art"), tempfile::tempdir().unwrap());
    let exported = export_meshes(&vfs, root, folder.path(), "glb", |_| true);
    assert_eq!(assert_same_motion(&vfs, root, &exported), 2);
}

#[test]
#[ignore = "needs the glTF validator"]
fn an_awkward_rig_is_valid() {
    assert_eq!(assert_meshes_survive(&awkward_rig(), Path::new("art")), (1, 2));
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_clonks_overlay_is_worked_into_its_texture() {
    let (game, folder) = (testkit::openclonk(), tempfile::tempdir().unwrap());
    let is_clonk = |file: &Path| file.ends_with("Clonk.ocd/Graphics.mesh");
    let glb = Glb::read(
        &export_meshes(&Vfs::new(), &game.join("Objects.ocd"), folder.path(), "glb", is_clonk)[0].1,
    );
    let picture = image::load_from_memory(glb.view(&glb.json["images"][0]["bufferView"]))
        .unwrap()
        .into_rgb8();
    let leaning = |to: usize, from: usize| {
        picture.pixels().filter(|texel| texel[to] > texel[from].saturating_add(40)).count()
    };
    assert!(leaning(2, 0) > 1000 && leaning(0, 2) > 1000, "both the player's blue and the skin");
}
