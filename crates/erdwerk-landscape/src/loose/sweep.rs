//! Takes all loose pixels through the stages that only read the landscape, block by block.

use super::arrival::Arrival;
use super::flight::{Air, VectorFlight};
use super::obstructed::Obstructed;
use super::store::Block;
use super::travel::Mover;
use crate::Landscape;
use crate::grid::LevelWords;
use crate::workers::with_fast_bits;

/// An obstructed pixel takes about as long as this many in free flight.
const OBSTRUCTED_COST: usize = 10;
/// Below the cost of so many pixels in free flight, waking threads takes longer than it saves.
const MIN_COST_FOR_THREADS: usize = 16_000;
const MAX_BLOCKS_A_TASK: usize = 64;
/// Tasks are small enough that there are this many to share out.
const MIN_TASKS: usize = 8;

/// What came of some blocks.
#[derive(Default)]
struct Report {
    arrivals: Vec<Arrival>,
    obstructed: usize,
}

impl Landscape {
    /// Moves all loose pixels, and takes out those that are about to change the landscape.
    pub(crate) fn fly_loose_pixels(&mut self) -> Vec<Vec<Arrival>> {
        let blocks = self.state.loose.block_count();
        if blocks == 0 {
            return Vec::new();
        }
        self.clearance.update(&self.grid);
        let (mut loose, air) = (std::mem::take(&mut self.state.loose), Air::of(self));
        let cost = blocks * Block::CAPACITY + self.last_obstructed * OBSTRUCTED_COST;
        let is_shared = cost >= MIN_COST_FOR_THREADS;
        if is_shared {
            self.workers.stand_by();
        }
        let size =
            if is_shared { (blocks / MIN_TASKS).clamp(1, MAX_BLOCKS_A_TASK) } else { blocks };
        let chunks = loose.by_material.iter_mut().flat_map(|blocks| blocks.chunks_mut(size));
        let mut tasks: Vec<_> = chunks.map(|chunk| (chunk, Report::default())).collect();
        let work = |(chunk, report): &mut (&mut [Box<Block>], Report)| {
            *report = self.fly_blocks(chunk, air);
        };
        match is_shared {
            true => self.workers.share_out(tasks.iter_mut(), work),
            false => tasks.iter_mut().for_each(work),
        }
        self.last_obstructed = tasks.iter().map(|(_, report)| report.obstructed).sum();
        let arrivals = tasks.into_iter().map(|(_, report)| report.arrivals).collect();
        loose.compact();
        self.state.loose = loose;
        arrivals
    }

    /// The blocks are of one material, and there is at least one.
    fn fly_blocks(&self, mut blocks: &mut [Box<Block>], air: Air) -> Report {
        let mover = Mover::new(self, air, blocks[0].material);
        let vector = VectorFlight::new(mover);
        let (mut obstructed, mut report) = (Obstructed::new(), Report::default());
        let mut known = LevelWords::default();
        while let Some(block) = blocks.split_off_first_mut() {
            match &vector {
                Some(flight) => {
                    flight.fly(block, blocks.first().map(Box::as_ref), &mut obstructed);
                    report.obstructed += obstructed.slots().len();
                    if obstructed.slots().is_empty() {
                        continue;
                    }
                    obstructed.look_around(&mover, block);
                    flight.creep(block, &mut obstructed);
                }
                None => {
                    report.obstructed += block.len();
                    obstructed.accelerate_each(&mover, block);
                }
            }
            mover.walk_each(block, &obstructed, &mut known, &mut report.arrivals);
        }
        report
    }
}

impl Mover<'_> {
    /// Takes the listed pixels along their paths, and moves those that would write to `arrivals`.
    #[inline(never)]
    fn walk_each(
        self,
        block: &mut Block,
        obstructed: &Obstructed,
        known: &mut LevelWords,
        arrivals: &mut Vec<Arrival>,
    ) {
        with_fast_bits(
            self.landscape.workers.simd,
            #[inline(always)]
            |_| {
                // Backwards, so that a removal moves only a pixel that is done.
                for slot in obstructed.slots().iter().rev().map(|&slot| usize::from(slot)) {
                    match self.fly_read_only(block.get(slot), obstructed.new_velocity(slot), known)
                    {
                        Ok(pixel) => block.set(slot, pixel),
                        Err(arrival) => {
                            arrivals.push(arrival);
                            block.swap_remove(slot);
                        }
                    }
                }
            },
        );
    }
}
