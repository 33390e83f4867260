//! Every configuration field changes what is required or what happens.

use std::collections::BTreeMap;

use erdwerk_object::{NodeRole, Object};
use erdwerk_play::{EventKind, Order, Refusal, Seat, World};

use crate::game::{Game, army, assert_near};

const RIDER: Seat = Seat::Passenger(0);

/// The roles that the tank lacks after a change.
fn missing(change: &str) -> Vec<NodeRole> {
    let army = army(&[change]);
    army.roles(army.object("Tank").unwrap()).missing
}

fn boarding(changes: &[&str], seat: Seat) -> Result<(), Refusal> {
    let mut game = Game::new(changes);
    let (into, scout) = (game.spawn("Tank", [0.0; 3], 1), game.spawn("Scout", [0.0, 0.0, 9.0], 1));
    game.world.order(scout, Order::Board { into, seat })
}

fn shown_in(changes: &[&str], seat: Seat) -> String {
    let mut game = Game::new(changes);
    let (_, scout) = game.manned_tank(seat);
    game.unit(scout).shown_object().into()
}

/// What a tank is, a while after a deadly hit.
fn remains(changes: &[&str], seed: u64) -> Option<String> {
    let mut game = Game::new(changes);
    game.world = World::new(game.world.blueprints().clone(), seed);
    let tank = game.spawn("Tank", [0.0; 3], 1);
    game.hurt(tank, 400.0);
    game.run(1.1);
    game.world.unit(tank).map(|unit| unit.object().into())
}

/// The hit points that a welder 3 m from its side gives a tank in two seconds.
fn healed(change: &str) -> Result<f64, Refusal> {
    let mut game = Game::new(&["Rifle: repair_device=true", change]);
    let (target, welder) =
        (game.spawn("Tank", [0.0; 3], 1), game.spawn("Scout", [4.0, 0.0, 0.0], 1));
    game.hurt(target, 100.0);
    game.world.order(welder, Order::Repair { target })?;
    game.run(2.0);
    Ok((100.0 - game.lost(target)).round())
}

/// A tank without a driver's seat, some seconds into a drive.
fn driven(change: &str, to: [f64; 3], seconds: f64) -> (f64, f64) {
    let mut game = Game::new(&["Tank: has_driver=false", change]);
    let tank = game.spawn("Tank", [0.0; 3], 1);
    game.drive(tank, to);
    game.run(seconds);
    (game.unit(tank).distance(), game.unit(tank).heading())
}

fn look_outs(changes: &[&str]) -> usize {
    let mut game = Game::new(changes);
    game.manned_tank(Seat::Driver);
    game.run(1000.0);
    game.events().into_iter().filter(|event| *event == EventKind::LookedOut).count()
}

