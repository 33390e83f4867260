//! A bounding shape as shots and blasts meet it, in the unit's own space.

use erdwerk_object::{Aabb, FittedShape};
use glam::DVec3;

use super::level;

#[derive(Clone, Debug)]
pub(crate) enum Solid {
    /// What lies within a box and behind each plane, which is an outward normal and its distance from the origin.
    Faceted { bounds: Aabb, planes: Vec<(DVec3, f64)> },
    /// An upright tube, with flat ends or with a ball at each. A sphere is one of no length.
    Round { centre: DVec3, radius: f64, half_length: f64, has_balls: bool },
}

/// The part of a segment, from 0 to 1, that is inside something.
type Inside = Option<(f64, f64)>;

impl Solid {
    pub(crate) fn of(shape: &FittedShape) -> Self {
        let round = |centre, radius, length: f64, has_balls| Self::Round {
            centre,
            radius,
            half_length: length / 2.0,
            has_balls,
        };
        match *shape {
            FittedShape::Sphere { centre, radius } => round(centre, radius, 0.0, true),
            FittedShape::Capsule { centre, radius, height } => {
                round(centre, radius, height - 2.0 * radius, true)
            }
            FittedShape::Cylinder { centre, radius, height } => {
                round(centre, radius, height, false)
            }
            FittedShape::Hull(ref hull) => {
                let normals =
                    hull.faces().filter_map(|[a, b, c]| (b - a).cross(c - a).try_normalize());
                // Measured against all corners, so that a sliver's inexact normal cuts nothing off.
                let reach = |normal: DVec3| {
                    hull.points().iter().map(|point| point.dot(normal)).fold(f64::MIN, f64::max)
                };
                Self::Faceted {
                    bounds: shape.bounds(),
                    planes: normals.map(|normal| (normal, reach(normal))).collect(),
                }
            }
            _ => Self::Faceted { bounds: shape.bounds(), planes: Vec::new() },
        }
    }

    /// How far along the segment it is first met, from 0 to 1.
    pub(crate) fn cast(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let way = to - from;
        let between = |inside: Inside, axis: DVec3, min: f64, max: f64| {
            behind(behind(inside, from, way, axis, max), from, way, -axis, -min)
        };
        match *self {
            Self::Faceted { bounds, ref planes } => {
                let boxed = DVec3::AXES.iter().try_fold((0.0, 1.0), |inside, axis| {
                    between(Some(inside), *axis, bounds.min.dot(*axis), bounds.max.dot(*axis))
                })?;
                let inside = planes.iter().try_fold(boxed, |inside, (normal, reach)| {
                    behind(Some(inside), from, way, *normal, *reach)
                });
                inside.map(|(enter, _)| enter)
            }
            Self::Round { centre, radius, half_length, has_balls } => {
                let tube = within((from - centre).with_y(0.0), way.with_y(0.0), radius);
                let tube = between(tube, DVec3::Y, centre.y - half_length, centre.y + half_length);
                let ball = |side: f64| {
                    within(from - centre - DVec3::Y * side * half_length, way, radius)
                        .filter(|_| has_balls)
                };
                [tube, ball(-1.0), ball(1.0)]
                    .into_iter()
                    .flatten()
                    .map(|(enter, _)| enter)
                    .reduce(f64::min)
            }
        }
    }

    /// How far a point is outside. Beside a hull's edge it is a little less than the truth.
    pub(crate) fn distance(&self, point: DVec3) -> f64 {
        match *self {
            Self::Faceted { bounds, ref planes } => {
                let boxed = point.distance(point.max(bounds.min).min(bounds.max));
                planes
                    .iter()
                    .map(|(normal, reach)| point.dot(*normal) - reach)
                    .fold(boxed, f64::max)
            }
            Self::Round { centre, radius, half_length, has_balls } => {
                let (aside, above) = (
                    level(point - centre).length(),
                    ((point.y - centre.y).abs() - half_length).max(0.0),
                );
                let diagonal = |a: f64, b: f64| (a * a + b * b).sqrt();
                if has_balls {
                    (diagonal(aside, above) - radius).max(0.0)
                } else {
                    diagonal((aside - radius).max(0.0), above)
                }
            }
        }
    }
}

/// Narrows `inside` to where the segment is behind a plane.
fn behind(inside: Inside, from: DVec3, way: DVec3, normal: DVec3, reach: f64) -> Inside {
    let (enter, leave) = inside?;
    let (room, closing) = (reach - from.dot(normal), way.dot(normal));
    let narrowed = if closing == 0.0 {
        (room >= 0.0).then_some((enter, leave))?
    } else if closing > 0.0 {
        (enter, leave.min(room / closing))
    } else {
        (enter.max(room / closing), leave)
    };
    (narrowed.0 <= narrowed.1).then_some(narrowed)
}

/// Where the segment is within `radius` of the origin.
fn within(from: DVec3, way: DVec3, radius: f64) -> Inside {
    let (a, b, c) = (way.length_squared(), from.dot(way), from.length_squared() - radius * radius);
    if a == 0.0 {
        return (c <= 0.0).then_some((0.0, 1.0));
    }
    let root = Some(b * b - a * c).filter(|square| *square >= 0.0)?.sqrt();
    let (enter, leave) = (((-b - root) / a).max(0.0), ((-b + root) / a).min(1.0));
    (enter <= leave).then_some((enter, leave))
}
