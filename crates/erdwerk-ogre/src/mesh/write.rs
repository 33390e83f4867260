//! Writes a mesh as v1.8, which every Ogre since 1.8 loads.

use std::collections::BTreeMap;

use erdwerk_model::{MeshData, Submesh, Topology, Vertices};
use glam::Vec3;

use super::classic::{
    ANIMATIONS, BOUNDS, GEOMETRY, MESH, NAME, NAME_TABLE, OPERATION, POSES, SHARED_WEIGHT,
    SKELETON_LINK, SUBMESH, SUBMESH_WEIGHT,
};
use super::classic_animation::{ANIMATION, POSE, POSE_KEY, POSE_REFERENCE, POSE_VERTEX, TRACK};
use super::classic_geometry::{BUFFER, BUFFER_DATA, DECLARATION, ELEMENT};
use super::vertex::semantic;

use crate::chunk::{Chunk, Writer};

/// The element type of red, green, blue and alpha bytes.
const COLOUR_TYPE: u16 = 11;

const POSE_TRACK: u16 = 2;

/// The mesh as a v1.8 file, without texture aliases. Its morph targets become poses.
pub fn mesh(mesh: &MeshData, skeleton_name: Option<&str>) -> Vec<u8> {
    let users =
        |geometry| mesh.submeshes().iter().filter(move |submesh| submesh.geometry == geometry);
    let shared = mesh.used_geometries().next().filter(|&geometry| users(geometry).count() > 1);
    let mut file = Writer::new("[MeshSerializer_v1.8]");
    file.chunk(MESH, |file| {
        file.bool(skeleton_name.is_some());
        shared.iter().for_each(|&shared| write_geometry(file, &mesh.geometries()[shared]));
        for submesh in mesh.submeshes() {
            let geometry = &mesh.geometries()[submesh.geometry];
            write_submesh(file, submesh, geometry, shared == Some(submesh.geometry));
        }
        if let Some(name) = skeleton_name {
            file.chunk(SKELETON_LINK, |file| _ = file.string(name));
        }
        shared
            .iter()
            .for_each(|&shared| write_weights(file, SHARED_WEIGHT, &mesh.geometries()[shared]));

        let (min, max) =
            mesh.bounds().map_or((Vec3::ZERO, Vec3::ZERO), |bounds| (bounds.min, bounds.max));
        let radius = min.abs().max(max.abs()).length();
        file.chunk(BOUNDS, |file| {
            _ = file.floats(min.to_array()).floats(max.to_array()).floats([radius])
        });
        file.chunk(NAME_TABLE, |file| {
            for (submesh, index) in mesh.submeshes().iter().zip(0..=u16::MAX) {
                submesh
                    .name
                    .iter()
                    .for_each(|name| file.chunk(NAME, |file| _ = file.u16(index).string(name)));
            }
        });
        write_poses(mesh, file, shared);
    });
    file.0
}

fn write_poses(mesh: &MeshData, file: &mut Writer, shared: Option<usize>) {
    // Shared vertices are target 0, and a submesh's own are its number from 1.
    let own = mesh.submeshes().iter().map(|submesh| submesh.geometry).zip(1..=u16::MAX);
    let handles: BTreeMap<usize, u16> = own.chain(shared.map(|shared| (shared, 0))).collect();
    let in_use = mesh
        .morph_targets()
        .iter()
        .enumerate()
        .filter_map(|(index, target)| Some((index, *handles.get(&target.geometry)?)));
    // For each target that is written: its number as a pose, and its handle.
    let poses: BTreeMap<usize, (u16, u16)> =
        in_use.zip(0..=u16::MAX).map(|((index, handle), pose)| (index, (pose, handle))).collect();
    if poses.is_empty() {
        return;
    }
    file.chunk(POSES, |file| {
        for (target, &(_, handle)) in
            poses.iter().map(|(&index, pose)| (&mesh.morph_targets()[index], pose))
        {
            file.chunk(POSE, |file| {
                file.string(&target.name).u16(handle).bool(false);
                for offset in &target.offsets {
                    file.chunk(POSE_VERTEX, |file| {
                        _ = file.u32(offset.vertex).floats(offset.position.to_array())
                    });
                }
            });
        }
    });
    let write_key = |file: &mut Writer, time: f32, mix: &[(usize, f32)]| {
        file.floats([time]);
        for (&(pose, _), weight) in
            mix.iter().filter_map(|(target, weight)| Some((poses.get(target)?, *weight)))
        {
            file.chunk(POSE_REFERENCE, |file| _ = file.u16(pose).floats([weight]));
        }
    };
    file.chunk(ANIMATIONS, |file| {
        for animation in mesh.animations() {
            let by_handle = animation.tracks.iter().filter_map(|track| {
                let first = track
                    .iter()
                    .flat_map(|key| &key.value)
                    .find_map(|(target, _)| poses.get(target))?;
                Some((first.1, track))
            });
            file.chunk(ANIMATION, |file| {
                file.string(&animation.name).floats([animation.length]);
                for (handle, track) in by_handle.collect::<BTreeMap<_, _>>() {
                    file.chunk(TRACK, |file| {
                        file.u16(POSE_TRACK).u16(handle);
                        track.iter().for_each(|key| {
                            file.chunk(POSE_KEY, |file| write_key(file, key.time, &key.value))
                        });
                    });
                }
            });
        }
    });
}

