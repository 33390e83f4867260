//! How the landscape scales: with loose pixels, area, activity and threads.
//!
//! Each run is played several times, and each frame counts with its shortest time. The runs are
//! identical, so this removes only what other programs took. Arguments choose among the parts
//! `landing`, `ten-million`, `flight`, `area` and `memory`.

mod bare_loop;
mod heap;
#[path = "../../tests/landscape/materials.rs"]
mod materials;
mod worlds;

use std::time::Duration;

use erdwerk_landscape::{Landscape, Timings};

use bare_loop::BareLoop;
use worlds::World;

const REPLAYS: usize = 3;
const FLIGHT_ROUNDS: usize = 8;
const FRAMES_A_ROUND: usize = 5;
const MILLION: u32 = 1_000_000;
/// Read and written for each pixel in flight: five fields in, four out.
const BYTES_A_FLIGHT: f64 = 36.0;

/// The frames of one run.
struct Run(Vec<Timings>);

impl Run {
    fn of(world: &World, threads: usize) -> Self {
        let replay = || {
            let mut landscape = world.landscape.clone();
            landscape.set_threads(threads);
            let frame = |_| {
                (world.feed)(&mut landscape);
                landscape.step();
                landscape.timings()
            };
            let frames: Vec<_> = (0..world.frames).map(frame).collect();
            worlds::assert_nothing_is_lost(&landscape);
            frames
        };
        let shorter =
            |(one, other): (Timings, Timings)| std::cmp::min_by_key(one, other, Timings::total);
        Self(
            (1..REPLAYS)
                .fold(replay(), |best, _| best.into_iter().zip(replay()).map(shorter).collect()),
        )
    }

    fn mean(&self) -> f64 {
        self.mean_of(Timings::total)
    }

    fn mean_of(&self, part: fn(&Timings) -> Duration) -> f64 {
        milliseconds(self.0.iter().map(part).sum()) / self.0.len() as f64
    }

    fn mean_and_worst(&self) -> String {
        let worst = milliseconds(self.0.iter().map(Timings::total).max().unwrap_or_default());
        format!("**{:.2} ms**, worst {worst:.2} ms", self.mean())
    }
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

fn row(work: &str, measured: String) {
    println!("| {work} | {measured} |");
}

fn ratio_row(work: &str, ours: f64, base: f64) {
    row(work, format!("{ours:.4} ms against {base:.4} ms: **{:.2}x**", ours / base));
}

/// These frames are all alike, so each loop counts with its shortest. The two take turns.
fn free_flight() {
    for count in [MILLION, 10 * MILLION] {
        let mut landscape = worlds::snowfall(count);
        let mut bare = BareLoop::new(&landscape);
        let times = [1, 2].map(|threads| {
            landscape.set_threads(threads);
            let (mut ours, mut limit) = (Duration::MAX, Duration::MAX);
            for _ in 0..FLIGHT_ROUNDS {
                for _ in 0..FRAMES_A_ROUND {
                    landscape.step();
                    ours = ours.min(landscape.timings().total());
                }
                limit = limit.min(bare.time(threads, FRAMES_A_ROUND));
            }
            [ours, limit].map(milliseconds)
        });
        assert_eq!(landscape.loose_total(), u64::from(count), "none has landed");
        for ([ours, bare], threads) in times.into_iter().zip(["one thread", "two threads"]) {
            let work = format!(
                "Free flight of {} million against the bare loop, {threads}",
                count / MILLION
            );
            ratio_row(&work, ours, bare);
        }
        let [[_, bare_alone], [ours, bare_shared]] = times;
        let (traffic, gain) =
            (BYTES_A_FLIGHT * f64::from(count) / ours / 1e6, bare_alone / bare_shared);
        row(
            "... memory traffic on two threads; what the bare loop gains from them",
            format!("{traffic:.0} GB/s; {gain:.2}x"),
        );
    }
}

fn a_million_landing() {
    let downpour = worlds::downpour(MILLION, [4096, 2048], 200);
    let [alone, shared] = [1, 2].map(|threads| Run::of(&downpour, threads));
    row("A million in flight and landing steadily", shared.mean_and_worst());
    row(
        "A million cast at once, until they have landed",
        Run::of(&worlds::cloudburst(MILLION), 2).mean_and_worst(),
    );
    ratio_row("One thread against two, on the steady million", alone.mean(), shared.mean());
    let tenth = Run::of(&worlds::downpour(MILLION / 10, [4096, 2048], 200), 2);
    ratio_row("A million loose pixels against 100,000", shared.mean(), tenth.mean());
}

fn ten_million_landing() {
    let run = Run::of(&worlds::downpour(10 * MILLION, [16_384, 4096], 100), 2);
    row("Ten million in flight and landing steadily", run.mean_and_worst());
}

fn area_and_activity() {
    let time = |width, height, ponds| Run::of(&worlds::ponds(width, height, ponds), 2).mean();
    ratio_row("One pond on 16384x8192 against 1024x512", time(16_384, 8192, 1), time(1024, 512, 1));
    ratio_row("Forty ponds against four", time(16_384, 512, 40), time(16_384, 512, 4));
    let ponds = worlds::ponds(16_384, 512, 40);
    let runs = [1, 2].map(|threads| Run::of(&ponds, threads));
    let [alone, shared] = runs.each_ref().map(Run::mean);
    ratio_row("One thread against two, on forty ponds of a million cells", alone, shared);
    let [alone, shared] = runs.each_ref().map(|run| run.mean_of(|timings| timings.flow));
    ratio_row("... their flow alone", alone, shared);
}

fn memory() {
    let start = heap::in_use();
    let mut landscape = worlds::ponds(4096, 2048, 1).landscape;
    let mut rules = landscape.rules();
    rules.pressure = true;
    landscape.set_rules(rules);
    let settle = |landscape: &mut Landscape, frames| (0..frames).for_each(|_| landscape.step());
    settle(&mut landscape, 10);
    let with_cells = heap::in_use();
    worlds::top_up(&mut landscape, MILLION, 0..1900);
    // Landing thins out the store, which is when a pixel costs most.
    let mut per_pixel: f64 = 0.0;
    while landscape.loose_total() > u64::from(MILLION) / 4 {
        settle(&mut landscape, 1);
        per_pixel =
            per_pixel.max((heap::in_use() - with_cells) as f64 / landscape.loose_total() as f64);
    }
    let per_cell = (with_cells - start) as f64 / (4096.0 * 2048.0);
    row(
        "Memory",
        format!("**{per_cell:.2} bytes** a cell, at most **{per_pixel:.1}** a loose pixel"),
    );
}

fn main() {
    println!("| Work, on two threads unless stated | Measured, per frame |\n|---|---|");
    let parts = [
        ("landing", a_million_landing as fn()),
        ("ten-million", ten_million_landing),
        ("flight", free_flight),
        ("area", area_and_activity),
        ("memory", memory),
    ];
    let chosen: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, part) in parts {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part();
        }
    }
}
