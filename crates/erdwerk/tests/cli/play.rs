//! `erdwerk play`

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::{Run, Sandbox};

const SCENE: &str = r#"
size = [300, 200]
temperature = 5
step = [
    { do = "fill", material = "Earth", rect = [0, 180, 300, 20] },
    { do = "fill", material = "Granite", circle = [220, 60, 20] },
    { do = "fill", material = "Water", rect = [0, 140, 20, 40] },
    { do = "paint", material = "Sky", circle = [220, 60, 8], frame = 5 },
    { do = "dig", rect = [250, 180, 10, 10], frame = 6 },
    { do = "cast", material = "Oil", at = [150, 100], count = 10, speed = 5, frame = 10, until = 19 },
]"#;

/// Puts a program called `openclonk` that runs `script` into the folder `game`.
fn pretend_game(sandbox: &Sandbox, script: &str) {
    sandbox.write("game/openclonk", format!("#!/bin/sh\nPATH=/bin:/usr/bin\n{script}\n"));
    std::fs::set_permissions(sandbox.path("game/openclonk"), PermissionsExt::from_mode(0o755))
        .unwrap();
}

fn play(sandbox: &Sandbox, search_path: &str, line: &str) -> Run {
    let mut command = sandbox.command();
    command.env("PATH", sandbox.path(search_path)).env_remove("ERDWERK_OPENCLONK");
    Run::of(command.arg("play").args(line.split_whitespace()))
}

#[test]
fn the_game_is_found_on_the_path_or_where_the_user_says_and_the_scenario_is_removed() {
    let sandbox = Sandbox::with_starter();
    sandbox.write("dam.scene.toml", SCENE);
    pretend_game(
        &sandbox,
        "for word; do echo \"$word\"; done > given; for word; do ls \"$word\"; done > seen 2>&1; true",
    );
    play(&sandbox, "none", "dam.scene.toml")
        .exits(2)
        .complains(&["not on the PATH", "--openclonk"]);
    play(&sandbox, "game", "dam.scene.toml --openclonk scenes")
        .exits(2)
        .complains(&["no OpenClonk here"]);

    for (search_path, flags) in
        [("game", ""), ("none", "--openclonk game"), ("none", "--openclonk game/openclonk")]
    {
        let run = play(&sandbox, search_path, &format!("dam.scene.toml --json {flags}")).exits(0);
        assert_eq!(run.json()["game"], "erdwerk");
        let (given, seen) = (sandbox.read("given"), sandbox.read("seen"));
        assert!(
            ["Scenario.txt", "Material.ocg", "Player.txt"].iter().all(|file| seen.contains(file)),
            "{seen}"
        );
        let scenario = given.lines().find(|word| word.ends_with("dam.ocs")).unwrap();
        assert!(!Path::new(scenario).exists());
    }
    play(&sandbox, "game", "dam.scene.toml -- Me.ocp").exits(0);
    assert!(
        !sandbox.read("given").contains("Erdwerk.ocp") && sandbox.read("given").contains("Me.ocp")
    );
}

#[test]
fn a_game_that_fails_is_quoted() {
    let sandbox = Sandbox::with_starter();
    sandbox.write("dam.scene.toml", SCENE);
    for (script, words) in [
        ("echo no display >&2; exit 3", "no display"),
        ("echo '[12:00:00] FATAL ERROR: No earth.'; echo Bye", "No earth."),
    ] {
        pretend_game(&sandbox, script);
        play(&sandbox, "game", "dam.scene.toml").exits(1).complains(&["game-failed", words]);
    }
}

#[test]
fn what_the_game_lacks_is_warned_of_or_refused() {
    let sandbox = Sandbox::with_starter();
    sandbox.run("play scenes/pressure.scene.toml --out out").exits(0).complains(&["no pressure"]);
    sandbox.write(
        "flat.scene.toml",
        "[[step]]\ndo = 'spawn'\nobject = 'Tank'\nname = 'a'\nposition = [0, 0, 0]",
    );
    sandbox.run("play flat.scene.toml --out out").exits(1).complains(&["no landscape"]);
    sandbox.write("typo.scene.toml", SCENE.replace("Granite", "Granit"));
    sandbox.run("play typo.scene.toml --out out").exits(1).complains(&["Granit"]);
    sandbox.write("Old.c4s/Scenario.txt", "");
    sandbox.run("play Old.c4s --out out").exits(1).complains(&["LegacyClonk"]);
}

