//! One number for the whole state.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::{Landscape, Layer};

impl Landscape {
    /// A hash of everything that decides the future, and of the ledger.
    ///
    /// It is the same on every machine for the same table and history. Only tiles that changed
    /// since the last call are read.
    pub fn hash(&self) -> u64 {
        let tile_hashes = self.memory.hashes.refresh(self, |tile, _| {
            xxh3_64(&Layer::ALL.map(|layer| self.copy_tile(layer, tile)).concat())
        });
        let mut hasher = Xxh3Default::new();
        tile_hashes.iter().for_each(|hash| hasher.update(&hash.to_le_bytes()));
        self.write_all_but_cells(&mut |bytes| hasher.update(bytes));
        hasher.digest()
    }
}
