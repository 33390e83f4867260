//! `erdwerk simulate`

use crate::Sandbox;
use image::AnimationDecoder;
use serde_json::{Value, json};

const RAIN: &str = r#"size = [120, 100]
step = [{ do = "cast", material = "Water", at = [60, 10], count = 10, speed = 20, until = 19 }]
probe = [{ name = "floor", rect = [0, 90, 120, 10] }]
"#;

fn with_rain() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rain.toml", RAIN);
    sandbox
}

#[track_caller]
fn samples(sandbox: &Sandbox, line: &str) -> Vec<Value> {
    let result = sandbox.run(&format!("simulate {line} --json")).exits(0).json();
    result["samples"].as_array().unwrap().clone()
}

fn frames(samples: &[Value]) -> Vec<u64> {
    samples.iter().map(|sample| sample["frame"].as_u64().unwrap()).collect()
}

fn expecting(min: u32) -> String {
    format!("{RAIN}[[expect]]\nframe = 7\npath = ['loose', 'Water']\nmin = {min}\n")
}

fn material(name: &str, keys: &str) -> String {
    format!("[Material]\nName={name}\n{keys}\n")
}

#[test]
fn samples_fall_on_every_kth_frame_and_the_last() {
    let run = with_rain().run("simulate rain.toml --frames 250 --every 100 --json").exits(0);
    let (result, timing) = (run.json(), |key: &str| run.json()["timing"][key].as_f64().unwrap());
    assert_eq!(frames(result["samples"].as_array().unwrap()), [100, 200, 250]);
    let last = &result["samples"][2];
    assert_eq!(last["landscape"], json!({ "Water": 200 }));
    assert_eq!(last["probes"], json!({ "floor": { "Water": 200 } }));
    assert!(["loose", "objects", "units"].iter().all(|key| last[key] == json!({})));
    assert!(u64::from_str_radix(last["hash"].as_str().unwrap(), 16).is_ok());
    assert!(0.0 < timing("ms_per_frame") && timing("ms_per_frame") <= timing("worst_ms"));
    assert_eq!(run.stderr, "");
}

#[test]
fn a_person_gets_a_table() {
    let run = with_rain().run("simulate rain.toml --frames 250").exits(0);
    let table = "  Material  Landscape  Loose  floor\n  Water           200      -    200\n";
    assert!(run.stdout.starts_with("Frame 250 (hash ") && run.stdout.contains(table), "{run:?}");
}

#[test]
fn the_seed_changes_the_hash_and_threads_do_not() {
    let sandbox = with_rain();
    let hash =
        |flags| samples(&sandbox, &format!("rain.toml --frames 20 {flags}"))[0]["hash"].clone();
    assert_eq!(hash("--threads 1"), hash("--threads 8 --seed 1"));
    assert_ne!(hash(""), hash("--seed 2"));
}

#[test]
fn materials_come_from_the_command_line_else_the_project_else_the_starter() {
    let sandbox = with_rain();
    let loose =
        |flags| samples(&sandbox, &format!("rain.toml --frames 1 {flags}"))[0]["loose"].clone();
    assert_eq!(loose(""), json!({ "Water": 10 }));
    sandbox.write("Material.ocg/a.ocm", material("WATER", "Density=25"));
    assert_eq!(loose(""), json!({ "WATER": 10 }));

    sandbox.write("base/a.ocm", material("water", "Density=25"));
    let reaction =
        "Density=25\n[Reaction]\nType=Script\nTargetSpec=Sky\nScriptFunc=Age\nExecMask=1";
    sandbox.write("mod/b.ocm", material("Water", reaction));
    sandbox.write("base/c.ocm", material("Steam", ""));
    sandbox.write(
        "mod/Age.c",
        r#"global func Age(a, b, c, d, e, f, kind) { kind = Material("Steam"); }"#,
    );
    assert_eq!(loose("--materials base"), json!({ "water": 10 }));
    assert_eq!(loose("--materials base --materials mod"), json!({ "Steam": 10 }));
}

#[test]
fn the_projects_rules_apply_unless_the_scene_has_its_own() {
    let sandbox = with_rain();
    sandbox.write("Water.ocm", material("Water", "Density=25\nMaxAirSpeed=5"));
    let falling =
        |scene| samples(&sandbox, &format!("{scene} --frames 120"))[0]["loose"]["Water"] == 200;
    assert!(!falling("rain.toml"));
    sandbox.write("erdwerk.toml", "rules = { max_air_speed = true }");
    sandbox.write("scenes/own.toml", format!("rules = {{ max_air_speed = false }}\n{RAIN}"));
    assert!(falling("rain.toml") && !falling("scenes/own.toml"));
}

