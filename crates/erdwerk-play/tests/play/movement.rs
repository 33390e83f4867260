//! Units arrive, slide round each other, and never overlap.

use erdwerk_play::{EventKind, Order, Refusal, Seat, Spawn, Unit};
use glam::DVec3;
use proptest::prelude::*;

use crate::game::{Game, assert_near};

const DRIVERLESS: &str = "Tank: has_driver=false";

/// Whether a point of one's outline lies inside the other, seen from above.
fn overlaps(a: &Unit, b: &Unit) -> bool {
    let outline = (0..64).map(|step| {
        let (sin, cos) = (f64::from(step) * std::f64::consts::TAU / 64.0).sin_cos();
        let corner = 1.0 / sin.abs().max(cos.abs());
        if a.object() == "Tank" {
            DVec3::new(sin, 0.0, 2.0 * cos) * corner
        } else {
            DVec3::new(sin, 0.0, cos) * 0.4
        }
    });
    let into_b =
        |point| b.transform().orientation.inverse() * (a.transform().point(point) - b.position());
    outline.map(into_b).any(|p| {
        if b.object() == "Tank" {
            p.x.abs() < 0.999 && p.z.abs() < 1.999
        } else {
            p.length() < 0.399
        }
    })
}

#[test]
fn a_tank_stops_at_its_goal_wherever_that_is() {
    for to in [[0.0, 0.0, -30.0], [0.0, 0.0, 30.0], [1.0, 0.0, 0.0], [-6.0, 5.0, -3.0]] {
        let mut game = Game::new(&[DRIVERLESS]);
        let tank = game.spawn("Tank", [0.0; 3], 1);
        game.drive(tank, to);
        assert!(game.time_until(|game| game.unit(tank).order().is_none()) < 12.0, "{to:?}");
        game.run(1.0);
        assert_near(game.unit(tank).position().distance(DVec3::from(to).with_y(0.0)), 0.0, 0.011);
        assert_eq!(game.unit(tank).states(), ["idle"]);
        assert_eq!(game.events().last(), Some(&EventKind::Arrived));
    }
}

#[test]
fn units_that_meet_head_on_pass_each_other() {
    for (first, second) in [("Scout", "Scout"), ("Scout", "Tank"), ("Tank", "Tank")] {
        let mut game = Game::new(&[DRIVERLESS]);
        let a = game.spawn(first, [0.0, 0.0, 15.0], 1);
        let b = game
            .world
            .spawn(second, Spawn::at([0.0, 0.0, -15.0]).heading(180.0), &game.ground)
            .unwrap();
        game.drive(a, [0.0, 0.0, -15.0]);
        game.drive(b, [0.0, 0.0, 15.0]);
        game.run(15.0);
        assert_near(game.unit(a).position().z, -15.0, 0.02);
        assert_near(game.unit(b).position().z, 15.0, 0.02);
    }
}

#[test]
fn a_robot_goes_round_a_wall_of_tanks() {
    let mut game = Game::new(&[]);
    for x in -3..=3 {
        game.spawn("Tank", [f64::from(x) * 2.2, 0.0, 0.0], 1);
    }
    let scout = game.spawn("Scout", [0.3, 0.0, 8.0], 1);
    game.drive(scout, [0.0, 0.0, -8.0]);
    game.run(12.0);
    assert_near(game.unit(scout).position().z, -8.0, 0.02);
}

#[test]
fn a_goal_that_is_taken_is_reached_by_touching() {
    let mut game = Game::new(&[]);
    let (_, scout) = (game.spawn("Tank", [0.0; 3], 1), game.spawn("Scout", [9.0, 0.0, 0.0], 1));
    game.drive(scout, [0.0; 3]);
    game.run(4.0);
    assert_eq!(game.unit(scout).order(), None);
    assert_near(game.unit(scout).position().x, 1.4, 0.15);
}

