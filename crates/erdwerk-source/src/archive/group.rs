//! Clonk's packed groups: a gzip stream of a header, an entry table and the contents.

use super::{Contents, ENTRY_COST, File, Folder, Limits, Node, read_up_to, sanitised};
use crate::codes::damaged;
use crate::{Bytes, Diagnostic, Encoding};
use flate2::{Compression, read::GzDecoder, read::GzEncoder};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const GROUP_MAGIC: [u8; 2] = [0x1e, 0x8c];
const SIGNATURE: &[u8] = b"RedWolf Design GrpFolder";

const HEADER_SIZE: usize = 204;
const HEADER_MAJOR: usize = 28;
const HEADER_MINOR: usize = 32;
const HEADER_COUNT: usize = 36;

const ENTRY_SIZE: usize = 316;
const ENTRY_NAME_SIZE: usize = 260;
const ENTRY_IS_GROUP: usize = 264;
const ENTRY_LENGTH: usize = 268;
/// Engine versions disagree on which of these holds the offset, and ignore the other.
const ENTRY_OFFSETS: [usize; 2] = [272, 276];

/// Obscures a header, or reveals it: the step is its own inverse.
fn scramble(header: &mut [u8]) {
    header.iter_mut().for_each(|byte| *byte ^= 0xed);
    header.chunks_exact_mut(3).for_each(<[u8]>::reverse);
}

fn number(record: &[u8], at: usize) -> usize {
    u32::from_le_bytes([record[at], record[at + 1], record[at + 2], record[at + 3]]) as usize
}

fn entry_name(entry: &[u8], encoding: Encoding) -> String {
    let name = entry[..ENTRY_NAME_SIZE].split(|&byte| byte == 0).next().unwrap_or_default();
    encoding.codec().decode(name).0.into_owned()
}

/// Reads the header at the start of `bytes`, which lies at `offset`; gives where the table ends.
fn table_end(path: &Path, bytes: &[u8], offset: usize) -> Result<usize, Diagnostic> {
    let fault = |cause| damaged(path, cause).at_offset(offset as u64);
    let mut header = *bytes
        .first_chunk::<HEADER_SIZE>()
        .ok_or_else(|| fault("the pack ends inside a group header"))?;
    scramble(&mut header);
    if !header.starts_with(SIGNATURE) {
        return Err(fault("the group header lacks its signature"));
    }
    Ok(number(&header, HEADER_COUNT).saturating_mul(ENTRY_SIZE).saturating_add(HEADER_SIZE))
}

pub(super) fn open(path: &Path, packed: &[u8], limits: &Limits) -> Result<Folder, Diagnostic> {
    let Some((&GROUP_MAGIC | &GZIP_MAGIC, rest)) = packed.split_first_chunk() else {
        return Err(damaged(path, "this does not start as a packed group does").at_offset(0));
    };
    let mut stream = GzDecoder::new(GZIP_MAGIC.as_slice().chain(rest));
    let mut bytes = Vec::new();
    // Each part says how long the next is, so a bomb is refused before it is unpacked. Where the
    // stream merely ends early, `parse` names what is missing.
    let mut unpack = |bytes: &mut Vec<u8>, count: usize| {
        limits.claim(path, count as u64)?;
        match read_up_to(&mut stream, count, bytes) {
            Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
                Err(damaged(path, format!("cannot unpack this: {error}"))
                    .at_offset(bytes.len() as u64))
            }
            _ => Ok(()),
        }
    };
    unpack(&mut bytes, HEADER_SIZE)?;
    let table_size = table_end(path, &bytes, 0)? - HEADER_SIZE;
    unpack(&mut bytes, table_size)?;
    let lengths = bytes[HEADER_SIZE..].chunks_exact(ENTRY_SIZE).map(|e| number(e, ENTRY_LENGTH));
    let contents_size = lengths.fold(0, usize::saturating_add);
    unpack(&mut bytes, contents_size)?;

    let end = bytes.len() as u64;
    let folder = parse(path, &bytes.into(), 0, limits)?;
    // Reading past the contents makes the decoder compare its checksum.
    match io::copy(&mut stream.take(1), &mut io::sink()) {
        Ok(_) => Ok(folder),
        Err(error) => {
            Err(damaged(path, format!("the pack's checksum fails: {error}")).at_offset(end))
        }
    }
}

/// Parses the group `bytes`, which lies at `offset` in the unpacked stream.
fn parse(path: &Path, bytes: &Bytes, offset: usize, limits: &Limits) -> Result<Folder, Diagnostic> {
    let cut_short = |part: &str| {
        damaged(path, format!("the pack ends inside {part}"))
            .at_offset((offset + bytes.len()) as u64)
    };
    let mut start = table_end(path, bytes, offset)?;
    let table = bytes.get(HEADER_SIZE..start).ok_or_else(|| cut_short("an entry table"))?;
    limits.claim(path, (table.len() / ENTRY_SIZE) as u64 * ENTRY_COST)?;
    let mut folder = Folder::default();
    for (position, entry) in table.chunks_exact(ENTRY_SIZE).enumerate() {
        let name = entry_name(entry, Encoding::of(path));
        let end = start.saturating_add(number(entry, ENTRY_LENGTH));
        if end > bytes.len() {
            return Err(cut_short(&format!("`{name}`")));
        }
        let contents = bytes.slice(start..end);
        let node = match number(entry, ENTRY_IS_GROUP) {
            0 => File::node(Contents::Plain(contents), limits),
            _ => Node::Folder(Arc::new(parse(
                path,
                &contents,
                offset + start,
                &limits.deeper(path)?,
            )?)),
        };
        let name = sanitised(name);
        folder.positions.entry(name.clone()).or_insert(position);
        folder.children.entry(name).or_insert(node);
        start = end;
    }
    Ok(folder)
}

/// Packs named files, in the given order, into a group that both Clonk dialects read.
///
/// The format cuts names to 259 bytes and has no room for more than 2 GiB.
pub fn pack_group<N: AsRef<[u8]>, B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (N, B)>,
) -> Vec<u8> {
    let put = |record: &mut [u8], at: usize, value: usize| {
        record[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
    };
    let (mut table, mut contents) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        let (name, bytes) = (name.as_ref(), bytes.as_ref());
        let name = &name[..name.len().min(ENTRY_NAME_SIZE - 1)];
        let mut entry = [0; ENTRY_SIZE];
        entry[..name.len()].copy_from_slice(name);
        put(&mut entry, ENTRY_LENGTH, bytes.len());
        for at in ENTRY_OFFSETS {
            put(&mut entry, at, contents.len());
        }
        table.extend(entry);
        contents.extend_from_slice(bytes);
    }
    let mut header = [0; HEADER_SIZE];
    header[..SIGNATURE.len()].copy_from_slice(SIGNATURE);
    put(&mut header, HEADER_MAJOR, 1);
    put(&mut header, HEADER_MINOR, 2);
    put(&mut header, HEADER_COUNT, table.len() / ENTRY_SIZE);
    scramble(&mut header);

    let plain = header.as_slice().chain(table.as_slice()).chain(contents.as_slice());
    let mut packed = Vec::new();
    GzEncoder::new(plain, Compression::default())
        .read_to_end(&mut packed)
        .expect("compressing from memory to memory cannot fail");
    packed[..2].copy_from_slice(&GROUP_MAGIC);
    packed
}