#[test]
fn expectations_make_a_scene_a_test() {
    let sandbox = Sandbox::new();
    sandbox.write("good.toml", expecting(70));
    assert!(sandbox.run("simulate good.toml").exits(0).stdout.contains("1 of 1 expectation met"));

    sandbox.write("bad.toml", expecting(71));
    let run = sandbox.run("simulate bad.toml --frames 10 --json").exits(1);
    let run = run.complains(&["bad.toml:6", "at frame 7, loose.Water is 70; expected at least 71"]);
    assert_eq!(frames(run.json()["samples"].as_array().unwrap()), [10]);
}

#[test]
fn an_expectation_past_the_last_frame_is_still_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("good.toml", expecting(70));
    sandbox.write("bad.toml", expecting(71));
    assert_eq!(frames(&samples(&sandbox, "good.toml --frames 5")), [5]);
    sandbox.run("simulate bad.toml --frames 5").exits(1).complains(&["at frame 7"]);
    sandbox.run("simulate bad.toml --frames 5 --skip-expectations").exits(0);
}

#[test]
fn an_expectation_before_a_snapshot_passes_only_if_that_run_met_it() {
    let sandbox = with_rain();
    sandbox.write("good.toml", expecting(70));
    sandbox.write("bad.toml", expecting(71));
    sandbox.write("other.toml", expecting(70).replace("count = 10", "count = 1"));
    let resume = |saved: &str, resumed: &str| {
        sandbox.run(&format!("simulate {saved}.toml --frames 10 --save saved"));
        sandbox.run(&format!("simulate {resumed}.toml --frames 20 --resume saved"))
    };
    assert!(resume("good", "good").exits(0).stdout.contains("1 of 1 expectation met"));
    for (saved, resumed) in [("rain", "good"), ("bad", "bad"), ("good", "bad"), ("good", "other")] {
        resume(saved, resumed).exits(1).complains(&["expectation of frame 7 is not checked"]);
    }
}

#[test]
fn a_misspelt_name_is_an_error_and_no_count_of_0() {
    let sandbox = Sandbox::with_starter();
    for (line, complaint) in [
        ("expect = [{ frame = 1, path = ['objects', 'Nuget'], max = 0 }]", "yields `Nuget`"),
        ("expect = [{ frame = 1, path = ['units', 'Nuget#1'], max = 0 }]", "yields `Nuget`"),
        ("step = [{ do = 'stop', unit = 'nobody' }]", "unknown unit `nobody`"),
    ] {
        sandbox.write("typo.toml", format!("size = [100, 100]\n{line}"));
        sandbox.run("simulate typo.toml --frames 1").exits(1).complains(&[complaint]);
    }
}

#[test]
fn an_empty_scene_is_an_error() {
    let sandbox = Sandbox::new();
    for text in ["", "\u{feff}\r\n# to do\r\n", "seed = 3"] {
        sandbox.write("a.scene.toml", text);
        sandbox.run("simulate a.scene.toml --frames 1").exits(1).complains(&["nothing to play"]);
        sandbox.run("check .").exits(1);
    }
}

#[test]
fn a_material_with_an_error_fails_the_run() {
    let sandbox = with_rain();
    for keys in ["[Reaction]\nType=Puff\nTargetSpec=Sky", "Density=thick", "BlastShiftTo=Nothing"] {
        sandbox.write("mod/Water.ocm", material("Water", keys));
        let run = sandbox.run("simulate rain.toml --frames 1 --materials mod --json").exits(1);
        assert_eq!(run.stderr.matches("mod/Water.ocm:").count(), 1, "{}", run.stderr);
        assert_eq!(run.json()["samples"][0]["frame"], 1, "the run goes on");
    }
}

#[test]
fn the_starter_never_plays_in_place_of_the_users_materials() {
    let sandbox = with_rain();
    let play = |scene: &str| sandbox.run(&format!("simulate {scene} --frames 1 --json"));
    let groups = |scene| play(scene).exits(0).json()["groups"].clone();
    sandbox.write("unrelated/Goo.ocm", material("Goo", ""));
    assert_eq!(groups("rain.toml"), json!(["(starter)/Material.ocg"]));
    sandbox.write("deep/down/a.ocm", material("Water", "Density=25"));
    play("rain.toml").exits(2).complains(&["--materials deep/down"]);
    sandbox.write("mats/a.ocm", material("Water", "Density=25"));
    assert_eq!(groups("rain.toml"), json!(["mats"]));
    assert!(sandbox.run("simulate rain.toml --frames 1").stdout.contains("materials of mats\n"));
    sandbox.write("more/a.ocm", material("Ice", ""));
    play("rain.toml").exits(2).complains(&["`mats`, `more`"]);

    sandbox.write("Material.ocg/a.ocm", material("Water", "Density=25"));
    sandbox.write("scenes/rain.toml", RAIN);
    play("scenes/rain.toml").exits(2).complains(&["--materials scenes/../Material.ocg"]);
}

