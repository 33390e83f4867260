//! Tools, time, comparing, and what a run can be saved as.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::NodeT;
use erdwerk_project::check::Lookup;
use erdwerk_project::simulation::Setup;

use super::small_lab;
use crate::tests::{Driver, Launch, folder_with};

#[test]
fn each_tool_does_its_work() {
    let (_folder, mut lab) = small_lab();
    lab.play(2);
    lab.click("Pause");
    lab.enter("Tool size", "6");
    for (tool, x) in [("Erase", 80.0), ("Dig", 110.0), ("Shake", 140.0), ("Blast", 170.0)] {
        assert!(lab.has_at([x, 92.0], "Earth"));
        lab.use_tool(tool, [x, 90.0]);
        assert!(lab.has_at([x, 92.0], "Sky"), "{tool}");
    }
    lab.use_tool("Pick and pan", [60.0, 90.0]);
    lab.click("Paint");
    assert!(lab.shows("Paint Earth"));
    lab.drag(lab.point([60.0, 20.0], 0, 1), lab.point([180.0, 20.0], 0, 1));
    assert!([60.0, 91.0, 133.0, 180.0].into_iter().all(|x| lab.has_at([x, 20.0], "Earth")));
}

#[test]
fn the_weather_acts_on_the_world() {
    let (_folder, mut lab) = small_lab();
    lab.click("Material Ice");
    lab.use_tool("Paint", [150.0, 30.0]);
    let ice = lab.amount("Ice");
    lab.enter("Temperature", "80");
    lab.play(200);
    assert!(ice > 0 && lab.amount("Ice") < ice);
}

#[test]
fn time_stops_steps_and_rewinds_and_a_paused_lab_sleeps() {
    let (_folder, mut lab) = small_lab();
    lab.play(100);
    lab.use_tool("Dig", [150.0, 90.0]);
    lab.click("Pause");
    let end = lab.frame();
    lab.click("Step one frame");
    assert_eq!(lab.frame(), end + 1);
    lab.harness.remove_cursor();
    lab.harness.run_steps(30);
    assert!(lab.is_asleep());

    let timeline = lab.rect("Timeline");
    lab.click_at(
        timeline.left_center() + vec2(timeline.width() / 4.0, 0.0),
        PointerButton::Primary,
        Modifiers::NONE,
    );
    assert!((1..end / 2).contains(&lab.frame()) && lab.has_at([150.0, 90.0], "Earth"));
    // What was done is done again.
    lab.click("Play");
    lab.play(end);
    assert!(lab.has_at([150.0, 90.0], "Sky"));

    lab.click("Objects workspace");
    lab.harness.remove_cursor();
    lab.harness.run_steps(30);
    assert!(lab.is_asleep());
}

#[test]
fn saved_and_edited_run_side_by_side_on_the_same_input() {
    let (_folder, mut lab) = small_lab();
    lab.click("Material panel");
    lab.enter("MaxSlide", "10000");
    lab.click("Compare with saved");
    lab.click("Dig");
    lab.click_at(lab.point([170.0, 95.0], 1, 2), PointerButton::Primary, Modifiers::NONE);
    lab.play(200);
    let has = |lab: &mut Driver, pixel, material| {
        [0, 1].map(|side| lab.hovers(lab.point(pixel, side, 2), material))
    };
    assert_eq!(has(&mut lab, [90.0, 79.0], "Water"), [false, true]);
    assert_eq!(has(&mut lab, [170.0, 95.0], "Earth"), [false, false]);
}

#[test]
fn the_view_zooms_about_the_pointer() {
    let (_folder, mut lab) = small_lab();
    lab.click("Pause");
    let (anchor, other) = (lab.point([100.0, 50.0], 0, 1), lab.point([100.0, 90.0], 0, 1));
    lab.harness.hover_at(anchor);
    lab.harness.event(Event::Zoom(4.0));
    lab.harness.run_steps(30);
    assert!(lab.shows("100, 50 · ") && lab.hovers(other, "Sky"));
    lab.press(Modifiers::NONE, Key::F);
    assert!(lab.hovers(other, "Earth"));
}

