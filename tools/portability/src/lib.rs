//! Plays scenes whose hashes must be the same on every target. `cargo xtask portability` runs it.
//!
//! The scenes are the starter's and those in `content/`. All are built in, since wasm has no disk.

use std::error::Error;
use std::path::Path;

use erdwerk_project::check::Lookup;
use erdwerk_project::simulation::Setup;
use erdwerk_source::Vfs;

/// Each scene, and the frame up to which it is played.
pub const SCENES: [(&str, u64); 7] = [
    ("showcase", 200),
    ("script", 120),
    ("caves", 20),
    ("hills", 20),
    ("battle", 400),
    ("dam", 120),
    ("bones", 40),
];

const ROOT: &str = "in memory";

macro_rules! built_in {
    ($($path:literal,)*) => { [$(($path, include_bytes!(concat!("../content/", $path)) as &[u8])),*] };
}

/// What came of a scene.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The hash at its last frame, in hexadecimal.
    pub hash: String,
    /// The state half way there; empty after a resumed run.
    pub snapshot: Vec<u8>,
}

fn project() -> Vfs {
    let own = built_in![
        "Material.ocg/Spark.c",
        "Material.ocg/Spark.ocm",
        "art/Arm.mesh.xml",
        "art/Arm.skeleton.xml",
        "objects/Arm.object.toml",
        "scenes/Caves.ocs/Landscape.txt",
        "scenes/Caves.ocs/Map.c",
        "scenes/Caves.ocs/Scenario.txt",
        "scenes/Hills.ocs/Scenario.txt",
        "scenes/bones.scene.toml",
        "scenes/caves.scene.toml",
        "scenes/hills.scene.toml",
        "scenes/script.scene.toml",
    ];
    let vfs = Vfs::new();
    for (path, bytes) in erdwerk_starter::files().chain(own) {
        vfs.insert(Path::new(ROOT).join(path), bytes);
    }
    vfs
}

/// Plays one of [`SCENES`] to its end: from a snapshot, or from the start if that is empty.
///
/// Even a warning fails it, such as that the snapshot was saved with objects of another shape.
pub fn play(scene: &str, snapshot: &[u8]) -> Result<Outcome, Box<dyn Error>> {
    let (_, end) = SCENES.into_iter().find(|(name, _)| *name == scene).ok_or("no such scene")?;
    let file = Path::new(ROOT).join(format!("scenes/{scene}.scene.toml"));
    let mut setup = Setup::load(&project(), &file, &Lookup::default())?;
    let mut simulation = setup.start()?;
    let mut halfway = Vec::new();
    if snapshot.is_empty() {
        (0..end / 2).for_each(|_| _ = simulation.step());
        halfway = simulation.save();
    } else {
        simulation.resume("snapshot".as_ref(), snapshot)?;
    }
    (simulation.frame()..end).for_each(|_| _ = simulation.step());
    match setup.problems.into_iter().chain(simulation.take_warnings()).next() {
        Some(problem) => Err(problem.into()),
        None => Ok(Outcome { hash: format!("{:016x}", simulation.hash()), snapshot: halfway }),
    }
}
