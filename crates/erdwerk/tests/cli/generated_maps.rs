//! Generated maps in `render`, `simulate` and `check`.

use crate::Sandbox;

const SCRIPT: &str = r#"func InitializeMap() {
    Resize(20 * GetStartupPlayerCount(), 10 * SCENPAR_Depth);
    Log("drawn");
    return Draw("Earth", nil, [0, 1 + Random(9), 99, 99]);
}"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (file, text) in [
        ("Material.ocg/TexMap.txt", "1=Earth-earth\n"),
        ("Material.ocg/Earth.ocm", "[Material]\nName=Earth\nDensity=50\n"),
        ("Hill.ocs/Scenario.txt", "[Landscape]\nMapZoom=10\nFlatChunkShapes=1\n"),
        ("Hill.ocs/ParameterDefs.txt", "[ParameterDef]\nID=Depth\nDefault=1\n"),
        ("Hill.ocs/Map.c", SCRIPT),
    ] {
        sandbox.write(file, text);
    }
    sandbox
}

#[test]
fn a_sheet_shows_the_maps_that_simulate_plays() {
    let sandbox = sandbox();
    let choices = "--game erdwerk --players 2 --parameter Depth=3 --json";
    let sheet = sandbox
        .run(&format!("render Hill.ocs --seeds 12 --size 400x300 {choices}"))
        .exits(0)
        .json();
    let maps = sheet["maps"].as_array().unwrap();
    assert_eq!(
        (maps.len(), &maps[11]["seed"], &maps[0]["log"][0]),
        (12, &12.into(), &"drawn".into())
    );
    assert_eq!(maps[0]["size"], serde_json::json!([40, 30]));
    assert!(maps.iter().any(|map| map["cells"] != maps[0]["cells"]));
    let picture = image::open(sandbox.path("Hill-maps.png")).unwrap();
    assert!(
        (300..=400).contains(&picture.width()) && picture.height() <= 300,
        "{}",
        picture.width()
    );

    let played =
        sandbox.run(&format!("simulate Hill.ocs --seed 5 --frames 0 {choices}")).exits(0).json();
    assert_eq!(
        played["samples"][0]["landscape"]["Earth"].as_u64(),
        maps[4]["cells"]["Earth"].as_u64().map(|cells| 100 * cells)
    );
    sandbox.write(
        "hill.scene.toml",
        "map = 'Hill.ocs'\nseed = 5\nplayers = 2\nparameters = { Depth = 3 }\n",
    );
    let scene =
        sandbox.run("simulate hill.scene.toml --game erdwerk --frames 0 --json").exits(0).json();
    assert_eq!(scene["samples"][0]["landscape"], played["samples"][0]["landscape"]);
}

#[test]
fn mistakes_in_a_map_script_and_in_its_flags_are_named() {
    let sandbox = sandbox();
    sandbox
        .run("render Hill.ocs --parameter Dept=3")
        .exits(1)
        .complains(&["did you mean `Depth`?"]);
    sandbox.run("render Hill.ocs --out maps.gif").exits(2).complains(&[".png"]);
    sandbox.run("render Hill.ocs/Map.c --seeds 2").exits(2).complains(&["for a scenario"]);
    sandbox.write("Hill.ocs/Map.c", SCRIPT.replace("Random(9)", "9 / Random(1)"));
    for command in [
        "render Hill.ocs",
        "check Hill.ocs",
        "check Hill.ocs/Map.c",
        "simulate Hill.ocs --frames 1",
    ] {
        sandbox
            .run(&format!("{command} --game erdwerk"))
            .exits(1)
            .complains(&["divided by zero", "Map.c:4"]);
    }
}
