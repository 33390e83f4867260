//! `.mesh.xml` files. Stated counts and flags are often wrong, so what counts is the elements that
//! are there.

use std::path::Path;

use erdwerk_model::{Keyframe, Lod, MorphOffset, Vertices};
use erdwerk_source::Diagnostic;
use glam::{Vec2, Vec3, Vec4};

use super::draft::{Draft, NO_SHARED_GEOMETRY, Part};
use super::morph::{Shape, StoredAnimation, StoredPose, Target};
use super::topology::Operation;
use super::vertex::colour_bytes;
use super::weights::Assignment;

use crate::xml::{Document, Element};

pub(super) fn read(bytes: &[u8], file: &Path) -> Result<Draft, Diagnostic> {
    let document = Document::parse(bytes, file, "mesh")?;
    let mesh = document.root();
    let mut draft = Draft {
        shared: mesh.child("sharedgeometry").map(read_geometry).transpose()?,
        shared_weights: read_weights(mesh)?,
        skeleton_name: mesh.child("skeletonlink").map(|link| link.text("name")),
        lods: mesh
            .child("levelofdetail")
            .into_iter()
            .flat_map(Element::children)
            .map(read_lod)
            .collect::<Result<_, _>>()?,
        poses: mesh.list("poses", "pose").map(read_pose).collect::<Result<_, _>>()?,
        animations: mesh
            .list("animations", "animation")
            .map(read_animation)
            .collect::<Result<_, _>>()?,
        ..Draft::default()
    };
    for submesh in mesh.list("submeshes", "submesh") {
        draft.parts.push(read_submesh(submesh, draft.shared.is_some())?);
    }
    for entry in mesh.list("submeshnames", "submeshname") {
        draft.name_part(entry.whole("index")?, entry.text("name"));
    }
    Ok(draft)
}

fn read_submesh(submesh: Element, can_share: bool) -> Result<Part, Diagnostic> {
    let operation = match submesh.attribute("operationtype") {
        Some(name) => Operation::from_name(name)
            .ok_or_else(|| submesh.error(format_args!("{name:?} is not a drawing operation")))?,
        None => Operation::Triangles,
    };
    let shares = can_share
        && matches!(submesh.attribute("usesharedvertices"), Some("true" | "True" | "yes" | "1"));
    let own = submesh.child("geometry").filter(|_| !shares).map(read_geometry).transpose()?;
    if own.is_none() && !can_share {
        return Err(submesh.error(NO_SHARED_GEOMETRY));
    }

    let mut indices = Vec::new();
    for face in submesh.list("faces", "face") {
        let corners = match operation {
            Operation::Points => 1,
            Operation::Lines => 2,
            Operation::LineStrip => {
                if indices.is_empty() && face.attribute("v2").is_some() {
                    2
                } else {
                    1
                }
            }
            Operation::TriangleStrip | Operation::TriangleFan if !indices.is_empty() => 1,
            _ => 3,
        };
        for corner in &["v1", "v2", "v3"][..corners] {
            indices.push(face.whole(corner)?);
        }
    }
    Ok(Part {
        name: None,
        material: submesh.text("material"),
        own,
        operation,
        indices,
        weights: read_weights(submesh)?,
        texture_aliases: submesh
            .list("textures", "texture")
            .map(|entry| (entry.text("alias"), entry.text("name")))
            .collect(),
    })
}

