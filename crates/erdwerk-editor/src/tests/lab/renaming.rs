//! Other files follow a material's name and texture.

use egui::{Key, Modifiers};

use super::{WATER_FILE, small_lab};
use crate::tests::{Driver, folder_with};

#[test]
fn uses_that_a_rename_cannot_reach_are_listed_before_anything_changes() {
    let (folder, mut lab) = small_lab();
    std::fs::write(folder.path().join("torn.scene.toml"), "[[step]\nmaterial = 'Water'").unwrap();
    lab.click("Material Water");
    lab.press(Modifiers::NONE, Key::F2);
    lab.enter("New name", "Brine");
    assert!(lab.shows("torn.scene.toml:2") && lab.text(WATER_FILE).contains("Name=Water"));
    lab.click("Rename");
    assert!(lab.text("Material.ocg/Ice.ocm").contains("=Brine"));
}

#[test]
fn a_rename_reaches_the_scene_that_a_scenarios_run_was_saved_as() {
    let folder = folder_with(&[
        ("Material.ocg/Salt.ocm", "[Material]\nName=Salt\nDensity=50\nTextureOverlay=sand\n"),
        ("Material.ocg/TexMap.txt", "OverloadMaterials\nOverloadTextures\n100=Salt-sand\n"),
        ("Script.c", "global func F() { return Material(\"Salt\"); }"),
        (
            "scenes/run.scene.toml",
            "map = '..'\n[[step]]\ndo = 'fill'\nmaterial = 'Salt'\ncircle = [9, 9, 3]",
        ),
    ]);
    let showcase = erdwerk_project::Project::starter();
    for file in showcase.vfs().walk(&showcase.root().join("scenes/Showcase.ocs")).0 {
        let bytes = showcase.vfs().read(&file).unwrap();
        std::fs::write(folder.path().join(file.file_name().unwrap()), bytes).unwrap();
    }
    std::fs::write(folder.path().join("erdwerk.toml"), "").unwrap();
    let mut lab = Driver::open(&folder.path().join("scenes/run.scene.toml"));
    lab.click("Pause");
    lab.click("Material Salt");
    lab.pick("TextureOverlay", "snow");
    assert!(lab.text("Material.ocg/TexMap.txt").ends_with("100=Salt-snow\n"));

    lab.press(Modifiers::NONE, Key::F2);
    lab.enter("New name", "Sugar");
    for file in ["Material.ocg/TexMap.txt", "Script.c", "scenes/run.scene.toml"] {
        assert!(lab.text(file).contains("Sugar") && !lab.text(file).contains("Salt"), "{file}");
    }
}
