//! `erdwerk export`

use crate::Sandbox;

#[test]
fn the_ending_chooses_the_format() {
    let sandbox = Sandbox::with_starter();
    let export =
        |file, out| sandbox.run(&format!("export {file} --json --out out/{out}")).exits(0).json();
    export("objects/Tank.object.toml", "Tank.glb");
    export("art/Wheel.mesh", "Wheel.GLB");
    assert!(std::fs::read(sandbox.path("out/Wheel.GLB")).unwrap().starts_with(b"glTF"));

    assert_eq!(
        export("objects/Tank.object.toml", "Tank.json")["files"].as_array().unwrap().len(),
        2
    );
    assert!(sandbox.read("out/Tank.json").contains("\"hit_points\": 400"));
    assert!(sandbox.read("out/Tank.schema.json").contains("$schema"));

    export("Material.ocg", "packed/Material.ocg");
    export("Material.ocg --folder", "loose/Material.ocg");
    assert!(sandbox.path("out/packed/Material.ocg").is_file());
    assert!(sandbox.path("out/loose/Material.ocg/TexMap.txt").is_file());
}

#[test]
fn a_scene_written_among_its_sources_leaves_them_and_the_project_as_they_were() {
    let sandbox = Sandbox::with_starter();
    let sources = || {
        ["art/TankHull.mesh", "art/Kit.material"]
            .map(|file| std::fs::read(sandbox.path(file)).unwrap())
    };
    let before = sources();
    let [first, second] = [(); 2].map(|()| {
        sandbox.run("export objects/Tank.object.toml --out art/Kit.scene").exits(0).stdout
    });
    assert_eq!((first, sources()), (second, before));
    assert!(
        sandbox
            .read("art/Kit.scene")
            .contains(r#"<property name="role" type="str" data="gun:0"/>"#)
    );
    sandbox.run("check objects art --deny-warnings").exits(0);
}

#[test]
fn wrong_usage_exits_2_and_faulty_content_1() {
    let sandbox = Sandbox::with_starter();
    sandbox.run("export art/Wheel.mesh --out a.json").exits(2).complains(&[".glb or .scene"]);
    sandbox.run("export Gone.mesh --out a.glb").exits(2).complains(&["Gone.mesh"]);
    sandbox.write("art/Wheel.mesh", b"\0\x10[MeshSerializer_v1.8]\n");
    sandbox.run("export objects/Jeep.object.toml --out a.glb").exits(1).complains(&["Wheel.mesh"]);
    assert!(!sandbox.path("a.glb").exists());
}
