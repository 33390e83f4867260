//! The same input gives the same hash on any thread count, vector width and machine.

use erdwerk_landscape::{Circle, Game, Landscape};
use proptest::prelude::*;

use crate::random_scenes::any_scene;
use crate::world::*;

/// Enough loose pixels for threads, raining on ground of every kind.
fn storm(game: Game) -> Landscape {
    let mut landscape = blank(700, 400).under(game);
    landscape.set_wind(40);
    landscape.put(EARTH, [0, 340, 700, 60]);
    landscape.put(LAVA, [100, 330, 200, 30]);
    landscape.put(TUNNEL, [400, 100, 100, 100]);
    landscape.blast(Circle::new(500, 350, 40));
    for (material, x) in [(WATER, 150), (SAND, 300), (SNOW, 450), (ACID, 600)] {
        landscape.cast(material, x, 200, 25_000, 70);
    }
    landscape
}

#[test]
fn threads_and_vector_code_change_neither_hash_nor_events() {
    let mut runs =
        [(1, true), (2, true), (8, true), (1, false), (8, false)].map(|(threads, simd)| {
            let mut landscape = storm(Game::Erdwerk);
            landscape.set_threads(threads);
            landscape.set_simd(simd);
            landscape
        });
    let mut events = 0;
    for frame in 0..70 {
        let seen = runs.each_mut().map(|landscape| {
            landscape.step();
            (landscape.hash(), format!("{:?}", landscape.take_events()))
        });
        assert!(seen.iter().all(|one| *one == seen[0]), "they part in frame {frame}");
        events += seen[0].1.matches("Smoke").count();
    }
    assert!(events > 100 && runs[0].count(SAND) > 1000, "the storm has landed");
}

#[test]
fn vector_code_agrees_with_scalar_code_on_pixels_that_slip_down_walls() {
    for game in [Game::OpenClonk, Game::LegacyClonk] {
        let hashes = [true, false].map(|simd| {
            let mut landscape = blank(192, 300).under(game);
            landscape.set_simd(simd);
            landscape.set_wind(20);
            // The first wall begins where a stack does, and the border is the second.
            landscape.put(BRICK, [64, 0, 10, 300]);
            for (material, x) in [(SNOW, 55), (WATER, 55), (LAVA, 180), (SNOW, 180)] {
                landscape.cast(material, x, 20, 200, 15);
            }
            landscape.run(100);
            let at_walls = landscape.loose().filter(|pixel| pixel.position[0] % 64.0 > 62.4);
            assert!(at_walls.count() > 50);
            landscape.hash()
        });
        assert_eq!(hashes[0], hashes[1], "{game}");
    }
}

proptest! {
    #![proptest_config(testkit::proptest_config(100))]

    #[test]
    fn vector_code_agrees_with_scalar_code_on_random_scenes(scene in any_scene()) {
        let [mut vector, mut scalar] = [scene.start(), scene.start()];
        scalar.set_simd(false);
        for frame in 0..60 {
            scene.advance(&mut vector);
            scene.advance(&mut scalar);
            prop_assert_eq!(vector.hash(), scalar.hash(), "frame {}", frame);
        }
    }
}

#[test]
fn the_seed_changes_the_outcome() {
    let cells = |seed| {
        let mut landscape = blank(100, 100);
        landscape.set_seed(seed);
        landscape.cast(SAND, 50, 20, 100, 20);
        landscape.run_to_rest();
        (0..100).map(|x| landscape.amount(SAND, [x, 0, 1, 100])).collect::<Vec<_>>()
    };
    assert_eq!(cells(1), cells(1));
    assert_ne!(cells(1), cells(2));
}

/// A change of these numbers means that recorded games replay differently.
#[test]
fn each_games_digest_holds_on_every_machine() {
    let digests = [Game::OpenClonk, Game::LegacyClonk, Game::Erdwerk].map(|game| {
        let mut landscape = storm(game);
        landscape.run(60);
        format!("{:016x}", landscape.hash())
    });
    assert_eq!(digests, ["744ff052ea90dd6e", "681fcced5965e069", "a218b1e1316db87e"]);
}
