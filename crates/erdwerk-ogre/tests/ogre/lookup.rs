//! Names lead to files as in real projects, and what is missing is a warning that says where it was
//! sought.

use crate::writer::{TRIANGLE, Writer};
use crate::{library, rigs, textures};
use erdwerk_ogre::{AssetKind, Library};
use erdwerk_source::Severity;
use image::ImageFormat;
use std::path::Path;
use std::sync::Arc;

fn mesh(material: &str) -> Vec<u8> {
    let submesh = Writer::mesh("v1.8", false).submesh(material, &[]).positions(&TRIANGLE);
    submesh.chunk(0x4200).line("Decal").line("star.png").bounds().bytes
}

fn textured(name: &str, texture: &str) -> Vec<u8> {
    format!("material {name} {{ technique {{ pass {{ texture_unit {{ texture {texture} }} }} }} }}")
        .into()
}

fn empty_files(locations: &[&str], paths: &[&str]) -> Library {
    library(locations, &paths.iter().map(|&path| (path, &[][..])).collect::<Vec<_>>())
}

#[track_caller]
fn assert_located(library: &Library, name: &str, near: Option<&str>, expected: &str) {
    let kind = AssetKind::of_file(Path::new(name)).unwrap();
    assert_eq!(library.locate(kind, name, near.map(Path::new)).unwrap(), Path::new(expected));
}

#[test]
fn the_first_location_wins_and_in_it_the_shallowest_and_a_tie_lists_the_candidates() {
    let paths = ["mod/x/y/A.mesh", "mod/z/A.mesh", "game/A.mesh", "game/p/B.mesh", "game/q/B.mesh"];
    let library = empty_files(&["mod", "game"], &paths);
    assert_located(&library, "a.MESH", None, "mod/z/A.mesh");
    assert_located(&library, "Y\\A.mesh", None, "mod/x/y/A.mesh");
    let tie = library.locate(AssetKind::Mesh, "B.mesh", None).unwrap_err();
    assert_eq!(
        (tie.code, tie.message.as_str()),
        ("asset-ambiguous", "\"B.mesh\" fits 2 files: p/B.mesh, q/B.mesh")
    );

    let names: Vec<_> =
        library.assets(AssetKind::Mesh).into_iter().map(|asset| asset.name).collect();
    assert_eq!(names, ["A.mesh", "game/A.mesh", "p/B.mesh", "q/B.mesh", "y/A.mesh"]);
    assert!(library.model("AA.mesh").unwrap_err().remedy.as_ref().unwrap().contains("`A.mesh`"));
}

#[test]
fn a_file_that_is_mentioned_is_the_nearest_and_slips_are_forgiven() {
    let library = empty_files(
        &["art"],
        &["art/skin.png", "art/tank/maps/Skin.PNG", "art/jeep/skin.png", "art/rock.dds"],
    );
    let near = Some("art/tank/scripts/tank.material");
    assert_located(&library, "skin.png", near, "art/tank/maps/Skin.PNG");
    assert_located(&library, "jeep/skin.png", near, "art/jeep/skin.png");
    assert_located(&library, "C:\\My Art\\rock.tga", near, "art/rock.dds");
}

#[test]
fn a_mesh_takes_the_nearest_of_repeated_materials_with_its_own_aliases() {
    let aliased =
        b"material Body { technique { pass { texture_unit Decal { texture plain.png } } } }";
    let files: [(&str, &[u8]); 3] = [
        ("art/a/a.material", &textured("Body", "a.png")),
        ("art/b/b.material", aliased),
        ("art/b/models/b.mesh", &mesh("Body")),
    ];
    let library = library(&["art"], &files);
    let material = library.submesh_material(&library.model("b.mesh").unwrap(), 0);
    assert_eq!(material.passes[0].units[0].texture.names(), ["star.png"]);
}

#[test]
fn resources_cfg_lists_folders_and_packs() {
    let pack =
        erdwerk_source::pack_group([("Skin.material".to_owned(), textured("Skin", "skin.png"))]);
    let config = b"# media\r\n[General]\r\nFileSystem=\"..\\Media\\Models\"\r\n\
        Zip = /home/author/game/packs/Skins.ocg # skins\r\nFileSystem=gone\r\n";
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("bin/resources.cfg", &config[..]),
        ("bin/packs/Skins.ocg", &pack),
        ("media/models/a.mesh", &mesh("Skin")),
    ] {
        erdwerk_source::write_atomic(&folder.path().join(name), bytes).unwrap();
    }
    let library = Library::new(Default::default(), [folder.path().join("bin/resources.cfg")]);
    assert_eq!(library.submesh_material(&library.model("a.mesh").unwrap(), 0).name, "Skin");
    assert!(
        matches!(&library.script_problems()[..], [gone] if gone.line == Some(5) && !gone.is_error())
    );
}

