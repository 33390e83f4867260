//! A part as vertices and triangles, ready to be written as a mesh.

use crate::palette;
use crate::solid::{Solid, group};
use glam::{Vec2, Vec3, vec2};

pub(crate) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub bone: u16,
}

/// One submesh.
pub(crate) struct Surface {
    pub material: &'static str,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Surface {
    pub(crate) fn new(material: &'static str) -> Self {
        Self { material, vertices: Vec::new(), indices: Vec::new() }
    }

    /// A solid in the palette's colours, shaded darker towards its foot.
    pub(crate) fn painted(solid: &Solid) -> Self {
        let (low, high) = solid.heights();
        let mut surface = Self::new("Kit/Paint");
        for face in &solid.faces {
            let normal = face.area().normalize();
            surface.polygon(face.corners.iter().map(|&position| {
                let u = (face.paint.column as f32 + 0.5) / palette::ALL.len() as f32;
                let v = 0.95 - 0.9 * (position.y - low) / (high - low);
                Vertex { position, normal, uv: vec2(u, v), bone: face.bone }
            }));
        }
        surface
    }

    /// Adds a convex polygon, counter-clockwise from the front.
    pub(crate) fn polygon(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let end = self.vertices.len() as u32;
        self.indices.extend((first + 2..end).flat_map(|corner| [first, corner - 1, corner]));
    }
}

pub(crate) struct Part {
    pub name: &'static str,
    pub surfaces: Vec<Surface>,
    /// The name of the rig that its bones belong to.
    pub rig: Option<&'static str>,
}

impl Part {
    pub(crate) fn new(name: &'static str, solids: impl IntoIterator<Item = Solid>) -> Self {
        Self::of_surfaces(name, vec![Surface::painted(&group(solids))])
    }

    pub(crate) fn of_surfaces(name: &'static str, surfaces: Vec<Surface>) -> Self {
        Self { name, surfaces, rig: None }
    }

    pub(crate) fn rigged(self, rig: &'static str) -> Self {
        Self { rig: Some(rig), ..self }
    }
}
