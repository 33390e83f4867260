//! One seed gives one battle: on any machine, after saving, and whatever is asked of the world.

use erdwerk_object::NoAssets;
use erdwerk_play::{FlatGround, Order, RestoreError, SavedWorld, Seat, Spawn, World};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::game::{Game, army, blueprints};

const LIVELY: &[&str] = &[
    "Tank: wreckages=Wreck,Scrap",
    "Tank: look_out_probability.Driver=30",
    "Cannon: hit_effect=Flash",
    "Cannon: blast_radius=2",
];

/// Two lines of crewed tanks with turrets, and scouts, drive at each other.
fn battle(seed: u64) -> World {
    let mut game = Game { world: World::new(blueprints(LIVELY), seed), ground: FlatGround };
    for (team, z) in [(1, 30.0), (2, -30.0)] {
        for x in [-7.0, 0.0, 9.0] {
            let [tank, driver, scout] = [("Tank", 0.0), ("Scout", 4.0), ("Scout", -4.0)]
                .map(|(id, dz)| game.spawn(id, [x, 0.0, z + dz], team));
            game.world.install(tank, "Post", 0).unwrap();
            game.order(driver, Order::Board { into: tank, seat: Seat::Driver });
            for unit in [tank, scout] {
                game.drive(unit, [-x, 0.0, -z]);
                game.order(unit, Order::Guard { roles: Vec::new() });
            }
        }
    }
    game.world
}

fn played(mut world: World, frames: u32) -> World {
    (0..frames).for_each(|_| world.step(&mut FlatGround));
    world
}

fn restored(saved: Value) -> Result<World, RestoreError> {
    World::restore(serde_json::from_value(saved).unwrap(), blueprints(LIVELY))
}

#[test]
fn the_test_army_passes_its_checks() {
    assert_eq!(army(&[]).check(&NoAssets), []);
}

#[test]
fn a_battle_ends_in_the_same_state_on_every_machine() {
    let mut end = played(battle(1), 900);
    assert!(end.units().filter(|unit| matches!(unit.object(), "Wreck" | "Scrap")).count() >= 3);
    assert_eq!(format!("{:016x}", end.hash()), "9bd4d7e4a84a1835");
    assert_ne!(end.take_events(), played(battle(2), 900).take_events());
}

#[test]
fn the_battle_server_plays_a_battle_to_its_end() {
    let serve = |folder: &str| {
        let (arguments, mut log) = ([testkit::root().join(folder).into(), "2".into()], Vec::new());
        crate::battle_server::serve(arguments.into_iter(), &mut log)
            .map(|()| String::from_utf8(log).unwrap())
    };
    for folder in ["crates/erdwerk-play/tests/play/army", "crates/erdwerk-starter/content"] {
        let log = serve(folder).unwrap();
        assert!(log.matches("destroyed").count() >= 5, "{log}");
        assert!(log.contains("over after") && !log.contains("10000 frames"), "{log}");
    }
    assert!(serve("nowhere").unwrap_err().to_string().contains("no movable robot"));
}

#[test]
fn a_whole_unit_stays_whole_when_its_hit_points_are_edited() {
    let mut game = Game::new(&[]);
    let scout = game.spawn("Scout", [0.0; 3], 1);
    for hit_points in [110, 29, 100] {
        game.world.set_blueprints(blueprints(&[&format!("Scout: hit_points={hit_points}")]));
        assert_eq!(game.unit(scout).hit_points(), f64::from(hit_points));
    }
}

#[test]
fn a_restored_unit_has_no_more_hit_points_than_its_object_now_allows() {
    let mut game = Game::new(&[]);
    let tank = game.spawn("Tank", [0.0; 3], 1);
    let world = World::restore(game.world.save(), blueprints(&["Tank: hit_points=30"])).unwrap();
    assert_eq!(world.unit(tank).unwrap().hit_points(), 30.0);
}

#[test]
fn a_fingerprint_changes_with_what_logic_reads_and_with_nothing_else() {
    let tank =
        |changes| blueprints(changes).fingerprints().find(|(id, _)| *id == "Tank").unwrap().1;
    assert_eq!(tank(&["Tank: node.hull.mesh=Other.mesh", "Rifle: damage=1"]), tank(&[]));
    assert_ne!(tank(&["Tank: move_speed=1"]), tank(&[]));
    assert_ne!(tank(&["Tank: node.tip.position=0,0,-9"]), tank(&[]));
    assert_ne!(tank(&["Cannon: damage=1"]), tank(&[]));
}

