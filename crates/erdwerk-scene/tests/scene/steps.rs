//! Each step does what it says, at its frame, and expectations judge the result.

use crate::fixtures::{SKIRMISH, game_with, play, start, try_start};
use crate::run_to;

fn on_sky(steps: &str) -> String {
    format!(
        "size = [200, 200]\nprobe = [{{ name = 'top', rect = [0, 0, 200, 100] }}]\nstep = [{steps}]"
    )
}

fn on_flat(steps: &str) -> String {
    let walker = "{ do = 'spawn', object = 'Walker', name = 'w', position = [0, 0, 0], team = 1 }";
    format!("step = [{walker}, {steps}]")
}

#[test]
fn a_sample_comes_before_the_steps_of_its_frame_and_until_includes_its_own() {
    let text =
        on_sky("{ do = 'cast', material = 'Earth', at = [9, 9], count = 1, frame = 2, until = 4 }");
    let loose = [2, 3, 5, 6].map(|frame| play(&text, frame).loose.get("Earth").copied());
    assert_eq!(loose, [None, Some(1), Some(3), Some(3)]);
}

#[test]
fn steps_of_a_frame_run_in_file_order_and_rectangles_are_cut() {
    let text = on_sky(
        "{ do = 'fill', material = 'stone', rect = [-10, -10, 20, 20], frame = 1 },
         { do = 'fill', material = 'Tar', rect = [0, 0, 20, 10] },
         { do = 'fill', material = 'Sky', rect = [0, 0, 5, 10], frame = 1 }",
    );
    assert_eq!(play(&text, 2).landscape, [("Stone".into(), 50), ("Tar".into(), 100)].into());
}

#[test]
fn a_texture_that_the_texmap_lacks_gets_an_index() {
    let mut simulation =
        start(&on_sky("{ do = 'fill', material = 'Earth-pebbles', rect = [0, 0, 9, 9] }"));
    simulation.step();
    let landscape = simulation.landscape().unwrap();
    assert_eq!(landscape.table().entry(landscape.index_at(4, 4)).unwrap().textures, ["pebbles"]);
}

#[test]
fn tools_take_what_they_may() {
    let after = |material: &str, tool: &str| {
        play(
            &on_sky(&format!(
                "{{ do = 'fill', material = '{material}', rect = [90, 50, 21, 20] }}, {tool}"
            )),
            6,
        )
    };
    assert_eq!(after("Earth", "{ do = 'shake', circle = [100, 60, 30] }").loose["Earth"], 420);
    // The last row crumbles away, and yields nothing.
    assert_eq!(after("Gold", "{ do = 'blast', circle = [100, 60, 40] }").objects["Nugget"], 3);
    assert_eq!(
        after("Gold", "{ do = 'blast', circle = [100, 60, 40], max_density = 69 }").landscape["Gold"],
        420
    );
    assert!(after("Clay", "{ do = 'dig', rect = [0, 0, 200, 200] }").objects.is_empty());
    assert_eq!(
        after("Clay", "{ do = 'dig', rect = [0, 0, 200, 200], request = true }").objects["Loam"],
        3
    );
}

#[test]
fn settings_act_from_the_top_of_the_file_and_as_steps() {
    let rain = "{ do = 'cast', material = 'Water', at = [100, 10], count = 50 }";
    let mean_place = |text: String| {
        let mut simulation = start(&text);
        run_to(&mut simulation, 30);
        let places: Vec<_> =
            simulation.landscape().unwrap().loose().map(|pixel| pixel.position).collect();
        [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f32>() / 50.0)
    };
    let [x, y] = mean_place(on_sky(rain));
    for (key, step, axis, change) in [
        ("wind = 100", "do = 'wind', value = 100", 0, 30.0..200.0),
        ("gravity = 200", "do = 'gravity', value = 200", 1, 30.0..200.0),
        ("rules.max_air_speed = true", "do = 'rules', max_air_speed = true", 1, -200.0..-10.0),
    ] {
        let place = mean_place(format!("{key}\n{}", on_sky(rain)));
        assert!(
            change.contains(&(place[axis] - [x, y][axis])),
            "{key}: {place:?} against {x}, {y}"
        );
        assert_eq!(mean_place(on_sky(&format!("{{ {step} }}, {rain}"))), place);
    }
    let lake = "{ do = 'fill', material = 'Water', rect = [0, 190, 200, 10] }";
    let frozen = on_sky(&format!("{lake}, {{ do = 'temperature', value = -20, frame = 100 }}"));
    assert!(!play(&frozen, 100).landscape.contains_key("Stone"));
    assert!(play(&frozen, 200).landscape["Stone"] > 0);
}

#[test]
fn the_seed_decides_the_hash() {
    let hash = |seed| play(&format!("seed = {seed}\n{SKIRMISH}"), 20).hash;
    assert_eq!(hash(1), play(SKIRMISH, 20).hash);
    assert_ne!(hash(1), hash(2));
}

#[test]
fn a_robot_boards_drives_and_leaves() {
    let text = on_flat(
        "{ do = 'spawn', object = 'Cart', name = 'cart', position = [3, 0, 0] },
         { do = 'board', unit = 'w', into = 'cart', seat = 'driver' },
         { do = 'drive', unit = 'cart', to = [3, 0, -10], frame = 100 },
         { do = 'leave', unit = 'w', frame = 300 },
         { do = 'drive', unit = 'w', to = [20, 0, -10], frame = 350 },
         { do = 'stop', unit = 'w', frame = 400 }",
    );
    let units = play(&text, 700).units;
    let [cart, walker] = ["cart", "w"].map(|name| units[name].position.unwrap());
    assert!((cart[2] + 10.0).abs() < 0.5, "{cart:?}");
    assert!((6.0..12.0).contains(&walker[0]) && walker[2] < -8.0, "{walker:?}");
}

