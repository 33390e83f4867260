//! What all generators share while one map is made: chance, the palette and the budgets.

use std::collections::BTreeSet;

use erdwerk_material::MaterialTable;
use erdwerk_script::{NativeError, Value};

use crate::Generator;
use crate::chance::Chance;
use crate::grid::{Cell, Grid};
use crate::palette::Palette;

/// The game's limit for either side of a map.
pub(crate) const LONGEST_SIDE: i32 = 10_000;
/// The cells of the map and of all layers together.
const MOST_CELLS: u64 = 128_000_000;
/// One unit is about one shape asked about one cell.
const MOST_WORK: u64 = 2_000_000_000;
/// No more players than these widen a map.
const MOST_WIDENING: u32 = 4;

#[derive(Debug)]
pub(crate) struct Context<'a> {
    pub generator: &'a Generator,
    pub chance: Chance,
    pub palette: Palette,
    pub log: Vec<String>,
    /// A script's map and layers, by the tags of their property lists.
    pub layers: Vec<Grid>,
    /// What those lists inherit from.
    pub layer_prototype: Value,
    /// A warning about the script's last call, and the names that have had one.
    pub warning: Option<NativeError>,
    pub warned_of: BTreeSet<String>,
    cells_left: u64,
    work_left: u64,
}

impl<'a> Context<'a> {
    pub(crate) fn new(generator: &'a Generator, table: &MaterialTable, seed: u64) -> Self {
        Self {
            generator,
            chance: Chance::new(seed, table.game().rules().older_generators),
            palette: Palette::new(table),
            log: Vec::new(),
            layers: Vec::new(),
            layer_prototype: Value::NIL,
            warning: None,
            warned_of: BTreeSet::new(),
            cells_left: MOST_CELLS,
            work_left: MOST_WORK,
        }
    }

    /// By how much the players widen the map.
    pub(crate) fn widening(&self) -> i32 {
        if self.generator.terrain.grows_with_players {
            self.generator.players.clamp(1, MOST_WIDENING) as i32
        } else {
            1
        }
    }

    /// Draws the size of a new map.
    pub(crate) fn draw_size(&mut self) -> [i32; 2] {
        let terrain = &self.generator.terrain;
        let [width, height] = [terrain.width, terrain.height].map(|[base, spread, least, _]| {
            crate::terrain::draw([base, spread, least, LONGEST_SIDE], &mut self.chance)
        });
        [width.saturating_mul(self.widening()).min(LONGEST_SIDE), height]
    }

    pub(crate) fn new_grid(
        &mut self,
        [width, height]: [i32; 2],
        cell: Cell,
    ) -> Result<Grid, NativeError> {
        if width <= 0 || height <= 0 {
            return Err(NativeError::new(
                format!("{width} × {height} is no size for a map"),
                "make both sides positive",
            ));
        }
        self.reserve(width as u64 * height as u64)?;
        Ok(Grid::filled(width, height, cell))
    }

    pub(crate) fn reserve(&mut self, cells: u64) -> Result<(), NativeError> {
        let too_many = || {
            let cause = format!(
                "the map and its layers need more than {} million cells",
                MOST_CELLS / 1_000_000
            );
            NativeError::limit(cause, "make fewer or smaller layers")
        };
        // Even the smallest layer has its upkeep.
        self.cells_left = self.cells_left.checked_sub(cells.max(64)).ok_or_else(too_many)?;
        Ok(())
    }

    /// Takes from the budget before the work is done.
    pub(crate) fn spend(&mut self, cells: u64, cost: u64) -> Result<(), NativeError> {
        let too_much = || {
            let cause = format!(
                "the map takes more than {} million steps of drawing",
                MOST_WORK / 1_000_000
            );
            NativeError::limit(
                cause,
                "draw less often, on a smaller map, or with less turbulence and thinner borders",
            )
        };
        self.work_left =
            self.work_left.checked_sub(cells.saturating_mul(cost)).ok_or_else(too_much)?;
        Ok(())
    }
}
