//! Every field of a gun changes what happens.

use erdwerk_object::Gun;
use erdwerk_play::{EventKind, Flight, Order, Refusal, Seat};

use crate::game::{Game, assert_near};

const AHEAD: [f64; 3] = [0.0, 0.0, -22.0];

/// What a scout takes off a dummy in so many seconds.
fn dealt(changes: &[&str], dummy_at: [f64; 3], seconds: f64) -> f64 {
    let mut game = Game::new(changes);
    let (_, dummy) = game.duel(dummy_at);
    game.run(seconds);
    game.lost(dummy)
}

fn flight_time(changes: &[&str]) -> f64 {
    let mut game = Game::new(changes);
    let (_, dummy) = game.duel(AHEAD);
    game.time_until(|game| game.lost(dummy) > 0.0)
}

// The tests of erdwerk-object show `format`.
crate::test_each_field! {
    Gun::FIELDS, except ["format"];

    fn max_turn_horizontal() {
        assert_eq!(dealt(&["Rifle: max_turn_horizontal=40"], [-9.0, 0.0, -9.0], 0.5), 0.0);
        let mut game = Game::new(&["Rifle: max_turn_horizontal=50"]);
        let (scout, dummy) = game.duel([-9.0, 0.0, -9.0]);
        game.step();
        assert_eq!(game.lost(dummy), 10.0);
        assert_near(game.unit(scout).guns()[0].yaw, 45.0, 1e-9);
    }

    fn max_turn_vertical() {
        assert_eq!(dealt(&["Rifle: max_turn_vertical=40"], [0.0, 9.0, -9.0], 0.5), 0.0);
        assert_eq!(dealt(&["Rifle: max_turn_vertical=50"], [0.0, 9.0, -9.0], 0.5), 10.0);
    }

    fn range() {
        assert_eq!(dealt(&["Rifle: range=21.9"], AHEAD, 0.5), 0.0);
        assert_eq!(dealt(&["Rifle: range=22.1"], AHEAD, 0.5), 10.0);
    }

    fn exit_point() {
        // Aimed left and up, so the muzzle is a metre from the gun in that direction.
        let slant = 0.5f64.sqrt();
        for (change, from) in [("Rifle: exit_point=true", [0.0, 1.0, 0.0]), ("Rifle: exit_point=false", [-slant, 1.0 + slant, 0.0])] {
            let mut game = Game::new(&[change]);
            game.duel([-9.0, 9.0, 0.0]);
            game.step();
            assert_near(game.world.traces()[0].from.distance(from.into()), 0.0, 1e-9);
        }
    }

    fn projectile_type() {
        assert_near(flight_time(&["Rifle: projectile_type=bullet"]), 0.028, 1e-9);
        assert_near(dealt(&["Rifle: projectile_type=beam"], AHEAD, 0.084), 4.2, 1e-9);
        for (word, flight, arcs) in [("shell", Flight::Shell, true), ("rocket", Flight::Rocket, false), ("plasma", Flight::Rocket, false)] {
            let mut game = Game::new(&[&format!("Rifle: projectile_type={word}")]);
            let (_, dummy) = game.duel(AHEAD);
            game.run(0.2);
            let projectile = game.world.projectiles().next().unwrap();
            assert_eq!((projectile.flight, projectile.position.y > 1.1, game.lost(dummy)), (flight, arcs, 0.0));
            game.run(0.3);
            assert_eq!(game.lost(dummy), 10.0);
        }
    }

    fn projectile_speed() {
        assert_near(flight_time(&["Rifle: projectile_type=rocket"]), 0.4, 0.03);
        assert_near(flight_time(&["Rifle: projectile_type=rocket", "Rifle: projectile_speed=10"]), 2.0, 0.03);
        assert_eq!(dealt(&["Rifle: projectile_type=shell", "Rifle: projectile_speed=10"], AHEAD, 9.0), 0.0);
    }

    fn shoot_delay() {
        assert_eq!(dealt(&[], AHEAD, 59.5), 600.0);
        assert_eq!(dealt(&["Rifle: shoot_delay=1.8"], AHEAD, 59.5), 300.0);
    }

    fn shot_duration() {
        assert_eq!(dealt(&["Rifle: shot_duration=1.2"], AHEAD, 59.5), 300.0);
        let beam = ["Rifle: shot_duration=1.4", "Rifle: projectile_type=beam"];
        assert_near(dealt(&beam, AHEAD, 0.7), 5.0, 1e-9);
        assert_near(dealt(&beam, AHEAD, 2.0), 10.0, 1e-9);
        let mut game = Game::new(&beam[..1]);
        let (scout, _) = game.duel(AHEAD);
        game.step();
        assert_near(game.time_in(scout, "shoot"), 1.4, 0.03);
    }

    fn damage() {
        assert_eq!(dealt(&["Rifle: damage=33"], AHEAD, 0.5), 33.0);
    }

    fn damage_type() {
        assert_eq!(dealt(&["Dummy: armor_mapping.fire=3"], AHEAD, 0.5), 10.0);
        assert_eq!(dealt(&["Dummy: armor_mapping.fire=3", "Rifle: damage_type=fire"], AHEAD, 0.5), 30.0);
    }

    fn blast_radius() {
        for (change, friend_loses) in [("Rifle: blast_radius=2.9", 0.0), ("Rifle: blast_radius=3.1", 10.0)] {
            let mut game = Game::new(&[change]);
            let (_, dummy) = game.duel(AHEAD);
            let friend = game.spawn("Dummy", [4.0, 0.0, -21.0], 1);
            game.step();
            assert_eq!((game.lost(dummy), game.lost(friend)), (10.0, friend_loses));
        }
    }

    fn hit_effect() {
        // A decal drops to the ground.
        for (effect, height) in [("Flash", 1.0), ("Mark", 0.0)] {
            let mut game = Game::new(&[&format!("Rifle: hit_effect={effect}")]);
            game.duel(AHEAD);
            game.step();
            let left = game.world.units().find(|unit| unit.object() == effect).unwrap();
            assert_near(left.position().distance([0.0, height, -21.0].into()), 0.0, 1e-9);
        }
    }

    fn controlled_by() {
        for (operator, fires) in [("driver", false), ("passenger:0", true), ("none", true)] {
            let mut game = Game::new(&[&format!("Cannon: controlled_by={operator}")]);
            let (tank, _) = game.manned_tank(Seat::Passenger(0));
            let target = game.spawn("Dummy", AHEAD, 2);
            game.order(tank, Order::Attack { target });
            game.run(1.0);
            assert_eq!(game.lost(target) > 0.0, fires, "{operator}");
            let waits = EventKind::OrderHeld { reason: Refusal::NoOperator(Seat::Driver) };
            assert_eq!(game.events().contains(&waits), !fires);
        }
    }

    fn visible_if_empty() {
        for (change, seat, is_visible) in [
            ("Cannon: visible_if_empty=true", Seat::Passenger(0), true),
            ("Cannon: visible_if_empty=false", Seat::Passenger(0), false),
            ("Cannon: visible_if_empty=false", Seat::Driver, true),
        ] {
            let mut game = Game::new(&[change]);
            let (tank, _) = game.manned_tank(seat);
            assert_eq!(game.unit(tank).guns()[0].visible, is_visible);
        }
    }

    fn repair_device() {
        let (mut rifle, mut welder) = (Game::new(&[]), Game::new(&["Rifle: repair_device=true"]));
        let pair = |game: &mut Game| (game.spawn("Scout", [0.0; 3], 1), game.spawn("Dummy", [3.0, 0.0, 0.0], 1));
        let ((scout, target), _) = (pair(&mut rifle), pair(&mut welder));
        assert_eq!(rifle.world.order(scout, Order::Repair { target }), Err(Refusal::NoRepairDevice));
        assert_eq!(welder.world.order(scout, Order::Attack { target }), Err(Refusal::NoGun));
        welder.hurt(target, 5.0);
        welder.order(scout, Order::Guard { roles: Vec::new() });
        welder.run(0.4);
        assert_eq!(welder.unit(scout).states(), ["repair"]);
        welder.run(0.4);
        assert_eq!((welder.lost(target), welder.unit(scout).states()), (0.0, vec!["idle"]));
    }

    fn repair_speed() {
        let mut game = Game::new(&["Rifle: repair_device=true", "Rifle: repair_speed=50"]);
        let (scout, target) = (game.spawn("Scout", [0.0; 3], 1), game.spawn("Dummy", [3.0, 0.0, 0.0], 1));
        game.hurt(target, 500.0);
        game.order(scout, Order::Repair { target });
        game.run(1.4);
        assert_near(game.lost(target), 430.0, 1e-9);
    }
}
