//! Framing and picking agree with what is drawn. No adapter is needed.

use crate::studio::*;
use erdwerk_model::Bounds;
use erdwerk_ogre::Playing;
use erdwerk_render::{Camera, Ray, Situation, Subject, Tag};
use glam::{Affine3A, Vec2, Vec3};

fn cameras() -> impl Iterator<Item = Camera> {
    [(0.0, 0.0), (142.0, 21.0), (-60.0, 90.0), (200.0, -45.0)].into_iter().flat_map(
        |(yaw, pitch)| {
            [false, true].map(|orthographic| {
                let mut camera = Camera::from_angles(yaw, pitch);
                camera.orthographic = orthographic;
                camera
            })
        },
    )
}

#[test]
fn framing_fills_the_picture_at_any_scale() {
    for (mut camera, scale) in
        cameras().flat_map(|camera| [0.001, 1.0, 5000.0].map(|it| (camera, it)))
    {
        let bounds = Bounds {
            min: Vec3::new(3.0, 0.0, -1.0) * scale,
            max: Vec3::new(9.0, 2.0, 2.0) * scale,
        };
        camera.frame(bounds, 1.5);
        let places = bounds.corners().map(|corner| camera.project(corner, 1.5).unwrap());
        let reach =
            places.iter().map(|place| (place - 0.5).abs().max_element()).fold(0.0, f32::max);
        assert!((0.41..0.43).contains(&reach), "{camera:?} reaches {reach}");
    }
}

#[test]
fn a_ray_runs_through_the_place_that_it_was_made_for() {
    let place = Vec2::new(0.2, 0.9);
    for camera in cameras() {
        let point = camera.ray(place, 2.0).hit_plane(camera.target, camera.eye()).unwrap();
        assert!(camera.project(point, 2.0).unwrap().abs_diff_eq(place, 1e-4), "{camera:?}");
    }
}

#[test]
fn panning_drags_the_world_with_the_pointer() {
    for mut camera in cameras() {
        camera.pan(Vec2::new(0.1, 0.2));
        assert!(camera.project(Vec3::ZERO, 1.0).unwrap().abs_diff_eq(Vec2::new(0.6, 0.7), 1e-4));
    }
}

#[test]
fn a_turntable_keeps_its_subject_in_view_all_round() {
    let mut card = Studio::new().part("Card");
    card.transform =
        Affine3A::from_translation(Vec3::X * 7.0) * Affine3A::from_scale(Vec3::new(4.0, 1.0, 1.0));
    let subject = Subject::mesh(card.clone(), None);
    let mut camera = subject.frame(subject.viewpoint(), &[0.0], true, 1.0).camera;
    for _ in 0..63 {
        camera.orbit(0.1, 0.0);
        for corner in card.bounds().unwrap().corners() {
            assert!((camera.project(corner, 1.0).unwrap() - 0.5).abs().max_element() < 0.46);
        }
    }
}

#[test]
fn picking_finds_the_nearest_posed_surface_with_its_submesh_and_bone() {
    let studio = Studio::new();
    let (mut arm, mut wall) = (studio.part("Arm"), studio.part("Card"));
    arm.pose = arm.model().pose(&[Playing::new("Walk", 0.5)]);
    arm.tag = Tag::new(7, 2);
    wall.transform = Affine3A::from_translation(Vec3::NEG_Z);
    let stage = stage_of([wall, arm]);
    let pick = |x, y| stage.pick(Ray { origin: Vec3::new(x, y, 5.0), direction: Vec3::NEG_Z });

    let hit = pick(0.6, 0.7).unwrap();
    assert_eq!((hit.tag, hit.submesh, hit.bone.as_deref()), (Tag::new(7, 2), 1, Some("Tip")));
    assert_near(hit.point, [0.6, 0.7, 0.0]);
    assert_near(hit.mesh_point, [0.1, 0.7, 0.0]);
    assert_near(hit.normal, [0.0, 0.0, 1.0]);
    assert_eq!(pick(0.0, -0.5).unwrap().bone.as_deref(), Some("Root"));
    assert_eq!(pick(0.0, 0.7).unwrap().distance, 6.0);
    assert!(pick(1.5, 0.0).is_none());
}

#[test]
fn hidden_submeshes_cannot_be_picked() {
    let stage = Studio::new().with_body("Arm", "submeshes = [1]").stage(&Situation::default(), 0.0);
    let pick = |y| stage.pick(Ray { origin: Vec3::new(0.0, y, 5.0), direction: Vec3::NEG_Z });
    assert!(pick(0.7).is_some() && pick(-0.5).is_none());
}
