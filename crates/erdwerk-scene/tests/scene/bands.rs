//! The simulation stays within the bands recorded from the real engine, and threads and vector
//! instructions change nothing.

use std::path::{Path, PathBuf};

use erdwerk_ocm::Game;
use erdwerk_scene::{Content, Scene, Simulation};
use erdwerk_source::Vfs;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{run_to, stock, test_files, under};

const SUFFIX: &str = ".expected.json";

#[derive(Deserialize)]
struct Recording {
    materials: Vec<PathBuf>,
    checks: Vec<Band>,
}

#[derive(Deserialize)]
struct Band {
    frame: u64,
    path: Vec<String>,
    /// What the real engine gave in each of its runs.
    engine: Vec<f64>,
    min: f64,
    max: f64,
    /// The band is for the mean of all seeds, and not for each.
    #[serde(default)]
    mean: bool,
    /// It depends on frost and thaw sweeping from the left, as without a lean they do for odd seeds only.
    #[serde(default)]
    lean: bool,
}

impl Band {
    fn holds(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    /// A count that is missing is 0.
    fn value_in(&self, sample: &Value) -> f64 {
        self.path.iter().fold(sample, |value, key| &value[key]).as_f64().unwrap_or(0.0)
    }
}

fn read(file: &Path) -> Recording {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

/// The scene of a recording, and its materials.
fn load(file: &Path) -> (Scene, Content) {
    let content = stock(read(file).materials.iter().map(|folder| file.with_file_name(folder)));
    let name = file.file_name().unwrap().to_str().unwrap().replace(SUFFIX, ".toml");
    (Scene::read(&Vfs::new(), &file.with_file_name(name)).unwrap(), content)
}

#[test]
fn every_band_holds_the_engines_runs_and_refuses_a_zero_that_the_engine_never_gave() {
    for file in test_files("scenes", SUFFIX) {
        for band in read(&file).checks {
            let place = format!("{}: {:?}", file.display(), band.path);
            assert!(
                band.engine.len() >= 5 && band.engine.iter().all(|&run| band.holds(run)),
                "{place}"
            );
            assert_eq!(band.holds(0.0), band.engine.contains(&0.0), "{place}");
        }
    }
}

#[test]
#[ignore = "needs OpenClonk"]
fn every_band_holds_under_openclonks_rules() {
    assert_bands_hold(Game::OpenClonk);
}

#[test]
#[ignore = "needs OpenClonk"]
fn every_band_holds_under_erdwerks_rules() {
    assert_bands_hold(Game::Erdwerk);
}

/// With the seeds 1 to 5.
fn assert_bands_hold(game: Game) {
    let mut misses = Vec::new();
    for file in test_files("scenes", SUFFIX) {
        let (mut scene, content) = load(&file);
        let content = under(game, content);
        let mut bands = read(&file).checks;
        bands.sort_by_key(|band| band.frame);
        let runs = [1, 2, 3, 4, 5].map(|seed| {
            scene.seed = Some(seed);
            let mut simulation = Simulation::new(scene.clone(), content.clone()).unwrap();
            let values = Vec::from_iter(bands.iter().map(|band| {
                run_to(&mut simulation, band.frame);
                band.value_in(&json!(simulation.sample()))
            }));
            assert_eq!(simulation.take_warnings(), []);
            values
        });
        for (number, band @ Band { frame, path, min, max, .. }) in bands.iter().enumerate() {
            let ours = runs.each_ref().map(|values| values[number]);
            let judged = if band.mean { &[ours.iter().sum::<f64>() / 5.0][..] } else { &ours };
            let stride = if band.lean && !game.rules().leans_left { 2 } else { 1 };
            if !judged.iter().step_by(stride).all(|&value| band.holds(value)) {
                let file = file.display();
                misses.push(format!(
                    "{file}: {path:?} at frame {frame} is {ours:?}, for {min} to {max}"
                ));
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
#[ignore = "needs OpenClonk"]
fn sand_and_water_keep_every_pixel() {
    let content = stock([]);
    for (name, frames, expected) in
        [("lost-water", 1500, [5000, 3000]), ("sand-into-lake", 400, [180_000, 819_200])]
    {
        let file = testkit::root().join(format!("testdata/conservation/{name}.toml"));
        let scene = Scene::read(&Vfs::new(), &file).unwrap();
        let mut simulation = Simulation::new(scene, content.clone()).unwrap();
        run_to(&mut simulation, frames);
        let sample = simulation.sample();
        let total = |name| [&sample.landscape, &sample.loose].map(|counts| counts.get(name));
        let totals =
            ["SandDry", "Water"].map(|name| total(name).into_iter().flatten().sum::<u64>());
        assert_eq!(totals, expected, "{name}");
    }
}

/// Plays the scene in four ways side by side, and compares them every tenth frame.
fn assert_same_hash_in_every_way(scene: &Scene, content: &Content, frames: u64) {
    let ways = [(1, true), (2, true), (8, true), (1, false)];
    let mut runs = ways.map(|(threads, has_simd)| {
        let mut simulation = Simulation::new(scene.clone(), content.clone()).unwrap();
        let landscape = simulation.landscape_mut().unwrap();
        landscape.set_threads(threads);
        landscape.set_simd(has_simd);
        simulation
    });
    for frame in (10..=frames).step_by(10) {
        runs.iter_mut().for_each(|simulation| run_to(simulation, frame));
        let hashes = runs.each_ref().map(Simulation::hash);
        assert_eq!(hashes, [hashes[0]; 4], "{} at frame {frame}: {ways:?}", scene.file.display());
    }
}

#[test]
#[ignore = "needs OpenClonk"]
fn threads_and_vector_instructions_change_no_hash() {
    for file in test_files("scenes", SUFFIX) {
        let (scene, content) = load(&file);
        assert_same_hash_in_every_way(&scene, &content, 200);
    }
}

/// Small scenes stay on one thread, whatever they are allowed.
#[test]
#[ignore = "needs OpenClonk"]
fn threads_change_no_hash_when_there_is_work_for_them() {
    let content = stock([]);
    let text = r#"
        size = [1000, 400]
        wind = 40
        step = [
            { do = "fill", material = "Earth", rect = [0, 350, 1000, 50] },
            { do = "cast", material = "Water", at = [300, 150], count = 60000, speed = 60 },
            { do = "cast", material = "Snow", at = [500, 100], count = 60000, speed = 60 },
            { do = "cast", material = "Acid", at = [700, 250], count = 500, speed = 40, until = 50 },
        ]"#;
    let scene = Scene::parse("crowd.toml".as_ref(), text).unwrap();
    assert_same_hash_in_every_way(&scene, &content, 80);
}
