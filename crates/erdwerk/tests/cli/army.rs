//! Variants, `check --fix-all` and `erdwerk balance`.

use crate::Sandbox;

fn with_a_variant() -> Sandbox {
    let sandbox = Sandbox::with_starter();
    sandbox.write("objects/Heavy.object.toml", "extends = \"Tank\"\r\n");
    sandbox
        .run(
            "set objects/Heavy.object.toml hit_points=900 node.turret.tint=1,0.5,0.5 node.exhaust=",
        )
        .exits(0);
    sandbox
}

#[test]
fn set_writes_a_variants_differences_and_carries_renamed_nodes_into_it() {
    let sandbox = with_a_variant();
    let run = sandbox.run("set objects/Tank.object.toml node.turret.name=top").exits(0);
    assert!(run.stdout.contains("Heavy.object.toml"));
    assert_eq!(
        sandbox.read("objects/Heavy.object.toml").replace("\r\n", "|"),
        "extends = \"Tank\"|hit_points = 900|without = [\"node.exhaust\"]||[[node]]|name = \"top\"|tint = [1.0, 0.5, 0.5]|"
    );
    sandbox.run("check . --deny-warnings").exits(0);
    sandbox
        .run("set objects/Tank.object.toml extends=Heavy")
        .exits(1)
        .complains(&["Heavy → Tank → Heavy"]);
}

#[test]
fn a_variant_exports_as_a_copy_with_its_values_would() {
    let sandbox = with_a_variant();
    let export = |folder: &str| {
        ["json", "glb", "scene"].map(|ending| {
            sandbox
                .run(&format!("export objects/Heavy.object.toml --out {folder}/Heavy.{ending}"))
                .exits(0);
            std::fs::read(sandbox.path(&format!("{folder}/Heavy.{ending}"))).unwrap()
        })
    };
    let of_variant = export(".variant");
    let json: serde_json::Value = serde_json::from_slice(&of_variant[0]).unwrap();
    assert_eq!(
        (&json["hit_points"], &json["move_speed"], json.get("extends")),
        (&900.into(), &5.0.into(), None)
    );
    assert!(sandbox.read(".variant/Heavy.scene.material").contains("diffuse 1 0.5 0.5"));

    sandbox.write("objects/Heavy.object.toml", sandbox.read("objects/Tank.object.toml"));
    sandbox
        .run(
            "set objects/Heavy.object.toml hit_points=900 node.turret.tint=1,0.5,0.5 node.exhaust=",
        )
        .exits(0);
    assert!(export(".copy") == of_variant);
}

#[test]
fn fix_all_mends_a_copy_whose_type_was_changed() {
    let sandbox = Sandbox::with_starter();
    sandbox.write(
        "Hulk.object.toml",
        sandbox.read("objects/Tank.object.toml").replace("\"vehicle\"", "\"wreckage\""),
    );
    sandbox.run("check Hulk.object.toml --fix").exits(1);
    sandbox.run("check Hulk.object.toml --fix-all --deny-warnings").exits(0);
    assert_eq!(sandbox.read("Hulk.object.toml").matches("[[node]]").count(), 13);
}

#[test]
fn balance_prints_who_beats_whom() {
    let sandbox = with_a_variant();
    let command = "balance --objects Heavy,Tank --seeds 2";
    let duels = sandbox.run(&format!("{command} --json")).exits(0).json()["duels"].clone();
    assert_eq!(
        (&duels[1]["opponent"], &duels[1]["win_share"], &duels[2]["losses"]),
        (&"Tank".into(), &1.0.into(), &2.into())
    );
    let seconds = duels[1]["time_to_kill"].as_f64().unwrap();
    assert!(sandbox.run(command).exits(0).stdout.contains(&format!("100 % in {seconds:.1} s")));
    sandbox.run("balance --objects Tnak").exits(1).complains(&["did you mean `Tank`?"]);
}

#[test]
fn the_table_goes_to_csv_and_its_changes_are_listed_before_they_are_made() {
    let sandbox = with_a_variant();
    let table = sandbox.run("balance --table --columns hit_points,damage --json").exits(0).json();
    assert_eq!(table["objects"]["Heavy"]["hit_points"], 900);
    sandbox.run("balance --table --out army.csv").exits(0);
    sandbox.write("army.csv", sandbox.read("army.csv").replace(",900,", ",950,"));
    sandbox.run("balance --table --out army.csv").exits(2).complains(&["army.csv"]);

    assert!(
        sandbox
            .run("balance --import army.csv")
            .exits(0)
            .stdout
            .starts_with("Heavy hit_points: 900 → 950\nNothing")
    );
    assert!(sandbox.read("objects/Heavy.object.toml").contains("900"));
    sandbox.run("balance --import army.csv --apply").exits(0);
    assert!(sandbox.read("objects/Heavy.object.toml").contains("hit_points = 950\r\n"));
}
