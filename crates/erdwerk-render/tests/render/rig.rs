//! Guns, wheels, tracks, bones and crew stand where they should.

use crate::studio::*;
use erdwerk_object::NodeRole;
use erdwerk_render::{CrewMember, GunPose, Situation};
use glam::Vec3;
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

/// A vehicle whose first node is an arm. Each further node is given as an inline table's keys.
fn vehicle(studio: Studio, configuration: &str, nodes: &[&str]) -> Studio {
    let nodes: String = nodes.iter().map(|keys| format!("{{ {keys} }},\n")).collect();
    let body = "{ name = 'hull', role = 'body', mesh = 'Arm.mesh.xml' }";
    studio.with_thing(&format!(
        "type = 'vehicle'\nmovable = true\n{configuration}\nnode = [{body},\n{nodes}]"
    ))
}

fn aimed(yaw: f32, pitch: f32) -> Situation {
    let mut situation = Situation::default();
    situation.guns.push(GunPose::aimed(yaw, pitch));
    situation
}

fn travelled(metres: f32) -> Situation {
    let mut situation = Situation::default();
    situation.travelled = metres;
    situation
}

/// Where a point of a node is.
fn point(studio: &Studio, situation: &Situation, node: usize, local: Vec3) -> Vec3 {
    studio.actor(situation, 0.0).node_transform(node).unwrap().transform_point3(local)
}

#[test]
fn a_gun_turns_left_and_up_about_itself() {
    let studio = vehicle(
        Studio::new(),
        "num_guns = 1",
        &["name = 'gun', role = 'gun:0', position = [0, 1, 0]"],
    );
    assert_near(
        point(&studio, &aimed(90.0, 45.0), 1, Vec3::NEG_Z),
        [-FRAC_1_SQRT_2, 1.0 + FRAC_1_SQRT_2, 0.0],
    );
}

#[test]
fn a_mount_takes_the_horizontal_turn() {
    let nodes = [
        "name = 'mount', role = 'mount:0'",
        "name = 'gun', role = 'gun:0', parent = 'mount', position = [0, 0, -2]",
    ];
    let studio = vehicle(Studio::new(), "num_guns = 1", &nodes);
    assert_near(point(&studio, &aimed(90.0, 90.0), 1, Vec3::NEG_Z), [-1.0, 0.0, 0.0]);
    assert_near(point(&studio, &aimed(90.0, 90.0), 2, Vec3::NEG_Z), [-2.0, 1.0, 0.0]);
}

#[test]
fn a_gun_that_points_backwards_still_pitches_up() {
    let studio = vehicle(
        Studio::new(),
        "num_guns = 1",
        &["name = 'gun', role = 'gun:0', orientation = [0, 0, 1, 0]"],
    );
    assert_near(point(&studio, &aimed(0.0, 90.0), 1, Vec3::NEG_Z), [0.0, 1.0, 0.0]);
}

#[test]
fn turns_bone_turns_the_parents_mesh_with_the_node() {
    for (turns_bone, depth) in [(false, 0.0), (true, 1.0)] {
        let gun = format!(
            "name = 'gun', role = 'gun:0', parent = 'hull', bone = 'Tip', turns_bone = {turns_bone}"
        );
        let studio = vehicle(Studio::new(), "num_guns = 1", &[&gun]);
        assert_near(point(&studio, &aimed(90.0, 0.0), 1, Vec3::NEG_Z), [-1.0, 0.5, 0.0]);
        assert_near(
            studio.stage(&aimed(90.0, 0.0), 0.0).bounds().unwrap().size(),
            [1.0, 2.0, depth],
        );
    }
}

#[test]
fn a_node_follows_its_bone_through_an_animation_and_its_parents_pivot() {
    let keys = "pivot = [0, -1, 0]\nanim_mapping.move = { middle = { Walk = 1 } }\n\
                [[node]]\nname = 'hat'\nparent = 'body'\nbone = 'Tip'";
    let actor = Studio::new().with_body("Arm", keys).actor(&Situation::in_state("move"), 0.5);
    assert_near(actor.node_transform(1).unwrap().translation.into(), [0.5, 1.5, 0.0]);
}

