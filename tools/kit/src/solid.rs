//! Modelling: a few closed shapes with flat faces, and ways to move and combine them.

use crate::palette::Paint;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use std::f32::consts::TAU;

/// A flat, convex polygon, counter-clockwise from outside.
#[derive(Clone)]
pub(crate) struct Face {
    pub corners: Vec<Vec3>,
    pub paint: Paint,
    pub bone: u16,
}

impl Face {
    /// Twice the area, along the normal.
    pub(crate) fn area(&self) -> Vec3 {
        edges(&self.corners).map(|(a, b)| a.cross(b)).sum()
    }
}

/// Each item with the next, and the last with the first.
pub(crate) fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

#[derive(Clone)]
pub(crate) struct Solid {
    pub faces: Vec<Face>,
}

pub(crate) fn group(solids: impl IntoIterator<Item = Solid>) -> Solid {
    Solid { faces: solids.into_iter().flat_map(|solid| solid.faces).collect() }
}

/// Skins convex rings of equal length, and caps both ends.
fn loft(paint: Paint, rings: &[Vec<Vec3>]) -> Solid {
    let mut polygons =
        vec![rings[0].iter().rev().copied().collect(), rings[rings.len() - 1].clone()];
    for pair in rings.windows(2) {
        let sides = edges(&pair[0]).zip(edges(&pair[1]));
        polygons.extend(sides.map(|((a, b), (d, c))| vec![a, b, c, d]));
    }
    let faces = polygons.into_iter().map(|corners| Face { corners, paint, bone: 0 });
    let solid = Solid { faces: faces.filter(|face| face.area().length() > 1e-6).collect() };
    let volume: f32 = solid.faces.iter().map(|face| face.area().dot(face.corners[0])).sum();
    if volume < 0.0 { solid.inside_out() } else { solid }
}

/// A box around the origin with sharp edges, for small details.
pub(crate) fn plate(paint: Paint, size: [f32; 3]) -> Solid {
    let half = Vec3::from(size) / 2.0;
    let ring = |y| {
        [(-1., -1.), (1., -1.), (1., 1.), (-1., 1.)].map(|(x, z)| vec3(x, y, z) * half).to_vec()
    };
    loft(paint, &[ring(-1.0), ring(1.0)])
}

/// A box around the origin with bevelled edges.
pub(crate) fn block(paint: Paint, size: [f32; 3]) -> Solid {
    let half = Vec3::from(size) / 2.0;
    let bevel = (half.min_element() * 0.3).min(0.14);
    let ring = |inset: f32, y: f32| {
        let (x, z) = (half.x - inset, half.z - inset);
        let (near_x, near_z) = (x - bevel, z - bevel);
        let one_side = [(x, -near_z), (x, near_z), (near_x, z), (-near_x, z)];
        [1.0, -1.0]
            .iter()
            .flat_map(|sign| one_side.map(|(x, z)| vec3(x * sign, y, z * sign)))
            .collect()
    };
    let shoulder = half.y - bevel;
    loft(
        paint,
        &[ring(bevel, -half.y), ring(0.0, -shoulder), ring(0.0, shoulder), ring(bevel, half.y)],
    )
}

/// A convex side view of `(z, y)` points, given a width and bevelled sides.
pub(crate) fn hull(paint: Paint, width: f32, outline: &[(f32, f32)]) -> Solid {
    let points = || outline.iter().map(|&(z, y)| vec2(z, y));
    let (min, max) = (points().fold(Vec2::MAX, Vec2::min), points().fold(Vec2::MIN, Vec2::max));
    let (centre, size) = ((min + max) / 2.0, max - min);
    let bevel = (size.min_element().min(width) * 0.14).min(0.12);
    let ring = |x: f32, inset: f32| {
        let shrunk = points().map(|point| centre + (point - centre) * (1.0 - 2.0 * inset / size));
        shrunk.map(|point| vec3(x, point.y, point.x)).collect()
    };
    let half = width / 2.0;
    loft(
        paint,
        &[ring(-half, bevel), ring(bevel - half, 0.0), ring(half - bevel, 0.0), ring(half, bevel)],
    )
}

