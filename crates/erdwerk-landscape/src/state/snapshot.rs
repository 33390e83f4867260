//! Copies of the state in memory, cheap enough to take while a game runs.

use std::sync::Arc;

use super::State;
use crate::grid::Borders;
use crate::insertion::Searches;
use crate::ledger::Account;
use crate::loose::Block;
use crate::physics::{Cell, Physics, SKY};
use crate::{Landscape, Layer, TILE_SIZE};

/// One layer of one tile, row after row.
#[derive(Clone)]
pub(super) enum Patch {
    Uniform(Cell),
    Mixed(Arc<[Cell]>),
}

impl Patch {
    fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Uniform(one), Self::Uniform(other)) => one == other,
            (Self::Mixed(one), Self::Mixed(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

/// A patch for each [`Layer`].
pub(super) type SavedTile = [Patch; 2];

/// A moment of a landscape to go back to. It shares unchanged tiles with earlier snapshots.
#[derive(Clone)]
pub struct Snapshot {
    physics: Arc<Physics>,
    size: [i32; 2],
    tiles: Vec<SavedTile>,
    borders: Borders,
    awake: Vec<[i32; 2]>,
    state: State,
}

impl Snapshot {
    /// The frame at which it was taken.
    pub fn frame(&self) -> u64 {
        self.state.frame
    }

    /// About how many bytes it holds that `other` does not share; with `None`, all that it holds.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let others = other.map_or(&[][..], |other| other.tiles.as_flattened());
        let own_cells =
            self.tiles.as_flattened().iter().enumerate().map(|(number, patch)| match patch {
                Patch::Mixed(cells)
                    if !others.get(number).is_some_and(|other| other.is_same_as(patch)) =>
                {
                    cells.len()
                }
                _ => 0,
            });
        own_cells.sum::<usize>()
            + size_of_val(self.tiles.as_slice())
            + self.borders.iter().map(Vec::len).sum::<usize>()
            + (self.awake.len() + self.state.to_level.len()) * size_of::<[i32; 2]>()
            + self.state.loose.block_count() * size_of::<Block>()
            + self.state.ledger.accounts.len() * size_of::<Account>()
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Snapshot").field("frame", &self.frame()).finish_non_exhaustive()
    }
}

impl Landscape {
    /// Keeps the present moment. Only tiles that changed since the last snapshot are copied.
    pub fn snapshot(&self) -> Snapshot {
        let tiles = self.memory.copies.refresh(self, |tile, old| {
            Layer::ALL.map(|layer| {
                self.save_patch(layer, tile, old.as_ref().map(|old| &old[layer as usize]))
            })
        });
        Snapshot {
            physics: self.physics.clone(),
            size: [self.grid.width, self.grid.height],
            tiles,
            borders: self.grid.borders(),
            awake: self.grid.awake_cells().collect(),
            state: self.state.clone(),
        }
    }

    pub(super) fn copy_tile(&self, layer: Layer, tile: usize) -> Vec<Cell> {
        let rect = self.grid.tiles.rect(tile);
        let mut cells = Vec::with_capacity((rect.width * rect.height) as usize);
        let pieces = rect.spans().flat_map(|span| self.grid.cells(layer, span));
        pieces.for_each(|piece| cells.extend_from_slice(piece));
        cells
    }

    fn save_patch(&self, layer: Layer, tile: usize, old: Option<&Patch>) -> Patch {
        if self.grid.tile_stamp(tile) == 0 {
            return Patch::Uniform(SKY);
        }
        let cells = self.copy_tile(layer, tile);
        match old {
            Some(Patch::Mixed(old)) if **old == *cells => Patch::Mixed(old.clone()),
            _ if cells[1..] == cells[..cells.len() - 1] => Patch::Uniform(cells[0]),
            _ => Patch::Mixed(cells.into()),
        }
    }

    /// Goes back, or forward, to a snapshot. Reactions and threads stay as they are.
    ///
    /// So does the table: a snapshot from before [`set_table`](Self::set_table) is carried over to it.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let [width, height] = snapshot.size;
        if Arc::ptr_eq(self.table(), &snapshot.physics.table)
            && [self.grid.width, self.grid.height] == snapshot.size
        {
            return self.overwrite_with(snapshot);
        }
        let mut past = Self::blank(snapshot.physics.clone(), width, height);
        past.overwrite_with(snapshot);
        past.set_table(self.table().clone());
        self.adopt(past);
    }

    fn overwrite_with(&mut self, snapshot: &Snapshot) {
        let mut known = self.memory.copies.lock(self.grid.tiles.len());
        for (tile, (saved, known)) in snapshot.tiles.iter().zip(known.iter_mut()).enumerate() {
            let (rect, stamp) = (self.grid.tiles.rect(tile), self.grid.tile_stamp(tile));
            let present = known.as_ref().filter(|known| known.0 == stamp).map(|known| &known.1);
            for (layer, patch) in Layer::ALL.into_iter().zip(saved) {
                if present.is_some_and(|present| present[layer as usize].is_same_as(patch)) {
                    continue;
                }
                let width = rect.width as usize;
                for (row, span) in rect.spans().enumerate() {
                    match patch {
                        Patch::Uniform(cell) => {
                            self.grid.write(layer, span, &[*cell; TILE_SIZE as usize][..width])
                        }
                        Patch::Mixed(cells) => {
                            self.grid.write(layer, span, &cells[row * width..][..width])
                        }
                    }
                }
            }
            *known = Some((self.grid.tile_stamp(tile), saved.clone()));
        }
        drop(known);
        self.grid.set_borders(&snapshot.borders);
        self.grid.set_awake_cells(&snapshot.awake);
        self.state = snapshot.state.clone();
        *self.searches = Searches::default();
    }
}
