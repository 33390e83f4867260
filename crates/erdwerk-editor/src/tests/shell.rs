//! The promise that no work is lost: undo, saving, leaving, crashes and changes from outside.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use egui::{Key, Modifiers};
use egui_kittest::Harness;
use erdwerk_ocm::Game;
use erdwerk_project::Project;
use erdwerk_source::Edit;
use tempfile::TempDir;

use super::{Driver, Launch, Stored, folder_with};
use crate::shell::Request;
use crate::window::{Editor, Start, Window};

const CRATE: &str = "Crate.object.toml";
const SAVED: &str = "# A crate\ntype = \"building\"\n";
const EDITED: &str = "# A box\ntype = \"building\"\n";

fn launch(folder: &TempDir) -> Launch {
    let recovery = Some(folder.path().join(".recovery"));
    Launch { path: Some(folder.path().join(CRATE)), recovery, ..Launch::default() }
}

/// An editor with one unsaved change.
fn edited() -> (TempDir, Driver) {
    let folder = folder_with(&[(CRATE, SAVED)]);
    let mut editor = Driver::launch(launch(&folder));
    editor.click("Text panel");
    editor.fill("File text", EDITED);
    (folder, editor)
}

fn on_disk(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join(CRATE)).unwrap()
}

#[test]
fn undo_redo_and_the_history_move_between_steps() {
    let (folder, mut editor) = edited();
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.text(CRATE), SAVED);
    editor.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(editor.text(CRATE), EDITED);
    editor.click("History panel");
    editor.click("Step 0: As opened");
    assert_eq!(editor.text(CRATE), SAVED);
    editor.click("Step 1: Type in Crate.object.toml");
    assert_eq!(on_disk(&folder), SAVED);
    editor.press(Modifiers::COMMAND, Key::S);
    assert_eq!(on_disk(&folder), EDITED);
}

#[test]
fn closing_the_window_with_unsaved_changes_asks() {
    let (folder, mut editor) = edited();
    assert!(editor.close_window());
    editor.click("Cancel");
    assert_eq!((on_disk(&folder), editor.text(CRATE)), (SAVED.to_owned(), EDITED.to_owned()));
    assert!(editor.close_window());
    editor.click("Save changes");
    assert_eq!(on_disk(&folder), EDITED);
}

#[test]
fn after_a_crash_the_next_start_offers_the_edits_back() {
    let (folder, editor) = edited();
    drop(editor);
    let mut editor = Driver::launch(launch(&folder));
    assert_eq!(editor.text(CRATE), SAVED);
    editor.click("Restore");
    assert_eq!(editor.text(CRATE), EDITED);

    editor.command("Quit");
    editor.click("Discard changes");
    drop(editor);
    assert!(!Driver::launch(launch(&folder)).has("Restore"));
}

#[test]
fn the_edits_of_two_killed_editors_are_offered_in_turn() {
    const OTHER: &str = "# A chest\ntype = \"building\"\n";
    let folder = folder_with(&[(CRATE, SAVED)]);
    let killed = [EDITED, OTHER].map(|text| {
        let mut editor = Driver::launch(launch(&folder));
        editor.click("Text panel");
        editor.fill("File text", text);
        editor
    });
    drop(killed);

    let mut editor = Driver::launch(launch(&folder));
    editor.click("Restore");
    assert!(editor.text(CRATE) == OTHER && editor.shows("Another window left different changes"));
    editor.click("Ask next time");
    editor.command("Quit");
    editor.click("Discard changes");
    drop(editor);

    let mut editor = Driver::launch(launch(&folder));
    editor.click("Restore");
    assert_eq!(editor.text(CRATE), EDITED);
}

