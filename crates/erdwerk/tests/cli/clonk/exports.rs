//! An exported group plays in OpenClonk as its source does in the preview.

use image::ImageFormat;

use super::*;

/// Each source, with the options under which it is previewed and exported.
fn sources() -> Vec<(&'static str, Scenario, &'static str)> {
    let renumbered = || {
        Scenario::rivals()
            .moving("Material.ocg/Sap", "../Material.ocg/Sap")
            .with("../Material.ocg/TexMap.txt", texmap(""))
            .moving("Material.ocg/Slab.ocm", "Material.ocg/Basalt.ocm")
    };
    let uses_helpers = "local Name = \"$Name$\";\nstatic const UNUSED = [1, 2], LIQUID = \"Water\";\n\
        func Initialize() { return inherited(); }\n\
        global func Drip(x, y) { return CastPXS(LIQUID, 1, 0, x, y); }\n\
        global func SapInAir(x, y) { Drip(x, y); return true; }\n";
    let only_slab = Scenario::plain()
        .with_sap("[Reaction] Type=Convert TargetSpec=Slab ConvertMat=Water")
        .with(
            "Material.ocg/Slab.ocm",
            material("Slab", "Density=80 Inflammable=1 TextureOverlay=plain"),
        );
    let odd_texture = Scenario::plain()
        .with("Material.ocg/slab.v2.png", picture(ImageFormat::Jpeg))
        .with("Material.ocg/Goo.ocm", material("Goo", ""))
        .with("Material.ocg/TexMap.txt", texmap("10=Slab-slab.v2 11=Rime-plain"));
    let light_oil = "Density=10 TextureOverlay=plain [Reaction] Type=Poof TargetSpec=Corrosive";
    let light = Scenario::plain()
        .with_sap("[Reaction] Type=Convert TargetSpec=Sky ConvertMat=Oil ExecMask=1")
        .with("Material.ocg/Oil.ocm", material("Oil", light_oil));
    let beside = Scenario::scripted().with("Material.ocg/Sap.c", FUNCTION);
    vec![
        ("Renumbered", renumbered(), ""),
        ("ByBytes", Scenario::rivals().moving("Material.ocg/Sap", "Material.ocg/sap"), ""),
        ("Definition", Scenario::scripted().with_definition("Tap.ocd", "id=Tap", uses_helpers), ""),
        ("Beside", beside, "--game erdwerk"),
        ("Named", only_slab, "--game erdwerk"),
        ("Light", light, ""),
        ("Textures", odd_texture, "--game erdwerk"),
    ]
}

/// Exports each source in both forms into scenarios that have only its map, and gives each with
/// what the preview showed.
fn exported(sandbox: &Sandbox) -> Vec<(String, Sight)> {
    let mut copies = Vec::new();
    for (name, scenario, options) in sources() {
        let source = scenario.write(sandbox, name);
        for form in ["", "--folder"] {
            let copy = Scenario::plain()
                .without("Material.ocg")
                .write(sandbox, &format!("{name}Copy{form}"));
            sandbox
                .run(&format!(
                    "export {source}/Material.ocg {BASE} {options} {form} --out {copy}/Material.ocg"
                ))
                .exits(0);
            copies.push((copy, Sight::in_preview(sandbox, &format!("{source} {options}"))));
        }
    }
    copies
}

