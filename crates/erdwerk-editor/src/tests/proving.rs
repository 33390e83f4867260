//! "Try it": an object meets its opponents, takes orders from the mouse, and follows edits.

use egui::{Key, Modifiers, PointerButton, vec2};
use erdwerk_project::check::Lookup;
use erdwerk_project::simulation::Setup;

use super::{Driver, Launch, folder_with};

/// The starter's tank on trial, once everybody has a seat.
fn try_the_tank(mut driver: Driver, ground: Option<&str>) -> Driver {
    driver.click("Try it");
    if let Some(ground) = ground {
        driver.pick("Ground", ground);
    }
    driver.pick("Speed", "8×");
    play(&mut driver, 2.0);
    driver
}

/// Lets about so many seconds of the trial pass, at eight times the speed.
fn play(driver: &mut Driver, seconds: f32) {
    driver.harness.run_steps((seconds * 30.0 / 8.0) as usize);
}

/// Plays until the window shows `text`. Even a slow machine plays a frame for each picture.
#[track_caller]
pub(super) fn play_until(driver: &mut Driver, text: &str) {
    let is_shown = (0..3000).any(|_| {
        driver.harness.step();
        driver.shows(text)
    });
    assert!(is_shown, "{text:?} was never shown");
}

pub(super) fn right_click(driver: &mut Driver, name: &str) {
    driver.click_with(name, PointerButton::Secondary, Modifiers::NONE);
}

/// Clicks at a share of the field's width and height.
fn click_field(driver: &mut Driver, [x, y]: [f32; 2], button: PointerButton, modifiers: Modifiers) {
    let at = driver.rect("The field").lerp_inside(vec2(x, y));
    driver.click_at(at, button, modifiers);
}

/// Saves the trial as a scene, and gives its text.
fn saved_scene(driver: &mut Driver) -> String {
    driver.click("Save the trial as a scene…");
    driver.enter("New name", "mine");
    driver.text("scenes/mine.scene.toml")
}

#[test]
fn the_tank_comes_with_crew_and_opponents_and_fights_as_it_is_told() {
    let mut driver = try_the_tank(Driver::starter(), None);
    for unit in ["Tank", "Scout", "Tank 2", "Tank 3"] {
        assert!(driver.has(&format!("Unit {unit}")), "{:?}", driver.controls());
    }
    assert!(driver.shows("400 of 400 hit points") && driver.shows("States: idle"));

    right_click(&mut driver, "Tag of Tank 2");
    play_until(&mut driver, "Tank 2 loses");
    play_until(&mut driver, "becomes TankWreck");
    assert!(!driver.shows("400 of 400 hit points"), "the opponents fire back");
}

#[test]
fn orders_are_given_with_the_mouse_and_can_be_saved_as_a_scene() {
    let mut driver = try_the_tank(Driver::starter(), None);
    click_field(&mut driver, [0.3, 0.8], PointerButton::Secondary, Modifiers::NONE);
    play_until(&mut driver, "Tank arrives");

    driver.click("Unit Scout");
    driver.click("Leave the seat");
    play_until(&mut driver, "Scout leaves Tank");
    driver.click("Unit Tank");
    click_field(&mut driver, [0.2, 0.5], PointerButton::Secondary, Modifiers::NONE);
    assert!(driver.shows("Tank waits: it has no driver"));
    driver.click("Unit Scout");
    right_click(&mut driver, "Unit Tank");
    play_until(&mut driver, "Scout boards Tank as driver");

    assert!(saved_scene(&mut driver).contains("do = \"leave\"\nunit = \"Scout\""));
    let project = &driver.session().project;
    let file = project.root().join("scenes/mine.scene.toml");
    let mut replay =
        Setup::load(project.vfs(), &file, &Lookup::default()).unwrap().start().unwrap();
    let last_step = replay.scene().steps.last().unwrap().frame;
    (0..last_step + 200).for_each(|_| _ = replay.step());
    let tank = replay.world().unit(replay.unit("Tank").unwrap()).unwrap();
    assert_eq!(tank.occupant(erdwerk_play::Seat::Driver), replay.unit("Scout"));
}

