//! Flow and insertion, where the recorded scenes do not cover them.

use erdwerk_landscape::{Cause, Event, Landscape, Rect};

use crate::materials::table_of;
use crate::world::*;

#[test]
fn nothing_moves_after_loading_until_it_is_woken() {
    let table = table_of(all_materials());
    let mut cells = vec![0; 100 * 100];
    cells[..1000].fill(table.default_index(WATER));
    let mut landscape = Landscape::from_layers(table, 100, 100, &cells, &[0; 100 * 100]).unwrap();
    landscape.run(10);
    assert_eq!(landscape.amount(WATER, [0, 0, 100, 10]), 1000);
    landscape.wake(landscape.bounds());
    landscape.run_to_rest();
    assert_eq!(landscape.amount(WATER, [0, 90, 100, 10]), 1000);
}

#[test]
fn no_grain_of_a_long_row_is_left_hanging() {
    let mut landscape = blank(20_000, 60);
    landscape.put(SAND, [0, 10, 20_000, 1]);
    landscape.run_to_rest();
    assert_eq!(landscape.amount(SAND, [0, 55, 20_000, 5]), 20_000);
}

#[test]
fn a_falling_block_of_water_lands_whole_and_level() {
    let mut landscape = blank(300, 200);
    landscape.put(BRICK, [100, 100, 60, 5]);
    landscape.put(WATER, [90, 10, 100, 60]);
    landscape.run_to_rest();
    assert_eq!(landscape.count(WATER), 6000);
    assert_eq!(landscape.amount(WATER, [0, 181, 300, 19]), 300 * 19);
}

#[test]
fn sand_raises_a_lake_unless_thrust_is_off() {
    for (thrust, displaced) in [(true, 0), (false, 300)] {
        let mut landscape = blank(100, 100);
        landscape.switch(|rules| rules.insert_thrust = thrust);
        landscape.put(WATER, [0, 60, 100, 40]);
        landscape.cast(SAND, 50, 20, 300, 10);
        landscape.run_to_rest();
        assert_eq!(landscape.ledger().removed(WATER, Cause::Displaced), displaced);
        assert_eq!(landscape.count(WATER), 4000 - displaced);
    }
}

#[test]
fn push_pull_sends_an_inserted_pixel_to_the_lowest_outlet() {
    for (push_pull, in_low_arm) in [(false, 0), (true, 20)] {
        let mut landscape = blank(100, 100);
        landscape.switch(|rules| rules.push_pull = push_pull);
        landscape.put(BRICK, [0, 0, 100, 100]);
        landscape.put(None, [10, 0, 10, 90]);
        landscape.put(None, [80, 0, 10, 90]);
        [[10, 40, 10, 50], [10, 80, 80, 10], [80, 70, 10, 20]]
            .into_iter()
            .for_each(|rect| landscape.put(WATER, rect));
        landscape.cast(WATER, 15, 60, 20, 0);
        landscape.run_to_rest();
        assert_eq!(landscape.amount(WATER, [80, 0, 10, 70]), in_low_arm);
    }
}

#[test]
fn a_landing_pixel_takes_the_texture_of_its_neighbours() {
    let mut table = (*table_of(all_materials())).clone();
    let dunes = table.add_index("Sand-dunes").unwrap();
    let mut landscape = Landscape::new(table.into(), 100, 100).unwrap();
    landscape.fill(Rect::new(0, 90, 100, 10), dunes);
    landscape.insert(SAND, 50, 89, [0, 0]);
    assert_eq!(landscape.index_at(50, 89), dunes);
}

#[test]
fn extraction_takes_from_the_top() {
    let mut landscape = blank(100, 100);
    landscape.put(WATER, [0, 80, 100, 20]);
    assert_eq!(landscape.extract(50, 99), Some(WATER));
    assert_eq!([landscape.material_at(50, 99), landscape.material_at(50, 80)], [Some(WATER), None]);
    assert_eq!(landscape.extract(50, 10), None);
}

#[test]
fn oil_that_flows_against_lava_ignites_but_not_the_reverse() {
    let ignites = |flowing, resting| {
        let mut landscape = blank(100, 100);
        landscape.put(resting, [0, 90, 100, 10]);
        landscape.run_to_rest();
        landscape.put(flowing, [45, 80, 10, 5]);
        landscape.run_to_rest();
        landscape
            .take_events()
            .iter()
            .filter(|event| matches!(event, Event::Ignition { .. }))
            .count()
    };
    assert!(ignites(OIL, LAVA) > 10);
    assert_eq!(ignites(LAVA, OIL), 0);
}
