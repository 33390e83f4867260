//! Each rule in which the games differ. Results are for OpenClonk, LegacyClonk and Erdwerk.

use erdwerk_landscape::zoom::{Map, Stones, Zoom};
use erdwerk_landscape::{
    Circle, Event, Game, Landscape, Material, MaterialTable, Reaction, ReactionKind, Rect, Shape,
    Trigger,
};
use erdwerk_material::Action;

use crate::materials::material;
use crate::world::*;

fn in_each_game<T>(experiment: impl Fn(Game) -> T) -> [T; 3] {
    [Game::OpenClonk, Game::LegacyClonk, Game::Erdwerk].map(experiment)
}

/// Drops 100 pixels of sand with these reactions on brick.
fn sand_on_brick(game: Game, reactions: &[Reaction]) -> Landscape {
    let edit = |materials: &mut Vec<Material>| {
        materials[SAND.index()].reactions = reactions.to_vec();
    };
    let mut landscape = edited(100, 100, edit).under(game);
    landscape.put(BRICK, [0, 80, 100, 20]);
    (0..100).for_each(|x| landscape.release(SAND, x, 70, [0, 0]));
    landscape
}

fn eaten_brick(game: Game, reactions: &[Reaction]) -> bool {
    let mut landscape = sand_on_brick(game, reactions);
    landscape.run_to_rest();
    landscape.count(BRICK) < 2000
}

fn yielded(landscape: &mut Landscape) -> u32 {
    let events = landscape.take_events().into_iter();
    events.map(|event| if let Event::Yield { count, .. } = event { count } else { 0 }).sum()
}

#[test]
fn openclonk_takes_a_named_target_for_nothing_and_its_inverse_for_everything() {
    let mut poof = Reaction::new(ReactionKind::Poof, "Brick");
    assert_eq!(in_each_game(|game| eaten_brick(game, &[poof.clone()])), [false, true, true]);
    poof.inverse_spec = true;
    let targets = in_each_game(|game| blank(1, 1).under(game).table().targets(&poof).count());
    let everything = all_materials().len() + 1;
    assert_eq!(targets, [everything, everything - 1, everything - 1]);
}

#[test]
fn only_erdwerk_lets_an_earlier_reaction_act_in_the_gaps_of_a_mask() {
    let mut reactions =
        [ReactionKind::Poof, ReactionKind::Insert].map(|kind| Reaction::new(kind, "Solid"));
    reactions[1].exec_mask = 4;
    assert_eq!(in_each_game(|game| eaten_brick(game, &reactions)), [false, false, true]);
}

#[test]
fn openclonk_drops_what_a_script_changes_but_heeds_its_result() {
    let mut reaction = Reaction::new(ReactionKind::Script, "Sky");
    (reaction.script_func, reaction.exec_mask) = ("Melt".into(), 1);
    let left = in_each_game(|game| {
        let mut landscape = sand_on_brick(game, &[reaction.clone()]);
        landscape.register_reaction("Melt", |pixel, _| {
            pixel.material = Some(WATER);
            Ok(pixel.x < 10)
        });
        landscape.run_to_rest();
        [landscape.count(SAND), landscape.count(WATER)]
    });
    assert_eq!(left, [[90, 0], [0, 90], [0, 90]]);
}

#[test]
fn in_legacyclonk_a_lone_pixel_stays_in_the_air() {
    let stays = in_each_game(|game| {
        let mut landscape = blank(100, 100).under(game);
        landscape.put(EARTH, [50, 50, 2, 1]);
        landscape.dig(Rect::new(51, 50, 1, 1));
        landscape.run_to_rest();
        landscape.material_at(50, 50).is_some()
    });
    assert_eq!(stays, [false, true, false]);
}

#[test]
fn in_legacyclonk_a_pixel_falls_on_at_once_after_a_contact() {
    let speed_after_contact = in_each_game(|game| {
        let mut landscape = blank(100, 100).under(game);
        landscape.put(BRICK, [50, 51, 1, 1]);
        landscape.release(SAND, 50, 50, [0, 60]);
        landscape.run(1);
        landscape.loose().next().unwrap().velocity[1]
    });
    assert_eq!(speed_after_contact.map(|speed| speed < 0.0), [true, false, true]);
}