#[test]
fn a_limit_that_leaves_something_out_fails_the_run() {
    let sandbox = with_rain();
    let reaction =
        "Density=25\n[Reaction]\nType=Script\nTargetSpec=Sky\nScriptFunc=Spin\nExecMask=1";
    sandbox.write("mod/Water.ocm", material("Water", reaction));
    sandbox.write("mod/Spin.c", "global func Spin() { while (true) {} }");
    sandbox.run("simulate rain.toml --frames 2").exits(1).complains(&["ran out of fuel"]);

    let sandbox = Sandbox::with_starter();
    sandbox.write("Nugget.object.toml", "type = 'decal'\n[[node]]\nname = 'a'\nrole = 'body'");
    sandbox.run("set Material.ocg/Earth.ocm Dig2Object=Nugget Dig2ObjectRatio=1").exits(0);
    let area = "rect = [0, 0, 100, 100]";
    let steps = format!(
        "{{ do = 'fill', material = 'Earth', {area} }}, {{ do = 'dig', {area}, request = true }}"
    );
    sandbox
        .write("dig.toml", format!("size = [100, 100]\npixels_per_metre = 0.1\nstep = [{steps}]"));
    sandbox.run("simulate dig.toml --frames 5").exits(1).complains(&["yields stop at 1000 units"]);
}

#[test]
fn a_keyword_may_have_any_letter_case() {
    let sandbox = with_rain();
    sandbox.write("loud.toml", RAIN.replace("cast", "Cast"));
    assert_eq!(
        samples(&sandbox, "loud.toml --frames 3"),
        samples(&sandbox, "rain.toml --frames 3")
    );
}

#[test]
fn a_snapshot_is_read_whatever_its_size() {
    let sandbox = with_rain();
    samples(&sandbox, "rain.toml --frames 1 --save saved");
    let file = std::fs::File::options().write(true).open(sandbox.path("saved")).unwrap();
    file.set_len(520 << 20).unwrap();
    // Only a reader that takes all of it can find the padding at fault.
    sandbox.run("simulate rain.toml --frames 2 --resume saved").exits(1).complains(&["checksum"]);
}

#[test]
fn a_faulty_scene_exits_1_and_wrong_usage_2() {
    let sandbox = with_rain();
    sandbox.write("typo.toml", RAIN.replace("Water", "Watr").replace("[0, 90,", "[0, 900,"));
    let run = sandbox.run("simulate typo.toml --frames 1 --json").exits(1);
    let run = run.complains(&[
        "typo.toml:2",
        "did you mean `Water`?",
        "typo.toml:3",
        "outside the landscape",
    ]);
    assert_eq!(run.stdout, "");
    for flags in [
        "",
        "--frames -1",
        "--frames 1 --every 0",
        "--frames 1 --threads 0",
        "--frames 1 --out run.avi",
        "--frames 1 --materials nowhere",
        "--frames 1 --resume nothing",
        "--frames 1 --save rain.toml/x",
    ] {
        sandbox.run(&format!("simulate rain.toml {flags}")).exits(2);
    }
    sandbox.run("simulate nothing.toml --frames 1").exits(2).complains(&["nothing.toml"]);
}

#[test]
fn a_resumed_run_has_the_later_samples_of_the_unbroken_one() {
    let sandbox = Sandbox::with_starter();
    for scene in ["scenes/dam.scene.toml", "scenes/battle.scene.toml"] {
        let unbroken = samples(&sandbox, &format!("{scene} --frames 250 --every 50"));
        samples(&sandbox, &format!("{scene} --frames 100 --save saved"));
        assert_eq!(
            samples(&sandbox, &format!("{scene} --frames 250 --every 50 --resume saved")),
            unbroken[2..]
        );
    }
}

/// The files in `stored` were written for format 1. They must keep opening, so never rewrite them.
#[test]
fn a_stored_scene_and_its_snapshot_still_open() {
    let stored = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/stored");
    let mut command = Sandbox::new().command();
    command.current_dir(stored).args([
        "simulate",
        "run.scene.toml",
        "--resume",
        "format-1.snapshot",
    ]);
    let run = crate::Run::of(&mut command).exits(0);
    assert!(run.stdout.contains("6 of 6 expectations met"), "{run:?}");
}

