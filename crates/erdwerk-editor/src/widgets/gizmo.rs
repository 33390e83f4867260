//! Handles that move, turn or scale something in a 3D picture.

use egui::{Color32, Pos2, Shape, Stroke, Vec2};
use glam::{DQuat, DVec3, Vec3};

use super::screen::{Screen, arc};

/// The length of an arrow and the radius of a ring, in points.
const SIZE: f32 = 92.0;
/// How near to a handle the pointer must be, in points.
const REACH: f32 = 10.0;
/// An axis that points this nearly at the viewer is too short on the screen to drag along.
const HEAD_ON: f32 = 0.98;
/// A plane that is seen more nearly from its edge than this is too thin to drag in.
const EDGE_ON: f32 = 0.2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GizmoMode {
    Move,
    Rotate,
    Scale,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Handle {
    /// Along or about X, Y or Z.
    Axis(usize),
    /// In the plane across X, Y or Z.
    Plane(usize),
    /// In the plane of the screen, or about the line of sight; it scales evenly.
    View,
}

/// What a drag has done so far.
#[derive(Clone, Copy)]
pub(crate) enum Motion {
    Shift(DVec3),
    /// About the gizmo's origin: an axis and an angle in degrees.
    Turn(DVec3, f64),
    /// Along the gizmo's axes.
    Scale(DVec3),
}

#[derive(Clone, Copy)]
pub(crate) struct Gizmo {
    pub mode: GizmoMode,
    pub origin: Vec3,
    pub orientation: DQuat,
}

/// How a gizmo lies on the screen.
struct Placement {
    centre: Pos2,
    /// The direction in which the origin is seen.
    sight: Vec3,
    /// [`SIZE`] in the world's units.
    size: f32,
}

impl Gizmo {
    /// The handle under the pointer.
    pub(crate) fn handle_at(&self, screen: &Screen, pointer: Pos2) -> Option<Handle> {
        let distance = |line: &[Pos2]| {
            line.windows(2)
                .map(|ends| distance_to(pointer, ends[0], ends[1]))
                .fold(f32::MAX, f32::min)
        };
        let distances = self.outlines(screen).map(|(handle, line)| (handle, distance(&line)));
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.filter(|(_, distance)| *distance <= REACH).map(|(handle, _)| handle)
    }

    /// What dragging `handle` between two points does, in whole `step`s of metres, degrees or factor.
    pub(crate) fn drag(
        &self,
        screen: &Screen,
        handle: Handle,
        [from, to]: [Pos2; 2],
        step: Option<f64>,
    ) -> Option<Motion> {
        let Placement { centre, sight, size } = self.placement(screen)?;
        let snap = |value: f64| step.map_or(value, |step| (value / step).round() * step);
        Some(match self.mode {
            GizmoMode::Move => {
                let (normal, free) = match handle {
                    Handle::Axis(axis) => (sight.reject_from(self.axis(axis)), DVec3::AXES[axis]),
                    Handle::Plane(axis) => (self.axis(axis), DVec3::ONE - DVec3::AXES[axis]),
                    Handle::View => (sight, DVec3::ONE),
                };
                let [from, to] =
                    [from, to].map(|point| screen.ray(point).hit_plane(self.origin, normal));
                let along_axes = self.orientation.inverse() * (to? - from?).as_dvec3();
                Motion::Shift(self.orientation * (along_axes * free).map(snap))
            }
            GizmoMode::Rotate => {
                let axis = match handle {
                    Handle::Axis(axis) => self.orientation * DVec3::AXES[axis],
                    _ => -sight.as_dvec3().normalize(),
                };
                // The screen's y points down, so its angles grow clockwise.
                let clockwise = ((to - centre).angle() - (from - centre).angle()).to_degrees();
                let clockwise = f64::from((clockwise + 180.0).rem_euclid(360.0) - 180.0);
                Motion::Turn(axis, snap(clockwise * axis.dot(sight.as_dvec3()).signum()))
            }
            GizmoMode::Scale => {
                let (factor, scaled) = match handle {
                    Handle::Axis(axis) => {
                        let along = screen.project(self.origin + self.axis(axis) * size)? - centre;
                        ((to - centre).dot(along) / (from - centre).dot(along), DVec3::AXES[axis])
                    }
                    _ => (to.distance(centre) / from.distance(centre), DVec3::ONE),
                };
                let factor = snap(Some(factor).filter(|factor| factor.is_finite())?.into());
                Motion::Scale(scaled * factor.max(0.001) + (1.0 - scaled))
            }
        })
    }

    /// Paints all handles, with `lit` in the accent colour.
    pub(crate) fn paint(&self, screen: &Screen, lit: Option<Handle>) {
        self.outlines(screen).for_each(|(handle, line)| {
            self.paint_handle(screen, handle, line, lit == Some(handle))
        });
    }

    /// Paints only the handle that is being dragged, and says how far.
    pub(crate) fn paint_drag(
        &self,
        screen: &Screen,
        handle: Handle,
        ends: [Pos2; 2],
        motion: Motion,
    ) -> Option<()> {
        let (shift, text) = match motion {
            Motion::Shift(shift) => (shift.as_vec3(), format!("{:.3} m", shift.length())),
            Motion::Turn(_, degrees) => (Vec3::ZERO, format!("{degrees:.1}°")),
            Motion::Scale(factors) => {
                let factor = factors.to_array().into_iter().find(|&factor| factor != 1.0);
                (Vec3::ZERO, format!("× {:.2}", factor.unwrap_or(1.0)))
            }
        };
        let moved = Self { origin: self.origin + shift, ..*self };
        let (start, guide) =
            (screen.project(self.origin)?, Stroke::new(1.0, screen.colours.strong));
        match motion {
            Motion::Shift(_) => {
                _ = screen.painter.line_segment([start, screen.project(moved.origin)?], guide)
            }
            _ => ends
                .into_iter()
                .for_each(|end| _ = screen.painter.line_segment([start, end], guide)),
        }
        screen.label(ends[1] - Vec2::Y * 14.0, &text, screen.colours.strong);
        let (_, line) = moved.outlines(screen).find(|(own, _)| *own == handle)?;
        moved.paint_handle(screen, handle, line, true);
        Some(())
    }

    fn paint_handle(&self, screen: &Screen, handle: Handle, line: Vec<Pos2>, is_lit: bool) {
        let colour = match handle {
            _ if is_lit => screen.colours.accent,
            Handle::Axis(axis) | Handle::Plane(axis) => screen.colours.axes[axis],
            Handle::View => Color32::WHITE,
        };
        // A dark rim keeps a handle visible on a part of its own colour.
        let (painter, rim) = (&screen.painter, Color32::from_black_alpha(150));
        let width = if matches!(handle, Handle::Axis(_)) { 3.0 } else { 1.5 };
        painter.line(line.clone(), (width + 2.0, rim));
        painter.line(line.clone(), (width, colour));
        match (handle, self.mode, &line[..]) {
            (Handle::Plane(_), _, [_, corners @ ..]) => {
                painter.add(Shape::convex_polygon(
                    corners.to_vec(),
                    colour.gamma_multiply(0.45),
                    Stroke::NONE,
                ));
            }
            (Handle::Axis(_), GizmoMode::Move, &[start, end]) => {
                let along = (end - start).normalized();
                let (base, side) = (end - along * 6.0, along.rot90() * 6.0);
                painter.add(Shape::convex_polygon(
                    vec![base + side, end + along * 9.0, base - side],
                    colour,
                    (1.0, rim),
                ));
            }
            (Handle::Axis(_), GizmoMode::Scale, &[_, end]) => {
                let knob = egui::Rect::from_center_size(end, Vec2::splat(10.0));
                painter.rect(knob, 1, colour, (1.0, rim), egui::StrokeKind::Outside);
            }
            _ => {}
        }
    }

    fn axis(&self, index: usize) -> Vec3 {
        (self.orientation * DVec3::AXES[index % 3]).as_vec3()
    }

    fn placement(&self, screen: &Screen) -> Option<Placement> {
        let (centre, probe) = (screen.project(self.origin)?, screen.camera.visible_height() / 10.0);
        let beside = screen.project(self.origin + screen.camera.rotation() * Vec3::X * probe)?;
        let sight = screen.ray(centre).direction.normalize();
        Some(Placement { centre, sight, size: probe * SIZE / beside.distance(centre) })
    }

    /// Each handle that can be used from this side, as a line on the screen.
    fn outlines(&self, screen: &Screen) -> impl Iterator<Item = (Handle, Vec<Pos2>)> {
        let placement = self.placement(screen);
        let handles =
            (0..3).map(Handle::Plane).chain([Handle::View]).chain((0..3).map(Handle::Axis));
        handles.filter_map(move |handle| {
            let points = self.outline(screen, placement.as_ref()?, handle)?;
            Some((
                handle,
                points.into_iter().map(|point| screen.project(point)).collect::<Option<_>>()?,
            ))
        })
    }

    fn outline(
        &self,
        screen: &Screen,
        &Placement { sight, size, .. }: &Placement,
        handle: Handle,
    ) -> Option<Vec<Vec3>> {
        let (origin, facing) = (self.origin, |axis| self.axis(axis).dot(sight).abs());
        let ring = |start: Vec3, quarter: Vec3, angles| {
            arc(origin, start * size, quarter * size, angles).collect()
        };
        match (handle, self.mode) {
            (Handle::View, mode) => {
                let radius = if mode == GizmoMode::Move { 0.09 } else { 1.2 };
                let [right, up] =
                    [Vec3::X, Vec3::Y].map(|side| screen.camera.rotation() * side * radius);
                Some(ring(right, up, [0.0, 360.0]))
            }
            (Handle::Axis(axis), GizmoMode::Rotate) if facing(axis) > HEAD_ON => {
                Some(ring(self.axis(axis + 1), self.axis(axis + 2), [0.0, 360.0]))
            }
            // Only the half that is nearer to the viewer.
            (Handle::Axis(axis), GizmoMode::Rotate) => {
                let nearest = -sight.reject_from(self.axis(axis)).normalize();
                Some(ring(nearest, self.axis(axis).cross(nearest), [-100.0, 100.0]))
            }
            (Handle::Axis(axis), _) if facing(axis) <= HEAD_ON => {
                Some([0.2, 1.0].map(|share| origin + self.axis(axis) * size * share).into())
            }
            (Handle::Plane(axis), GizmoMode::Move) if facing(axis) >= EDGE_ON => {
                let (first, second) = (self.axis(axis + 1) * size, self.axis(axis + 2) * size);
                let corners = [(0.3, 0.3), (0.5, 0.3), (0.5, 0.5), (0.3, 0.5), (0.3, 0.3)];
                Some(corners.map(|(a, b)| origin + first * a + second * b).into())
            }
            _ => None,
        }
    }
}

/// From `point` to the line between two others.
fn distance_to(point: Pos2, start: Pos2, end: Pos2) -> f32 {
    let share = (point - start).dot(end - start) / (end - start).length_sq().max(f32::EPSILON);
    point.distance(start.lerp(end, share.clamp(0.0, 1.0)))
}
