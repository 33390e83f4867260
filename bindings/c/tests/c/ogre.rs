//! Promise: the Ogre example plays what `erdwerk simulate` plays, shows it, obeys the mouse, and
//! takes in what the editor saves.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};

use erdwerk_paint::image::{self, RgbImage, imageops};
use erdwerk_project::serde_json::{self, Value};
use erdwerk_source::{Edit, TextEdit};

use crate::{PREFIX, built, cmake, run, starter};

const SIZE: &str = "800x450";
const BATTLE: &str = "scenes/battle.scene.toml";

/// Built against the installed static library.
static GAME: LazyLock<PathBuf> = LazyLock::new(|| {
    let options =
        [format!("-DCMAKE_PREFIX_PATH={}", PREFIX.display()), "-DCMAKE_CXX_FLAGS=-Werror".into()];
    cmake("examples/ogre", &options).join("erdwerk-ogre")
});

/// A program that runs beside the test, and ends with it.
struct Background {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Background {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
        let mut output = BufReader::new(output).lines().map_while(Result::ok);
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// The next line that starts so.
    #[track_caller]
    fn await_line(&self, start: &str) -> String {
        let (end, mut passed) = (Instant::now() + Duration::from_secs(120), Vec::new());
        while let Ok(line) = self.lines.recv_timeout(end - Instant::now()) {
            if line.starts_with(start) {
                return line;
            }
            passed.push(line);
        }
        panic!("no line starts with `{start}`: {passed:#?}");
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// An X server of the test's own, as large as the game's window.
struct Screen {
    display: String,
    _server: Background,
}

impl Screen {
    fn new() -> Self {
        let options = ["-displayfd", "1", "-noreset", "-screen", "0", &format!("{SIZE}x24")];
        let server = Background::start(Command::new("Xvfb").args(options));
        Self { display: format!(":{}", server.await_line("")), _server: server }
    }

    /// The game on a scene, which saves its last picture beside the project.
    fn game(&self, project: &Path, scene: &str) -> Command {
        let mut game = Command::new(&*GAME);
        game.env("DISPLAY", &self.display).arg(project).args([scene, "--size", SIZE]);
        game.arg("--picture").arg(project.with_extension("png"));
        game
    }

    fn xdotool(&self, words: &str) {
        run(Command::new("xdotool").env("DISPLAY", &self.display).args(words.split(' ')));
    }
}

fn picture(file: &Path) -> RgbImage {
    image::open(file).unwrap().to_rgb8()
}

/// How many pixels are strongly red, green and blue.
fn colours(picture: &RgbImage) -> [usize; 3] {
    [0, 1, 2].map(|channel| {
        let leads = |levels: [u8; 3], by: usize| {
            levels[channel].saturating_sub(levels[(channel + by) % 3]) > 55
        };
        picture.pixels().filter(|pixel| leads(pixel.0, 1) && leads(pixel.0, 2)).count()
    })
}

/// Plays a scene on the command line and in the game, which must agree on the hash. Gives the last
/// picture of each.
fn play_in_both(scene: &str, frames: &str, options: &[&str]) -> [RgbImage; 2] {
    let ((folder, project), screen) = (starter(), Screen::new());
    let mut game = screen.game(project.root(), scene);
    let output = game.args(["--frames", frames]).args(options).output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !complaints.contains("Ogre:"), "{complaints}");

    // `cargo test --workspace` has built it.
    let mut simulate = Command::new(built().with_file_name("erdwerk"));
    simulate.args(["simulate", scene, "--json", "--skip-expectations", "--frames", frames]);
    simulate.args(["--size", SIZE, "--out", "../own.png"]).current_dir(project.root());
    let report: Value = serde_json::from_str(&run(&mut simulate)).unwrap();
    let hash = report["samples"][0]["hash"].as_str().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.lines().last().unwrap(), format!("Frame {frames}, hash {hash}"));
    ["own.png", "game.png"].map(|name| picture(&folder.path().join(name)))
}

#[test]
#[ignore = "needs Ogre's headers, CMake, Xvfb and a graphics adapter"]
fn the_whole_battle_ends_in_the_hash_of_simulate() {
    let [_, ogres] = play_in_both(BATTLE, "1000", &[]);
    let [.., blue_team] = colours(&ogres);
    assert!(blue_team > 500, "{blue_team}");
}

/// The colours are those of the two teams, and of a repair beam.
#[test]
#[ignore = "needs Ogre's headers, CMake, Xvfb and a graphics adapter"]
fn the_pictures_of_both_renderers_have_the_same_colours() {
    let [own, ogres] = play_in_both(BATTLE, "255", &["--camera", "1.3,1,0.8,9,33,48.5"]);
    let counts = [&own, &ogres].map(colours);
    for (&expected, &found) in counts[0].iter().zip(&counts[1]) {
        assert!(expected > 50 && found.abs_diff(expected) < expected / 4, "{counts:?}");
    }
    if testkit::may_rewrite() {
        let (left, top, width, height) = (70, 50, 670, 320);
        let mut both = RgbImage::from_pixel(2 * width + 8, height, [255; 3].into());
        for (picture, x) in [(own, 0), (ogres, width + 8)] {
            let part = imageops::crop_imm(&picture, left, top, width, height).to_image();
            imageops::replace(&mut both, &part, x.into(), 0);
        }
        both.save(testkit::root().join("docs/pictures/ogre-game.png")).unwrap();
    }
}

#[test]
#[ignore = "needs Ogre's headers, CMake, Xvfb and a graphics adapter"]
fn a_landscape_is_played_and_shown() {
    let [_, ogres] = play_in_both("scenes/dam.scene.toml", "200", &[]);
    let [lava, acid, _] = colours(&ogres);
    assert!(lava > 500 && acid > 500, "{lava} {acid}");
}

const DUEL: &str = "step = [
    { do = 'spawn', object = 'Scout', name = 'scout', position = [-6, 0, 0] },
    { do = 'spawn', object = 'Tank', name = 'tank', position = [0, 0, 0] },
    { do = 'spawn', object = 'Jeep', name = 'jeep', position = [14, 0, -8], team = 1 },
]";

