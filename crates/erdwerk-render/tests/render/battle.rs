//! A world of units is shown as it is played.

use crate::studio::*;
use erdwerk_object::Seat;
use erdwerk_play::{FRAME_SECONDS, FlatGround, Ground, Medium, Order, Spawn, UnitId, World};
use erdwerk_project::{Project, objects::Catalogue};
use erdwerk_render::{Camera, Cast, Film, Presenter, Stage, team_colour};
use glam::{DVec3, Vec3};
use image::RgbaImage;

struct Battle {
    world: World,
    cast: Cast,
    presenter: Presenter,
}

impl Battle {
    fn new(catalogue: &Catalogue) -> Self {
        let cast = Cast::new(catalogue);
        Self {
            world: World::new(catalogue.blueprints(), 1),
            presenter: Presenter::new(cast.clone()),
            cast,
        }
    }

    fn of_the_starter() -> Self {
        let project = Project::starter();
        Self::new(&Catalogue::load(project.vfs(), project.root(), &[]))
    }

    fn spawn(&mut self, object: &str, [x, z]: [f64; 2], team: i32) -> UnitId {
        self.world.spawn(object, Spawn::at(DVec3::new(x, 0.0, z)).team(team), &FlatGround).unwrap()
    }

    fn play(&mut self, frames: u32) -> Stage {
        for _ in 0..frames {
            self.world.step(&mut FlatGround);
            self.presenter.advance(&self.world, FRAME_SECONDS as f32);
        }
        let mut stage = Stage::default();
        self.presenter.show(&mut stage);
        stage
    }
}

fn shows(stage: &Stage, unit: UnitId, mesh: &str) -> bool {
    stage
        .parts
        .iter()
        .any(|part| part.tag.unit as usize == unit.index() && part.model().path().ends_with(mesh))
}

#[test]
fn a_robot_that_boards_is_shown_in_its_seat() {
    let mut battle = Battle::of_the_starter();
    let (jeep, scout) =
        (battle.spawn("Jeep", [0.0, 0.0], 1), battle.spawn("Scout", [-4.0, 0.0], 1));
    let before = battle.play(1);
    assert!(shows(&before, scout, "LightFrame.mesh") && !shows(&before, jeep, "LightFrame.mesh"));
    assert!(before.parts.iter().all(|part| part.team_colour == team_colour(1)));

    battle.world.order(scout, Order::Board { into: jeep, seat: Seat::Driver }).unwrap();
    let after = battle.play(150);
    assert!(!shows(&after, scout, "LightFrame.mesh") && shows(&after, jeep, "LightFrame.mesh"));
    assert_eq!(battle.cast.assets().take_warnings().len(), 0);
}

#[test]
fn a_hurt_unit_has_a_health_bar_and_a_destroyed_one_becomes_its_wreck() {
    let mut battle = Battle::of_the_starter();
    let fort = battle.spawn("Fort", [0.0, 0.0], 0);
    let full = battle.world.unit(fort).unwrap().max_hit_points();
    let mut hurt_by = |amount: f64| {
        battle.world.damage(fort, amount, None).unwrap();
        let mut stage = battle.play(200);
        battle.presenter.show_health(&mut stage, &battle.world, &Camera::default());
        (
            stage.lines.is_empty(),
            shows(&stage, fort, "Fort.mesh"),
            shows(&stage, fort, "Rubble.mesh"),
        )
    };
    assert_eq!(hurt_by(0.0), (true, true, false));
    assert_eq!(hurt_by(full / 2.0), (false, true, false));
    assert_eq!(hurt_by(full), (true, false, true));
}

