//! Promise: an output replaces an earlier output, and the user's own files only with `--force`.

use crate::Sandbox;
use std::fs;

const PLAY: &str = "simulate scenes/pressure.scene.toml --frames 2 --skip-expectations";
const TANK: &str = "export objects/Tank.object.toml";

/// The command is refused and leaves `file` as it was; with `--force` it replaces it.
#[track_caller]
fn protects(sandbox: &Sandbox, line: &str, file: &str) {
    let before = fs::read(sandbox.path(file)).unwrap();
    sandbox.run(line).exits(2).complains(&["would-overwrite", "--force"]);
    assert!(fs::read(sandbox.path(file)).unwrap() == before, "{line} changed {file}");
    sandbox.run(&format!("{line} --force")).exits(0);
    assert!(fs::read(sandbox.path(file)).unwrap() != before, "{line} --force left {file}");
}

#[test]
fn a_run_keeps_its_scene_and_textures() {
    let sandbox = Sandbox::with_starter();
    protects(&sandbox, &format!("{PLAY} --out art/kit.png"), "art/kit.png");
    let scene = "scenes/pressure.scene.toml";
    protects(&sandbox, &format!("{PLAY} --save {scene}"), scene);
}

#[test]
fn a_picture_of_the_tank_keeps_its_texture() {
    let sandbox = Sandbox::with_starter();
    let before = fs::read(sandbox.path("art/kit.png")).unwrap();
    sandbox.run("render objects/Tank.object.toml --out art/kit.png").exits(2);
    assert!(fs::read(sandbox.path("art/kit.png")).unwrap() == before);
}

#[test]
fn a_picture_takes_the_place_of_no_snapshot_of_its_run() {
    let sandbox = Sandbox::with_starter();
    sandbox.run(&format!("{PLAY} --out a.png --save ./a.png --force")).exits(2);
    assert!(!sandbox.path("a.png").exists());
    sandbox.run(&format!("{PLAY} --save a.png")).exits(0);
    sandbox.run(&format!("{PLAY} --resume a.png --out a.png")).exits(2);
    sandbox.run(&format!("{PLAY} --resume a.png --save a.png")).exits(0);
}

#[test]
fn an_export_keeps_groups_and_hand_written_files() {
    let sandbox = Sandbox::with_starter();
    sandbox.write("out/Tank.schema.json", "{}");
    sandbox.run(&format!("{TANK} --out out/Tank.json")).exits(2);
    assert!(!sandbox.path("out/Tank.json").exists(), "nothing is written");
    protects(&sandbox, &format!("{TANK} --out out/Tank.json"), "out/Tank.schema.json");

    sandbox.write("out/Other.ocg/Water.ocm", "[Material]\nName=Water\n");
    protects(&sandbox, "export Material.ocg --out out/Other.ocg", "out/Other.ocg/Water.ocm");
    sandbox.write("out/Goo.ocg/Goo.ocm", "[Material]\nName=Goo\n");
    sandbox.run("export Material.ocg --out out/Goo.ocg").exits(2).complains(&["Goo.ocm"]);
    sandbox.write("out/Packed.ocg", erdwerk_source::pack_group([("Goo.ocm", "[Material]")]));
    protects(&sandbox, "export Material.ocg --out out/Packed.ocg", "out/Packed.ocg");
}

#[cfg(unix)]
#[test]
fn an_export_keeps_a_definition_behind_a_link() {
    let sandbox = Sandbox::with_starter();
    std::os::unix::fs::symlink("objects/Jeep.object.toml", sandbox.path("a.glb")).unwrap();
    protects(&sandbox, &format!("{TANK} --out a.glb"), "objects/Jeep.object.toml");
}

#[test]
fn earlier_outputs_are_replaced() {
    let sandbox = Sandbox::with_starter();
    for (round, object) in ["Tank", "Jeep"].into_iter().enumerate() {
        sandbox.run(&format!("set Material.ocg/Sand.ocm Density=6{round}")).exits(0);
        for out in ["a.png", "a.gif"] {
            sandbox
                .run(&format!("{PLAY} --size 6{round}x60 --out {out} --save a.snapshot"))
                .exits(0);
            assert_eq!(image::open(sandbox.path(out)).unwrap().width(), 60 + round as u32);
        }
        for ending in ["glb", "scene", "json"] {
            sandbox
                .run(&format!("export objects/{object}.object.toml --out .out/a.{ending}"))
                .exits(0);
        }
        sandbox.run("export Material.ocg --out .out/packed.ocg").exits(0);
        sandbox.run("export Material.ocg --out .out/loose.ocg --folder").exits(0);
        assert!(sandbox.read(".out/loose.ocg/Sand.ocm").contains(&format!("Density=6{round}")));
    }
}

#[test]
fn an_output_that_was_edited_is_the_users() {
    let sandbox = Sandbox::with_starter();
    for (line, file) in [
        (format!("{TANK} --out .out/a.scene"), ".out/a.scene"),
        (format!("{TANK} --out .out/a.scene"), ".out/a.scene.material"),
        (format!("{TANK} --out .out/a.json"), ".out/a.json"),
        ("export Material.ocg --out .out/a.ocg --folder".into(), ".out/a.ocg/Sand.ocm"),
    ] {
        sandbox.run(&line).exits(0);
        sandbox.write(file, sandbox.read(file) + "\n");
        protects(&sandbox, &line, file);
    }
}

#[test]
fn a_folder_loses_the_materials_that_only_its_earlier_export_had() {
    let sandbox = Sandbox::new();
    for name in ["Goo", "Gum"] {
        sandbox.write("mod/a.ocm", format!("[Material]\nName={name}\n"));
        sandbox.write("out.ocg/Licence", "mine");
        sandbox.run("export mod --out out.ocg").exits(0);
    }
    let exists = |name: &str| sandbox.path("out.ocg").join(name).exists();
    assert_eq!(["Goo.ocm", "Gum.ocm", "Licence"].map(exists), [false, true, true]);
}
