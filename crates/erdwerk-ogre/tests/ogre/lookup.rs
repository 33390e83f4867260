//! Names lead to files as in real projects, and what is missing is a warning that says where it was
//! sought.

use crate::writer::{TRIANGLE, Writer};
use crate::{library, rigs, textures};
use erdwerk_ogre::{AssetKind, Library};
use erdwerk_source::Severity;
use image::ImageFormat;
use std::path::Path;
use std::sync::Arc;

pub(crate) fn mesh(material: &str) -> Vec<u8> {
    let submesh = Writer::mesh("v1.8", false).submesh(material, &[]).positions(&TRIANGLE);
    submesh.chunk(0x4200).line("Decal").line("star.png").bounds().bytes
}

pub(crate) fn textured(name: &str, texture: &str) -> Vec<u8> {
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
    assert_eq!(names, ["game/A.mesh", "p/B.mesh", "q/B.mesh", "y/A.mesh", "z/A.mesh"]);
    assert!(library.model("AA.mesh").unwrap_err().remedy.as_ref().unwrap().contains("`A.mesh`"));
}

#[test]
fn a_file_that_is_mentioned_is_the_nearest_and_slips_are_forgiven() {
    let library = empty_files(
        &["art"],
        &["art/skin.png", "art/tank/maps/Skin.PNG", "art/jeep/skin.png", "art/rock.dds"],
    );
    let near = Some("art/tank/scripts/tank.material");
    assert_located(&library, "skin.png", near, "art/skin.png");
    assert_located(&library, "SKIN.png", near, "art/tank/maps/Skin.PNG");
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
    let problems = library.script_problems();
    let found: Vec<_> = problems.iter().map(|problem| (problem.code, problem.line)).collect();
    assert_eq!(found, [("name-forgiven", Some(3)), ("asset-not-found", Some(5))]);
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
            "the skeleton \"arm.skeleton\" was not found in art, more; the mesh is shown unanimated",
            "the texture \"m.png\" was not found in art, more; it is left out of the material",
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
    for face in ["px", "nx", "py", "ny", "pz", "nz"] {
        library.vfs().insert(format!("art/sea_{face}.png"), textures::picture(ImageFormat::Png));
    }
    library.vfs().insert("art/Sea.jpg", textures::picture(ImageFormat::Jpeg));
    assert!(library.texture("sky.png", None).unwrap().is_cube());
    assert!(library.texture("sea.png", Some(Path::new("art/a.material"))).unwrap().is_cube());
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

/// Which of `files` the texture `skin.png` of the script `near` is, in a library for that script.
fn skin_for(
    near: &str,
    assets: &[&str],
    config: Option<(&str, &str)>,
    files: &[&str],
) -> Option<String> {
    let vfs = empty_files(&[], &[&[near], files].concat()).vfs().clone();
    config.into_iter().for_each(|(path, text)| vfs.insert(path, text.as_bytes().to_vec()));
    let found = Library::for_file(vfs, Path::new(near), assets).locate(
        AssetKind::Texture,
        "skin.png",
        Some(Path::new(near)),
    );
    found.ok().map(|path| path.to_string_lossy().replace('\\', "/"))
}

#[test]
fn a_games_list_decides_what_is_searched_and_in_which_order() {
    let config =
        Some(("g/resources.cfg", "[A]\nFileSystem=patch\n[B]\nFileSystem=models\nFileSystem=maps"));
    let skin = |assets, files: &[&str]| skin_for("g/models/a.material", assets, config, files);
    assert_eq!(skin(&[], &["g/models/skin.png", "g/patch/skin.png"]).unwrap(), "g/patch/skin.png");
    assert_eq!(skin(&[], &["g/patch/Skin.png", "g/maps/skin.png"]).unwrap(), "g/maps/skin.png");
    assert_eq!(
        skin(&["mod"], &["g/patch/skin.png", "mod/deep/skin.png"]).unwrap(),
        "mod/deep/skin.png"
    );
    for assets in [&[][..], &["g"]] {
        assert_eq!(skin(assets, &["g/models/backup/skin.png", "g/skin.png", "g/maps/a.png"]), None);
    }
    // A file that the game does not list still finds its neighbours, but after the listed ones.
    let stray = |files| skin_for("g/new/a.material", &[], config, files).unwrap();
    assert_eq!(stray(&["g/new/skin.png", "g/maps/a.png"]), "g/new/skin.png");
    assert_eq!(stray(&["g/new/skin.png", "g/maps/skin.png"]), "g/maps/skin.png");
}

#[test]
fn the_list_is_found_beside_the_program_or_the_settings() {
    let files = ["g/data/a/skin.png", "g/data/z/skin.png"];
    for config in [
        ("g/bin/resources.cfg", "FileSystem=../data/z\nFileSystem=../data/a"),
        ("g/bin/release/resources_d.cfg", "FileSystem=../../data/z\nFileSystem=../../data/a"),
        ("g/config/resources2.cfg", "FileSystem=z\nFileSystem=a"),
        ("g/etc/resources.cfg", "FileSystem=data/z\nFileSystem=data/a"),
    ] {
        assert_eq!(
            skin_for("g/data/a/a.material", &[], Some(config), &files).unwrap(),
            files[1],
            "{config:?}"
        );
    }
    let other_game = Some(("h/resources.cfg", "FileSystem=."));
    assert_eq!(skin_for("g/a.material", &[], other_game, &["h/skin.png"]), None);
}

#[test]
fn without_a_list_the_usual_layouts_work_and_given_locations_come_first() {
    for (near, file) in [
        ("g/models/a.material", "g/materials/textures/skin.png"),
        ("g/materials/scripts/a.material", "g/textures/skin.png"),
        ("g/Models/cars/red/a.material", "g/Textures/skin.png"),
    ] {
        assert_eq!(skin_for(near, &[], None, &[file]).unwrap(), file);
    }
    let files = ["g/media/materials/a.material", "g/media/sky/skin.png"];
    assert_eq!(skin_for("g/media/cars/a.material", &[], None, &files).unwrap(), files[1]);
    assert_eq!(skin_for("g/models/a.material", &[], None, &["g/backup/skin.png"]), None);
    let files = ["g/skin.png", "one/skin.png", "two/skin.png"];
    assert_eq!(skin_for("g/a.material", &["two", "one"], None, &files).unwrap(), files[2]);
}

#[test]
fn in_clonk_a_definitions_own_file_beats_earlier_locations_in_any_case() {
    let files = ["A.ocd/skin.png", "B.ocd/Hut.ocd/Skin.png"];
    assert_eq!(
        skin_for("B.ocd/Hut.ocd/a.material", &["A.ocd", "B.ocd"], None, &files).unwrap(),
        files[1]
    );
}
