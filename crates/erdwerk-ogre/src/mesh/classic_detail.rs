//! Levels of detail and edge lists of binary meshes. Neither is drawn, but both have to be walked
//! to get past them.

use erdwerk_model::Lod;
use erdwerk_source::Diagnostic;

use super::classic::Version;
use crate::chunk::{Chunk, Reader};

const USAGE: Chunk = Chunk(0x8100, "level of detail");
const MANUAL: Chunk = Chunk(0x8110, "manual level of detail");
const GENERATED: Chunk = Chunk(0x8120, "generated level of detail");
const EDGE_LIST: Chunk = Chunk(0xB100, "edge list");
const EDGE_GROUP: Chunk = Chunk(0xB110, "edge group");

const TRIANGLE_LEN: usize = 48;
const EDGE_LEN: usize = 25;

/// In place of the number of an earlier level whose indices are shared.
const OWN_INDICES: u32 = u32::MAX;

pub(super) fn read_lods(
    reader: &mut Reader,
    version: Version,
    submeshes: usize,
) -> Result<Vec<Lod>, Diagnostic> {
    if version >= Version::V1_41 {
        reader.string()?; // the strategy
    }
    let coarser_levels = 1..reader.u16()?;
    if version >= Version::V1_100 {
        return coarser_levels.map(|_| read_level(reader, submeshes)).collect();
    }
    let manual = reader.bool()?;
    coarser_levels.map(|_| read_old_level(reader, version, manual, submeshes)).collect()
}

fn read_level(reader: &mut Reader, submeshes: usize) -> Result<Lod, Diagnostic> {
    let manual = reader.enter(MANUAL)?;
    if !manual {
        reader.expect(GENERATED)?;
    }
    let mut lod = Lod { value: reader.f32()?, mesh_name: None, triangle_count: 0 };
    if manual {
        lod.mesh_name = Some(reader.string()?);
        return Ok(lod);
    }
    for _ in 0..submeshes {
        lod.triangle_count = lod.triangle_count.saturating_add(reader.count()? / 3);
        reader.u32()?; // where in the buffer they start
        if reader.u32()? == OWN_INDICES {
            let (wide, count) = (reader.bool()?, reader.count()?);
            reader.index_bytes(count, wide)?;
        }
    }
    Ok(lod)
}

fn read_old_level(
    reader: &mut Reader,
    version: Version,
    manual: bool,
    submeshes: usize,
) -> Result<Lod, Diagnostic> {
    reader.expect(USAGE)?;
    let stored = reader.f32()?;
    let value = if version < Version::V1_41 { stored.sqrt() } else { stored };
    let mut lod = Lod { value, mesh_name: None, triangle_count: 0 };
    if manual {
        reader.expect(MANUAL)?;
        lod.mesh_name = Some(reader.string()?);
        return Ok(lod);
    }
    for _ in 0..submeshes {
        reader.expect(GENERATED)?;
        let (count, wide) = (reader.count()?, reader.bool()?);
        reader.index_bytes(count, wide)?;
        lod.triangle_count += count / 3;
    }
    Ok(lod)
}

pub(super) fn skip_edge_lists(reader: &mut Reader, version: Version) -> Result<(), Diagnostic> {
    let has_ranges = version >= Version::V1_40;
    while reader.enter(EDGE_LIST)? {
        let (_level, manual) = (reader.u16()?, reader.bool()?);
        if manual {
            continue;
        }
        if has_ranges {
            reader.bool()?; // whether the mesh is closed
        }
        let (triangles, groups) = (reader.count()?, reader.count()?);
        reader.items(triangles, TRIANGLE_LEN, "triangles")?;
        for _ in 0..groups {
            reader.expect(EDGE_GROUP)?;
            reader.take(if has_ranges { 12 } else { 4 })?; // the vertex set, and its range of triangles
            let edges = reader.count()?;
            reader.items(edges, EDGE_LEN, "edges")?;
        }
    }
    Ok(())
}
