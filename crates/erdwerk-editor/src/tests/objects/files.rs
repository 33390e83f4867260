//! Creating, renaming and deleting definitions, and what happens when files are faulty or packed.

use egui::{Key, Modifiers};

use super::{Driver, folder_with, folder_with_art};

#[test]
fn objects_are_searched_duplicated_renamed_and_deleted() {
    let mut editor = Driver::starter();
    editor.fill("Search objects", "wreck");
    assert!(!editor.has("Object Tank"));
    editor.click("Object TankWreck");
    editor.command("Duplicate…");
    editor.enter("New name", "SpareWreck");
    assert_eq!(
        editor.text("objects/SpareWreck.object.toml"),
        editor.text("objects/TankWreck.object.toml")
    );
    editor.command("Delete…");
    editor.click("Delete");
    assert!(!editor.has("Object SpareWreck"));

    editor.click("Object TankWreck");
    editor.command("Rename…");
    editor.enter("New name", "BurntWreck");
    assert!(editor.text("objects/Tank.object.toml").contains("BurntWreck"));
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.session().object.as_deref(), Some("TankWreck"));

    editor.command("Show what uses it…");
    let reference =
        editor.controls().into_iter().find(|control| control.starts_with("Tank: wreckages"));
    editor.click(&reference.unwrap());
    assert_eq!(editor.session().object.as_deref(), Some("Tank"));
}

#[test]
fn renaming_an_object_reaches_the_scenes_that_spawn_it() {
    let mut editor = Driver::starter();
    editor.command("Rename…");
    editor.enter("New name", "Panzer");
    assert!(editor.text("scenes/battle.scene.toml").contains("object = \"Panzer\""));
}

#[test]
fn uses_that_a_rename_cannot_reach_are_listed_first() {
    let files =
        [("Cart.object.toml", "type = 'vehicle'"), ("torn.scene.toml", "[[step]\nobject = 'Cart'")];
    let folder = folder_with(&files);
    let mut editor = Driver::open(&folder.path().join("Cart.object.toml"));
    editor.command("Rename…");
    editor.enter("New name", "Wagon");
    assert!(editor.shows("torn.scene.toml:2") && editor.history().is_empty());
    editor.click("Rename");
    assert_eq!(editor.text("Wagon.object.toml"), "type = 'vehicle'");
}

#[test]
fn a_problem_leads_to_its_node_and_offers_its_fix() {
    let cart = "type = 'vehicle'\nmovable = true\nnum_wheels = 1\n\
                [[node]]\nname = 'frame'\nrole = 'body'\nmesh = 'JeepHul.mesh'\n";
    let fort = "type = 'building'\nnum_guns = 1\n[[node]]\nname = 'a'\n";
    let folder = folder_with_art(&[("Cart.object.toml", cart), ("Fort.object.toml", fort)]);
    let mut editor = Driver::open(&folder.path().join("Fort.object.toml"));
    editor.click("Problems panel");
    let find = |editor: &Driver, start: &str, part: &str| {
        editor
            .controls()
            .into_iter()
            .find(|control| control.starts_with(start) && control.contains(part))
            .unwrap()
    };
    editor.click(&find(&editor, "Go to: ", "JeepHul"));
    assert_eq!(editor.control("Mesh").value().as_deref(), Some("JeepHul.mesh"));
    editor.click(&find(&editor, "Fix: ", "wheel"));
    assert!(editor.has("Node wheel_0"));
    assert!(!editor.shows("no node has the role wheel:0"));
}

#[test]
fn a_broken_file_opens_as_text_and_can_be_mended_there() {
    let folder = folder_with(&[("Crate.object.toml", "type = \"building\n")]);
    let mut editor = Driver::open(&folder.path().join("Crate.object.toml"));
    assert!(editor.has("1 error") && editor.has("Edit the text"));
    editor.fill("File text", "type = \"decal\"\n[[node]]\nname = \"mark\"\nrole = \"body\"\n");
    assert!(editor.has("0 errors") && editor.has("Node mark"));
}

