//! Keeps a film's camera on the action.

use crate::Camera;
use erdwerk_model::Bounds;
use erdwerk_object::ObjectType;
use erdwerk_play::{Order, Unit, UnitId, World};
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

/// How long a unit stays in the picture after it has last done something.
const ATTENTION_SECONDS: f32 = 5.0;
/// How long the camera takes to make most of a move. It widens fast, so as to miss nothing.
const WIDENING_SECONDS: f32 = 0.5;
const CLOSING_SECONDS: f32 = 1.0;
/// Metres of room around each unit.
const ROOM: f32 = 0.6;
const PITCH_DEGREES: f32 = 33.0;
/// The camera stays where it is until the action has shrunk or moved by this share. A still
/// camera is easier to watch, and makes a far smaller GIF.
const SLACK: f32 = 0.15;

#[derive(Default)]
pub(crate) struct FollowCamera {
    clock: f32,
    last_active: BTreeMap<UnitId, f32>,
    last: Option<Motion>,
}

#[derive(Clone, Copy)]
struct Motion {
    camera: Camera,
    /// Where the camera is on its way to.
    goal: Camera,
    clock: f32,
}

impl FollowCamera {
    pub(crate) fn watch(&mut self, world: &World, seconds: f32) {
        self.clock += seconds;
        for unit in notable_units(world) {
            let is_calm = |state: &&str| matches!(*state, "idle" | "damaged" | "burn" | "active");
            let is_new = !self.last_active.contains_key(&unit.id());
            if is_new || unit.target().is_some() || !unit.states().iter().all(is_calm) {
                let carrier = unit.carrier().map(|(carrier, _)| carrier);
                let involved = [Some(unit.id()), unit.target(), carrier].into_iter().flatten();
                self.last_active.extend(involved.map(|id| (id, self.clock)));
            }
        }
    }

    /// A view from above, with the line between the sides running across the picture.
    pub(crate) fn over_ground(&mut self, world: &World, aspect: f32) -> Camera {
        let points = self.action(world);
        let mut wanted = self.last.map_or_else(|| first_view(&points), |motion| motion.goal);
        wanted.frame_points(points.iter().copied(), aspect);
        if points.is_empty() && self.last.is_none() {
            return wanted;
        }
        self.glide_to(wanted, &points, aspect)
    }

    /// A view from the side that stays within a landscape of `size` metres, and shows at least
    /// `least_height` metres of it from top to bottom.
    pub(crate) fn side_on(
        &mut self,
        world: &World,
        size: Vec2,
        least_height: f32,
        aspect: f32,
    ) -> Camera {
        let points = self.action(world);
        let whole = size.y.max(size.x / aspect);
        let (centre, height) =
            Bounds::of(points.iter().copied()).map_or((size / 2.0, whole), |action| {
                let needed = 1.3 * action.size().y.max(action.size().x / aspect);
                (action.centre().xy(), needed.max(least_height).min(whole))
            });
        let camera = self.glide_to(Camera::side_on(centre, height), &points, aspect);
        let half_view = Vec2::new(aspect, 1.0) * camera.visible_height() / 2.0;
        let play = (size / 2.0 - half_view).max(Vec2::ZERO);
        let centre = camera.target.xy().clamp(size / 2.0 - play, size / 2.0 + play);
        Camera::side_on(centre, camera.visible_height())
    }

    /// The corners of the units that have been busy lately, or of all if none has, and the points
    /// that are being shelled.
    fn action(&self, world: &World) -> Vec<Vec3> {
        let is_recent = |unit: &Unit| {
            self.last_active
                .get(&unit.id())
                .is_some_and(|then| self.clock - then < ATTENTION_SECONDS)
        };
        let is_quiet = !notable_units(world).any(|unit| is_recent(&unit));
        let marks = notable_units(world).filter_map(|unit| match unit.order() {
            Some(Order::Bombard { at }) => Some(at.as_vec3()),
            _ => None,
        });
        let units = notable_units(world).filter(|unit| is_quiet || is_recent(unit));
        units.flat_map(outline).chain(marks).collect()
    }

    fn glide_to(&mut self, wanted: Camera, points: &[Vec3], aspect: f32) -> Camera {
        let mut motion = Motion { camera: wanted, goal: wanted, clock: self.clock };
        if let Some(last) = self.last {
            let is_in_view = |point: &Vec3| {
                let place = last.goal.project(*point, aspect);
                place.is_some_and(|place| (place - 0.5).abs().max_element() < 0.48)
            };
            if gap(last.goal, wanted) < SLACK && points.iter().all(is_in_view) {
                motion.goal = last.goal;
            }
            let lag = |seconds: f32| (-(self.clock - last.clock) / seconds).exp();
            let is_widening = motion.goal.distance > last.camera.distance;
            let lag = lag(if is_widening { WIDENING_SECONDS } else { CLOSING_SECONDS });
            motion.camera = last.camera;
            if gap(last.camera, motion.goal) > 0.01 {
                motion.camera.distance = motion.goal.distance.lerp(last.camera.distance, lag);
                motion.camera.target = motion.goal.target.lerp(last.camera.target, lag.powi(2));
            }
        }
        self.last.insert(motion).camera
    }
}

/// How much two views differ, as a share of the picture.
fn gap(a: Camera, b: Camera) -> f32 {
    (a.target.distance(b.target) / a.visible_height()).max((b.distance / a.distance - 1.0).abs())
}

/// All units but decals and effects.
fn notable_units(world: &World) -> impl Iterator<Item = Unit<'_>> {
    let is_scenery = |kind| matches!(kind, ObjectType::Decal | ObjectType::Effect);
    world.units().filter(move |unit| !is_scenery(unit.blueprint().object.kind))
}

fn outline(unit: Unit) -> [Vec3; 8] {
    let shape = unit.blueprint().geometry.shape.bounds();
    let room = Vec3::splat(ROOM);
    let bounds =
        Bounds { min: shape.min.as_vec3() - room.with_y(0.0), max: shape.max.as_vec3() + room };
    bounds.corners().map(|corner| unit.transform().point(corner.as_dvec3()).as_vec3())
}

/// Looks at the points' longest axis from the side, and a little along it for depth.
fn first_view(points: &[Vec3]) -> Camera {
    let mean = points.iter().sum::<Vec3>() / points.len().max(1) as f32;
    // Squaring directions as complex numbers makes opposite ones agree.
    let doubled: Vec2 =
        points.iter().map(|point| (point - mean).xz()).map(|way| way.rotate(way)).sum();
    Camera::from_angles(30.0 - doubled.to_angle().to_degrees() / 2.0, PITCH_DEGREES)
}
