//! The promise that a value which is typed, but not confirmed, is not lost.

use egui::{Event, Key, Modifiers, PointerButton};
use tempfile::TempDir;

use super::{Driver, folder_with};

const CRATE: &str = "Crate.object.toml";
const GOO: &str = "Goo.ocm";
const GEL: &str = "Gel.ocm";

fn project() -> TempDir {
    folder_with(&[
        ("Box.object.toml", "type = 'building'\nvulnerable = true\n"),
        (CRATE, "type = 'building'\nvulnerable = true\n[[node]]\nname = 'lid'\n"),
        (GOO, "[Material]\nName=Goo\n"),
        (GEL, "[Material]\nName=Gel\n"),
    ])
}

/// The editor with `77` typed into the crate's hit points.
fn typed(folder: &TempDir) -> Driver {
    let mut editor = Driver::open(&folder.path().join(CRATE));
    editor.fill("Hit points", "77");
    editor
}

/// One more digit, and a whole click, within one frame.
fn type_and_tap(editor: &mut Driver, control: &str) {
    let (pos, button, modifiers) =
        (editor.rect(control).center(), PointerButton::Primary, Modifiers::NONE);
    let click =
        [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    editor.at_once([Event::Text("5".into()), Event::PointerMoved(pos)].into_iter().chain(click));
}

fn saved(folder: &TempDir) -> String {
    std::fs::read_to_string(folder.path().join(CRATE)).unwrap()
}

#[test]
fn closing_the_window_asks_about_it() {
    let folder = project();
    let mut editor = typed(&folder);
    assert!(editor.close_window());
    editor.click("Save changes");
    assert!(saved(&folder).contains("hit_points = 77"));
}

#[test]
fn a_search_word_does_not_keep_the_window_open() {
    let folder = project();
    let mut editor = Driver::open(&folder.path().join(CRATE));
    editor.fill("Search objects", "box");
    assert!(!editor.close_window());
}

#[test]
fn a_name_in_a_dialog_keeps_the_window_open() {
    let folder = project();
    let mut editor = Driver::open(&folder.path().join(CRATE));
    editor.command("New object…");
    editor.fill("New name", "Barrel");
    assert!(editor.close_window() && editor.shows("Confirm or cancel"));
    editor.click("Create");
    assert!(editor.has("Object Barrel"));
}

#[test]
fn escape_takes_it_back() {
    let folder = project();
    let mut editor = typed(&folder);
    editor.press(Modifiers::NONE, Key::Escape);
    assert_eq!(editor.history(), [""; 0]);
    editor.enter("Hit points", "78");
    assert!(editor.text(CRATE).contains("hit_points = 78"));
}

#[test]
fn dropping_another_project_on_the_window_asks_about_it() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            Err("a folder has none".into())
        }
    }

    let (folder, other) = (project(), folder_with(&[]));
    let mut editor = typed(&folder);
    editor
        .harness
        .input_mut()
        .dropped_files
        .push(std::sync::Arc::new(Dropped(other.path().into())));
    editor.settle();
    editor.click("Save changes");
    assert!(saved(&folder).contains("hit_points = 77"));
    assert_eq!(editor.session().project.root(), other.path());
}

#[test]
fn saving_takes_it_in() {
    let folder = project();
    let (key, modifiers) = (Key::S, Modifiers::COMMAND);
    let save = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    typed(&folder).at_once([Event::Text("5".into()), save]);
    assert!(saved(&folder).contains("hit_points = 775"));
}

#[test]
fn a_quick_click_elsewhere_takes_it_in() {
    for control in ["Object Box", "Material lab workspace", "Node lid", "Preview panel", "Export"] {
        let folder = project();
        let mut editor = typed(&folder);
        type_and_tap(&mut editor, control);
        assert!(editor.text(CRATE).contains("hit_points = 775"), "{control}");
        assert_eq!(editor.history().len(), 1, "{control}");
    }
}

#[test]
fn a_screen_readers_click_takes_it_in() {
    let folder = project();
    let mut editor = typed(&folder);
    editor.control("Object Box").click_accesskit();
    editor.settle();
    assert!(editor.text(CRATE).contains("hit_points = 77"));
    assert_eq!(editor.session().object.as_deref(), Some("Box"));
}

#[test]
fn it_goes_to_the_material_that_it_was_typed_for() {
    let folder = project();
    let mut lab = Driver::open(&folder.path().join(GOO));
    lab.fill("LightEmit", "1,2,");
    type_and_tap(&mut lab, "Material Gel");
    assert!(lab.text(GOO).contains("LightEmit=1,2,5") && !lab.text(GEL).contains("LightEmit"));
}

#[test]
fn it_outlasts_a_visit_to_another_window() {
    let folder = project();
    let mut editor = Driver::open(&folder.path().join(CRATE));
    editor.click("Node lid");
    editor.fill("Name", "cover");
    for focused in [false, true] {
        editor.harness.input_mut().focused = focused;
        editor.settle();
    }
    editor.press(Modifiers::NONE, Key::Enter);
    assert!(editor.text(CRATE).contains("cover"));
}
