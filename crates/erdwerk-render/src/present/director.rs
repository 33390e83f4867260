//! Keeps a film's camera on the action.

use crate::Camera;
use erdwerk_object::ObjectType;
use erdwerk_ogre::Bounds;
use erdwerk_play::{Unit, UnitId, World};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

/// How long a unit stays in the picture after it has last done something.
const ATTENTION_SECONDS: f32 = 4.0;
/// How long the camera takes to make most of a move. It widens fast, so as to miss nothing.
const WIDENING_SECONDS: f32 = 0.35;
const CLOSING_SECONDS: f32 = 1.4;
/// Metres of room around each unit.
const ROOM: f32 = 0.6;
const PITCH_DEGREES: f32 = 33.0;

#[derive(Default)]
pub(crate) struct Director {
    clock: f32,
    last_active: BTreeMap<UnitId, f32>,
    /// What should be in the picture.
    points: Vec<Vec3>,
    /// With the clock's time then.
    last_shot: Option<(Camera, f32)>,
}

impl Director {
    pub fn watch(&mut self, world: &World, seconds: f32) {
        self.clock += seconds;
        let is_scenery = |unit: &Unit| {
            matches!(unit.blueprint().object.kind, ObjectType::Decal | ObjectType::Effect)
        };
        let units = || world.units().filter(|unit| !is_scenery(unit));
        for unit in units() {
            let is_calm = |state: &&str| matches!(*state, "idle" | "damaged" | "burn" | "active");
            let last_active = self.last_active.entry(unit.id()).or_insert(self.clock);
            if !unit.states().iter().all(is_calm) {
                *last_active = self.clock;
            }
            if let Some(target) = unit.target() {
                self.last_active.extend([(unit.id(), self.clock), (target, self.clock)]);
            }
        }
        let is_recent = |unit: &Unit| self.clock - self.last_active[&unit.id()] < ATTENTION_SECONDS;
        let mut points: Vec<_> = units().filter(is_recent).flat_map(outline).collect();
        if points.is_empty() {
            points = units().flat_map(outline).collect();
        }
        self.points = points;
    }

    /// A view from above, with the line between the sides running across the picture.
    pub fn over_ground(&mut self, aspect: f32) -> Camera {
        let mut wanted = self.last_shot.map_or_else(|| opening(&self.points), |(camera, _)| camera);
        wanted.frame_points(self.points.iter().copied(), aspect);
        if self.points.is_empty() {
            return wanted;
        }
        self.glide_to(wanted)
    }

    /// A view from the side that stays within a landscape of `size` metres, and shows at least
    /// `least_height` metres of it from top to bottom.
    pub fn side_on(&mut self, size: Vec2, least_height: f32, aspect: f32) -> Camera {
        let whole = size.y.max(size.x / aspect);
        let action = Bounds::of(self.points.iter().copied());
        let (centre, height) = action.map_or((size / 2.0, whole), |action| {
            let needed = 1.3 * action.size().y.max(action.size().x / aspect);
            (action.centre().xy(), needed.max(least_height).min(whole))
        });
        let camera = self.glide_to(Camera::side_on(centre, height));
        let half_view = Vec2::new(aspect, 1.0) * camera.visible_height() / 2.0;
        let play = (size / 2.0 - half_view).max(Vec2::ZERO);
        let centre = camera.target.xy().clamp(size / 2.0 - play, size / 2.0 + play);
        Camera::side_on(centre, camera.visible_height())
    }

    fn glide_to(&mut self, wanted: Camera) -> Camera {
        let mut camera = wanted;
        if let Some((old, then)) = self.last_shot {
            let lag = |seconds: f32| (-(self.clock - then) / seconds).exp();
            let is_widening = wanted.distance > old.distance;
            let distance_lag = lag(if is_widening { WIDENING_SECONDS } else { CLOSING_SECONDS });
            camera.distance += (old.distance - wanted.distance) * distance_lag;
            camera.target =
                wanted.target.lerp(old.target, distance_lag.min(lag(2.0 * WIDENING_SECONDS)));
        }
        self.last_shot = Some((camera, self.clock));
        camera
    }
}

fn outline(unit: Unit) -> [Vec3; 8] {
    let shape = unit.blueprint().geometry.shape.bounds();
    let room = Vec3::splat(ROOM);
    let bounds =
        Bounds { min: shape.min.as_vec3() - room.with_y(0.0), max: shape.max.as_vec3() + room };
    bounds.corners().map(|corner| unit.transform().point(corner.as_dvec3()).as_vec3())
}

/// Looks at the points' longest axis from the side, and a little along it for depth.
fn opening(points: &[Vec3]) -> Camera {
    let mean = points.iter().sum::<Vec3>() / points.len().max(1) as f32;
    // Squaring directions as complex numbers makes opposite ones agree.
    let doubled: Vec2 =
        points.iter().map(|point| (point - mean).xz()).map(|way| way.rotate(way)).sum();
    Camera::from_angles(30.0 - doubled.to_angle().to_degrees() / 2.0, PITCH_DEGREES)
}
