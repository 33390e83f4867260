//! Promise: `check` names file, line, cause and remedy, and `--fix` changes nothing else.

use crate::Sandbox;
use serde_json::json;

#[test]
fn the_starter_project_is_clean() {
    let sandbox = Sandbox::with_starter();
    let counts = sandbox.run("check . --deny-warnings --json").exits(0).json()["counts"].take();
    assert!(counts["materials"].as_u64() >= Some(16) && counts["objects"].as_u64() >= Some(16));

    let one = sandbox.run("check objects/Tank.object.toml --json").exits(0).json();
    assert_eq!(one["counts"], json!({ "materials": 0, "objects": 1, "guns": 0 }));
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_stock_materials_have_no_errors() {
    let game = testkit::openclonk();
    let group = game.join("Material.ocg");
    let run = Sandbox::new().run_with(["check", "--json", group.to_str().unwrap()]).exits(0);
    assert!(run.json()["counts"]["materials"].as_u64() > Some(20));
}

#[test]
fn fix_rewrites_only_what_the_engine_would_misread() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mod/Sand.ocm",
        "[Material]\r\n# dry\r\nName=Sand\r\ndensity = 50\r\nDigFree =1\r\nWobble=1",
    );
    sandbox.run("check mod").exits(0).complains(&["Sand.ocm:4", "density = 50"]);
    sandbox.run("check mod --deny-warnings").exits(1);

    sandbox.run("check mod --fix").exits(0).complains(&["Wobble"]);
    assert_eq!(
        sandbox.read("mod/Sand.ocm"),
        "[Material]\r\n# dry\r\nName=Sand\r\nDensity=50\r\nDigFree=1\r\nWobble=1"
    );
}

#[test]
fn a_missing_body_or_mesh_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "Bot.object.toml",
        "type = \"robot\"\n\n[[node]]\nname = \"a\"\nmesh = \"Gone.mesh\"\n",
    );
    sandbox.run("check .").exits(1).complains(&["body", "Gone.mesh", "Bot.object.toml:5"]);

    let run = sandbox.run("check Bot.object.toml --json").exits(1);
    let found = run.json()["diagnostics"].take();
    let on_the_mesh = found.as_array().unwrap().iter().find(|found| found["line"] == 5).unwrap();
    assert_eq!([&on_the_mesh["severity"], &on_the_mesh["file"]], ["error", "Bot.object.toml"]);
    assert_eq!(run.stderr, "");
    let code = on_the_mesh["code"].as_str().unwrap();
    assert!(sandbox.run_with(["explain", code]).exits(0).stdout.len() > 50);
}

#[test]
fn fix_adds_the_nodes_that_the_configuration_asks_for() {
    let sandbox = Sandbox::new();
    let written = "type = \"vehicle\" # mine\nmovable = true\nnum_wheels = 3\n\n[[node]]\nname = \"a\"\nrole = \"body\"\n";
    sandbox.write("Cart.object.toml", written);
    sandbox.run("check .").exits(1).complains(&["3 wheels configured"]);
    sandbox.run("check . --fix").exits(0);
    assert!(sandbox.read("Cart.object.toml").starts_with(written));
}

#[test]
#[ignore = "needs OpenClonk"]
fn a_robot_on_the_clonks_mesh_passes() {
    let game = testkit::openclonk();
    let sandbox = Sandbox::new();
    let node = "[[node]]\nname = \"clonk\"\nrole = \"body\"\nmesh = \"Clonk.ocd/Graphics.mesh\"\n";
    sandbox.write("Clonk.object.toml", format!("type = \"robot\"\n{node}"));
    let objects = game.join("Objects.ocd");
    sandbox
        .run_with(["check", ".", "--deny-warnings", "--assets", objects.to_str().unwrap()])
        .exits(0);
}

#[test]
fn one_cut_pack_does_not_hide_the_rest() {
    let sandbox = Sandbox::new();
    let sand = "[Material]\nName=Sand\n";
    let pack = erdwerk_source::pack_group([("Sand.ocm", sand)]);
    sandbox.write("Cut.ocg", &pack[..pack.len() - 20]);
    sandbox.write("mod/Sand.ocm", sand);
    let run = sandbox.run("check .").exits(1).complains(&["Cut.ocg, offset", "the pack ends"]);
    assert!(run.stdout.contains("1 material,"), "{}", run.stdout);
}

