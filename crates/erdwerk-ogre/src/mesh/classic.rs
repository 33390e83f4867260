//! Binary meshes v1.10 to v1.100: the mesh chunk and its submeshes.

use erdwerk_source::Diagnostic;

use super::draft::{Draft, NO_SHARED_GEOMETRY, Part};
use super::topology::Operation;
use super::weights::Assignment;
use super::{classic_animation, classic_detail, classic_geometry};
use crate::chunk::{Chunk, HEADER_LEN, Reader};
use crate::codes;

pub(super) const MESH: Chunk = Chunk(0x3000, "mesh");
pub(super) const SUBMESH: Chunk = Chunk(0x4000, "submesh");
pub(super) const OPERATION: Chunk = Chunk(0x4010, "submesh operation");
pub(super) const SUBMESH_WEIGHT: Chunk = Chunk(0x4100, "submesh bone assignment");
const TEXTURE_ALIAS: Chunk = Chunk(0x4200, "texture alias");
pub(super) const GEOMETRY: Chunk = Chunk(0x5000, "geometry");
pub(super) const SKELETON_LINK: Chunk = Chunk(0x6000, "skeleton link");
pub(super) const SHARED_WEIGHT: Chunk = Chunk(0x7000, "bone assignment");
pub(super) const LODS: Chunk = Chunk(0x8000, "levels of detail");
pub(super) const BOUNDS: Chunk = Chunk(0x9000, "bounds");
pub(super) const NAME_TABLE: Chunk = Chunk(0xA000, "submesh name table");
pub(super) const NAME: Chunk = Chunk(0xA100, "submesh name");
const EDGE_LISTS: Chunk = Chunk(0xB000, "edge lists");
pub(super) const POSES: Chunk = Chunk(0xC000, "poses");
pub(super) const ANIMATIONS: Chunk = Chunk(0xD000, "animations");
const EXTREMES: Chunk = Chunk(0xE000, "extremes");

const MESH_CHILDREN: [Chunk; 11] = [
    SHARED_WEIGHT,
    SUBMESH,
    GEOMETRY,
    SKELETON_LINK,
    LODS,
    BOUNDS,
    NAME_TABLE,
    EDGE_LISTS,
    POSES,
    ANIMATIONS,
    EXTREMES,
];

/// Two corners or a centre and a half size, and a radius.
const BOUNDS_LEN: usize = 28;

/// Oldest first. The labels are not numbers: v1.100 is newer than v1.8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Version {
    V1_10,
    V1_20,
    V1_30,
    V1_40,
    V1_41,
    V1_8,
    V1_100,
    /// The v1.100 layout with Ogre-Next's element types.
    NextLegacy,
}

impl Version {
    pub(crate) fn from_label(label: &str) -> Option<Self> {
        Some(match label {
            "v1.10" => Self::V1_10,
            "v1.20" => Self::V1_20,
            "v1.30" => Self::V1_30,
            "v1.40" => Self::V1_40,
            "v1.41" => Self::V1_41,
            "v1.8" => Self::V1_8,
            "v1.100" => Self::V1_100,
            "v2.1 R0 LEGACYV1" => Self::NextLegacy,
            _ => return None,
        })
    }
}

pub(super) fn read(reader: &mut Reader, version: Version) -> Result<Draft, Diagnostic> {
    let mut end = MeshEnd::enter_mesh(reader)?;
    reader.bool()?; // whether it is animated, which the skeleton link tells better
    let mut draft = Draft::default();
    while let Some(chunk) = reader.enter_any(&MESH_CHILDREN)? {
        match chunk {
            SHARED_WEIGHT => draft.shared_weights.push(read_weight(reader)?),
            SUBMESH => draft.parts.push(read_submesh(reader, version, draft.shared.is_some())?),
            GEOMETRY => draft.shared = Some(classic_geometry::read(reader, version)?),
            SKELETON_LINK => draft.skeleton_name = Some(reader.string()?),
            LODS => draft.lods = classic_detail::read_lods(reader, version, draft.parts.len())?,
            BOUNDS => end.skip_bounds(reader)?,
            NAME_TABLE => read_names(reader, &mut draft)?,
            EDGE_LISTS => classic_detail::skip_edge_lists(reader, version)?,
            POSES => classic_animation::read_poses(reader, version, &mut draft)?,
            ANIMATIONS => classic_animation::read_animations(reader, version, &mut draft)?,
            _ => drop(reader.take(reader.stated_len().saturating_sub(HEADER_LEN))?),
        }
    }
    end.check(reader, draft)
}