#[test]
fn asset_folders_outside_the_project_are_watched() {
    let folder = folder_with(&[
        ("game/erdwerk.toml", "assets = ['../art', '../later', '../ogre/resources.cfg']\n"),
        ("ogre/resources.cfg", "[General]\nFileSystem=media\n"),
        ("ogre/media/notes.txt", ""),
        ("art/notes.txt", ""),
        ("given/notes.txt", ""),
    ]);
    let (path, assets) = (Some(folder.path().join("game")), vec![folder.path().join("given")]);
    let mut editor = Driver::launch(Launch { path, assets, ..Launch::default() });
    for (place, name) in [("art", "A"), ("given", "B"), ("ogre/media", "C"), ("later", "D")] {
        let file = folder.path().join(format!("{place}/{name}.mesh"));
        erdwerk_source::write_atomic(&file, b"").unwrap();
        editor.wait_until(place, |editor| editor.has(&format!("Asset {name}.mesh")));
    }
}

#[test]
fn the_problems_are_those_of_the_check_command() {
    let folder = folder_with(&[
        (CRATE, "type = 'building'\nhit_points = 'many'\n"),
        ("Unused.mesh", "no mesh"),
        ("Goo.ocm", "[Material]\nName=Goo\nDensity=wet\n"),
        ("Cave.ocs/Scenario.txt", "[Head]\n"),
        ("Cave.ocs/Map.bmp", "no bitmap"),
        ("a.scene.toml", "size = 3\n"),
    ]);
    let editor = Driver::open(folder.path());
    let (vfs, paths) = (editor.session().project.vfs(), [folder.path().to_owned()]);
    let report = erdwerk_project::check::check(vfs, &paths, &Default::default());
    assert!(report.diagnostics.len() >= 5, "{:?}", report.diagnostics);
    for problem in report.diagnostics {
        assert!(editor.session().problems.all().contains(&problem), "{problem}");
    }
}

#[test]
fn outside_changes_reload_and_a_clash_asks() {
    let (folder, mut editor) = edited();
    let write = |text: &str| {
        erdwerk_source::write_atomic(&folder.path().join(CRATE), text.as_bytes()).unwrap()
    };
    write("type = \"decal\"\n");
    editor.wait_until("the clash is noticed", |editor| editor.has("Keep mine"));
    editor.settle();
    editor.click("Take the one on disk");
    assert_eq!(editor.text(CRATE), "type = \"decal\"\n");

    write("type = \"effect\"\n");
    editor.wait_until("the file is reloaded", |editor| editor.text(CRATE).contains("effect"));
    assert!(!editor.has("Keep mine"));
}

#[test]
fn the_first_save_of_the_starter_asks_for_a_folder() {
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("my game");
    let mut editor = Driver::starter();
    editor.press(Modifiers::COMMAND, Key::S);
    editor.enter("Path", &folder.display().to_string());
    assert!(folder.join("erdwerk.toml").is_file());
    assert_eq!(editor.session().project.root(), folder);

    editor.command("The starter project");
    assert!(editor.session().project.needs_folder());
    editor.command(&folder.display().to_string());
    assert_eq!(editor.session().project.root(), folder);
}

#[test]
fn the_arrangement_of_panels_and_the_recent_projects_are_remembered() {
    let folder = folder_with(&[(CRATE, SAVED)]);
    let mut editor = Driver::open(folder.path());
    let (from, to) = (editor.rect("Assets panel").center(), editor.rect("Nodes panel").center());
    editor.drag(from, to + egui::vec2(80.0, 0.0));
    let moved = editor.rect("Assets panel");
    assert!(moved.center().x < from.x);

    let mut storage = Stored::default();
    eframe::App::save(editor.harness.state_mut(), &mut storage);
    let mut editor = Driver::launch(Launch { stored: storage, ..Launch::default() });
    assert_eq!(editor.rect("Assets panel"), moved);
    editor.command(&folder.path().display().to_string());
    assert_eq!(editor.session().object.as_deref(), Some("Crate"));
}

#[test]
fn after_save_as_an_open_script_is_edited_in_the_new_folder() {
    const SCRIPT: &str = "Looks.material";
    let (old, new) = (folder_with(&[(SCRIPT, "material Old {}\n")]), folder_with(&[]));
    let mut editor = Driver::open(&old.path().join(SCRIPT));
    editor.command("Save project as…");
    editor.enter("Path", &new.path().display().to_string());
    editor.fill("File text", "material New {}\n");
    editor.press(Modifiers::COMMAND, Key::S);
    let saved = [&old, &new].map(|folder| fs::read_to_string(folder.path().join(SCRIPT)).unwrap());
    assert_eq!(saved, ["material Old {}\n", "material New {}\n"]);
}

