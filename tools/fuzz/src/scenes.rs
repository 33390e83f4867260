//! Scene files, `Scenario.txt` and snapshots.

use erdwerk_project::{Project, check::Lookup, simulation::Setup};
use erdwerk_scene::scenario::Scenario;
use erdwerk_scene::{Scene, Simulation, Start};
use erdwerk_source::{Text, Vfs};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use std::path::Path;
use std::sync::LazyLock;

fn starter_scene(name: &str) -> Setup {
    let project = Project::starter();
    let file = project.root().join(format!("scenes/{name}{}", Scene::SUFFIX));
    Setup::load(project.vfs(), &file, &Lookup::default()).expect("a starter scene")
}

/// A scene that brings both the starter's materials and its objects.
pub(crate) static STARTER: LazyLock<Setup> = LazyLock::new(|| starter_scene("dam"));

/// What is read is written back, and must read again.
pub(crate) fn scene(bytes: &[u8]) {
    let file = Path::new("Fuzz.scene.toml");
    let mut scene = match Scene::parse(file, &Text::decode(bytes)) {
        Ok(scene) => scene,
        Err(problems) => return crate::use_problems(&crate::holding(file, bytes), &problems),
    };
    let written = scene.to_toml();
    assert!(Scene::parse(file, &written).is_ok(), "this does not read back:\n{written}");

    // Large runs are slow by right, which would look like a hang.
    scene.steps.retain(|step| {
        !matches!(step.action, erdwerk_scene::StepAction::Cast { count: 1000.., .. })
    });
    if matches!(scene.start, Start::Blank { width: ..500, height: ..500 } | Start::Flat)
        && let Ok(mut simulation) = Simulation::new(scene, STARTER.content())
    {
        play(&mut simulation);
    }
}

fn play(simulation: &mut Simulation) {
    for _ in 0..3 {
        simulation.step();
    }
    std::hint::black_box(simulation.sample());
}

pub(crate) fn scenario(bytes: &[u8]) {
    static MAP: LazyLock<Vec<u8>> =
        LazyLock::new(|| crate::own_files(&["mapfg.bmp"]).swap_remove(0));
    let (vfs, folder) = (Vfs::new(), Path::new("in memory/Fuzz.ocs"));
    vfs.insert(folder.join("Scenario.txt"), bytes.to_vec());
    vfs.insert(folder.join("Map.bmp"), MAP.as_slice());
    let Ok(scenario) = Scenario::load(&vfs, folder) else { return };
    crate::use_problems(&vfs, scenario.warnings());
    if let Ok((mut landscape, _)) = scenario.with_zoom(1).landscape(&vfs, &STARTER.materials, 1) {
        landscape.step();
    }
}

const HEADER: usize = 24;

fn battle() -> Simulation {
    starter_scene("battle").start().expect("the starter's battle")
}

/// The bytes are tried as they are, and as the contents inside a valid header and checksum.
pub(crate) fn snapshot(bytes: &[u8]) {
    static START: LazyLock<Simulation> = LazyLock::new(battle);
    let packed = crate::read_all(DeflateEncoder::new(bytes, Compression::none()));
    let (length, checksum) =
        ((packed.len() as u64).to_le_bytes(), crc32fast::hash(&packed).to_le_bytes());
    let wrapped = [b"ERDWSNAP\x01\0\0\0".as_slice(), &length, &checksum, &packed].concat();
    for bytes in [bytes, &wrapped] {
        let mut simulation = START.clone();
        if simulation.resume(Path::new("Fuzz.snapshot"), bytes).is_ok() {
            play(&mut simulation);
        }
    }
}

pub(crate) fn snapshot_seeds() -> Vec<Vec<u8>> {
    let mut simulation = battle();
    let mut seeds = vec![simulation.save()];
    for _ in 0..6 {
        for _ in 0..50 {
            simulation.step();
        }
        seeds.push(crate::read_all(DeflateDecoder::new(&simulation.save()[HEADER..])));
    }
    seeds
}
