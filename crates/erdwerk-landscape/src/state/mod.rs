//! What makes up a landscape besides its cells, and the ways to keep, compare and carry over all of it.

mod hash;
mod read;
mod remap;
mod snapshot;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use read::StateError;
pub use snapshot::Snapshot;

use erdwerk_random::Rng;

use crate::digging::DigCount;
use crate::ledger::Account;
use crate::loose::{Loose, Pixel};
use crate::random::Purpose;
use crate::weather::Weather;
use crate::{Landscape, Ledger, MaterialId, Rules, fixed};

/// The first bytes of a saved landscape. The digit is the version of the format.
const SIGNATURE: &[u8; 4] = b"ELS2";
/// Version 1 ends before [`State::rubble`].
const FIRST_SIGNATURE: &[u8; 4] = b"ELS1";

/// From this bit on, a serial number tells the pixels of one strip from those of another.
const STRIP_SHIFT: u32 = 58;

/// Everything that decides a landscape's future, but for the grid and its awake cells.
#[derive(Clone)]
pub(crate) struct State {
    pub frame: u64,
    pub seed: u64,
    /// Counts pixels made and tools used, to give each its own random numbers.
    serial: u64,
    pub rules: Rules,
    pub weather: Weather,
    pub scan_column: i32,
    pub loose: Loose,
    /// Liquid cells whose bodies may be out of level.
    pub to_level: Vec<[i32; 2]>,
    /// By digger and material.
    pub dig_counts: BTreeMap<(u32, MaterialId), DigCount>,
    /// Script functions that have failed.
    pub switched_off: BTreeSet<String>,
    /// What reactions keep from call to call, by name. No value is empty.
    pub variables: BTreeMap<String, Vec<u8>>,
    pub ledger: Ledger,
    /// The stable solids that have landed as loose pixels. What they bury can rise through them.
    pub rubble: BTreeSet<MaterialId>,
}

impl State {
    pub(crate) fn new(materials: usize) -> Self {
        Self {
            frame: 0,
            seed: 1,
            serial: 0,
            rules: Rules::default(),
            weather: Weather::CALM,
            scan_column: 0,
            loose: Loose::new(materials),
            to_level: Vec::new(),
            dig_counts: BTreeMap::new(),
            switched_off: BTreeSet::new(),
            variables: BTreeMap::new(),
            ledger: Ledger::new(materials),
            rubble: BTreeSet::new(),
        }
    }

    #[inline]
    pub(crate) fn rng(&self, purpose: Purpose, identity: u64) -> Rng {
        purpose.rng(self.seed, self.frame, identity)
    }

    pub(crate) fn tool_rng(&mut self) -> Rng {
        self.serial += 1;
        self.rng(Purpose::Tool, self.serial)
    }

    /// A pixel with an identity of its own, neither booked nor stored yet.
    #[inline]
    pub(crate) fn new_pixel(
        &mut self,
        material: MaterialId,
        x: i32,
        y: i32,
        velocity: [i32; 2],
    ) -> Pixel {
        self.serial += 1;
        let position = [x * fixed::ONE, y * fixed::ONE];
        Pixel { id: erdwerk_random::mix(self.serial) as u32, material, position, velocity }
    }

    /// Prepares the state of strip `number`, which starts with nothing loose and nothing booked.
    pub(crate) fn branch_from(&mut self, whole: &Self, number: usize) {
        (self.frame, self.seed, self.rules) = (whole.frame, whole.seed, whole.rules);
        self.serial = whole.serial | (number as u64 + 1) << STRIP_SHIFT;
        self.loose.branch_from(&whole.loose);
        self.ledger.accounts.clear();
        self.ledger.accounts.resize(whole.ledger.accounts.len(), Account::default());
    }

    /// Takes over what has happened in the strips.
    pub(crate) fn join<'a>(&mut self, strips: impl Iterator<Item = &'a mut Self>) {
        for strip in strips {
            self.serial = self.serial.max(strip.serial % (1 << STRIP_SHIFT));
            self.loose.append(&mut strip.loose);
            self.to_level.append(&mut strip.to_level);
            self.rubble.append(&mut strip.rubble);
            self.ledger.add(&strip.ledger);
        }
    }

    /// Whether the frame being stepped is the last of every `frames`.
    pub(crate) fn ends_period(&self, frames: u64) -> bool {
        (self.frame + 1).is_multiple_of(frames)
    }
}

/// What was last worked out for each tile, with the tile's stamp at that time.
struct PerTile<T>(Mutex<Vec<Option<(u64, T)>>>);

impl<T> Default for PerTile<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> PerTile<T> {
    fn lock(&self, tiles: usize) -> MutexGuard<'_, Vec<Option<(u64, T)>>> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.resize(tiles, None);
        entries
    }

    /// The value of every tile. `compute` is asked for those that changed, and is shown their old value.
    fn refresh(&self, landscape: &Landscape, compute: impl Fn(usize, Option<T>) -> T) -> Vec<T> {
        let grid = &landscape.grid;
        let current = |(tile, entry): (usize, &mut Option<(u64, T)>)| {
            let value = match entry.take() {
                Some((stamp, value)) if stamp == grid.tile_stamp(tile) => value,
                outdated => compute(tile, outdated.map(|(_, value)| value)),
            };
            entry.insert((grid.tile_stamp(tile), value)).1.clone()
        };
        self.lock(grid.tiles.len()).iter_mut().enumerate().map(current).collect()
    }
}

/// Lets hashes and snapshots skip the tiles that have not changed since the last one.
#[derive(Default)]
pub(crate) struct TileCache {
    hashes: PerTile<u64>,
    copies: PerTile<snapshot::SavedTile>,
}

impl Landscape {
    /// Takes over the world of `other`, and keeps what is the game's: reactions, threads and events.
    fn adopt(&mut self, mut other: Self) {
        std::mem::swap(&mut self.hooks, &mut other.hooks);
        std::mem::swap(&mut self.workers, &mut other.workers);
        std::mem::swap(&mut self.events, &mut other.events);
        other.hooks.link(&other.physics.table);
        *self = other;
    }
}