#[test]
fn in_legacyclonk_a_pixel_sinks_through_all_that_is_lighter() {
    let sinks = |material, floor| {
        in_each_game(|game| {
            let mut landscape = blank(20, 100).under(game);
            landscape.put(floor, [0, 50, 20, 50]);
            landscape.release(material, 10, 40, [0, 0]);
            landscape.run_to_rest();
            assert_eq!([landscape.count(material), landscape.count(floor)], [1, 1000]);
            landscape.amount(material, [0, 90, 20, 10]) == 1
        })
    };
    assert_eq!(sinks(ROCK, EARTH), [false, true, false]);
    assert_eq!(sinks(EARTH, ROCK), [false; 3]);
}

#[test]
fn legacyclonk_reacts_only_with_what_is_as_dense_and_rolls_twice_to_corrode() {
    let action = |loose, hit| {
        in_each_game(|game| {
            let world = edited(1, 1, |materials| materials[SAND.index()].extinguisher = true);
            Some(world.under(game).table().rule(loose, Some(hit), Trigger::Move)?.action)
        })
    };
    assert_eq!(action(SAND, LAVA), [Some(Action::Poof), None, Some(Action::Poof)]);
    assert_eq!(action(ACID, EARTH), [60, 45, 60].map(|rate| Some(Action::Corrode { rate })));
}

/// LegacyClonk's rules leave about 300 of these 600 pixels, give or take 70 in one run.
#[test]
fn in_legacyclonk_poured_acid_falls_quiet_when_half_is_spent() {
    let left = |seed| {
        let blank = edited(100, 150, |materials| materials[ACID.index()].corrosive = 75);
        let mut landscape = blank.under(Game::LegacyClonk);
        landscape.set_seed(seed);
        landscape.put(EARTH, [0, 100, 100, 50]);
        for _ in 0..200 {
            landscape.cast(ACID, 50, 70, 3, 8);
            landscape.step();
        }
        landscape.run_to_rest();
        landscape.count(ACID)
    };
    let mean = (1..=20).map(left).sum::<u64>() / 20;
    assert!((240..360).contains(&mean), "{mean}");
}

#[test]
fn in_legacyclonk_water_slides_off_the_lava_that_it_would_quench() {
    let lava_left = in_each_game(|game| {
        let world = edited(100, 100, |materials| materials[LAVA.index()].instable = false);
        let mut landscape = world.under(game);
        landscape.put(LAVA, [50, 40, 1, 10]);
        landscape.release(WATER, 50, 39, [0, 0]);
        landscape.run_to_rest();
        landscape.count(LAVA)
    });
    assert_eq!(lava_left, [9, 10, 9]);
}

#[test]
fn only_erdwerk_inserts_above_the_top_and_only_openclonk_calls_nothing_a_success() {
    let inserted = |[x, y]: [i32; 2]| {
        in_each_game(|game| {
            let mut landscape = blank(100, 100).under(game);
            let succeeds = landscape.insert(OIL, x, y, [0, 0]);
            landscape.run_to_rest();
            (succeeds, landscape.count(OIL))
        })
    };
    assert_eq!(inserted([50, -5]), [(true, 0), (false, 0), (true, 1)]);
    assert_eq!(inserted([50, -500]), [(true, 0), (false, 0), (true, 1)]);
    assert_eq!(inserted([-5, 50]), [(false, 0); 3]);
}

#[test]
fn legacyclonk_casts_upwards() {
    let any_downwards = in_each_game(|game| {
        let mut landscape = blank(100, 100).under(game);
        landscape.cast(SAND, 50, 50, 100, 40);
        assert_eq!(landscape.loose_total(), 100);
        landscape.loose().any(|pixel| pixel.velocity[1] > 0.0)
    });
    assert_eq!(any_downwards, [true, false, true]);
}

#[test]
fn a_legacy_blast_is_round_shifts_a_share_and_yields_from_what_it_leaves() {
    let [ragged, legacy, _] = in_each_game(|game| {
        let edit = |materials: &mut Vec<Material>| {
            let granite = &mut materials[GRANITE.index()];
            (granite.blast_to_object, granite.blast_to_object_ratio) = ("Chip".into(), 1);
        };
        let mut landscape = edited(100, 100, edit).under(game);
        landscape.put(GRANITE, [0, 0, 100, 100]);
        landscape.blast(Circle::new(50, 50, 20));
        (landscape.count(ROCK), yielded(&mut landscape))
    });
    assert!(ragged.0 > 1000 && ragged.1 == 0, "{ragged:?}");
    // LegacyClonk's circle of this radius has 1218 cells, and a sixth of its area is 209.
    assert!((170..250).contains(&legacy.0) && legacy.1 == 1218, "{legacy:?}");
}

