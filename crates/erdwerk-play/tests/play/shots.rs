//! Who is shot at, who is hit, and what is left.

use erdwerk_play::{EventKind, Order, Seat};

use crate::game::{Game, assert_near};

#[test]
fn shots_pass_through_their_own_team_and_stop_at_another() {
    for (team, losses) in [(1, (0.0, 10.0)), (3, (10.0, 0.0))] {
        let mut game = Game::new(&[]);
        let (_, target) = game.duel([0.0, 0.0, -20.0]);
        let between = game.spawn("Dummy", [0.5, 0.0, -10.0], team);
        game.step();
        assert_eq!((game.lost(between), game.lost(target)), losses);
    }
}

#[test]
fn a_guard_takes_the_nearest_enemy_then_the_next_and_leaves_wrecks_alone() {
    let mut game = Game::new(&["Post: hit_points=20", "Wreck: vulnerable=true"]);
    let guard = game.spawn("Scout", [0.0; 3], 1);
    let [friend, far, near, beyond] = [(1, 3.0), (2, -20.0), (3, 10.0), (2, 40.0)]
        .map(|(team, x)| game.spawn("Post", [x, 0.0, 0.0], team));
    game.order(guard, Order::Guard { roles: Vec::new() });
    game.step();
    assert_eq!(
        (game.unit(guard).target(), game.lost(near), game.lost(far)),
        (Some(near), 10.0, 0.0)
    );
    game.run(10.0);
    assert_eq!(
        [friend, far, near, beyond].map(|unit| game.unit(unit).object()),
        ["Post", "Wreck", "Wreck", "Post"]
    );
    assert_eq!([friend, far, near, beyond].map(|unit| game.lost(unit)), [0.0; 4]);
}

#[test]
fn a_shell_comes_down_on_a_far_target_and_misses_one_that_has_left() {
    for (flees, lost) in [(false, 80.0), (true, 0.0)] {
        let mut game = Game::new(&[]);
        let (tank, _) = game.manned_tank(Seat::Driver);
        let target = game.spawn("Scout", [70.0, 0.0, 80.0], 2);
        game.order(tank, Order::Attack { target });
        game.step();
        assert_near(game.unit(tank).guns()[0].pitch, 12.0, 0.5);
        if flees {
            game.drive(target, [0.0, 0.0, 160.0]);
        }
        game.run(2.3);
        assert_eq!(game.lost(target), lost);
    }
}

#[test]
fn a_bombarded_point_is_struck_until_the_unit_is_stopped() {
    let mut game = Game::new(&[]);
    let ((tank, _), point) = (game.manned_tank(Seat::Driver), [30.0, 0.0, -40.0].into());
    game.order(tank, Order::Bombard { at: point });
    game.run(6.0);
    game.order(tank, Order::Stop);
    game.run(6.0);
    let is_on_point = |event: &&EventKind| matches!(event, EventKind::Hit { at, .. } if at.distance(point) < 0.05);
    assert_eq!(game.events().iter().filter(is_on_point).count(), 3);
}

#[test]
fn a_gun_whose_node_faces_away_from_its_muzzle_still_points_at_it() {
    let turned = [
        "Scout: node.rifle.orientation=0,0,1,0",
        "Scout: node.tip.position=0,0,1",
        "Rifle: max_turn_horizontal=5",
    ];
    let mut game = Game::new(&turned);
    let (_, dummy) = game.duel([0.0, 0.0, -9.0]);
    game.step();
    assert_eq!(game.lost(dummy), 10.0);
}

#[test]
fn a_turret_rides_along_and_follows_its_carriers_order_once_built() {
    let mut game = Game::new(&["Tank: has_driver=false"]);
    let (tank, target) = (game.spawn("Tank", [0.0; 3], 1), game.spawn("Dummy", [9.0, 0.0, 0.0], 2));
    let turret = game.world.install(tank, "Post", 0).unwrap();
    game.order(tank, Order::Attack { target });
    game.drive(tank, [0.0, 0.0, -5.0]);
    assert_near(game.time_until(|game| game.lost(target) > 0.0), 2.0, 0.03);
    assert_eq!(game.unit(turret).states(), ["shoot", "active"]);
    assert_eq!(game.unit(turret).position() - game.unit(tank).position(), [0.0, 2.0, 1.0].into());

    game.hurt(turret, 100.0);
    game.run(1.1);
    assert_eq!(game.unit(turret).object(), "Wreck");
    let second = game.world.install(tank, "Post", 0).unwrap();
    assert!(game.world.unit(turret).is_none() && second != turret);
}

#[test]
fn a_destroyed_vehicle_ejects_its_crew_loses_its_turrets_and_keeps_its_id() {
    let mut game = Game::new(&[]);
    let (tank, scout) = game.manned_tank(Seat::Driver);
    let turret = game.world.install(tank, "Post", 0).unwrap();
    game.hurt(tank, 400.0);
    assert_eq!(game.unit(tank).states(), ["die", "hit", "damaged"]);
    assert_eq!((game.unit(scout).carrier(), game.lost(scout)), (None, 0.0));
    game.run(1.1);
    assert_eq!((game.unit(tank).object(), game.unit(tank).states()), ("Wreck", vec!["burn"]));
    assert!(game.world.unit(turret).is_none());
}

#[test]
fn a_building_is_active_while_someone_is_inside() {
    let mut game = Game::new(&[
        "Post: has_entrance=true",
        "Post: num_passengers=1",
        "Post: state_durations.build=0",
    ]);
    let (into, scout) = (game.spawn("Post", [0.0; 3], 1), game.spawn("Scout", [3.0, 0.0, 0.0], 1));
    assert_eq!(game.unit(into).states(), ["idle"]);
    game.order(scout, Order::Board { into, seat: Seat::Passenger(0) });
    game.run(2.0);
    assert_eq!(game.unit(into).states(), ["active"]);
}

#[test]
fn a_large_wreck_stays_where_it_is_and_its_crew_makes_way() {
    let mut game = Game::new(&["Wreck: bounding_shape={ kind='sphere', radius=5 }"]);
    let (tank, scout) = game.manned_tank(Seat::Driver);
    game.hurt(tank, 400.0);
    game.run(1.1);
    assert_eq!(game.unit(tank).position(), [0.0; 3].into());
    assert_near(game.unit(scout).position().z, 5.4, 0.001);
}

#[test]
fn the_shares_of_a_beam_add_up_to_exactly_its_damage() {
    let mut game = Game::new(&["Rifle: projectile_type=beam"]);
    let (_, dummy) = game.duel([0.0, 0.0, -9.0]);
    game.run(3.5);
    assert_eq!(game.lost(dummy), 40.0);
}