#[test]
fn a_snapshot_that_does_not_fit_is_refused() {
    let sandbox = with_rain();
    samples(&sandbox, "rain.toml --frames 10 --save saved");
    let resume = |flags: &str| sandbox.run(&format!("simulate rain.toml --resume {flags}"));
    resume("saved --frames 9").exits(2).complains(&["at frame 10"]);
    resume("rain.toml --frames 20").exits(1).complains(&["not a snapshot"]);
    sandbox.write("mod/Water.ocm", material("Water", "Density=25"));
    resume("saved --frames 20 --materials mod").exits(1).complains(&["saved with other materials"]);
}

#[test]
fn every_scene_of_the_starter_plays_and_meets_its_expectations() {
    let sandbox = Sandbox::with_starter();
    let scenes =
        std::fs::read_dir(sandbox.path("scenes")).unwrap().map(|entry| entry.unwrap().file_name());
    let scenes: Vec<_> = scenes
        .filter_map(|name| name.into_string().ok())
        .filter(|name| name.ends_with(".toml"))
        .collect();
    assert!(scenes.iter().any(|name| name == "dam.scene.toml"));
    for name in scenes {
        let has_expectations = sandbox.read(&format!("scenes/{name}")).contains("expect");
        let frames = if has_expectations { "" } else { "--frames 100" };
        assert_eq!(sandbox.run(&format!("simulate scenes/{name} {frames}")).exits(0).stderr, "");
    }
}

#[test]
fn a_refused_order_is_a_warning_and_the_log_tells_the_rest() {
    let sandbox = Sandbox::with_starter();
    sandbox.write(
        "scenes/alone.toml",
        "step = [{ do = 'spawn', object = 'Tank', name = 'a', position = [1, 0, 2] }, { do = 'leave', unit = 'a' }]",
    );
    let run = sandbox.run("simulate scenes/alone.toml --frames 5 --log --json").exits(0);
    let run = run.complains(&["warning", "it is not in a seat", "a appears as Tank"]);
    let unit = &run.json()["samples"][0]["units"]["a"];
    let values =
        ["object", "role", "hit_points", "position", "states"].map(|key| unit[key].clone());
    assert_eq!(json!(values), json!(["Tank", "tank", 400.0, [1.0, 0.0, 2.0], ["idle"]]));
}

#[test]
fn steps_keep_to_the_projects_vocabularies() {
    let sandbox = Sandbox::with_starter();
    sandbox.write(
        "words.toml",
        "step = [{ do = 'guard', unit = 'a', roles = ['tnak'] }, { do = 'damage', unit = 'a', amount = 1, damage_type = 'zap' }]",
    );
    sandbox
        .run("simulate words.toml --frames 1")
        .exits(1)
        .complains(&["did you mean `tank`?", "unknown damage type `zap`"]);
}

#[test]
fn a_landscape_is_drawn_and_filmed() {
    let sandbox = with_rain();
    samples(&sandbox, "rain.toml --frames 250 --out rain.png");
    let picture = image::open(sandbox.path("rain.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (120, 100));
    assert_ne!(picture[(60, 99)], picture[(60, 95)], "water lies under the sky");

    samples(&sandbox, "rain.toml --frames 20 --out rain.gif --size 60x60");
    let bytes = std::io::Cursor::new(std::fs::read(sandbox.path("rain.gif")).unwrap());
    let film =
        image::codecs::gif::GifDecoder::new(bytes).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!((film.len(), film[0].buffer().dimensions()), (10, (60, 50)));
    assert_ne!(film[0].buffer(), film[9].buffer());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn units_are_filmed_on_either_ground() {
    let sandbox = Sandbox::with_starter();
    for scene in ["dam", "battle"] {
        let film = "--frames 4 --out units.gif --size 96x54";
        sandbox.run(&format!("simulate scenes/{scene}.scene.toml {film}")).exits(0);
        assert_eq!(image::image_dimensions(sandbox.path("units.gif")).unwrap(), (96, 54));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_film_names_the_art_that_it_lacks() {
    let sandbox = Sandbox::with_starter();
    sandbox.write("art/kit.png", "no picture");
    let run = sandbox.run("simulate scenes/battle.scene.toml --frames 1 --out a.png --size 32x32");
    run.exits(0).complains(&["warning", "kit.png"]);
}

#[test]
#[ignore = "needs OpenClonk"]
fn real_scenarios_play_from_their_packs() {
    let game = testkit::openclonk();
    let simulate = |scenario: &str| {
        Sandbox::new().run_with([
            "simulate",
            game.join(scenario).to_str().unwrap(),
            "--frames",
            "3",
            "--json",
        ])
    };
    assert!(
        simulate("Arena.ocf/Ruins.ocs").exits(0).json()["samples"][0]["landscape"]["Brick"]
            .as_u64()
            > Some(0)
    );
    let generated = simulate("Worlds.ocf/GoldRush.ocs").exits(0).json();
    assert!(generated["samples"][0]["landscape"]["Gold"].as_u64() > Some(0));
}
