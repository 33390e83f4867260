//! Each object against each, over several seeds.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use erdwerk_source::Problems;

use crate::{Arena, Duel, Outcome};

/// How many seeds a pairing is fought with, unless the user chooses.
pub const USUAL_SEEDS: u32 = 10;
/// The most that the user can choose.
pub const MOST_SEEDS: u32 = 1000;

/// The duels between some objects. One thread can show it while others [fill](Self::fill) it.
#[derive(Debug)]
pub struct Matrix {
    objects: Vec<String>,
    seeds: u32,
    /// For each object, its outcomes against those up to itself, once all seeds are fought.
    outcomes: Mutex<Vec<Vec<Vec<Outcome>>>>,
    fought: AtomicUsize,
    is_cancelled: AtomicBool,
}

/// How one object fares against another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// For each seed from 1. The object is side 0.
    pub outcomes: Vec<Outcome>,
}

impl Matrix {
    /// With nothing fought yet. `seeds` is kept from 1 to [`MOST_SEEDS`].
    pub fn new(objects: Vec<String>, seeds: u32) -> Self {
        let (outcomes, fought, is_cancelled) = Default::default();
        Self { objects, seeds: seeds.clamp(1, MOST_SEEDS), outcomes, fought, is_cancelled }
    }

    /// The ids of its rows, which are also its columns.
    pub fn objects(&self) -> &[String] {
        &self.objects
    }

    /// How many duels have been fought, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let count = self.objects.len();
        (self.fought.load(Ordering::Relaxed), count * (count + 1) / 2 * self.seeds as usize)
    }

    /// Makes [`fill`](Self::fill) return after the duels that are under way.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Fights every duel, on so many threads. Their number changes no result.
    pub fn fill(&self, arena: &Arena, threads: usize) -> Result<(), Problems> {
        let pairs =
            (0..self.objects.len()).flat_map(|row| (0..=row).map(move |column| (row, column)));
        let pairs = Mutex::new(pairs);
        let next = || pairs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            std::iter::from_fn(next)
                .map_while(|(row, column)| self.fight(arena, row, column))
                .collect()
        };
        std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
            let own: Result<(), Problems> = work();
            let joined = helpers
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause)));
            joined.fold(own, Result::and)
        })
    }

    /// None once it is cancelled.
    fn fight(&self, arena: &Arena, row: usize, column: usize) -> Option<Result<(), Problems>> {
        let mut outcomes = Vec::new();
        for seed in 1..=self.seeds {
            if self.is_cancelled.load(Ordering::Relaxed) {
                return None;
            }
            match arena.fight(&Duel::new(&self.objects[row], &self.objects[column], seed)) {
                Ok((outcome, _)) => outcomes.push(outcome),
                Err(problems) => return Some(Err(problems)),
            }
            self.fought.fetch_add(1, Ordering::Relaxed);
        }
        let mut rows = self.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        (rows.len()..=row).for_each(|row| rows.push(vec![Vec::new(); row + 1]));
        rows[row][column] = outcomes;
        Some(Ok(()))
    }

    /// How the object at `row` of [`objects`](Self::objects) fares against that at `column`, once that is fought.
    pub fn score(&self, row: usize, column: usize) -> Option<Score> {
        let rows = self.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        let fought = rows
            .get(row.max(column))?
            .get(row.min(column))
            .filter(|outcomes| !outcomes.is_empty())?;
        let as_seen = |outcome: &Outcome| Outcome {
            winner: outcome.winner.map(|side| side ^ usize::from(row < column)),
            ..*outcome
        };
        Some(Score { outcomes: fought.iter().map(as_seen).collect() })
    }
}

impl Score {
    /// How many duels `winner` has won: `Some(0)` for the object, `Some(1)` for its opponent, and none for the draws.
    pub fn count(&self, winner: Option<usize>) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.winner == winner).count()
    }

    /// The share of all duels that the object has won, from 0 to 1.
    pub fn win_share(&self) -> f64 {
        self.count(Some(0)) as f64 / self.outcomes.len() as f64
    }

    /// The mean seconds that the object has taken to win, if it ever did.
    pub fn time_to_kill(&self) -> Option<f64> {
        let (wins, won) =
            (self.count(Some(0)), self.outcomes.iter().filter(|outcome| outcome.winner == Some(0)));
        (wins > 0).then(|| won.map(|outcome| outcome.seconds).sum::<f64>() / wins as f64)
    }

    /// The seed of a typical duel: one of middling length among those that ended as most did.
    pub fn typical_seed(&self) -> u32 {
        let usual =
            [None, Some(1), Some(0)].into_iter().max_by_key(|winner| self.count(*winner)).flatten();
        let mut alike: Vec<_> =
            (1..).zip(&self.outcomes).filter(|(_, outcome)| outcome.winner == usual).collect();
        alike.sort_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds));
        alike.get(alike.len() / 2).map_or(1, |(seed, _)| *seed)
    }
}

/// Such as `80 % in 12.5 s`, with the draws if there are any.
impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.0} %", self.win_share() * 100.0)?;
        self.time_to_kill().iter().try_for_each(|seconds| write!(f, " in {seconds:.1} s"))?;
        match self.count(None) {
            0 => Ok(()),
            draws => write!(f, ", {}", erdwerk_source::wording::count(draws, "draw")),
        }
    }
}