fn write_submesh(file: &mut Writer, submesh: &Submesh, geometry: &Vertices, is_shared: bool) {
    let wide = geometry.positions.len() > usize::from(u16::MAX);
    let operation = match submesh.topology {
        Topology::Points => 1,
        Topology::Lines => 2,
        Topology::Triangles => 4,
    };
    // Without indices, every vertex would be drawn in order.
    let unseen = &[0; 3][..submesh.topology.corners()];
    let needs_filler = submesh.indices.is_empty() && !geometry.positions.is_empty();
    let indices = if needs_filler { unseen } else { &submesh.indices };
    file.chunk(SUBMESH, |file| {
        file.string(&submesh.material).bool(is_shared).u32(indices.len() as u32).bool(wide);
        for index in indices {
            file.bytes(&index.to_le_bytes()[..if wide { 4 } else { 2 }]);
        }
        if !is_shared {
            write_geometry(file, geometry);
            write_weights(file, SUBMESH_WEIGHT, geometry);
        }
        file.chunk(OPERATION, |file| _ = file.u16(operation));
    });
}

/// Each array gets a buffer of its own, which suits both skinning and poses in software.
fn write_geometry(file: &mut Writer, geometry: &Vertices) {
    fn floats<const N: usize>(values: &[impl Copy + Into<[f32; N]>]) -> (u16, Vec<u8>) {
        (
            N as u16 - 1,
            values.iter().flat_map(|&value| value.into()).flat_map(f32::to_le_bytes).collect(),
        )
    }
    let mut arrays = vec![
        (semantic::POSITION, 0, floats::<3>(&geometry.positions)),
        (semantic::NORMAL, 0, floats::<3>(&geometry.normals)),
        (semantic::COLOUR, 0, (COLOUR_TYPE, geometry.colours.concat())),
    ];
    arrays.extend(
        (0..).zip(&geometry.uv_sets).map(|(set, uvs)| (semantic::UV, set, floats::<2>(uvs))),
    );
    arrays.push((semantic::TANGENT, 0, floats::<4>(&geometry.tangents)));
    arrays.retain(|(_, _, (_, data))| !data.is_empty());

    let vertices = geometry.positions.len();
    file.chunk(GEOMETRY, |file| {
        file.u32(vertices as u32).chunk(DECLARATION, |file| {
            for (source, &(meaning, index, (kind, _))) in (0..).zip(&arrays) {
                file.chunk(ELEMENT, |file| {
                    _ = file.u16(source).u16(kind).u16(meaning).u16(0).u16(index)
                });
            }
        });
        for (source, (_, _, (_, data))) in (0..).zip(&arrays) {
            file.chunk(BUFFER, |file| {
                file.u16(source)
                    .u16((data.len() / vertices.max(1)) as u16)
                    .chunk(BUFFER_DATA, |file| _ = file.bytes(data));
            });
        }
    });
}

fn write_weights(file: &mut Writer, kind: Chunk, geometry: &Vertices) {
    for (vertex, skin) in (0..).zip(&geometry.skin) {
        for (bone, weight) in
            skin.bones.into_iter().zip(skin.weights).filter(|&(_, weight)| weight != 0.0)
        {
            file.chunk(kind, |file| _ = file.u32(vertex).u16(bone).floats([weight]));
        }
    }
}
