//! The target game: how it is chosen, and that results name it.

use crate::Sandbox;

#[test]
fn the_flag_outranks_the_scene_and_that_the_project_and_the_result_follows_and_names_it() {
    let sandbox = Sandbox::new();
    let sap = "[Material]\nName=Sap\nDensity=25\n[Reaction]\nType=Poof\nTargetSpec=Slab\n";
    let scene = "size = [100, 100]\nstep = [\n\
        { do = 'fill', material = 'Slab', rect = [0, 90, 100, 10] },\n\
        { do = 'cast', material = 'Sap', at = [50, 80], count = 10 }]";
    sandbox.write("Material.ocg/Sap.ocm", sap);
    sandbox.write("Material.ocg/Slab.ocm", "[Material]\nName=Slab\nDensity=50\n");
    for (project, own, flag, game, slab) in [
        ("", "", "", "erdwerk", 990),
        ("game = 'openclonk'", "", "", "openclonk", 1000),
        ("game = 'openclonk'", "game = 'erdwerk'", "", "erdwerk", 990),
        ("", "game = 'erdwerk'", "--game OpenClonk", "openclonk", 1000),
        ("game = 'legacyclonk'", "", "", "legacyclonk", 990),
    ] {
        sandbox.write("erdwerk.toml", project);
        sandbox.write("drip.scene.toml", format!("{own}\n{scene}"));
        let line = format!("simulate drip.scene.toml --frames 100 {flag}");
        let result = sandbox.run(&format!("{line} --json")).exits(0).json();
        assert_eq!(result["game"], game);
        assert_eq!(result["samples"][0]["landscape"]["Slab"], slab, "{game}");
        let text = sandbox.run(&line).exits(0).stdout.to_lowercase();
        assert!(text.contains(&format!("by the rules of {game}")), "{text}");
    }
    let inspected = sandbox.run("inspect Material.ocg/Sap.ocm --json").exits(0).json();
    assert_eq!(inspected["game"], "legacyclonk");
}

#[test]
fn a_misspelt_game_is_an_error_that_names_the_right_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("a.scene.toml", "game = 'opencloak'\nsize = [100, 100]");
    sandbox.run("simulate a.scene.toml --frames 1").exits(1).complains(&["openclonk"]);
    sandbox.run("simulate a.scene.toml --game clonk").exits(2).complains(&["legacyclonk"]);
    sandbox.write("a.scene.toml", "size = [100, 100]");
    sandbox.write("erdwerk.toml", "game = 'opencloak'");
    sandbox.run("simulate a.scene.toml --frames 1").exits(1).complains(&["openclonk"]);
}
