//! The limit for free flight: gravity, drag, noise, movement and a look-up of the tile, and nothing else.

use std::hint::black_box;
use std::time::{Duration, Instant};

use erdwerk_landscape::Landscape;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

const BATCH: usize = 512;
/// Tiles along a side of the map. Positions wrap around it.
const TILES: usize = 64;

#[derive(Clone)]
#[repr(align(64))]
struct Batch {
    position: [[i32; BATCH]; 2],
    velocity: [[i32; BATCH]; 2],
}

pub(crate) struct BareLoop {
    batches: Vec<Batch>,
    tiles: [u8; TILES * TILES],
}

impl BareLoop {
    /// With the loose pixels of a landscape.
    pub(crate) fn new(landscape: &Landscape) -> Self {
        let empty = Batch { position: [[0; BATCH]; 2], velocity: [[0; BATCH]; 2] };
        let mut batches = vec![empty; (landscape.loose_total() as usize).div_ceil(BATCH)];
        for (number, pixel) in landscape.loose().enumerate() {
            for axis in 0..2 {
                batches[number / BATCH].position[axis][number % BATCH] =
                    (pixel.position[axis] * 65536.0) as i32;
            }
        }
        Self { batches, tiles: black_box([0; TILES * TILES]) }
    }

    /// The shortest of `frames` frames.
    pub(crate) fn time(&mut self, threads: usize, frames: usize) -> Duration {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads can be started");
        let (level, tiles) = (Level::new(), &self.tiles);
        let frame = |frame: usize| {
            let start = Instant::now();
            let fly = |(number, batch)| dispatch!(level, simd => fly(simd, batch, tiles, (number * BATCH + (frame << 24)) as i32));
            black_box(pool.install(|| {
                self.batches.par_iter_mut().enumerate().with_min_len(32).map(fly).sum::<u32>()
            }));
            start.elapsed()
        };
        (0..frames).map(frame).min().unwrap_or_default()
    }
}

/// Returns how many pixels are in occupied tiles.
#[inline(always)]
fn fly<S: Simd>(simd: S, batch: &mut Batch, tiles: &[u8; TILES * TILES], key: i32) -> u32 {
    let mut numbers = [0; BATCH];
    for start in (0..BATCH).step_by(S::i32s::LEN) {
        let lanes = start..start + S::i32s::LEN;
        let noise = (S::i32s::from_fn(simd, |lane| lane as i32) + key.wrapping_add(start as i32))
            * 0x7FEB_352D;
        let noise = (noise ^ (noise >> 15)) * 0x2C1B_3C6D;
        let mut number = S::i32s::splat(simd, 0);
        for (axis, (noise, gravity)) in
            [(noise >> 16, 0), ((noise << 16) >> 16, 13_107)].into_iter().enumerate()
        {
            let speed = S::i32s::from_slice(simd, &batch.velocity[axis][lanes.clone()]) + gravity;
            let speed = speed + (((noise << 2) - speed) >> 4);
            let position = S::i32s::from_slice(simd, &batch.position[axis][lanes.clone()]) + speed;
            speed.store_slice(&mut batch.velocity[axis][lanes.clone()]);
            position.store_slice(&mut batch.position[axis][lanes.clone()]);
            number = (number << TILES.ilog2()) | ((position >> 22) & (TILES as i32 - 1));
        }
        number.store_slice(&mut numbers[lanes]);
    }
    numbers.iter().map(|&number| u32::from(tiles[number as usize % tiles.len()])).sum()
}
