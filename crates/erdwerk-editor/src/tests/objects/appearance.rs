//! What the window looks like at 1280x720, and that it comes to rest.

use super::Driver;

#[test]
fn the_starter_opens_on_its_tank_and_then_sleeps() {
    let mut editor = Driver::starter();
    assert_eq!(editor.session().object.as_deref(), Some("Tank"));
    assert!(editor.is_asleep());
    editor.click("Search assets");
    editor.harness.remove_cursor();
    editor.harness.run_steps(30);
    assert!(editor.is_asleep(), "a text cursor keeps the editor awake");

    editor.pick("Previewed state", "hit");
    assert!(!editor.is_asleep());
    editor.harness.remove_cursor();
    editor.harness.run_steps(60);
    assert!(editor.is_asleep(), "a preview that was not asked to loop goes on");
}

#[test]
fn no_text_is_clipped() {
    let mut editor = Driver::starter();
    let visit = |editor: &mut Driver, control: &str| {
        editor.click(control);
        assert_eq!(editor.clipped_texts(), [""; 0], "after a click on {control}");
    };
    for control in [
        "Object Fort",
        "Object Transporter",
        "Object Scout",
        "Gun Cannon",
        "Project settings",
        "Object Tank",
        "Edit Cannon",
        "Node right road wheels",
        "Preview panel",
        "Animations panel",
        "Node hull",
        "State move",
        "Problems panel",
        "Node",
    ] {
        visit(&mut editor, control);
        // The rest of a long form.
        for last in ["Turrets", "Environment map"]
            .into_iter()
            .filter(|last| editor.has(last))
            .collect::<Vec<_>>()
        {
            editor.rect(last);
            assert_eq!(editor.clipped_texts(), [""; 0], "at the end of {control}");
        }
    }
}

#[test]
fn a_closed_panel_comes_back_and_the_theme_switches() {
    let mut editor = Driver::starter();
    editor.click_with("Nodes panel", egui::PointerButton::Secondary, egui::Modifiers::NONE);
    editor.click("Close panel");
    assert!(!editor.has("Node hull"));
    editor.command("Show Nodes");
    assert!(editor.has("Node hull"));
    editor.command("Light theme");
    assert_eq!(editor.harness.ctx.theme(), egui::Theme::Light);
}
