//! Landscapes that are busy enough to be cut into strips, or to make cells wait for their turn.

use erdwerk_landscape::{Cause, Landscape, MaterialId};

use crate::world::*;

const POND: i32 = 150;

/// A row of ponds that fill up, with sand, rain, acid and lava falling into them.
fn busy_ponds() -> Landscape {
    let mut landscape = blank(12 * POND as u32, 200);
    landscape.put(EARTH, [0, 190, 12 * POND, 10]);
    for (left, falling) in (0..).step_by(POND as usize).zip([SAND, OIL, ACID, LAVA].repeat(3)) {
        landscape.put(BRICK, [left, 120, 5, 70]);
        landscape.put(WATER, [left + 5, 160, POND - 5, 30]);
        (0..4).for_each(|layer| landscape.put(falling, [left + 20, 40 + 20 * layer, POND, 4]));
        landscape.cast(WATER, left + 60, 150, 3000, 30);
    }
    landscape
}

#[test]
fn strips_give_one_hash_on_any_number_of_threads_and_after_a_restore() {
    let mut runs = [(1, true), (2, true), (8, true), (3, false)].map(|(threads, simd)| {
        let mut landscape = busy_ponds();
        landscape.set_threads(threads);
        landscape.set_simd(simd);
        landscape
    });
    assert!(runs[0].flow_points() > 6000, "there is work for four strips");
    for frame in 0..80 {
        // This one keeps no working memory from frame to frame.
        runs[1] = Landscape::from_bytes(runs[1].table().clone(), &runs[1].to_bytes()).unwrap();
        let seen = runs.each_mut().map(|landscape| {
            landscape.step();
            (landscape.hash(), format!("{:?}", landscape.take_events()))
        });
        assert!(seen.iter().all(|one| *one == seen[0]), "they part in frame {frame}");
    }
    runs[0].assert_books_balance();
    assert_eq!(runs[0].ledger().removed(WATER, Cause::Crushed), 0);
}

#[test]
fn viewers_see_what_strips_have_written() {
    let mut landscape = busy_ponds();
    for _ in 0..10 {
        let (before, seen) = (landscape.clone(), landscape.revision());
        landscape.step();
        let changed = Vec::from_iter(landscape.changed_since(seen).map(|tile| [tile.x, tile.y]));
        for [x, y] in (0..200).flat_map(|y| (0..12 * POND).map(move |x| [x, y])) {
            let is_reported = changed.contains(&[x / 64 * 64, y / 64 * 64]);
            assert!(landscape.index_at(x, y) == before.index_at(x, y) || is_reported, "{x}, {y}");
        }
    }
}

/// Narrow lakes are cut through, and must level across the cuts all the same.
#[test]
fn no_step_is_left_where_strips_met() {
    let mut landscape = blank(1600, 120);
    for left in [0, 400, 800, 1200] {
        landscape.put(BRICK, [left, 0, 10, 120]);
        (0..4).for_each(|layer| landscape.put(WATER, [left + 10, 10 + 15 * layer, 260, 6]));
    }
    assert!(landscape.flow_points() > 4000);
    landscape.run_to_rest();
    // Each basin holds sixteen full rows.
    assert_eq!(landscape.amount(WATER, [0, 0, 1600, 103]), 0);
    assert!(landscape.amount(WATER, [0, 105, 1600, 15]) == 15 * 1560);
}

#[test]
fn cells_that_must_wait_for_their_turn_all_get_it() {
    let mut landscape = blank(2000, 90);
    (0..30).for_each(|layer| landscape.put(SAND, [0, 2 * layer, 2000, 1]));
    assert_eq!(landscape.flow_points(), 60_000);
    landscape.run_to_rest();
    assert_eq!((landscape.count(SAND), landscape.amount(SAND, [0, 0, 2000, 45])), (60_000, 0));
}

/// A lake under a ceiling, with a chimney at its left end and a shaft of `falling` near its right one.
fn cave(falling: MaterialId) -> Landscape {
    let mut landscape = blank(700, 200);
    landscape.put(WATER, [0, 150, 700, 50]);
    landscape.put(BRICK, [60, 0, 640, 150]);
    landscape.put(falling, [600, 50, 20, 100]);
    landscape
}

#[test]
fn what_sinks_in_a_cave_raises_the_water_in_a_far_chimney() {
    let mut landscape = cave(SAND);
    landscape.run_to_rest();
    let sunk = landscape.amount(SAND, [0, 150, 700, 50]);
    assert!(sunk > 1500, "{sunk}");
    assert_eq!(landscape.count(WATER), 35_000);
    assert!(landscape.amount(WATER, [0, 0, 60, 150]) > sunk * 8 / 10);
}

#[test]
fn displaced_water_does_not_pass_into_a_lake_beyond_a_wall() {
    let mut landscape = cave(SAND);
    // Both lakes have cells in one stack.
    landscape.put(BRICK, [330, 150, 10, 50]);
    landscape.put(SAND, [200, 50, 20, 100]);
    landscape.run_to_rest();
    let sides = [[0, 0, 330, 200], [340, 0, 360, 200]].map(|side| landscape.amount(WATER, side));
    assert_eq!(sides, [330 * 50, 360 * 50]);
}

/// So many pixels search for room here that passes end early, and pushing gives way to climbing.
#[test]
fn a_checkerboard_of_sand_and_water_settles_whole_and_alike_after_each_restore() {
    for (pressure, push_pull) in [(false, false), (true, false), (false, true)] {
        let mut landscape = blank(1024, 200);
        landscape.switch(|rules| (rules.pressure, rules.push_pull) = (pressure, push_pull));
        landscape.put(WATER, [0, 104, 1024, 96]);
        for (row, column) in (0..12).flat_map(|row| (0..64).map(move |column| (row, column))) {
            landscape.put(SAND, [16 * column + row % 2 * 8, 104 + 8 * row, 8, 8]);
        }
        let mut restored = landscape.clone();
        for frame in 0..10 {
            restored =
                Landscape::from_bytes(restored.table().clone(), &restored.to_bytes()).unwrap();
            restored.step();
            landscape.step();
            assert_eq!(restored.hash(), landscape.hash(), "{pressure}, {push_pull}, frame {frame}");
        }
        assert!(landscape.is_moving(SAND) && !landscape.is_moving(OIL));
        landscape.run_to_rest();
        assert_eq!([SAND, WATER].map(|id| landscape.count(id)), [49_152; 2]);
        assert!(landscape.amount(SAND, [0, 150, 1024, 50]) > 45_000, "the sand has sunk");
    }
}
