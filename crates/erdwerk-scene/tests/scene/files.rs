//! A scene file is read, refused with its place and cause, and written back.

use erdwerk_scene::{Scene, Start};
use erdwerk_source::Vfs;
use proptest::prelude::*;

use crate::fixtures::{game, try_start};
use crate::test_files;

const EVERYTHING: &str = r#"size = [400, 300]
temperature = -3
wind = 12
gravity = 50
seed = -2
pixels_per_metre = 8.0
rules = { max_air_speed = true, flames = false }

[[step]]
do = "fill"
material = "Earth-pebbles"
rect = [0, 200, 400, 100]

[[step]]
do = "paint"
material = "Sky"
circle = [1, 2, 3]
frame = 4

[[step]]
do = "dig"
rect = [1, 2, 3, 4]
request = true

[[step]]
do = "blast"
circle = [1, 2, 3]
max_density = 60

[[step]]
do = "cast"
material = "Water"
at = [1, 2]
count = 3
speed = 4
frame = 5
until = 6

[[step]]
do = "rules"
pressure = true

[[step]]
do = "spawn"
object = "Walker"
name = "Größe \"1\""
position = [0.1, 2.0, -3.0]
heading = 90.0
team = -2

[[step]]
do = "board"
unit = "a"
into = "b"
seat = "passenger:1"

[[step]]
do = "guard"
unit = "a"
roles = ["tank"]

[[probe]]
name = "left"
rect = [0, 0, 200, 300]

[[expect]]
frame = 600
path = ["probes", "left", "Water"]
min = 1.0
max = 2.5
"#;

fn parse(text: &str) -> Scene {
    Scene::parse("game/scenes/test.toml".as_ref(), text).unwrap()
}

/// What is said about a scene, a line for each problem.
#[track_caller]
fn refusal(text: &str) -> String {
    try_start(text, game()).expect_err("a refusal").to_string()
}

#[test]
fn a_scene_is_written_as_it_was_read() {
    assert_eq!(parse(EVERYTHING).to_toml(), EVERYTHING);
    for file in test_files("scenes", ".toml").into_iter().chain(test_files("bench", ".toml")) {
        let scene = Scene::read(&Vfs::new(), &file).unwrap();
        let steps = |scene: &Scene| -> Vec<_> {
            scene.steps.iter().map(|step| (step.frame, step.until, step.action.clone())).collect()
        };
        assert_eq!(steps(&parse(&scene.to_toml())), steps(&scene));
    }
}

#[test]
fn a_map_is_named_from_the_scenes_folder() {
    let mut scene = parse(r"map = '..\maps\Cave.png'");
    assert_eq!(scene.start, Start::Map { path: "game/scenes/../maps/Cave.png".into(), zoom: None });
    scene.file = "game/moved.toml".into();
    assert_eq!(scene.to_toml(), "map = \"maps/Cave.png\"\n");
}