/// An outline of `(radius, y)` points, turned about the Y axis.
pub(crate) fn lathe(paint: Paint, sides: u32, outline: &[(f32, f32)]) -> Solid {
    let ring = |&(radius, y): &(f32, f32)| {
        let angles = (0..sides).map(|side| (side as f32 + 0.5) * TAU / sides as f32);
        angles.map(|angle| vec3(radius * angle.cos(), y, radius * angle.sin())).collect()
    };
    loft(paint, &outline.iter().map(ring).collect::<Vec<_>>())
}

/// An upright cylinder from the origin.
pub(crate) fn post(paint: Paint, radius: f32, height: f32) -> Solid {
    lathe(paint, if radius < 0.08 { 6 } else { 10 }, &[(radius, 0.0), (radius, height)])
}

/// A cylinder that points forward from the origin.
pub(crate) fn tube(paint: Paint, radius: f32, length: f32) -> Solid {
    post(paint, radius, length).forward()
}

/// A cylinder across the origin, along X.
pub(crate) fn axle(paint: Paint, radius: f32, width: f32) -> Solid {
    post(paint, radius, width).at(0.0, -width / 2.0, 0.0).roll(90.0)
}

impl Solid {
    pub(crate) fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.moved(Affine3A::from_translation(vec3(x, y, z)))
    }

    /// Turns about X, in degrees: the front rises.
    pub(crate) fn pitch(self, degrees: f32) -> Self {
        self.moved(Affine3A::from_rotation_x(degrees.to_radians()))
    }

    /// Turns about Y, in degrees: the front goes left.
    pub(crate) fn yaw(self, degrees: f32) -> Self {
        self.moved(Affine3A::from_rotation_y(degrees.to_radians()))
    }

    /// Turns about Z, in degrees: the right side rises.
    pub(crate) fn roll(self, degrees: f32) -> Self {
        self.moved(Affine3A::from_rotation_z(degrees.to_radians()))
    }

    /// Lays an upright shape down, so that its top points forward.
    pub(crate) fn forward(self) -> Self {
        self.pitch(-90.0)
    }

    /// Narrows the top to `factor` of the bottom.
    pub(crate) fn tapered(self, factor: f32) -> Self {
        let (low, high) = self.heights();
        self.mapped(|point| {
            let scale = 1.0 + (factor - 1.0) * (point.y - low) / (high - low);
            point * vec3(scale, 1.0, scale)
        })
    }

    /// The mirror image across x = 0.
    pub(crate) fn mirrored(self) -> Self {
        self.mapped(|point| point * vec3(-1.0, 1.0, 1.0)).inside_out()
    }

    /// This and its mirror image.
    pub(crate) fn on_both_sides(self) -> Self {
        group([self.clone().mirrored(), self])
    }

    /// `count` copies, each `step` beyond the one before.
    pub(crate) fn row(self, count: u8, step: [f32; 3]) -> Self {
        let offsets = (0..count).map(|index| Vec3::from(step) * f32::from(index));
        group(offsets.map(|offset| self.clone().at(offset.x, offset.y, offset.z)))
    }

    /// `count` copies, evenly around the Y axis.
    pub(crate) fn around(self, count: u8) -> Self {
        group((0..count).map(|index| self.clone().yaw(360.0 * f32::from(index) / f32::from(count))))
    }

    /// Makes it follow a bone.
    pub(crate) fn on_bone(mut self, bone: u16) -> Self {
        self.faces.iter_mut().for_each(|face| face.bone = bone);
        self
    }

    /// The lowest and highest Y.
    pub(crate) fn heights(&self) -> (f32, f32) {
        let heights = self.faces.iter().flat_map(|face| &face.corners).map(|corner| corner.y);
        heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)))
    }

    fn moved(self, transform: Affine3A) -> Self {
        self.mapped(|point| transform.transform_point3(point))
    }

    fn mapped(mut self, map: impl Fn(Vec3) -> Vec3) -> Self {
        self.faces
            .iter_mut()
            .flat_map(|face| &mut face.corners)
            .for_each(|corner| *corner = map(*corner));
        self
    }

    fn inside_out(mut self) -> Self {
        self.faces.iter_mut().for_each(|face| face.corners.reverse());
        self
    }
}
