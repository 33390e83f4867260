//! Carrying a running world over to another table of materials.

use std::sync::Arc;

use erdwerk_material::Trigger;

use crate::loose::Loose;
use crate::physics::{Cell, Physics, SKY, WALL};
use crate::{Landscape, Layer, Ledger, MaterialId, MaterialTable};

/// What each material of the old table is in the new one.
struct MaterialMap(Vec<Option<MaterialId>>);

impl MaterialMap {
    fn find(old: &MaterialTable, new: &MaterialTable) -> Self {
        let mut new_names: Vec<_> =
            new.iter().filter(|(_, material)| old.find(&material.name).is_none()).collect();
        let mut mapping: Vec<_> =
            old.iter().map(|(_, material)| new.find(&material.name)).collect();
        // A name that is gone was renamed if a new one has its definition or, failing that, its number.
        for by_number in [false, true] {
            for ((id, material), mapped) in
                old.iter().zip(&mut mapping).filter(|(_, mapped)| mapped.is_none())
            {
                let renamed = new_names.iter().position(|&(new_id, candidate)| {
                    let mut former = candidate.clone();
                    former.name.clone_from(&material.name);
                    if by_number { new_id == id } else { former == *material }
                });
                *mapped = renamed.map(|position| new_names.remove(position).0);
            }
        }
        Self(mapping)
    }

    fn of(&self, material: MaterialId) -> Option<MaterialId> {
        self.0[material.index()]
    }

    /// What each old cell becomes: the entry with the same textures, or else the material's default.
    fn cells(&self, old: &Physics, new: &Physics) -> [Cell; 256] {
        let mapped = |cell: Cell| {
            let index = old.info(cell).index;
            let entry = old.table.entry(index).filter(|_| cell != WALL)?;
            let material = self.of(entry.material)?;
            let alike = new.table.palette().filter(|(_, other)| {
                other.material == material && other.textures == entry.textures
            });
            let nearest = alike.map(|(other, _)| other).min_by_key(|other| other.abs_diff(index));
            Some(new.cell(nearest.unwrap_or(new.table.default_index(material))))
        };
        std::array::from_fn(|cell| mapped(cell as Cell).unwrap_or(SKY))
    }

    /// The new materials that may flow or react where the old ones were at rest.
    fn unsettled(&self, old: &Physics, new: &Physics) -> Vec<MaterialId> {
        let pairs: Vec<_> = old.table.ids().map(|id| (id, self.of(id))).collect();
        let is_reordered = pairs.iter().any(|&(id, mapped)| {
            mapped.is_none_or(|mapped| old.table[id].density != new.table[mapped].density)
        });
        let differs = |id: MaterialId, mapped: MaterialId| {
            let action = |physics: &Physics, moving, hit| {
                physics.table.rule(moving, hit, Trigger::MassMove).map(|rule| rule.action)
            };
            let (before, after) = (&old.table[id], &new.table[mapped]);
            (before.instable, before.max_slide) != (after.instable, after.max_slide)
                || pairs.iter().any(|&(hit, new_hit)| {
                    action(old, id, Some(hit)) != action(new, mapped, new_hit)
                })
        };
        pairs
            .iter()
            .filter_map(|&(id, mapped)| {
                mapped.filter(|&mapped| is_reordered || differs(id, mapped))
            })
            .collect()
    }
}

impl Landscape {
    /// Swaps the materials of a running world, and wakes whatever may now flow differently.
    ///
    /// Pixels keep their material by name. If a name is gone, and a new one has its definition or
    /// its number, that is a renaming. Otherwise its pixels become sky and its ledger is dropped.
    pub fn set_table(&mut self, table: Arc<MaterialTable>) {
        if Arc::ptr_eq(&table, self.table()) {
            return;
        }
        let (old, new) = (self.physics.clone(), Arc::new(Physics::new(table)));
        let mapping = MaterialMap::find(&old.table, &new.table);
        let cells = mapping.cells(&old, &new);
        let is_kept = |cell: Cell| old.material(cell).is_none() || cells[usize::from(cell)] == cell;
        if old.classes == new.classes && (SKY..WALL).all(is_kept) {
            self.physics = new.clone();
            self.hooks.link(&new.table);
            self.grid.tiles.invalidate();
        } else {
            self.recode(new.clone(), &cells);
        }
        self.renumber(&mapping);
        let unsettled = mapping.unsettled(&old, &new);
        self.wake_outlines(self.bounds(), |properties| unsettled.contains(&properties.material));
    }

    fn recode(&mut self, physics: Arc<Physics>, mapping: &[Cell; 256]) {
        let mut recoded = Self::blank(physics, self.grid.width, self.grid.height);
        let mut row = Vec::new();
        for layer in Layer::ALL {
            for span in self.bounds().spans() {
                row.clear();
                row.extend(
                    self.grid.cells(layer, span).flatten().map(|&cell| mapping[usize::from(cell)]),
                );
                recoded.grid.write(layer, span, &row);
            }
        }
        recoded.grid.set_borders(&self.grid.borders());
        recoded.grid.set_awake_cells(&Vec::from_iter(self.grid.awake_cells()));
        std::mem::swap(&mut recoded.state, &mut self.state);
        self.adopt(recoded);
    }

    /// Moves what is kept by material to the new numbers.
    fn renumber(&mut self, mapping: &MaterialMap) {
        let (state, materials) = (&mut self.state, self.physics.table.len());
        let old_loose = std::mem::replace(&mut state.loose, Loose::new(materials));
        let old_ledger = std::mem::replace(&mut state.ledger, Ledger::new(materials));
        for ((mut blocks, account), mapped) in
            old_loose.by_material.into_iter().zip(old_ledger.accounts).zip(&mapping.0)
        {
            if let &Some(mapped) = mapped {
                blocks.iter_mut().for_each(|block| block.material = mapped);
                state.loose.by_material[mapped.index()] = blocks;
                state.ledger.accounts[mapped.index()] = account;
            }
        }
        state.rubble = state.rubble.iter().filter_map(|&id| mapping.of(id)).collect();
        let dig_counts = state.dig_counts.iter();
        state.dig_counts = dig_counts
            .filter_map(|(&(digger, id), &dig_count)| Some(((digger, mapping.of(id)?), dig_count)))
            .collect();
    }
}