#[test]
fn a_destroyed_unit_keeps_its_name_as_a_wreck() {
    let text = on_flat(
        "{ do = 'spawn', object = 'Cart', name = 'cart', position = [0, 0, 20], team = 2 },
         { do = 'install', unit = 'cart', turret = 'Tower', slot = 0, name = 'tower' },
         { do = 'attack', unit = 'tower', target = 'w', frame = 100 }",
    );
    let units = play(&text, 400).units;
    assert_eq!(
        [&units["w"].object, &units["tower"].object].map(Option::as_deref),
        [Some("Scrap"), Some("Tower")]
    );
}

#[test]
fn damage_repair_states_and_removal_show_in_samples() {
    let text = on_flat(
        "{ do = 'spawn', object = 'Medic', name = 'medic', position = [0, 0, 5], team = 1 },
         { do = 'damage', unit = 'w', amount = 120, damage_type = 'blunt' },
         { do = 'repair', unit = 'medic', target = 'w', frame = 50 },
         { do = 'state', unit = 'w', state = 'cheer', frame = 200 },
         { do = 'remove', unit = 'w', frame = 300 }",
    );
    let [hurt, healed, gone] = [50, 201, 301].map(|frame| play(&text, frame).units["w"].clone());
    assert_eq!(
        (hurt.hit_points, hurt.states, hurt.role),
        (40.0, vec!["damaged".into()], Some("walker".into()))
    );
    assert_eq!((healed.hit_points, healed.states), (100.0, vec!["cheer".into()]));
    assert_eq!((gone.exists, gone.object), (false, None));
}

#[test]
fn an_order_that_cannot_be_carried_out_warns_once_and_the_run_goes_on() {
    let mut simulation = start(&on_flat(
        "{ do = 'attack', unit = 'w', target = 'w', until = 9 },
         { do = 'leave', unit = 'cart', frame = 3 },
         { do = 'spawn', object = 'Cart', name = 'cart', position = [5, 0, 0], frame = 4 },
         { do = 'drive', unit = 'cart', to = [9, 0, 0], frame = 5 }",
    ));
    run_to(&mut simulation, 20);
    let warnings = simulation.take_warnings();
    assert!(!warnings.iter().any(|warning| warning.is_error()));
    assert_eq!(
        warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "test.toml:1: at frame 0, `attack` fails for `w`: it has no gun",
            "test.toml:2: at frame 3, `leave` fails for `cart`: no unit `cart` has been spawned; use `w`",
            "test.toml:4: at frame 5, `cart` waits: it has no driver",
        ]
    );
}

#[test]
fn an_unmet_expectation_says_what_was_found() {
    let mut simulation = start(
        "size = [100, 100]
        step = [{ do = 'fill', material = 'Stone', rect = [0, 90, 100, 10] }, { do = 'spawn', object = 'Walker', name = 'w', position = [5, 1, 0] }]
        expect = [
            { frame = 1, path = ['landscape', 'stone'], min = 1000, max = 1000 },
            { frame = 1, path = ['loose', 'Water'], equals = 0 },
            { frame = 1, path = ['units', 'w', 'hit_points'], equals = 100 },
            { frame = 1, path = ['units', 'w', 'position', 0], min = 4.9 },
            { frame = 1, path = ['units', 'w', 'states'], contains = 'idle' },
            { frame = 2, path = ['landscape', 'Stone'], max = 0 },
            { frame = 1, path = ['landscape', 'Stone'], min = 0, max = 999 },
            { frame = 1, path = ['landscape', 'Water'], min = 1 },
            { frame = 1, path = ['units', 'w', 'object'], equals = 'Scrap' },
            { frame = 1, path = ['units', 'w', 'object'], max = 1 },
            { frame = 1, path = ['units', 'w', 'states'], contains = 'move' },
        ]",
    );
    simulation.step();
    let unmet = simulation.scene().unmet_expectations(&simulation.sample());
    assert_eq!(
        unmet.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "test.toml:10: at frame 1, landscape.Stone is 1000; expected from 0 to 999",
            "test.toml:11: at frame 1, landscape.Water is 0; expected at least 1",
            r#"test.toml:12: at frame 1, units.w.object is "Walker"; expected "Scrap""#,
            r#"test.toml:13: at frame 1, units.w.object is "Walker"; expected at most 1"#,
            r#"test.toml:14: at frame 1, units.w.states is ["idle"]; expected a list with "move""#,
        ]
    );
}

#[test]
fn an_expectation_finds_its_material_in_any_letter_case() {
    let text = "size = [100, 100]
        step = [{ do = 'fill', material = 'Öl', rect = [0, 90, 100, 10] }]
        expect = [{ frame = 1, path = ['landscape', 'öL'], equals = 1000 }]";
    let content = game_with(&[("Oel.ocm", "[Material]\nName=Öl\nDensity=25")]);
    let mut simulation = try_start(text, content).unwrap();
    simulation.step();
    assert_eq!(simulation.scene().unmet_expectations(&simulation.sample()), []);
}
