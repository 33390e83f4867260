//! A generator's mistakes are reported at their lines, and none hangs or panics.

use erdwerk_mapgen::{Generated, Generator, Source};
use erdwerk_material::{Game, Material, MaterialTable};
use erdwerk_source::Diagnostic;
use proptest::prelude::*;

fn table() -> MaterialTable {
    let material = |(name, density)| {
        let mut material = Material::new(name);
        material.density = density;
        material
    };
    MaterialTable::new([("Tunnel", 0), ("Earth", 50), ("Water", 25)].map(material).into()).unwrap()
}

fn script(body: &str) -> Result<Generated, Diagnostic> {
    let mut generator = Generator::default();
    generator.map_script =
        Some(Source::new("Map.c", format!("func InitializeMap(map) {{\n{body}\nreturn true; }}")));
    generator.generate(&table(), 1)
}

fn overlays(text: &str) -> Result<Generated, Diagnostic> {
    let mut generator = Generator::default();
    generator.overlays = Some(Source::new("Landscape.txt", text));
    generator.generate(&table(), 1)
}

fn said(outcome: Result<Generated, Diagnostic>) -> String {
    let problems = outcome.map_or_else(|problem| vec![problem], |map| map.warnings);
    problems
        .iter()
        .map(|problem| format!("{} {}: {problem}", problem.severity, problem.code))
        .collect()
}

#[test]
fn a_scripts_mistake_names_its_line_cause_and_remedy() {
    let cases = [
        (
            r#"Draw("Eart"); Draw("Eart");"#,
            "warning map-not-drawn: Map.c:2: there is no material `Eart`; did you mean `Earth`?",
        ),
        (
            r#"Drow("Earth");"#,
            "error script-unknown-name: Map.c:2: there is no function `Drow`; did you mean `Draw`?",
        ),
        (
            r#"Draw("Earth", [0, 0, 1, 1]);"#,
            "error script-failed: Map.c:2: `Draw`: argument 2 is not a property list; check the order of the arguments",
        ),
        (
            r#"Draw("Earth", {Algo = MAPALGO_Not});"#,
            "error script-failed: Map.c:2: `Draw`: `Op` of `MAPALGO_Not` is not one algorithm or layer; check that none of them is `nil`",
        ),
        (
            "var size; Resize(size[0], 1);",
            "error script-failed: Map.c:2: `InitializeMap` used nil as an array; give it a value first",
        ),
        (
            r#"GetScenarioVal("Title");"#,
            "warning script-unsupported: Map.c:2: `GetScenarioVal`: the preview cannot tell a map's script the value of `Title`; make it a scenario parameter, or a constant",
        ),
    ];
    for (body, expected) in cases {
        assert_eq!(said(script(body)), expected);
    }
}

