//! Materials act on objects, and objects on materials.

use erdwerk_scene::UnitSample;

use crate::fixtures::{game, play, start, try_start};
use crate::run_to;

/// 40 by 20 metres with a floor 5 metres thick, and the robot `w` on it at x = 10.
fn world(floor: &str, steps: &str) -> String {
    format!(
        "size = [400, 200]
        step = [
            {{ do = 'fill', material = '{floor}', rect = [0, 150, 400, 50] }},
            {{ do = 'spawn', object = 'Walker', name = 'w', position = [10, 5, 0], heading = -90 }},
            {steps}
        ]"
    )
}

fn flood(liquid: &str, frame: u64) -> String {
    format!("{{ do = 'fill', material = '{liquid}', rect = [0, 130, 400, 20], frame = {frame} }}")
}

fn walker(text: &str, frame: u64) -> UnitSample {
    play(text, frame).units["w"].clone()
}

#[test]
fn a_unit_stands_on_the_landscape_at_any_scale() {
    for (pixels_per_metre, floor) in [(10, 5.0), (20, 2.5), (7, 50.0 / 7.0)] {
        let text = format!("pixels_per_metre = {pixels_per_metre}\n{}", world("Stone", ""));
        let [x, y, z] = walker(&text, 100).position.unwrap();
        assert!((x, z) == (10.0, 0.0) && (y - floor).abs() < 1e-6, "{x}, {y}, {z}");
    }
}

#[test]
fn friction_brakes_and_liquids_slow() {
    let drive = "{ do = 'drive', unit = 'w', to = [38, 5, 0] }";
    let covered = |text: String| walker(&text, 100).position.unwrap()[0] - 10.0;
    let freely = covered(world("Stone", drive));
    assert!(freely > 10.0, "{freely}");
    assert!((0.4..0.6).contains(&(covered(world("Tar", drive)) / freely)));
    let wading = covered(world("Stone", &format!("{}, {drive}", flood("Water", 0))));
    assert!((0.4..0.6).contains(&(wading / freely)));
}

#[test]
fn a_wall_stops_a_unit() {
    let mut simulation = start(&world(
        "Stone",
        "{ do = 'fill', material = 'Stone', rect = [150, 100, 3, 50] }, { do = 'drive', unit = 'w', to = [30, 5, 0] }",
    ));
    run_to(&mut simulation, 900);
    assert!((14.0..=14.6).contains(&simulation.sample().units["w"].position.unwrap()[0]));
    assert!(simulation.take_warnings()[0].message.ends_with("`w` gives up: its way is blocked"));
}

#[test]
fn acid_hurts_and_water_does_not() {
    assert_eq!(walker(&world("Stone", &flood("Acid", 0)), 100).hit_points.round(), 60.0);
    assert_eq!(walker(&world("Stone", &flood("Water", 0)), 100).hit_points, 100.0);
}

#[test]
fn lava_ignites_and_water_quenches() {
    let after_lava = |then| world("Stone", &format!("{}, {}", flood("Lava", 0), flood(then, 20)));
    let [dry, wet] = ["Sky", "Water"].map(|then| walker(&after_lava(then), 100));
    assert!(dry.burning && dry.hit_points < 80.0, "{dry:?}");
    assert!(!wet.burning && (90.0..100.0).contains(&wet.hit_points), "{wet:?}");
}

#[test]
fn oil_that_runs_into_lava_burns_unless_flames_are_off() {
    let oil_left = |rules: &str| {
        let text = format!(
            "size = [400, 200]\n{rules}\nstep = [
                {{ do = 'fill', material = 'Lava', rect = [0, 195, 400, 5] }},
                {{ do = 'fill', material = 'Oil', rect = [180, 135, 40, 60] }}]"
        );
        let sample = play(&text, 1500);
        [sample.landscape, sample.loose].iter().filter_map(|counts| counts.get("Oil")).sum::<u64>()
    };
    assert!(oil_left("") < 100);
    assert_eq!(oil_left("rules.flames = false"), 2400);
}

#[test]
fn a_unit_falls_when_its_ground_goes() {
    let text = world("Earth", "{ do = 'dig', rect = [80, 150, 40, 30], frame = 50 }");
    let heights = [50, 60, 150].map(|frame| walker(&text, frame).position.unwrap()[1]);
    assert!(
        heights[0] == 5.0 && (4.0..4.9).contains(&heights[1]) && heights[2] == 2.0,
        "{heights:?}"
    );
}

#[test]
fn a_shell_leaves_a_crater_whose_yield_is_spawned() {
    let duel = "{ do = 'spawn', object = 'Gunner', name = 'g', position = [30, 5, 0], team = 1 },
        { do = 'attack', unit = 'g', target = 'w' }";
    let sample = play(&world("Gold", duel), 200);
    assert!(sample.landscape["Gold"] < 20_000 - 100, "{sample:?}");
    let nuggets = sample.units.values().filter(|unit| unit.object.as_deref() == Some("Nugget"));
    assert_eq!(nuggets.count() as u64, sample.objects["Nugget"]);
    assert!(sample.units["Nugget#1"].position.unwrap()[1] < 6.0);
    assert_eq!(play(&world("Stone", duel), 200).landscape["Stone"], 20_000);
}

#[test]
fn a_bombarded_place_gets_its_crater() {
    let mut simulation = start(&world(
        "Earth",
        "{ do = 'spawn', object = 'Gunner', name = 'g', position = [38, 5, 0] },
         { do = 'fill', material = 'Earth', rect = [200, 100, 40, 50] },
         { do = 'bombard', unit = 'g', at = [24, 8, 0] }",
    ));
    run_to(&mut simulation, 60);
    let landscape = simulation.landscape().unwrap();
    assert!(!landscape.is_solid(236, 120) && landscape.is_solid(203, 120));
}

#[test]
fn the_landscape_stops_shots() {
    let text = world(
        "Stone",
        "{ do = 'fill', material = 'Stone', rect = [200, 0, 1, 150] },
         { do = 'spawn', object = 'Gunner', name = 'g', position = [30, 5, 0], team = 1 },
         { do = 'attack', unit = 'g', target = 'w' }",
    );
    assert_eq!(walker(&text, 50).hit_points, 100.0);
    assert!(walker(&text.replace("[200, 0, 1,", "[399, 0, 1,"), 50).hit_points < 100.0);
}

#[test]
fn pixels_and_metres_convert_both_ways() {
    let scale = start(&world("Stone", "")).scale().unwrap();
    assert_eq!(scale.point([0, 199]).to_array(), [0.05, 0.05, 0.0]);
    assert_eq!(scale.pixel([0.3, 5.0, 7.0].into()), [3, 149]);
}

#[test]
fn a_scale_that_no_file_could_give_is_held_to_the_range() {
    for (wanted, used) in [(f64::NAN, 10.0), (-1.0, 0.001), (0.0, 0.001), (f64::INFINITY, 10_000.0)]
    {
        let mut content = game();
        content.pixels_per_metre = wanted;
        let mut simulation = try_start(&world("Stone", ""), content).unwrap();
        run_to(&mut simulation, 5);
        assert_eq!(simulation.scale().unwrap().pixels_per_metre(), used);
    }
}

#[test]
fn a_position_in_pixels_draws_a_warning() {
    let mut simulation = start(&world("Stone", "").replace("[10, 5, 0]", "[100, 50, 0]"));
    simulation.step();
    assert!(
        simulation.take_warnings()[0]
            .message
            .ends_with("outside the landscape, which is 40.0 by 20.0 metres")
    );
}
