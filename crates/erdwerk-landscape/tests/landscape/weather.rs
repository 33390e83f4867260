//! Seasons, gusts, freezing and melting.

use erdwerk_landscape::{Gusts, Seasons};

use crate::world::*;

#[test]
fn the_temperature_follows_the_year() {
    let mut landscape = blank(100, 100);
    landscape.set_seasons(Some(Seasons::new(40, 25, 50)));
    assert_eq!(landscape.temperature(), 10);
    let year: Vec<_> = (0..404)
        .map(|_| {
            landscape.run(35);
            landscape.temperature()
        })
        .collect();
    assert_eq!([year[100], year[300]], [40, -20]);
    assert!(year.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= 1));
}

#[test]
fn gusts_change_the_wind_within_their_bounds() {
    let mut landscape = blank(100, 100);
    landscape.set_gusts(Some(Gusts::new(0, 70, -20, 100)));
    let winds: Vec<_> = (0..200)
        .map(|_| {
            landscape.run(100);
            landscape.wind()
        })
        .collect();
    assert_eq!(winds.iter().min(), Some(&-20));
    assert!((30..=70).contains(winds.iter().max().unwrap()));
}

#[test]
fn no_scan_stops_freezing() {
    for (no_scan, ice) in [(false, 1000), (true, 0)] {
        let mut landscape = blank(100, 100);
        landscape.switch(|rules| rules.no_scan = no_scan);
        landscape.set_temperature(-11);
        landscape.put(WATER, [0, 90, 100, 10]);
        landscape.run(200);
        assert_eq!(landscape.count(ICE), ice);
    }
}

#[test]
fn ice_on_the_bottom_edge_melts() {
    let mut landscape = blank(100, 100);
    landscape.put(ICE, [0, 90, 100, 10]);
    landscape.run(200);
    assert_eq!(landscape.count(WATER), 1000);
}
