//! A scenario's generators make the game's map, with the scripts and settings that the game gives them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use erdwerk_landscape::Cause;
use erdwerk_ocm::{Game, MaterialSet};
use erdwerk_scene::scenario::{MapChoices, Scenario, ScenarioMap};
use erdwerk_scene::{Content, Scene, Simulation};
use erdwerk_source::Vfs;

fn make(vfs: &Vfs, path: &Path, base: &[PathBuf], choices: &MapChoices) -> ScenarioMap {
    let materials = MaterialSet::loader(Game::OpenClonk).for_scenario(vfs, path, base);
    let scenario = Scenario::load(vfs, path).unwrap().with_choices(choices).unwrap();
    scenario.map_maker(vfs, &materials).make(1).unwrap()
}

fn named_counts(made: &ScenarioMap) -> BTreeMap<String, u64> {
    made.counts().into_iter().filter(|(name, _)| name != "Sky").collect()
}

/// A game in memory with one scenario, `/game/Test.ocs`.
fn game(files: &[(&str, &str)]) -> Vfs {
    let vfs = Vfs::new();
    let stock = [
        ("../Material.ocg/TexMap.txt", "10=Tunnel-t\n30=Earth-t\n"),
        ("../Material.ocg/Tunnel.ocm", "[Material]\nName=Tunnel\n"),
        ("../Material.ocg/Vehicle.ocm", "[Material]\nName=Vehicle\nDensity=100\n"),
        ("../Material.ocg/Earth.ocm", "[Material]\nName=Earth\nDensity=50\n"),
        ("../Material.ocg/t.png", ""),
        ("../Material.ocg/u.png", ""),
        ("Scenario.txt", "[Head]\nTitle=Test\n"),
    ];
    for (name, text) in stock.iter().chain(files) {
        let path = name
            .strip_prefix("../")
            .map_or(format!("/game/Test.ocs/{name}"), |name| format!("/game/{name}"));
        vfs.insert(path, text.as_bytes().to_vec());
    }
    vfs
}

const TEST: &str = "/game/Test.ocs";

#[test]
fn parameters_have_their_names_options_and_defaults_until_others_are_chosen() {
    let definitions = "[ParameterDef]\r\nName=$Size$\r\nID=Size\r\nDefault=2 // large\r\n\t[Options]\r\n\t\t[Option]\r\n\
        \t\tName=Small\r\n\t\tValue=1\r\n\t\t[Option]\r\n\t\tName=$Large$\r\n\t\tValue=2\r\n#[ParameterDef]\r\n#ID=Old\r\n";
    let script =
        "func InitializeMap() { return Resize(10 * SCENPAR_Size, GetStartupPlayerCount()); }";
    let vfs = game(&[
        ("ParameterDefs.txt", definitions),
        ("StringTblUS.txt", "Size=Map size\nLarge=Large"),
        ("Map.c", script),
    ]);
    let scenario = Scenario::load(&vfs, TEST.as_ref()).unwrap();
    let [size] = scenario.parameters() else { panic!("{:?}", scenario.parameters()) };
    assert_eq!(
        (&*size.name, &size.options[..]),
        ("Map size", &[("Small".into(), 1), ("Large".into(), 2)][..])
    );

    let mut choices = MapChoices::default();
    let size = |choices: &MapChoices| {
        let map = make(&vfs, TEST.as_ref(), &[], choices).map;
        [map.width(), map.height()]
    };
    assert_eq!(size(&choices), [20, 1]);
    (choices.players, choices.parameters) = (3, [("Size".into(), 5)].into());
    assert_eq!(size(&choices), [50, 3]);
    choices.parameters.insert("size".into(), 1);
    let refusal = scenario.with_choices(&choices).unwrap_err();
    assert_eq!(refusal.remedy.as_deref(), Some("did you mean `Size`?"));
}

