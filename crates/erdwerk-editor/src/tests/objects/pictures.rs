//! Makes the pictures of the README, the editor's page and the first tutorial.

use super::building::build_a_buggy;
use super::folder_with_art;
use crate::tests::{Driver, Launch};

#[test]
#[ignore = "needs a graphics adapter"]
fn overview() {
    let mut editor = Driver::launch(Launch { gpu: true, ..Launch::default() });
    editor.click("Markers");
    editor.click("Node cannon");
    editor.click("Configuration panel");
    editor.docs_picture("editor", None);

    editor.command("Light theme");
    editor.click("Object Transporter");
    editor.click("Animations panel");
    editor.click("Preview panel");
    editor.click("Team 1");
    editor.pick("Occupant of driver", "Scout");
    editor.pick("Occupant of passenger:0", "Trooper");
    editor.pick("Occupant of passenger:1", "Scout");
    editor.click("State move");
    editor.click("Preview time");
    editor.docs_picture("editor-preview", None);
}

#[test]
#[ignore = "needs a graphics adapter"]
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
        let part = window.with_max_y(window.bottom() - 24.0);
        editor.docs_picture(&format!("first-unit-{step}"), Some(part));
    });
}