#[test]
fn keys_that_a_game_ignores_do_nothing() {
    let results = in_each_game(|game| {
        let world =
            edited(100, 100, |materials| materials[EARTH.index()].dig_to_object_request = true);
        let mut landscape = world.under(game);
        landscape.put(EARTH, [0, 0, 100, 100]);
        landscape.dig(Rect::new(0, 0, 14, 10));
        landscape.run(5);
        (yielded(&mut landscape), landscape.friction_at(50, 50))
    });
    assert_eq!(results, [(1, 0), (0, 0), (0, 80)]);
}

#[test]
fn legacyclonk_paints_by_index_and_lands_pixels_in_the_default_texture() {
    let materials = vec![
        material("Scree", 50, |scree| scree.shape = Shape::Rough),
        material("Slab", 50, |_| {}),
    ];
    let lines = [(20, "Slab-plain"), (21, "Slab-fancy"), (10, "Scree-plain")];
    let table = MaterialTable::with_palette(materials, &lines).unwrap();
    let [scree, slab] = ["Scree", "Slab"].map(|name| table.find(name).unwrap());
    let cell = |x, y| match (x, y) {
        (_, ..3) => 0,
        (5, 6) => 10,
        _ => 21,
    };
    let map = Map::from_fn(10, 10, |x, y| [cell(x, y), 0]).unwrap();
    let results = in_each_game(|game| {
        let mut landscape =
            Zoom::new(10).apply(&map, table.clone().with_game(game).into()).unwrap();
        landscape.insert(slab, 50, 29, [0, 0]);
        (landscape.count(scree) > 100, landscape.index_at(50, 29))
    });
    assert_eq!(results, [(true, 21), (false, 20), (true, 21)]);
}

#[test]
fn legacyclonk_lays_no_stones_and_lets_smooth_shapes_sag() {
    let materials = vec![material("Loam", 50, |loam| loam.shape = Shape::Smooth)];
    let table = MaterialTable::with_palette(materials, &[(1, "Loam-plain")]).unwrap();
    let ledge = Map::from_fn(100, 8, |_, y| [(y == 4).into(), 0]).unwrap();
    let stone =
        Stones::from_fn(16, 128, |_, y| (40..90).contains(&y).then_some([1, 2, 3])).unwrap();
    let results = in_each_game(|game| {
        let has_loam_in_row = |zoom: Zoom, y| {
            let landscape = zoom.apply(&ledge, table.clone().with_game(game).into()).unwrap();
            landscape.count_in(Rect::new(0, y, 1600, 1))[0] > 0
        };
        [
            has_loam_in_row(Zoom::new(16), 89),
            has_loam_in_row(Zoom::new(16).stones(1, stone.clone()), 45),
        ]
    });
    assert_eq!(results, [[false, true], [true, false], [false, true]]);
}

#[test]
fn in_the_clonk_games_ice_on_the_bottom_edge_never_melts() {
    let ice_left = in_each_game(|game| {
        let mut landscape = blank(100, 100).under(game);
        landscape.put(ICE, [0, 98, 100, 2]);
        landscape.run(60);
        landscape.count(ICE)
    });
    assert_eq!(ice_left, [200, 200, 0]);
}

#[test]
fn in_legacyclonk_an_inserted_pixel_ignores_the_cell_that_it_rests_in() {
    let water = in_each_game(|game| {
        let world = edited(100, 100, |materials| {
            let snow = &mut materials[SNOW.index()];
            (snow.in_mat_convert, snow.in_mat_convert_depth) = ("Tunnel".into(), 0);
        });
        let mut landscape = world.under(game);
        landscape.put(TUNNEL, [0, 0, 100, 100]);
        landscape.insert(SNOW, 50, 99, [0, 0]);
        landscape.count(WATER)
    });
    assert_eq!(water, [1, 0, 1]);
}
