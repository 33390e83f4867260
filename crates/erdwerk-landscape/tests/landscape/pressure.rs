//! Under `Rules::pressure` vessels level, siphons drain and liquids layer. Mass is kept and bodies sleep.

use erdwerk_landscape::{Landscape, MaterialId};

use crate::world::*;

const WIDTH: i32 = 200;
const HEIGHT: i32 = 150;

/// Solid brick with hollows, then filled.
fn vessels(pressure: bool, hollows: &[[i32; 4]], fills: &[(MaterialId, [i32; 4])]) -> Landscape {
    let mut landscape = blank(WIDTH as u32, HEIGHT as u32);
    landscape.switch(|rules| rules.pressure = pressure);
    landscape.put(BRICK, [0, 0, WIDTH, HEIGHT]);
    hollows.iter().for_each(|&rect| landscape.put(None, rect));
    fills.iter().for_each(|&(material, rect)| landscape.put(material, rect));
    landscape
}

/// The row of the highest liquid in a column.
fn level(landscape: &Landscape, x: i32) -> i32 {
    (0..HEIGHT).find(|&y| landscape.is_liquid(x, y)).unwrap_or(HEIGHT)
}

const U_TUBE: [[i32; 4]; 3] = [[10, 0, 60, 140], [70, 137, 80, 3], [150, 0, 8, 140]];

#[test]
fn a_u_tube_levels_keeps_its_water_and_sleeps() {
    for seed in 1..=10 {
        let mut landscape = vessels(true, &U_TUBE, &[(WATER, [10, 30, 60, 110])]);
        landscape.set_seed(seed);
        landscape.run_to_rest();
        assert!((level(&landscape, 40) - level(&landscape, 154)).abs() <= 1, "seed {seed}");
        assert_eq!(landscape.count(WATER), 6600);

        let seen = landscape.revision();
        landscape.run(100);
        assert!(landscape.is_at_rest() && landscape.changed_since(seen).count() == 0);
    }
}

#[test]
fn without_the_rule_it_does_not_level_until_the_rule_is_switched_on() {
    let mut landscape = vessels(false, &U_TUBE, &[(WATER, [10, 30, 60, 110])]);
    landscape.run_to_rest();
    assert!(level(&landscape, 154) > 130);
    landscape.switch(|rules| rules.pressure = true);
    landscape.run_to_rest();
    assert!((level(&landscape, 40) - level(&landscape, 154)).abs() <= 1);
}

#[test]
fn rain_into_one_arm_raises_both_even_through_a_pipe_one_pixel_high() {
    let mut landscape =
        vessels(true, &[[10, 0, 20, 140], [30, 139, 120, 1], [150, 0, 20, 140]], &[]);
    landscape.cast(WATER, 20, 30, 2120, 5);
    landscape.run_to_rest();
    assert_eq!([level(&landscape, 20), level(&landscape, 160)], [90, 90]);
}

/// A basin, and a tube that rises from near its floor over the rim and ends lower down in a pit.
fn siphon(pressure: bool) -> Landscape {
    let mut landscape =
        vessels(pressure, &[[10, 0, 60, 80], [100, 0, 90, 148]], &[(WATER, [10, 40, 60, 40])]);
    [[48, 18, 8, 58], [48, 18, 70, 8], [110, 18, 8, 80]]
        .into_iter()
        .for_each(|rect| landscape.put(BRICK, rect));
    [[50, 20, 4, 56], [50, 20, 66, 4], [112, 20, 4, 78]]
        .into_iter()
        .for_each(|rect| landscape.put(WATER, rect));
    landscape
}

#[test]
fn a_filled_siphon_drains_its_basin_to_the_inlet() {
    for (pressure, levels) in [(true, 72..=78), (false, 38..=41)] {
        for seed in 1..=10 {
            let mut landscape = siphon(pressure);
            landscape.set_seed(seed);
            let water = landscape.count(WATER);
            landscape.run_to_rest();
            let level = level(&landscape, 20);
            assert!(levels.contains(&level), "{level} with seed {seed}");
            assert_eq!(landscape.count(WATER), water);
            assert!(
                !pressure || landscape.amount(WATER, [50, 24, 4, 46]) == 0,
                "the broken siphon has emptied"
            );
        }
    }
}

#[test]
fn a_closed_tank_drains_through_a_hole() {
    let hollows = [[60, 60, 2, 10], [10, 70, 180, 70]];
    let mut landscape = vessels(true, &hollows, &[(WATER, [20, 20, 80, 40])]);
    landscape.run_to_rest();
    assert!(landscape.amount(WATER, [0, 0, WIDTH, 70]) <= 80, "a film at most stays");
}

#[test]
fn a_falling_stream_passes_no_pressure_on() {
    let drained = |pressure| {
        let hollows = [[20, 0, 160, 60], [99, 60, 2, 3], [10, 63, 180, 85]];
        let mut landscape = vessels(pressure, &hollows, &[(WATER, [20, 20, 160, 40])]);
        landscape.run(100);
        6400 - landscape.amount(WATER, [0, 0, WIDTH, 60])
    };
    assert!(drained(true) < 2 * drained(false), "{} against {}", drained(true), drained(false));
}

#[test]
fn liquids_of_different_density_layer() {
    let upside_down = [(WATER, [10, 120, 100, 20]), (MERCURY, [10, 100, 100, 20])];
    let side_by_side = [(WATER, [10, 100, 50, 40]), (MERCURY, [60, 100, 50, 40])];
    for fills in [upside_down, side_by_side] {
        let mut landscape = vessels(true, &[[10, 0, 100, 140]], &fills);
        landscape.run_to_rest();
        assert_eq!(landscape.amount(MERCURY, [10, 120, 100, 20]), 2000);
        assert_eq!(landscape.amount(WATER, [10, 100, 100, 20]), 2000);
    }
}

#[test]
fn oil_poured_on_one_arm_stays_there_and_lifts_the_water_in_the_other() {
    let fills = [
        (WATER, [10, 100, 60, 40]),
        (WATER, U_TUBE[1]),
        (WATER, [150, 100, 8, 40]),
        (OIL, [10, 80, 60, 20]),
    ];
    let mut landscape = vessels(true, &U_TUBE, &fills);
    landscape.run_to_rest();
    assert!((level(&landscape, 40) - level(&landscape, 154)).abs() <= 1);
    assert_eq!(landscape.amount(OIL, U_TUBE[0]), 1200);
}

/// Water falls on a ridge between two pits of different depth.
#[test]
fn a_mirrored_scene_gives_the_mirrored_outcome_on_average() {
    const SEEDS: u64 = 60;
    let mean_in_deep_pit = |is_mirrored: bool| {
        let placed = |[x, y, width, height]: [i32; 4]| {
            [if is_mirrored { WIDTH - x - width } else { x }, y, width, height]
        };
        let hollows = [[0, 0, WIDTH, 80], [0, 80, 95, 65], [106, 80, 94, 40]].map(placed);
        let run = |seed| {
            let mut landscape = vessels(true, &hollows, &[(WATER, placed([99, 0, 3, 60]))]);
            landscape.set_seed(seed);
            landscape.run_to_rest();
            landscape.amount(WATER, hollows[1])
        };
        (1..=SEEDS).map(run).sum::<u64>() as f64 / SEEDS as f64
    };
    let (plain, mirrored) = (mean_in_deep_pit(false), mean_in_deep_pit(true));
    assert!(plain > 40.0 && (plain - mirrored).abs() < 6.0, "{plain} against {mirrored}, of 180");
}
