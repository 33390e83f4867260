//! Rewinding: a few kept checkpoints, and replay from the nearest.

use std::ops::RangeInclusive;
use std::time::Duration;

use erdwerk_landscape::Stopwatch;

use erdwerk_play::FRAME_SECONDS;

use crate::Simulation;
use crate::simulation::Checkpoint;

/// A checkpoint is kept once the frames since the last would take this long to play again ...
const REPLAY_TIME: Duration = Duration::from_millis(20);
/// ... and this many times as long as keeping one does, ...
const EFFORT_RATIO: u32 = 8;
/// ... or after this many frames.
const LONGEST_GAP: u64 = 128;
/// Within the last minute, checkpoints are thinned out rather than dropped from the start.
const MINUTE: u64 = (60.0 / FRAME_SECONDS) as u64 + 1;

/// The past of one [`Simulation`], within a memory budget.
///
/// Any frame in [`range`](Self::range) can be shown again exactly as it was, also across
/// [actions](Simulation::act) and [changes of content](Simulation::set_content).
#[derive(Clone)]
pub struct Timeline {
    budget: usize,
    /// Oldest first.
    kept: Vec<Kept>,
    end: u64,
    /// What the frames since the last kept checkpoint took, and what keeping that took.
    replay_time: Duration,
    keeping_time: Duration,
}

#[derive(Clone)]
struct Kept {
    checkpoint: Checkpoint,
    /// What it does not share with the one before.
    bytes: usize,
}

impl Default for Timeline {
    fn default() -> Self {
        Self::new(Self::DEFAULT_BUDGET)
    }
}

impl std::fmt::Debug for Timeline {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Timeline")
            .field("range", &self.range())
            .field("bytes", &self.bytes())
            .finish_non_exhaustive()
    }
}

impl Timeline {
    /// 256 MB.
    pub const DEFAULT_BUDGET: usize = 256_000_000;

    /// An empty timeline that holds at most `budget` bytes, but always one checkpoint.
    pub fn new(budget: usize) -> Self {
        Self {
            budget,
            kept: Vec::new(),
            end: 0,
            replay_time: Duration::ZERO,
            keeping_time: Duration::ZERO,
        }
    }

    /// Call this at the start and after every step. After a seek it drops what lay ahead.
    pub fn record(&mut self, simulation: &Simulation) {
        let frame = simulation.frame();
        self.kept.truncate(self.count_up_to(frame));
        let has_jumped = frame != self.end + 1;
        self.end = frame;
        self.replay_time += simulation.step_time();
        let is_due = self.kept.last().is_none_or(|last| {
            has_jumped
                || !last.checkpoint.content().is_same_as(simulation.content())
                || self.replay_time >= REPLAY_TIME.max(self.keeping_time * EFFORT_RATIO)
                || frame - last.checkpoint.frame() >= LONGEST_GAP
        });
        let mut stopwatch = Stopwatch::start();
        if let Some(checkpoint) = is_due.then(|| simulation.checkpoint()).flatten() {
            self.kept.pop_if(|last| last.checkpoint.frame() == frame);
            self.kept.push(Kept { checkpoint, bytes: 0 });
            self.weigh(self.kept.len() - 1);
            self.fit_budget();
            (self.replay_time, self.keeping_time) = (Duration::ZERO, stopwatch.lap());
        }
    }

    /// The frames that [`seek`](Self::seek) can reach.
    pub fn range(&self) -> RangeInclusive<u64> {
        self.kept.first().map_or(self.end, |first| first.checkpoint.frame())..=self.end
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|kept| kept.bytes).sum()
    }

    /// Changes the budget, dropping what no longer fits.
    pub fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
        self.fit_budget();
    }

    /// Takes the simulation to `frame`, or to the nearest in range. It keeps its present content.
    ///
    /// What lies ahead stays in reach until the simulation is stepped or acted on.
    pub fn seek(&mut self, simulation: &mut Simulation, frame: u64) {
        if simulation.is_within_frame() {
            self.record(simulation);
        }
        if let Some(kept) = self.kept.get(self.count_up_to(frame).saturating_sub(1)) {
            simulation.replay(&kept.checkpoint, frame.min(self.end));
        }
    }

    /// How many of the kept checkpoints are not after `frame`.
    fn count_up_to(&self, frame: u64) -> usize {
        self.kept.partition_point(|kept| kept.checkpoint.frame() <= frame)
    }

    fn weigh(&mut self, position: usize) {
        let before = position.checked_sub(1).map(|before| &self.kept[before].checkpoint);
        self.kept[position].bytes = self.kept[position].checkpoint.bytes_beyond(before);
    }

    fn fit_budget(&mut self) {
        while self.kept.len() > 1 && self.bytes() > self.budget {
            let position = self.least_needed();
            self.kept.remove(position);
            if position < self.kept.len() {
                self.weigh(position);
            }
        }
    }

    /// The oldest checkpoint if the last minute does without it; else the one that leaves the smallest gap.
    fn least_needed(&self) -> usize {
        let checkpoint = |position: usize| &self.kept[position].checkpoint;
        if checkpoint(1).frame() + MINUTE <= self.end {
            return 0;
        }
        // Replay cannot cross a change of content, so the first checkpoint after one stays.
        let spare = (1..self.kept.len()).filter(|&position| {
            checkpoint(position).content().is_same_as(checkpoint(position - 1).content())
        });
        let next_frame = |position| {
            self.kept.get(position + 1).map_or(u64::MAX, |next: &Kept| next.checkpoint.frame())
        };
        spare
            .min_by_key(|&position| next_frame(position) - checkpoint(position - 1).frame())
            .unwrap_or(0)
    }
}