fn read_submesh(
    reader: &mut Reader,
    version: Version,
    can_share: bool,
) -> Result<Part, Diagnostic> {
    let material = reader.string()?;
    let shares_vertices = reader.bool()?;
    if shares_vertices && !can_share {
        return Err(reader.error(NO_SHARED_GEOMETRY));
    }
    let (count, wide) = (reader.count()?, reader.bool()?);
    let mut part = Part { material, indices: reader.indices(count, wide)?, ..Part::default() };
    if !shares_vertices {
        reader.expect(GEOMETRY)?;
        part.own = Some(classic_geometry::read(reader, version)?);
    }
    while let Some(chunk) = reader.enter_any(&[SUBMESH_WEIGHT, OPERATION, TEXTURE_ALIAS])? {
        match chunk {
            SUBMESH_WEIGHT => part.weights.push(read_weight(reader)?),
            OPERATION => part.operation = read_operation(reader)?,
            _ => part.texture_aliases.push((reader.string()?, reader.string()?)),
        }
    }
    Ok(part)
}

#[inline]
fn read_weight(reader: &mut Reader) -> Result<Assignment, Diagnostic> {
    Ok(Assignment { vertex: reader.u32()?, bone: reader.u16()?, weight: reader.f32()? })
}

pub(super) fn read_operation(reader: &mut Reader) -> Result<Operation, Diagnostic> {
    let number = reader.u16()?;
    Operation::from_number(number)
        .ok_or_else(|| reader.error(format_args!("{number} is not a drawing operation")))
}

pub(super) fn read_names(reader: &mut Reader, draft: &mut Draft) -> Result<(), Diagnostic> {
    while reader.enter(NAME)? {
        draft.name_part(reader.u16()?.into(), reader.string()?);
    }
    Ok(())
}

/// Tells a whole mesh from a cut or garbled one, although its stated length cannot be trusted:
/// every writer puts the bounds after all that is drawn.
pub(super) struct MeshEnd {
    stated_end: usize,
    saw_bounds: bool,
}

impl MeshEnd {
    pub(crate) fn enter_mesh(reader: &mut Reader) -> Result<Self, Diagnostic> {
        let start = reader.offset();
        reader.expect(MESH)?;
        Ok(Self { stated_end: start.saturating_add(reader.stated_len()), saw_bounds: false })
    }

    pub(crate) fn skip_bounds(&mut self, reader: &mut Reader) -> Result<(), Diagnostic> {
        self.saw_bounds = true;
        reader.take(BOUNDS_LEN).map(drop)
    }

    /// To be called where the mesh chunk's children end.
    pub(crate) fn check(self, reader: &Reader, mut draft: Draft) -> Result<Draft, Diagnostic> {
        let at_end = reader.remaining() <= HEADER_LEN; // v1.20 files end in a stray empty chunk
        let whole = self.saw_bounds
            || (at_end && self.stated_end <= reader.offset() && !draft.parts.is_empty());
        if !whole {
            return Err(reader.unexpected("a submesh or the bounds chunk"));
        }
        if !at_end {
            let message = format!(
                "the last {} bytes belong to no known chunk and are ignored",
                reader.remaining()
            );
            let warning = Diagnostic::new(&codes::MESH_REPAIRED, reader.file(), message);
            draft.warnings.push(warning.at_offset(reader.offset() as u64));
        }
        Ok(draft)
    }
}
