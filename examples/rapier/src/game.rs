//! The level, and what happens in it when.

use std::error::Error;
use std::sync::Arc;

use erdwerk_landscape::{Circle, Landscape, Material, MaterialId, MaterialTable, Outlines, Rect};
use rapier2d::prelude::Vector;

use crate::physics::Physics;

pub const EARTH: MaterialId = MaterialId::new(0);
pub const SAND: MaterialId = MaterialId::new(1);
pub const WATER: MaterialId = MaterialId::new(2);
pub const CRATE: MaterialId = MaterialId::new(3);

const WIDTH: i32 = 400;
const HEIGHT: i32 = 256;
const CRATES: u64 = 7;
const FIRST_BLAST: u64 = 260;
pub const LAST_FRAME: u64 = 480;

fn materials() -> Result<MaterialTable, Box<dyn Error>> {
    let [mut earth, mut sand, mut water, mut wood] =
        ["Earth", "Sand", "Water", "Crate"].map(Material::new);
    (earth.density, earth.blast_free) = (60, true);
    (sand.density, sand.instable, sand.max_slide) = (50, true, 1);
    (water.density, water.instable, water.max_slide) = (25, true, 10_000);
    (wood.density, wood.keep_single_pixels) = (100, true);
    Ok(MaterialTable::new(vec![earth, sand, water, wood])?)
}

/// A valley above a cave with a lake.
fn level() -> Result<Landscape, Box<dyn Error>> {
    let table = Arc::new(materials()?);
    let mut landscape = Landscape::new(table.clone(), WIDTH as u32, HEIGHT as u32)?;
    for x in 0..WIDTH {
        let across = (x - WIDTH / 2) as f32;
        let surface = 100.0 - across * across / 900.0 + 2.0 * (across / 17.0).sin();
        landscape.fill(Rect::new(x, surface as i32, 1, HEIGHT), table.default_index(EARTH));
        let reach = (1.0 - (across / 150.0).powi(2)).max(0.0).sqrt() * 58.0;
        let (roof, floor) = (184 - reach as i32, 184 + reach as i32);
        landscape.fill(Rect::new(x, roof, 1, floor - roof), 0);
        landscape.fill(Rect::new(x, 205, 1, floor - 205), table.default_index(WATER));
    }
    Ok(landscape)
}

pub struct Game {
    pub landscape: Landscape,
    pub physics: Physics,
}

impl Game {
    pub fn new() -> Result<Self, Box<dyn Error>> {
        // Sand is no ground, so crates push it aside, and a heap on a crate does not pin it down.
        let physics = Physics::new(Outlines::default().without(SAND), CRATE);
        Ok(Self { landscape: level()?, physics })
    }

    pub fn step(&mut self) -> Result<(), Box<dyn Error>> {
        let frame = self.landscape.frame();
        if frame.is_multiple_of(14) && frame / 14 < CRATES {
            let number = (frame / 14) as f32;
            let place = Vector::new(155.0 + number * 39.0 % 95.0, -15.0);
            self.physics.add_box(place, Vector::splat(11.0), 0.3 * number);
        } else if (140..215).contains(&frame) {
            self.landscape.cast(SAND, frame as i32 + 22, 2, 8, 3);
        } else if let Some(since @ (0 | 8 | 16)) = frame.checked_sub(FIRST_BLAST) {
            self.landscape.blast(Circle::new(155 + since as i32 * 6, 112, 34));
        }
        self.physics.step(&mut self.landscape)?;
        self.landscape.step();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays up to a frame, and gives the row of each crate's centre.
    fn play(game: &mut Game, until: u64) -> Vec<f32> {
        while game.landscape.frame() < until {
            game.step().unwrap();
        }
        let Physics { world, bodies, .. } = &game.physics;
        bodies.iter().map(|body| world.bodies[body.handle].translation().y).collect()
    }

    #[test]
    fn crates_lie_on_the_ground_until_it_is_blasted_and_then_raise_the_lake() {
        let mut game = Game::new().unwrap();
        let water = game.landscape.count(WATER);
        let above_lake = Rect::new(0, 0, WIDTH, 205);

        let rows = play(&mut game, FIRST_BLAST);
        assert!(rows.len() == CRATES as usize && rows.iter().all(|&y| y < 95.0), "{rows:?}");
        assert_eq!(game.landscape.count_in(above_lake)[WATER.index()], 0);

        let rows = play(&mut game, LAST_FRAME);
        let sunk = rows.iter().filter(|&&y| y > 205.0).count();
        assert!(sunk >= 3 && rows.iter().all(|&y| y < 242.0), "{rows:?}");
        assert!(game.landscape.count_in(above_lake)[WATER.index()] > 1200);
        let total = |id| game.landscape.count(id) + game.landscape.loose_count(id);
        assert_eq!([total(WATER), total(SAND)], [water, 75 * 8]);
    }
}
