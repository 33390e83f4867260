//! Follows the tutorial on scenarios: once for the real game, and once for its pictures.

use std::path::{Path, PathBuf};

use egui::{Key, Modifiers, vec2};
use erdwerk_project::{Project, copy_out};
use erdwerk_source::Severity;

use crate::tests::{Driver, Launch, folder_with};

/// Something like a photo of a green stone, in a size that no game likes.
fn write_photo(file: &Path) {
    let wave = |x: u32, y: u32| {
        let [x, y] = [x as f32 / 300.0, y as f32 / 220.0].map(|part| part * std::f32::consts::TAU);
        (3.0 * x + 2.0 * (2.0 * y).sin() + (5.0 * x + 3.0 * y).sin()).sin() * 0.5 + 0.5
    };
    let colour = |light: f32| [30.0 + 40.0 * light, 130.0 + 60.0 * light, 85.0 + 45.0 * light];
    let pixel = |x, y| image::Rgb(colour(wave(x, y)).map(|channel| channel as u8));
    image::RgbImage::from_fn(300, 220, pixel).save(file).unwrap();
}

/// Goes as far as the dialog for the texture. Returns the editor, and the scenario's folder.
fn begin(outer: &Path, game: &Path, gpu: bool) -> (Driver, PathBuf) {
    let (folder, photo) = (outer.join("My scenarios"), outer.join("Jade.jpg"));
    std::fs::create_dir(&folder).unwrap();
    write_photo(&photo);
    let mut lab = Driver::launch(Launch { path: Some(folder.clone()), gpu, ..Launch::default() });
    lab.click("Material lab workspace");
    lab.click("Pause");
    lab.click("Use the game's materials…");
    lab.enter("Path", game.to_str().unwrap());
    lab.command("New scenario…");
    lab.click("Create");
    lab.click("New material…");
    lab.pick("Starts as", "Solid");
    lab.enter("New name", "Jade");
    lab.drop_file(&photo);
    (lab, folder.join("Valley.ocs"))
}

fn draw_jade(lab: &mut Driver) {
    lab.click("Add");
    lab.click("Edit the map's script");
    let (script, end) = (lab.text("Valley.ocs/Map.c"), "\treturn true;");
    lab.fill("File text", &script.replace(end, &format!("\tDrawSpots(\"Jade\", 5, 6);\n{end}")));
}

fn paint_a_bridge(lab: &mut Driver) {
    lab.click("Turn the map into a bitmap");
    lab.click("Material Brick");
    lab.click("Map rectangle");
    let middle = lab.rect("Map view").center();
    lab.drag(middle + vec2(-65.0, -134.0), middle + vec2(85.0, -130.0));
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_real_game_plays_the_result() {
    let outer = folder_with(&[]);
    let (mut lab, scenario) = begin(outer.path(), &testkit::openclonk(), false);
    draw_jade(&mut lab);
    lab.press(Modifiers::COMMAND, Key::S);
    assert_eq!(lab.session().problems.count(Severity::Error), 0);
    let generated = copy_out(lab.session().project.vfs(), &scenario, outer.path()).unwrap();
    let jade = lab.amount("Jade");
    paint_a_bridge(&mut lab);
    let brick = lab.amount("Brick");
    lab.press(Modifiers::COMMAND, Key::S);

    let rounds = testkit::start_without_complaints(&[generated, scenario]);
    // The game draws a seed of its own for the script, but the bitmap is the previewed map.
    assert!(rounds[0]["Jade"] > 0);
    for (material, ours) in [("Jade", jade), ("Brick", brick)] {
        assert!(rounds[1][material].abs_diff(ours) < ours / 5, "{material}: {ours}, {rounds:?}");
    }
}

/// The starter's materials stand in for the game's, whose art is not ours to publish.
#[test]
#[ignore = "needs a graphics adapter"]
fn pictures() {
    let (outer, starter) = (folder_with(&[]), Project::starter());
    let game = outer.path().join("Game");
    copy_out(starter.vfs(), &starter.root().join("Material.ocg"), &game).unwrap();
    let (mut lab, _) = begin(outer.path(), &game, true);
    // The status bar would show the temporary folder.
    let window = Some(lab.harness.ctx.content_rect().with_max_y(696.0));
    lab.docs_picture("new-texture", window);
    draw_jade(&mut lab);
    lab.click("Shares panel");
    lab.docs_picture("lab-map", window);
    paint_a_bridge(&mut lab);
    lab.click("Material panel");
    lab.docs_picture("lab-painting", window);
}
