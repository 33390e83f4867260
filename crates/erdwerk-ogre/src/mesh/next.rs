//! Ogre-Next's v2.1 meshes. Only the full level of detail is decoded; its shadow copies are
//! skipped.

use erdwerk_model::{Lod, Vertices};
use erdwerk_source::Diagnostic;

use super::classic::{self, BOUNDS, LODS, MeshEnd, NAME_TABLE, SKELETON_LINK, SUBMESH};
use super::draft::{Draft, Part};
use super::topology::Operation;
use super::vertex::{Column, Format, semantic};
use super::weights::Assignment;

use crate::chunk::{Chunk, Reader};

const HASH: Chunk = Chunk(0x3200, "cache hash");
const LEVEL: Chunk = Chunk(0x4300, "submesh level");
const OPERATION: Chunk = Chunk(0x4310, "submesh operation");
const GEOMETRY: Chunk = Chunk(0x4330, "geometry");
const DECLARATION: Chunk = Chunk(0x4331, "vertex declaration");
const BUFFER: Chunk = Chunk(0x4332, "vertex buffer");
const BORROWED_GEOMETRY: Chunk = Chunk(0x4340, "borrowed geometry");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Revision {
    R0,
    /// Adds shadow copies of the levels.
    R1,
    /// Adds each submesh's table of bones.
    R2,
}

impl Revision {
    pub(crate) fn from_label(label: &str) -> Option<Self> {
        match label {
            "v2.1" | "v2.1 R0" => Some(Self::R0),
            "v2.1 R1" => Some(Self::R1),
            "v2.1 R2" => Some(Self::R2),
            _ => None,
        }
    }
}

/// One level of detail of a submesh, with its vertices not yet decoded.
#[derive(Default)]
struct Level<'a> {
    indices: Vec<u32>,
    operation: Operation,
    vertices: usize,
    columns: Vec<(u16, Column<'a>)>,
}

pub(super) fn read(reader: &mut Reader, revision: Revision) -> Result<Draft, Diagnostic> {
    let mut end = MeshEnd::enter_mesh(reader)?;
    if revision == Revision::R0 {
        reader.bool()?; // whether it is animated
    }
    reader.string()?; // the strategy for levels of detail
    let copies = if revision == Revision::R0 { 1 } else { reader.u8()? };
    let mut draft = Draft::default();
    while let Some(chunk) =
        reader.enter_any(&[SUBMESH, SKELETON_LINK, LODS, BOUNDS, NAME_TABLE, HASH])?
    {
        match chunk {
            SUBMESH => read_submesh(reader, revision, copies, &mut draft)?,
            SKELETON_LINK => draft.skeleton_name = Some(reader.string()?),
            LODS => {
                reader.string()?;
                for level in 0..usize::from(reader.u16()?) {
                    let value = reader.f32()?;
                    if let Some(lod) =
                        level.checked_sub(1).and_then(|index| draft.lods.get_mut(index))
                    {
                        lod.value = value;
                    }
                }
            }
            BOUNDS => end.skip_bounds(reader)?,
            NAME_TABLE => classic::read_names(reader, &mut draft)?,
            _ => drop(reader.take(16)?),
        }
    }
    end.check(reader, draft)
}

fn read_submesh(
    reader: &mut Reader,
    revision: Revision,
    copies: u8,
    draft: &mut Draft,
) -> Result<(), Diagnostic> {
    let material = reader.string()?;
    let bone_count = if revision == Revision::R2 { reader.u8()? } else { 0 };
    let bones = reader.indices(bone_count.into(), false)?;
    let level_count = usize::from(reader.u8()?);
    let mut full = Level::default();
    for number in 0..level_count * usize::from(copies) {
        let level = read_level(reader)?;
        if number == 0 {
            full = level;
        } else if number < level_count {
            if draft.lods.len() < number {
                draft.lods.push(Lod { value: 0.0, mesh_name: None, triangle_count: 0 });
            }
            draft.lods[number - 1].triangle_count += level.indices.len() / 3;
        }
    }

    let mut geometry = Vertices::default();
    for &(meaning, column) in &full.columns {
        column.store_next(meaning, &mut geometry);
    }
    if geometry.positions.len() != full.vertices {
        return Err(reader.unexpected(format_args!(
            "a buffer with the positions of {} vertices",
            full.vertices
        )));
    }
    let weights = assignments(&full.columns, &bones);
    let Level { indices, operation, .. } = full;
    draft.parts.push(Part {
        material,
        own: Some(geometry),
        operation,
        indices,
        weights,
        ..Part::default()
    });
    Ok(())
}

