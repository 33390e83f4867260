//! The Balance workspace.

use egui::{Key, Modifiers, PointerButton};

use super::{Driver, Launch, folder_with};

const GUNNER: &str = "type = 'robot'\nvulnerable = true\nhit_points = 100 # base\nnum_guns = 1\n\
    gun_mapping = [{ gun = 'Pop' }]\nnode = [{ name = 'a', role = 'body' }, { name = 'b', role = 'gun:0' }]\n";

fn small_army() -> (tempfile::TempDir, Driver) {
    let folder = folder_with(&[
        ("Gunner.object.toml", GUNNER),
        ("Heavy.object.toml", "extends = 'Gunner'\nhit_points = 300\n"),
        ("Copy.object.toml", "extends = 'Gunner'\n"),
        ("Pop.gun.toml", "damage = 50\nexit_point = true\n"),
    ]);
    let mut editor = Driver::open(folder.path());
    editor.click("Balance workspace");
    (folder, editor)
}

fn hit_points(editor: &Driver) -> [u32; 3] {
    let definitions = editor.session().catalogue().unwrap().definitions();
    ["Copy", "Gunner", "Heavy"].map(|id| definitions.object(id).unwrap().hit_points)
}

fn rows(editor: &Driver) -> Vec<String> {
    editor
        .controls()
        .iter()
        .filter_map(|name| name.strip_prefix("Row ").map(String::from))
        .collect()
}

#[test]
fn cells_are_edited_singly_or_together_sorted_and_undone() {
    let (_folder, mut editor) = small_army();
    editor.enter("Hit points of Gunner", "150");
    assert_eq!(hit_points(&editor), [150, 150, 300]);
    assert_eq!(editor.text("Gunner.object.toml"), GUNNER.replace("100", "150"));
    editor.click("Sort by Hit points");
    editor.click("Sort by Hit points");
    assert_eq!(rows(&editor), ["Heavy", "Copy", "Gunner"]);

    editor.click("Row Heavy");
    editor.click_with("Row Copy", PointerButton::Primary, Modifiers::SHIFT);
    editor.enter("Percent to scale by", "10");
    editor.click("Scale");
    assert_eq!(hit_points(&editor), [165, 150, 330]);
    editor.enter("Hit points of Heavy", "20");
    assert_eq!((hit_points(&editor), &rows(&editor)[0]), ([20, 150, 20], &"Heavy".to_owned()));
    editor.click_with("Hit points of Copy", PointerButton::Secondary, Modifiers::NONE);
    assert_eq!(hit_points(&editor), [150; 3]);
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(hit_points(&editor), [20, 150, 20]);

    editor.click("Show guns");
    assert!(!editor.has("Blast radius of Pop"));
    editor.click("Columns");
    editor.click("Blast radius");
    assert!(editor.has("Blast radius of Pop"));
}

#[test]
fn a_table_goes_out_and_comes_back_with_its_changes_listed_first() {
    let (_folder, mut editor) = small_army();
    let outside = folder_with(&[]);
    let file = outside.path().join("army.csv");
    editor.click("Export as CSV…");
    editor.enter("Path", file.to_str().unwrap());
    let csv = std::fs::read_to_string(&file).unwrap();

    std::fs::write(&file, csv.replace(",300,", ",lots,")).unwrap();
    editor.click("Import CSV…");
    editor.enter("Path", file.to_str().unwrap());
    assert!(editor.shows("Line 4: Heavy: `hit_points` must be"));
    std::fs::write(&file, csv.replace(",300,", ",350,").replace(',', ";")).unwrap();
    editor.click("Try again");
    editor.click("Compare");
    assert!(editor.shows("Heavy hit_points: 300 → 350") && editor.history().is_empty());
    editor.click("Make 1 change");
    assert_eq!((hit_points(&editor), editor.history().len()), ([100, 100, 350], 1));
}

#[test]
fn the_matrix_follows_edits_and_a_click_replays_a_duel() {
    let (_folder, mut editor) = small_army();
    let count = |editor: &Driver, text: &str| {
        editor.drawn_texts().iter().filter(|own| *own == text).count()
    };
    let winners = count(&editor, "100 %");
    editor.enter("Hit points of Heavy", "100");
    assert!(count(&editor, "100 %") == 0 && winners + count(&editor, "0 %") > 0);
    editor.enter("Hit points of Heavy", "900");

    editor.click("Copy against Heavy");
    assert!(editor.shows("Copy against Heavy, seed"));
    editor.pick("Speed", "8×");
    editor.wait_until("the duel ends", |editor| editor.shows("Copy is disabled"));
    editor.click("Leave the duel");
    assert!(editor.has("Number of opponents"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pictures() {
    let mut editor = Driver::launch(Launch { gpu: true, ..Launch::default() });
    editor.command("Make variant…");
    editor.enter("New name", "Heavy");
    editor.enter("Hit points", "600");
    editor.enter("Move speed", "3.5");
    editor.click("Balance workspace");
    editor.click("Row Scout");
    editor.click_with("Row Trooper", PointerButton::Primary, Modifiers::COMMAND);
    editor.docs_picture("balance", None);
}
