//! Finds the surface under the pointer, on the CPU.

use super::{Part, Stage, Tag};
use crate::Ray;
use glam::Vec3;

/// Where a ray meets a part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hit {
    /// The part's tag.
    pub tag: Tag,
    /// The submesh's number.
    pub submesh: usize,
    /// In the world.
    pub point: Vec3,
    /// The triangle's normal in the world, on the side that the ray came from.
    pub normal: Vec3,
    /// The same point of the mesh at rest, in the mesh's space.
    pub mesh_point: Vec3,
    /// The bone that moves this point most.
    pub bone: Option<String>,
    /// From the ray's origin.
    pub distance: f32,
}

/// A ray's way through one triangle.
struct Crossing {
    distance: f32,
    /// How much each corner counts at the point.
    shares: [f32; 3],
    normal: Vec3,
}

impl Stage {
    /// The nearest part on the ray, as posed. Both sides of a triangle count.
    pub fn pick(&self, ray: Ray) -> Option<Hit> {
        let hits = self.parts.iter().filter_map(|part| pick_part(part, ray));
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

fn pick_part(part: &Part, ray: Ray) -> Option<Hit> {
    let positions = part.world_positions();
    let (submesh, geometry, corners, crossing) = part
        .shown()
        .flat_map(|(index, submesh, _)| {
            let positions = &positions[submesh.geometry];
            submesh.triangles().filter_map(move |corners| {
                let crossing = cross(ray, corners.map(|corner| positions[corner]))?;
                Some((index, submesh.geometry, corners, crossing))
            })
        })
        .min_by(|a, b| a.3.distance.total_cmp(&b.3.distance))?;

    let geometry = &part.model.mesh().geometries()[geometry];
    let corners = || corners.into_iter().zip(crossing.shares);
    let bone = part.model.skeleton().and_then(|skeleton| {
        let mut pull = vec![0.0; skeleton.bones().len()];
        for (corner, share) in corners() {
            let skin = geometry.skin.get(corner)?;
            for (bone, weight) in skin.bones.into_iter().zip(skin.weights) {
                *pull.get_mut(usize::from(bone))? += share * weight;
            }
        }
        let (bone, _) = skeleton.bones().iter().zip(pull).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(bone.name.clone())
    });
    Some(Hit {
        tag: part.tag,
        submesh,
        point: ray.origin + ray.direction * crossing.distance,
        normal: crossing.normal,
        mesh_point: corners().map(|(corner, share)| geometry.positions[corner] * share).sum(),
        bone,
        distance: crossing.distance,
    })
}

/// The Möller-Trumbore test.
fn cross(ray: Ray, [a, b, c]: [Vec3; 3]) -> Option<Crossing> {
    let (ab, ac, from_a) = (b - a, c - a, ray.origin - a);
    let normal = ab.cross(ac);
    let facing = -ray.direction.dot(normal);
    let sweep = from_a.cross(ray.direction);
    let (u, v) = (ac.dot(sweep) / facing, -ab.dot(sweep) / facing);
    let distance = from_a.dot(normal) / facing;
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0).then(|| Crossing {
        distance,
        shares: [1.0 - u - v, u, v],
        normal: normal.normalize_or_zero() * facing.signum(),
    })
}
