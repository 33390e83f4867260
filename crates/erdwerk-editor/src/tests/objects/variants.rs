//! Variants, wrecks and changes of type.

use egui::{Key, Modifiers};
use erdwerk_object::ObjectType;

use super::Driver;
use crate::tests::Launch;

fn make_a_heavy_tank(editor: &mut Driver) {
    editor.command("Make variant…");
    editor.enter("New name", "Heavy");
    editor.enter("Hit points", "900");
    editor.enter("Armor mapping fire", "0.1");
}

fn is_clean(editor: &Driver) -> bool {
    editor.has("0 errors") && editor.has("0 warnings")
}

#[test]
fn a_variant_stores_what_differs_and_a_reset_brings_the_parents_value_back() {
    let mut editor = Driver::starter();
    make_a_heavy_tank(&mut editor);
    editor.click("Node turret");
    editor.enter("Tint brightness", "50");
    assert_eq!(
        editor.text("objects/Heavy.object.toml"),
        "extends = \"Tank\"\nhit_points = 900\narmor_mapping = { fire = 0.1 }\n\n\
         [[node]]\nname = \"turret\"\ntint = [0.5, 0.5, 0.5]\n"
    );

    editor.click("Object Tank");
    editor.enter("Move speed", "9");
    editor.click("Node turret");
    editor.enter("Name", "top");
    editor.click("Object Heavy");
    assert_eq!((editor.object().move_speed, editor.node("top").tint), (9.0, [0.5; 3]));
    assert!(editor.has("Reset Hit points") && !editor.has("Reset Move speed"));

    editor.click("Edit Cannon");
    assert!(editor.shows("Changes reach Heavy, Tank."));
    editor.click("Reset Hit points");
    editor.click("Reset Armor mapping");
    editor.click("Node top");
    editor.click("Revert");
    assert_eq!(editor.text("objects/Heavy.object.toml"), "extends = \"Tank\"\n");
    assert_eq!(editor.object().hit_points, 400);

    editor.click("Object Tank");
    editor.pick("Extends", "Heavy");
    assert!(editor.shows("Heavy → Tank → Heavy") && editor.has("0 errors"));
}

#[test]
fn a_wreck_is_one_undo_step_without_a_problem() {
    let mut editor = Driver::starter();
    let before = editor.text("objects/Tank.object.toml");
    editor.command("Make wreck…");
    editor.enter("New name", "Hulk");
    assert_eq!(
        (editor.object().kind, editor.history()),
        (ObjectType::Wreckage, vec!["Make a wreck of Tank".into()])
    );
    assert_eq!(editor.node("fire").particle_mapping["burn"], "Kit/Fire");
    assert!(is_clean(&editor));
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.text("objects/Tank.object.toml"), before);
}

#[test]
fn what_a_new_type_excludes_is_dropped_at_once_or_by_fix_all() {
    let mut editor = Driver::starter();
    editor.command("Duplicate…");
    editor.enter("New name", "Hulk");
    editor.pick("Type", "wreckage");
    editor.click("Drop them");
    assert!(is_clean(&editor) && editor.history().len() == 2);

    editor.press(Modifiers::COMMAND, Key::Z);
    editor.pick("Type", "wreckage");
    editor.click("Keep them as errors");
    assert!(editor.session().problems.all().len() > 10);
    editor.click("Problems panel");
    editor.click("Fix all");
    assert!(is_clean(&editor));
    assert_eq!(editor.history(), ["Duplicate Tank", "Set type", "Fix all"]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pictures() {
    let mut editor = Driver::launch(Launch { gpu: true, ..Launch::default() });
    editor.click("Markers");
    make_a_heavy_tank(&mut editor);
    editor.click("Node turret");
    editor.click("Tint");
    editor.click("Tint soot");
    editor.click("Configuration panel");
    editor.click("General section");
    editor.rect("Open Tank");
    editor.docs_picture("variant", None);
}
