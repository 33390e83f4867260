//! The benchmark scenes beside the real OpenClonk, and the cost of pressure and of a Script reaction.

#[expect(dead_code, reason = "the benchmark `cliffs` uses the rest")]
mod timing;

use std::fmt::Write;

use erdwerk_scene::{Content, Scene};
use erdwerk_source::Vfs;

use timing::{Result, Timing, best_of, engine, ours, stock};

const SCENES: [(&str, u64); 4] =
    [("settled-world", 1000), ("big-dam-break", 1000), ("rain-and-snow", 2000), ("blasts", 1000)];
const ROUNDS: usize = 3;

/// A cloud of dust whose every pixel calls a script in every frame. None lands within 50 frames.
const DUST_CLOUD: &str = r#"
    size = [2048, 1024]
    step = [{ do = "cast", material = "Dust", at = [1024, 300], count = 100000, speed = 60 }]"#;

/// Prints a row, and returns how many times faster Erdwerk is on one thread and on two.
fn beside_the_engine(folder: &str, name: &str, frames: u64, stock: &Content) -> Result<[f64; 2]> {
    let file = testkit::root().join(format!("testdata/{folder}/{name}.toml"));
    let scene = Scene::read(&Vfs::new(), &file)?;
    let [theirs, one, two] = best_of(ROUNDS, || {
        Ok([
            engine(&file, frames)?,
            ours(&scene, stock, frames, 1)?,
            ours(&scene, stock, frames, 2)?,
        ])
    })?;
    let ratio = |timing: Timing| theirs.ms_per_frame / timing.ms_per_frame;
    print!("| `{name}` | {:.3} |", theirs.ms_per_frame);
    for timing in [one, two] {
        print!(" {:.4} ms, **{:.1}x** |", timing.ms_per_frame, ratio(timing));
    }
    println!(" {:.1}, {:.2} | {}, {} |", theirs.worst_ms, two.worst_ms, theirs.rest(), two.rest());
    Ok([one, two].map(ratio))
}

/// 819,200 pixels of water above a lattice of pegs that are 8 pixels wide, and as far apart.
fn lattice() -> Result<Scene> {
    let mut text = String::from("size = [2048, 1024]\nstep = [\n");
    for (row, y) in (420..1016).step_by(16).enumerate() {
        for x in (row % 2 * 8..2048).step_by(16) {
            writeln!(text, r#"{{ do = "fill", material = "Granite", rect = [{x}, {y}, 8, 8] }},"#)?;
        }
    }
    text += r#"{ do = "fill", material = "Water", rect = [0, 0, 2048, 400] }]"#;
    Ok(Scene::parse("lattice.toml".as_ref(), &text)?)
}

fn with_and_without_pressure(
    name: &str,
    mut scene: Scene,
    frames: u64,
    stock: &Content,
) -> Result<()> {
    for (pressure, words) in [(false, "without"), (true, "with")] {
        scene.rules.pressure = Some(pressure);
        let [timing] = best_of(ROUNDS, || Ok([ours(&scene, stock, frames, 2)?]))?;
        println!(
            "| {name}, {words} pressure | {:.2} ms | {:.1} ms |",
            timing.ms_per_frame, timing.worst_ms
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let content = stock(&[]);
    println!(
        "| Scene | Engine, ms a frame | One thread | Two threads | Worst frame, ms: engine, ours | Liquids rest from frame: engine, ours |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let mut products = [1.0; 2];
    for (name, frames) in SCENES {
        let ratios = beside_the_engine("bench", name, frames, &content)?;
        products = [products[0] * ratios[0], products[1] * ratios[1]];
    }
    let [one, two] = products.map(|product: f64| product.powf(1.0 / SCENES.len() as f64));
    println!("| Geometric mean of these four | | **{one:.1}x** | **{two:.1}x** | | |");
    beside_the_engine("conservation", "sand-into-lake", 400, &content)?;

    println!("\n| Work, on two threads | Mean frame | Worst frame |\n|---|--:|--:|");
    let dam = Scene::read(&Vfs::new(), &testkit::root().join("testdata/bench/big-dam-break.toml"))?;
    with_and_without_pressure("`big-dam-break`", dam, 1000, &content)?;
    with_and_without_pressure("819,200 water through a lattice", lattice()?, 400, &content)?;
    let with_dust = stock(&[&testkit::root().join("testdata/scenes/materials/react-script")]);
    let cloud = Scene::parse("dust.toml".as_ref(), DUST_CLOUD)?;
    let [timing] = best_of(ROUNDS, || Ok([ours(&cloud, &with_dust, 50, 2)?]))?;
    println!(
        "| A Script reaction for each of {} loose pixels | {:.1} ms | {:.1} ms |",
        timing.pixels, timing.ms_per_frame, timing.worst_ms
    );
    Ok(())
}