#[test]
fn an_order_that_a_unit_lacks_something_for_links_to_the_field() {
    let folder = folder_with(&[("Cart.object.toml", "type = 'vehicle'\n")]);
    let mut driver = Driver::open(folder.path());
    driver.click("Try it");
    assert!(driver.shows("Cart cannot move: it is not movable.") && driver.has("Go to Guns"));
    right_click(&mut driver, "Unit Cart 2");
    assert!(driver.shows(" s:  Cart cannot shoot: it has no gun that shoots."));

    driver.click("Go to Movable");
    driver.click("Movable");
    driver.click("Has driver");
    driver.click("Try it");
    assert!(driver.shows("Cart cannot move: it needs a driver, and it has no entrance."));
    driver.click("Go to Has entrance");
    driver.click("Has entrance");
    driver.click("Try it");
    assert!(driver.shows("Cart cannot move: it needs a driver, and the project has no robot."));
}

#[test]
fn an_edit_applies_to_the_running_trial() {
    let mut driver = try_the_tank(Driver::starter(), None);
    driver.click("Hurt by a quarter");
    assert!(driver.shows("300 of 400 hit points"));

    driver.click("Objects workspace");
    driver.enter("Hit points", "800");
    driver.click("Try it");
    assert!(driver.shows("600 of 800 hit points"));
    driver.press(Modifiers::COMMAND, Key::Z);
    assert!(driver.shows("300 of 400 hit points"));
    driver.click("Restart");
    assert!(driver.shows("400 of 400 hit points"));
}

#[test]
fn a_trial_says_when_a_definition_is_broken_or_has_changed() {
    let mut driver = try_the_tank(Driver::starter(), None);
    assert!(saved_scene(&mut driver).contains("has the hash"));
    driver.click("Definition panel");
    driver.fill("File text", "type = ");
    assert!(driver.shows("Tank.object.toml has errors") && driver.has("Unit Tank"));
    driver.click("Save the trial as a scene…");
    driver.enter("New name", "later");
    assert!(driver.shows("will play differently"));
}

#[test]
fn every_object_of_the_starter_can_be_tried_on_both_grounds() {
    let mut driver = try_the_tank(Driver::starter(), None);
    for ground in ["Landscape", "Flat ground"] {
        driver.pick("Ground", ground);
        for (object, company) in [
            ("Fort", "FlakTurret"),
            ("Transporter", "Scout 2"),
            ("Trooper", "Trooper 2"),
            ("Scrap", "Jeep"),
        ] {
            driver.pick("Object on trial", object);
            assert!(
                [object, company].iter().all(|unit| driver.has(&format!("Unit {unit}"))),
                "{:?}",
                driver.controls()
            );
        }
    }
}

#[test]
fn on_a_landscape_materials_and_units_act_on_each_other() {
    let mut driver = try_the_tank(Driver::starter(), Some("Landscape"));
    driver.click("Show soil");
    click_field(&mut driver, [0.5, 0.66], PointerButton::Secondary, Modifiers::COMMAND);
    play_until(&mut driver, "Tank hits the ground");
    driver.click("Stop");

    click_field(&mut driver, [0.06, 0.6], PointerButton::Secondary, Modifiers::NONE);
    play_until(&mut driver, "on fire");
    click_field(&mut driver, [0.17, 0.6], PointerButton::Secondary, Modifiers::NONE);
    play_until(&mut driver, "Tank is put out");

    driver.click("Blast");
    click_field(&mut driver, [0.5, 0.7], PointerButton::Primary, Modifiers::NONE);
    let scene = saved_scene(&mut driver);
    assert!(
        ["size = ", "do = \"bombard\"", "do = \"blast\""].iter().all(|part| scene.contains(part)),
        "{scene}"
    );
}

#[test]
fn a_scene_with_units_of_its_own_is_played_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    erdwerk_project::Project::starter().save_as(folder.path()).unwrap();
    let driver = Driver::open(&folder.path().join("scenes/dam.scene.toml"));
    assert!(driver.has("Unit wader") && !driver.has("Unit Tank"));
}

#[test]
fn the_units_of_a_scene_get_no_orders_of_the_trials() {
    let folder = folder_with(&[(
        "scenes/calm.scene.toml",
        "[[step]]\ndo = 'spawn'\nobject = 'Tank'\nname = 'foe'\nposition = [0, 0, 0]\nteam = 1\n\
         [[step]]\nframe = 3\ndo = 'damage'\nunit = 'foe'\namount = 10\n",
    )]);
    erdwerk_project::Project::starter().save_as(folder.path()).unwrap();
    let mut driver = Driver::open(&folder.path().join("scenes/calm.scene.toml"));
    play_until(&mut driver, "foe loses");
    let scene = saved_scene(&mut driver);
    assert!(!scene.contains("guard"), "{scene}");
}

