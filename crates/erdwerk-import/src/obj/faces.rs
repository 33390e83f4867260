//! An OBJ group's polygons as triangles.

use erdwerk_model::Vertices;
use glam::{DVec3, Vec2, Vec3};

/// A polygon with more corners is cut as a fan, because the time for ear clipping grows faster than it.
const MAX_CLIPPED: usize = 4096;

pub(super) fn triangulated(mesh: &tobj::Mesh) -> (Vertices, Vec<u32>) {
    let count = mesh.positions.len() / 3;
    // What only some corners have cannot be matched to them.
    let vectors = |numbers: &[f32]| match numbers.as_chunks().0 {
        all if all.len() == count => all.iter().copied().map(Vec3::from).collect(),
        _ => Vec::new(),
    };
    let colour = |colour: Vec3| colour.extend(1.0).to_array().map(|it| (it * 255.0).round() as u8);
    let uvs = mesh.texcoords.as_chunks().0.iter().map(|&[u, v]| Vec2::new(u, 1.0 - v));
    let vertices = Vertices {
        positions: vectors(&mesh.positions),
        normals: vectors(&mesh.normals),
        colours: vectors(&mesh.vertex_color).into_iter().map(colour).collect(),
        uv_sets: Vec::from_iter((uvs.len() == count).then(|| uvs.collect())),
        ..Vertices::default()
    };

    let (mut indices, mut rest) = (Vec::new(), &mesh.indices[..]);
    for &corners in &mesh.face_arities {
        let polygon;
        (polygon, rest) = rest.split_at((corners as usize).min(rest.len()));
        indices.extend(triangles(polygon, &vertices.positions));
    }
    // Where all faces are triangles, none is listed.
    indices.extend(rest);
    if vertices.normals.is_empty() {
        // Shared corners would round every edge off.
        return (vertices.picked(&indices), (0..indices.len() as u32).collect());
    }
    (vertices, indices)
}

fn triangles(polygon: &[u32], positions: &[Vec3]) -> Vec<u32> {
    let point = |corner: usize| positions[polygon[corner % polygon.len()] as usize].as_dvec3();
    let facing = |[a, b, c]: [usize; 3]| (point(b) - point(a)).cross(point(c) - point(a));
    let fan = (2..polygon.len()).map(|corner| [0, corner - 1, corner]);
    let normal: DVec3 = fan.clone().map(facing).sum();
    let is_folded = |corners| facing(corners).dot(normal) < 0.0;
    let mut triangles: Vec<[usize; 3]> = fan.collect();
    if polygon.len() <= MAX_CLIPPED
        && normal.is_finite()
        && triangles.iter().copied().any(is_folded)
    {
        let across = normal.abs().max_position();
        let flat = (0..polygon.len()).map(|it| [1, 2].map(|axis| point(it)[(across + axis) % 3]));
        let mut clipped = Vec::<usize>::new();
        earcut::Earcut::new().earcut(flat, &[], &mut clipped);
        let upright =
            |&[a, b, c]: &[usize; 3]| if is_folded([a, b, c]) { [a, c, b] } else { [a, b, c] };
        triangles = clipped.as_chunks().0.iter().map(upright).collect();
    }
    triangles.as_flattened().iter().map(|&corner| polygon[corner]).collect()
}