#[test]
fn a_restored_world_goes_on_as_the_original() {
    let mut world = battle(1);
    let end = played(world.clone(), 600).hash();
    for frame in (0..600).step_by(97) {
        let saved: SavedWorld =
            serde_json::from_str(&serde_json::to_string(&world.save()).unwrap()).unwrap();
        let resumed = World::restore(saved, blueprints(LIVELY)).unwrap();
        assert_eq!(played(resumed, 600 - frame).hash(), end, "saved at frame {frame}");
        world = played(world, 97);
    }
}

#[test]
fn a_damaged_save_is_refused_with_the_reason() {
    let saved = json!(played(battle(1), 100).save());
    for (place, value, reason) in [
        ("/format", json!(2), "the units were saved in format 2, and this version reads 1"),
        (
            "/state/units/places/0/1/object",
            json!("Jeep"),
            "there is a unit of `Jeep`, but no such object",
        ),
        (
            "/state/units/places/0/1/guns",
            json!([]),
            "the object `Tank` has changed since it was saved",
        ),
        (
            "/state/units/places/0/1/pose/0/0",
            json!(1e300),
            "the saved units are damaged: a number is out of range",
        ),
        (
            "/state/units/free",
            json!([0]),
            "the saved units are damaged: the list of free places is wrong",
        ),
        (
            "/state/units/places/0/1/guests",
            json!([]),
            "the saved units are damaged: carriers and those on board do not match",
        ),
    ] {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(place).unwrap() = value;
        assert_eq!(restored(damaged).unwrap_err().to_string(), reason);
    }
}

#[test]
fn edited_definitions_apply_to_a_running_world() {
    let mut game = Game::new(&[]);
    let (tank, rider) = game.manned_tank(Seat::Passenger(0));
    game.hurt(tank, 100.0);
    game.world.set_blueprints(blueprints(&[
        "Tank: hit_points=800",
        "Tank: num_passengers=0",
        "Tank: num_guns=0",
    ]));
    game.step();
    assert_eq!((game.unit(tank).hit_points(), game.unit(tank).guns().len()), (600.0, 0));
    assert_eq!(game.unit(rider).carrier(), None);
    game.world.set_blueprints(Default::default());
    assert_eq!(game.unit(tank).max_hit_points(), 800.0);
}

proptest! {
    #![proptest_config(testkit::proptest_config(24))]

    #[test]
    fn any_calls_leave_a_world_that_can_be_saved(calls in prop::collection::vec((0..12u8, 0..99usize, 0..99usize), 150)) {
        let edited = blueprints(&["Tank: num_turrets=0", "Scout: type=vehicle", "Post: type=effect", "Rifle: shoot_delay=0"]);
        let (mut world, original) = (battle(1), blueprints(LIVELY));
        for (call, a, b) in calls {
            let ids: Vec<_> = world.units().map(|unit| unit.id()).collect();
            let (Some(&unit), Some(&other)) = (ids.get(a % ids.len().max(1)), ids.get(b % ids.len().max(1))) else { break };
            let place = [a as f64 - 50.0, 0.0, b as f64 / 9.0];
            // Many of these are refused, which is as good.
            let _ = match call {
                0 => world.order(unit, Order::Board { into: other, seat: [Seat::Driver, Seat::Passenger(0)][a % 2] }),
                1 => world.order(unit, Order::Leave),
                2 => world.order(unit, Order::Attack { target: other }),
                3 => world.order(unit, Order::Drive { to: place.into() }),
                4 => world.damage(unit, b as f64 * 3.0, None),
                5 => world.install(unit, "Post", 0).map(drop),
                6 => world.spawn(original.ids().nth(a % 10).unwrap(), Spawn::at(place), &FlatGround).map(drop),
                _ => Ok(()),
            };
            match call {
                7 if a < 20 => world.remove(unit),
                8 if a < 20 => world.set_blueprints([&edited, &original][a % 2].clone()),
                _ => world = played(world, 3),
            }
        }
        prop_assert_eq!(World::restore(world.save(), world.blueprints().clone()).map(|world| world.hash()), Ok(world.hash()));
    }
}