#[test]
fn an_opponent_that_joins_later_fires_at_will_too() {
    let mut driver = try_the_tank(Driver::starter(), None);
    driver.enter("Number of opponents", "0");
    driver.pick("When opponents fire", "Fire at will");
    driver.click("Add an opponent");
    click_field(&mut driver, [0.9, 0.8], PointerButton::Primary, Modifiers::NONE);
    let scene = saved_scene(&mut driver);
    assert!(scene.contains("do = \"guard\"\nunit = \"Tank 2\""), "{scene}");
}

#[test]
fn a_scene_saved_in_a_folder_without_settings_finds_its_objects() {
    let folder = folder_with(&[("Crate.object.toml", "type = 'building'\n")]);
    let mut driver = Driver::open(folder.path());
    driver.click("Try it");
    driver.click("Save the trial as a scene…");
    driver.enter("New name", "../mine");
    assert!(driver.shows("A file cannot have this name"));
    driver.enter("New name", "mine.scene.toml");
    driver.press(Modifiers::COMMAND, Key::S);

    let (vfs, file) = (erdwerk_source::Vfs::new(), folder.path().join("mine.scene.toml"));
    let mut replay = Setup::load(&vfs, &file, &Lookup::default()).unwrap().start().unwrap();
    (0..2).for_each(|_| _ = replay.step());
    assert!(replay.unit("Crate").is_some());
}

#[test]
fn a_trial_can_be_rewound_and_joined_by_more_units() {
    let mut driver = try_the_tank(Driver::starter(), None);
    driver.click("Hurt by a quarter");
    driver.pick("Object to add", "Jeep");
    driver.click("Add an opponent");
    click_field(&mut driver, [0.5, 0.8], PointerButton::Primary, Modifiers::NONE);
    driver.click("Pause");
    assert!(driver.has("Unit Jeep") && driver.shows("300 of 400 hit points"));
    driver.click("Back to the start");
    assert!(!driver.has("Unit Jeep") && driver.shows("400 of 400 hit points"));

    driver.click("Add a friend");
    click_field(&mut driver, [0.5, 0.8], PointerButton::Primary, Modifiers::NONE);
    assert!(!saved_scene(&mut driver).contains("damage"), "what lay ahead is dropped");
}

#[test]
fn a_fight_that_is_played_again_records_each_guard_once() {
    let mut driver = try_the_tank(Driver::starter(), None);
    right_click(&mut driver, "Tag of Tank 2");
    play_until(&mut driver, "Tank 2 loses");
    driver.click("Back to the start");
    assert!(!driver.shows("Tank 2 loses"));
    play_until(&mut driver, "Tank 2 loses");
    let scene = saved_scene(&mut driver);
    assert_eq!(scene.matches("do = \"guard\"\nunit = \"Tank 2\"").count(), 1, "{scene}");
}

#[test]
fn a_paused_trial_lets_the_editor_rest() {
    let mut driver = try_the_tank(Driver::starter(), None);
    assert!(driver.harness.ctx.has_requested_repaint());
    driver.click("Pause");
    driver.harness.remove_cursor();
    driver.harness.run_steps(60);
    assert!(!driver.harness.ctx.has_requested_repaint());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pictures() {
    for (ground, file) in [(None, "proving-ground"), (Some("Landscape"), "proving-landscape")] {
        let mut driver =
            try_the_tank(Driver::launch(Launch { gpu: true, ..Launch::default() }), ground);
        driver.pick("Speed", "1×");
        right_click(&mut driver, "Tag of Tank 2");
        driver.harness.run_steps(85);
        driver.click("Pause");
        driver.docs_picture(file, None);
    }
}

#[test]
fn the_log_names_a_texture_that_cannot_be_read() {
    let folder = folder_with(&[
        ("Goo.ocm", "[Material]\nName=Goo\nDensity=50\nTextureOverlay=goo\n"),
        ("goo.png", "no picture"),
        ("Crate.object.toml", "type = 'building'\n"),
        (
            "a.scene.toml",
            "size = [100, 100]\n[[step]]\ndo = 'spawn'\nobject = 'Crate'\nname = 'a'\nposition = [1, 0, 0]\n",
        ),
    ]);
    let mut driver = Driver::open(&folder.path().join("a.scene.toml"));
    assert!(driver.has("Battle log panel"));
    play_until(&mut driver, "goo.png: ");
}