#[test]
fn every_kind_of_shot_is_seen_between_gun_and_target() {
    let shooter = "type = 'robot'\nvulnerable = true\nnum_guns = 1\ngun_mapping = [{ gun = 'Gun', slot = 0 }]\n\
                   bounding_shape = { kind = 'sphere', radius = 1.0, offset = [0, 1, 0] }\n\
                   node = [{ name = 'body', role = 'body' }, { name = 'gun', role = 'gun:0', position = [0, 1, 0] }]";
    for kind in ["bullet", "beam", "shell", "rocket"] {
        let gun = format!("exit_point = true\nprojectile_type = '{kind}'\ndamage = 1.0");
        let mut battle =
            Battle::new(&Studio::new().with_thing(shooter).with("Gun.gun.toml", gun).catalogue());
        let (near, far) =
            (battle.spawn("Thing", [0.0, 0.0], 0), battle.spawn("Thing", [0.0, -12.0], 1));
        assert_eq!(battle.play(5).bounds(), None);
        battle.world.order(near, Order::Attack { target: far }).unwrap();
        let mut seen = (0..60).filter_map(|_| battle.play(1).bounds());
        assert!(seen.any(|shot| (-8.0..-4.0).contains(&shot.centre().z)), "{kind}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_film_keeps_both_teams_in_view_wherever_they_stand() {
    let mut battle = Battle::of_the_starter();
    battle.spawn("Tank", [500.0, 300.0], 0);
    battle.spawn("Tank", [505.0, 320.0], 1);
    let mut film = Film::new(battle.cast.clone(), [160, 90]).unwrap();
    film.advance(&battle.world, 0.0);
    let picture = film.shoot(&battle.world, None).unwrap();
    let count = |test: fn([i32; 4]) -> bool| {
        picture.pixels().filter(|it| test(it.0.map(i32::from))).count()
    };
    assert!(count(|[red, _, blue, _]| blue > red + 60) > 20);
    assert!(count(|[red, green, ..]| red > green + 60) > 20);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_film_shows_a_small_landscape_whole_with_the_units_on_it() {
    let mut battle = Battle::of_the_starter();
    battle.spawn("Tank", [4.0, 0.0], 0);
    let landscape = RgbaImage::from_fn(160, 80, |_, y| if y < 40 { GREEN } else { RED }.into());
    let mut film = Film::new(battle.cast.clone(), [160, 80]).unwrap();
    film.advance(&battle.world, 0.0);
    let picture = film.shoot(&battle.world, Some((&landscape, 10.0))).unwrap();
    assert_eq!([picture[(0, 0)].0, picture[(159, 79)].0], [GREEN, RED]);
    assert_ne!(picture[(40, 70)].0, RED);
}

/// Which way the first part of a unit is seen to face.
fn facing(stage: &Stage, unit: UnitId) -> Vec3 {
    let part = stage.parts.iter().find(|part| part.tag.unit as usize == unit.index()).unwrap();
    part.transform.transform_vector3(Vec3::NEG_Z).normalize()
}

fn cart() -> Battle {
    let cart =
        "type = 'vehicle'\nmovable = true\nbounding_shape = { kind = 'box', size = [2, 1, 4] }
        node = [{ name = 'body', role = 'body', mesh = 'Card.mesh.xml' }]";
    let wall = "type = 'building'\nbounding_shape = { kind = 'box', size = [30, 2, 1] }";
    Battle::new(&Studio::new().with_thing(cart).with("Wall.object.toml", wall).catalogue())
}

#[test]
fn a_unit_that_slides_along_another_is_seen_to_face_its_way() {
    let mut battle = cart();
    let (cart, _) = (battle.spawn("Thing", [0.0, 4.0], 1), battle.spawn("Wall", [0.0, 0.0], 1));
    battle.world.order(cart, Order::Drive { to: DVec3::NEG_Z * 40.0 }).unwrap();
    battle.play(70);
    let before = battle.world.unit(cart).unwrap().position();
    let stage = battle.play(1);
    let way = (battle.world.unit(cart).unwrap().position() - before).as_vec3().normalize();
    assert!(way.x.abs() > 0.9 && facing(&stage, cart).dot(way) > 0.98, "{way}");

    let stage = battle.play(600);
    let heading = battle.world.unit(cart).unwrap().transform().orientation * DVec3::NEG_Z;
    assert!(facing(&stage, cart).distance(heading.as_vec3()) < 1e-3);
}

#[test]
fn a_step_that_runs_backwards_or_is_no_number_changes_nothing() {
    let mut battle = cart();
    battle.spawn("Thing", [0.0, 4.0], 1);
    let before = battle.play(2).bounds();
    for seconds in [-1.0, f32::NAN, f32::INFINITY] {
        battle.presenter.advance(&battle.world, seconds);
        assert_eq!(battle.play(0).bounds(), before);
    }
}

/// Ground that rises by a metre in four to the right.
struct Ramp;

impl Ground for Ramp {
    fn cell_size(&self) -> Option<f64> {
        Some(0.1)
    }

    fn gravity(&self) -> f64 {
        10.0
    }

    fn cast(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        (to.y <= to.x / 4.0).then(|| from.with_y(from.y.min(from.x / 4.0)))
    }

    fn medium(&self, _: DVec3) -> Medium {
        Medium::default()
    }
}

#[test]
fn a_vehicle_is_seen_to_rest_on_a_slope() {
    let mut battle = cart();
    let cart = battle.world.spawn("Thing", Spawn::default(), &Ramp).unwrap();
    for _ in 0..50 {
        battle.world.step(&mut Ramp);
        battle.presenter.advance(&battle.world, FRAME_SECONDS as f32);
    }
    let way = facing(&battle.play(0), cart);
    assert!(way.distance(Vec3::new(4.0, 1.0, 0.0).normalize()) < 0.01, "{way}");
}
