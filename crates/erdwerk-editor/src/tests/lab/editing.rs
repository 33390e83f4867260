//! Edits reach the running world and the files.

use egui::{Key, Modifiers};
use erdwerk_object::Condition;
use erdwerk_ocm::{Material, Origin, Reaction};
use erdwerk_source::{Vfs, write_atomic};

use super::{WATER, WATER_FILE, small_lab};
use crate::tests::{Driver, Launch, folder_with};

/// On the floor, far from the column.
const FAR: [f32; 2] = [120.0, 79.0];

#[test]
fn changing_max_slide_changes_the_flow_and_one_line_of_the_file() {
    let (folder, mut lab) = small_lab();
    lab.play(200);
    assert!(lab.has_at([3.0, 78.0], "Water") && !lab.has_at(FAR, "Water"));

    lab.click("Material panel");
    lab.enter("MaxSlide", "10000");
    lab.play(200);
    assert!(lab.has_at(FAR, "Water"));
    assert_eq!(lab.amount("Water"), 800);

    lab.press(Modifiers::COMMAND, Key::S);
    let saved = std::fs::read_to_string(folder.path().join(WATER_FILE)).unwrap();
    assert_eq!(saved, WATER.replace("MaxSlide=1 ", "MaxSlide=10000 "));
}

#[test]
fn a_new_reaction_shows_in_the_matrix_and_in_the_world() {
    let (_folder, mut lab) = small_lab();
    lab.play(200);
    lab.click("Material panel");
    lab.click("Add reaction");
    lab.pick("Reaction 1 ConvertMat", "Ice");
    lab.pick("Reaction 1 TargetSpec", "Solid");
    assert!(lab.shows("Water on Solid: becomes Ice"));

    lab.click("Reactions panel");
    lab.pick("Hit material", "Earth");
    for text in [
        "Move: becomes Ice",
        "from [Reaction], Water.ocm:8",
        "shadows “lands” from Density, Water.ocm:3",
    ] {
        assert!(lab.shows(text), "{text}");
    }
    assert_eq!(lab.clipped_texts(), [""; 0]);

    lab.click("Landscape panel");
    lab.use_tool("Pour", [150.0, 70.0]);
    lab.play(60);
    assert!(lab.amount("Ice") >= 24);
}

#[test]
fn an_edit_from_outside_applies_and_a_broken_one_keeps_the_last_good_definition() {
    let (folder, mut lab) = small_lab();
    let write =
        |text: String| write_atomic(&folder.path().join(WATER_FILE), text.as_bytes()).unwrap();
    write(WATER.replace("Density=25", "Density=wet"));
    lab.wait_until("the problem shows", |lab| lab.shows("Water.ocm is broken"));
    assert!(lab.has_at([3.0, 78.0], "liquid, density 25"));
    lab.settle();
    assert!(lab.session().problems.all().iter().any(|problem| problem.code == "wrong-kind"));

    write(WATER.replace("Density=25", "Density=30"));
    lab.wait_until("the file is mended", |lab| !lab.shows("Water.ocm is broken"));
    assert!(lab.has_at([3.0, 78.0], "liquid, density 30"));
}

#[test]
fn a_broken_material_is_not_exported_as_its_last_good_version() {
    let (folder, mut lab) = small_lab();
    lab.click("Source panel");
    lab.fill("File text", "[Material]\nName=Water\nDensity=wet\n");
    let out = folder.path().join("Out.ocg");
    lab.command("Material group…");
    lab.enter("Path", &out.to_string_lossy());
    assert!(!out.exists() && lab.shows("Water.ocm: "));
}

#[test]
fn a_group_outside_the_project_is_watched() {
    let game = folder_with(&[(WATER_FILE, WATER)]);
    let folder = folder_with(&[("erdwerk.toml", "")]);
    let mut lab = Driver::open(folder.path());
    lab.click("Material lab workspace");
    lab.click("Use the game's materials…");
    lab.enter("Path", &game.path().to_string_lossy());
    write_atomic(&game.path().join("Material.ocg/Goo.ocm"), b"[Material]\nName=Goo\n").unwrap();
    lab.wait_until("the new material is listed", |lab| lab.has("Material Goo"));
}

