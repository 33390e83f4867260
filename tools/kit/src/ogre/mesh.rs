//! A `.mesh` of version 1.100.

use super::Writer;
use crate::part::{Part, Surface, Vertex};
use glam::Vec3;

const MESH: u16 = 0x3000;
const SUBMESH: u16 = 0x4000;
const BONE_ASSIGNMENT: u16 = 0x4100;
const GEOMETRY: u16 = 0x5000;
const DECLARATION: u16 = 0x5100;
const ELEMENT: u16 = 0x5110;
const BUFFER: u16 = 0x5200;
const BUFFER_DATA: u16 = 0x5210;
const SKELETON_LINK: u16 = 0x6000;
const BOUNDS: u16 = 0x9000;

/// Source, type, meaning, offset and index of position, normal and texture coordinates.
const ELEMENTS: [[u16; 5]; 3] = [[0, 2, 1, 0, 0], [0, 2, 4, 12, 0], [0, 1, 7, 24, 0]];
const VERTEX_SIZE: u16 = 32;

pub(crate) fn mesh(part: &Part) -> Vec<u8> {
    let vertices = part.surfaces.iter().flat_map(|surface| &surface.vertices);
    let (min, max) = vertices.fold((Vec3::MAX, Vec3::MIN), |(min, max), vertex| {
        (min.min(vertex.position), max.max(vertex.position))
    });
    let radius = min.abs().max(max.abs()).length();
    let rigged = part.rig.is_some();

    let mut file = Writer::new("[MeshSerializer_v1.100]");
    file.chunk(MESH, |out| {
        out.flag(rigged)
            .chunks(SUBMESH, &part.surfaces, |out, surface| submesh(out, surface, rigged))
            .chunks(SKELETON_LINK, part.rig, |out, rig| out.line(&format!("{rig}.skeleton")))
            .chunk(BOUNDS, |out| out.floats(min.to_array()).floats(max.to_array()).floats([radius]))
    });
    file.0
}

fn submesh<'a>(out: &'a mut Writer, surface: &Surface, rigged: bool) -> &'a mut Writer {
    let (shares_vertices, has_wide_indices) = (false, false);
    let assigned = surface.vertices.iter().enumerate().filter(|_| rigged);
    out.line(surface.material)
        .flag(shares_vertices)
        .long(surface.indices.len())
        .flag(has_wide_indices)
        .shorts(surface.indices.iter().copied())
        .chunk(GEOMETRY, |out| geometry(out, &surface.vertices))
        .chunks(BONE_ASSIGNMENT, assigned, |out, (index, vertex)| {
            out.long(index).shorts([vertex.bone]).floats([1.0])
        })
}

fn geometry<'a>(out: &'a mut Writer, vertices: &[Vertex]) -> &'a mut Writer {
    let floats = vertices.iter().flat_map(|vertex| {
        [vertex.position, vertex.normal]
            .into_iter()
            .flat_map(<[f32; 3]>::from)
            .chain(vertex.uv.to_array())
    });
    out.long(vertices.len())
        .chunk(DECLARATION, |out| out.chunks(ELEMENT, ELEMENTS, Writer::shorts))
        .chunk(BUFFER, |out| {
            out.shorts([0, VERTEX_SIZE]).chunk(BUFFER_DATA, |out| out.floats(floats))
        })
}
