//! Each stock emitter and affector does what its script says.

use super::*;
use crate::assets::built_in;
use erdwerk_ogre::Script;
use std::path::Path;

/// A system after `seconds`. In `body`, a semicolon ends a line.
fn played(body: &str, seconds: f32) -> Particles {
    let body = body.replace("; ", "\n").replace(" { ", "\n{\n").replace(" }", "\n}\n");
    let source = format!(
        "particle_system P\n{{\nquota 5000\nparticle_width 2\nparticle_height 2\n{body}\n}}"
    );
    let script = Script::read(source.as_bytes(), Path::new("test.particle"));
    let ramp = |_: &str| {
        Some(Arc::new(TextureData::new(
            Path::new("ramp.png"),
            2,
            1,
            vec![vec![0, 0, 0, 255, 255, 0, 0, 255]],
        )))
    };
    let effect = ParticleEffect::new(script.particle_systems[0].clone(), built_in::puff(), ramp);
    let mut particles = Particles::new(effect, 1);
    run(&mut particles, seconds);
    particles
}

fn run(particles: &mut Particles, seconds: f32) {
    (0..(seconds * 64.0) as u32).for_each(|_| particles.advance(1.0 / 64.0));
}

/// One particle that starts upwards at 1 a second and would live for 2, after 1 second.
fn affected_by(affector: &str) -> Particle {
    let one = "emitter Point { direction 0 1 0; time_to_live 2; emission_rate 1; duration -1 }";
    played(&format!("{one} affector {affector}"), 1.0 + 1.0 / 64.0).particles.remove(0)
}

#[track_caller]
fn assert_about(found: f32, wanted: f32) {
    assert!((found - wanted).abs() < 0.05, "{found} is not {wanted}");
}

#[test]
fn rate_lifetime_and_quota_set_the_number_of_particles() {
    let stream = "emitter Point { emission_rate 64; time_to_live 2 }";
    assert_eq!(played(stream, 1.0).particles.len(), 64);
    assert_eq!(played(stream, 5.0).particles.len(), 128);
    assert_eq!(played(&format!("quota 10; {stream}"), 1.0).particles.len(), 10);
}

#[test]
fn duration_and_repeat_delay_make_bursts() {
    let burst = |delay| {
        format!("emitter Point {{ emission_rate 100; duration 0.1; repeat_delay {delay} }}")
    };
    assert_eq!(played(&burst(0), 3.0).particles.len(), 10);
    assert_eq!(played(&burst(1), 3.0).particles.len(), 30);
}

#[test]
fn each_shape_fills_its_space_and_no_more() {
    type Measure = fn(Vec3) -> f32;
    let shapes: [(&str, &str, Measure, f32); 5] = [
        ("Box", "", |point| point.abs().max_element(), 0.0),
        ("Cylinder", "", |point| point.truncate().length().max(point.z.abs()), 0.0),
        ("Ellipsoid", "", Vec3::length, 0.0),
        (
            "HollowEllipsoid",
            "inner_width 0.8; inner_height 0.8; inner_depth 0.8; ",
            Vec3::length,
            0.8,
        ),
        ("Ring", "inner_width 0.6; inner_height 0.6; ", |point| point.truncate().length(), 0.6),
    ];
    for (shape, inner, measure, least) in shapes {
        let sizes = "direction 0 0 1; up 0 1 0; width 2; height 4; depth 6";
        let body = format!("emitter {shape} {{ {inner}{sizes}; velocity 0; emission_rate 3000 }}");
        let particles = played(&body, 1.0).particles;
        let reaches = || particles.iter().map(|it| measure(it.position / Vec3::new(1.0, 2.0, 3.0)));
        assert_about(reaches().fold(0.0, f32::max), 1.0);
        let nearest = reaches().fold(1.0, f32::min);
        assert!((least - 1e-3..least + 0.2).contains(&nearest), "{shape}: {nearest}");
    }
}

#[test]
fn directions_spread_over_the_cone_and_speeds_over_their_range() {
    let body = "emitter Point { direction 0 1 0; angle 30; velocity_min 2; velocity_max 3; emission_rate 900 }";
    let particles = played(body, 1.0).particles;
    let velocities = || particles.iter().map(|particle| particle.velocity);
    assert_about(
        velocities().map(|it| it.angle_between(Vec3::Y)).fold(0.0, f32::max),
        30f32.to_radians(),
    );
    assert_about(velocities().map(Vec3::length).fold(9.0, f32::min), 2.0);
    assert_about(velocities().map(Vec3::length).fold(0.0, f32::max), 3.0);
}

