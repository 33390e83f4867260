//! What a physics engine waits for after a blast: the outlines' update, beside the blast itself.

#[expect(dead_code, reason = "only earth is needed here")]
#[path = "../tests/landscape/materials.rs"]
mod materials;

use std::time::{Duration, Instant};

use erdwerk_landscape::{Circle, Landscape, Outlines, Rect};
use erdwerk_random::Rng;

const SIZE: [i32; 2] = [4096, 2048];
const BLASTS: usize = 200;
const CAVES: usize = 3000;
/// Each blast counts with its shortest time, which removes what other programs took.
const REPLAYS: usize = 3;

fn anywhere(rng: &mut Rng, radius: i32) -> Circle {
    Circle::new(rng.below(SIZE[0]), rng.below(SIZE[1]), radius)
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

/// Earth with ragged caves in nearly every tile.
fn caves() -> Landscape {
    let table = materials::table_of(materials::common());
    let mut landscape = Landscape::new(table, SIZE[0] as u32, SIZE[1] as u32).expect("it fits");
    let earth = landscape.table().default_index(materials::EARTH);
    landscape.fill(Rect::new(0, 0, SIZE[0], SIZE[1]), earth);
    let mut rng = Rng::new(1);
    (0..CAVES).for_each(|_| _ = landscape.blast(anywhere(&mut rng, 18)));
    landscape
}

/// For each blast: its own time, and that of the update after it.
fn replay(mut landscape: Landscape, radius: i32) -> Vec<[Duration; 2]> {
    let (mut outlines, mut rng) = (Outlines::default(), Rng::new(2));
    outlines.update(&landscape);
    let blast = |_| {
        let blast = timed(|| landscape.blast(anywhere(&mut rng, radius))).0;
        [blast, timed(|| outlines.update(&landscape)).0]
    };
    (0..BLASTS).map(blast).collect()
}

fn main() {
    let (landscape, milliseconds) = (caves(), |time: Duration| time.as_secs_f64() * 1e3);
    let (first, tiles) = timed(|| Outlines::default().update(&landscape));
    println!("The first update: {} tiles in {:.1} ms\n", tiles.len(), milliseconds(first));
    println!("| Radius | Blast, mean | Update, mean | Update, worst |\n|---|---|---|---|");
    for radius in [10, 20, 50, 100] {
        let replays = [(); REPLAYS].map(|()| replay(landscape.clone(), radius));
        let [blasts, updates] = [0, 1].map(|part| {
            let shortest = |blast: usize| replays.iter().map(|times| times[blast][part]).min();
            Vec::from_iter((0..BLASTS).filter_map(shortest).map(milliseconds))
        });
        let mean = |times: &[f64]| times.iter().sum::<f64>() / BLASTS as f64;
        let worst = updates.iter().copied().fold(0.0, f64::max);
        println!(
            "| {radius} | {:.3} ms | {:.3} ms | {worst:.3} ms |",
            mean(&blasts),
            mean(&updates)
        );
    }
}