#[test]
fn a_mistake_among_overlays_names_its_line_cause_and_remedy() {
    let cases = [
        (
            "map M {\noverlay { mat=Earth } };",
            "error landscape-syntax: Landscape.txt:2: `;` is missing here; add it",
        ),
        (
            "map M {\nmat=Eart; };",
            "error landscape-unknown-name: Landscape.txt:2: there is no material `Eart`; did you mean `Earth`?",
        ),
        (
            "map M {\nzoomx=1; };",
            "error landscape-syntax: Landscape.txt:2: an overlay has no field `zoomx`; did you mean `zoomX`?",
        ),
        (
            "map M { overlay { x=3-9; }; };",
            "error landscape-syntax: Landscape.txt:1: `;` is missing here; write a range with a blank after its `-`",
        ),
        (
            "overlay A { A; }; map M {};",
            "error landscape-syntax: Landscape.txt:1: `A` cannot contain itself; name another overlay",
        ),
        (
            "map M {};\n;",
            "warning landscape-syntax: Landscape.txt:2: expected `map` or `overlay`, found `;`",
        ),
        (
            "map M {};\n; map N {};",
            "error landscape-syntax: Landscape.txt:2: expected `map` or `overlay`, found `;`",
        ),
        (
            "overlay A {};",
            "warning generator-unused: Landscape.txt: there is no `map` in here; put the overlays into `map Main { … };`",
        ),
        (
            "map M { overlay { grp=1;\noverlay { algo=border; }; }; };",
            "error landscape-syntax: Landscape.txt:2: this border is a part of the group that it outlines; take it out of the group, or take `grp` away",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(said(overlays(text)), expected);
    }
}

#[test]
fn what_would_take_too_long_or_too_much_memory_is_refused_at_once() {
    let doubled: String =
        (1..40).map(|at| format!("overlay T{at} {{ T{0}; T{0}; }};", at - 1)).collect();
    let outcomes = [
        script("Resize(2000000000, 2000000000);"),
        script(r#"var loop = {Algo = MAPALGO_Not}; loop.Op = loop; Draw("Earth", loop);"#),
        script(
            r#"Draw("Earth", {Algo = MAPALGO_Border, Wdt = 2000000000, Op = {Algo = MAPALGO_RndChecker}});"#,
        ),
        script(
            r#"Draw("Earth", {Algo = MAPALGO_Turbulence, Amplitude = 2000000000, Iterations = 2000000000, Op = map});"#,
        ),
        overlays("map M { algo=checker; turbulence=10; lambda=2000000000; };"),
        overlays("map M { algo=mandel; a=2000000000; };"),
        overlays(&format!("overlay T0 {{}}; {doubled} map M {{}};")),
        overlays(&format!("map M {{ {}", "overlay {".repeat(10_000))),
    ];
    for outcome in outcomes {
        let said = said(outcome);
        assert!(said.starts_with("error script-out-of-fuel"), "{said}");
    }
}

#[test]
fn players_widen_a_map_and_parameters_reach_its_script() {
    let mut generator = Generator::default();
    (generator.players, generator.terrain.grows_with_players) = (6, true);
    generator.parameters.insert("Depth".into(), 7);
    let script = r#"func InitializeMap(map) { return Log("%d %d %d %d", map.Wdt, GetStartupPlayerCount(), SCENPAR_Depth, SCENPAR.Depth); }"#;
    generator.scripts = vec![Source::new("Script.c", script).scenario()];
    assert_eq!(generator.generate(&table(), 1).unwrap().log, ["400 6 7 7"]);
}

#[test]
fn legacyclonk_has_no_map_script_and_sky_behind_its_lakes() {
    let mut generator = Generator::default();
    generator.map_script =
        Some(Source::new("Map.c", "func InitializeMap() { return Resize(5, 5); }"));
    generator.terrain.liquid_level[0] = 80;
    let map = generator.generate(&table().with_game(Game::LegacyClonk), 1).unwrap();
    let names = |y| {
        map.grid.cell(9, y).map(|index| {
            map.table.entry(index).map(|entry| map.table[entry.material].name.as_str())
        })
    };
    assert_eq!(
        [names(5), names(20), names(40)],
        [[None, None], [Some("Water"), None], [Some("Earth"), Some("Tunnel")]]
    );
    assert_eq!(map.table.entry(map.grid.cell(9, 40)[0]).unwrap().textures, ["Smooth"]);
}

fn numbers() -> impl Strategy<Value = i32> {
    prop_oneof![-3..30, -300..300, Just(0), Just(i32::MIN), Just(i32::MAX), any::<i32>()]
}

proptest! {
    #![proptest_config(testkit::proptest_config(300))]

    #[test]
    fn no_numbers_in_an_algorithm_cause_a_panic(
        outer in prop::sample::select(&["Offset", "Scale", "Rotate", "Turbulence", "Border", "Not"][..]),
        inner in prop::sample::select(&["Rect", "Ellipsis", "Lines", "RndChecker", "Polygon"][..]),
        values in prop::collection::vec(numbers(), 11),
    ) {
        let keys = ["X", "Y", "Wdt", "Hgt", "OffX", "OffY", "R", "Distance", "Amplitude", "Scale", "Seed"];
        let shared: String = keys.iter().zip(&values).map(|(key, value)| format!("{key} = {value}, ")).collect();
        let corners = if inner == "Polygon" { format!("X = {:?}, Y = {:?}", &values[..4], &values[4..8]) } else { String::new() };
        let width = if outer == "Border" { format!("Wdt = {}", values[2] % 5) } else { String::new() };
        let algorithm = format!("{{Algo = MAPALGO_{outer}, Op = {{Algo = MAPALGO_{inner}, {shared}{corners}}}, {shared}{width}}}");
        let said = said(script(&format!("Resize(9, 9); Draw(\"Earth\", {algorithm});")));
        prop_assert!(said.is_empty() || said.contains("no direction"), "{said}");
    }

    #[test]
    fn no_numbers_in_an_overlay_cause_a_panic(
        algo in prop::sample::select(&["random", "checker", "bozo", "sin", "boxes", "rndchecker", "lines", "border", "gradient", "poly"][..]),
        fields in prop::collection::vec((
            prop::sample::select(&["x", "y", "wdt", "hgt", "ox", "oy", "a", "b", "zoomX", "rotate", "seed", "turbulence", "loosebounds"][..]),
            numbers(),
        ), 0..6),
    ) {
        let points: String = fields.chunks(2).map(|pair| format!("point {{ x={}px; y={}%; }};", pair[0].1, pair[pair.len() - 1].1)).collect();
        let fields: String = fields.iter().map(|(key, value)| format!("{key}={value};")).collect();
        let text = format!("map M {{ overlay {{ wdt=9px; hgt=9px; overlay {{ algo={algo}; mat=Earth; {fields} {points} }}; }}; }};");
        prop_assert_eq!(said(overlays(&text)), "");
    }
}
