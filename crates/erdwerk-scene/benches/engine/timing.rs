//! Times a scene in Erdwerk and in the real OpenClonk.
//!
//! Each plays it equally often, in turn, and counts with its fastest run and its mildest worst frame.
//! The runs are identical, so this removes only what other programs took.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::process::Command;

use erdwerk_ocm::MaterialSet;
use erdwerk_scene::{Content, Scene, Simulation};
use erdwerk_source::Vfs;
use serde::Deserialize;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// As `run-scene --time` prints it.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Timing {
    pub ms_per_frame: f64,
    pub worst_ms: f64,
    /// The frame from which no liquid is loose or wants to flow.
    liquids_rest_frame: Option<u64>,
    /// The pixels that are left at the end, loose ones included.
    #[serde(skip)]
    pub pixels: u64,
    /// Loose pixels and flowing cells, as a mean over the frames. The engine does not say.
    #[serde(skip)]
    pub active: f64,
}

impl Timing {
    fn best(self, other: Self) -> Self {
        Self {
            ms_per_frame: self.ms_per_frame.min(other.ms_per_frame),
            worst_ms: self.worst_ms.min(other.worst_ms),
            ..self
        }
    }

    pub(crate) fn rest(&self) -> String {
        self.liquids_rest_frame.map_or("never".into(), |frame| frame.to_string())
    }
}

type Counts = BTreeMap<String, u64>;

#[derive(Deserialize)]
struct EngineSample {
    landscape: Counts,
    loose: Counts,
}

#[derive(Deserialize)]
struct EngineRun {
    timing: Timing,
    samples: Vec<EngineSample>,
}

/// OpenClonk's materials, under those of some further folders.
pub(crate) fn stock(overlays: &[&Path]) -> Content {
    let mut groups = vec![testkit::openclonk().join("Material.ocg")];
    groups.extend(overlays.iter().map(|folder| folder.to_path_buf()));
    Content::from_set(&MaterialSet::overlay(&Vfs::new(), &groups))
}

/// The best of what `play` gives in each of some rounds.
pub(crate) fn best_of<const N: usize>(
    rounds: usize,
    play: impl Fn() -> Result<[Timing; N]>,
) -> Result<[Timing; N]> {
    (1..rounds).try_fold(play()?, |best, _| {
        play().map(|next| std::array::from_fn(|side| best[side].best(next[side])))
    })
}

/// By the engine's CPU clock.
pub(crate) fn engine(scene: &Path, frames: u64) -> Result<Timing> {
    let output = Command::new("python3")
        .args([&testkit::openclonk_engine(), scene])
        .args(["--time", "--frames", &frames.to_string()])
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let EngineRun { timing, samples } = serde_json::from_slice(&output.stdout)?;
    let end = samples.last().ok_or("the engine took no sample")?;
    Ok(Timing { pixels: end.landscape.values().chain(end.loose.values()).sum(), ..timing })
}

/// By the wall clock, which also counts the waiting for a thread.
pub(crate) fn ours(
    scene: &Scene,
    content: &Content,
    frames: u64,
    threads: usize,
) -> Result<Timing> {
    let mut simulation = Simulation::new(scene.clone(), content.clone())?;
    simulation.landscape_mut().ok_or("the scene has no landscape")?.set_threads(threads);
    let (mut sum, mut worst_ms, mut active, mut last_busy) = (0.0, 0.0_f64, 0, 0);
    for frame in 1..=frames {
        let milliseconds = simulation.step().as_secs_f64() * 1e3;
        (sum, worst_ms) = (sum + milliseconds, worst_ms.max(milliseconds));
        let landscape = simulation.landscape().ok_or("the landscape has gone")?;
        active += landscape.loose_total() + landscape.flow_points() as u64;
        let mut liquids = landscape.table().iter().filter(|(_, material)| material.is_liquid());
        if liquids.any(|(id, _)| landscape.is_moving(id)) {
            last_busy = frame;
        }
    }
    let end = simulation.sample();
    Ok(Timing {
        ms_per_frame: sum / frames as f64,
        worst_ms,
        liquids_rest_frame: (last_busy < frames).then_some(last_busy + 1),
        pixels: end.landscape.values().chain(end.loose.values()).sum(),
        active: active as f64 / frames as f64,
    })
}