// The tests of erdwerk-object show `format` and the nodes.
crate::test_each_field! {
    Object::FIELDS, except ["format", "node"];

    fn r#type() {
        for (kind, state, seconds, stays) in [
            ("building", "build", 2.0, true),
            ("wreckage", "burn", 10.0, true),
            ("decal", "fade", 10.0, false),
            ("effect", "active", 1.0, false),
        ] {
            let mut game = Game::new(&[&format!("Rider: type={kind}")]);
            let unit = game.spawn("Rider", [0.0; 3], 1);
            assert_eq!(game.unit(unit).states(), [state]);
            assert_near(game.time_in(unit, state), seconds, 0.02);
            assert_eq!(game.world.unit(unit).is_some(), stays, "{kind}");
        }
    }

    fn role() {
        for (role, is_shot) in [("Dummy: role=decoy", true), ("Dummy: role=tree", false)] {
            let mut game = Game::new(&[role]);
            let (scout, dummy) = (game.spawn("Scout", [0.0; 3], 1), game.spawn("Dummy", [0.0, 0.0, -9.0], 2));
            game.order(scout, Order::Guard { roles: vec!["decoy".into()] });
            game.run(1.0);
            assert_eq!(game.lost(dummy) > 0.0, is_shot);
        }
    }

    fn bounding_shape() {
        for (shape, front) in [
            ("kind='box', size=[1, 2, 6]", -7.0),
            ("kind='sphere', radius=1", -9.0),
            ("kind='capsule', radius=0.5, height=2", -9.5),
            ("kind='cylinder', radius=2, height=2", -8.0),
        ] {
            let mut game = Game::new(&[&format!("Dummy: bounding_shape={{ {shape}, offset=[0, 1, 0] }}")]);
            game.duel([0.0, 0.0, -10.0]);
            game.step();
            assert_near(game.world.traces()[0].to.z, front, 1e-9);
        }
    }

    fn anim_states() {
        let dance = |change| {
            let mut game = Game::new(&[change]);
            let scout = game.spawn("Scout", [0.0; 3], 1);
            game.world.set_state(scout, "dance", true).map(|()| game.unit(scout).states().join(" "))
        };
        assert_eq!(dance("Scout: anim_states=move,dance"), Ok("dance".into()));
        assert_eq!(dance("Scout: anim_states=move"), Err(Refusal::NotOwnState("dance".into())));
    }

    fn state_durations() {
        for (change, seconds) in [("Tank: state_durations=", 1.0), ("Tank: state_durations.die=2.5", 2.5)] {
            let mut game = Game::new(&[change]);
            let tank = game.spawn("Tank", [0.0; 3], 1);
            game.hurt(tank, 400.0);
            assert_near(game.time_in(tank, "die"), seconds, 0.02);
        }
    }

    fn vulnerable() {
        assert_eq!(remains(&[], 1).unwrap(), "Wreck");
        assert_eq!(remains(&["Tank: vulnerable=false"], 1).unwrap(), "Tank");
    }

    fn hit_points() {
        assert_eq!(remains(&["Tank: hit_points=401"], 1).unwrap(), "Tank");
        let mut game = Game::new(&[]);
        let tank = game.spawn("Tank", [0.0; 3], 1);
        game.hurt(tank, 200.0);
        assert_eq!(game.unit(tank).states(), ["hit"]);
        assert_near(game.time_in(tank, "hit"), 0.3, 0.02);
        game.hurt(tank, 1.0);
        assert_eq!(game.unit(tank).states(), ["hit", "damaged"]);
    }

    fn armor_mapping() {
        let mut game = Game::new(&["Tank: armor_mapping={ kinetic=0.5, fire=1.5 }"]);
        let tank = game.spawn("Tank", [0.0; 3], 1);
        for (damage_type, lost) in [("kinetic", 5.0), ("fire", 20.0), ("other", 30.0)] {
            game.world.damage(tank, 10.0, Some(damage_type)).unwrap();
            assert_eq!(game.lost(tank), lost);
        }
    }

    fn destructible() {
        let mut game = Game::new(&["Tank: destructible=false", "Rifle: repair_device=true"]);
        let (tank, _) = game.manned_tank(Seat::Driver);
        game.hurt(tank, 999.0);
        game.drive(tank, [0.0, 0.0, -50.0]);
        game.run(3.0);
        assert!(game.unit(tank).is_disabled());
        assert_eq!(game.unit(tank).distance(), 0.0);
        let welder = game.spawn("Scout", [3.0, 0.0, 0.0], 1);
        game.order(welder, Order::Repair { target: tank });
        game.run(1.0);
        assert_eq!(game.unit(tank).states(), ["repair", "move", "damaged"]);
    }

    fn wreckages() {
        assert_eq!(remains(&["Tank: wreckages=[]"], 1), None);
        let mut counts = BTreeMap::new();
        for seed in 0..60 {
            *counts.entry(remains(&["Tank: wreckages=Wreck,Scrap"], seed).unwrap()).or_insert(0) += 1;
        }
        assert!(counts["Wreck"] > 18 && counts["Scrap"] > 18, "{counts:?}");
    }

    fn repairable() {
        assert_eq!(healed("Tank: repairable=true"), Ok(20.0));
        assert_eq!(healed("Tank: repairable=false"), Err(Refusal::NotRepairable));
    }

    fn repair_multiplier() {
        assert_eq!(healed("Tank: repair_multiplier=2.5"), Ok(50.0));
    }

    fn repair_distance() {
        assert_eq!(healed("Tank: repair_distance=3.1"), Ok(20.0));
        assert_eq!(healed("Tank: repair_distance=2.9"), Ok(0.0));
        assert_eq!(healed("Rifle: range=3.5"), Ok(0.0));
    }

    fn movable() {
        let mut game = Game::new(&["Scout: movable=false"]);
        let scout = game.spawn("Scout", [0.0; 3], 1);
        assert_eq!(game.world.order(scout, Order::Drive { to: [9.0; 3].into() }), Err(Refusal::NotMovable));
    }

    fn move_speed() {
        let second = |change| driven(change, [0.0, 0.0, -900.0], 14.0).0 - driven(change, [0.0, 0.0, -900.0], 7.0).0;
        assert_near(second("Tank: move_speed=8") / 7.0, 8.0, 1e-6);
        assert_near(second("Tank: move_speed=3") / 7.0, 3.0, 1e-6);
    }

    fn turn_speed() {
        assert_near(driven("Tank: turn_speed=45", [-900.0, 0.0, 0.0], 1.4).1, 63.0, 1e-6);
        assert_near(driven("Tank: turn_speed=10", [900.0, 0.0, 0.0], 1.4).1, -14.0, 1e-6);
    }

    fn acceleration() {
        assert_near(driven("Tank: acceleration=4", [0.0, 0.0, -900.0], 1.4).0, 4.0 * 1.4 * 1.4 / 2.0, 0.1);
        assert_near(driven("Tank: acceleration=1", [0.0, 0.0, -900.0], 1.4).0, 1.4 * 1.4 / 2.0, 0.1);
    }

    fn num_wheels() {
        assert_eq!(missing("Tank: num_wheels=2"), [NodeRole::Wheel(0), NodeRole::Wheel(1)]);
    }

    fn num_tank_tracks() {
        assert_eq!(missing("Tank: num_tank_tracks=1"), [NodeRole::Track(0)]);
    }

    fn has_entrance() {
        assert_eq!(boarding(&[], Seat::Driver), Ok(()));
        assert_eq!(boarding(&["Tank: has_entrance=false"], Seat::Driver), Err(Refusal::NoEntrance));
    }

    fn has_driver() {
        assert_eq!(driven("Tank: has_driver=true", [0.0, 0.0, -9.0], 5.0).0, 0.0);
        assert_near(driven("Tank: has_driver=false", [0.0, 0.0, -9.0], 5.0).0, 9.0, 0.011);
        assert_eq!(boarding(&["Tank: has_driver=false"], Seat::Driver), Err(Refusal::NoSuchSeat(Seat::Driver)));
    }

    fn allowed_drivers() {
        let refusal = Refusal::NotAllowed("Scout".into(), Seat::Driver);
        assert_eq!(boarding(&["Tank: allowed_drivers=Dummy"], Seat::Driver), Err(refusal));
        assert_eq!(boarding(&["Tank: allowed_drivers="], Seat::Driver), Ok(()));
    }

    fn driver_mapping() {
        assert_eq!(shown_in(&[], Seat::Driver), "Driver");
        assert_eq!(shown_in(&["Rider: type=driver", "Tank: driver_mapping.Scout=Rider"], Seat::Driver), "Rider");
    }

    fn driver_looks_out() {
        let always = "Tank: look_out_probability.Driver=100";
        assert_eq!(look_outs(&[always, "Tank: driver_looks_out=false"]), 0);
        let mut game = Game::new(&[always]);
        let (_, scout) = game.manned_tank(Seat::Driver);
        game.run(0.1);
        assert_eq!(game.unit(scout).shown_states(), ["look_out"]);
        assert_eq!(game.unit(scout).position(), [0.0, 2.0, -1.0].into());
    }

    fn look_out_probability() {
        assert_eq!(look_outs(&[]), 0);
        assert_near(look_outs(&["Tank: look_out_probability.Driver=20"]) as f64, 200.0, 40.0);
    }

    fn num_passengers() {
        let second = Seat::Passenger(1);
        assert_eq!(boarding(&[], second), Err(Refusal::NoSuchSeat(second)));
        assert_eq!(boarding(&["Tank: num_passengers=2"], second), Ok(()));
        assert_eq!(missing("Tank: num_passengers=2"), [second.role()]);
    }

    fn allowed_passengers() {
        assert_eq!(boarding(&["Tank: allowed_passengers=[]"], RIDER), Err(Refusal::NotAllowed("Scout".into(), RIDER)));
    }

    fn passenger_mapping() {
        assert_eq!(shown_in(&[], RIDER), "Rider");
        assert_eq!(shown_in(&["Driver: type=passenger", "Tank: passenger_mapping.Scout=Driver"], RIDER), "Driver");
    }

    fn num_guns() {
        assert_eq!(missing("Tank: num_guns=2"), [NodeRole::Gun(1)]);
        let mut game = Game::new(&["Scout: num_guns=2", "Scout: gun_mapping.1={ gun='Rifle', slot=1 }"]);
        let (_, dummy) = game.duel([0.0, 0.0, -9.0]);
        game.step();
        assert_eq!(game.lost(dummy), 20.0);
    }

    fn gun_mapping() {
        // The gun with the seat empty, and with the scout in it.
        for (rows, empty, taken) in [
            ("{ gun='Cannon' }, { gun='Rifle', robot='Scout' }", "Cannon", Some("Rifle")),
            ("{ gun='Rifle', robot='Dummy' }, { gun='Cannon' }", "Cannon", Some("Cannon")),
            ("{ gun='Rifle', robot='Dummy' }", "Rifle", None),
        ] {
            let mut game = Game::new(&["Rifle: controlled_by=driver", &format!("Tank: gun_mapping=[{rows}]")]);
            let (tank, scout) = game.manned_tank(Seat::Driver);
            assert_eq!(game.unit(tank).guns()[0].gun, taken);
            game.order(scout, Order::Leave);
            game.run(1.0);
            assert_eq!(game.unit(tank).guns()[0].gun, Some(empty));
        }
    }

    fn num_turrets() {
        assert_eq!(missing("Tank: num_turrets=2"), [NodeRole::Turret(1)]);
        let mut game = Game::new(&[]);
        let tank = game.spawn("Tank", [0.0; 3], 1);
        assert_eq!(game.world.install(tank, "Post", 1), Err(Refusal::NoSuchSlot(1)));
    }

    fn turret_mapping() {
        let mut game = Game::new(&["Tank: num_turrets=2", "Tank: turret_mapping.0.slot=1"]);
        let tank = game.spawn("Tank", [0.0; 3], 1);
        assert_eq!(game.world.install(tank, "Post", 0), Err(Refusal::WrongTurret("Post".into(), 0)));
        assert_eq!(game.world.install(tank, "Post", 1).ok(), game.unit(tank).turret(1));
        assert_eq!(game.world.install(tank, "Post", 1), Err(Refusal::SlotTaken(1)));
    }
}
