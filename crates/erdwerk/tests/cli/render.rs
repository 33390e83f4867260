//! `erdwerk render`

use crate::{Run, Sandbox};
use image::{AnimationDecoder, RgbaImage};
use serde_json::json;

const TANK: &str = "render objects/Tank.object.toml --size 96x72";

fn picture(sandbox: &Sandbox, line: &str) -> RgbaImage {
    sandbox.run(&format!("{line} --out picture.png")).exits(0);
    image::open(sandbox.path("picture.png")).unwrap().into_rgba8()
}

fn count(picture: &RgbaImage, test: fn([i32; 4]) -> bool) -> usize {
    picture.pixels().filter(|pixel| test(pixel.0.map(i32::from))).count()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_object_is_drawn_in_its_teams_colour_and_state() {
    let sandbox = Sandbox::with_starter();
    let run = sandbox.run(&format!("{TANK} --out tank.png --json")).exits(0);
    assert_eq!(run.json(), json!({ "out": "tank.png", "width": 96, "height": 72, "frames": 1 }));
    assert_eq!(run.stderr, "");

    let red = |[red, green, ..]: [i32; 4]| red > green + 60;
    let idle = picture(&sandbox, TANK);
    assert!(count(&picture(&sandbox, &format!("{TANK} --team 1")), red) > 100 + count(&idle, red));
    assert_ne!(picture(&sandbox, &format!("{TANK} --state die")), idle);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_gif_plays_the_animation_or_goes_round() {
    let sandbox = Sandbox::with_starter();
    for subject in ["art/Cannon.mesh", "art/Cannon.mesh --animation Recoil"] {
        sandbox.run(&format!("render {subject} --size 48x36 --out a.gif")).exits(0);
        let bytes = std::io::Cursor::new(std::fs::read(sandbox.path("a.gif")).unwrap());
        let decoder = image::codecs::gif::GifDecoder::new(bytes).unwrap();
        let frames = decoder.into_frames().collect_frames().unwrap();
        assert!(frames.len() > 3 && frames[0].buffer() != frames[2].buffer(), "{subject}");
    }
}

#[test]
#[ignore = "needs OpenClonk and a graphics adapter"]
fn a_robot_on_the_clonks_mesh_is_textured() {
    let game = testkit::openclonk();
    let sandbox = Sandbox::new();
    let node = "[[node]]\nname = 'body'\nrole = 'body'\nmesh = 'Clonk.ocd/Graphics.mesh'";
    sandbox.write("Clonk.object.toml", format!("type = 'robot'\n{node}"));
    let assets = format!("--assets {}", game.join("Objects.ocd").display());
    let clonk = picture(&sandbox, &format!("render Clonk.object.toml --size 128x128 {assets}"));
    let skin = count(&clonk, |[red, green, blue, _]| red > 120 && red > green + 20 && green > blue);
    let shirt = count(&clonk, |[red, _, blue, _]| blue > red + 60);
    assert!(skin > 100 && shirt > 100, "{skin} {shirt}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mesh_without_its_material_is_drawn_with_a_warning() {
    let sandbox = Sandbox::with_starter();
    std::fs::remove_file(sandbox.path("art/Kit.material")).unwrap();
    sandbox
        .run("render art/Wheel.mesh --size 32x32 --out a.png")
        .exits(0)
        .complains(&["warning", "was not found"]);
    assert!(sandbox.path("a.png").exists());
}

#[test]
fn mistakes_are_explained_and_write_nothing() {
    let sandbox = Sandbox::with_starter();
    sandbox.write("cut.mesh", &std::fs::read(sandbox.path("art/Wheel.mesh")).unwrap()[..300]);
    sandbox.write("Bad.object.toml", "type = ");
    let cases = [
        (format!("{TANK} --state mvoe"), 2, "did you mean `move`?"),
        ("render art/Cannon.mesh --animation Zzz".into(), 2, "Recoil"),
        ("render art/Cannon.mesh --state move".into(), 2, "for objects"),
        ("render art/Cannon.mesh --size 0x5".into(), 2, "800x600"),
        ("render art/Cannon.mesh --time -1".into(), 2, "seconds"),
        ("render art/kit.png".into(), 2, "cannot draw"),
        ("render gone.mesh".into(), 2, "gone.mesh"),
        ("render cut.mesh".into(), 1, "cut.mesh"),
        ("render Bad.object.toml".into(), 1, "Bad.object.toml"),
    ];
    for (line, status, complaint) in cases {
        sandbox.run(&format!("{line} --out a.png")).exits(status).complains(&[complaint]);
        assert!(!sandbox.path("a.png").exists());
    }
    sandbox.run(&format!("{TANK} --out a.jpg")).exits(2).complains(&[".png or .gif"]);
}

#[test]
fn without_an_adapter_it_says_what_to_install() {
    let sandbox = Sandbox::with_starter();
    let mut command = sandbox.command();
    command.args(["render", "art/Wheel.mesh", "--out", "a.png"]).env("WGPU_BACKEND", "noop");
    let remedy = if cfg!(target_os = "linux") { "mesa-vulkan-drivers" } else { "driver" };
    Run::of(&mut command).exits(2).complains(&["no graphics adapter", remedy]);
}
