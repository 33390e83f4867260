//! The benchmark scenes, beside the real OpenClonk, and the cost of pressure and of a Script reaction.
//!
//! Each scene is played several times, and each frame counts with its shortest time. The runs are
//! identical, so this removes only what other programs took; the engine is timed by its CPU clock.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use erdwerk_ocm::MaterialSet;
use erdwerk_scene::{Content, Sample, Scene, Simulation};
use erdwerk_source::Vfs;
use serde::Deserialize;

const SCENES: [(&str, u64); 4] =
    [("settled-world", 1000), ("big-dam-break", 1000), ("rain-and-snow", 2000), ("blasts", 1000)];
const REPLAYS: usize = 3;

/// A cloud of dust whose every pixel calls a script in every frame. None lands within 50 frames.
const DUST_CLOUD: &str = r#"
    size = [2048, 1024]
    step = [{ do = "cast", material = "Dust", at = [1024, 300], count = 100000, speed = 60 }]"#;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// As `run-scene --time` prints it.
#[derive(Deserialize)]
struct Timing {
    ms_per_frame: f64,
    worst_ms: f64,
    rest_frame: Option<u64>,
}

#[derive(Deserialize)]
struct EngineRun {
    timing: Timing,
}

fn time_engine(scene: &Path, frames: u64) -> Result<Timing> {
    let output = Command::new("python3")
        .args([&testkit::openclonk_engine(), scene])
        .args(["--time", "--frames", &frames.to_string()])
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice::<EngineRun>(&output.stdout)?.timing)
}

fn time_ours(
    scene: &Scene,
    content: &Content,
    frames: u64,
    threads: usize,
) -> Result<(Timing, Sample)> {
    let (mut shortest, mut last_busy, mut end) = (vec![Duration::MAX; frames as usize], 0, None);
    for _ in 0..REPLAYS {
        let mut simulation = Simulation::new(scene.clone(), content.clone())?;
        simulation.landscape_mut().ok_or("the scene has no landscape")?.set_threads(threads);
        for time in &mut shortest {
            *time = simulation.step().min(*time);
            if simulation.landscape().is_some_and(|landscape| !landscape.is_at_rest()) {
                last_busy = simulation.frame();
            }
        }
        end = Some(simulation.sample());
    }
    let milliseconds = shortest.iter().map(|time| time.as_secs_f64() * 1e3);
    let timing = Timing {
        ms_per_frame: milliseconds.clone().sum::<f64>() / frames as f64,
        worst_ms: milliseconds.fold(0.0, f64::max),
        rest_frame: (last_busy < frames).then_some(last_busy + 1),
    };
    Ok((timing, end.ok_or("nothing was played")?))
}

fn scene_file(name: &str) -> PathBuf {
    testkit::root().join(format!("testdata/bench/{name}.toml"))
}

fn beside_the_engine(stock: &Content) -> Result<()> {
    println!(
        "| Scene | Engine, ms a frame | One thread | Two threads | Worst frame, ms: engine, ours | At rest from frame: engine, ours |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let mut products = [1.0; 2];
    for (name, frames) in SCENES {
        let engine = time_engine(&scene_file(name), frames)?;
        let scene = Scene::read(&Vfs::new(), &scene_file(name))?;
        let ours = [time_ours(&scene, stock, frames, 1)?.0, time_ours(&scene, stock, frames, 2)?.0];
        print!("| `{name}` | {:.3} |", engine.ms_per_frame);
        for (timing, product) in ours.iter().zip(&mut products) {
            let ratio = engine.ms_per_frame / timing.ms_per_frame;
            *product *= ratio;
            print!(" {:.4} ms, **{ratio:.1}x** |", timing.ms_per_frame);
        }
        let (theirs, ours) = (&engine, &ours[1]);
        let rest =
            |timing: &Timing| timing.rest_frame.map_or("never".into(), |frame| frame.to_string());
        let ratio = theirs.worst_ms / ours.worst_ms;
        println!(
            " {:.1}, {:.2}: {ratio:.0}x | {}, {} |",
            theirs.worst_ms,
            ours.worst_ms,
            rest(theirs),
            rest(ours)
        );
    }
    let [one, two] = products.map(|product: f64| product.powf(1.0 / SCENES.len() as f64));
    println!("| Geometric mean | | **{one:.1}x** | **{two:.1}x** | | |\n");
    Ok(())
}

fn pressure(stock: &Content) -> Result<()> {
    let mut scene = Scene::read(&Vfs::new(), &scene_file("big-dam-break"))?;
    let (without, end) = time_ours(&scene, stock, 1000, 2)?;
    scene.rules.pressure = Some(true);
    let (with, end_with) = time_ours(&scene, stock, 1000, 2)?;
    let [water, water_with] =
        [end, end_with].map(|sample| sample.landscape.get("Water").copied().unwrap_or(0));
    println!(
        "| `big-dam-break`, water at the end without and with pressure | {water}, {water_with} |"
    );
    let ratio = with.ms_per_frame / without.ms_per_frame;
    println!(
        "| `big-dam-break` with pressure | {:.3} ms a frame: **{ratio:.2}x** |",
        with.ms_per_frame
    );
    Ok(())
}

fn script(with_dust: &Content) -> Result<()> {
    let scene = Scene::parse("dust.toml".as_ref(), DUST_CLOUD)?;
    let (timing, end) = time_ours(&scene, with_dust, 50, 2)?;
    let count = end.loose.get("Dust").copied().unwrap_or(0);
    println!(
        "| A Script reaction for each of {count} loose pixels | **{:.1} ms** a frame |",
        timing.ms_per_frame
    );
    Ok(())
}

fn main() -> Result<()> {
    let game = testkit::openclonk();
    let groups =
        [game.join("Material.ocg"), testkit::root().join("testdata/scenes/materials/react-script")];
    let content = |groups| Content::from_set(&MaterialSet::overlay(&Vfs::new(), groups));
    let stock = content(&groups[..1]);
    beside_the_engine(&stock)?;
    println!("| Work | Measured |\n|---|---|");
    pressure(&stock)?;
    script(&content(&groups))
}
