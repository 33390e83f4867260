//! The node tree and its commands.

use egui::{Event, Key, Modifiers, PointerButton};

use super::Driver;

#[test]
fn dragging_a_node_onto_another_reparents_it_without_moving_it() {
    let mut editor = Driver::starter();
    editor.click("Node turret");
    editor.enter("Orientation Y", "30");
    let before = editor.extent("cannon");
    editor.drag_onto("Node cannon", "Node driver");
    assert_eq!(editor.node("cannon").parent.as_deref(), Some("driver"));
    editor.assert_unmoved("cannon", before);

    editor.drag_onto("Node hull", "Node turret");
    assert_eq!(editor.node("hull").parent, None, "a node cannot go below its own child");
}

#[test]
fn nodes_are_added_renamed_duplicated_mirrored_and_deleted() {
    let mut editor = Driver::starter();
    let original = editor.text("objects/Tank.object.toml");
    editor.click("Node hull");
    editor.click("Add node");
    editor.press(Modifiers::NONE, Key::F2);
    editor.enter("New name", "turret");
    assert!(editor.shows("There is a node `turret` already"));
    editor.enter("New name", "lamp");
    editor.enter("Position X", "1.5");
    editor.click("Mirror nodes");
    editor.press(Modifiers::COMMAND, Key::D);
    let lamps = ["lamp", "lamp_2", "lamp_3"];
    assert_eq!(lamps.map(|lamp| editor.node(lamp).position.x), [1.5, -1.5, -1.5]);

    editor.click_with("Node lamp", PointerButton::Primary, Modifiers::COMMAND);
    editor.click_with("Node lamp_2", PointerButton::Primary, Modifiers::COMMAND);
    editor.press(Modifiers::NONE, Key::Delete);
    assert_eq!(editor.history().last().unwrap(), "Delete 3 nodes");
    assert_eq!(editor.text("objects/Tank.object.toml"), original);
}

#[test]
fn nodes_are_copied_between_objects() {
    let mut editor = Driver::starter();
    editor.click("Node left track");
    editor.harness.event(Event::Copy);
    editor.settle();
    editor.click("Object Fort");
    editor.harness.event(Event::Paste("any text".to_owned()));
    editor.settle();
    assert_eq!(editor.node("left road wheels").parent.as_deref(), Some("left track"));
    assert_eq!(editor.node("left track").role, None, "a fort has no tracks");
}

#[test]
fn what_was_hidden_in_one_object_is_seen_in_the_next() {
    let mut editor = Driver::starter();
    editor.click("Hide hull");
    editor.click("Try it");
    editor.pick("Object on trial", "Jeep");

    editor.click("Objects workspace");
    assert!(editor.has("Hide hull"));
}

#[test]
fn giving_an_asset_to_several_nodes_is_one_step() {
    let mut editor = Driver::starter();
    editor.click("Node hull");
    editor.click_with("Node turret", PointerButton::Primary, Modifiers::COMMAND);
    editor.fill("Search assets", "Wheel");
    editor.click_with("Asset Wheel.mesh", PointerButton::Secondary, Modifiers::NONE);
    editor.click("Give to the selected nodes");
    assert_eq!(editor.history(), ["Give hull, turret Wheel.mesh"]);
    assert!(["hull", "turret"].iter().all(|node| editor.node(node).mesh.unwrap() == "Wheel.mesh"));
}