fn read_geometry(element: Element) -> Result<Vertices, Diagnostic> {
    let mut geometry = Vertices::default();
    for buffer in element.children_named("vertexbuffer") {
        let first_set = geometry.uv_sets.len();
        for vertex in buffer.children_named("vertex") {
            let mut set = first_set;
            for value in vertex.children() {
                match value.name() {
                    "position" => geometry.positions.push(value.vec3()?),
                    "normal" => geometry.normals.push(value.vec3()?),
                    "tangent" => {
                        geometry.tangents.push(value.vec3()?.extend(value.number_or("w", 1.0)?))
                    }
                    "colour_diffuse" => geometry.colours.push(read_colour(value)),
                    "texcoord" => {
                        if set == geometry.uv_sets.len() {
                            geometry.uv_sets.push(Vec::new());
                        }
                        // Some files store colours in a UV set. Those read as 0.
                        let [u, v] =
                            ["u", "v"].map(|name| value.number_or(name, 0.0).unwrap_or_default());
                        geometry.uv_sets[set].push(Vec2::new(u, v));
                        set += 1;
                    }
                    _ => {}
                }
            }
        }
    }

    let vertices = geometry.positions.len();
    let others = [
        ("normals", geometry.normals.len()),
        ("tangents", geometry.tangents.len()),
        ("colours", geometry.colours.len()),
    ];
    let mut others = others
        .into_iter()
        .chain(geometry.uv_sets.iter().map(|set| ("texture coordinates", set.len())));
    if let Some((what, count)) = others.find(|&(_, count)| count != 0 && count != vertices) {
        return Err(
            element.error(format_args!("there are {vertices} positions, but {count} {what}"))
        );
    }
    Ok(geometry)
}

fn read_colour(element: Element) -> [u8; 4] {
    let mut channels = element.attribute("value").unwrap_or_default().split_whitespace();
    colour_bytes(Vec4::from_array(std::array::from_fn(|_| {
        channels.next().and_then(|word| word.parse().ok()).unwrap_or(1.0)
    })))
}

fn read_weights(owner: Element) -> Result<Vec<Assignment>, Diagnostic> {
    let read = |entry: Element| {
        Ok(Assignment {
            vertex: entry.whole("vertexindex")?,
            bone: entry.whole("boneindex")?,
            weight: entry.number_or("weight", 1.0)?,
        })
    };
    owner.list("boneassignments", "vertexboneassignment").map(read).collect()
}

fn read_lod(level: Element) -> Result<Lod, Diagnostic> {
    Ok(Lod {
        value: level.number_or("value", level.number_or("fromdepthsquared", 0.0)?.sqrt())?,
        mesh_name: level.attribute("meshname").map(String::from),
        triangle_count: level.children().map(|faces| faces.children().count()).sum(),
    })
}

fn read_target(element: Element) -> Result<Target, Diagnostic> {
    Ok(if element.attribute("target") == Some("mesh") {
        Target::Shared
    } else {
        Target::Submesh(element.whole("index")?)
    })
}

fn read_pose(pose: Element) -> Result<StoredPose, Diagnostic> {
    let read = |offset: Element| {
        let normal = Vec3::new(
            offset.number_or("nx", 0.0)?,
            offset.number_or("ny", 0.0)?,
            offset.number_or("nz", 0.0)?,
        );
        Ok(MorphOffset { vertex: offset.whole("index")?, position: offset.vec3()?, normal })
    };
    let offsets = pose.children_named("poseoffset").map(read).collect::<Result<_, Diagnostic>>()?;
    Ok(StoredPose { name: pose.text("name"), target: read_target(pose)?, offsets })
}

fn read_animation(animation: Element) -> Result<StoredAnimation, Diagnostic> {
    let mut tracks = Vec::new();
    for track in animation.list("tracks", "track") {
        let is_morph = track.attribute("type") == Some("morph");
        let keys = track
            .list("keyframes", "keyframe")
            .map(|key| read_key(key, is_morph))
            .collect::<Result<_, _>>()?;
        tracks.push((read_target(track)?, keys));
    }
    let (name, length) = (animation.text("name"), animation.number_or("length", 0.0)?);
    Ok(StoredAnimation { name, length, base: animation.base_key()?, tracks })
}

fn read_key(key: Element, is_morph: bool) -> Result<Keyframe<Shape>, Diagnostic> {
    let vectors =
        |name| key.children_named(name).map(|vector| vector.vec3()).collect::<Result<_, _>>();
    let reference =
        |entry: Element| Ok((entry.whole("poseindex")?, entry.number_or("influence", 1.0)?));
    let value = if is_morph {
        Shape::Morph { positions: vectors("position")?, normals: vectors("normal")? }
    } else {
        Shape::Poses(
            key.children_named("poseref").map(reference).collect::<Result<_, Diagnostic>>()?,
        )
    };
    Ok(Keyframe { time: key.number_or("time", 0.0)?, value })
}
