//! Each pixel made or removed is booked to its cause, and the books balance in every frame.

use erdwerk_landscape::{Cause, Edge, Landscape};
use proptest::prelude::*;

use crate::random_scenes::any_scene;
use crate::world::*;

proptest! {
    #![proptest_config(testkit::proptest_config(200))]

    #[test]
    fn the_books_balance_in_every_frame_of_random_scenes(scene in any_scene()) {
        let mut landscape = scene.start();
        for _ in 0..80 {
            scene.advance(&mut landscape);
            landscape.assert_books_balance();
        }
    }
}

#[test]
fn no_cap_loses_pixels() {
    let mut landscape = blank(400, 400);
    landscape.cast(WATER, 200, 100, 50_000, 30);
    assert_eq!(landscape.loose_count(WATER), 50_000);
    landscape.run_to_rest();
    assert_eq!(landscape.count(WATER), 50_000);
}

#[test]
fn closed_sides_do_not_leak_in_a_gale() {
    for wind in [-100, 100] {
        let mut landscape = blank(100, 400);
        landscape.set_wind(wind);
        landscape.cast(SNOW, 50, 20, 1000, 10);
        landscape.run_to_rest();
        assert_eq!(landscape.count(SNOW), 1000);
    }
}

#[test]
fn what_goes_through_an_open_border_has_left() {
    for edge in [Edge::Left, Edge::Right, Edge::Bottom] {
        let mut landscape = blank(100, 100);
        landscape.set_border(edge, |_| true);
        landscape.put(WATER, [40, 50, 20, 50]);
        landscape.run_to_rest();
        assert!(landscape.count(WATER) <= 100, "a film at most stays at {edge:?}");
        assert_eq!(
            landscape.ledger().removed(WATER, Cause::LeftLandscape),
            1000 - landscape.count(WATER)
        );
    }
}

/// A full tank whose only opening is a shaft at its right end.
fn flooded_cave() -> Landscape {
    let mut landscape = blank(200, 100);
    landscape.put(BRICK, [0, 20, 200, 80]);
    landscape.put(WATER, [10, 60, 150, 30]);
    landscape.put(WATER, [150, 40, 10, 20]);
    landscape.put(None, [150, 20, 10, 20]);
    landscape
}

#[test]
fn a_blocked_pixel_finds_a_free_cell() {
    let mut landscape = flooded_cave();
    landscape.cast(WATER, 20, 80, 50, 0);
    landscape.run_to_rest();
    assert_eq!(landscape.amount(WATER, [150, 35, 10, 5]), 50);
}

#[test]
fn only_a_sealed_in_pixel_is_crushed() {
    let mut landscape = flooded_cave();
    landscape.put(BRICK, [150, 20, 10, 20]);
    assert!(!landscape.insert(WATER, 20, 80, [0, 0]));
    assert_eq!(landscape.ledger().removed(WATER, Cause::Crushed), 1);
    landscape.assert_books_balance();
}

#[test]
fn reactions_are_booked_to_their_causes() {
    let mut landscape = blank(200, 100);
    landscape.put(LAVA, [0, 80, 98, 20]);
    landscape.put(BRICK, [98, 0, 4, 100]);
    landscape.put(EARTH, [102, 80, 98, 20]);
    landscape.cast(WATER, 50, 40, 100, 10);
    landscape.cast(ACID, 150, 40, 100, 10);
    landscape.run_to_rest();
    let removed = |material, cause| landscape.ledger().removed(material, cause);
    assert_eq!([removed(WATER, Cause::Poof), removed(LAVA, Cause::Poof)], [100, 100]);
    assert!(removed(ACID, Cause::Corroded) > 50);
    assert_eq!(removed(ACID, Cause::Corroded), removed(EARTH, Cause::Corroded));
}
