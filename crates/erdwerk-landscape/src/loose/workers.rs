//! Sharing out the blocks of loose pixels among vector lanes and threads.

use std::num::NonZero;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, dispatch};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::arrival::Arrival;
use super::flight::{Air, FlightRecords, VectorFlight};
use super::store::Block;
use super::travel::Mover;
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
    /// The threads besides the caller's; `None` if none is wanted, or none can be had.
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let wanted =
                NonZero::new(self.threads).or_else(|| std::thread::available_parallelism().ok());
            let count = wanted?.get().min(MAX_THREADS) - 1;
            let builder = ThreadPoolBuilder::new().num_threads(count);
            (count > 0)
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

    /// Switches the vector code that is chosen at run time on (the default) or off.
    ///
    /// No result depends on it, so it serves to rule out the vector code as the cause of a desync.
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
        let tasks: Vec<_> = loose
            .by_material
            .iter_mut()
            .flat_map(|blocks| blocks.chunks_mut(BLOCKS_A_TASK))
            .collect();
        let mut arrivals: Vec<_> = tasks.iter().map(|_| Vec::new()).collect();
        let queue = Mutex::new(tasks.into_iter().zip(&mut arrivals));
        let work = || {
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            std::iter::from_fn(next).for_each(|(task, found)| *found = self.fly_blocks(task, air));
        };
        match pool {
            // This thread joins in: it is awake already, and has the landscape in its cache.
            Some(pool) => pool.in_place_scope(|scope| {
                (0..pool.current_num_threads()).for_each(|_| scope.spawn(|_| work()));
                work();
            }),
            None => work(),
        }
        loose.compact();
        self.state.loose = loose;
        arrivals
    }

    /// The blocks are of one material, and there is at least one.
    fn fly_blocks(&self, mut blocks: &mut [Box<Block>], air: Air) -> Vec<Arrival> {
        let mover = Mover::new(self, air, blocks[0].material);
        let vector = self.workers.simd.zip(VectorFlight::new(mover));
        let (mut records, mut obstructed, mut arrivals) =
            (FlightRecords::new(), Vec::with_capacity(Block::CAPACITY), Vec::new());
        while let Some(block) = blocks.split_off_first_mut() {
            let next = blocks.first().map(Box::as_ref);
            match &vector {
                Some((level, flight)) => {
                    dispatch!(*level, simd => flight.fly(simd, block, next, &mut records));
                    flight.find_obstructed(block.len(), &records, &mut obstructed);
                }
                None => obstructed.extend(0..block.len() as u16),
            }
            // Backwards, so that a removal moves only a pixel that is done.
            for slot in obstructed.drain(..).rev().map(usize::from) {
                let pixel =
                    if vector.is_some() { records.recall(block, slot) } else { block.get(slot) };
                match mover.fly_read_only(pixel) {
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
