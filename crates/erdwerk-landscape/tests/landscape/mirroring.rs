//! Under Erdwerk's rules nothing leans to one side. The Clonk games lean to the left.

use erdwerk_landscape::{Circle, Game, Landscape, MaterialId};

use crate::world::*;

/// Odd, so that there is a middle column.
const WIDTH: i32 = 201;
const MIDDLE: i32 = WIDTH / 2;
const HEIGHT: i32 = 160;

/// The percentage of a material that lies left of the middle column, of all that lies beside it.
fn left_share(landscape: &Landscape, material: MaterialId) -> f64 {
    let [left, right] =
        [0, MIDDLE + 1].map(|x| landscape.amount(material, [x, 0, MIDDLE, HEIGHT]) as f64);
    100.0 * left / (left + right)
}

/// Drops a stream of single pixels on a wall that is one pixel thick.
fn split(game: Game, material: MaterialId, seed: u64) -> f64 {
    let mut landscape = blank(WIDTH as u32, HEIGHT as u32).under(game);
    landscape.set_seed(seed);
    landscape.put(BRICK, [MIDDLE, 40, 1, HEIGHT]);
    for _ in 0..2000 {
        landscape.release(material, MIDDLE, 35, [0, 0]);
        landscape.step();
    }
    landscape.run_to_rest();
    left_share(&landscape, material)
}

#[test]
fn a_stream_on_a_wall_splits_evenly_but_for_the_clonk_games() {
    for material in [SAND, WATER] {
        for seed in 1..=4 {
            let share = split(Game::Erdwerk, material, seed);
            assert!((45.0..=55.0).contains(&share), "{material:?}, seed {seed}: {share}");
        }
        for game in [Game::OpenClonk, Game::LegacyClonk] {
            assert!(split(game, material, 1) > 60.0, "{material:?} in {game}");
        }
    }
}

type SetUp = fn(&mut Landscape);

/// Scenes that are their own mirror images, with the material to watch and the frames to play.
const SYMMETRIC: [(&str, MaterialId, u32, SetUp); 7] = [
    ("a block of water on a wall", WATER, 150, |landscape| {
        landscape.put(BRICK, [MIDDLE, 100, 1, 60]);
        landscape.put(WATER, [MIDDLE - 15, 40, 31, 60]);
    }),
    ("a tower of sand", SAND, 150, |landscape| landscape.put(SAND, [MIDDLE - 5, 40, 11, 120])),
    ("a thread of sand on a wall", SAND, 150, |landscape| {
        landscape.put(BRICK, [MIDDLE, 100, 1, 60]);
        landscape.put(SAND, [MIDDLE, 0, 1, 100]);
    }),
    ("shaken earth on a wall", EARTH, 100, |landscape| {
        landscape.put(BRICK, [MIDDLE, 130, 1, 30]);
        landscape.put(EARTH, [MIDDLE - 10, 60, 21, 70]);
        landscape.shake(Circle::new(MIDDLE, 95, 70));
    }),
    ("water that is forced out under a lid", WATER, 100, |landscape| {
        landscape.put(BRICK, [MIDDLE - 30, 100, 61, 60]);
        landscape.put(WATER, [MIDDLE - 28, 150, 57, 5]);
        for x in [MIDDLE - 28, MIDDLE + 28] {
            landscape.put(WATER, [x, 100, 1, 50]);
        }
        landscape.cast(WATER, MIDDLE, 153, 800, 0);
    }),
    ("acid on earth", EARTH, 100, |landscape| {
        landscape.put(EARTH, [MIDDLE - 20, 130, 41, 30]);
        landscape.put(ACID, [MIDDLE - 3, 30, 7, 100]);
    }),
    ("a freezing lake", ICE, 125, |landscape| {
        landscape.put(WATER, [0, 130, WIDTH, 30]);
        landscape.set_temperature(-50);
    }),
];

#[test]
fn a_symmetric_scene_ends_symmetric_on_average() {
    const SEEDS: u64 = 96;
    let shares = SYMMETRIC.map(|(name, material, frames, set_up)| {
        let shares = (1..=SEEDS).map(|seed| {
            let mut landscape = blank(WIDTH as u32, HEIGHT as u32);
            landscape.set_seed(seed);
            set_up(&mut landscape);
            landscape.run(frames);
            left_share(&landscape, material)
        });
        (name, shares.sum::<f64>() / SEEDS as f64)
    });
    assert!(shares.iter().all(|(_, share)| (48.0..=52.0).contains(share)), "{shares:?}");
}

#[test]
fn a_dam_breaks_as_fast_to_the_left_as_to_the_right() {
    for material in [WATER, SAND] {
        let [rightwards, leftwards] = [0, WIDTH - 40].map(|x| {
            let escaped = (1..=12).map(|seed| {
                let mut landscape = blank(WIDTH as u32, HEIGHT as u32);
                landscape.set_seed(seed);
                landscape.put(material, [x, 40, 40, 120]);
                landscape.run(12);
                4800 - landscape.amount(material, [x, 0, 40, HEIGHT])
            });
            escaped.sum::<u64>() as f64
        });
        assert!((rightwards / leftwards - 1.0).abs() < 0.03, "{rightwards} and {leftwards}");
    }
}