#[test]
fn a_saved_scene_replays_to_the_same_hash() {
    let (folder, mut lab) = small_lab();
    lab.use_tool("Pour", [150.0, 30.0]);
    lab.enter("Wind", "40");
    lab.click("Pressure");
    lab.use_tool("Blast", [10.0, 85.0]);
    lab.click("Save run as scene…");
    lab.enter("New name", "mine");
    lab.press(Modifiers::COMMAND, Key::S);

    let text = lab.text("scenes/mine.scene.toml");
    assert!(
        ["cast", "wind", "pressure = true", "blast"].iter().all(|word| text.contains(word)),
        "{text}"
    );
    let file = folder.path().join("scenes/mine.scene.toml");
    let mut replay = Setup::load(&erdwerk_source::Vfs::new(), &file, &Lookup::default())
        .unwrap()
        .start()
        .unwrap();
    (0..super::numbers(&text)[0]).for_each(|_| _ = replay.step());
    assert!(text.contains(&format!("has the hash {} ", replay.sample().hash)), "{text}");

    lab.pick("Played world", "Blank world");
    assert_eq!(lab.amount("Earth"), 0);
    lab.pick("Played world", "scenes/mine.scene.toml");
    assert!(lab.amount("Earth") > 0);
}

#[test]
fn the_run_and_the_group_are_exported() {
    let (folder, mut lab) = small_lab();
    lab.play(20);
    for (command, name, start) in [
        ("GIF of the run…", "run.gif", &b"GIF89a"[..]),
        ("Material group…", "Out.ocg", b"\x1e\x8c"),
    ] {
        let out = folder.path().join(name);
        lab.command(command);
        lab.enter("Path", &out.to_string_lossy());
        assert!(std::fs::read(out).unwrap().starts_with(start), "{command}");
    }
}

