//! Promise: a stamped body bears and displaces what it meets, and no pixel is lost.

use erdwerk_landscape::{Game, Landscape, MaterialId};
use proptest::prelude::*;

use crate::world::*;

const BODY: MaterialId = GRANITE;

fn with_bodies(width: u32, height: u32) -> Landscape {
    edited(width, height, |materials| materials[BODY.index()].keep_single_pixels = true)
}

/// A square around a point, with `[across, down]` from there to one corner.
fn square([x, y]: [i32; 2], [across, down]: [i32; 2]) -> Vec<[i32; 2]> {
    vec![
        [x + across, y + down],
        [x - down, y + across],
        [x - across, y - down],
        [x + down, y - across],
    ]
}

/// Twenty cells a side.
fn crate_at(x: i32, y: i32) -> Vec<[i32; 2]> {
    square([x, y], [10, 10])
}

/// Moves a new body along `path`, a frame for each place.
fn drive(landscape: &mut Landscape, path: impl IntoIterator<Item = Vec<[i32; 2]>>) {
    let mut from = Vec::new();
    for to in path {
        landscape.stamp(BODY, &from, &to).expect("the material is fit");
        landscape.step();
        landscape.assert_books_balance();
        from = to;
    }
}

#[test]
fn sand_piles_on_a_body_rides_up_with_it_and_falls_when_it_goes() {
    let mut landscape = with_bodies(100, 120);
    landscape.stamp(BODY, &[], &crate_at(50, 90)).unwrap();
    landscape.put(SAND, [46, 60, 8, 5]);
    landscape.run_to_rest();
    assert_eq!(landscape.amount(SAND, [40, 70, 20, 10]), 40);

    drive(&mut landscape, (50..=90).rev().map(|y| crate_at(50, y)));
    landscape.run_to_rest();
    assert_eq!(landscape.amount(SAND, [40, 30, 20, 10]), 40);

    landscape.stamp(BODY, &crate_at(50, 50), &[]).unwrap();
    landscape.run_to_rest();
    assert_eq!((landscape.amount(SAND, [0, 110, 100, 10]), landscape.count(BODY)), (40, 0));
}

#[test]
fn a_sunken_body_raises_a_lake_by_its_volume() {
    let mut landscape = with_bodies(100, 120);
    landscape.put(WATER, [0, 60, 100, 60]);
    drive(&mut landscape, (10..=33).map(|step| crate_at(50, step * 3)));
    landscape.run_to_rest();
    assert_eq!((landscape.count(WATER), landscape.count(BODY)), (6000, 400));
    assert_eq!(landscape.amount(WATER, [0, 56, 100, 64]), 6000);
}

#[test]
fn a_body_under_water_leaves_no_bubbles() {
    let mut landscape = with_bodies(100, 120);
    landscape.stamp(BODY, &[], &crate_at(30, 80)).unwrap();
    for rect in [[0, 20, 100, 50], [0, 90, 100, 30], [0, 70, 20, 20], [40, 70, 60, 20]] {
        landscape.put(WATER, rect);
    }
    landscape.stamp(BODY, &crate_at(30, 80), &crate_at(34, 83)).unwrap();
    assert_eq!(landscape.amount(WATER, [0, 20, 100, 100]), 10_000 - 400);
}

#[test]
fn a_body_yields_to_water_that_has_nowhere_to_go() {
    let mut landscape = with_bodies(100, 100);
    landscape.put(BRICK, [0, 0, 100, 100]);
    landscape.put(WATER, [20, 20, 60, 60]);
    landscape.put(None, [20, 20, 30, 1]);
    drive(&mut landscape, [crate_at(50, 50)]);
    landscape.run_to_rest();
    assert_eq!((landscape.count(WATER), landscape.count(BODY)), (3570, 30));
}

#[test]
fn ground_and_tunnels_are_as_before_when_a_body_has_passed() {
    let mut landscape = with_bodies(100, 60);
    landscape.put(TUNNEL, [0, 0, 100, 40]);
    landscape.put(EARTH, [0, 40, 100, 20]);
    drive(&mut landscape, (0..30).map(|step| crate_at(step * 5 - 10, 35)));
    assert_eq!([TUNNEL, EARTH, BODY].map(|id| landscape.count(id)), [4000, 2000, 0]);
}

#[test]
fn loose_pixels_come_out_of_a_body_that_lands_on_them() {
    let mut landscape = with_bodies(100, 100);
    (0..50).for_each(|_| landscape.release(WATER, 50, 70, [0, 0]));
    drive(&mut landscape, [square([50, 70], [30, 30])]);
    landscape.run_to_rest();
    assert_eq!(landscape.count(WATER), 50);
}

#[test]
fn debris_on_a_body_does_not_stay_in_the_air_and_ground_of_its_kind_does() {
    let mut landscape = with_bodies(100, 120);
    landscape.put(EARTH, [60, 30, 30, 20]);
    landscape.stamp(BODY, &[], &crate_at(50, 40)).unwrap();
    (0..30).for_each(|number| landscape.release(EARTH, 45 + number % 10, 10, [0, 0]));
    landscape.run_to_rest();
    assert_eq!(landscape.amount(EARTH, [40, 20, 20, 10]), 30);

    landscape.stamp(BODY, &crate_at(50, 40), &[]).unwrap();
    landscape.run_to_rest();
    assert_eq!([landscape.amount(EARTH, [0, 0, 100, 100]), landscape.count(EARTH)], [600, 630]);
}

#[test]
fn odd_bodies_do_no_harm() {
    let mut landscape = with_bodies(50, 50);
    let before = landscape.hash();
    for unfit in [WATER, SAND, TUNNEL, EARTH, MaterialId::new(200)] {
        assert!(landscape.stamp(unfit, &[], &crate_at(25, 25)).is_err());
    }
    assert_eq!(landscape.hash(), before);
    let (min, max) = (i32::MIN, i32::MAX);
    landscape.stamp(BODY, &[[3, 3]], &[[min, min], [max, min], [max, max], [min, max]]).unwrap();
    assert_eq!(landscape.count(BODY), 2500);
}

proptest! {
    #![proptest_config(testkit::proptest_config(60))]

    #[test]
    fn no_pixel_is_lost_to_a_tumbling_body(
        moves in prop::collection::vec(([-9..=9, -9..=9], [4..16, 0..16]), 1..60),
        air in prop_oneof![0..3, 0..40],
        insert_thrust: bool,
        game in prop::sample::select(vec![Game::Erdwerk, Game::OpenClonk]),
    ) {
        let mut landscape = with_bodies(100, 100).under(game);
        landscape.put(BRICK, [0, 0, 100, 100]);
        landscape.put(None, [5, 5, 90, 90]);
        landscape.put(WATER, [5, 5 + air, 90, 90 - air]);
        // Without thrust, sand that sinks replaces water with or without a body.
        landscape.put(if insert_thrust { SAND } else { WATER }, [5, 70, 90, 25]);
        landscape.switch(|rules| rules.insert_thrust = insert_thrust);
        let before = [WATER, SAND, BRICK].map(|id| landscape.count(id));

        let mut centre = [50, 50];
        let path = moves.into_iter().map(|(step, corner)| {
            centre = [0, 1].map(|axis| centre[axis] + step[axis]);
            square(centre, corner)
        });
        drive(&mut landscape, path.chain([Vec::new()]));
        landscape.run_to_rest();
        prop_assert_eq!([WATER, SAND, BRICK].map(|id| landscape.count(id)), before);
        prop_assert_eq!(landscape.count(BODY), 0);
    }
}