#[test]
fn names_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("Evil.ocm", "[Material]\nName=\u{1b}[2JEvil\nA\u{1b}]0;x\u{7}=1\n");
    for line in ["check Evil.ocm", "inspect Evil.ocm", "inspect Evil.ocm --json"] {
        let run = sandbox.run(line);
        assert!(!(run.stdout + &run.stderr).contains(['\u{1b}', '\u{7}']), "{line}");
    }
}

#[test]
fn fix_reaches_several_projects_at_once() {
    let sandbox = Sandbox::new();
    for project in ["a", "b"] {
        sandbox.write(&format!("{project}/erdwerk.toml"), "");
        sandbox.write(&format!("{project}/Sand.ocm"), "[Material]\nName=Sand\ndensity=50\n");
        sandbox.write(&format!("{project}/Bot.object.toml"), "type = \"robot\"\n");
    }
    sandbox.run("check a b --fix").exits(0);
    assert!(sandbox.read("b/Sand.ocm").contains("Density=50"));
    assert!(sandbox.read("b/Bot.object.toml").contains("body"));
}

#[test]
fn the_result_is_the_same_from_any_working_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("erdwerk.toml", "");
    let body = "[[node]]\nname = \"a\"\nrole = \"body\"\n";
    for path in ["Cart.object.toml", "./Cart.object.toml", ".", "..", "../objects"] {
        sandbox.write(
            "objects/Cart.object.toml",
            format!("type = \"vehicle\"\nhas_entrance = true\n{body}"),
        );
        let run = |flags: &[&str]| {
            crate::Run::of(
                sandbox
                    .command()
                    .args(["check", path])
                    .args(flags)
                    .current_dir(sandbox.path("objects")),
            )
        };
        run(&[]).exits(1).complains(&["entrance"]);
        run(&["--fix"]).exits(0);
    }
}

#[test]
fn a_scene_that_cannot_start_is_an_error() {
    let sandbox = Sandbox::new();
    let fill = "[[step]]\ndo = \"fill\"\nmaterial = \"Watter\"\nrect = [0, 0, 5, 5]\n";
    sandbox.write("a.scene.toml", format!("size = [100, 100]\n{fill}"));
    sandbox.run("check .").exits(1).complains(&["a.scene.toml:4", "Water"]);
}

#[test]
fn a_named_file_never_passes_unread() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "");
    sandbox.write("any.toml", "size = 3");
    sandbox.run("check notes.txt --deny-warnings").exits(1).complains(&["not-checked"]);
    sandbox.run("check any.toml").exits(1).complains(&["any.toml:1"]);
    sandbox.run("inspect notes.txt").exits(2);
}

#[test]
fn fix_prints_each_change_and_which_of_them_the_game_will_notice() {
    let sandbox = Sandbox::new();
    let sand = "[Material]\nName=Sand\ndensity = 50\nsoil=0\nMaxSlide=1\nMaxSlide=1\n";
    sandbox.write("Sand.ocm", sand);
    let printed = sandbox.run("check Sand.ocm --fix").exits(0).stdout;
    let first =
        "Sand.ocm:3: Write Density=50\n  - density = 50\n  + Density=50\n  This changes how";
    assert!(printed.starts_with(first) && printed.contains("  - MaxSlide=1\n"), "{printed}");

    sandbox.write("Sand.ocm", sand);
    let fixes = sandbox.run("check Sand.ocm --fix --json").exits(0).json()["fixes"].take();
    let noticed: Vec<_> =
        fixes.as_array().unwrap().iter().map(|fix| &fix["changes_game"]).collect();
    assert_eq!(noticed, [true, false, false]);
}

#[cfg(unix)]
#[test]
fn fix_reaches_linked_files_and_folders() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/TexMap.txt", "");
    for (file, target, link) in
        [("a/Sand.ocm", "../a/Sand.ocm", "Sand.ocm"), ("b/Mud.ocm", "../b", "b")]
    {
        sandbox.write(file, format!("[Material]\nName=M{}\ndensity=50\n", file.len()));
        std::os::unix::fs::symlink(target, sandbox.path("mod").join(link)).unwrap();
        assert!(sandbox.run("check mod").exits(0).stdout.contains("mends 1"));
        assert!(!sandbox.run("check mod --fix").exits(0).stdout.contains("mends"));
        assert!(sandbox.read(file).contains("Density=50"));
        assert!(sandbox.path("mod").join(link).is_symlink());
    }
}
