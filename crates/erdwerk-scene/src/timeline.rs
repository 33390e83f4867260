//! Rewinding: a few kept moments, and replay from the nearest.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use erdwerk_play::FRAME_SECONDS;

use crate::Simulation;
use crate::simulation::Moment;

/// A moment is kept once the frames since the last would take this long to play again ...
const REPLAY_TIME: Duration = Duration::from_millis(20);
/// ... and this many times as long as keeping one does, ...
const EFFORT_RATIO: u32 = 8;
/// ... or after this many frames.
const LONGEST_GAP: u64 = 128;
/// Within the last minute, moments are thinned out rather than dropped from the start.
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
    /// What the frames since the last kept moment took, and what keeping that took.
    replay_time: Duration,
    keeping_time: Duration,
}

#[derive(Clone)]
struct Kept {
    moment: Moment,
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

    /// An empty timeline that holds at most `budget` bytes, but always one moment.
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
        self.replay_time += simulation.effort();
        let is_due = self.kept.last().is_none_or(|last| {
            has_jumped
                || !last.moment.content().is_same_as(simulation.content())
                || self.replay_time >= REPLAY_TIME.max(self.keeping_time * EFFORT_RATIO)
                || frame - last.moment.frame() >= LONGEST_GAP
        });
        let start = Instant::now();
        if let Some(moment) = is_due.then(|| simulation.moment()).flatten() {
            self.kept.pop_if(|last| last.moment.frame() == frame);
            self.kept.push(Kept { moment, bytes: 0 });
            self.weigh(self.kept.len() - 1);
            self.fit_budget();
            (self.replay_time, self.keeping_time) = (Duration::ZERO, start.elapsed());
        }
    }

    /// The frames that [`seek`](Self::seek) can reach.
    pub fn range(&self) -> RangeInclusive<u64> {
        self.kept.first().map_or(self.end, |first| first.moment.frame())..=self.end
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
            simulation.replay(&kept.moment, frame.min(self.end));
        }
    }

    /// How many of the kept moments are not after `frame`.
    fn count_up_to(&self, frame: u64) -> usize {
        self.kept.partition_point(|kept| kept.moment.frame() <= frame)
    }

    fn weigh(&mut self, position: usize) {
        let before = position.checked_sub(1).map(|before| &self.kept[before].moment);
        self.kept[position].bytes = self.kept[position].moment.bytes_beyond(before);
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

    /// The oldest moment if the last minute does without it; else the one that leaves the smallest gap.
    fn least_needed(&self) -> usize {
        let moment = |position: usize| &self.kept[position].moment;
        if moment(1).frame() + MINUTE <= self.end {
            return 0;
        }
        // Replay cannot cross a change of content, so the first moment after one stays.
        let spare = (1..self.kept.len()).filter(|&position| {
            moment(position).content().is_same_as(moment(position - 1).content())
        });
        let next_frame = |position| {
            self.kept.get(position + 1).map_or(u64::MAX, |next: &Kept| next.moment.frame())
        };
        spare
            .min_by_key(|&position| next_frame(position) - moment(position - 1).frame())
            .unwrap_or(0)
    }
}
