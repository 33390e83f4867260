//! Promise: `inspect --json` gives one line a file, also for those that cannot be read.

use crate::Sandbox;
use serde_json::{Value, json};

#[test]
fn each_kind_of_file_has_its_keys() {
    let sandbox = Sandbox::with_starter();
    let wheel = std::fs::read(sandbox.path("art/Wheel.mesh")).unwrap();
    sandbox.write("Cut.mesh", &wheel[..wheel.len() / 2]);
    sandbox.write("Oil.ocm", "[Material]\nName=Oil\nDensity=25\n[Reaction]\nType=Poof\n");

    let files = "Oil.ocm Cut.mesh art/Cannon.mesh objects/Jeep.object.toml guns/Laser.gun.toml";
    let run =
        sandbox.run(&format!("inspect --json {files}")).exits(1).complains(&["Cut.mesh, offset"]);
    let lines: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().map(|line| &line["file"]).eq(files.split(' ')));

    let [material, cut, mesh, object, gun] = &lines[..] else { unreachable!() };
    assert_eq!([&material["material"]["Density"], &material["material"]["SplashRate"]], [25, 10]);
    assert_eq!(material["reactions"][0]["Type"], "Poof");
    assert!(cut["error"].as_str().unwrap().contains("offset"));
    assert_eq!((&mesh["bones"], &mesh["animations"]["Spin"]), (&json!(1), &json!(3.0)));
    assert_eq!((&object["type"], &object["missing_roles"]), (&json!("vehicle"), &json!([])));
    assert!(object["required_roles"].as_array().unwrap().contains(&json!("wheel:3")));
    assert_eq!(gun["gun"]["exit_point"], true);
}

#[test]
fn a_pose_moves_the_bounds() {
    let sandbox = Sandbox::with_starter();
    let top = |pose: &str| {
        let run = sandbox.run(&format!("inspect art/LightFrame.mesh --json {pose}")).exits(0);
        run.json()["bounds"]["max"][1].as_f64().unwrap()
    };
    assert!(top("") > 1.5 && top("--animation Fall --time 1") < 1.0);
    sandbox.run("inspect art/LightFrame.mesh --animation Wlak").exits(1).complains(&["Walk"]);
}

#[test]
fn a_missing_file_still_gets_its_line() {
    assert!(Sandbox::new().run("inspect Gone.mesh --json").exits(2).json()["error"].is_string());
}
