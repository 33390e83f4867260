//! What recording for rewind adds to a frame, and how long a seek takes, on the benchmark scenes.

use std::error::Error;
use std::time::{Duration, Instant};

use erdwerk_ocm::MaterialSet;
use erdwerk_scene::{Content, Scene, Simulation, Timeline};
use erdwerk_source::Vfs;

const SCENES: [(&str, u64); 4] =
    [("blasts", 1000), ("big-dam-break", 1000), ("rain-and-snow", 2200), ("settled-world", 1000)];
const ROUNDS: usize = 5;
const SEEKS: u64 = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let game = testkit::openclonk();
    let vfs = Vfs::new();
    let content = Content::from_set(&MaterialSet::overlay(&vfs, &[game.join("Material.ocg")]));

    println!("| Scene | Frames | A frame | Recording adds | Held | Median seek | Slowest seek |");
    println!("|---|---|---|---|---|---|---|");
    for (name, frames) in SCENES {
        let scene =
            Scene::read(&vfs, &testkit::root().join(format!("testdata/bench/{name}.toml")))?;
        let fresh = Simulation::new(scene, content.clone())?;
        let mut runs: Vec<_> = (0..ROUNDS).map(|_| Run::of(fresh.clone(), frames)).collect();
        runs.sort_by(|one, other| one.overhead().total_cmp(&other.overhead()));
        let median = &mut runs[ROUNDS / 2];
        let seeks = median.seek_times(frames);
        println!(
            "| `{name}` | {frames} | {:.3} ms | {:.1} % | {:.1} MB | {:.1} ms | {:.1} ms |",
            ms(median.stepping) / frames as f64,
            median.overhead() * 100.0,
            median.timeline.bytes() as f64 / 1e6,
            ms(seeks[seeks.len() / 2]),
            ms(seeks[seeks.len() - 1]),
        );
    }
    Ok(())
}

struct Run {
    simulation: Simulation,
    timeline: Timeline,
    /// Without the scene's steps, as `simulate` counts it.
    stepping: Duration,
    recording: Duration,
}

impl Run {
    fn of(mut simulation: Simulation, frames: u64) -> Self {
        let mut timeline = Timeline::default();
        let (mut stepping, mut recording) =
            (Duration::ZERO, timed(|| timeline.record(&simulation)));
        for _ in 0..frames {
            stepping += simulation.step();
            recording += timed(|| timeline.record(&simulation));
        }
        Self { simulation, timeline, stepping, recording }
    }

    fn overhead(&self) -> f64 {
        self.recording.div_duration_f64(self.stepping)
    }

    /// Jumps back and forth over the whole run. The fastest comes first.
    fn seek_times(&mut self, frames: u64) -> Vec<Duration> {
        let targets = (1..=SEEKS).map(|number| number * 617 % frames);
        let mut times: Vec<_> = targets
            .map(|frame| timed(|| self.timeline.seek(&mut self.simulation, frame)))
            .collect();
        times.sort();
        times
    }
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