#[test]
fn a_hidden_gun_takes_the_nodes_below_it_along() {
    let nodes = [
        "name = 'gun', role = 'gun:0', mesh = 'Card.mesh.xml'",
        "name = 'sight', parent = 'gun', mesh = 'Card.mesh.xml'",
    ];
    let studio = vehicle(Studio::new(), "num_guns = 1", &nodes);
    let mut situation = aimed(0.0, 0.0);
    assert_eq!(studio.stage(&situation, 0.0).parts.len(), 3);
    situation.guns[0].visible = false;
    assert_eq!(studio.stage(&situation, 0.0).parts.len(), 1);
}

#[test]
fn wheels_roll_forwards_by_their_radius_and_against_each_other_in_a_turn() {
    let nodes = [
        "name = 'a', role = 'wheel:0', mesh = 'Card.mesh.xml', position = [1, 0, 0], scale = [2, 2, 2]",
        "name = 'b', role = 'wheel:1', mesh = 'Card.mesh.xml', position = [-1, 0, 0], orientation = [0, 0, 1, 0]",
    ];
    let studio = vehicle(Studio::new(), "num_wheels = 2", &nodes);
    assert_near(point(&studio, &travelled(2.0 * FRAC_PI_2), 1, Vec3::Y), [1.0, 0.0, -2.0]);
    assert_near(point(&studio, &travelled(FRAC_PI_2), 2, Vec3::Y), [-1.0, 0.0, -1.0]);
    let mut turning_left = Situation::default();
    turning_left.turned = 90.0;
    assert_near(point(&studio, &turning_left, 2, Vec3::Y), [-1.0, 0.0, 1.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_top_of_a_track_runs_forwards_however_it_is_unwrapped() {
    // Both lie flat: in the first, u runs forwards; in the second, backwards.
    for orientation in ["[0.5, -0.5, 0.5, 0.5]", "[0.5, -0.5, -0.5, -0.5]"] {
        let track = format!(
            "name = 't', role = 'track:0', mesh = 'Card.mesh.xml', orientation = {orientation}"
        );
        let studio = Studio::new()
            .with_stripes("links.png", &[RED, GREEN, BLUE, WHITE])
            .with_material("Card", "lighting off; texture_unit; {; texture links.png; }");
        let studio = vehicle(studio, "num_tank_tracks = 1", &[&track]);
        let mut above = erdwerk_render::Camera::side_on(glam::Vec2::ZERO, 4.0);
        above.orbit(0.0, 2.0);
        let before = Photo::take(&studio.stage(&travelled(0.0), 0.0), above);
        let after = Photo::take(&studio.stage(&travelled(0.5), 0.0), above);
        assert_ne!(before.at([0.7, 0.0, 0.25]), before.at([0.7, 0.0, -0.25]));
        assert_eq!(before.at([0.7, 0.0, 0.25]), after.at([0.7, 0.0, -0.25]));
    }
}

#[test]
fn crew_sits_on_its_node_and_a_driver_looks_out_of_the_hatch() {
    let pilot = "type = 'driver'\n[[node]]\nname = 'body'\nrole = 'body'\nmesh = 'Card.mesh.xml'";
    let nodes = [
        "name = 'seat', role = 'driver', position = [1, 2, 3]",
        "name = 'lid', role = 'hatch', position = [0, 5, 0]",
    ];
    let configuration = "has_entrance = true\nhas_driver = true\ndriver_looks_out = true\n\
                         allowed_drivers = ['Scout']\ndriver_mapping = { Scout = 'Pilot' }";
    let studio = vehicle(Studio::new().with("Pilot.object.toml", pilot), configuration, &nodes);
    let mut situation = Situation::default();
    assert_eq!(studio.stage(&situation, 0.0).parts.len(), 1);

    situation.fill_crew(&studio.catalogue().assembly("Thing").unwrap().object);
    let seated = &studio.stage(&situation, 0.0).parts[1];
    assert_near(seated.transform.translation.into(), [1.0, 2.0, 3.0]);
    assert_eq!(seated.tag.node, 1);
    situation.crew =
        vec![CrewMember::new(NodeRole::Driver, "Pilot", Situation::in_state("look_out"))];
    assert_near(
        studio.stage(&situation, 0.0).parts[1].transform.translation.into(),
        [0.0, 5.0, 0.0],
    );
}