#[test]
fn a_bare_mesh_finds_materials_through_the_config_above_it() {
    let config = b"FileSystem=models\nFileSystem=scripts";
    let files: [(&str, &[u8]); 3] = [
        ("game/resources.cfg", config),
        ("game/models/a.mesh", &mesh("Skin")),
        ("game/scripts/a.material", &textured("Skin", "a.png")),
    ];
    let file = Path::new("game/models/a.mesh");
    let library = Library::for_file(library(&[], &files).vfs().clone(), file, [] as [&str; 0]);
    assert_eq!(library.submesh_material(&library.model_at(file).unwrap(), 0).name, "Skin");
}

#[test]
fn what_is_missing_is_a_warning_and_the_mesh_still_loads() {
    let skinned = rigs::skinned();
    let files: [(&str, &[u8]); 3] = [
        ("art/models/a.mesh.xml", skinned.as_bytes()),
        ("art/b.mesh", &mesh("Gone")),
        ("more/m.material", &textured("M", "m.png")),
    ];
    let library = library(&["art", "more"], &files);
    let [a, b] = ["a.mesh", "b.mesh"].map(|name| library.model(name).unwrap());
    assert!(a.skeleton().is_none() && a.mesh().geometries()[0].skin.is_empty());
    assert_eq!(library.submesh_material(&b, 0).name, "BaseWhite");

    let mut problems = [library.problems(&a), library.problems(&b)].concat();
    problems.retain(|problem| {
        problem.code == "asset-not-found" && problem.severity == Severity::Warning
    });
    assert_eq!(
        problems.iter().map(|problem| problem.message.replace('\\', "/")).collect::<Vec<_>>(),
        [
            "the skeleton \"arm.skeleton\" was not found in art/models, art, more; the mesh is shown unanimated",
            "the texture \"m.png\" was not found in more, art; it is left out of the material",
            "the material \"Gone\" was not found in art, more; its submesh is drawn white",
        ]
    );
}

#[test]
fn a_missing_material_comes_with_the_scripts_that_could_not_be_read() {
    let files: [(&str, &[u8]); 2] = [("art/a.mesh", &mesh("M")), ("art/a.material.json", b"{\n,}")];
    let library = library(&["art"], &files);
    let problems = library.problems(&library.model("a.mesh").unwrap());
    assert_eq!((problems[1].code, problems[1].line), ("ogre-script-mistake", Some(2)));
}

#[test]
fn six_pictures_make_a_cube_map() {
    let library = library(&["art"], &[]);
    for face in ["fr", "bk", "lf", "rt", "up", "dn"] {
        library.vfs().insert(format!("art/sky_{face}.png"), textures::picture(ImageFormat::Png));
    }
    assert!(library.texture("sky.png", None).unwrap().is_cube());
}

#[test]
fn only_what_a_change_concerns_is_loaded_again() {
    let library = library(
        &["art"],
        &[("art/a.mesh", &mesh("M")), ("art/a.material", &textured("M", "a.png"))],
    );
    let change = |path: &str, bytes: Vec<u8>| {
        library.vfs().insert(path, bytes);
        library.invalidate(Path::new(path));
    };
    let (model, material) =
        (library.model("a.mesh").unwrap(), library.material("M", None).unwrap());
    assert_eq!(library.problems(&model).len(), 1);

    change("art/Tank.object.toml", Vec::new());
    change("art/maps/a.png", textures::picture(ImageFormat::Png));
    assert_eq!(library.problems(&model), []);
    assert!(Arc::ptr_eq(&material, &library.material("M", None).unwrap()));

    change("art/a.material", textured("M", "b.png"));
    assert_ne!(library.material("M", None).unwrap(), material);
    assert!(Arc::ptr_eq(&model, &library.model("a.mesh").unwrap()));

    change("art/a.mesh", mesh("Other"));
    assert_eq!(library.model("a.mesh").unwrap().mesh().submeshes()[0].material, "Other");
}

#[test]
fn a_folder_that_goes_right_after_another_change_takes_its_scripts_along() {
    let folder = tempfile::tempdir().unwrap();
    let [scripts, picture] = ["scripts", "a.png"].map(|name| folder.path().join(name));
    erdwerk_source::write_atomic(&scripts.join("a.material"), &textured("M", "a.png")).unwrap();
    let library = Library::new(Default::default(), [folder.path()]);
    assert!(library.material("M", None).is_ok());

    std::fs::write(&picture, []).unwrap();
    std::fs::remove_dir_all(&scripts).unwrap();
    library.invalidate(&picture);
    library.invalidate(&scripts);
    assert!(library.material("M", None).is_err());
}