#[test]
fn a_scene_is_read_however_it_was_saved() {
    let utf16 = format!("\u{feff}{EVERYTHING}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (crlf, cr) = (EVERYTHING.replace('\n', "\r\n"), EVERYTHING.replace('\n', "\r"));
    for bytes in [utf16, format!("\u{feff}{crlf}").into_bytes(), cr.into_bytes()] {
        let vfs = Vfs::new();
        vfs.insert("test.toml", bytes);
        assert_eq!(Scene::read(&vfs, "test.toml".as_ref()).unwrap().to_toml(), EVERYTHING);
    }
}

#[test]
fn an_error_shows_its_line() {
    let text =
        "size = [100, 100]\n\n[[step]]\ndo = \"fill\"\nmaterial = \"Watr\"\nrect = [0, 0, 5, 5]\n";
    let report = try_start(text, game()).unwrap_err()[0].render(false);
    for part in [
        "unknown material `Watr`",
        "test.toml:5",
        "material = \"Watr\"",
        "^^^^^^",
        "did you mean `Water`?",
    ] {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}

#[test]
fn each_mistake_is_named_with_its_cause_and_remedy() {
    let cases = [
        ("wind = 101", "`wind` must be a whole number from -100 to 100, not 101"),
        ("temprature = 1", "no field `temprature` here; did you mean `temperature`?"),
        ("rules = { presure = true }", "no field `presure` here; did you mean `pressure`?"),
        ("format = 2", "this scene has format 2; this Erdwerk reads 1; update Erdwerk"),
        ("zoom = 2", "`zoom` only goes with `map`"),
        ("wind = '5'", r#"not "5"; write 5"#),
        ("wind\u{a0}= 5", "no-break or invisible space"),
        ("wind = ", "this is not valid TOML"),
        ("[step]", "`step` must be a list of tables; start each with the line `[[step]]`"),
        ("[[step]]", "`do` is missing"),
        ("step = [{ do = 'fil' }]", r#"not "fil"; write "fill""#),
        (
            "step = [{ do = 'blast' }]",
            "`circle` is missing; add `circle`, which must be [x, y, radius]",
        ),
        ("step = [{ do = 'dig' }]", "either `rect` or `circle` is missing"),
        ("step = [{ do = 'wind', valeu = 1 }]", "no field `valeu` here; did you mean `value`?"),
        (
            "step = [{ do = 'wind', value = 1, frame = 5, until = 4 }]",
            "`until` lies before the step's frame, 5",
        ),
        (
            "step = [{ do = 'dig', rect = [0, 0, 0, 1] }]",
            "width and height: a whole number, 1 or more",
        ),
        (
            "step = [{ do = 'dig', rect = [0, 0, 1, 1], circle = [1, 1, 1] }]",
            "`rect` and `circle` exclude each other",
        ),
        (
            "step = [{ do = 'dig', rect = [100, 0, 1, 1] }]",
            "the rectangle [100, 0, 1, 1] lies outside the landscape, which is 100 by 100",
        ),
        ("step = [{ do = 'fill', material = 'Earth-pebles', rect = [0, 0, 1, 1] }]", "pebles"),
        (
            "step = [{ do = 'cast', material = 'Sky', at = [0, 0], count = 1 }]",
            "unknown material `Sky`",
        ),
        (
            "step = [{ do = 'drive', unit = 'a', to = [nan, 0, 0] }]",
            "must be three numbers [x, y, z]",
        ),
        (
            "step = [{ do = 'board', unit = 'a', into = 'b', seat = 'roof' }]",
            r#"must be "driver" or "passenger:0""#,
        ),
        (
            "step = [{ do = 'spawn', object = 'Walkr', name = 'a', position = [0, 0, 0] }]",
            "unknown object `Walkr`; did you mean `Walker`?",
        ),
        (
            "probe = [{ name = 'p', rect = [0, 0, 1, 1] }, { name = 'p', rect = [0, 0, 1, 1] }]",
            "there is already a probe `p`",
        ),
        ("probe = [{ name = 'p', rect = [-5, 0, 5, 1] }]", "lies outside the landscape"),
        ("expect = [{ frame = 1, path = ['loose', 'Water'] }]", "expects nothing"),
        (
            "expect = [{ frame = 1, path = ['loose', 'Water'], min = 2, max = 1 }]",
            "`max` is below `min`",
        ),
        ("expect = [{ frame = 1, path = ['lose', 'Water'], max = 0 }]", "did you mean `loose`?"),
        ("expect = [{ frame = 1, path = ['loose', 'Watr'], max = 0 }]", "unknown material `Watr`"),
        (
            "expect = [{ frame = 1, path = ['loose', 'Water-a'], max = 0 }]",
            "unknown material `Water-a`",
        ),
        ("expect = [{ frame = 1, path = ['probes', 'p', 'Water'], max = 0 }]", "unknown probe `p`"),
        (
            "expect = [{ frame = 1, path = ['units', 'a', 'hit_points'], max = 0 }]",
            "unknown unit `a`",
        ),
    ];
    for (line, expected) in cases {
        let said = refusal(&format!("size = [100, 100]\n{line}\n"));
        assert!(said.starts_with("test.toml:2: ") && said.contains(expected), "{line}\n{said}");
    }
    assert!(refusal("size = [99, 100]").contains("a whole number, 100 or more"));
    assert!(refusal("size = [30000, 30000]").ends_with("make it smaller"));
    assert!(refusal("size = [100, 100]\nmap = 'a.png'").contains("both `size` and `map`"));
    assert!(
        refusal("step = [{ do = 'shake', circle = [1, 1, 1] }]")
            .contains("this step needs a landscape")
    );
}

#[test]
fn one_bad_step_does_not_hide_the_next() {
    let said = refusal("wind = true\n[[step]]\ndo = 'x'\n[[step]]\ndo = 'y'");
    let places: Vec<_> = said.lines().map(|line| line.split_once(": ").unwrap().0).collect();
    assert_eq!(places, ["test.toml:1", "test.toml:3", "test.toml:5"]);
}

proptest! {
    #![proptest_config(testkit::proptest_config(300))]

    #[test]
    fn a_damaged_scene_is_refused_with_a_line_or_can_be_written(at in 0..EVERYTHING.len(), cut in 0..8usize, new in r#"[-0-9a-z"\[\]{}=,.\n ]{0,3}"#) {
        let mut text = EVERYTHING.to_owned();
        text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + cut), &new);
        match Scene::parse("game/scenes/test.toml".as_ref(), &text) {
            Ok(scene) => prop_assert_eq!(parse(&scene.to_toml()).to_toml(), scene.to_toml()),
            Err(problems) => prop_assert!(!problems.is_empty() && problems.iter().all(|problem| problem.line.is_some())),
        }
    }
}