#[test]
fn a_scenario_is_copied_with_what_its_folders_give_it_and_replaces_no_file_of_the_users() {
    let sandbox = Sandbox::new();
    for file in
        ["Cave.ocs/Scenario.txt", "Cave.ocs/Map.c", "Other.ocs/Scenario.txt", "Bat.ocd/DefCore.txt"]
    {
        sandbox.write(&format!("Pack.ocf/{file}"), "// mine");
    }
    let line = "play Pack.ocf/Cave.ocs --out out --json";
    let result = sandbox.run(line).exits(0).json();
    assert_eq!([&result["game"], &result["out"]], ["openclonk", "out/Pack.ocf/Cave.ocs"]);
    let is_there = ["Cave.ocs/Map.c", "Bat.ocd/DefCore.txt", "Other.ocs", "Cave.ocs/Material.ocg"]
        .map(|file| sandbox.path(&format!("out/Pack.ocf/{file}")).exists());
    assert_eq!(is_there, [true, true, false, false]);

    sandbox.run(line).exits(0);
    sandbox.write("out/Pack.ocf/Cave.ocs/Map.c", "// edited");
    sandbox.run(line).exits(2).complains(&["would be lost"]);
}

/// The pixels of each material after 150 frames, in the real game and in the preview.
fn counts_in_game_and_preview(sandbox: &Sandbox, scene: &str) -> [BTreeMap<String, u64>; 2] {
    let game = testkit::openclonk_engine().with_file_name("watch-game");
    let log = Run::of(sandbox.command().args(["play", scene, "--log", "--openclonk"]).arg(game))
        .exits(0)
        .stderr;
    assert!(
        log.contains(" 0 errors") && !log.contains("ERROR") && !log.contains("@crew 0"),
        "{log}"
    );
    let in_game = log.lines().filter_map(|line| {
        let mut words = line.split_once("@count ")?.1.split(' ');
        let name = words.next()?.to_owned();
        Some((name, words.map(|count| count.parse::<u64>().unwrap()).sum()))
            .filter(|&(_, sum)| sum > 0)
    });
    let result = sandbox.run(&format!("simulate {scene} --frames 150 --json")).exits(0).json();
    let mut previewed = BTreeMap::new();
    for (name, count) in ["landscape", "loose"]
        .iter()
        .flat_map(|kind| result["samples"][0][kind].as_object().unwrap())
    {
        *previewed.entry(name.clone()).or_default() += count.as_u64().unwrap();
    }
    [in_game.collect(), previewed]
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_real_game_plays_a_scene_as_the_preview_does() {
    let sandbox = Sandbox::with_starter();
    sandbox.write("dam.scene.toml", SCENE);
    let [in_game, previewed] = counts_in_game_and_preview(&sandbox, "dam.scene.toml");
    for solid in ["Earth", "Granite"] {
        assert_eq!(in_game[solid], previewed[solid], "{solid}");
    }
    for liquid in ["Water", "Oil"] {
        assert!(
            in_game[liquid].abs_diff(previewed[liquid]) * 10 < previewed[liquid],
            "{in_game:?}"
        );
    }
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_real_game_plays_the_starters_scenario_with_a_scenes_steps() {
    let sandbox = Sandbox::with_starter();
    let step = "[[step]]\ndo = 'fill'\nmaterial = 'Vehicle'\nrect = [5, 5, 10, 7]";
    sandbox.write("on.scene.toml", format!("map = 'scenes/Showcase.ocs'\n{step}"));
    let [in_game, previewed] = counts_in_game_and_preview(&sandbox, "on.scene.toml");
    assert!(in_game["Vehicle"] >= 70, "{in_game:?}");
    for material in ["Earth", "Water"] {
        assert!(
            in_game[material].abs_diff(previewed[material]) * 10 < previewed[material],
            "{in_game:?} {previewed:?}"
        );
    }
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_real_game_generates_the_map_of_the_scenes_seed_players_and_parameters() {
    let sandbox = Sandbox::with_starter();
    let settings = "[Head]\nVersion=8,0\nRandomSeed=3\nMissionAccess=Secret\n[Definitions]\nDefinition1=Objects.ocd\n\
        [Player1]\nCrew=Clonk=1\n[Landscape]\nMapZoom=10,0,10,10\n";
    sandbox.write("Bars.ocs/Scenario.txt", settings);
    sandbox.write("Bars.ocs/ParameterDefs.txt", "[ParameterDef]\nID=Width\nDefault=1\n");
    let map = "func InitializeMap(proplist map) { Resize(60, 40);\n\
        Draw(\"Brick\", nil, [0, 30, 10 + Random(50), SCENPAR_Width + GetStartupPlayerCount()]);\n\
        return true; }";
    sandbox.write("Bars.ocs/Map.c", map);
    let choices = "seed = 77\nplayers = 2\nparameters = { Width = 4 }\nwind = 0";
    sandbox.write("bars.scene.toml", format!("map = 'Bars.ocs'\n{choices}"));
    let [in_game, previewed] = counts_in_game_and_preview(&sandbox, "bars.scene.toml");
    // The game paints a flat cell a pixel too large.
    assert!(
        in_game["Brick"].abs_diff(previewed["Brick"]) * 30 < previewed["Brick"],
        "{in_game:?} {previewed:?}"
    );
}
