//! Searches generated scenes for those that are slow, and times the worst beside the real OpenClonk.
//!
//! With numbers as arguments, it times the scenes of just those seeds beside the engine.

mod generator;
#[path = "../engine/timing.rs"]
mod timing;

use erdwerk_scene::{Content, Scene};

use timing::{Result, Timing, best_of, engine, ours, stock};

const SEEDS: u64 = 120;
const FRAMES: u64 = 400;
const SHOWN: usize = 6;
/// With fewer active pixels, a frame's fixed costs would decide the ranking.
const MIN_ACTIVE: f64 = 100.0;
/// The seeds whose scenes have been the slowest of their kinds.
const KEPT: [u64; 10] = [2, 7, 10, 12, 13, 14, 19, 20, 55, 79];

fn time_ours(seed: u64, content: &Content, rounds: usize) -> Result<(String, Timing)> {
    let (name, text) = generator::scene(seed);
    let scene = Scene::parse(name.as_ref(), &text)?;
    let [timing] = best_of(rounds, || Ok([ours(&scene, content, FRAMES, 2)?]))?;
    Ok((name, timing))
}

fn rank(content: &Content) -> Result<()> {
    let mut scenes =
        (0..SEEDS).map(|seed| time_ours(seed, content, 2)).collect::<Result<Vec<_>>>()?;
    let mut show = |title: &str, unit: &str, measure: fn(&Timing) -> f64| {
        scenes.sort_by(|one, other| measure(&other.1).total_cmp(&measure(&one.1)));
        let top = scenes[..SHOWN]
            .iter()
            .map(|(name, timing)| format!("`{name}` {:.1} {unit}", measure(timing)));
        println!("{title} of {SEEDS} scenes: {}\n", Vec::from_iter(top).join(", "));
    };
    show("The worst frames", "ms", |timing| timing.worst_ms);
    show("The most time for each active pixel", "ns", |timing| {
        timing.ms_per_frame * 1e6 / timing.active.max(MIN_ACTIVE)
    });
    Ok(())
}

fn compare(seeds: &[u64], content: &Content) -> Result<()> {
    println!(
        "| Scene | Engine, ms a frame | Ours | Worst frame, ms: engine, ours | Liquids rest from frame: engine, ours | Pixels that the engine keeps |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let folder = tempfile::tempdir()?;
    for &seed in seeds {
        let file = folder.path().join("scene.toml");
        std::fs::write(&file, generator::scene(seed).1)?;
        let (theirs, (name, ours)) = (engine(&file, FRAMES)?, time_ours(seed, content, 1)?);
        print!(
            "| `{name}` | {:.2} | {:.2} ms, **{:.1}x** |",
            theirs.ms_per_frame,
            ours.ms_per_frame,
            theirs.ms_per_frame / ours.ms_per_frame
        );
        let kept = 100.0 * theirs.pixels as f64 / ours.pixels as f64;
        println!(
            " {:.0}, {:.1} | {}, {} | {kept:.0} % |",
            theirs.worst_ms,
            ours.worst_ms,
            theirs.rest(),
            ours.rest()
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let content = stock(&[]);
    let chosen = Vec::from_iter(std::env::args().filter_map(|argument| argument.parse().ok()));
    if !chosen.is_empty() {
        return compare(&chosen, &content);
    }
    rank(&content)?;
    compare(&KEPT, &content)
}