fn read_level<'a>(reader: &mut Reader<'a>) -> Result<Level<'a>, Diagnostic> {
    reader.expect(LEVEL)?;
    let count = reader.count()?;
    let wide = count > 0 && reader.bool()?;
    let mut level = Level { indices: reader.indices(count, wide)?, ..Level::default() };
    while let Some(chunk) = reader.enter_any(&[GEOMETRY, OPERATION, BORROWED_GEOMETRY])? {
        match chunk {
            GEOMETRY => {
                level.vertices = reader.count()?;
                level.columns = read_buffers(reader, level.vertices)?;
            }
            OPERATION => level.operation = classic::read_operation(reader)?,
            _ => drop(reader.u8()?),
        }
    }
    Ok(level)
}

fn read_buffers<'a>(
    reader: &mut Reader<'a>,
    vertices: usize,
) -> Result<Vec<(u16, Column<'a>)>, Diagnostic> {
    let sources = reader.u8()?;
    reader.expect(DECLARATION)?;
    let mut declarations: Vec<Vec<(Format, u16)>> = Vec::new();
    for _ in 0..sources {
        declarations
            .push((0..reader.u8()?).map(|_| read_element(reader)).collect::<Result<_, _>>()?);
    }
    let mut columns = Vec::new();
    while reader.enter(BUFFER)? {
        let (source, stride) = (usize::from(reader.u8()?), usize::from(reader.u8()?));
        let elements = declarations.get_mut(source).map(std::mem::take).unwrap_or_default();
        let needed: usize = elements.iter().map(|(format, _)| format.size()).sum();
        if needed != stride {
            return Err(reader.error(format_args!(
                "a vertex has {stride} bytes, but its elements need {needed}"
            )));
        }
        let buffer = reader.items(vertices, stride, "vertices")?;
        let mut offset = 0;
        for (format, meaning) in elements {
            columns.push((meaning, Column { buffer, stride, offset, format, order: reader.order }));
            offset += format.size();
        }
    }
    Ok(columns)
}

fn read_element(reader: &mut Reader) -> Result<(Format, u16), Diagnostic> {
    let number = reader.u8()?;
    let format = Format::next(number.into());
    Ok((
        format
            .ok_or_else(|| reader.error(format_args!("{number} is not a vertex element type")))?,
        reader.u8()?.into(),
    ))
}

/// The weights that the vertices carry. `bones` maps their indices to handles; without it they are
/// handles.
fn assignments(columns: &[(u16, Column)], bones: &[u32]) -> Vec<Assignment> {
    let find =
        |wanted| columns.iter().find(|(meaning, _)| *meaning == wanted).map(|&(_, column)| column);
    let Some(indices) = find(semantic::BLEND_INDICES) else { return Vec::new() };
    let per_vertex = find(semantic::BLEND_WEIGHTS).map_or(1, |weights| weights.format.components());
    let weights = find(semantic::BLEND_WEIGHTS).into_iter().flat_map(Column::values);
    let mut assignments = Vec::new();
    for ((vertex, indices), weights) in
        (0..).zip(indices.values()).zip(weights.chain(std::iter::repeat(glam::Vec4::X)))
    {
        assignments.extend((0..per_vertex).filter(|&slot| weights[slot] > 0.0).map(|slot| {
            let index = indices[slot] as u16;
            let bone = bones.get(usize::from(index)).map_or(index, |&handle| handle as u16);
            Assignment { vertex, bone, weight: weights[slot] }
        }));
    }
    assignments
}
