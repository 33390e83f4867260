//! `check` finds an error in just those scenarios that OpenClonk refuses, crashes on or loses part of.

use erdwerk_source::pack_group;
use image::{GrayImage, ImageFormat, RgbaImage};

use super::*;

/// What becomes of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    /// It plays, and its Sap just lands.
    Plays,
    MakesWater,
    MakesOil,
    /// It plays, with this many pixels of Slab.
    HasSlab(u64),
    /// It plays, but passes over something, of which this code warns.
    Ignores(&'static str),
    /// It is broken, as this code says.
    Fails(&'static str),
}
use Fate::*;

type Cases = Vec<(&'static str, Scenario, Fate)>;

fn scripts() -> Cases {
    let calls = Scenario::scripted;
    let defines = |folder, core| calls().with_definition(folder, core, FUNCTION);
    let in_folder = || calls().with("../System.ocg/Sap.c", FUNCTION);
    let skips = SETTINGS.replace("LocalOnly=1", "LocalOnly=1\nSkipDefs=Tap=1");
    let inherits = || {
        calls()
            .moving("Material.ocg/Sap", "../Material.ocg/Sap")
            .with("../Material.ocg/TexMap.txt", texmap(""))
    };
    let dead = Fails("missing-function");
    vec![
        ("script", calls().with("Script.c", FUNCTION), MakesWater),
        ("language-script", calls().with("ScriptUS.c", FUNCTION), MakesWater),
        ("map-script", calls().with("Objects.c", FUNCTION), MakesWater),
        ("system", calls().with("System.ocg/Sap.c", FUNCTION), MakesWater),
        ("definition", defines("Pack.ocd/Tap.ocd", "id=Tap"), MakesWater),
        ("folder-definition", defines("../Tap.ocd", "id=Tap"), MakesWater),
        ("pack-system", calls().with("Pack.ocd/System.ocg/Sap.c", FUNCTION), MakesWater),
        (
            "folder-system",
            in_folder().with_definition("../Any.ocd", "id=Any", "// Nothing"),
            MakesWater,
        ),
        ("inherited-reaction", inherits(), dead),
        ("lone-folder-system", in_folder(), dead),
        ("folder-script", calls().with("../Script.c", FUNCTION), dead),
        ("beside-materials", calls().with("Material.ocg/Sap.c", FUNCTION), dead),
        ("legacy-system", calls().with("System.c4g/Sap.c", FUNCTION), dead),
        ("no-core", calls().with("Tap.ocd/Script.c", FUNCTION), dead),
        ("no-id", defines("Tap.ocd", "id = Tap"), MakesWater),
        ("newer-definition", defines("Tap.ocd", "id=Tap\nVersion=9,0"), dead),
        ("skipped-definition", defines("Tap.ocd", "id=Tap").with("Scenario.txt", skips), dead),
        (
            "replaced-definition",
            defines("A.ocd", "id=Tap").with_definition("B.ocd", "id=Tap", "// Nothing"),
            dead,
        ),
    ]
}

fn reactions() -> Cases {
    let packed = |order: [&str; 4]| {
        let rivals = Scenario::rivals();
        let files = order.map(|name| (name, &rivals.0[&format!("Material.ocg/{name}")]));
        rivals.clone().without("Material.ocg").with("Material.ocg", pack_group(files))
    };
    let converts =
        |keys: &str| Scenario::plain().with_sap(&format!("[Reaction] Type=Convert {keys}"));
    let fluff = |keys: &str| {
        let lands = material("Fluff", &format!("Density=10 TextureOverlay=plain {keys}"));
        converts("TargetSpec=Solid ConvertMat=Fluff").with("Material.ocg/Fluff.ocm", lands)
    };
    let loses = Ignores("shadowed-reaction");
    let listing =
        |names: &str| Scenario::rivals().with("MatMap.txt", format!("[Enumeration]\n{names}\n"));
    vec![
        ("light", fluff(""), Ignores("engine-differs")),
        ("light-that-lands", fluff("[Reaction] Type=Insert TargetSpec=SemiSolid"), Plays),
        ("by-name", Scenario::rivals(), MakesOil),
        ("by-bytes", Scenario::rivals().moving("Material.ocg/Sap", "Material.ocg/sap"), loses),
        ("pack-order", packed(["Slab.ocm", "TexMap.txt", "Rime.ocm", "Sap.ocm"]), loses),
        ("enumerated", listing("Slab\nSap"), loses),
        ("stale-enumeration", listing("Slab\nMarble"), Fails("bad-matmap")),
        ("enumerated-in-lower-case", listing("slab"), Fails("bad-matmap")),
        ("class-target", converts("TargetSpec=Solid ConvertMat=Water"), MakesWater),
        ("named-target", converts("TargetSpec=Slab ConvertMat=Water"), Ignores("engine-differs")),
    ]
}

fn textures() -> Cases {
    let floor = |file: &str, name: &str, bytes: Vec<u8>| {
        Scenario::plain()
            .with(&format!("Material.ocg/{file}"), bytes)
            .with("Material.ocg/TexMap.txt", texmap(&format!("10=Slab-{name} 11=Rime-plain")))
    };
    let (png, jpeg) = (picture(ImageFormat::Png), picture(ImageFormat::Jpeg));
    let lost = Fails("not-a-picture");
    let own_textures = Scenario::plain()
        .with("Material.ocg/plain.png", &png)
        .with("Material.ocg/TexMap.txt", "OverloadMaterials\n10=Slab-plain\n11=Rime-plain\n");
    let shapes = |side| encoded(RgbaImage::new(side, side), ImageFormat::Png);
    vec![
        ("too-few-textures", own_textures, Fails("missing-texture")),
        ("jpeg", floor("slab.jpeg", "slab", jpeg.clone()), Plays),
        ("24-bit-texture", floor("slab.bmp", "slab", picture(ImageFormat::Bmp)), Plays),
        ("short-palette-texture", floor("slab.bmp", "slab", bitmap(16, 16, 16, |_, _| 1)), Plays),
        ("name-up-to-dot", floor("slab.v2.png", "slab", png.clone()), Plays),
        (
            "unused-junk",
            Scenario::plain().with("Material.ocg/notes.png", "text"),
            Ignores("not-a-picture"),
        ),
        ("dotted-name", floor("slab.v2.png", "slab.v2", png.clone()), Fails("missing-texture")),
        ("jpeg-as-png", floor("slab.png", "slab", jpeg), lost),
        ("png-as-jpeg", floor("slab.jpg", "slab", png.clone()), lost),
        ("cut-png", floor("slab.png", "slab", png[..png.len() / 2].to_vec()), lost),
        (
            "32-bit-texture",
            floor("slab.bmp", "slab", encoded(RgbaImage::new(8, 8), ImageFormat::Bmp)),
            lost,
        ),
        ("top-down-texture", floor("slab.bmp", "slab", bitmap(16, -16, 256, |_, _| 1)), lost),
        (
            "shapes",
            floor("slab.png", "slab", png.clone()).with("Material.ocg/slab_Shape.png", shapes(8)),
            Plays,
        ),
        (
            "odd-shapes",
            floor("slab.png", "slab", png).with("Material.ocg/slab_Shape.png", shapes(7)),
            Fails("bad-shape-texture"),
        ),
        (
            "no-default-texture",
            Scenario::plain().with("Material.ocg/Goo.ocm", material("Goo", "")),
            Fails("missing-texture"),
        ),
    ]
}

fn maps() -> Cases {
    let (plain, refused) = (Scenario::plain, Fails("refused-bitmap"));
    let map = |bytes: Vec<u8>| plain().with("Map.bmp", bytes);
    let png = GrayImage::from_fn(10, 10, |x, y| [ground(x as i32, y as i32)].into());
    let whole = bitmap(10, 10, 256, ground);
    let diff = |side, index| {
        plain().with(
            "DiffLandscape.bmp",
            bitmap(side, side, 256, |x, y| if x < 20 && y < 10 { index } else { 255 }),
        )
    };
    let exact = plain()
        .without("Map.bmp")
        .with("Landscape.bmp", bitmap(100, 100, 256, |_, y| ground(0, y / 10)));
    vec![
        (
            "layers",
            plain().moving("Map.", "MapFg.").with("MapBg.bmp", bitmap(10, 10, 256, |_, _| 0)),
            Plays,
        ),
        (
            "layers-differ",
            plain().moving("Map.", "MapFg.").with("MapBg.bmp", bitmap(12, 12, 256, |_, _| 0)),
            Ignores("map-layers-differ"),
        ),
        (
            "two-maps",
            plain().with("MapFg.bmp", bitmap(10, 10, 256, |_, _| 0)),
            Ignores("unread-file"),
        ),
        ("short-palette", map(bitmap(10, 10, 16, ground)), refused),
        ("png-map", map(encoded(png, ImageFormat::Png)), refused),
        ("top-down-map", map(bitmap(10, -10, 256, ground)), refused),
        ("unpadded-map", map(whole[..whole.len() - 2].to_vec()), refused),
        ("24-bit-map", map(picture(ImageFormat::Bmp)), Fails("unreadable-map")),
        ("legacy-map-name", plain().moving("Map.", "Landscape."), Fails("unread-file")),
        (
            "unknown-index",
            map(bitmap(10, 10, 256, |x, y| if y == 6 { 77 } else { ground(x, y) })),
            Fails("unknown-map-index"),
        ),
        ("diff", diff(100, SLAB), HasSlab(2200)),
        ("small-diff", diff(20, SLAB), Fails("diff-too-small")),
        (
            "exact",
            exact.with("Scenario.txt", format!("{SETTINGS}ExactLandscape=1\n")),
            Fails("scenario-refused"),
        ),
    ]
}

fn groups() -> Cases {
    let (plain, refused) = (Scenario::plain, Fails("scenario-refused"));
    let settings = |old, new| plain().with("Scenario.txt", SETTINGS.replace(old, new));
    vec![
        ("plain", plain(), Plays),
        (
            "folder-needs-scenario",
            plain()
                .moving("Material.ocg/Rime", "../Material.ocg/Rime")
                .with("../Material.ocg/TexMap.txt", texmap("")),
            Ignores("missing-material"),
        ),
        ("stray-texmap", plain().with("Notes/TexMap.txt", "10=Marble-white\n"), Plays),
        (
            "stray-material",
            plain().with("Old/Goo.ocm", material("Goo", "BlastShiftTo=Gel")),
            Ignores("unread-file"),
        ),
        (
            "both-dialects",
            plain().with("Material.ocg/Slab.c4m", material("Slab", "")),
            Ignores("unread-file"),
        ),
        (
            "legacy-material",
            plain().moving("Material.ocg/Slab.ocm", "Material.ocg/Slab.c4m"),
            Fails("unread-file"),
        ),
        ("legacy-group", plain().moving("Material.ocg", "Material.c4g"), Fails("unread-file")),
        (
            "no-overload",
            plain().with("Material.ocg/TexMap.txt", "10=Slab-plain\n11=Rime-plain\n"),
            Fails("unplayable-group"),
        ),
        ("empty-material", plain().with("Material.ocg/Empty.ocm", ""), Fails("no-material")),
        ("empty-settings", plain().with("Scenario.txt", ""), refused),
        ("no-settings", plain().without("Scenario.txt"), Fails("not-a-scenario")),
        ("newer-version", settings("8,0", "9,0"), refused),
        (
            "missing-pack",
            settings("LocalOnly=1", "Definition1=Gone.ocd"),
            Fails("missing-definitions"),
        ),
        ("section", plain().with("SectCave.ocg/Map.bmp", bitmap(10, 10, 256, ground)), Plays),
        (
            "long-section",
            plain().with(&format!("Sect{}.ocg/Title.txt", "x".repeat(31)), "x"),
            refused,
        ),
    ]
}

fn cases() -> Cases {
    [scripts(), reactions(), textures(), maps(), groups()].concat()
}

impl Fate {
    /// What a run shows. A broken scenario may show anything, unless just a function is missing.
    fn sight(self) -> Option<Sight> {
        let slab = if let HasSlab(count) = self { count } else { 2000 };
        let is_known = !matches!(self, Fails(code) if code != "missing-function");
        is_known.then_some(Sight { slab, has_water: self == MakesWater, has_oil: self == MakesOil })
    }
}

#[test]
fn check_and_the_preview_give_each_scenario_its_fate() {
    let sandbox = with_game();
    for (name, scenario, fate) in cases() {
        let path = scenario.write(&sandbox, name);
        let found = |severity| codes(&sandbox, &format!("{name}.ocf {BASE}"), severity);
        let errors = found("error");
        match fate {
            Fails(code) => assert!(errors.contains(&code.into()), "{name}: {errors:?}"),
            Ignores(code) => {
                assert_eq!((errors, found("warning")), (vec![], vec![code.into()]), "{name}")
            }
            _ => assert_eq!((errors, found("warning")), (vec![], vec![]), "{name}"),
        }
        if let Some(sight) = fate.sight() {
            assert_eq!(Sight::in_preview(&sandbox, &path), sight, "{name}");
        }
    }
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_real_game_agrees_with_check_on_each_scenario() {
    let (sandbox, cases) = (with_game(), cases());
    let paths: Vec<_> =
        cases.iter().map(|(name, scenario, _)| scenario.write(&sandbox, name)).collect();
    let mut disagreements = Vec::new();
    for ((name, _, fate), start) in cases.iter().zip(start_in_openclonk(&sandbox, &paths)) {
        let sight = Sight::in_game(&start);
        // The game loses much in silence, and then the floor is not what was drawn.
        let is_broken = start["started"] == false
            || !start["complaints"].as_array().unwrap().is_empty()
            || sight.slab != fate.sight().map_or(2000, |expected| expected.slab);
        let has_errors = sandbox.run(&format!("check {name}.ocf {BASE}")).status != 0;
        if is_broken != has_errors || fate.sight().is_some_and(|expected| expected != sight) {
            disagreements.push(format!("{name}, which is {fate:?}: {start}"));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_games_own_content_has_no_errors() {
    let run =
        Sandbox::new().run_with(["check".as_ref(), testkit::openclonk().as_os_str()]).exits(0);
    assert!(
        run.stdout.contains("45 materials") && run.stdout.contains("Game: openclonk"),
        "{}",
        run.stdout
    );
}

#[test]
fn what_only_the_engines_fail_on_is_no_error_under_erdwerk() {
    let sandbox = with_game();
    let content = [
        "beside-materials",
        "lone-folder-system",
        "named-target",
        "jpeg-as-png",
        "png-map",
        "exact",
        "legacy-group",
    ];
    for (name, scenario, _) in cases().into_iter().filter(|(name, ..)| content.contains(name)) {
        scenario.write(&sandbox, name);
        let report = sandbox
            .run(&format!("check {name}.ocf {BASE} --game erdwerk --deny-warnings --json"))
            .exits(0);
        assert_eq!(report.json()["game"], "erdwerk");
    }
}

#[test]
fn a_section_has_its_scenarios_materials_and_is_checked_with_them() {
    let sandbox = with_game();
    let cave = |index| {
        Scenario::plain()
            .with("SectCave.ocg/Map.bmp", bitmap(10, 10, 256, |_, y| if y < 5 { 0 } else { index }))
    };
    let path = cave(SLAB).write(&sandbox, "Good");
    assert_eq!(Sight::in_preview(&sandbox, &format!("{path}/SectCave.ocg")).slab, 5000);
    cave(77).write(&sandbox, "Bad");
    sandbox.run(&format!("check Bad.ocf {BASE}")).exits(1).complains(&["SectCave.ocg", "index 77"]);
}

#[test]
fn the_help_for_a_dead_reaction_shows_what_works() {
    let sandbox = with_game();
    let help = |scenario: Scenario, parts: &[&str]| {
        scenario.write(&sandbox, "Help");
        sandbox.run(&format!("check Help.ocf {BASE}")).complains(parts);
    };
    let sap = |keys: &str| Scenario::plain().with_sap(&format!("[Reaction] {keys}"));
    help(
        sap("Type=Poof TargetSpec=Slab"),
        &["`TargetSpec=Solid`, which hits Slab along with Earth, Vehicle, Rime"],
    );
    help(
        sap("Type=Poof TargetSpec=Sap InverseSpec=1"),
        &["`TargetSpec=Extinguisher` and `InverseSpec=1`, which spares just Sap"],
    );
    help(sap("Type=Poof TargetSpec=Solid ExecMask=1"), &["fall through", "`ExecMask=3`"]);
    help(sap("Type=Convert TargetSpec=Solid ConvertMat=Oil-plain"), &["write `ConvertMat=Oil`"]);
    help(
        Scenario::scripted().with("Material.ocg/Sap.c", FUNCTION),
        &["is in Material.ocg/Sap.c", "the scenario's `System.ocg`"],
    );
}

#[test]
fn a_jpeg_that_is_cut_short_is_an_error_since_the_game_hangs_on_it() {
    let (sandbox, jpeg) = (with_game(), picture(ImageFormat::Jpeg));
    Scenario::plain()
        .with("Material.ocg/unused.jpg", &jpeg[..jpeg.len() - 8])
        .write(&sandbox, "Cut");
    sandbox.run(&format!("check Cut.ocf {BASE}")).exits(1).complains(&["crashes or hangs"]);
}

#[test]
fn the_games_functions_are_no_error_and_a_misspelt_one_is() {
    let sandbox = with_game();
    sandbox.write("Game/Objects.ocd/Tap.ocd/DefCore.txt", "[DefCore]\nid=Tap\n");
    sandbox.write("Game/Objects.ocd/Tap.ocd/Script.c", FUNCTION.replace("SapInAir", "Drip"));
    let verdict = |body: &str| {
        let script = format!("global func SapInAir(x, y) {{ return {body}; }}");
        let settings = SETTINGS.replace("LocalOnly=1", "");
        let path = Scenario::scripted()
            .with("Script.c", script)
            .with("Scenario.txt", settings)
            .write(&sandbox, "Calls");
        let found = ["error", "warning"]
            .map(|severity| codes(&sandbox, &format!("{path} {BASE}"), severity).join(" "));
        (found, Sight::in_preview(&sandbox, &path).has_water)
    };
    assert_eq!(verdict("Drip(x, y)"), (["", ""].map(String::from), true));
    assert_eq!(verdict("GetPlayerCount()"), (["", "script-unsupported"].map(String::from), false));
    assert_eq!(verdict("GetPlayerCont()"), (["script-unknown-name", ""].map(String::from), false));
}

#[test]
fn a_scenario_takes_materials_and_definitions_from_the_folder_of_its_origin() {
    let sandbox = with_game();
    let home = Scenario::scripted()
        .with_definition("../Tap.ocd", "id=Tap", FUNCTION)
        .moving("Material.ocg/Sap", "../Material.ocg/Sap")
        .with("../Material.ocg/TexMap.txt", texmap(""));
    home.write(&sandbox, "Home");
    let settings = SETTINGS.replace("[Head]", "[Head]\nOrigin=Home.ocf\\Case.ocs");
    let elsewhere = SETTINGS.replace("[Head]", "[Head]\nOrigin=Other.ocs");
    let moved = home.clone().with("Scenario.txt", elsewhere).write(&sandbox, "Moved");
    sandbox.run(&format!("check Moved.ocf {BASE}")).exits(1).complains(&["`Origin`"]);
    assert!(!Sight::in_preview(&sandbox, &moved).has_water);
    let copy = home.without("../").with("Scenario.txt", settings).write(&sandbox, "Saved");
    sandbox.run(&format!("check {copy} {BASE}")).exits(0);
    assert!(Sight::in_preview(&sandbox, &copy).has_water);
}
