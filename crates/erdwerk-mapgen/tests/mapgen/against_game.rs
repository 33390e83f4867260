//! Maps equal those of the real OpenClonk cell for cell, and hold as much of each material over seeds.

use std::collections::BTreeMap;

use erdwerk_mapgen::{Generated, Generator, Source};
use erdwerk_material::MaterialTable;
use testkit::GameMap;

use crate::game::{Scenario, stock_table};

const RING: &str =
    "func ScriptAlgoRing(x, y, a, b) { return Distance(x / 100, y / 100, 110, 36) % a < b / 20; }";
const SEEDS: u64 = 12;

fn name(map: &Generated, index: u8) -> Option<String> {
    map.table.material_at(index).map(|material| map.table[material].name.clone())
}

/// Our maps for the game's seeds are the game's.
fn assert_same(generator: &Generator, table: &MaterialTable, theirs: &[GameMap]) {
    for (seed, theirs) in (1..).zip(theirs) {
        let ours = generator.generate(table, seed).unwrap();
        let difference = theirs.difference(
            ours.grid.size(),
            |x, y| ours.grid.cell(x, y),
            |index| name(&ours, index),
        );
        assert_eq!(difference, None, "seed {seed}");
        let log = theirs.log.iter().filter(|line| !line.starts_with("Error initializing material"));
        assert_eq!(ours.log, log.cloned().collect::<Vec<_>>(), "seed {seed}");
    }
}

/// Over other seeds, our median share of each material is within the game's range.
fn assert_same_shares(generator: &Generator, table: &MaterialTable, theirs: &[GameMap]) {
    let mut shares = BTreeMap::<_, [f64; 21]>::new();
    for other in 0..21 {
        let map = generator.generate(table, 101 + other as u64).unwrap();
        let [width, height] = map.grid.size().map(|side| side as i32);
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            shares.entry(name(&map, map.grid.cell(x, y)[0])).or_default()[other] +=
                1.0 / f64::from(width * height);
        }
    }
    for (material, mut shares) in shares {
        shares.sort_by(f64::total_cmp);
        let median = shares[10];
        let share = |map: &GameMap| {
            let cells = map.rows.concat();
            cells.iter().filter(|cell| map.materials.get(&cell[0]) == material.as_ref()).count()
                as f64
                / cells.len() as f64
        };
        let [low, high] =
            [f64::min, f64::max].map(|pick| theirs.iter().map(share).reduce(pick).unwrap());
        assert!(
            (low - 1e-9..=high + 1e-9).contains(&median),
            "{material:?}: {median} is not within {low} to {high}"
        );
    }
}

fn shapes(has_chance: bool) -> (Generator, Scenario) {
    let script =
        format!("static const CHANCE = {has_chance};\n{}", include_str!("../maps/Shapes.c"));
    let mut generator = Generator::default();
    generator.map_script = Some(Source::new("Map.c", &script));
    (generator, Scenario::new("", &[("Map.c", &script)]))
}

fn overlays(has_chance: bool) -> (Generator, Scenario) {
    let (seed, range) = if has_chance { ("", "20 - 45") } else { ("seed=987654;", "30") };
    let text = include_str!("../maps/Overlays.txt").replace("SEED", seed).replace("RANGE", range);
    let mut generator = Generator::default();
    generator.overlays = Some(Source::new("Landscape.txt", &text));
    generator.scripts = vec![Source::new("Script.c", RING).scenario()];
    (generator.terrain.width[0], generator.terrain.height[0]) = (160, 120);
    (
        generator,
        Scenario::new(
            "MapWidth=160\nMapHeight=120",
            &[("Landscape.txt", &text), ("Script.c", RING)],
        ),
    )
}

#[test]
#[ignore = "needs the real OpenClonk"]
fn maps_without_chance_are_the_games_for_any_seed() {
    let table = stock_table();
    for (generator, scenario) in [shapes(false), overlays(false)] {
        assert_same(&generator, &table, &scenario.in_game(1));
        assert_eq!(
            generator.generate(&table, 1).unwrap().grid,
            generator.generate(&table, 2).unwrap().grid
        );
    }
}

#[test]
#[ignore = "needs the real OpenClonk"]
fn maps_with_chance_are_the_games_seed_for_seed_and_in_their_shares() {
    let table = stock_table();
    for (generator, scenario) in [shapes(true), overlays(true)] {
        let theirs = scenario.in_game(SEEDS);
        assert_ne!(theirs[0].rows, theirs[1].rows);
        assert_same(&generator, &table, &theirs);
        assert_same_shares(&generator, &table, &theirs);
    }
}

#[test]
#[ignore = "needs the real OpenClonk"]
fn hills_are_the_games_seed_for_seed_and_in_their_shares() {
    let settings = "MapWidth=150,20\nMapHeight=90,10\nAmplitude=40,20\nPhase=50,50\nPeriod=25,10\nRandom=50\n\
        Material=Sand\nLiquid=Acid\nLiquidLevel=55,5\nLayers=Gold=40;Rock=90";
    let mut generator = Generator::default();
    let terrain = &mut generator.terrain;
    (terrain.width, terrain.height) = ([150, 20, 64, 250], [90, 10, 40, 250]);
    [terrain.amplitude, terrain.phase, terrain.period, terrain.roughness, terrain.liquid_level] =
        [[40, 20], [50, 50], [25, 10], [50, 0], [55, 5]]
            .map(|[base, spread]| [base, spread, 0, 100]);
    (terrain.ground, terrain.liquid) = ("Sand".into(), "Acid".into());
    terrain.layers = vec![("Gold".into(), 40), ("Rock".into(), 90)];
    let (table, theirs) = (stock_table(), Scenario::new(settings, &[]).in_game(SEEDS));
    assert_same(&generator, &table, &theirs);
    assert_same_shares(&generator, &table, &theirs);
}