#[test]
#[ignore = "needs Ogre's headers, CMake, Xvfb and xdotool"]
fn a_player_boards_drives_and_shoots_and_a_saved_object_is_reloaded() {
    let ((_folder, mut project), screen) = (starter(), Screen::new());
    std::fs::write(project.root().join("duel.scene.toml"), DUEL).unwrap();
    let mut game = screen.game(project.root(), "duel.scene.toml");
    // From straight above, and so high that a metre is 15 pixels.
    let game = Background::start(game.args(["--camera", "0,0,0,0,90,56"]));
    let click = |button: u8, x: i32, z: i32| {
        screen.xdotool(&format!("mousemove {} {} click {button}", 400 + 15 * x, 225 + 15 * z));
    };
    game.await_line("Playing");

    // A new window may take its first click for the focus, so a player would click again.
    for _ in 0..2 {
        click(1, -6, 0);
        std::thread::sleep(Duration::from_millis(300));
    }
    click(3, 0, 0);
    game.await_line("scout boards tank as driver");
    click(1, 0, 0);
    click(3, 0, -5);
    game.await_line("tank arrives");
    click(3, 14, -8);
    game.await_line("jeep loses");

    // The hull turns green, through the calls with which the editor saves.
    let file = project.root().join("objects/Tank.object.toml");
    let material =
        "material Green\n{\ntechnique\n{\npass\n{\nambient 0 1 0\ndiffuse 0 1 0\n}\n}\n}\n";
    std::fs::write(project.root().join("art/Green.material"), material).unwrap();
    game.await_line("Reloaded");
    let at = project.vfs().read_text(&file).unwrap().as_str().find("die = \"Kit/Burnt").unwrap();
    let green = vec![TextEdit::replace(at..at, "idle = \"Green\", ")];
    project.apply(Edit::new("Paint the hull").change(&file, green)).unwrap();
    project.save().unwrap();
    game.await_line("Reloaded");
    game.await_line("jeep becomes");

    screen.xdotool("search --name Erdwerk windowfocus --sync key Escape");
    game.await_line("Frame");
    let [_, green, _] = colours(&picture(&project.root().with_extension("png")));
    assert!(green > 500, "{green}");
}
