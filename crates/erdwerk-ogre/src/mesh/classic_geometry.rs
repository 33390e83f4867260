//! The geometry chunk of binary meshes v1.10 to v1.100.

use erdwerk_model::Vertices;
use erdwerk_source::Diagnostic;

use super::classic::Version;
use super::vertex::{Column, Format, Scalar, semantic};
use crate::chunk::{Chunk, Reader};

pub(super) const DECLARATION: Chunk = Chunk(0x5100, "vertex declaration");
pub(super) const ELEMENT: Chunk = Chunk(0x5110, "vertex element");
pub(super) const BUFFER: Chunk = Chunk(0x5200, "vertex buffer");
pub(super) const BUFFER_DATA: Chunk = Chunk(0x5210, "vertex buffer data");

// Before v1.30 the same ids meant something else.
const NORMALS: Chunk = Chunk(0x5100, "normals");
const COLOURS: Chunk = Chunk(0x5200, "colours");
const UVS: Chunk = Chunk(0x5300, "texture coordinates");

const MAX_ELEMENTS: usize = 256;

struct Element {
    source: u16,
    format: Format,
    meaning: u16,
    offset: usize,
    index: u16,
}

pub(super) fn read(reader: &mut Reader, version: Version) -> Result<Vertices, Diagnostic> {
    let vertices = reader.count()?;
    let geometry = match version {
        Version::V1_10 | Version::V1_20 => read_arrays(reader, vertices, version)?,
        _ => read_declared(reader, vertices, version)?,
    };
    if geometry.positions.len() != vertices {
        return Err(
            reader.unexpected(format_args!("a buffer with the positions of {vertices} vertices"))
        );
    }
    Ok(geometry)
}

fn read_declared(
    reader: &mut Reader,
    vertices: usize,
    version: Version,
) -> Result<Vertices, Diagnostic> {
    let mut elements = Vec::new();
    let mut columns = Vec::new();
    while let Some(chunk) = reader.enter_any(&[DECLARATION, BUFFER])? {
        if chunk == DECLARATION {
            while reader.enter(ELEMENT)? {
                if elements.len() + columns.len() == MAX_ELEMENTS {
                    return Err(reader
                        .error(format_args!("a vertex has more than {MAX_ELEMENTS} elements")));
                }
                elements.push(read_element(reader, version)?);
            }
            continue;
        }
        let (source, stride) = (reader.u16()?, usize::from(reader.u16()?));
        let stored: Vec<Element> =
            elements.extract_if(.., |element| element.source == source).collect();
        let needed = stored.iter().map(|element| element.format.size()).sum::<usize>();
        let end = stored
            .iter()
            .map(|element| element.offset + element.format.size())
            .fold(needed, usize::max);
        if end > stride {
            return Err(reader
                .error(format_args!("a vertex has {stride} bytes, but its elements need {end}")));
        }
        reader.expect(BUFFER_DATA)?;
        let (buffer, order) = (reader.items(vertices, stride, "vertices")?, reader.order);
        columns.extend(stored.into_iter().map(
            |Element { format, meaning, offset, index, .. }| {
                (index, meaning, Column { buffer, stride, offset, format, order })
            },
        ));
    }

    let mut geometry = Vertices::default();
    columns.sort_by_key(|&(index, ..)| index);
    for (_, meaning, column) in columns {
        match version {
            Version::NextLegacy => column.store_next(meaning, &mut geometry),
            _ => column.store(meaning, &mut geometry),
        }
    }
    Ok(geometry)
}

fn read_element(reader: &mut Reader, version: Version) -> Result<Element, Diagnostic> {
    let (source, number) = (reader.u16()?, reader.u16()?);
    let format =
        if version == Version::NextLegacy { Format::next(number) } else { Format::classic(number) };
    let format = format
        .ok_or_else(|| reader.error(format_args!("{number} is not a vertex element type")))?;
    Ok(Element {
        source,
        format,
        meaning: reader.u16()?,
        offset: reader.u16()?.into(),
        index: reader.u16()?,
    })
}

/// The layout without a declaration: positions, then a chunk for each further array.
fn read_arrays(
    reader: &mut Reader,
    vertices: usize,
    version: Version,
) -> Result<Vertices, Diagnostic> {
    let mut geometry = Vertices::default();
    let mut array = Some((semantic::POSITION, Format::Plain(Scalar::F32, 3)));
    while let Some((meaning, format)) = array {
        let stride = format.size();
        let buffer = reader.items(vertices, stride, "vertices")?;
        let sets_before = geometry.uv_sets.len();
        Column { buffer, stride, offset: 0, format, order: reader.order }
            .store(meaning, &mut geometry);
        if version == Version::V1_10 && format.components() == 2 {
            geometry.uv_sets[sets_before..].iter_mut().flatten().for_each(|uv| uv.y = 1.0 - uv.y);
        }
        array = match reader.enter_any(&[NORMALS, COLOURS, UVS])? {
            None => None,
            Some(NORMALS) => Some((semantic::NORMAL, Format::Plain(Scalar::F32, 3))),
            Some(COLOURS) => Some((semantic::COLOUR, Format::Abgr)),
            Some(_) => match reader.u16()? {
                count @ 1..=4 => Some((semantic::UV, Format::Plain(Scalar::F32, count.into()))),
                count => {
                    return Err(reader.error(format_args!(
                        "texture coordinates cannot have {count} dimensions"
                    )));
                }
            },
        };
    }
    Ok(geometry)
}