#[test]
fn materials_are_made_copied_and_renamed_while_the_world_goes_on() {
    let (_folder, mut lab) = small_lab();
    lab.click("New material…");
    lab.enter("New name", "Earth");
    assert!(lab.shows("There is already a material `Earth`"));
    lab.pick("Starts as", "Liquid");
    lab.enter("New name", "Goo");
    assert!(lab.text("Material.ocg/Goo.ocm").contains("MaxSlide=10000"));

    lab.command("Duplicate material…");
    lab.enter("New name", "Gel");
    assert_eq!(
        lab.text("Material.ocg/Gel.ocm"),
        lab.text("Material.ocg/Goo.ocm").replace("Goo", "Gel")
    );

    lab.click("Material Water");
    lab.press(Modifiers::NONE, Key::F2);
    lab.enter("New name", "Brine");
    assert!(lab.text("Material.ocg/Ice.ocm").contains("AboveTempConvertTo=Brine"));
    assert!(lab.text("scenes/column.scene.toml").contains("Brine"));
    assert_eq!(lab.amount("Brine"), 800);
    lab.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(lab.amount("Water"), 800);

    lab.fill("Search materials", "g");
    assert!(lab.has("Material Gel") && !lab.has("Material Ice"));
}

#[test]
fn every_key_has_a_control() {
    let (_folder, mut lab) = small_lab();
    for key in Material::FIELDS.iter().filter(|key| key.name != "Name") {
        assert_eq!(lab.has(key.name), key.extra.origin != Origin::Legacy, "{}", key.name);
    }
    lab.click("Add reaction");
    for key in Reaction::FIELDS {
        if let Some(Condition::Is(_, [word])) = key.needs {
            lab.pick("Reaction 1 Type", word);
        }
        assert!(
            lab.controls().iter().any(|name| name.starts_with(&format!("Reaction 1 {}", key.name))),
            "{}",
            key.name
        );
    }
    lab.click("Reaction 1 ExecMask Position");
    lab.click("Soil");
    lab.enter("LightEmit", "1,2,3");
    lab.click("Reset Extinguisher");
    let text = lab.text(WATER_FILE);
    assert!(
        ["ExecMask=6", "Soil=1", "LightEmit=1,2,3"].iter().all(|line| text.contains(line))
            && !text.contains("Exting"),
        "{text}"
    );
}

#[test]
fn a_script_is_written_in_the_lab_and_acts_at_once() {
    let (_folder, mut lab) = small_lab();
    lab.click("Add reaction");
    lab.pick("Reaction 1 Type", "Script");
    lab.click("Write a new function");
    assert!(lab.text("Material.ocg/WaterReaction.c").starts_with("global func WaterReaction("));
    lab.fill("File text", "global func WaterReaction(x) { return x > 100; }");
    lab.click("Material panel");
    lab.pick("Reaction 1 TargetSpec", "Sky");

    lab.use_tool("Pour", [150.0, 30.0]);
    lab.play(5);
    assert_eq!(lab.amount("Water"), 800);
    assert!(lab.shows("−"), "the ledger should book the poured water as removed");
}

#[test]
fn a_problem_shows_at_its_key_and_is_mended_there() {
    let folder = folder_with(&[("Goo.ocm", "[Material]\nName=Goo\nBlastShiftTo=Gel\n")]);
    let mut lab = Driver::open(folder.path());
    assert!(lab.shows("there is no material `Gel`"));
    lab.pick("BlastShiftTo", "None");
    assert_eq!(
        (lab.text("Goo.ocm").as_str(), lab.session().problems.all().len()),
        ("[Material]\nName=Goo\n", 0)
    );
}

#[test]
#[ignore = "needs OpenClonk"]
fn a_copy_of_a_real_scenario_overrides_and_adds_to_the_games_materials() {
    let game = testkit::openclonk();
    let (vfs, original, folder) = (Vfs::new(), game.join("Arena.ocf/Ruins.ocs"), folder_with(&[]));
    let copy = folder.path().join("Ruins.ocs");
    for file in vfs.walk(&original).0 {
        write_atomic(&copy.join(file.strip_prefix(&original).unwrap()), &vfs.read(&file).unwrap())
            .unwrap();
    }
    let mut lab = Driver::launch(Launch { path: Some(copy), ..Launch::default() });
    lab.click("Pause");
    lab.click("Use the game's materials…");
    lab.enter("Path", &game.to_string_lossy());
    assert!(lab.shows("This material is inherited"));
    lab.click("Override it");
    lab.enter("MaxSlide", "3");
    assert!(lab.text("Material.ocg/Water.ocm").contains("MaxSlide=3"));
    lab.click("New material…");
    lab.enter("New name", "Salt");
    assert!(lab.text("Material.ocg/TexMap.txt").contains("=Salt-sand"));
    assert!(
        lab.amount("Brick") > 0
            && lab.session().problems.all().iter().all(|problem| !problem.is_error())
    );
}

#[test]
fn a_texture_that_cannot_be_read_is_reported() {
    let goo = "[Material]\nName=Goo\nTextureOverlay=goo\n";
    let folder = folder_with(&[("Goo.ocm", goo), ("goo.png", "no picture")]);
    assert!(Driver::open(folder.path()).shows("goo.png: "));
}
