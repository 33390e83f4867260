//! The promise that a glTF kit becomes a small army that holds its own. This is also the tutorial.

use egui::{Key, Modifiers, PointerButton};
use erdwerk_balance::{Arena, Matrix};
use erdwerk_export::Exporter;
use erdwerk_object::NodeRole;
use tempfile::TempDir;

use super::{Driver, folder_with};

/// The starter project, with its jeep as a glTF file.
pub(crate) fn starter_with_a_kit() -> TempDir {
    let folder = folder_with(&[]);
    for (name, bytes) in erdwerk_starter::files().filter(|(name, _)| !name.starts_with("scenes/")) {
        erdwerk_source::write_atomic(&folder.path().join(name), bytes).unwrap();
    }
    let [jeep, kit] =
        ["objects/Jeep.object.toml", "kit/Rover.glb"].map(|it| folder.path().join(it));
    Exporter::default().export(&erdwerk_source::Vfs::new(), &jeep, &kit).unwrap();
    folder
}

/// Follows `docs/tutorials/kit-to-army.md`, and calls `picture` where that shows one.
pub(crate) fn build_an_army(editor: &mut Driver, mut picture: impl FnMut(&mut Driver, &str)) {
    editor.fill("Search assets", "rover");
    editor.click_with("Asset Rover.glb", PointerButton::Secondary, Modifiers::NONE);
    editor.click("New object from this mesh…");
    editor.click("Create");
    editor.click("Make a node of each");

    editor.click("Vulnerable");
    editor.enter("Hit points", "250");
    editor.click("Has entrance");
    editor.click("Has driver");
    editor.pick("Add to Driver mapping", "Scout");
    editor.pick("Add to Gun mapping", "Cannon");
    editor.click("Add all missing");
    picture(editor, "parts");

    editor.command("Make wreck…");
    editor.click("Create");
    editor.click("Object Rover");
    editor.command("Make variant…");
    editor.enter("New name", "Runner");
    editor.enter("Move speed", "12");
    editor.click("Object Rover");
    editor.command("Make variant…");
    editor.enter("New name", "Bulldog");
    editor.click("Node body");
    editor.enter("Tint brightness", "55");
    editor.click("Node machine gun");
    editor.pick("Mesh", "Cannon.mesh");
    picture(editor, "variant");

    editor.click("Balance workspace");
    editor.click("Row Tank");
    for row in ["Row Rover", "Row Runner", "Row Bulldog"] {
        editor.click_with(row, PointerButton::Primary, Modifiers::COMMAND);
    }
    editor.click("Only the selected");
    editor.click("Row Bulldog");
    editor.enter("Hit points of Bulldog", "400");
    editor.click("Row Runner");
    editor.enter("Hit points of Runner", "160");
    for row in ["Row Rover", "Row Tank", "Row Bulldog"] {
        editor.click_with(row, PointerButton::Primary, Modifiers::COMMAND);
    }
    picture(editor, "balance");

    editor.click("Bulldog against Tank");
    editor.click("Save the trial as a scene…");
    editor.enter("New name", "duel");
    editor.press(Modifiers::COMMAND, Key::S);
}

#[test]
#[ignore = "slow"]
fn a_kit_becomes_a_vehicle_with_a_crew_a_wreck_and_a_variant_that_is_the_tanks_match() {
    let folder = starter_with_a_kit();
    let mut editor = Driver::open(folder.path());
    build_an_army(&mut editor, |_, _| {});
    assert!(editor.has("0 errors") && editor.has("0 warnings"));
    assert!(folder.path().join("scenes/duel.scene.toml").is_file());

    let catalogue = editor.session().catalogue().unwrap();
    let bulldog = catalogue.definitions().object("Bulldog").unwrap();
    let name_of = |role| &bulldog.nodes[bulldog.node_with_role(role).unwrap()].name;
    assert_eq!([NodeRole::Driver, NodeRole::Muzzle(0)].map(name_of), ["driver", "muzzle"]);
    assert_eq!((bulldog.num_wheels, &bulldog.wreckages[..]), (4, &["RoverWreck".to_owned()][..]));
    let gun = &bulldog.nodes[bulldog.node_with_role(NodeRole::Gun(0)).unwrap()];
    assert_eq!((gun.submeshes.as_ref(), gun.pivot), (None, glam::DVec3::ZERO));

    let matrix = Matrix::new(vec!["Bulldog".into(), "Tank".into()], 10);
    matrix
        .fill(&Arena::new(editor.session().project.vfs(), catalogue.clone()).unwrap(), 1)
        .unwrap();
    let share = matrix.score(0, 1).unwrap().win_share();
    assert!((0.3..=0.7).contains(&share), "{share}");
}
