//! What the tests share: more materials, and short ways to build and run a landscape.

use erdwerk_landscape::{Game, Landscape, Material, MaterialId, Rect, Rules};

pub(crate) use crate::materials::{BRICK, EARTH, SAND, SNOW, WATER};
use crate::materials::{common, liquid, material, table_of};

pub(crate) const ICE: MaterialId = MaterialId::new(5);
pub(crate) const OIL: MaterialId = MaterialId::new(6);
pub(crate) const LAVA: MaterialId = MaterialId::new(7);
pub(crate) const ACID: MaterialId = MaterialId::new(8);
pub(crate) const MERCURY: MaterialId = MaterialId::new(9);
pub(crate) const ROCK: MaterialId = MaterialId::new(10);
pub(crate) const GRANITE: MaterialId = MaterialId::new(11);
pub(crate) const TUNNEL: MaterialId = MaterialId::new(12);

pub(crate) fn all_materials() -> Vec<Material> {
    let more = [
        liquid("Oil", 25, |oil| oil.inflammable = true),
        liquid("Lava", 25, |lava| lava.incendiary = true),
        liquid("Acid", 25, |acid| acid.corrosive = 60),
        liquid("Mercury", 40, |_| {}),
        material("Rock", 70, |rock| {
            (rock.blast_free, rock.blast_to_object, rock.blast_to_object_ratio) =
                (true, "Stone".into(), 75);
        }),
        material("Granite", 80, |granite| granite.blast_shift_to = "Rock".into()),
        material("Tunnel", 0, |_| {}),
    ];
    common().into_iter().chain(more).collect()
}

pub(crate) fn blank(width: u32, height: u32) -> Landscape {
    edited(width, height, |_| {})
}

/// A blank landscape on changed materials.
pub(crate) fn edited(width: u32, height: u32, edit: impl FnOnce(&mut Vec<Material>)) -> Landscape {
    let mut materials = all_materials();
    edit(&mut materials);
    Landscape::new(table_of(materials), width, height).expect("the size is allowed")
}

pub(crate) trait World {
    /// The same under the rules of `game`.
    fn under(self, game: Game) -> Self;
    /// Fills `[x, y, width, height]` with a material, or with sky.
    fn put(&mut self, material: impl Into<Option<MaterialId>>, rect: [i32; 4]);
    fn amount(&self, material: MaterialId, rect: [i32; 4]) -> u64;
    fn switch(&mut self, change: impl FnOnce(&mut Rules));
    fn run(&mut self, frames: u32);
    fn run_to_rest(&mut self);
    fn assert_books_balance(&self);
}

impl World for Landscape {
    fn under(mut self, game: Game) -> Self {
        self.set_table((**self.table()).clone().with_game(game).into());
        self
    }

    fn put(&mut self, material: impl Into<Option<MaterialId>>, [x, y, width, height]: [i32; 4]) {
        let index = material.into().map_or(0, |id| self.table().default_index(id));
        self.fill(Rect::new(x, y, width, height), index);
    }

    fn amount(&self, material: MaterialId, [x, y, width, height]: [i32; 4]) -> u64 {
        self.count_in(Rect::new(x, y, width, height))[material.index()]
    }

    fn switch(&mut self, change: impl FnOnce(&mut Rules)) {
        let mut rules = self.rules();
        change(&mut rules);
        self.set_rules(rules);
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.step());
    }

    fn run_to_rest(&mut self) {
        let deadline = self.frame() + 5000;
        while !self.is_at_rest() {
            assert!(self.frame() < deadline, "it never comes to rest");
            self.step();
        }
        self.assert_books_balance();
    }

    /// Counts the cells one by one, so that the running totals are checked too.
    fn assert_books_balance(&self) {
        let cells = self.count_in(self.bounds());
        for (id, material) in self.table().iter() {
            let (name, frame) = (&material.name, self.frame());
            assert_eq!(self.count(id), cells[id.index()], "the count of {name} in frame {frame}");
            let present = (cells[id.index()] + self.loose_count(id)) as i64;
            assert_eq!(self.ledger().balance(id), present, "the books of {name} in frame {frame}");
        }
    }
}
