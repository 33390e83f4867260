//! Sharing out the blocks of loose pixels among vector lanes and threads.

use std::num::NonZero;
use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::arrival::Arrival;
use super::flight::{Air, Course, Wake};
use super::store::Block;
use super::travel::Traveller;
use crate::Landscape;

/// With fewer blocks than this, waking threads costs more than it saves.
const MIN_BLOCKS_FOR_THREADS: usize = 128;
const BLOCKS_A_TASK: usize = 32;
const MAX_THREADS: usize = 256;

#[derive(Clone)]
pub(crate) struct Workers {
    /// 0 for one on each core.
    threads: usize,
    /// Started when first needed, and shared among clones.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
    pub simd: Option<Level>,
}

impl Default for Workers {
    fn default() -> Self {
        Self { threads: 0, pool: Arc::default(), simd: Some(Level::new()) }
    }
}

impl Workers {
    /// `None` if one thread is wanted, or no more can be had.
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let wanted =
                NonZero::new(self.threads).or_else(|| std::thread::available_parallelism().ok());
            let count = wanted?.get().min(MAX_THREADS);
            let builder = ThreadPoolBuilder::new().num_threads(count);
            (count > 1)
                .then(|| builder.thread_name(|number| format!("landscape-{number}")).build().ok())?
        };
        self.pool.get_or_init(start).as_ref()
    }
}

impl Landscape {
    /// Sets how many threads move loose pixels; 0, the default, is one for each core.
    ///
    /// No result depends on it. Threads are started only once about 65,000 pixels are loose.
    pub fn set_threads(&mut self, threads: usize) {
        if threads != self.workers.threads {
            self.workers = Workers { threads, pool: Arc::default(), simd: self.workers.simd };
        }
    }

    /// Switches the vector code that is chosen at run time on (the default) or off. No result depends on it.
    pub fn set_simd(&mut self, is_on: bool) {
        self.workers.simd = is_on.then(Level::new);
    }

    /// Moves all loose pixels, and takes out those that are about to change the landscape.
    pub(crate) fn fly_loose_pixels(&mut self) -> Vec<Vec<Arrival>> {
        let blocks = self.state.loose.block_count();
        if blocks == 0 {
            return Vec::new();
        }
        let mut loose = std::mem::take(&mut self.state.loose);
        let air = Air::of(self);
        let pool = if blocks >= MIN_BLOCKS_FOR_THREADS { self.workers.pool() } else { None };
        let tasks = loose.swarms.iter_mut().flat_map(|swarm| swarm.chunks_mut(BLOCKS_A_TASK));
        let arrivals = match pool {
            Some(pool) => {
                let tasks: Vec<_> = tasks.collect();
                pool.install(|| {
                    tasks
                        .into_par_iter()
                        .with_max_len(1)
                        .map(|task| self.fly_blocks(task, air))
                        .collect()
                })
            }
            None => tasks.map(|task| self.fly_blocks(task, air)).collect(),
        };
        loose.compact();
        self.state.loose = loose;
        arrivals
    }

    /// The blocks are of one material, and there is at least one.
    fn fly_blocks(&self, blocks: &mut [Box<Block>], air: Air) -> Vec<Arrival> {
        let traveller = Traveller::new(self, air, blocks[0].material);
        let vector = self.workers.simd.zip(Course::new(traveller));
        let (mut wake, mut hindered, mut arrivals) =
            (Wake::new(), Vec::with_capacity(Block::CAPACITY), Vec::new());
        for block in blocks {
            match &vector {
                Some((level, course)) => {
                    dispatch!(*level, simd => course.fly(simd, block, &mut wake));
                    course.find_hindered(block.len(), &wake, &mut hindered);
                }
                None => hindered.extend(0..block.len() as u16),
            }
            // Backwards, so that a removal moves only a pixel that is done.
            for slot in hindered.drain(..).rev().map(usize::from) {
                let pixel =
                    if vector.is_some() { wake.recall(block, slot) } else { block.get(slot) };
                match traveller.fly_alone(pixel) {
                    Ok(pixel) => block.set(slot, pixel),
                    Err(arrival) => {
                        arrivals.push(arrival);
                        block.swap_remove(slot);
                    }
                }
            }
        }
        arrivals
    }
}