#[test]
fn no_text_of_the_starter_is_clipped() {
    let mut lab = Driver::starter();
    lab.click("Material lab workspace");
    lab.click("Pause");
    lab.click("Material Seed");
    for panel in ["Reactions", "Ledger", "Timers", "Amounts", "Landscape"] {
        lab.click(&format!("{panel} panel"));
        assert_eq!(lab.clipped_texts(), [""; 0], "{panel}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_blast_changes_a_small_part_of_the_picture() {
    let mut lab = Driver::launch(Launch { gpu: true, ..Launch::default() });
    lab.click("Material lab workspace");
    lab.click("Pause");
    let view = lab.rect("Landscape view");
    let before = lab.pixels(view);
    lab.click("Blast");
    lab.click_at(view.center() + vec2(0.0, 60.0), PointerButton::Primary, Modifiers::NONE);
    let changed =
        lab.pixels(view).pixels().zip(before.pixels()).filter(|(now, then)| now != then).count();
    assert!((20..before.len() / 40).contains(&changed), "{changed}");
}

#[test]
fn flames_can_be_switched_off_and_a_saved_scene_says_so() {
    let folder = folder_with(&[
        ("Oil.ocm", "[Material]\nName=Oil\nDensity=25\nInstable=1\nMaxSlide=1000\nInflammable=1\n"),
        ("Lava.ocm", "[Material]\nName=Lava\nDensity=50\nIncendiary=1\n"),
        (
            "fire.scene.toml",
            "size = [200, 100]\n[[step]]\ndo = 'fill'\nmaterial = 'Lava'\nrect = [0, 80, 200, 20]\n\
             [[step]]\nframe = 150\ndo = 'cast'\nmaterial = 'Oil'\nat = [100, 70]\ncount = 300\nspeed = 5\n",
        ),
    ]);
    let oil_left = [true, false].map(|has_flames| {
        let mut lab = Driver::open(&folder.path().join("fire.scene.toml"));
        if !has_flames {
            lab.click("Flames");
        }
        lab.play(500);
        lab.click("Save run as scene…");
        lab.enter("New name", "mine");
        assert_eq!(lab.text("mine.scene.toml").contains("flames = false"), !has_flames);
        lab.amount("Oil")
    });
    assert!(oil_left[0] < oil_left[1], "{oil_left:?}");
}

#[test]
fn a_scene_that_would_play_differently_promises_no_hash() {
    let (_folder, mut lab) = small_lab();
    lab.play(5);
    lab.enter("MaxSlide", "9");
    lab.click("Save run as scene…");
    lab.enter("New name", "mine");
    assert!(
        lab.shows("will play differently") && !lab.text("scenes/mine.scene.toml").contains("hash")
    );
}

#[test]
fn the_view_says_when_it_does_not_show_what_the_files_say() {
    let spawn = "size = [100, 100]\n[[step]]\ndo = 'spawn'\nobject = 'Crate'\nname = 'a'\nposition = [1, 0, 0]\n";
    let expect = "size = [100, 100]\n[[expect]]\nframe = 2\npath = ['landscape', 'Goo']\nmin = 5\n";
    for (goo, scene, warning) in [
        ("Density=wet", "size = [100, 100]\n", "Goo.ocm has errors"),
        (
            "",
            "size = [100, 100]\n[[step]]\ndo = 'dance'\n",
            "A blank world stands in for a.scene.toml",
        ),
        ("", spawn, "only the proving ground shows them"),
        ("", expect, "An expectation failed"),
    ] {
        let goo = format!("[Material]\nName=Goo\n{goo}\n");
        let folder = folder_with(&[
            ("Goo.ocm", &goo),
            ("Crate.object.toml", "type = 'building'\n"),
            ("a.scene.toml", scene),
        ]);
        let mut lab = Driver::open(&folder.path().join(if scene == spawn {
            "Goo.ocm"
        } else {
            "a.scene.toml"
        }));
        if scene == spawn {
            lab.pick("Played world", "a.scene.toml");
        }
        lab.play(5);
        assert!(lab.shows(warning), "{warning}");
    }
}

#[test]
fn a_scene_that_is_broken_while_it_runs_says_so() {
    let (_folder, mut lab) = small_lab();
    lab.click("Source panel");
    lab.pick("Shown file", "scenes/column.scene.toml");
    lab.fill("File text", "size = [200,");
    assert!(lab.shows("column.scene.toml has errors") && lab.amount("Water") == 800);
}

#[test]
fn the_world_follows_the_projects_rules() {
    let (folder, mut lab) = small_lab();
    let has_pressure =
        |lab: &Driver| lab.control("Pressure").accesskit_node().toggled() == Some(true.into());
    assert!(!has_pressure(&lab));
    std::fs::write(folder.path().join("erdwerk.toml"), "[rules]\npressure = true\n").unwrap();
    lab.wait_until("pressure is on", has_pressure);
}

#[test]
fn a_material_that_is_added_during_the_run_has_changed_by_all_its_pixels() {
    let (_folder, mut lab) = small_lab();
    lab.play(6);
    lab.click("Pause");
    lab.click("New material…");
    lab.pick("Starts as", "Solid");
    lab.enter("New name", "Salt");
    lab.use_tool("Paint", [100.0, 30.0]);
    lab.click("Play");
    lab.play(4);
    let painted = lab.amount("Salt");
    lab.click("Amounts panel");
    assert!(painted > 0 && lab.shows(&format!("+{painted}")));
}

#[test]
fn a_scenarios_own_materials_stay_its_own_in_the_scene_of_its_run() {
    for (settings, scene) in
        [(None, "run.scene.toml"), (Some(("erdwerk.toml", "")), "scenes/run.scene.toml")]
    {
        let files = [
            ("Scenario.txt", "[Landscape]\nMapZoom=1\n"),
            ("Landscape.txt", "map M { overlay { mat=Salt; y=50; }; };"),
            ("Material.ocg/Salt.ocm", "[Material]\nName=Salt\nDensity=50\nTextureOverlay=sand\n"),
            ("Material.ocg/TexMap.txt", "OverloadMaterials\nOverloadTextures\n100=Salt-sand\n"),
        ];
        let folder = folder_with(&Vec::from_iter(files.into_iter().chain(settings)));
        let mut lab = Driver::open(&folder.path().join("Scenario.txt"));
        lab.click("Pause");
        lab.command("Save run as scene…");
        lab.enter("New name", "run");
        lab.pick("Played world", scene);
        let listed = lab.drawn_texts();
        assert!(
            listed.contains(&"own".to_owned()) && !listed.contains(&"overrides".to_owned()),
            "{scene}: {listed:?}"
        );
    }
}