#[test]
fn a_crowd_that_is_put_on_one_spot_and_sent_to_another_gathers_at_both() {
    let mut game = Game::new(&[]);
    let scouts: Vec<_> = (0..150).map(|_| game.spawn("Scout", [0.0; 3], 1)).collect();
    let farthest = |game: &Game, from: DVec3| {
        game.world.units().map(|unit| unit.position().distance(from)).fold(0.0, f64::max)
    };
    // Packed without gaps, they would fill a circle of 4.9 m.
    assert!(farthest(&game, DVec3::ZERO) < 7.5, "{}", farthest(&game, DVec3::ZERO));
    scouts.iter().for_each(|scout| game.drive(*scout, [30.0, 0.0, 0.0]));
    game.run(18.0);
    assert_eq!(game.events().iter().filter(|event| **event == EventKind::Arrived).count(), 150);
    assert!(farthest(&game, DVec3::X * 30.0) < 17.0, "{}", farthest(&game, DVec3::X * 30.0));
}

#[test]
fn a_unit_that_is_walled_in_gives_up_and_says_so() {
    let mut game = Game::new(&[]);
    for (x, z, heading) in [(3.1, 0.0, 0.0), (-3.1, 0.0, 0.0), (0.0, 3.1, 90.0), (0.0, -3.1, 90.0)]
    {
        game.world.spawn("Tank", Spawn::at([x, 0.0, z]).heading(heading), &game.ground).unwrap();
    }
    let scout = game.spawn("Scout", [0.0; 3], 1);
    game.drive(scout, [30.0, 0.0, 0.0]);
    game.time_until(|game| game.unit(scout).order().is_none());
    assert_eq!(game.events().last(), Some(&EventKind::OrderFailed { reason: Refusal::Blocked }));
}

#[test]
fn a_robot_walks_round_to_the_entrance_and_leaves_there() {
    let mut game = Game::new(&[]);
    let (tank, scout) = (game.spawn("Tank", [0.0; 3], 1), game.spawn("Scout", [0.0, 0.0, -9.0], 1));
    game.order(scout, Order::Board { into: tank, seat: Seat::Driver });
    game.time_until(|game| game.unit(tank).occupant(Seat::Driver) == Some(scout));
    assert!(game.unit(scout).position().distance([0.0, 0.0, 2.5].into()) <= 1.0);
    assert_eq!(
        (game.unit(scout).states(), game.unit(scout).shown_states()),
        (vec!["enter"], vec!["enter"])
    );
    assert_near(game.time_in(scout, "enter"), 0.5, 0.02);

    game.drive(tank, [0.0, 0.0, -20.0]);
    game.run(1.0);
    assert_eq!(game.unit(scout).shown_states(), ["move"]);
    game.run(6.0);
    game.order(scout, Order::Leave);
    assert_near(
        game.time_until(|game| game.unit(tank).occupant(Seat::Driver).is_none()),
        0.5,
        0.02,
    );
    assert_near(game.unit(scout).position().distance([0.0, 0.0, -17.5].into()), 0.0, 0.02);
}

#[test]
fn an_entrance_deep_inside_the_shape_is_reached_from_outside() {
    let mut game = Game::new(&["Tank: node.door.position=0,0,0"]);
    let (tank, scout) =
        (game.spawn("Tank", [0.0; 3], 1), game.spawn("Scout", [-5.0, 0.0, -9.0], 1));
    game.order(scout, Order::Board { into: tank, seat: Seat::Driver });
    assert!(game.time_until(|game| game.unit(scout).carrier().is_some()) < 8.0);
}

proptest! {
    #![proptest_config(testkit::proptest_config(12))]

    #[test]
    fn a_crowd_never_overlaps(units in prop::collection::vec((any::<bool>(), prop::array::uniform4(-8.0..8.0)), 14)) {
        let mut game = Game::new(&[DRIVERLESS]);
        for (is_tank, [x, z, to_x, to_z]) in units {
            let unit = game.spawn(if is_tank { "Tank" } else { "Scout" }, [x, 0.0, z], 1);
            game.drive(unit, [to_x, 0.0, to_z]);
        }
        for _ in 0..40 {
            for a in game.world.units() {
                let mut near = game.world.units().filter(|b| b.id() != a.id() && b.position().distance(a.position()) < 4.5);
                prop_assert!(!near.any(|b| overlaps(&a, &b)), "{a:?}");
            }
            game.run(0.2);
        }
    }
}
