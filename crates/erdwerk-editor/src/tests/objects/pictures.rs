//! Makes the pictures of the README, the editor's pages and the tutorials on objects.

use egui::{Rect, vec2};

use super::building::build_a_buggy;
use super::folder_with_art;
use super::kit::{build_an_army, starter_with_a_kit};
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
        editor.docs_picture(&format!("first-unit-{step}"), Some(above_the_status_bar(editor)));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn kit_tutorial() {
    let folder = starter_with_a_kit();
    let launch = Launch { path: Some(folder.path().to_owned()), gpu: true, ..Launch::default() };
    build_an_army(&mut Driver::launch(launch), |editor, step| {
        editor.docs_picture(&format!("kit-{step}"), Some(above_the_status_bar(editor)));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn splitting_and_particles() {
    let mut editor = Driver::launch(Launch { gpu: true, ..Launch::default() });
    editor.click("Node turret");
    editor.click("Split by part or box");
    let view = editor.rect("3D view");
    editor.drag(view.center() + vec2(-100.0, -105.0), view.center() + vec2(15.0, -66.0));
    editor.docs_picture("splitting", Some(view));
    editor.click("Cancel");

    editor.command("New particle system…");
    editor.click("Preset Fire");
    editor.enter("New name", "Torch");
    editor.click("Pause the particles");
    editor.click("Particles");
    editor.docs_picture("particles", None);
}

/// The status bar shows the temporary folder.
fn above_the_status_bar(editor: &Driver) -> Rect {
    let window = editor.harness.ctx.content_rect();
    window.with_max_y(window.bottom() - 24.0)
}
