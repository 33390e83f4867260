//! Particle scripts give every stock emitter and affector, under either header.

use erdwerk_model::{Affector, Billboard, EmitterShape, ParticleSystem};
use erdwerk_ogre::Script;
use glam::{Vec2, Vec3, Vec4};
use std::path::Path;
use std::sync::Arc;

/// Semicolons stand for line ends.
fn systems(script: &str) -> Vec<Arc<ParticleSystem>> {
    let script = Script::read(script.replace(';', "\n").as_bytes(), Path::new("a.particle"));
    assert_eq!(script.problems, []);
    script.particle_systems
}

#[test]
fn the_old_header_is_a_bare_name() {
    let body = "{; material Fx/Smoke; quota 50; particle_width 2; billboard_type oriented_self; billboard_origin bottom_center; }";
    for header in ["particle_system Fx/Big Smoke", "Fx/Big Smoke"] {
        let smoke = &systems(&format!("{header};{body}"))[0];
        assert_eq!(
            (smoke.name.as_str(), smoke.material.as_str(), smoke.quota),
            ("Fx/Big Smoke", "Fx/Smoke", 50)
        );
        assert_eq!(
            (smoke.size, smoke.billboard, smoke.origin),
            (Vec2::new(2.0, 100.0), Billboard::OrientedSelf, Vec2::new(0.0, -0.5))
        );
    }
}

#[test]
fn emitters_have_shapes_and_ranges() {
    let system = &systems(
        "particle_system P { emitter Point { velocity 3; time_to_live_min 1; time_to_live_max 2; colour_range_end 1 0 0;
            direction 0 5 0; duration 0.5; repeat_delay_max 4; emit_emitter child }
        emitter Box { width 1; name child } emitter Cylinder { } emitter Ellipsoid { }
        emitter HollowEllipsoid { inner_depth 0.9 } emitter Ring { inner_width 0.1 } }",
    )[0];
    let point = &system.emitters[0];
    assert_eq!(
        (point.velocity, point.lifetime, point.duration, point.repeat_delay),
        ([3.0; 2], [1.0, 2.0], [0.5; 2], [0.0, 4.0])
    );
    assert_eq!(
        (point.colour, point.direction),
        ([Vec4::ONE, Vec4::new(1.0, 0.0, 0.0, 1.0)], Vec3::Y)
    );
    assert_eq!(point.emits_emitter.as_ref(), Some(&system.emitters[1].name));
    let size = Vec3::splat(100.0);
    assert_eq!(
        system.emitters[1..].iter().map(|emitter| emitter.shape).collect::<Vec<_>>(),
        [
            EmitterShape::Box { size: size.with_x(1.0) },
            EmitterShape::Cylinder { size },
            EmitterShape::Ellipsoid { size },
            EmitterShape::HollowEllipsoid { size, inner: Vec3::new(0.5, 0.5, 0.9) },
            EmitterShape::Ring { size, inner: Vec2::new(0.1, 0.5) },
        ]
    );
}

#[test]
fn every_stock_affector_is_read_and_a_games_own_is_noted() {
    let system = &systems(
        "particle_system P { affector LinearForce { force_vector 1 0 0; force_application average }
        affector ColourFader { alpha -1 } affector ColourFader2 { red1 1; green2 1; state_change 2 }
        affector ColourImage { image ramp.png } affector Scaler { rate 5 }
        affector Rotator { rotation_speed_range_end 90; rotation_range_start 10 }
        affector DeflectorPlane { plane_point 0 1 0; bounce 0.5 } affector DirectionRandomiser { randomness 9; keep_velocity true }
        affector TextureAnimator { texcoord_count 4; duration 2 } affector Vortex { }
        affector ColourInterpolator { time0 0; colour0 1 1 1; time1 0.5; colour1 0 0 0 1 } }",
    )[0];
    let (Affector::ColourInterpolator { stops, .. }, others) =
        system.affectors.split_last().unwrap()
    else {
        panic!("{system:?}")
    };
    assert_eq!(stops[..2], [(0.0, Vec4::ONE), (0.5, Vec4::W)]);
    assert!(
        matches!(
            others,
            [
                Affector::LinearForce { force, average: true, .. },
                Affector::ColourFader { rate, .. },
                Affector::ColourFader2 { first, second, switch_at: 2.0, .. },
                Affector::ColourImage { image, .. },
                Affector::Scaler { rate: 5.0, range: [1.0, 1.0], .. },
                Affector::Rotator { speed: [0.0, 90.0], start: [10.0, 0.0], .. },
                Affector::DeflectorPlane { point, normal, bounce: 0.5, .. },
                Affector::DirectionRandomiser { randomness: 9.0, scope: 1.0, keep_velocity: true, .. },
                Affector::TextureAnimator { first: 0, count: 4, duration: 2.0, random_start: false, .. },
            ] if [*force, *point, *normal] == [Vec3::X, Vec3::Y, Vec3::Y]
                && [*rate, *first, *second] == [Vec4::NEG_W, Vec4::X, Vec4::Y]
                && image == "ramp.png"
        ),
        "{others:?}"
    );
    assert!(matches!(&system.notes[..], [note] if note.message.contains("\"Vortex\"")));
}

#[test]
fn a_childs_emitters_override_its_parents_in_order_as_in_ogre() {
    let systems = systems(
        "particle_system A { quota 7; emitter Box { emission_rate 3 } }; particle_system B : A { emitter Point { }; emitter Ring { } }",
    );
    assert_eq!(
        (systems[1].quota, systems[1].emitters.len(), systems[1].emitters[0].rate),
        (7, 2, 3.0)
    );
}
