//! What acts on a loose pixel.

use erdwerk_landscape::{Event, Landscape, LoosePixel};

use crate::world::*;

fn only_pixel(landscape: &Landscape) -> LoosePixel {
    assert_eq!(landscape.loose_total(), 1);
    landscape.loose().next().expect("one is loose")
}

#[test]
fn gravity_adds_a_fifth_of_a_cell_each_frame() {
    for (gravity, speed) in [(100, 4.0), (50, 2.0), (0, 0.0)] {
        let mut landscape = blank(100, 500);
        landscape.switch(|rules| rules.gravity = gravity);
        landscape.release(SAND, 50, 10, [0, 0]);
        let id = only_pixel(&landscape).id;
        landscape.run(20);
        assert!((only_pixel(&landscape).velocity[1] - speed).abs() < 0.01);
        assert_eq!(only_pixel(&landscape).id, id);
    }
}

#[test]
fn max_air_speed_acts_only_under_its_rule() {
    let speed = |is_on| {
        let mut landscape = blank(100, 1000);
        landscape.switch(|rules| rules.max_air_speed = is_on);
        landscape.release(WATER, 50, 10, [0, 0]);
        landscape.run(50);
        only_pixel(&landscape).velocity[1]
    };
    assert!(speed(false) > 7.0);
    assert_eq!(speed(true), 2.5);
}

#[test]
fn wind_blows_only_in_front_of_sky() {
    let table = blank(1, 1).table().clone();
    let drift = |background: u8| {
        let layer = vec![background; 600 * 300];
        let mut landscape =
            Landscape::from_layers(table.clone(), 600, 300, &layer, &layer).unwrap();
        landscape.set_wind(100);
        landscape.release(SNOW, 100, 10, [0, 0]);
        landscape.run(50);
        only_pixel(&landscape).position[0] - 100.0
    };
    assert!(drift(0) > 200.0);
    assert!(drift(table.default_index(TUNNEL)).abs() < 30.0);
}

#[test]
fn a_fast_pixel_does_not_pass_through_a_thin_wall() {
    let mut landscape = blank(3000, 200);
    landscape.put(BRICK, [2000, 0, 1, 200]);
    for speed in [1_000, 4_700, 6_500, 30_000, i32::MAX] {
        (0..64).for_each(|offset| landscape.release(SAND, 1500 + offset, 20, [speed, 0]));
    }
    landscape.run_to_rest();
    assert_eq!(landscape.amount(SAND, [0, 0, 2000, 200]), 320);
}

#[test]
fn splash_rate_sets_how_many_hard_landings_bounce() {
    let bounces = |rate| {
        let mut landscape =
            edited(1000, 100, |materials| materials[SAND.index()].splash_rate = rate);
        (0..1000).for_each(|x| landscape.release(SAND, x, 97, [0, 800]));
        landscape.step();
        landscape.loose().filter(|pixel| pixel.velocity[1] < -0.5).count()
    };
    assert_eq!([bounces(0), bounces(1)], [0, 1000]);
    assert!((70..130).contains(&bounces(10)));
}

#[test]
fn quenching_smokes_and_hisses_one_time_in_three() {
    let mut landscape = blank(300, 100);
    landscape.put(LAVA, [0, 80, 300, 20]);
    landscape.cast(WATER, 150, 40, 900, 20);
    landscape.run_to_rest();
    let events = landscape.take_events();
    let smoke = events.iter().filter(|event| matches!(event, Event::Smoke { size: 3, .. })).count();
    let hisses = events
        .iter()
        .filter(|event| matches!(event, Event::Sound { name, .. } if name == "Pshshsh"))
        .count();
    assert!((250..350).contains(&smoke) && (250..350).contains(&hisses), "{smoke} and {hisses}");
    assert!(landscape.take_events().is_empty());
}
