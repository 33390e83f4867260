//! An order that cannot be carried out says why.

use erdwerk_play::{EventKind, Order, Refusal, Seat, Spawn};

use crate::game::Game;

#[test]
fn refusals_name_the_cause() {
    let mut game = Game::new(&[]);
    let (tank, driver) = game.manned_tank(Seat::Driver);
    let [scout, dummy, wreck, flash] =
        ["Scout", "Dummy", "Wreck", "Flash"].map(|id| game.spawn(id, [20.0, 0.0, 0.0], 1));
    let board = Order::Board { into: tank, seat: Seat::Driver };
    for (unit, order, reason) in [
        (scout, board.clone(), "the seat `driver` is taken"),
        (tank, board, "only robots can board"),
        (scout, Order::Leave, "it is not in a seat"),
        (driver, Order::Drive { to: [1.0; 3].into() }, "it is seated, and must leave first"),
        (scout, Order::Drive { to: [f64::NAN; 3].into() }, "the position is out of range"),
        (dummy, Order::Attack { target: scout }, "it has no gun"),
        (scout, Order::Attack { target: scout }, "it cannot be its own target"),
        (scout, Order::Attack { target: driver }, "its target is not out in the open"),
        (scout, Order::Attack { target: flash }, "its target is not out in the open"),
        (wreck, Order::Stop, "it is destroyed"),
    ] {
        assert_eq!(game.world.order(unit, order).unwrap_err().to_string(), reason);
    }
    game.world.remove(dummy);
    assert_eq!(game.world.order(dummy, Order::Stop), Err(Refusal::Gone));
    assert_eq!(game.world.order(scout, Order::Attack { target: dummy }), Err(Refusal::TargetGone));
    assert_eq!(game.world.damage(scout, -1.0, None), Err(Refusal::BadNumber("the amount")));
    assert_eq!(
        game.world.spawn("Tnak", Spawn::default(), &game.ground),
        Err(Refusal::UnknownObject("Tnak".into()))
    );
}

#[test]
fn an_order_that_must_wait_is_kept_and_reported() {
    let mut game = Game::new(&[]);
    let (tank, scout) = (game.spawn("Tank", [0.0; 3], 1), game.spawn("Scout", [0.0, 0.0, 5.0], 1));
    game.drive(tank, [0.0, 0.0, -10.0]);
    let event = game.world.take_events().pop().unwrap();
    assert_eq!(event.describe(|_| "tank".into()), "tank waits: it has no driver");

    game.order(scout, Order::Board { into: tank, seat: Seat::Driver });
    game.drive(tank, [0.0, 0.0, -10.0]);
    assert_eq!(game.events(), [], "a driver is on the way");
    game.run(8.0);
    assert!(game.unit(tank).position().z < -9.9);

    let target = game.spawn("Dummy", [0.0, 0.0, 500.0], 2);
    game.order(tank, Order::Attack { target });
    assert_eq!(game.events().last(), Some(&EventKind::OrderHeld { reason: Refusal::OutOfRange }));
}

#[test]
fn of_two_robots_for_one_seat_the_later_gives_up() {
    let mut game = Game::new(&[]);
    let into = game.spawn("Tank", [0.0; 3], 1);
    let scouts = [9.0, 5.0].map(|z| game.spawn("Scout", [0.0, 0.0, z], 1));
    scouts
        .into_iter()
        .for_each(|scout| game.order(scout, Order::Board { into, seat: Seat::Driver }));
    game.run(3.0);
    assert_eq!(game.unit(into).occupant(Seat::Driver), Some(scouts[1]));
    assert!(
        game.events()
            .contains(&EventKind::OrderFailed { reason: Refusal::SeatTaken(Seat::Driver) })
    );
}

#[test]
fn an_order_that_can_have_no_effect_is_reported() {
    let held = |reason| Some(EventKind::OrderHeld { reason });
    for key in ["move_speed", "acceleration", "turn_speed"] {
        let mut game = Game::new(&[&format!("Scout: {key}=0")]);
        let scout = game.spawn("Scout", [0.0; 3], 1);
        game.drive(scout, [5.0, 0.0, -5.0]);
        assert_eq!(game.events().pop(), held(Refusal::NoSpeed(key)));
    }
    for (change, is_held) in [("Rifle: blast_radius=0", true), ("Rifle: blast_radius=2", false)] {
        let mut game = Game::new(&[change]);
        let scout = game.spawn("Scout", [0.0; 3], 1);
        let target = game.spawn("Dummy", [0.0, 0.0, -9.0], 1);
        game.order(scout, Order::Attack { target });
        assert_eq!(game.events().pop() == held(Refusal::OwnTeam), is_held);
    }
}