#[test]
fn particles_stay_behind_unless_they_live_in_local_space() {
    for (local_space, least_x) in [(false, -1.0), (true, 9.0)] {
        let mut particles =
            played(&format!("local_space {local_space}; emitter Point {{ velocity 0 }}"), 1.0);
        particles.move_to(Affine3A::from_translation(Vec3::X * 10.0));
        run(&mut particles, 1.0);
        let mut stage = Stage::default();
        particles.show(&mut stage);
        assert_eq!(stage.bounds().map(|all| [all.min.x, all.max.x]), Some([least_x, 11.0]));
    }
}

#[test]
fn an_emitted_emitter_emits_from_where_it_has_flown() {
    let rocket = "emitter Point { emit_emitter sparks; direction 0 1 0; velocity 5; emission_rate 1; duration -1 }";
    let particles =
        played(&format!("{rocket} emitter Point {{ name sparks; velocity 0 }}"), 2.0).particles;
    assert!((18..=20).contains(&particles.len()));
    assert!(particles.windows(2).all(|pair| pair[0].position.y < pair[1].position.y));
}

#[test]
fn emitted_emitters_keep_to_their_quota() {
    let emitters =
        "emitter Point { emit_emitter sparks; emission_rate 500 } emitter Point { name sparks }";
    assert_eq!(played(emitters, 1.0).emitted.len(), 3);
    assert_eq!(played(&format!("emit_emitter_quota 50; {emitters}"), 1.0).emitted.len(), 50);
}

#[test]
fn forces_change_the_velocity() {
    assert_about(affected_by("LinearForce { force_vector 3 0 0 }").velocity.x, 3.0);
    let averaged = affected_by("LinearForce { force_vector 3 0 0; force_application average }");
    assert!(averaged.velocity.abs_diff_eq(Vec3::X * 3.0, 1e-3));
    let bounced =
        affected_by("DeflectorPlane { plane_point 0 0.5 0; plane_normal 0 -1 0; bounce 0.5 }");
    assert_about(bounced.velocity.y, -0.5);
    assert_about(bounced.position.y, 0.25);
    let shaken = affected_by("DirectionRandomiser { randomness 50; keep_velocity true }");
    assert_about(shaken.velocity.length(), 1.0);
    assert!(shaken.velocity.y < 0.99);
}

#[test]
fn colours_fade_and_follow_ramps() {
    let red = |affector| affected_by(affector).colour.x;
    assert_about(red("ColourFader { red -0.25 }"), 0.75);
    assert_about(red("ColourFader2 { red1 -1; red2 0.4; state_change 1.5 }"), 0.7);
    assert_about(
        red("ColourInterpolator { time0 0; colour0 0 0 0; time1 1; colour1 0.8 0 0 }"),
        0.4,
    );
    assert_about(red("ColourImage { image ramp.png }"), 0.5);
}

#[test]
fn particles_grow_turn_and_flip_through_a_sheet() {
    assert_about(affected_by("Scaler { rate 3 }").size.x, 5.0);
    assert_eq!(affected_by("Scaler { rate -9 }").size, Vec2::ZERO);
    let turned =
        affected_by("Rotator { rotation_speed_range_start 90; rotation_speed_range_end 90 }");
    assert_about(turned.rotation, 90f32.to_radians());
    assert_eq!(
        affected_by("TextureAnimator { texcoord_start 2; texcoord_count 8; duration 0 }").frame,
        6
    );
}

#[test]
fn billboards_face_the_camera_or_follow_their_direction() {
    let up_and_right = |billboard: &str| {
        let common = "common_direction 0 1 0; common_up_vector 0 0 -1";
        let body =
            format!("billboard_type {billboard}; {common}; emitter Point {{ direction 1 0 0 }}");
        let mut stage = Stage::default();
        played(&body, 0.5).show(&mut stage);
        let batch = &stage.sprites[0];
        let [a, b, _, d] = batch.facing.corners(&batch.sprites[0], glam::Quat::IDENTITY);
        [d.0 - a.0, b.0 - a.0].map(|edge| (edge / 2.0).round())
    };
    assert_eq!(up_and_right("point"), [Vec3::Y, Vec3::X]);
    assert_eq!(up_and_right("oriented_common"), [Vec3::Y, Vec3::X]);
    assert_eq!(up_and_right("oriented_self"), [Vec3::X, Vec3::NEG_Y]);
    assert_eq!(up_and_right("perpendicular_common"), [Vec3::NEG_Z, Vec3::X]);
    assert_eq!(up_and_right("perpendicular_self"), [Vec3::NEG_Z, Vec3::NEG_Y]);
}
