//! Drawing, digging, shaking and blasting.

use erdwerk_landscape::{Circle, Digger, Event, Landscape, Rect};

use crate::world::*;

/// The objects yielded within five frames, as (name, count, digger).
fn yields(landscape: &mut Landscape) -> Vec<(String, u32, Option<u32>)> {
    landscape.run(5);
    let describe = |event| match event {
        Event::Yield { object, count, digger, .. } => Some((object, count, digger)),
        _ => None,
    };
    landscape.take_events().into_iter().filter_map(describe).collect()
}

#[test]
fn each_digger_keeps_its_own_remainder() {
    let mut landscape = blank(100, 100);
    landscape.put(EARTH, [0, 0, 100, 100]);
    assert_eq!(landscape.dig_as(Rect::new(10, 10, 10, 10), Digger::new(1)), 100);
    landscape.dig_as(Rect::new(30, 10, 10, 10), Digger::new(2));
    assert_eq!(yields(&mut landscape), []);
    landscape.dig_as(Rect::new(50, 10, 10, 20), Digger::new(2));
    assert_eq!(yields(&mut landscape), [("Clod".into(), 2, Some(2))]);
}

#[test]
fn with_dig_to_object_request_only_a_dig_that_asks_yields() {
    for (asks, payouts) in [(false, 0), (true, 1)] {
        let mut landscape =
            edited(100, 100, |materials| materials[EARTH.index()].dig_to_object_request = true);
        landscape.put(EARTH, [0, 0, 100, 100]);
        landscape.dig_as(Circle::new(50, 50, 20), Digger::new(0).requesting(asks));
        assert_eq!(yields(&mut landscape).len(), payouts);
    }
}

#[test]
fn shaking_lets_everything_diggable_fall() {
    let mut landscape = blank(100, 100);
    landscape.put(EARTH, [0, 0, 50, 50]);
    landscape.put(ROCK, [50, 0, 50, 50]);
    let shaken = landscape.shake(Circle::new(50, 50, 20));
    assert!((250..400).contains(&shaken) && landscape.loose_count(EARTH) >= shaken);
    landscape.run_to_rest();
    assert_eq!([landscape.count(EARTH), landscape.count(ROCK)], [2500, 2500]);
}

#[test]
fn a_blast_yields_shifts_and_spares_what_is_too_dense() {
    let blasted = |max_density| {
        let mut landscape = blank(100, 100);
        landscape.put(BRICK, [0, 0, 100, 100]);
        landscape.put(ROCK, [40, 40, 10, 20]);
        landscape.put(GRANITE, [50, 40, 10, 10]);
        landscape.blast_up_to(Circle::new(50, 50, 40), max_density);
        (landscape.count(ROCK), landscape.count(GRANITE), yields(&mut landscape))
    };
    assert_eq!(blasted(100), (100, 0, vec![("Stone".into(), 2, None)]));
    assert_eq!(blasted(70), (0, 100, vec![("Stone".into(), 2, None)]));
    assert_eq!(blasted(69), (200, 100, vec![]));
}

#[test]
fn a_lone_pixel_falls_unless_it_is_kept() {
    for (is_kept, fallen) in [(false, 1), (true, 0)] {
        let mut landscape =
            edited(100, 100, |materials| materials[ROCK.index()].keep_single_pixels = is_kept);
        landscape.put(EARTH, [0, 0, 100, 100]);
        landscape.put(ROCK, [50, 50, 1, 1]);
        landscape.dig(Rect::new(40, 40, 20, 20));
        landscape.run_to_rest();
        assert_eq!((landscape.count(ROCK), landscape.amount(ROCK, [40, 59, 20, 1])), (1, fallen));
    }
}

#[test]
fn digging_and_erasing_uncover_the_background_but_filling_replaces_it() {
    let table = blank(1, 1).table().clone();
    let [earth, tunnel] = [EARTH, TUNNEL].map(|id| table.default_index(id));
    let mut landscape =
        Landscape::from_layers(table, 30, 10, &[earth; 300], &[tunnel; 300]).unwrap();
    landscape.dig(Rect::new(0, 0, 5, 10));
    landscape.paint(Circle::new(15, 5, 2), 0);
    landscape.fill(Rect::new(25, 0, 5, 10), 0);
    let layers = |x| [landscape.index_at(x, 5), landscape.background_at(x, 5)];
    assert_eq!([layers(2), layers(15), layers(27)], [[tunnel; 2], [tunnel; 2], [0; 2]]);
    assert_eq!(landscape.count(TUNNEL), 50 + 13);
    landscape.assert_books_balance();
}
