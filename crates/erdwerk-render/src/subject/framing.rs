//! Where the camera stands for a subject.

use super::{Kind, Subject};
use crate::{Camera, Ground, Part, Theme};
use erdwerk_model::Bounds;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

/// The most moments of a film that are looked at to frame it.
const FRAMING_MOMENTS: usize = 10;

/// A camera and a floor that hold a subject at all the moments that they were made for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Framing {
    /// Sees all of it.
    pub camera: Camera,
    /// Lies under its lowest point.
    pub ground: Option<Ground>,
}

impl Subject {
    /// A camera on its best side, yet to be framed.
    pub fn viewpoint(&self) -> Camera {
        match &self.kind {
            Kind::Mesh { part, .. } => best_side(part),
            Kind::Material(_) | Kind::Particles { .. } => Camera::from_angles(0.0, 15.0),
            Kind::Object { actor, .. } => {
                actor.art().bare_mesh().map_or_else(Camera::default, best_side)
            }
        }
    }

    /// Moves `viewpoint` so that it holds the subject at each of `moments`, in rising order.
    /// With `all_round`, it does so from every side, for a turntable.
    pub fn frame(
        &self,
        viewpoint: Camera,
        moments: &[f32],
        all_round: bool,
        aspect: f32,
    ) -> Framing {
        let (mut solid, mut particles, mut subject) = (Vec::new(), Vec::new(), self.clone());
        for &moment in
            moments.iter().rev().step_by(moments.len().div_ceil(FRAMING_MOMENTS).max(1)).rev()
        {
            let stage = subject.stage_at(moment);
            solid.extend(stage.parts.iter().flat_map(Part::points));
            particles.extend(stage.sprite_points());
        }
        let body = Bounds::of(solid.iter().copied());
        // Framing the farthest particles too would make the subject tiny.
        let kept = match body {
            Some(body) if self.theme() == Theme::Light => {
                let reach = Vec3::splat(0.3 * body.size().max_element());
                Some(Bounds { min: body.min - reach.with_y(0.0), max: body.max + reach })
            }
            _ => bulk(&particles),
        };
        solid.extend(
            kept.iter().flat_map(|kept| particles.iter().map(|it| it.clamp(kept.min, kept.max))),
        );

        let mut camera = viewpoint;
        match Bounds::of(solid.iter().copied()) {
            Some(bounds) if all_round => {
                frame_all_round(&mut camera, &solid, bounds.centre(), aspect)
            }
            _ => camera.frame_points(solid, aspect),
        }
        let floor = body.filter(|_| camera.pitch > 0.0).map(|body| Ground::shadow(body.min.y));
        Framing { camera, ground: floor }
    }
}

/// Most meshes face +Z or +X. One that shows little from there, such as a sheet that is seen
/// from behind, is looked at from elsewhere.
fn best_side(part: &Part) -> Camera {
    let sides =
        [(38.0, 18.0), (142.0, 18.0), (-38.0, 18.0), (-142.0, 18.0), (38.0, 50.0), (38.0, -40.0)]
            .map(|(yaw, pitch)| Camera::from_angles(yaw, pitch));
    let towards = sides.map(|camera| camera.rotation() * Vec3::Z);
    let positions = part.world_positions();
    let mut seen = [0.0; 6];
    for (_, submesh, _) in part.shown() {
        for corners in submesh.triangles() {
            let [a, b, c] = corners.map(|corner| positions[submesh.geometry][corner]);
            let normal = (b - a).cross(c - a);
            seen.iter_mut().zip(towards).for_each(|(area, eye)| *area += normal.dot(eye).max(0.0));
        }
    }
    let most = seen.into_iter().fold(0.0, f32::max);
    sides[seen.iter().position(|&area| area >= 0.55 * most).unwrap_or(0)]
}

/// The box around all but the outermost of `points`.
fn bulk(points: &[Vec3]) -> Option<Bounds> {
    let mut bounds = Bounds::of(points.iter().copied())?;
    for axis in 0..3 {
        let mut values: Vec<_> =
            points.iter().map(|it| it[axis]).filter(|it| it.is_finite()).collect();
        values.sort_by(f32::total_cmp);
        let strays = values.len() / 50;
        (bounds.min[axis], bounds.max[axis]) = (values[strays], values[values.len() - 1 - strays]);
    }
    Some(bounds)
}

/// Frames what `points` sweep as they turn about `centre`, with the target on that axis.
fn frame_all_round(camera: &mut Camera, points: &[Vec3], centre: Vec3, aspect: f32) {
    const TURNS: u8 = 12;
    let turns =
        (0..TURNS).map(|turn| Quat::from_rotation_y(f32::from(turn) * TAU / f32::from(TURNS)));
    camera.frame_points(
        turns.flat_map(|turn| points.iter().map(move |point| centre + turn * (point - centre))),
        aspect,
    );
    // Sliding the target along the line of sight changes nothing in the picture.
    let back = camera.rotation() * Vec3::Z;
    let slide = (centre - camera.target).with_y(0.0).dot(back)
        / back.with_y(0.0).length_squared().max(0.05);
    camera.target += back * slide;
    camera.distance -= slide;
}
