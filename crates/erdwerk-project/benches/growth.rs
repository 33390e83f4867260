//! Does each job on an input and on ten times that input, and prints how much longer it takes.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use erdwerk_project::check::{Lookup, check};
use erdwerk_project::simulation::Setup;
use erdwerk_project::{Project, set_values};
use erdwerk_source::Vfs;

type Outcome = Result<Duration, Box<dyn Error>>;
type Job = fn(usize) -> Outcome;

const ROUNDS: usize = 5;
const ROBOT: &str = r#"type = "robot"
bounding_shape = { kind = "capsule", radius = 0.4, height = 2, offset = [0, 1, 0] }
movable = true
move_speed = 4
turn_speed = 720
acceleration = 40
[[node]]
name = "body"
role = "body"
"#;

/// What each job does and counts, its smaller input, and how it is timed.
const JOBS: [(&str, usize, Job); 9] = [
    ("`check`: as many scenes as objects", 100, scenes_and_objects),
    ("`check`: materials with 256 reactions each", 25, |count| reactions(count, 256)),
    ("`check`: reactions in each of 250 materials", 25, |count| reactions(250, count)),
    ("`set`: renaming a node with so many children", 400, |count| {
        nodes(count, "node.top.name", "hub")
    }),
    ("`set`: removing it", 400, |count| nodes(count, "node.top", "")),
    ("A scene with a step in each of its frames", 2000, steps),
    ("Units that drive 200 m to one point", 300, crowd),
    ("Units spawned on one spot", 300, one_spot),
    ("Units yielded on one spot, and 100 frames", 100, yields),
];

/// The files of a project, in memory.
struct Folder(Vfs, PathBuf);

impl Folder {
    fn new() -> Self {
        let folder = Self(Vfs::new(), Project::starter().root().to_owned());
        folder.write("erdwerk.toml", "");
        folder.write("Robot.object.toml", ROBOT);
        folder
    }

    fn write(&self, name: impl AsRef<Path>, text: impl Into<String>) -> PathBuf {
        let path = self.1.join(name);
        self.0.insert(&path, text.into().into_bytes());
        path
    }

    fn check(&self) -> Outcome {
        let start = Instant::now();
        let report = check(&self.0, std::slice::from_ref(&self.1), &Lookup::default());
        let time = start.elapsed();
        report
            .diagnostics
            .into_iter()
            .find(|found| found.is_error())
            .map_or(Ok(time), |error| Err(error.into()))
    }

    /// Loads a scene and plays it.
    fn play(&self, scene: String, frames: usize) -> Outcome {
        let (file, start) = (self.write("played.scene.toml", scene), Instant::now());
        let mut simulation = Setup::load(&self.0, &file, &Lookup::default())?.start()?;
        for _ in 0..frames {
            simulation.step();
        }
        Ok(start.elapsed())
    }
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn spawn(object: &str, number: usize, [x, z]: [f64; 2]) -> String {
    format!(
        "[[step]]\ndo = 'spawn'\nobject = '{object}'\nname = 'u{number}'\nposition = [{x}, 0, {z}]\n"
    )
}

fn scenes_and_objects(count: usize) -> Outcome {
    let folder = Folder::new();
    for number in 0..count {
        folder.write(format!("objects/R{number}.object.toml"), ROBOT);
        let (ground, unit) =
            (["", "size = [100, 100]\n"][number % 2], spawn(&format!("R{number}"), 0, [1.0; 2]));
        folder.write(format!("scenes/{number}.scene.toml"), format!("{ground}{unit}"));
    }
    folder.check()
}

fn reactions(materials: usize, each_has: usize) -> Outcome {
    let folder = Folder::new();
    for own in 0..materials {
        let reactions = each(each_has, |number| {
            format!("[Reaction]\nType=Poof\nTargetSpec=M{}\n", (own + number) % materials)
        });
        let text = format!("[Material]\nName=M{own}\nDensity=50\n{reactions}");
        folder.write(format!("Material.ocg/M{own}.ocm"), text);
    }
    folder.check()
}

fn nodes(count: usize, key: &str, value: &str) -> Outcome {
    let children = each(count, |number| format!("[[node]]\nname = 'n{number}'\nparent = 'top'\n"));
    let folder = Folder::new();
    let file =
        folder.write("Tree.object.toml", format!("{ROBOT}[[node]]\nname = 'top'\n{children}"));
    let start = Instant::now();
    let _edit = set_values(&folder.0, &file, &[(key, value)])?;
    Ok(start.elapsed())
}

fn steps(count: usize) -> Outcome {
    let stops =
        each(count, |frame| format!("[[step]]\nframe = {frame}\ndo = 'stop'\nunit = 'u0'\n"));
    Folder::new().play(spawn("Robot", 0, [0.0; 2]) + &stops, count)
}

/// They start 2 m apart in a square, and have all come to rest by the last frame.
fn crowd(count: usize) -> Outcome {
    let side = count.isqrt();
    let place = |at: usize| 2.0 * at as f64 - side as f64;
    let unit = |number| {
        let drive = format!("[[step]]\ndo = 'drive'\nunit = 'u{number}'\nto = [200, 0, 0]\n");
        spawn("Robot", number, [place(number % side), place(number / side)]) + &drive
    };
    Folder::new().play(each(count, unit), 3000)
}

fn one_spot(count: usize) -> Outcome {
    Folder::new().play(each(count, |number| spawn("Robot", number, [0.0; 2])), 1)
}

/// Most find no ground left, and pile up.
fn yields(count: usize) -> Outcome {
    let folder = Folder::new();
    let ore = "[Material]\nName=Ore\nDensity=50\nDigFree=1\nDig2Object=Robot\nDig2ObjectRatio=1\n";
    folder.write("Material.ocg/Ore.ocm", ore);
    let rect = format!("rect = [50, 20, 10, {}]", count / 10);
    let steps =
        format!("[[step]]\ndo = 'fill'\nmaterial = 'Ore'\n{rect}\n[[step]]\ndo = 'dig'\n{rect}\n");
    folder.play(format!("size = [128, 128]\n{steps}"), 100)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Job | Input | ms | Ten times the input, ms | Times as long |");
    println!("|---|--:|--:|--:|--:|");
    for (name, count, job) in JOBS {
        let mut best = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            for (best, count) in best.iter_mut().zip([count, count * 10]) {
                *best = best.min(job(count)?.as_secs_f64() * 1e3);
            }
        }
        let [small, large] = best;
        println!("| {name} | {count} | {small:.1} | {large:.1} | {:.1} |", large / small);
    }
    Ok(())
}