#[test]
fn each_source_of_a_map_is_used_in_the_games_order() {
    let hills = (
        "Scenario.txt",
        "[Landscape]\nMapWidth=300\nMapHeight=40\nMaterial=Earth-u\nLayers=Vehicle=0;",
    );
    let overlays = ("Landscape.txt", "map M { overlay { hgt=10px; mat=Earth; }; };");
    let script = (
        "Script.c",
        r#"func InitializeMap(map) { return map->Draw("Earth", nil, [0, 39, 5, 1]); }"#,
    );
    let map_script =
        ("Map.c", r#"func InitializeMap(map) { Draw("Earth", nil, [0, 38, 70, 1]); }"#);
    let cases: [(&[_], _, _); 4] = [
        (&[hills], "Scenario.txt", 6000),
        (&[hills, overlays], "Landscape.txt", 3000),
        (&[hills, script], "Script.c", 5),
        (&[hills, overlays, script, map_script], "Map.c", 3075),
    ];
    for (files, main, earth) in cases {
        let vfs = game(files);
        let scenario = Scenario::load(&vfs, TEST.as_ref()).unwrap();
        assert!(
            scenario.generator().unwrap().ends_with(main) && scenario.warnings().is_empty(),
            "{main}"
        );
        assert_eq!(
            named_counts(&make(&vfs, TEST.as_ref(), &[], &MapChoices::default()))["Earth"],
            earth,
            "{main}"
        );
    }
}

#[test]
fn a_texture_that_a_map_adds_lasts_through_edits_and_snapshots() {
    let vfs = game(&[("Map.c", r#"func InitializeMap() { return Draw("Earth-u"); }"#)]);
    let materials = MaterialSet::for_scenario(&vfs, TEST.as_ref(), &[]);
    let start = || {
        let (landscape, _) =
            Scenario::load(&vfs, TEST.as_ref()).unwrap().landscape(&vfs, &materials, 1).unwrap();
        Simulation::on_landscape(Scene::default(), Content::from_set(&materials), landscape)
            .unwrap()
    };
    let mut simulation = start();
    simulation.resume("saved".as_ref(), &start().save()).unwrap();
    simulation.set_content(Content::from_set(&MaterialSet::for_scenario(&vfs, TEST.as_ref(), &[])));
    let landscape = simulation.landscape().unwrap();
    assert_eq!(landscape.table().entry(landscape.index_at(50, 50)).unwrap().textures, ["u"]);
}

#[test]
fn a_reaction_can_call_into_a_definition_as_a_map_can() {
    let definition = |id| format!("[DefCore]\nid={id}\nVersion=8,0\nCategory=1\n");
    let vfs = game(&[
        ("Material.ocg/TexMap.txt", "OverloadMaterials\nOverloadTextures\n"),
        (
            "Material.ocg/Goo.ocm",
            "[Material]\nName=Goo\nDensity=25\n[Reaction]\nType=Script\nTargetSpec=All\nScriptFunc=Fizz\n",
        ),
        ("Script.c", "global func Fizz() { return Tools->Twice(4) == 8; }"),
        ("Tools.ocd/DefCore.txt", &definition("Tools")),
        ("Tools.ocd/Script.c", "#include Sums\nfunc Twice(n) { return Add(n, n); }"),
        ("Sums.ocd/DefCore.txt", &definition("Sums")),
        ("Sums.ocd/Script.c", "func Add(a, b) { return a + b; }"),
    ]);
    let content = Content::from_set(&MaterialSet::loader(Game::OpenClonk).for_scenario(
        &vfs,
        TEST.as_ref(),
        &[],
    ));
    let text =
        "size = [100, 100]\nstep = [{ do = 'fill', material = 'Earth', rect = [0, 20, 100, 80] },
        { do = 'cast', material = 'Goo', at = [50, 10], count = 5 }]";
    let mut simulation =
        Simulation::new(Scene::parse("scene".as_ref(), text).unwrap(), content).unwrap();
    crate::run_to(&mut simulation, 40);
    let landscape = simulation.landscape().unwrap();
    assert_eq!(
        landscape.ledger().removed(landscape.table().find("Goo").unwrap(), Cause::Script),
        5
    );
}

#[test]
fn a_check_runs_the_generator_and_excuses_what_only_the_game_has() {
    let found = |body: &str| {
        let vfs = game(&[("Map.c", &format!("func InitializeMap() {{\n{body}; }}"))]);
        let materials = MaterialSet::loader(Game::OpenClonk).for_scenario(&vfs, TEST.as_ref(), &[]);
        let problems = Scenario::load(&vfs, TEST.as_ref()).unwrap().check(&vfs, &materials);
        problems
            .iter()
            .map(|problem| (problem.code, problem.line, problem.is_error()))
            .collect::<Vec<_>>()
    };
    assert_eq!(found("Resize(9, 9)"), []);
    assert_eq!(found("Resise(9, 9)"), [("script-unknown-name", Some(2), true)]);
    assert_eq!(found("GetTeamCount()"), [("script-unsupported", Some(2), false)]);
    assert_eq!(found("Resize(9000, 9)"), [("map-too-large", None, true)]);
}

#[test]
#[ignore = "needs OpenClonk"]
fn maps_without_chance_have_the_recorded_cells_of_the_game() {
    for name in ["Keep.ocs", "Valley.ocs"] {
        let path = testkit::root().join("testdata/maps").join(name);
        let expected: serde_json::Value =
            serde_json::from_slice(&std::fs::read(path.join("expected.json")).unwrap()).unwrap();
        let made = make(
            &Vfs::new(),
            &path,
            &[testkit::openclonk().join("Material.ocg")],
            &MapChoices::default(),
        );
        assert_eq!(
            serde_json::json!([made.map.width(), made.map.height()]),
            expected["size"],
            "{name}"
        );
        assert_eq!(serde_json::json!(named_counts(&made)), expected["landscape"], "{name}");
    }
}

/// One of each kind: a library, constants from `Script.c`, a changed bitmap, overlays and hills.
/// The `generators` benchmark compares all of them.
#[test]
#[ignore = "needs the real OpenClonk"]
fn shipped_scenarios_get_the_games_map_cell_for_cell() {
    let names = [
        "Worlds.ocf/GoldRush.ocs",
        "Arena.ocf/HotIce.ocs",
        "Arena.ocf/MeltingCastle.ocs",
        "Missions.ocf/DeadlyGrotto.ocs",
        "Missions.ocf/SPLIT.ocs",
    ];
    let (vfs, paths) = (Vfs::new(), names.map(|name| testkit::openclonk().join(name)));
    for (path, theirs) in paths.iter().zip(testkit::game_maps(&paths, 1)) {
        let ScenarioMap { map, table, .. } = make(&vfs, path, &[], &MapChoices::default());
        let name = |index| table.material_at(index).map(|material| table[material].name.clone());
        let difference =
            theirs.difference([map.width(), map.height()], |x, y| map.cell(x, y), name);
        assert_eq!(difference, None, "{}", path.display());
    }
}
