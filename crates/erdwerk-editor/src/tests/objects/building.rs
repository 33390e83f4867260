//! The promise that a working unit can be built from nothing but meshes. This is also the tutorial.

use egui::{Key, Modifiers};
use erdwerk_object::NodeRole;
use erdwerk_project::check::{Lookup, check};

use super::{Driver, folder_with_art};
use crate::tests::proving::{play_until, right_click};

/// Follows `docs/tutorials/first-unit.md`, and calls `picture` where that shows one.
pub(crate) fn build_a_buggy(editor: &mut Driver, mut picture: impl FnMut(&mut Driver, &str)) {
    editor.fill("Search assets", "jeep");
    editor.drag_onto("Asset JeepHull.mesh", "3D view");
    editor.fill("New name", "Buggy");
    picture(editor, "new-object");
    editor.click("Create");

    editor.click("Vulnerable");
    editor.click("Movable");
    editor.enter("Wheels", "4");
    editor.click("Has entrance");
    editor.click("Has driver");
    editor.click("More guns");
    editor.click("New gun for this object…");
    editor.enter("New name", "Popgun");
    picture(editor, "configuration");
    editor.click("Edit Popgun");
    editor.pick("Popgun controlled by", "driver");

    editor.click("Add all missing");
    editor.click("Node wheel_0");
    editor.click_with("Node wheel_3", egui::PointerButton::Primary, Modifiers::SHIFT);
    editor.pick("Mesh", "Wheel.mesh");
    editor.fill("Search assets", "gun");
    editor.drag_onto("Asset MachineGun.mesh", "Node gun_0");
    editor.click("Node body");
    editor.click("Stand on the ground");
    editor.click("Node gun_0");
    picture(editor, "nodes");

    editor.click("Node body");
    editor.click("Animations panel");
    editor.click("State move");
    editor.pick("Add to move middle", "Rumble");
    editor.pick("Add to move middle", "Sway");
    editor.enter("Weight of move middle Rumble", "3");
    editor.pick("Particles of move", "Kit/Dust");
    assert!(editor.shows("75 %") && editor.shows("25 %"));
    picture(editor, "animations");

    editor.click("Object Buggy");
    editor.command("Make wreck…");
    editor.click("Create");
    editor.click("Object Buggy");
    editor.click("Try it");
    assert!(editor.shows("Buggy cannot move: it needs a driver, and the project has no robot."));
    editor.click("Objects workspace");
    editor.command("New object…");
    editor.fill("New name", "Pilot");
    editor.click("Type robot");
    editor.click("Create");
    editor.click("Assets panel");
    editor.fill("Search assets", "light");
    editor.drag_onto("Asset LightFrame.mesh", "3D view");
    editor.click("Configuration panel");
    editor.click("Movable");
    editor.press(Modifiers::COMMAND, Key::S);

    editor.click("Object Buggy");
    editor.click("Try it");
    editor.enter("Number of opponents", "1");
    editor.pick("Speed", "4×");
    play_until(editor, "Pilot 2 boards Buggy 2");
    right_click(editor, "Tag of Buggy 2");
    play_until(editor, "Buggy 2 becomes BuggyWreck");
    editor.press(Modifiers::NONE, Key::Space);
    picture(editor, "fight");
}

#[test]
fn a_vehicle_is_built_wins_a_fight_and_passes_the_check_when_reopened() {
    let folder = folder_with_art(&[]);
    let mut editor = Driver::open(folder.path());
    build_a_buggy(&mut editor, |_, _| {});
    drop(editor);

    let mut editor = Driver::open(folder.path());
    editor.click("Object Buggy");
    assert!(editor.shows("All required nodes are placed."));
    let buggy = editor.object();
    assert!(buggy.has_driver && buggy.node_with_role(NodeRole::Driver).is_some());
    assert_eq!(buggy.gun_in(0, None), Some("Popgun"));
    assert_eq!(editor.node("body").anim_mapping["move"].middle["Rumble"], 3.0);
    assert!(editor.text("Popgun.gun.toml").contains("controlled_by = \"driver\""));

    let wheels = [0, 1, 2, 3].map(|wheel| editor.extent(&format!("wheel_{wheel}")));
    assert!(wheels.iter().all(|[min, _]| min.y.abs() < 1e-3), "the wheels touch the ground");
    assert!(wheels[0][1].x < 0.0 && wheels[1][0].x > 0.0 && wheels[0][1].z < wheels[2][0].z);
    let muzzle = editor.assembly().geometry().gun(0).muzzle;
    assert!((muzzle.z - editor.extent("gun_0")[0].z).abs() < 1e-3, "the muzzle is at the tip");

    let report =
        check(editor.session().project.vfs(), &[folder.path().to_owned()], &Lookup::default());
    assert_eq!((report.counts.objects, report.counts.guns), (3, 1));
    assert_eq!(report.diagnostics, []);
}

#[test]
fn lowering_a_count_keeps_the_nodes_until_the_user_decides() {
    let mut editor = Driver::starter();
    let nodes = editor.object().nodes.len();
    editor.click("Fewer tank tracks");
    assert_eq!(editor.object().nodes.len(), nodes);
    assert!(editor.shows("track:1 is no longer needed."));
    editor.click("Keep right track as decoration");
    assert_eq!((editor.node("right track").role, editor.object().nodes.len()), (None, nodes));
    assert!(editor.has("0 errors"));
}

#[test]
fn a_mesh_in_other_units_is_scaled_on_request() {
    let giant = "type = 'robot'\n[[node]]\nname = 'body'\nrole = 'body'\nmesh = 'Fort.mesh'\n";
    let folder = folder_with_art(&[("Giant.object.toml", giant)]);
    let mut editor = Driver::open(folder.path());
    editor.click("Scale it to 2 m");
    let [min, max] = editor.extent("body");
    assert!(((max - min).max_element() - 2.0).abs() < 1e-3);
    editor.click("Node body");
    editor.enter("Size Y", "3");
    let [min, max] = editor.extent("body");
    assert!((max.y - min.y - 3.0).abs() < 1e-3);
}