#[test]
fn a_copy_is_free_of_errors_and_plays_as_its_source() {
    let sandbox = with_game();
    let copies = exported(&sandbox);
    for (copy, sight) in &copies {
        sandbox.run(&format!("check {copy}")).exits(0);
        assert_eq!(Sight::in_preview(&sandbox, copy), *sight, "{copy}");
    }
    let shown: Vec<_> =
        copies.iter().step_by(2).map(|(_, sight)| (sight.has_water, sight.has_oil)).collect();
    let (water, oil, neither) = ((true, false), (false, true), (false, false));
    assert_eq!(shown, [oil, neither, water, water, water, oil, neither]);
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_real_game_plays_each_copy_as_the_preview_played_its_source() {
    let sandbox = with_game();
    let (mut paths, sights): (Vec<_>, Vec<_>) = exported(&sandbox).into_iter().unzip();
    sandbox.run("new Starter").exits(0);
    let starter = Scenario::plain().without("Material.ocg").write(&sandbox, "Starter");
    sandbox.run(&format!("export Starter/Material.ocg --out {starter}/Material.ocg")).exits(0);
    paths.push(starter);

    let starts = start_in_openclonk(&sandbox, &paths);
    for start in &starts {
        assert!(
            start["started"] == true && start["complaints"] == serde_json::json!([]),
            "{start}"
        );
    }
    assert_eq!(starts.iter().map(Sight::in_game).take(sights.len()).collect::<Vec<_>>(), sights);
}

#[test]
fn what_the_game_would_play_otherwise_is_refused_at_its_line_until_it_is_previewed_so() {
    let sandbox = with_game();
    let moves = "global func SapInAir(x, y)\n{\n  x += 3;\n}\n";
    let cases = [
        (Scenario::plain().with_sap("[Reaction] Type=Poof TargetSpec=Slab"), "Sap.ocm:10"),
        (
            Scenario::plain().with_sap("[Reaction] Type=Poof TargetSpec=Solid ExecMask=1"),
            "Sap.ocm:11",
        ),
        (
            Scenario::plain()
                .with_sap("DigFree=1 Dig2Object=Rock Dig2ObjectRatio=9 Dig2ObjectRequest=1"),
            "Sap.ocm:11",
        ),
        (Scenario::scripted().with("Material.ocg/Sap.c", moves), "Sap.c:3"),
    ];
    for (number, (scenario, line)) in cases.into_iter().enumerate() {
        let source = scenario.write(&sandbox, &format!("Case{number}"));
        let export = format!("export {source}/Material.ocg {BASE} --out out{number}/Material.ocg");
        sandbox.run(&format!("{export} --game erdwerk")).exits(1).complains(&[
            "export-differs",
            line,
            "game = \"openclonk\"",
        ]);
        assert!(!sandbox.path(&format!("out{number}")).exists());
        sandbox.run(&format!("{export} --game openclonk")).exits(0);
    }
}

#[test]
fn a_system_group_that_is_there_keeps_its_files_even_under_force() {
    let sandbox = Sandbox::with_starter();
    sandbox.write("loose/System.ocg/Mine.c", "// mine");
    sandbox.run("export Material.ocg --out loose/Material.ocg").exits(0);
    assert!(sandbox.read("loose/System.ocg/Reactions.c").contains("Sprout"));
    assert_eq!(sandbox.read("loose/System.ocg/Mine.c"), "// mine");

    let pack = erdwerk_source::pack_group([("Mine.c", "// mine")]);
    sandbox.write("packed/System.ocg", &pack);
    sandbox.run("export Material.ocg --force --out packed/Material.ocg").complains(&["unpack it"]);
    assert_eq!(std::fs::read(sandbox.path("packed/System.ocg")).unwrap(), pack);
    assert!(!sandbox.path("packed/Material.ocg").exists());
}

#[test]
fn a_function_that_the_preview_cannot_run_is_exported_with_a_word_on_its_place() {
    let sandbox = with_game();
    let script = "func Initialize() { }\nglobal func SapInAir() { return GetPlayerCount(); }";
    let source = Scenario::scripted().with("Script.c", script).write(&sandbox, "Case");
    let run = sandbox
        .run(&format!("export {source}/Material.ocg {BASE} --folder --out out/Material.ocg"));
    let run = run.exits(0).complains(&["cannot show this reaction"]);
    assert!(
        run.stdout.contains("for openclonk") && run.stdout.contains("into the scenario"),
        "{}",
        run.stdout
    );
    assert_eq!(sandbox.read("out/System.ocg/Case.c").trim(), script.lines().last().unwrap());
}
