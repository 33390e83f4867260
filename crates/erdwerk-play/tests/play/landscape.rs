//! Materials act on units and units on materials, through the `Ground` trait alone.

use erdwerk_play::{EventKind, Ground, Medium, Order, Seat};
use glam::DVec3;

use crate::game::{Game, assert_near};

const CELL: f64 = 0.1;
const SIZE: [usize; 2] = [400, 150];

/// 40 by 15 metres of cells, each a letter.
struct Cells(Vec<u8>);

impl Cells {
    /// Earth up to 5 m, with boxes `[left, bottom, right, top]` of other letters.
    fn with(boxes: &[(u8, [f64; 4])]) -> Self {
        let mut cells = Self(vec![b' '; SIZE[0] * SIZE[1]]);
        for (letter, [left, bottom, right, top]) in
            [(b'e', [0.0, 0.0, 40.0, 5.0])].iter().chain(boxes)
        {
            cells.fill(*letter, |at| {
                (*left..*right).contains(&at.x) && (*bottom..*top).contains(&at.y)
            });
        }
        cells
    }

    fn fill(&mut self, letter: u8, is_inside: impl Fn(DVec3) -> bool) {
        for (index, cell) in self.0.iter_mut().enumerate() {
            if is_inside(
                DVec3::new((index % SIZE[0]) as f64 + 0.5, (index / SIZE[0]) as f64 + 0.5, 0.0)
                    * CELL,
            ) {
                *cell = letter;
            }
        }
    }

    fn index(at: DVec3) -> Option<usize> {
        let is_inside = (0.0..40.0).contains(&at.x) && (0.0..15.0).contains(&at.y);
        is_inside.then(|| (at.y / CELL) as usize * SIZE[0] + (at.x / CELL) as usize)
    }

    fn count(&self, letter: u8) -> usize {
        self.0.iter().filter(|cell| **cell == letter).count()
    }
}

impl Ground for Cells {
    fn cell_size(&self) -> Option<f64> {
        Some(CELL)
    }

    fn gravity(&self) -> f64 {
        10.0
    }

    fn cast(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        let steps = (from.distance(to) / CELL * 4.0).ceil().max(1.0);
        (0..=steps as u32)
            .map(|step| from.lerp(to, f64::from(step) / steps))
            .find(|at| self.medium(*at).solid)
    }

    fn medium(&self, at: DVec3) -> Medium {
        let (letter, mut medium) =
            (Self::index(at).map_or(b' ', |index| self.0[index]), Medium::default());
        medium.solid = matches!(letter, b'e' | b'g' | b'c');
        medium.liquid = matches!(letter, b'w' | b'l' | b'a');
        (medium.extinguisher, medium.incendiary, medium.inflammable) =
            (letter == b'w', letter == b'l', letter == b'c');
        medium.friction = if letter == b'g' { 1.0 } else { 0.0 };
        medium.corrosive = if letter == b'a' { 0.6 } else { 0.0 };
        medium
    }

    fn blast(&mut self, at: DVec3, radius: f64) {
        self.fill(b' ', |cell| cell.distance(at.with_z(0.0)) <= radius);
    }

    fn burn(&mut self, at: DVec3) -> bool {
        let index = Self::index(at).filter(|index| self.0[*index] == b'c');
        index.map(|index| self.0[index] = b' ').is_some()
    }

    fn extent(&self) -> Option<(DVec3, DVec3)> {
        Some((DVec3::ZERO, DVec3::new(40.0, 15.0, 0.0)))
    }
}

/// Where a scout is after walking right from x = 2 for five seconds.
fn walked(boxes: &[(u8, [f64; 4])]) -> DVec3 {
    let mut game = Game::on(Cells::with(boxes), &[]);
    let scout = game.spawn("Scout", [2.0, 5.0, 3.0], 1);
    game.drive(scout, [38.0, 0.0, 9.0]);
    game.run(5.0);
    game.unit(scout).position()
}

#[test]
fn a_unit_rises_out_of_the_ground_falls_onto_it_and_falls_again_when_it_goes() {
    let mut game = Game::on(Cells::with(&[]), &[]);
    let (buried, dropped) =
        (game.spawn("Scout", [5.0, 1.0, 0.0], 1), game.spawn("Tank", [20.0, 10.0, 0.0], 1));
    assert_near(game.unit(buried).position().y, 5.0, 1e-9);
    assert_near(game.time_until(|game| game.unit(dropped).position().y < 5.001), 1.0, 0.05);
    game.ground.blast([5.0, 5.0, 0.0].into(), 2.0);
    game.ground.blast([20.0, 2.0, 0.0].into(), 5.0);
    game.run(2.0);
    assert_near(game.unit(buried).position().y, 3.0, 1e-9);
    assert!(game.world.unit(dropped).is_none());
}

#[test]
fn a_unit_stays_in_the_plane_climbs_steps_and_stops_at_walls() {
    assert_near(walked(&[]).distance([21.9, 5.0, 0.0].into()), 0.0, 0.1);
    assert_near(
        walked(&[(b'e', [9.0, 5.0, 40.0, 5.4]), (b'e', [12.0, 5.0, 40.0, 5.8])]).y,
        5.8,
        1e-9,
    );
    assert_near(walked(&[(b'e', [9.0, 5.0, 9.1, 9.0])]).x, 8.55, 0.06);
}

#[test]
fn friction_and_liquids_slow_a_unit() {
    assert_near(walked(&[(b'g', [0.0, 4.0, 40.0, 5.0])]).x, 12.0, 0.1);
    assert_near(walked(&[(b'w', [0.0, 5.0, 40.0, 6.0])]).x, 12.0, 0.1);
}