#[test]
fn what_lies_in_a_pack_is_read_only_until_it_is_copied_out() {
    let folder = folder_with(&[]);
    let definition = b"type = 'building'\n".as_slice();
    let pack = erdwerk_source::pack_group([("Crate.object.toml", definition)]);
    let packed = folder.path().join("game/Units.ocd");
    erdwerk_source::write_atomic(&packed, &pack).unwrap();

    let mut editor = Driver::open(&folder.path().join("game"));
    editor.click("Vulnerable");
    assert!(editor.history().is_empty());
    editor.enter("Path", &folder.path().join("copy").display().to_string());
    editor.click("Vulnerable");
    editor.press(Modifiers::COMMAND, Key::S);
    let copy =
        std::fs::read_to_string(folder.path().join("copy/Units.ocd/Crate.object.toml")).unwrap();
    assert_eq!(copy, "type = 'building'\nvulnerable = true\n");
    assert_eq!(std::fs::read(packed).unwrap(), pack);
}

#[test]
fn a_new_project_takes_its_meshes_from_an_added_folder() {
    let folder = folder_with_art(&[]);
    let mut editor = Driver::starter();
    editor.command("New project…");
    editor.enter("Path", &folder.path().join("game").display().to_string());
    assert!(!editor.has("Asset Cannon.mesh"));
    editor.command("Add an asset folder…");
    editor.enter("Path", &folder.path().join("art").display().to_string());
    assert!(editor.text("erdwerk.toml").contains("assets = [\"../art\"]"));
    editor.click("Asset Cannon.mesh");
    editor.click("Make an object of it");
    editor.click("Create");
    assert_eq!(editor.node("body").mesh.as_deref(), Some("Cannon.mesh"));
    assert_eq!(editor.history().len(), 2);
}

#[test]
fn each_export_writes_what_is_in_the_editor_and_asks_before_replacing() {
    let folder = folder_with(&[("Tank.json", "mine")]);
    let mut editor = Driver::starter();
    editor.enter("Hit points", "1234");
    let mut export = |command: &str, name: &str| {
        editor.command(command);
        editor.enter("Path", &folder.path().join(name).display().to_string());
        assert_eq!(editor.has("Replace"), name == "Tank.json", "{name}");
        if editor.has("Replace") {
            editor.press(Modifiers::NONE, Key::Enter);
            assert_eq!(std::fs::read(folder.path().join(name)).unwrap(), b"mine");
            editor.click("Export");
            editor.click("Replace");
        }
        folder.path().join(name)
    };
    let text = |file| String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned();
    assert!(text(export("Resolved JSON…", "Tank.json")).contains("1234"));
    assert!(text(export("glTF…", "Tank.glb")).starts_with("glTF"));
    assert!(text(export("Ogre DotScene…", "Tank.scene")).contains("TankHull.mesh"));
    assert!(export("glTF…", "Tank.glb").is_file(), "an earlier export is replaced unasked");
    assert!(export("Material group, packed…", "Packed.ocg").is_file());
    assert!(export("Material group, as a folder…", "Loose.ocg").join("Water.ocm").is_file());
}

#[test]
fn an_asset_folder_in_the_project_is_written_without_the_projects_name() {
    let folder = folder_with(&[("more/notes.txt", "")]);
    let mut editor = Driver::open(folder.path());
    editor.command("Add an asset folder…");
    editor.enter("Path", &folder.path().join("more").display().to_string());
    assert!(editor.text("erdwerk.toml").contains("assets = [\"more\"]"));
}

#[test]
fn a_file_beside_an_export_is_not_replaced_unasked() {
    let folder = folder_with(&[("Loose.ocg/Water.ocm", "mine")]);
    let mut editor = Driver::starter();
    editor.command("Material group, as a folder…");
    editor.enter("Path", &folder.path().join("Loose.ocg").display().to_string());
    let water = || std::fs::read(folder.path().join("Loose.ocg/Water.ocm")).unwrap();
    assert!(editor.shows("Water.ocm is in the way") && water() == b"mine");
    editor.click("Replace");
    assert!(water() != b"mine");
}
