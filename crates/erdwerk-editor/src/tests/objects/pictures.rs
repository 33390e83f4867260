//! Writes the pictures of the README, the editor's page and the first tutorial.

use super::building::build_a_buggy;
use super::{Driver, folder_with_art};
use crate::tests::Launch;

fn write(editor: &mut Driver, name: &str) {
    editor.picture(&testkit::root().join(format!("docs/pictures/{name}.png")), None);
    assert_eq!(editor.clipped_texts(), [""; 0], "in {name}");
}

#[test]
#[ignore = "rewrites docs/pictures: run `cargo xtask pictures`"]
fn overview() {
    let mut editor = Driver::launch(Launch { gpu: true, ..Launch::default() });
    editor.click("Node cannon");
    editor.click("Configuration panel");
    write(&mut editor, "editor");

    editor.command("Light theme");
    editor.click("Object Transporter");
    editor.click("Animations panel");
    editor.click("Preview panel");
    editor.click("Team 1");
    editor.click("Markers");
    editor.pick("Occupant of driver", "Scout");
    editor.pick("Occupant of passenger:0", "Trooper");
    editor.pick("Occupant of passenger:1", "Scout");
    editor.click("State move");
    editor.click("Preview time");
    write(&mut editor, "editor-preview");
}

#[test]
#[ignore = "rewrites docs/pictures: run `cargo xtask pictures`"]
fn tutorial() {
    let folder = folder_with_art(&[]);
    let mut editor = Driver::launch(Launch {
        path: Some(folder.path().to_owned()),
        gpu: true,
        ..Launch::default()
    });
    build_a_buggy(&mut editor, |editor, step| {
        // Without the status bar, which shows the temporary folder.
        let window = editor.harness.ctx.content_rect();
        let file = testkit::root().join(format!("docs/pictures/first-unit-{step}.png"));
        editor.picture(&file, Some(window.with_max_y(window.bottom() - 24.0)));
        assert_eq!(editor.clipped_texts(), [""; 0], "at {step}");
    });
}