#[test]
fn acid_eats_hit_points_unless_armour_stops_it() {
    for (armour, lost) in [("Scout: armor_mapping=", 40.0), ("Scout: armor_mapping.acid=0", 0.0)] {
        let mut game = Game::on(Cells::with(&[(b'a', [0.0, 5.0, 40.0, 6.0])]), &[armour]);
        let scout = game.spawn("Scout", [5.0, 5.0, 0.0], 1);
        game.run(2.8);
        assert_near(game.lost(scout), lost, 1e-9);
    }
}

#[test]
fn lava_sets_a_unit_alight_and_water_puts_it_out() {
    let mut game =
        Game::on(Cells::with(&[(b'l', [0.0, 5.0, 4.0, 5.5]), (b'w', [10.0, 5.0, 40.0, 5.5])]), &[]);
    let scout = game.spawn("Scout", [2.0, 5.0, 0.0], 1);
    game.drive(scout, [14.0, 5.0, 0.0]);
    game.time_until(|game| game.unit(scout).position().x > 9.0);
    assert!(game.unit(scout).is_burning() && game.lost(scout) > 10.0);
    game.run(1.0);
    assert!(!game.unit(scout).is_burning());
    assert!(game.events().contains(&EventKind::Quenched));
}

#[test]
fn flames_eat_a_seam_of_coal_light_who_stands_on_it_and_starve() {
    let mut game = Game::on(Cells::with(&[(b'c', [10.0, 4.5, 16.0, 5.0])]), &[]);
    let dummy = game.spawn("Dummy", [15.0, 5.0, 0.0], 1);
    game.world.ignite([10.05, 5.05, 0.0].into());
    game.time_until(|game| game.world.flames().next().is_none());
    assert!(game.ground.count(b'c') < 30, "{} of 300 cells are left", game.ground.count(b'c'));
    assert!(game.lost(dummy) > 0.0);
}

#[test]
fn a_tank_is_boarded_from_the_far_end_and_shells_its_way_through_a_wall() {
    let mut game =
        Game::on(Cells::with(&[(b'e', [20.0, 5.0, 22.0, 12.0])]), &["Cannon: blast_radius=1.5"]);
    let (tank, scout) =
        (game.spawn("Tank", [5.0, 5.0, 0.0], 1), game.spawn("Scout", [12.0, 5.0, 0.0], 1));
    let target = game.spawn("Dummy", [35.0, 5.0, 0.0], 2);
    game.order(scout, Order::Board { into: tank, seat: Seat::Driver });
    game.order(tank, Order::Attack { target });
    let earth = game.ground.count(b'e');
    game.time_until(|game| game.lost(target) > 0.0);
    let struck = |event: &&EventKind| matches!(event, EventKind::Hit { victim: None, .. });
    assert_eq!(game.events().iter().filter(struck).count(), 2);
    assert!(game.ground.count(b'e') < earth - 400);
}

#[test]
fn a_unit_that_is_spawned_beside_the_landscape_appears_at_its_edge() {
    let mut game = Game::on(Cells::with(&[]), &[]);
    let tanks = [300.0, 300.0, -9.0].map(|x| game.spawn("Tank", [x, 5.0, 0.0], 1));
    let [right, next, left] = tanks.map(|tank| game.unit(tank).position().x);
    assert_eq!([left, right], [2.0, 38.0]);
    assert!((33.0..=34.0).contains(&next), "{next}");
}

#[test]
fn a_vehicle_leans_with_the_slope_and_a_robot_stays_upright() {
    let mut hill = Cells::with(&[]);
    hill.fill(b'e', |at| at.y < 10.0 - (at.x - 20.0).abs() / 2.0);
    let mut game = Game::on(hill, &[]);
    let [level, up, down] = [3.0, 15.0, 25.0].map(|x| game.spawn("Tank", [x, 5.0, 0.0], 1));
    let scout = game.spawn("Scout", [18.5, 5.0, 0.0], 1);
    game.run(1.0);
    for (unit, tilt, y) in [(level, 0.0, 5.0), (up, 26.6, 7.5), (down, -26.6, 7.5)] {
        let unit = game.unit(unit);
        assert_near(unit.lean().tilt, tilt, 3.0);
        assert_near(unit.position().y - unit.lean().sink, y, 0.1);
    }
    assert_eq!(game.unit(scout).lean().tilt, 0.0);
}

#[test]
fn units_spawned_on_one_spot_take_the_nearest_ground_and_then_stand_on_each_other() {
    let mut game = Game::on(Cells::with(&[]), &[]);
    let tanks: Vec<_> = (0..200).map(|_| game.spawn("Tank", [20.0, 5.0, 0.0], 1)).collect();
    game.run(1.0);
    let places: Vec<_> = tanks.iter().map(|&tank| game.unit(tank).position()).collect();
    let length = (places[1].x - places[0].x).abs();
    assert!((1.0..8.0).contains(&length), "a tank is {length} m long");

    let on_the_ground = places.iter().take_while(|place| place.y < 5.001).count();
    assert_eq!(on_the_ground, 1 + 2 * ((20.0 - length / 2.0) / length) as usize);
    for (number, place) in places[..on_the_ground].iter().enumerate() {
        assert_near((place.x - 20.0).abs(), number.div_ceil(2) as f64 * length, 1e-3);
    }
    for (number, one) in places.iter().enumerate() {
        let overlaps = |other: &DVec3| {
            (one.x - other.x).abs() < length - 1e-3 && (one.y - other.y).abs() < 0.5
        };
        assert!(!places[..number].iter().any(overlaps), "tank {number} at {one}");
    }
}