#[test]
fn undo_in_the_text_does_not_take_back_a_reload() {
    let folder = folder_with(&[(CRATE, SAVED)]);
    let mut editor = Driver::launch(launch(&folder));
    editor.click("Text panel");
    editor.click("File text");
    erdwerk_source::write_atomic(&folder.path().join(CRATE), EDITED.as_bytes()).unwrap();
    editor.wait_until("the file is shown anew", |editor| {
        editor.control("File text").value().as_deref() == Some(EDITED)
    });
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.text(CRATE), EDITED);
}

#[test]
fn nothing_can_be_edited_while_the_next_project_is_opened() {
    let folder = folder_with(&[(CRATE, SAVED)]);
    let mut editor = Driver::open(folder.path());
    let (finish, gate) = mpsc::channel::<()>();
    editor.harness.state_mut().open_in_background(move || {
        gate.recv().ok();
        Ok(Start { project: Project::starter(), path: None, assets: Vec::new() })
    });
    editor.harness.run_steps(3);
    editor.control("Vulnerable").click();
    editor.harness.key_press_modifiers(Modifiers::SHIFT, Key::A);
    editor.harness.run_steps(3);
    assert_eq!(editor.history(), [""; 0]);

    drop(finish);
    editor.settle();
    editor.click("Vulnerable");
    assert!(editor.session().project.needs_folder() && editor.history().len() == 1);
}

#[test]
fn quitting_waits_for_an_export() {
    let folder = folder_with(&[]);
    let (mut editor, out) = (Driver::open(folder.path()), folder.path().join("slow.txt"));
    let (has_begun, begun) = mpsc::channel();
    editor.harness.state_mut().session.request(Request::export(
        "Export slowly",
        "slow.txt",
        move |out, _| {
            has_begun.send(()).unwrap();
            std::thread::sleep(Duration::from_secs(2));
            fs::write(out, "done").unwrap();
            Ok(Vec::new())
        },
    ));
    editor.settle();
    editor.fill("Path", &out.display().to_string());
    editor.control("Export").click();
    editor.wait_until("the export begins", |_| begun.try_recv().is_ok());
    drop(editor);
    assert!(out.is_file());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn after_a_lost_device_the_next_window_has_the_edits_and_their_history() {
    let folder = folder_with(&[(CRATE, SAVED)]);
    let (file, (rescue, rescued)) = (folder.path().join(CRATE), mpsc::channel());
    let mut project = Project::open(&file).unwrap();
    project.apply(Edit::new("Rename").write(&file, EDITED)).unwrap();
    let start = Start { project, path: Some(file.clone()), assets: Vec::new() };
    let mut window = Harness::builder().wgpu().build_eframe(|creation| {
        Window::new(creation, Editor::new(creation, start, None, Some(Game::LegacyClonk)), rescue)
    });
    window.step();
    window.state().editor.as_ref().unwrap().session.gpu.as_ref().unwrap().give_up();
    window.run_steps(3);
    let commands = &window.output().viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(commands.contains(&egui::ViewportCommand::Close) && window.output().shapes.is_empty());
    drop(window);

    let rescued = rescued.try_recv().unwrap();
    let mut next = Harness::builder().wgpu().build_eframe(|creation| rescued.resume(creation));
    next.step();
    assert!(next.render().is_ok());
    assert_eq!(next.state().session.game, Some(Game::LegacyClonk));
    let project = &next.state().session.project;
    assert_eq!(project.vfs().read_text(&file).unwrap().as_str(), EDITED);
    assert_eq!(
        (project.history().collect::<Vec<_>>(), on_disk(&folder)),
        (vec!["Rename"], SAVED.into())
    );
}
