//! Choosing a game, comparing two, and playing in the real one.

use erdwerk_ocm::Game;
use erdwerk_source::Severity;
use tempfile::TempDir;

use super::{SCENE, WATER, WATER_FILE};
use crate::tests::{Driver, folder_with};

/// Sand rains on the floor, and becomes water there unless a named target is void.
fn raining_project() -> TempDir {
    let sand = "[Material]\nName=Sand\nDensity=50\n\
        [Reaction]\nType=Convert\nTargetSpec=Earth\nConvertMat=Water\nCheckSlide=0\n";
    let rain =
        "[[step]]\ndo = 'cast'\nmaterial = 'Sand'\nat = [150, 70]\ncount = 200\nframe = 30\n";
    folder_with(&[
        ("erdwerk.toml", "format = 1\n"),
        (WATER_FILE, WATER),
        ("Material.ocg/Earth.ocm", "[Material]\nName=Earth\nDensity=50\nDigFree=1\n"),
        ("Material.ocg/Sand.ocm", sand),
        ("scenes/rain.scene.toml", &format!("{SCENE}{rain}")),
    ])
}

fn lab_on(folder: &TempDir, game: Option<Game>) -> Driver {
    let mut lab = Driver::open(&folder.path().join("scenes/rain.scene.toml"));
    game.iter().for_each(|game| lab.pick("Target game", game.title()));
    lab
}

#[test]
fn the_selector_chooses_the_rules_and_the_verdict_and_a_saved_scene_keeps_it() {
    let folder = raining_project();
    let mut lab = lab_on(&folder, Some(Game::OpenClonk));
    lab.play(120);
    assert_eq!(lab.amount("Sand"), 200);
    let warns_of_sand = |lab: &Driver| {
        let mut problems = lab.session().problems.all().iter();
        problems.any(|problem| {
            problem.file.ends_with("Sand.ocm") && problem.severity == Severity::Warning
        })
    };
    assert!(warns_of_sand(&lab));
    lab.click("Save run as scene…");
    lab.enter("New name", "mine");
    assert!(lab.text("scenes/mine.scene.toml").contains("game = \"openclonk\""));

    lab.pick("Target game", "Erdwerk");
    lab.play(120);
    assert!(lab.amount("Sand") < 100);
    assert!(!warns_of_sand(&lab));
}

#[test]
fn two_games_run_side_by_side_on_the_same_input_and_take_the_same_edits() {
    let folder = raining_project();
    let mut lab = lab_on(&folder, None);
    lab.use_tool("Dig", [100.0, 95.0]);
    let dug_at = lab.frame();
    lab.pick("Comparison", "OpenClonk");
    lab.click("Material Water");
    lab.click("Material panel");
    lab.enter("MaxSlide", "10000");
    lab.play(dug_at + 300);

    let has = |lab: &mut Driver, pixel, material| {
        [0, 1].map(|side| lab.hovers(lab.point(pixel, side, 2), material))
    };
    assert_eq!(has(&mut lab, [150.0, 79.0], "Sand"), [true, false]);
    assert_eq!(has(&mut lab, [100.0, 95.0], "Earth"), [false, false]);
    assert_eq!(has(&mut lab, [60.0, 79.0], "Water"), [true, true]);
    assert!(lab.shows("OpenClonk") && lab.shows("Erdwerk"));
}

#[cfg(unix)]
#[test]
fn the_game_is_started_on_the_edited_materials_and_is_remembered() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, game) = (raining_project(), TempDir::new().unwrap());
    let program = game.path().join("openclonk");
    let script =
        "#!/bin/sh\ncat \"$3\"/Material.ocg/*Water.ocm \"$3\"/*.ocd/Script.c >> \"$0.saw\"\n";
    std::fs::write(&program, script).unwrap();
    std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
    let seen = || std::fs::read_to_string(game.path().join("openclonk.saw")).unwrap();

    let mut lab = lab_on(&folder, Some(Game::OpenClonk));
    lab.click("Material Water");
    lab.click("Material panel");
    lab.enter("MaxSlide", "77");
    lab.enter("Wind", "40");
    lab.command("Say where OpenClonk is…");
    lab.enter("Path", &folder.path().to_string_lossy());
    assert!(lab.shows("There is no OpenClonk here"));
    lab.enter("Path", &game.path().to_string_lossy());
    assert!(seen().contains("MaxSlide=77") && seen().contains("wind = 40"), "{}", seen());

    lab.click("Play in OpenClonk");
    assert_eq!(seen().matches("MaxSlide=77").count(), 2);
}
