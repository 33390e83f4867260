//! Carrying a running world over to another table of materials.

use std::sync::Arc;

use erdwerk_ocm::Trigger;

use crate::loose::Loose;
use crate::physics::{Cell, Physics, SKY, WALL};
use crate::{Landscape, Layer, Ledger, MaterialId, MaterialTable};

/// What each material of the old table is in the new one.
struct Heirs(Vec<Option<MaterialId>>);

impl Heirs {
    fn find(old: &MaterialTable, new: &MaterialTable) -> Self {
        let mut arrivals: Vec<_> =
            new.iter().filter(|(_, material)| old.find(&material.name).is_none()).collect();
        let mut heirs: Vec<_> = old.iter().map(|(_, material)| new.find(&material.name)).collect();
        // A name that is gone was renamed if a new one has its definition or, failing that, its number.
        for by_number in [false, true] {
            for ((id, material), heir) in
                old.iter().zip(&mut heirs).filter(|(_, heir)| heir.is_none())
            {
                let renamed = arrivals.iter().position(|&(new_id, arrival)| {
                    let mut former = arrival.clone();
                    former.name.clone_from(&material.name);
                    if by_number { new_id == id } else { former == *material }
                });
                *heir = renamed.map(|position| arrivals.remove(position).0);
            }
        }
        Self(heirs)
    }

    fn of(&self, material: MaterialId) -> Option<MaterialId> {
        self.0[material.index()]
    }

    /// What each old cell becomes: the entry with the same textures, or else the material's default.
    fn cells(&self, old: &Physics, new: &Physics) -> [Cell; 256] {
        let heir = |cell: Cell| {
            let index = old.info(cell).index;
            let entry = old.table.entry(index).filter(|_| cell != WALL)?;
            let material = self.of(entry.material)?;
            let alike = new.table.palette().filter(|(_, other)| {
                other.material == material && other.textures == entry.textures
            });
            let nearest = alike.map(|(other, _)| other).min_by_key(|other| other.abs_diff(index));
            Some(new.cell(nearest.unwrap_or(new.table.default_index(material))))
        };
        std::array::from_fn(|cell| heir(cell as Cell).unwrap_or(SKY))
    }

    /// The new materials that may flow or react where the old ones were at rest.
    fn unsettled(&self, old: &Physics, new: &Physics) -> Vec<MaterialId> {
        let pairs: Vec<_> = old.table.ids().map(|id| (id, self.of(id))).collect();
        let is_reordered = pairs.iter().any(|&(id, heir)| {
            heir.is_none_or(|heir| old.table[id].density != new.table[heir].density)
        });
        let differs = |id: MaterialId, heir: MaterialId| {
            let action = |physics: &Physics, moving, hit| {
                physics.table.rule(moving, hit, Trigger::MassMove).map(|rule| rule.action)
            };
            let (before, after) = (&old.table[id], &new.table[heir]);
            (before.instable, before.max_slide) != (after.instable, after.max_slide)
                || pairs.iter().any(|&(hit, hit_heir)| {
                    action(old, id, Some(hit)) != action(new, heir, hit_heir)
                })
        };
        pairs
            .iter()
            .filter_map(|&(id, heir)| heir.filter(|&heir| is_reordered || differs(id, heir)))
            .collect()
    }
}

impl Landscape {
    /// Swaps the materials of a running world, and wakes whatever may now flow differently.
    ///
    /// Pixels keep their material by name. If a name is gone, and a new one has its definition or
    /// its number, that is a renaming. Otherwise its pixels become sky and its books are dropped.
    pub fn set_table(&mut self, table: Arc<MaterialTable>) {
        if Arc::ptr_eq(&table, self.table()) {
            return;
        }
        let (old, new) = (self.physics.clone(), Arc::new(Physics::new(table)));
        let heirs = Heirs::find(&old.table, &new.table);
        let cells = heirs.cells(&old, &new);
        let is_kept = |cell: Cell| old.material(cell).is_none() || cells[usize::from(cell)] == cell;
        if old.classes == new.classes && (SKY..WALL).all(is_kept) {
            self.physics = new.clone();
            self.hooks.link(&new.table);
            self.grid.tiles.invalidate();
        } else {
            self.recode(new.clone(), &cells);
        }
        self.renumber(&heirs);
        let unsettled = heirs.unsettled(&old, &new);
        self.wake_outlines(self.bounds(), |traits| unsettled.contains(&traits.material));
    }

    fn recode(&mut self, physics: Arc<Physics>, heirs: &[Cell; 256]) {
        let mut recoded = Self::blank(physics, self.grid.width, self.grid.height);
        let mut row = Vec::new();
        for layer in Layer::ALL {
            for span in self.bounds().spans() {
                row.clear();
                row.extend(
                    self.grid.cells(layer, span).iter().map(|&cell| heirs[usize::from(cell)]),
                );
                recoded.grid.write(layer, span, &row);
            }
        }
        recoded.grid.set_borders(&self.grid.borders());
        recoded.set_awake_cells(&self.awake_cells());
        std::mem::swap(&mut recoded.state, &mut self.state);
        self.adopt(recoded);
    }

    /// Moves what is kept by material to the new numbers.
    fn renumber(&mut self, heirs: &Heirs) {
        let (state, materials) = (&mut self.state, self.physics.table.len());
        let old_loose = std::mem::replace(&mut state.loose, Loose::new(materials));
        let old_ledger = std::mem::replace(&mut state.ledger, Ledger::new(materials));
        for ((mut swarm, account), heir) in
            old_loose.swarms.into_iter().zip(old_ledger.accounts).zip(&heirs.0)
        {
            if let &Some(heir) = heir {
                swarm.iter_mut().for_each(|block| block.material = heir);
                state.loose.swarms[heir.index()] = swarm;
                state.ledger.accounts[heir.index()] = account;
            }
        }
        state.rubble = state.rubble.iter().filter_map(|&id| heirs.of(id)).collect();
        let hauls = state.hauls.iter();
        state.hauls = hauls
            .filter_map(|(&(digger, id), &haul)| Some(((digger, heirs.of(id)?), haul)))
            .collect();
    }
}
